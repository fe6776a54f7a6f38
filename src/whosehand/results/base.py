"""What all results share: findings, and how to repeat the run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from importlib import import_module
from math import isfinite
from typing import Any
lazy import shlex

from whosehand.corpus import UNLISTED, Finding, Omission, Source
from whosehand.options import flag
from whosehand.version import __version__


@dataclass(frozen=True)
class Run:
    """What is needed to repeat an analysis."""

    command: str = ""
    arguments: tuple[str, ...] = ()
    """The positional arguments, as paths, or as placeholders for texts given in memory."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """The options that the user gave, by their Python names."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The method and its settings, defaults included."""
    inputs: tuple[Source, ...] = field(default=(), metadata=UNLISTED, repr=False)
    version: str = __version__
    language: str = field(default="", metadata=UNLISTED, repr=False)
    """It is "ja" for Japanese texts, whose Han characters have shapes of their own."""

    def command_line(self) -> str:
        """The equivalent command, quoted as for a POSIX shell."""
        options = dict(self.options)
        if self.command == "train":
            options.setdefault("output", "MODEL.whm")
        words = [word for name, value in options.items() for word in _option_words(name, value)]
        return shlex.join(["whosehand", self.command, *self.arguments, *words])


def _option_words(name: str, value: Any) -> list[str]:
    if value is True:
        return [flag(name)]
    items = list(map(str, value if isinstance(value, list | tuple) else [value]))
    if name == "zeta":
        return [flag(name), *items]
    if name == "clean" and items:
        items = [",".join(items)]  # of several --clean, only the last would count
    words = []
    for item in items:
        # On its own, a value that starts with a hyphen would be taken for an option.
        words += [f"{flag(name)}={item}"] if item.startswith("-") else [flag(name), item]
    return words


@dataclass(frozen=True, kw_only=True)
class Result:
    """The base of every result. It holds data alone, which `present` puts into words."""

    findings: tuple[Finding, ...] = ()
    run: Run = field(default_factory=Run, repr=False)

    def summary(self) -> list[str]:
        """The answer in plain sentences, and how far to trust it."""
        return list(self._view().summary())

    def tables(self) -> list[Any]:
        """The tables for a reader."""
        return list(self._view().tables())

    def to_dict(self) -> dict[str, Any]:
        """The result as JSON values."""
        values: dict[str, Any] = plain(self)
        return values | {name: values.pop(name) for name in ("findings", "run")}

    def to_csv(self) -> str:
        return str(self._view().flat_table().to_csv())

    def to_frame(self) -> Any:
        """The rows of `to_csv()` as a pandas frame."""
        return self._view().flat_table().to_frame()

    def _repr_html_(self) -> str:
        return str(import_module("whosehand.present.rendering").for_notebook(self._view()))

    def _view(self) -> Any:
        # For users' convenience, the one call up through the layers. It is bound when it is made.
        return import_module("whosehand.present").view_of(self)


@dataclass(frozen=True, kw_only=True)
class SiftedResult(Result):
    left_out: Mapping[str, tuple[Omission, ...]] = field(default_factory=dict)
    """For each document that has any, the stretches that are not its writer's own words."""


def plain(value: Any) -> Any:
    """Turn dataclasses, arrays and sequences into JSON values."""
    if isinstance(value, float):
        return float(value) if isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if hasattr(value, "to_json"):
        return value.to_json()
    if is_dataclass(value):
        return {name: plain(getattr(value, name)) for name in _listed_fields(value.__class__)}
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, Sequence):
        return [plain(item) for item in value]
    return plain(value.tolist()) if hasattr(value, "tolist") else str(value)


@cache
def _listed_fields(kind: type) -> list[str]:
    return [entry.name for entry in fields(kind) if entry.metadata.get("listed", True)]
