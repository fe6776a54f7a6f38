"""The one table of methods and their capabilities, and how options choose and set a method."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from importlib import import_module
from typing import Any

from whosehand.errors import OptionError, require_choice
from whosehand.options import flag


@dataclass(frozen=True)
class Entry:
    path: str
    """Named, not imported, so that a command loads only the method that it runs."""
    tasks: tuple[str, ...] = ("attribute", "verify")
    """The first is the one that the method implies."""
    calibrated: bool = False
    """Whether it gives probabilities without being asked to."""
    takes_pairs: bool = False
    own_words: bool = False
    """Whether what the writer did not write is left out. A paper's method reads texts whole."""

    @property
    def is_scorer(self) -> bool:
        """Otherwise it fits a verifier of its own, which gives no likelihood ratios."""
        return "attribute" in self.tasks


METHODS = {
    "auto": Entry("whosehand.scorers.auto:Auto", calibrated=True, takes_pairs=True, own_words=True),
    "cng": Entry("whosehand.scorers.cng:Cng"),
    "cng-vote": Entry("whosehand.scorers.vote:CngVote"),
    "delta": Entry("whosehand.scorers.delta:Delta"),
    "threshold": Entry("whosehand.decisions.threshold.method:Threshold", ("verify",)),
    "impostors": Entry("whosehand.scorers.impostors:Impostors", ("verify", "attribute")),
}


def methods_for(task: str) -> list[str]:
    return [name for name, entry in METHODS.items() if task in entry.tasks]


def entry_of(options: Mapping[str, Any]) -> Entry:
    """Of the method that options or settings name, or else of the default."""
    name = options.get("method") or next(iter(METHODS))
    require_choice("--method", name, METHODS)
    return METHODS[name]


def chosen_method(options: Mapping[str, Any], task: str = "attribute") -> Any:
    """The method that `options["method"]` names, or else the first, set by the other options."""
    settings, names = dict(options), methods_for(task)
    name = settings.pop("method", names[0])
    require_choice("--method", name, names)
    for option in settings:
        if option not in options_of(name):
            others = [other for other in names if option in options_of(other)]
            if option == "reference":  # which is for one of cng's distances alone
                others = [f"{other} --distance bennett" for other in others]
            fix = f"Use --method {' or '.join(others)}, or leave" if others else "Leave"
            raise OptionError(f"--method {name} would ignore {flag(option)}. {fix} it out.", option)
    return named_class(METHODS[name].path)(**settings)


def settings_of(method: Any, scorer: object = None) -> dict[str, Any]:
    """What a run should state about its method."""
    shown = {entry.name: getattr(method, entry.name) for entry in fields(method) if entry.repr}
    return {"method": method.name, **shown, **getattr(scorer, "used", {})}


def named_class(path: str) -> Any:
    module, name = path.split(":")
    return getattr(import_module(module), name)


def options_of(name: str) -> set[str]:
    return {entry.name for entry in fields(named_class(METHODS[name].path))}
