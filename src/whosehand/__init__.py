"""Who wrote this? Authorship attribution and verification in any language."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from whosehand.errors import InputError, ModelError, OptionError, WhosehandError
from whosehand.version import __version__

if TYPE_CHECKING:
    from whosehand.api.attribution import attribute
    from whosehand.api.corpora import check, clean
    from whosehand.api.demo import demo
    from whosehand.api.evaluation import evaluate, grid
    from whosehand.api.exploration import explore
    from whosehand.api.model import Model, load
    from whosehand.api.pan import pan
    from whosehand.api.profiles import compare, profile
    from whosehand.api.reproduction import reproduce
    from whosehand.api.rolling import rolling
    from whosehand.api.training import train
    from whosehand.api.verification import verify
    from whosehand.report.public import charts, report_html, save_charts, write_report
    from whosehand.web.server import serve

__all__ = [
    "InputError",
    "Model",
    "ModelError",
    "OptionError",
    "WhosehandError",
    "__version__",
    "attribute",
    "charts",
    "check",
    "clean",
    "compare",
    "demo",
    "evaluate",
    "explore",
    "grid",
    "load",
    "pan",
    "profile",
    "report_html",
    "reproduce",
    "rolling",
    "save_charts",
    "serve",
    "train",
    "verify",
    "write_report",
]

# Each is imported on first use, so that a command pays only for what it runs.
_HOMES = {
    "api.attribution": ("attribute",),
    "api.corpora": ("check", "clean"),
    "api.demo": ("demo",),
    "api.evaluation": ("evaluate", "grid"),
    "api.exploration": ("explore",),
    "api.model": ("Model", "load"),
    "api.pan": ("pan",),
    "api.profiles": ("compare", "profile"),
    "api.reproduction": ("reproduce",),
    "api.rolling": ("rolling",),
    "api.training": ("train",),
    "api.verification": ("verify",),
    "report.public": ("charts", "report_html", "save_charts", "write_report"),
    "web.server": ("serve",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"whosehand.{module}"), name)
    raise AttributeError(f"module 'whosehand' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
