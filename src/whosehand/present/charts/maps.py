"""The map of a corpus, with every point named or numbered."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np

from whosehand.arrays import Array
from whosehand.present.charts.canvas import LINE, SMALL, WIDTH, Panel, Plate, label, room_for
from whosehand.present.colours import FAINT, GREY, INK, MUTED, Symbol

MOST_NAMED = 120
_MOST_SPELLED = 450
"""Letters, over all the names."""
_MOST_VECTOR_POINTS = 1000
_HEIGHT = 4.6
_REACHES = (4, 9, 15, 22, 30, 40, 55, 75, 100)
"""How far from its point a label may be tried, in points of type."""


def text_map(
    points: Sequence[tuple[float, float]],
    names: Sequence[str],
    brief: Sequence[str],
    symbols: Sequence[Symbol],
    key: dict[str, Symbol],
    shares: tuple[float, float],
) -> Plate:
    """Points have their `brief` names if those fit, or else numbers and a list of the `names`."""
    keys, spelled = [label(name, 22) for name in key], [label(name, 30) for name in names]
    across = max(1, int((WIDTH - 0.4) / (room_for(keys, SMALL) + 0.2)))
    top = 0.15 + 0.15 * ceil(len(keys) / across)
    is_listed = sum(map(len, brief)) > _MOST_SPELLED and len(names) <= MOST_NAMED
    columns = max(1, int(WIDTH / (room_for(spelled, SMALL) + 0.25)))
    rows = ceil(len(names) / columns) * is_listed
    figure = Plate(top + _HEIGHT + 0.45 + LINE * rows)
    axes = figure.panel(0.3, 0.45 + LINE * rows, 0.1, top)
    xy, size = np.array(points), float(np.clip(50 / len(points) ** 0.5, 2.2, 6))
    axes.dots(xy, symbols, size, rasterized=len(xy) > _MOST_VECTOR_POINTS)
    handles = [axes.plot([], [], ms=5.5, **symbol.style)[0] for symbol in key.values()]
    if handles:
        axes.legend_above(handles, keys, ncols=across, fontsize=SMALL, handletextpad=0.1)
    _to_scale(axes, xy)
    axes.set_xlabel(f"First axis, {shares[0]:.0%} of the variation")
    axes.set_ylabel(f"Second axis, {shares[1]:.0%}")
    if len(names) > MOST_NAMED:
        figure.remark(f"{len(names):,} points are too many to name. --format csv places each.")
    elif is_listed:
        order = sorted(range(len(names)), key=names.__getitem__)
        _name_points(axes, xy[order], [str(place + 1) for place in range(len(order))])
        for place, text in enumerate(order):
            column, row = divmod(place, rows)
            x, y = 0.25 + column * WIDTH / columns, LINE * (rows - row - 0.6)
            figure.write(x, y, str(place + 1), size=SMALL, ha="right", color=MUTED)
            figure.write(x + 0.05, y, spelled[text], size=SMALL)
    else:
        _name_points(axes, xy, [label(name, 30) for name in brief])
    return figure


def _to_scale(axes: Panel, xy: Array) -> None:
    """Both axes at one scale, so that distances can be read in any direction."""
    box = np.array(axes.bbox.size)
    reach = box * (np.ptp(xy, axis=0) / box).max() * 0.56
    middle = (xy.min(axis=0) + xy.max(axis=0)) / 2
    across, down = np.array([middle - reach, middle + reach]).T
    axes.set(xlim=across, ylim=down, xticks=[], yticks=[])
    axes.axhline(0, color=FAINT, linewidth=0.7, zorder=0)
    axes.axvline(0, color=FAINT, linewidth=0.7, zorder=0)
    axes.spines[:].set_visible(True)


def _name_points(axes: Panel, xy: Array, names: Sequence[str]) -> None:
    """Each name at the nearest place that covers least, with a line to it if that is not close."""
    points = 72 / axes.figure.dpi
    spots = axes.transData.transform(xy) * points
    low, high = axes.bbox.get_points() * points
    turns = np.exp(2j * np.pi * np.arange(16) / 16)
    ways = np.tile(np.column_stack([turns.real, turns.imag]), (len(_REACHES), 1))
    reaches = np.repeat(_REACHES, len(turns))[:, None]
    centres, halves = spots.copy(), np.full(spots.shape, 3.0)
    crowding = (np.linalg.norm(spots[:, None] - spots, axis=2) < 20).sum(axis=1)
    for point in np.argsort(-crowding, kind="stable"):
        half = np.array([36 * (room_for([names[point]], SMALL) - 0.2) + 1, SMALL / 2])
        ends = ways * reaches
        tried = spots[point] + ends + half * np.clip(2 * ways, -1, 1)
        covered = (np.abs(tried[:, None] - centres) < half + halves).all(axis=2).sum(axis=1)
        outside = ((tried - half < low) | (tried + half > high)).any(axis=1)
        # A name that touches another point could be taken for that point's.
        rivals = (np.abs(tried[:, None] - np.delete(spots, point, 0)) < half + 5.5).all(axis=2)
        best = int((1000 * outside + 200 * covered + 12 * rivals.any(1) + reaches[:, 0]).argmin())
        centres, halves = np.vstack([centres, tried[best]]), np.vstack([halves, half])
        offset = tuple(tried[best] - spots[point])
        style: dict[str, Any] = {"size": SMALL, "ha": "center", "va": "center_baseline", "c": INK}
        axes.annotate(names[point], xy[point], offset, "data", "offset points", **style)
        if reaches[best] > _REACHES[0]:
            end = axes.transData.inverted().transform((spots[point] + ends[best]) / points)
            axes.plot(*np.array([xy[point], end]).T, c=GREY, lw=0.5, zorder=1)
