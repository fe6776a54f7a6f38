"""Who wrote this? Authorship attribution and verification in any language."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from whosehand.errors import InputError, ModelError, OptionError, WhosehandError
from whosehand.version import __version__

if TYPE_CHECKING:
    # isort: off
    from whosehand.api.attribution import attribute as attribute
    from whosehand.api.corpora import check as check, clean as clean
    from whosehand.api.demo import demo as demo
    from whosehand.api.evaluation import evaluate as evaluate, grid as grid
    from whosehand.api.exploration import explore as explore
    from whosehand.api.linking import link as link
    from whosehand.api.model import Model as Model, load as load
    from whosehand.api.pan import pan as pan
    from whosehand.api.profiles import compare as compare, profile as profile
    from whosehand.api.reproduction import reproduce as reproduce
    from whosehand.api.robustness import robustness as robustness
    from whosehand.api.rolling import rolling as rolling
    from whosehand.api.training import train as train
    from whosehand.api.verification import verify as verify
    from whosehand.report.public import (
        charts as charts,
        report_html as report_html,
        save_charts as save_charts,
        write_report as write_report,
    )
    from whosehand.web.server import serve as serve

# Each is imported on first use, so that a command pays only for what it runs.
_HOMES = {
    "api.attribution": ("attribute",),
    "api.corpora": ("check", "clean"),
    "api.demo": ("demo",),
    "api.evaluation": ("evaluate", "grid"),
    "api.exploration": ("explore",),
    "api.linking": ("link",),
    "api.model": ("Model", "load"),
    "api.pan": ("pan",),
    "api.profiles": ("compare", "profile"),
    "api.reproduction": ("reproduce",),
    "api.robustness": ("robustness",),
    "api.rolling": ("rolling",),
    "api.training": ("train",),
    "api.verification": ("verify",),
    "report.public": ("charts", "report_html", "save_charts", "write_report"),
    "web.server": ("serve",),
}
__all__ = ["InputError", "ModelError", "OptionError", "WhosehandError", "__version__"]
__all__ += [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"whosehand.{module}"), name)
    raise AttributeError(f"module 'whosehand' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
