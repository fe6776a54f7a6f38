"""Every sentence, table and chart, for the terminal, a notebook, the report and the page alike."""

from importlib import import_module
from typing import Any

from whosehand.errors import OptionError
from whosehand.results.base import Result
lazy from whosehand.present.blocks import View

# Named, not imported, so that a command loads only its own kind.
_VIEWS = {
    "AttributionResult": "attribution.AttributionView",
    "CheckResult": "corpora.CheckView",
    "CleanResult": "corpora.CleanView",
    "CngTables": "papers.CngPaperView",
    "ComparisonResult": "profiles.ComparisonView",
    "DeltaGrid": "grids.DeltaGridView",
    "EvaluationResult": "evaluation.EvaluationView",
    "ExplorationResult": "exploration.ExplorationView",
    "GridResult": "grids.GridView",
    "LinkResult": "links.LinkView",
    "ModelResult": "corpora.ModelView",
    "PanResult": "evaluation.PanView",
    "PositionalTables": "papers.PositionalPaperView",
    "ProfileResult": "profiles.ProfileView",
    "RobustnessResult": "robustness.RobustnessView",
    "RollingResult": "rolling.RollingView",
    "VerificationEvaluation": "trials.TrialsView",
    "VerificationGrid": "grids.VerificationGridView",
    "VerificationResult": "verification.VerificationView",
}


def view_of(result: Result, short: bool = False) -> View[Any]:
    """With `short`, documents go by names short enough for a headline or an axis."""
    if not isinstance(result, Result):
        raise OptionError(
            f"A report needs a result, such as that of attribute, not a {type(result).__name__}. "
            "For a model, give model.describe()."
        )
    module, name = _VIEWS[type(result).__name__].split(".")
    view: View[Any] = getattr(import_module(f"{__name__}.views.{module}"), name)(result, short)
    return view
