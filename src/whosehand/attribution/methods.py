"""The table of attribution methods, and how options choose and set one."""

from collections.abc import Mapping
from dataclasses import fields
from importlib import import_module
from typing import Any

from whosehand.attribution.scorer import Method
from whosehand.errors import OptionError, require_choice
from whosehand.results.base import flag

# Named, not imported, so that a command loads only the method that it runs.
METHODS = {
    "auto": "whosehand.attribution.auto:Auto",
    "cng": "whosehand.attribution.cng:Cng",
    "cng-vote": "whosehand.attribution.cng_vote:CngVote",
    "delta": "whosehand.attribution.delta:Delta",
}


def attribution_method(options: Mapping[str, Any]) -> Method:
    method: Method = chosen_method(METHODS, options)
    return method


def chosen_method(table: Mapping[str, str], options: Mapping[str, Any]) -> Any:
    """The method that `options["method"]` names, or else the first, set by the other options."""
    settings = dict(options)
    name = settings.pop("method", next(iter(table)))
    require_choice("--method", name, table)
    for option in settings:
        if option not in _options_of(table[name]):
            others = [other for other in table if option in _options_of(table[other])]
            if option == "reference":  # which is for one of cng's distances alone
                others = [f"{other} --distance bennett" for other in others]
            fix = f"Use --method {' or '.join(others)}, or leave" if others else "Leave"
            raise OptionError(f"--method {name} would ignore {flag(option)}. {fix} it out.")
    return named_class(table[name])(**settings)


def settings_of(method: Any) -> dict[str, Any]:
    """What a run should state about its method."""
    shown = {entry.name: getattr(method, entry.name) for entry in fields(method) if entry.repr}
    return {"method": method.name, **shown}


def named_class(path: str) -> Any:
    module, name = path.split(":")
    return getattr(import_module(module), name)


def _options_of(path: str) -> set[str]:
    return {entry.name for entry in fields(named_class(path))}
