"""From a view to HTML, adding the findings and the record of the run."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from whosehand.present.blocks import Chart, View
from whosehand.present.findings import leading
from whosehand.present.record import digest
from whosehand.present.scripts import isolated, tagged
from whosehand.present.templating import templates_in
from whosehand.present.views.left_out import left_out_sections
from whosehand.results.base import SiftedResult
from whosehand.wording import printable, shared_folder

_MOST_INPUTS = 5000
_FINDINGS_OF_A_KIND = 10
_LONGEST_FOLDER = 12


def for_notebook(view: View[Any]) -> str:
    markup = _environment().get_template("notebook.html").render(view=view)
    return tagged(markup, view.result.run.language)


def rendered(view: View[Any]) -> str:
    result = view.result
    folder = shared_folder([source.name for source in result.run.inputs])
    folder = folder if len(folder) > _LONGEST_FOLDER else ""
    findings = [
        replace(finding, message=finding.message.replace(folder, ""))
        for finding in leading(result.findings, _FINDINGS_OF_A_KIND)
    ]
    template = _environment().get_template("page.html")
    page = template.render(
        view=view,
        left_out=left_out_sections(result.left_out) if isinstance(result, SiftedResult) else [],
        findings=findings,
        unlisted_findings=len(result.findings) - len(findings),
        alarms=[finding for finding in findings if finding.severity != "note"],
        run=result.run,
        folder=folder,
        inputs=result.run.inputs[:_MOST_INPUTS],
        digest=digest(result.run.inputs),
    )
    return tagged(page, result.run.language)


@cache
def _environment() -> Environment:
    environment = templates_in(Path(__file__).with_name("templates"))
    environment.finalize = _inert
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "svg": _svg,
        "prose": isolated,
    }
    return environment


def _inert(value: Any) -> Any:
    """Escaping stops markup, but not control characters or a right-to-left override."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _svg(chart: Chart) -> Markup:
    return Markup(chart.figure().inline_svg(chart.name))
