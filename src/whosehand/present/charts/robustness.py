"""The nearest author under each setting."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.lines import Line2D

from whosehand.present.charts.canvas import SMALL, WIDTH, Plate, label, room_for
from whosehand.present.colours import FAINT, GREY, MUTED, Symbol

_ROW, _RIGHT, _WIDEST_COLUMN = 0.135, 0.65, 0.6


def nearest(
    rows: Sequence[tuple[str, float | None]],
    columns: Sequence[str],
    cells: Sequence[Sequence[Symbol | None]],
    key: Mapping[str, Symbol],
    remark: str,
) -> Plate:
    """`rows` are the settings, with their accuracies."""
    down, along = [name for name, _ in rows], [label(name, 26) for name in columns]
    left, bottom = room_for(down, SMALL), room_for(along, SMALL)
    top = 0.2 + _ROW + 0.16 * -(-len(key) // 2)
    figure = Plate(top + _ROW * len(rows) + bottom)
    right = max(_RIGHT, WIDTH - left - _WIDEST_COLUMN * len(columns))
    axes = figure.panel(left, bottom, right, top)
    marked = {(x, y): one for y, row in enumerate(cells) for x, one in enumerate(row) if one}
    axes.dots(np.array(list(marked)), list(marked.values()), 5.5)
    axes.name_rows(down, SMALL)
    if rows[0][1] is not None:
        axes.name_rows([f"{accuracy:.0%}" for _, accuracy in rows], SMALL, right=True)
        figure.write(
            WIDTH - right + 0.1, bottom + _ROW * len(rows), "held-out", size=SMALL, c=MUTED
        )
    families = [name.partition(" -")[0] for name in down]
    starts = [y + 0.5 for y, (one, other) in enumerate(pairwise(families)) if one != other]
    axes.hlines(starts, -0.5, len(columns) - 0.5, GREY, lw=0.5)
    axes.set_xticks(range(len(columns)), along, size=SMALL, rotation=90)
    axes.set_xlim(-0.5, len(columns) - 0.5)
    axes.grid(axis="x", color=FAINT)
    axes.spines["left"].set_visible(False)
    handles = [Line2D([], [], ms=5.5, **symbol.style) for symbol in key.values()]
    axes.legend_above(handles, [label(name, 24) for name in key], 1 / len(rows), fontsize=SMALL)
    if remark:
        figure.remark(remark)
    return figure
