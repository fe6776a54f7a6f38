"""A result as a self-contained page, as figures, or as a folder of pictures."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from whosehand.errors import OptionError, require_choice
from whosehand.files import REPORT, Output, StrPath, write_text, writing_folder
from whosehand.options import options_of
from whosehand.present import view_of
from whosehand.present.blocks import Chart, charts_in
from whosehand.present.record import record_line
from whosehand.progress import track
from whosehand.results.base import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from whosehand.present.charts.canvas import Plate

_CHART = Output(
    "chart",
    rb"(\x89PNG|<\?xml).*(Matplotlib v|description>whosehand )|%PDF-[\d.]+\n%\xac\xdc \xab\xba",
)


def report_html(result: Result) -> str:
    """The report as one HTML document, with no script and nothing to fetch.

    A content security policy need allow only `style-src 'unsafe-inline'` and `img-src data:`.
    """
    from whosehand.present.rendering import rendered

    return rendered(view_of(result, short=True))


def write_report(result: Result, path: StrPath) -> None:
    """Write the report on any result to one file, which works offline and prints well."""
    write_text(path, report_html(result), result.run.inputs, REPORT)


def charts(result: Result) -> dict[str, Figure]:
    """The result's charts by name, as matplotlib figures that show in a notebook."""
    return {chart.name: _figure(chart, result) for chart in _charts(result)}


def save_charts(result: Result, folder: StrPath, form: str = "svg") -> list[Path]:
    """Save each chart as NAME.svg, NAME.png or NAME.pdf, and return the paths.

    The settings are in a line at its foot, and in its metadata.
    """
    require_choice("--chart-format", form, options_of("attribute")["chart_format"].choices)
    named = {Path(folder, f"{chart.name}.{form}"): chart for chart in _charts(result)}
    if not named:
        raise OptionError(
            "This result has no charts. Leave --charts out, or use --report.", "charts"
        )
    with writing_folder(folder, result.run.inputs) as draft:
        for path, chart in track(named.items(), "Drawing", len(named)):
            with draft.open(path.name, _CHART) as stream:
                figure = _figure(chart, result)
                figure.remark(made := record_line(result.run))
                figure.save(stream, form, made)
    return list(named)


def _figure(chart: Chart, result: Result) -> Plate:
    figure = chart.figure()
    figure.language = result.run.language
    return figure


def _charts(result: Result) -> list[Chart]:
    return list(charts_in(view_of(result, short=True).sections()))
