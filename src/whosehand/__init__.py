"""Who wrote this? Authorship attribution and verification in any language."""

from whosehand.errors import InputError, ModelError, OptionError, WhosehandError
from whosehand.version import __version__
lazy from whosehand.api.attribution import attribute
lazy from whosehand.api.corpora import check, clean
lazy from whosehand.api.demo import demo
lazy from whosehand.api.evaluation import evaluate, grid
lazy from whosehand.api.exploration import explore
lazy from whosehand.api.linking import link
lazy from whosehand.api.model import Model, load
lazy from whosehand.api.pan import pan
lazy from whosehand.api.profiles import compare, profile
lazy from whosehand.api.reproduction import reproduce
lazy from whosehand.api.robustness import robustness
lazy from whosehand.api.rolling import rolling
lazy from whosehand.api.training import train
lazy from whosehand.api.verification import verify
lazy from whosehand.report.public import charts, report_html, save_charts, write_report
lazy from whosehand.web.server import serve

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
    "link",
    "load",
    "pan",
    "profile",
    "report_html",
    "reproduce",
    "robustness",
    "rolling",
    "save_charts",
    "serve",
    "train",
    "verify",
    "write_report",
]
