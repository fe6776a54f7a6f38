"""Craig's Zeta."""

from typing import Any

import numpy as np

from whosehand.present.charts.canvas import WIDTH, Plate, label, room_for
from whosehand.present.colours import GREY, Symbol
from whosehand.results.exploration import Zeta

_MARKERS = 20


def zeta(contrast: Zeta, pair: tuple[str, str]) -> Plate:
    sides = [markers[:_MARKERS] for markers in (contrast.preferred, contrast.avoided)]
    rows = max(1, *map(len, sides))
    figure = Plate(1.05 + 0.19 * rows)
    authors = [label(author, 20) for author in contrast.authors]
    symbols = Symbol(pair[0], "o"), Symbol(pair[1], "s", "none")
    for side, markers in enumerate(sides):
        names = [label(marker.feature, 16) for marker in markers]
        left = side * WIDTH / 2 + room_for(names) + 0.1
        axes = figure.panel(left, right=(1 - side) * WIDTH / 2 + 0.25, top=0.5)
        shares = [m.first_share for m in markers], [m.second_share for m in markers]
        axes.hlines(range(len(markers)), *shares, color=GREY, linewidth=1)
        rows_at, drawn = np.arange(len(markers)), []
        for own, symbol in zip(shares, symbols, strict=True):
            drawn += axes.plot(own, rows_at, ms=5, zorder=3, clip_on=False, **symbol.style)
        axes.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel="Segments in which it occurs")
        axes.spines["left"].set_visible(False)
        axes.grid(axis="x")
        axes.xaxis.set_major_formatter("{x:.0%}")
        axes.name_rows(names + [""] * (rows - len(names)))
        place: Any = {"loc": "lower left", "bbox_to_anchor": (-0.07, 1), "handletextpad": 0.1}
        axes.legend([drawn[side]], [f"Preferred by {authors[side]}"], **place)
    return figure
