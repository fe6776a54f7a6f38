"""From a page of blocks to HTML, adding the findings and the record of the run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from whosehand.corpus import Finding, Source
from whosehand.report.blocks import Chart, Page
from whosehand.results.base import Result
from whosehand.results.names import shared_folder
from whosehand.results.table import Table, printable

MOST_ROWS = 3000
_MOST_INPUTS = 5000
_FINDINGS_OF_A_KIND = 10
_LONGEST_FOLDER = 12
_SEVERITIES = ("error", "warning", "note")


def rendered(page: Page, result: Result) -> str:
    folder = shared_folder([source.name for source in result.run.inputs])
    folder = folder if len(folder) > _LONGEST_FOLDER else ""
    findings = [
        replace(finding, message=finding.message.replace(folder, ""))
        for finding in _first_of_each_kind(result.findings)
    ]
    template = _environment().get_template("page.html")
    return template.render(
        page=page,
        findings=findings,
        unlisted_findings=len(result.findings) - len(findings),
        alarms=[finding for finding in findings if finding.severity != "note"],
        run=result.run,
        folder=folder,
        inputs=result.run.inputs[:_MOST_INPUTS],
        digest=_digest(result.run.inputs),
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_inert,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"kind": lambda block: type(block).__name__, "svg": _svg, "cut": _cut}
    return environment


def _inert(value: Any) -> Any:
    """Escaping stops markup, but not control characters or a right-to-left override."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _svg(chart: Chart) -> Markup:
    return Markup(chart.figure().inline_svg(chart.name))


def _cut(table: Table) -> Table:
    if len(table.rows) <= MOST_ROWS:
        return table
    note = f"The first {MOST_ROWS:,} of {len(table.rows):,} rows. --format csv gives them all."
    return replace(table, rows=table.rows[:MOST_ROWS], note=f"{note} {table.note}")


def _first_of_each_kind(findings: Sequence[Finding]) -> list[Finding]:
    seen: Counter[str] = Counter()
    kept = []
    for finding in sorted(findings, key=lambda finding: _SEVERITIES.index(finding.severity)):
        seen[finding.code] += 1
        if seen[finding.code] <= _FINDINGS_OF_A_KIND:
            kept.append(finding)
    return kept


def _digest(inputs: Sequence[Source]) -> str:
    """One hash for all the inputs, whatever their names and order."""
    lines = sorted(f"{source.sha256}\n" for source in inputs)
    return sha256("".join(lines).encode()).hexdigest()
