"""The reports on `evaluate` and `grid`, for attribution."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from whosehand.report.blocks import Block, Chart, Mark, MarkedTable, Page, Section
from whosehand.report.colours import GREY, Colours
from whosehand.results.evaluation import NO_ANSWER, EvaluationResult
from whosehand.results.grid import GridCell, GridResult, best_cell

_MOST_CONFUSED = 30
_LARGEST_MATRIX = 50
_MOST_UNFOLDED = 30
_OTHERS = "(others)"


def page(result: EvaluationResult) -> Page:
    colours = Colours(result.recall)
    marks = [Mark(colours(author), recall) for author, recall in result.recall.items()]
    recall = MarkedTable(
        replace(result.flat_table(), title=""),
        [*marks, Mark(GREY, result.accuracy)],
        "author",
        "recall",
    )
    sections = [Section("Who is taken for whom", _confusion(result))]
    if result.reliability:
        caption = (
            "How often the best candidate was right, against the probability given to it. Points "
            "below the dashed line were overconfident. Each has its number of texts, and a line "
            "for its 95% interval."
        )
        chart = Chart("reliability", "evaluation.reliability", (result.reliability,), caption)
        sections.append(Section("Can the probabilities be believed?", [chart]))
    curves = {
        "Questioned texts cut short": result.by_questioned_length,
        "Each author's known text cut short": result.by_known_length,
    }
    if curves := {title: points for title, points in curves.items() if points}:
        caption = "Accuracy with less text. A curve still rising on the right says that more helps."
        chart = Chart("lengths", "evaluation.lengths", (curves,), caption)
        sections.append(Section("How much text is needed", [chart]))
    is_long = len(marks) > _MOST_UNFOLDED
    sections.append(Section("Recall by author", [recall], folded=is_long, printed=False))
    return Page(
        "Evaluation of attribution",
        f"The best candidate was right for {result.accuracy:.0%} of the texts",
        [*result.summary(), "Texts of another genre, topic or length may fare worse."],
        sections,
        [
            (f"{result.accuracy:.1%}", "accuracy"),
            ("{:.0%} to {:.0%}".format(*result.interval), "95% interval"),
            (f"{result.macro_f1:.3f}", "macro-F1"),
            (f"{result.texts:,}", "texts tested"),
            (f"{len(marks):,}", "authors tested"),
        ],
    )


def _confusion(result: EvaluationResult) -> list[Block]:
    confusion = {true: Counter(row) for true, row in result.confusion.items()}
    true, caption = list(confusion), "Numbers of texts, shaded by their share of the row."
    given = list(dict.fromkeys([*true, *(name for row in confusion.values() for name in +row)]))
    if is_large := len(given) > _LARGEST_MATRIX + 1:
        mistakes = Counter({(a, b): n for a in true for b, n in confusion[a].items() if a != b})
        involved = [name for pair, _ in (+mistakes).most_common() for name in pair]
        true = [name for name in dict.fromkeys(involved + true) if name in confusion]
        true = true[:_MOST_CONFUSED]
        given = [*true, _OTHERS]
        caption += f" Shown are the {len(true)} authors in the commonest mistakes."
        for author in true:
            row = confusion[author]
            row[_OTHERS] = row.total() - sum(row[name] for name in true)
    given.sort(key=lambda name: name == NO_ANSWER)
    counts = [[confusion[author][name] for name in given] for author in true]
    chart = Chart("confusion", "matrices.confusion", (counts, true, given), caption)
    return [chart, result.confusion_table()] if is_large else [chart]


def grid_page(result: GridResult) -> Page:
    best = best_cell(result.cells)
    sections = [
        Section("Accuracy for each n and L", [grid_chart("grid", result.cells, result.cells)])
    ]
    if result.by_authors:
        sections.append(Section("With fewer authors", result.tables()[1:]))
    return Page(
        "Settings for attribution",
        f"n = {best.n} and L = {best.L:,} did best, at {best.accuracy:.0%}",
        result.summary(),
        sections,
    )


def grid_chart(name: str, cells: Sequence[GridCell], rivals: Sequence[GridCell]) -> Chart:
    """Shaded on the scale of `rivals`."""
    span = min(cell.accuracy for cell in rivals), max(cell.accuracy for cell in rivals)
    caption = (
        "Accuracy in percent, by n-gram length n and profile length L. The best cell is outlined, "
        "and those within 95% of it are bold."
    )
    return Chart(name, "matrices.grid", (cells, span), caption)
