"""A result as a self-contained page, as figures, or as a folder of pictures."""

from pathlib import Path
from typing import BinaryIO

lazy from matplotlib.figure import Figure

from whosehand.errors import OptionError, require_choice
from whosehand.files import REPORT, Output, StrPath, write_text, writing_folder
from whosehand.options.table import CHART_FORMATS
from whosehand.present import view_of
from whosehand.present.blocks import Chart, charts_in
from whosehand.present.record import record_line
from whosehand.progress import track
from whosehand.results.base import Result
lazy from whosehand.present.charts.canvas import Plate
lazy from whosehand.present.rendering import rendered

_CHART = Output(
    "chart",
    rb"(\x89PNG|<\?xml).*(Matplotlib v|description>whosehand )|%PDF-[\d.]+\n%\xac\xdc \xab\xba",
)


def report_html(result: Result) -> str:
    """The report as one HTML document, with no script and nothing to fetch.

    A content security policy need allow only `style-src 'unsafe-inline'` and `img-src data:`.
    """
    return rendered(view_of(result, short=True))


def write_report(result: Result, path: StrPath) -> None:
    """Write the report on any result to one file, which works offline and prints well."""
    write_text(path, report_html(result), result.run.inputs, REPORT)


def charts(result: Result) -> dict[str, Figure]:
    """The result's charts by name, as matplotlib figures that show in a notebook."""
    return {name: _figure(chart, result) for name, chart in charts_of(result).items()}


def save_charts(result: Result, folder: StrPath, form: str = "svg") -> list[Path]:
    """Save each chart as NAME.svg, NAME.png or NAME.pdf, and return the paths.

    The settings are in a line at its foot, and in its metadata.
    """
    require_choice("--chart-format", form, CHART_FORMATS)
    named = {Path(folder, f"{name}.{form}"): chart for name, chart in charts_of(result).items()}
    if not named:
        raise OptionError(
            "This result has no charts. Leave --charts out, or use --report.", "charts"
        )
    with writing_folder(folder, result.run.inputs) as draft:
        for path, chart in track(named.items(), "Drawing", len(named)):
            with draft.open(path.name, _CHART) as stream:
                write_chart(chart, result, stream, form)
    return list(named)


def charts_of(result: Result) -> dict[str, Chart]:
    return {chart.name: chart for chart in charts_in(view_of(result, short=True).sections())}


def write_chart(chart: Chart, result: Result, stream: BinaryIO, form: str) -> None:
    figure = _figure(chart, result)
    figure.remark(made := record_line(result.run))
    figure.save(stream, form, made)


def _figure(chart: Chart, result: Result) -> Plate:
    figure = chart.figure()
    figure.language = result.run.language
    return figure
