"""Where a case falls among trials whose answers are known."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.patches import Patch

from whosehand.present.charts.canvas import HATCH, Panel, Plate, label, room_for
from whosehand.present.colours import GREY, INK, MUTED, PALETTE, Symbol, tint
from whosehand.results.validation import OwnRange, TrialScores

Marked = tuple[str, float]
"""A name, and a place on the chart's axis."""

_SAME, _DIFFERENT = PALETTE[:2]
_KINDS = ("Same-author trials", "Different-author trials")
_MOST_NAMED = 4
_MOST_DOTS = 60


def trials(scores: TrialScores, cases: Sequence[Marked]) -> Plate:
    figure = Plate(3.1)
    axes = figure.panel(top=0.4)
    kinds = np.array(scores.same_scores), np.array(scores.different_scores)
    bins = int(np.clip(2 * np.sqrt(min(map(len, kinds))), 10, 45))
    edges = np.histogram_bin_edges(np.concatenate(kinds), bins)
    styles: list[dict[str, Any]] = [
        {"fc": tint(_SAME, 0.4), "ec": _SAME},
        {"fc": "none", "ec": _DIFFERENT, "hatch": HATCH},
    ]
    for values, style in zip(kinds, styles, strict=True):
        shares = np.histogram(values, edges)[0] / max(len(values), 1)
        axes.stairs(shares, edges, fill=True, lw=1.1, **style)
    axes.set(xlabel="Score (higher is more alike)", ylabel="Share of the trials of each kind")
    axes.set_ylim(0, 1.25 * axes.get_ylim()[1])
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.legend_above([Patch(**style) for style in styles], _KINDS)
    _mark(figure, axes, cases)
    return figure


def tippett(scores: TrialScores, cases: Sequence[Marked]) -> Plate:
    figure = Plate(3.1)
    axes = figure.panel(top=0.4)
    same, different = scores.same_log10_lrs, scores.different_log10_lrs
    axes.ecdf(same, color=_SAME, linewidth=1.6)
    axes.ecdf(
        different, complementary=True, color=_DIFFERENT, linewidth=1.6, linestyle=(0, (5, 1.5))
    )
    names = [f"{_KINDS[0]} at or below", f"{_KINDS[1]} at or above"]
    axes.legend_above(list(axes.lines), names, handlelength=2.5)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.set(ylim=(0, 1.02), ylabel="Share of the trials")
    axes.set_xlabel("log10 likelihood ratio (above 0 supports the same author)")
    axes.use_sticky_edges = False
    axes.grid(axis="y")
    axes.yaxis.set_major_formatter("{x:.0%}")
    _mark(figure, axes, cases)
    return figure


def _mark(figure: Plate, axes: Panel, cases: Sequence[Marked]) -> None:
    """A few cases get a line and a name; more get a tick each."""
    along = axes.get_xaxis_transform()
    if len(cases) > _MOST_NAMED:
        places = [place for _, place in cases]
        axes.vlines(places, 0, 0.12, transform=along, color=INK, linewidth=1.2)
        axes.update_datalim([(place, 0) for place in places], updatey=False)
        axes.autoscale_view(scaley=False)
        figure.remark(f"Black ticks are the {len(cases):,} comparisons, too many to name here.")
        return
    for _, place in cases:
        axes.axvline(place, color=INK, linewidth=1.2)
    axes.autoscale_view(scaley=False)
    for row, (name, place) in enumerate(cases):
        is_right = place > np.mean(axes.get_xlim())
        text = f"\u2002{label(name)}\u2002"
        side = "right" if is_right else "left"
        axes.text(place, 0.9 - 0.08 * row, text, transform=along, ha=side, weight="bold")


def thresholds(cases: Sequence[tuple[str, float, OwnRange]]) -> Plate:
    """A row for each case: its name, its distance, and the author's own range."""
    names = [label(name) for name, _, _ in cases]
    figure = Plate(1.1 + 0.45 * len(cases))
    axes = figure.panel(left=room_for(names), top=0.5)
    handles: dict[str, Artist] = {}
    for row, (_, distance, own) in enumerate(cases):
        for name, values, symbol, shift in (
            ("The author's own", own.distances, Symbol(_SAME, "o"), -0.14),
            ("Other authors'", own.other_distances, Symbol(_DIFFERENT, "^", "none"), 0.14),
        ):
            if values:
                dots = np.quantile(values, np.linspace(0, 1, min(len(values), _MOST_DOTS)))
                level = np.full(len(dots), row + shift)
                (handles[name],) = axes.plot(dots, level, ms=3.5, alpha=0.7, **symbol.style)
        (handles["Threshold"],) = axes.plot([own.threshold] * 2, [row - 0.36, row + 0.36], c=MUTED)
        handles["Questioned text"] = axes.scatter(
            distance, row, 48, INK, marker="D", ec="w", zorder=3
        )
    axes.set_xlabel("Distance from the author's profile")
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    axes.name_rows(names)
    axes.legend_above(list(handles.values()), list(handles))
    return figure
