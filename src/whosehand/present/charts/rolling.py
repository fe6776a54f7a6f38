"""Who leads where along a text."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from whosehand.present.charts.canvas import Plate, in_thousands, label, legend_above, plate
from whosehand.present.colours import GREY, INK, MUTED, Colours, tint
from whosehand.results.rolling import RollingResult, Span

_DASHES = ("-", "-", (0, (5, 1.5)), (0, (1.5, 1.2)), (0, (5, 1.2, 1.2, 1.2)))
_KEYS_A_ROW = 4


def course(result: RollingResult, shown: Sequence[str], colours: Colours) -> Plate:
    """The scores of the authors `shown`, over bands for the windows and the sections."""
    middles = np.array([(window.start + window.end) / 2 for window in result.windows])
    scores = np.array(list(result.scores.values()))
    # The level of all scores drifts with the passage, and says nothing about who leads.
    relative = dict(zip(result.scores, scores - scores.mean(axis=0), strict=True))
    others = [row for author, row in relative.items() if author not in shown]
    names = [label(author, 24) for author in shown] + ["Best of the others"] * bool(others)
    top = 0.2 + 0.2 * -(-len(names) // _KEYS_A_ROW)
    figure = plate(3.9 + top)
    axes = figure.panel(0.95, 1.2, 0.4, top)
    dot = "o" if len(middles) < 3 else ""
    for place, author in enumerate(shown):
        dashes = _DASHES[place % len(_DASHES)]
        axes.plot(middles, relative[author], c=colours(author), lw=1.6, ls=dashes, marker=dot)
    if others:
        axes.plot(middles, np.max(others, axis=0), c=GREY, lw=0.8, marker=dot, zorder=1)
    legend_above(axes, list(axes.lines), names, _KEYS_A_ROW)
    axes.set(xlim=(0, result.characters), xticks=[], ylabel="Score, less the candidates' mean")
    axes.spines["bottom"].set_visible(False)
    axes.grid(axis="y")

    bands = figure.panel(0.95, 0.5, 0.4, top + 2.8)
    between = [0, *((middles[1:] + middles[:-1]) / 2).tolist(), result.characters]
    _band(bands, 1.1, "Windows", result.windows, between, colours)
    bounds = [0, *(section.end for section in result.sections)]
    _band(bands, 0.1, "Sections", result.sections, bounds, colours)
    bands.set(xlim=(0, result.characters), ylim=(0, 2), yticks=[])
    bands.set_xlabel("Characters into the text")
    bands.spines["left"].set_visible(False)
    in_thousands(bands.xaxis)
    for change in result.change_points:
        for panel in (axes, bands):
            panel.axvline(change.position, color=INK, linewidth=0.9, linestyle=(0, (4, 3)))
    return figure


def _band(
    axes: Axes,
    at: float,
    name: str,
    spans: Sequence[Span],
    bounds: Sequence[float],
    colours: Colours,
) -> None:
    """An uncertain span is pale, and one that nobody leads is grey."""
    fills = [tint(colours(span.leader), 1 if span.author else 0.4) for span in spans]
    firsts = [i for i in range(len(fills)) if not i or fills[i] != fills[i - 1]]
    edges = [*(bounds[first] for first in firsts), bounds[-1]]
    runs = list(zip(edges, np.diff(edges), strict=False))
    axes.broken_barh(runs, (at, 0.8), facecolors=[fills[first] for first in firsts])
    axes.text(-0.012 * bounds[-1], at + 0.4, name, ha="right", va="center_baseline", color=MUTED)
