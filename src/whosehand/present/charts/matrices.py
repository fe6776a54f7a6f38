"""Heat maps: of confusions, of grids and of distances."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from matplotlib import colormaps
from matplotlib.patches import Rectangle

from whosehand.arrays import Array
from whosehand.present.charts.canvas import SMALL, TYPE_SIZE, WIDTH, Panel, Plate, label, room_for
from whosehand.present.colours import INK, MUTED
from whosehand.results.grid import GridCell

MOST_NAMED = 120
_MOST_SQUARE = 32
_MOST_PIXELS = 500
_SHADES = colormaps["Blues"]


def confusion(counts: Sequence[Sequence[int]], true: Sequence[str], given: Sequence[str]) -> Plate:
    table = np.array(counts)
    shares = table / np.maximum(table.sum(axis=1, keepdims=True), 1)
    figure, axes, size = _named_square(true, given, "Best candidate")
    _fill(axes, shares)
    for row, column in np.argwhere(table).tolist():
        _entry(axes, row, column, str(table[row, column]), shares[row, column], size)
    return figure


def distances(table: Array, order: Sequence[int], names: Sequence[str]) -> Plate:
    """With rows and columns in `order`."""
    ordered = np.asarray(table, np.float32)[np.ix_(order, order)]
    np.fill_diagonal(ordered, np.nan)
    named = [names[text] for text in order]
    if len(order) <= _MOST_SQUARE:
        figure, axes, _ = _named_square(named, named, "")
    elif len(order) <= MOST_NAMED:
        figure, axes = _named_rows(named)
    else:
        figure = Plate(5.4)
        axes = figure.panel(left=0.2, right=1, top=0.1, bottom=0.2)
        figure.remark(f"{len(order):,} rows are too many to name.")
        axes.set(xticks=[], yticks=[])
        ordered = _pooled(ordered)
    low, high = np.nanquantile(ordered, [0.005, 0.995])
    # A text's distance from itself would stretch the scale, but must look least.
    shades = colormaps["Blues_r"].with_extremes(bad=_SHADES(1.0))
    image = axes.imshow(ordered, shades, vmin=low, vmax=high, aspect="auto", interpolation="none")
    axes.spines[:].set_visible(False)
    box = axes.get_position()
    tall = min(box.height, 2.2 / figure.get_figheight())
    key = figure.add_axes((box.x1 + 0.02, box.y1 - tall, 0.014, tall))
    figure.colorbar(image, key, label="Distance", extend="both")
    key.spines[:].set_visible(False)
    return figure


def grid(cells: Sequence[GridCell], span: tuple[float, float], across: str) -> Plate:
    """Shaded over the accuracies of `span`. The columns are for the field `across`."""
    sizes, lengths = (sorted({getattr(cell, name) for cell in cells}) for name in (across, "L"))
    shades = np.full((len(lengths), len(sizes)), np.nan)
    figure = Plate(0.45 + 0.23 * len(lengths))
    axes = figure.panel(
        left=0.8, top=0.35, bottom=0.1, right=max(0.1, WIDTH - 0.8 - 0.7 * len(sizes))
    )
    for cell in cells:
        row, column = lengths.index(cell.L), sizes.index(getattr(cell, across))
        # Squared, so that the shades part the good cells, where the choice lies.
        shade = shades[row, column] = ((cell.accuracy - span[0]) / (span[1] - span[0] or 1)) ** 2
        weight = "bold" if cell.mark in ("best", "95%") else "normal"
        _entry(axes, row, column, f"{100 * cell.accuracy:.0f}", shade, 8, weight)
        if cell.mark == "best":
            corner = column - 0.5, row - 0.5
            for colour, width in ((INK, 3.2), ("w", 1.4)):
                outline = Rectangle(corner, 1, 1, fill=False, ec=colour, lw=width, zorder=2)
                axes.add_artist(outline).set_clip_on(False)
    _fill(axes, shades)
    axes.name_rows([f"{'' if row else 'L = '}{L:,}" for row, L in enumerate(lengths)])
    for column, size in enumerate(sizes):
        axes.text(column, -0.8, str(size), ha="center")
    axes.text(-0.5, -0.8, f"{across} =\u2002", ha="right", color=MUTED)
    return figure


def _named_rows(names: Sequence[str]) -> tuple[Plate, Panel]:
    """Too many names to fit along the foot, so the columns go by the rows' numbers."""
    down = [label(name, 30) for name in names]
    figure = Plate(0.1 * len(names) + 0.5)
    axes = figure.panel(room_for(down, SMALL) + 0.2, 0.42, 0.85, 0.08)
    axes.name_rows(down, SMALL)
    numbers = [1, *range(10, len(names) + 1, 10)]
    for number in range(1, len(names) + 1):
        y = 0.42 + 0.1 * (len(names) - number + 0.15)
        figure.write(0.22, y, str(number), size=SMALL, ha="right", color=MUTED)
    axes.set_xticks([number - 1 for number in numbers], list(map(str, numbers)), size=SMALL)
    axes.set_xlabel("The same texts, by the numbers of their rows")
    return figure, axes


def _named_square(
    rows: Sequence[str], columns: Sequence[str], across: str
) -> tuple[Plate, Panel, float]:
    size = float(np.clip(200 / len(columns), SMALL, TYPE_SIZE))
    down, along = ([label(name, 24) for name in names] for names in (rows, columns))
    left, bottom = room_for(down, size), room_for(along, size) + (0.25 if across else 0)
    left += 0.25 if across else 0
    cell = min((WIDTH - left - (0.2 if across else 1)) / len(columns), max(0.38, 2 / len(columns)))
    spare = WIDTH - left - cell * len(columns)
    shift = max(spare - 1, 0) / 2
    figure = Plate(cell * len(rows) + bottom + 0.1)
    axes = figure.panel(left + shift, bottom, spare - shift, 0.1)
    axes.name_rows(down, size)
    axes.set_xticks([])
    turned = {"rotation": 90, "rotation_mode": "anchor", "ha": "right", "va": "center_baseline"}
    for column, name in enumerate(along):
        axes.text(column, len(rows) - 0.5 + 0.07 / cell, name, turned, size=size)
    if across:
        box = axes.get_position()
        middle = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2
        figure.write(middle[0] * WIDTH, 0.06, across, ha="center", color=MUTED)
        upright = turned | {"ha": "center", "color": MUTED}
        figure.write(shift + 0.1, middle[1] * figure.get_figheight(), "True author", **upright)
    return figure, axes, size


def _fill(axes: Panel, values: Array) -> None:
    edges = [np.arange(length + 1) - 0.5 for length in reversed(values.shape)]
    # The lightest and the darkest blues would hide an empty cell and its figures.
    axes.pcolormesh(*edges, values, cmap=_SHADES, vmin=-0.03, vmax=1.1, ec="w", lw=0.4)
    axes.set_xticks([])
    axes.spines[:].set_visible(False)


def _entry(
    axes: Panel, row: int, column: int, text: str, shade: float, size: float, weight: str = "normal"
) -> None:
    colour = "white" if shade > 0.66 else INK
    axes.text(
        column, row, text, ha="center", va="center_baseline", c=colour, size=size, weight=weight
    )


def _pooled(table: Array) -> Array:
    """Means of blocks, so that a picture of thousands of texts stays small."""
    block = ceil(len(table) / _MOST_PIXELS)
    if block == 1:
        return table
    starts = np.arange(0, len(table), block)
    sizes = np.diff(starts, append=len(table))
    sums = np.add.reduceat(np.add.reduceat(np.nan_to_num(table), starts), starts, axis=1)
    means: Array = sums / np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1)
    return means
