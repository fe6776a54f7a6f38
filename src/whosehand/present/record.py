"""What a chart or an export says of the run that made it. It names no file, as it may be shared."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from whosehand.corpus import Source
from whosehand.options import options_of
from whosehand.options.kinds import WORDS
from whosehand.results.base import Run, plain

_PATHS = ("CORPUS", "DATASET", "DIR", "MODEL", "PAIRS", "FILE", "ADDRESS")


def record(run: Run) -> dict[str, Any]:
    """The method's settings, defaults included, and the options that bear on the result."""
    bearing = {
        name
        for name, option in options_of(run.command).items()
        if option.metavar not in _PATHS and option.group not in ("running", "reading")
    }
    settings = {name: value for name, value in run.settings.items() if value is not None}
    settings |= {k: v for k, v in run.options.items() if k in bearing - settings.keys()}
    lists = (name for name, option in options_of(run.command).items() if option.kind is WORDS)
    settings |= {name: "given" for name in lists if name in run.options}
    return {
        "program": f"whosehand {run.version}",
        "command": run.command,
        "settings": plain(settings),
        "inputs_sha256": digest(run.inputs),
    }


def record_line(run: Run) -> str:
    made = record(run)
    settings = [f"{name}={value}" for name, value in made["settings"].items() if value is not False]
    inputs = f"inputs {made['inputs_sha256'][:12]}"
    return f"{made['program']} {made['command']}: {', '.join([*settings, inputs])}"


def digest(inputs: Sequence[Source]) -> str:
    """One hash for all the inputs, whatever their names and order."""
    lines = sorted(f"{source.sha256}\n" for source in inputs)
    return sha256("".join(lines).encode()).hexdigest()
