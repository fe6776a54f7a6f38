"""Named amounts."""

from collections.abc import Sequence

from whosehand.present.charts.canvas import Plate, label, room_for


def amounts(bars: Sequence[tuple[str, int, str]], unit: str) -> Plate:
    """Each bar has a name, a whole amount and a colour."""
    names = [label(name) for name, _, _ in bars]
    figure = Plate(0.7 + 0.22 * len(bars))
    axes = figure.panel(left=room_for(names), right=0.4, top=0.1)
    axes.barh(range(len(bars)), [bar[1] for bar in bars], 0.7, color=[bar[2] for bar in bars])
    axes.set_xlabel(unit)
    axes.locator_params("x", integer=True, nbins=6)
    axes.grid(axis="x")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.name_rows(names)
    return figure
