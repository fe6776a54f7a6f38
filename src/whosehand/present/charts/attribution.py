"""Charts of one answer: its candidates, its features and its passages."""

from collections.abc import Sequence
from typing import Any

from matplotlib.patches import Patch

from whosehand.present.charts.canvas import HATCH, Panel, Plate, label, room_for
from whosehand.present.colours import MUTED
from whosehand.results.explanation import Explanation
from whosehand.wording import percent


def candidates(standings: Sequence[tuple[str, Any, Any, str]], document: str) -> Plate:
    """Each has a name, a probability if the method gives one, a score and a colour."""
    authors, shares, scores, colours = zip(*standings, strict=True)
    names = list(map(label, authors))
    figure = Plate(0.9 + 0.28 * len(names))
    axes = figure.panel(left=room_for(names), right=0.6, top=0.4)
    rows = range(len(names))
    if shares[0] is None:
        axes.scatter(scores, rows, 50, colours)
        axes.set_xlabel("Score (higher is more alike)")
    else:
        bars = axes.barh(rows, shares, 0.65, color=colours)
        axes.bar_label(bars, [percent(share) for share in shares], padding=4)
        axes.set(xlim=(0, 1), xlabel="Probability")
        axes.xaxis.set_major_formatter("{x:.0%}")
    axes.grid(axis="x")
    axes.name_rows(names)
    axes.heading(label(document, 60))
    return figure


def features(explanation: Explanation, pair: tuple[str, str]) -> Plate:
    shown = (*explanation.features, *reversed(explanation.against))
    names = [label(f"‹{f.feature}›") + " (absent)" * (f.rate == 0) for f in shown]
    amounts = [feature.contribution for feature in shown]
    figure = Plate(0.9 + 0.2 * len(shown))
    axes = figure.panel(left=room_for(names), top=0.4)
    for row, amount in enumerate(amounts):
        axes.barh(row, amount, 0.7, **_side(pair, amount < 0))
    axes.axvline(0, color=MUTED, linewidth=0.7)
    axes.set_xlabel("Contribution to the difference in score")
    axes.spines["left"].set_visible(False)
    axes.name_rows(names)
    _sides(axes, explanation, pair)
    if any("*" in name for name in names):
        figure.remark("In a feature, * stands for words left out, and *A for a capitalised one.")
    return figure


def passages(explanation: Explanation, pair: tuple[str, str]) -> Plate:
    figure = Plate(2.6)
    axes = figure.panel(left=0.85, right=0.4, top=0.4)
    edges = [
        edge / len(explanation.text) for p in explanation.passages for edge in (p.start, p.end)
    ]
    for side in (max, min):
        # Between two passages is a gap, which is empty unless they are a sample.
        leans = [lean for passage in explanation.passages for lean in (side(passage.lean, 0), 0)]
        axes.stairs(leans[:-1], edges, fill=True, **_side(pair, side is min))
    axes.set(xlim=(0, 1), xlabel="Way through the text", ylabel="Difference in score")
    axes.xaxis.set_major_formatter("{x:.0%}")
    _sides(axes, explanation, pair)
    return figure


def _side(pair: tuple[str, str], is_rival: bool) -> dict[str, Any]:
    return {"fc": pair[is_rival], "hatch": HATCH * is_rival, "hatchcolor": "w", "lw": 0}


def _sides(axes: Panel, explanation: Explanation, pair: tuple[str, str]) -> None:
    names = [f"Towards {label(name, 24)}" for name in (explanation.favoured, explanation.rival)]
    axes.legend_above([Patch(**_side(pair, rival)) for rival in (False, True)], names)
