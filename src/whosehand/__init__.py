"""Who wrote this? Authorship attribution and verification in any language."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from whosehand.errors import InputError, ModelError, OptionError, WhosehandError
from whosehand.version import __version__

if TYPE_CHECKING:
    from whosehand.api.attribution import attribute
    from whosehand.api.corpora import check, clean
    from whosehand.api.evaluation import evaluate, grid
    from whosehand.api.model import Model, load
    from whosehand.api.profiles import compare, profile
    from whosehand.api.training import train

__all__ = [
    "InputError",
    "Model",
    "ModelError",
    "OptionError",
    "WhosehandError",
    "__version__",
    "attribute",
    "check",
    "clean",
    "compare",
    "evaluate",
    "grid",
    "load",
    "profile",
    "train",
]

# Each is imported on first use, so that a command pays only for what it runs.
_HOMES = {
    "api.attribution": ("attribute",),
    "api.corpora": ("check", "clean"),
    "api.evaluation": ("evaluate", "grid"),
    "api.demo": ("demo",),
    "api.exploration": ("explore",),
    "api.pan": ("pan",),
    "api.reproduction": ("reproduce",),
    "api.rolling": ("rolling",),
    "api.verification": ("verify",),
    "report.public": ("charts", "save_charts", "write_report"),
    "web.server": ("serve",),
    "api.model": ("Model", "load"),
    "api.profiles": ("compare", "profile"),
    "api.training": ("train",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"whosehand.{module}"), name)
    raise AttributeError(f"module 'whosehand' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
