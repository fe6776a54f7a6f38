"""Which page each kind of result gets."""

from importlib import import_module

from whosehand.errors import OptionError
from whosehand.report.blocks import Page, Section
from whosehand.results.base import Result

# Named, not imported, so that a report loads only its own kind.
_PAGES = {
    "AttributionResult": "attribution.page",
    "CheckResult": "corpora.check_page",
    "ComparisonResult": "corpora.comparison_page",
    "EvaluationResult": "evaluation.page",
    "ExplorationResult": "exploration.page",
    "GridResult": "evaluation.grid_page",
    "ProfileResult": "corpora.profile_page",
    "RollingResult": "rolling.page",
    "VerificationEvaluation": "verification.evaluation_page",
    "VerificationGrid": "verification.grid_page",
    "VerificationResult": "verification.page",
}


def page_of(result: Result) -> Page:
    if not isinstance(result, Result):
        raise OptionError(
            f"A report needs a result, such as that of attribute, not a {type(result).__name__}. "
            "For a model, give model.describe()."
        )
    if (name := _PAGES.get(type(result).__name__)) is None:
        return _plain_page(result)
    module, function = name.split(".")
    page: Page = getattr(import_module(f"whosehand.report.pages.{module}"), function)(result)
    return page


def _plain_page(result: Result) -> Page:
    headline = f"The result of {result.run.command or 'an analysis'}"
    return Page("Report", headline, result.summary(), [Section("Tables", result.tables())])
