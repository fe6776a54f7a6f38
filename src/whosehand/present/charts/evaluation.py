"""Whether probabilities can be believed, and how accuracy grows with the amount of text."""

from collections.abc import Mapping, Sequence
from typing import Any

from whosehand.evaluation.accuracy import wilson_interval
from whosehand.present.charts.canvas import SMALL, WIDTH, Plate
from whosehand.present.colours import GREY, INK, MUTED
from whosehand.results.evaluation import CurvePoint, ReliabilityBin

_MOST_TICKS = 5


def reliability(bins: Sequence[ReliabilityBin]) -> Plate:
    figure = Plate(4.2)
    axes = figure.panel(left=1.5, right=1.3, top=0.4)
    axes.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1)
    claimed, right = [b.claimed for b in bins], [b.accuracy for b in bins]
    most = max(b.texts for b in bins)
    intervals = [wilson_interval(round(b.accuracy * b.texts), b.texts) for b in bins]
    axes.vlines(claimed, *zip(*intervals, strict=True), color=GREY, linewidth=1, zorder=1)
    axes.scatter(claimed, right, [10 + 110 * b.texts / most for b in bins], INK, clip_on=False)
    # In a row of their own, each over its bin, where they can cover nothing.
    row: dict[str, Any] = {"transform": axes.get_xaxis_transform(), "size": SMALL, "c": MUTED}
    axes.text(-0.03, 1.05, "Texts", ha="right", **row)
    for b in bins:
        count = f"{b.texts:,}" if b.texts < 10_000 else f"{b.texts / 1000:.0f}k"
        axes.text(min(int(10 * b.claimed), 9) / 10 + 0.05, 1.05, count, ha="center", **row)
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="Probability claimed", ylabel="How often right")
    axes.xaxis.set_major_formatter("{x:.0%}")
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.grid()
    return figure


def lengths(curves: Mapping[str, Sequence[CurvePoint]]) -> Plate:
    figure = Plate(2.9)
    room = WIDTH / max(len(curves), 2)
    margin = (WIDTH - room * len(curves)) / 2
    for place, (title, points) in enumerate(curves.items()):
        left = margin + place * room
        axes = figure.panel(left + 0.75, right=WIDTH - left - room + 0.25, top=0.4)
        sizes = [point.characters for point in points]
        axes.plot(sizes, [p.accuracy for p in points], "o-", color=INK, ms=4, lw=1.2, clip_on=False)
        axes.set(xscale="log", ylim=(0, 1), xlabel="Characters")
        axes.set_ylabel("" if place else "How often right")
        ticks = sizes[-1:]
        for size in reversed(sizes):
            if ticks[-1] / size > (sizes[-1] / sizes[0]) ** (1 / _MOST_TICKS):
                ticks.append(size)
        axes.set_xticks(ticks, [f"{float(f'{size:.2g}'):,.0f}" for size in ticks])
        axes.minorticks_off()
        axes.yaxis.set_major_formatter("{x:.0%}")
        axes.grid(axis="y")
        axes.heading(title, 10)
    return figure
