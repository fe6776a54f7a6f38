"""The map of a corpus, and Craig's Zeta."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from whosehand.arrays import Array
from whosehand.present.charts.canvas import (
    WIDTH,
    Plate,
    in_percent,
    label,
    name_rows,
    plate,
    room_for,
)
from whosehand.present.colours import FAINT, GREY, MUTED, PALETTE, Colours
from whosehand.results.exploration import Zeta

_SHAPES = "os^"
_MOST_NAMED = 90
_NAME_SIZE = 6.5
_MOST_VECTOR_POINTS = 1000
_MARKERS = 20


def text_map(
    points: Sequence[tuple[float, float]],
    names: Sequence[str],
    classes: Sequence[str | None],
    keyed: Sequence[str],
    colours: Colours,
    shares: tuple[float, float],
) -> Plate:
    """Texts whose class is not among the `keyed` are grey."""
    keys = [label(name, 22) for name in keyed]
    figure = plate(5.6)
    axes = figure.panel(0.35, 0.35, room_for(keys, 8) + 0.35 if keys else 0.1, 0.1)
    xy, kinds = np.array(points), np.array(classes, object)
    area = float(np.clip(3000 / len(xy), 6, 36))
    dense = len(xy) > _MOST_VECTOR_POINTS
    rest = xy[[kind not in keyed for kind in classes]]
    axes.scatter(rest[:, 0], rest[:, 1], area, GREY, lw=0, alpha=0.6, rasterized=dense)
    handles = []
    for name in keyed:
        shape = _SHAPES[colours.places[name] // len(PALETTE) % len(_SHAPES)]
        x, y = xy[kinds == name].T
        handles.append(axes.scatter(x, y, area, colours(name), marker=shape, ec="w", lw=0.3))
    if handles:
        scale = (36 / area) ** 0.5
        place: Any = {"loc": "upper left", "bbox_to_anchor": (1, 1.01), "markerscale": scale}
        axes.legend(handles, keys, fontsize=8, handletextpad=0.1, labelspacing=0.45, **place)
    _to_scale(axes, xy)
    axes.set_xlabel(f"First axis, {shares[0]:.0%} of the variation")
    axes.set_ylabel(f"Second axis, {shares[1]:.0%}")
    if len(xy) <= _MOST_NAMED:
        _name_points(axes, xy, names)
    return figure


def _to_scale(axes: Axes, xy: Array) -> None:
    """Both axes at one scale, so that distances can be read in any direction."""
    box = np.array(axes.bbox.size)
    reach = box * (np.ptp(xy, axis=0) / box).max() * 0.56
    middle = (xy.min(axis=0) + xy.max(axis=0)) / 2
    across, down = np.array([middle - reach, middle + reach]).T
    axes.set(xlim=across, ylim=down, xticks=[], yticks=[])
    axes.axhline(0, color=FAINT, linewidth=0.7, zorder=0)
    axes.axvline(0, color=FAINT, linewidth=0.7, zorder=0)
    axes.spines[:].set_visible(True)


def _name_points(axes: Axes, xy: Array, names: Sequence[str]) -> None:
    """Each name to the right or left of its point, or left out where it would cover something."""
    spots = axes.transData.transform(xy) * 72 / axes.figure.dpi
    left, _, right, _ = np.array(axes.bbox.extents) * 72 / axes.figure.dpi
    taken = [(x - 3, x + 3, y) for x, y in spots]
    for point, (x, y), name in zip(xy, spots, names, strict=True):
        text = label(name, 24)
        width = 72 * (room_for([text], _NAME_SIZE) - 0.2)
        for side, start in ((1, x + 5), (-1, x - 5 - width)):
            end = start + width
            covers = any(a < end and start < b and abs(y - c) < _NAME_SIZE for a, b, c in taken)
            if left < start and end < right and not covers:
                taken.append((start, end, y))
                style: Any = {
                    "ha": "left" if side > 0 else "right",
                    "va": "center_baseline",
                    "c": MUTED,
                }
                axes.annotate(
                    text, point, (5 * side, 0), "data", "offset points", size=_NAME_SIZE, **style
                )
                break


def zeta(contrast: Zeta, pair: tuple[str, str]) -> Plate:
    sides = [markers[:_MARKERS] for markers in (contrast.preferred, contrast.avoided)]
    rows = max(1, *map(len, sides))
    figure = plate(1.05 + 0.19 * rows)
    authors = [label(author, 26) for author in contrast.authors]
    for side, markers in enumerate(sides):
        names = [label(marker.feature, 16) for marker in markers]
        left = side * WIDTH / 2 + room_for(names) + 0.1
        axes = figure.panel(left, right=(1 - side) * WIDTH / 2 + 0.25, top=0.5)
        shares = [m.first_share for m in markers], [m.second_share for m in markers]
        axes.hlines(range(len(markers)), *shares, color=GREY, linewidth=1)
        for own, colour, shape in zip(shares, pair, _SHAPES, strict=False):
            axes.scatter(
                own, range(len(markers)), 24, colour, marker=shape, zorder=3, clip_on=False
            )
        axes.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel="Segments in which it occurs")
        axes.spines["left"].set_visible(False)
        axes.grid(axis="x")
        in_percent(axes.xaxis)
        name_rows(axes, names + [""] * (rows - len(names)))
        dots = axes.collections[1 + side]
        place: Any = {"loc": "lower left", "bbox_to_anchor": (-0.07, 1), "handletextpad": 0.1}
        axes.legend([dots], [f"Preferred by {authors[side]}"], **place)
    return figure
