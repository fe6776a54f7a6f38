"""Charts of one answer: its candidates, its features and its passages."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch

from whosehand.present.charts.canvas import (
    HATCH,
    Plate,
    heading,
    in_percent,
    label,
    legend_above,
    name_rows,
    plate,
    room_for,
)
from whosehand.present.colours import MUTED
from whosehand.results.explanation import Explanation
from whosehand.wording import percent


def candidates(standings: Sequence[tuple[str, Any, Any, str]], document: str) -> Plate:
    """Each has a name, a probability if the method gives one, a score and a colour."""
    authors, shares, scores, colours = zip(*standings, strict=True)
    names = list(map(label, authors))
    figure = plate(0.9 + 0.28 * len(names))
    axes = figure.panel(left=room_for(names), right=0.6, top=0.4)
    rows = range(len(names))
    if shares[0] is None:
        axes.scatter(scores, rows, 50, colours)
        axes.set_xlabel("Score (higher is more alike)")
    else:
        bars = axes.barh(rows, shares, 0.65, color=colours)
        axes.bar_label(bars, [percent(share) for share in shares], padding=4)
        axes.set(xlim=(0, 1), xlabel="Probability")
        in_percent(axes.xaxis)
    axes.grid(axis="x")
    name_rows(axes, names)
    heading(axes, label(document, 60))
    return figure


def features(explanation: Explanation, pair: tuple[str, str]) -> Plate:
    shown = (*explanation.features, *reversed(explanation.against))
    names = [label(f"‹{f.feature}›") + " (absent)" * (f.rate == 0) for f in shown]
    amounts = [feature.contribution for feature in shown]
    figure = plate(0.9 + 0.2 * len(shown))
    axes = figure.panel(left=room_for(names), top=0.4)
    for row, amount in enumerate(amounts):
        axes.barh(row, amount, 0.7, **_side(pair, amount < 0))
    axes.axvline(0, color=MUTED, linewidth=0.7)
    axes.set_xlabel("Contribution to the difference in score")
    axes.spines["left"].set_visible(False)
    name_rows(axes, names)
    _sides(axes, explanation, pair)
    return figure


def passages(explanation: Explanation, pair: tuple[str, str]) -> Plate:
    figure = plate(2.6)
    axes = figure.panel(left=0.85, right=0.4, top=0.4)
    edges = [
        edge / len(explanation.text) for p in explanation.passages for edge in (p.start, p.end)
    ]
    for side in (max, min):
        # Between two passages is a gap, which is empty unless they are a sample.
        leans = [lean for passage in explanation.passages for lean in (side(passage.lean, 0), 0)]
        axes.stairs(leans[:-1], edges, fill=True, **_side(pair, side is min))
    axes.set(xlim=(0, 1), xlabel="Way through the text", ylabel="Difference in score")
    in_percent(axes.xaxis)
    _sides(axes, explanation, pair)
    return figure


def _side(pair: tuple[str, str], is_rival: bool) -> dict[str, Any]:
    return {"fc": pair[is_rival], "hatch": HATCH * is_rival, "hatchcolor": "w", "lw": 0}


def _sides(axes: Axes, explanation: Explanation, pair: tuple[str, str]) -> None:
    names = [f"Towards {label(name, 24)}" for name in (explanation.favoured, explanation.rival)]
    legend_above(axes, [Patch(**_side(pair, rival)) for rival in (False, True)], names, 2)
