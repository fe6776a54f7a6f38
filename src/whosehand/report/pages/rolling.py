"""The report on `rolling`."""

from collections import Counter
from dataclasses import replace

from whosehand.report.blocks import Chart, Mark, MarkedTable, Page, Section
from whosehand.report.colours import Colours
from whosehand.results.rolling import RollingResult
from whosehand.results.table import Table
from whosehand.wording import percent, short_names

_FEWEST_LINES, _MOST_LINES = 3, 7


def page(result: RollingResult) -> Page:
    (name,) = short_names([result.document])
    named = [section.leader for section in result.sections if section.leader]
    leads = Counter(window.best for window in result.windows if window.best)
    ranked = list(dict.fromkeys([*named, *(author for author, _ in leads.most_common())]))
    colours = Colours(result.authors, ranked)
    shown = ranked[: min(max(len(set(named)), _FEWEST_LINES), _MOST_LINES)]
    if len(result.authors) <= _FEWEST_LINES:
        shown = list(dict.fromkeys([*shown, *result.authors]))
    course = Chart(
        "rolling",
        "rolling.course",
        (result, shown, colours),
        "Each window's scores, at its middle. The bands give the answer for each window, and for "
        "each section judged as a whole; a pale colour is a lead too weak to name an author, "
        "and grey is none of these."
        + " Dashed lines are the change points."
        * bool(result.change_points),
    )
    marks = [Mark(colours(s.author) if s.author else None) for s in result.sections]
    return Page(
        "Rolling attribution",
        f"{name} shows {result.outcome()}",
        replace(result, document="The text").summary(),
        [
            Section("Who leads where", [course]),
            Section("Sections", [MarkedTable(result.section_table(), marks, "answer")]),
            Section("Every window", [_windows(result)], folded=True, printed=False),
        ],
        [
            (f"{result.characters:,}", "characters"),
            (f"{result.window:,}", "in each window"),
            (f"{result.step:,}", "between windows"),
            (f"{len(result.authors):,}", "candidate authors"),
        ],
    )


def _windows(result: RollingResult) -> Table:
    rows = [
        [w.start, w.end, w.answer, None if w.author else w.leader, percent(w.probability)]
        for w in result.windows
    ]
    columns = ["from", "to", "answer", "nearest", "probability"]
    return Table(columns, rows, formats={"from": ",", "to": ","}).without_empty_columns()
