"""Who leads where along a text."""

from collections.abc import Sequence
from itertools import count, groupby, product
from string import ascii_lowercase

import numpy as np

from whosehand.present.charts.canvas import HATCH, LINE, SMALL, WIDTH, Panel, Plate, label, room_for
from whosehand.present.colours import FAINT, GREY, INK, MUTED, Colours, tint
from whosehand.results.rolling import RollingResult, Span

_DASHES = ((), (5, 1.5), (1, 1.2), (5, 1.2, 1, 1.2), (2.5, 2.5), (9, 2), (5, 1, 1, 1, 1, 1))
_KEYS_A_ROW = 3
_LANE, _HEIGHT = 0.24, 2.4


def course(result: RollingResult, shown: Sequence[str], colours: Colours) -> Plate:
    """The scores of the authors `shown`, over bands for the windows and the sections."""
    middles = np.array([(window.start + window.end) / 2 for window in result.windows])
    scores = np.array([*result.scores.values(), *result.reference_scores])
    is_mostly_own = 2 * sum(copy.end - copy.start for copy in result.copies) < result.characters
    for copy in result.copies * is_mostly_own:  # whose scores would dwarf the rest
        scores[:, [w.start < copy.end and copy.start < w.end for w in result.windows]] = np.nan
    # The level of all scores drifts with the passage, and says nothing about who leads.
    scores -= scores.mean(axis=0)
    relative = dict(zip(result.scores, scores, strict=False))
    rivals = [row for author, row in relative.items() if author not in shown]
    others = [*rivals, *scores[len(relative) :]]
    names = [label(author, 24) for author in shown] + ["Best of the others"] * bool(others)
    top = 0.2 + 0.18 * -(-len(names) // _KEYS_A_ROW)
    lanes: list[str | None] = [*shown, *[""] * bool(rivals), None]
    titles = [label(lane or "Another", 16) for lane in lanes[:-1]] + ["None of these"]
    left, below = max(room_for(titles, SMALL), 0.8), 0.6 + _LANE * len(lanes)
    figure = Plate(top + _HEIGHT + below)
    axes = figure.panel(left, below, 0.3, top)
    dot = "o" if len(middles) < 3 else ""
    for place, author in enumerate(shown):
        dashes = (0, _DASHES[place % len(_DASHES)])
        axes.plot(middles, relative[author], c=colours(author), lw=1.4, ls=dashes, marker=dot)
    if others:
        axes.plot(middles, np.max(others, axis=0), c=GREY, lw=0.6, marker=dot, zorder=1)
    axes.legend_above(list(axes.lines), names, ncols=_KEYS_A_ROW, handlelength=3.2)
    axes.set(xlim=(0, result.characters), xticks=[], ylabel="Score, less the mean")
    axes.spines["bottom"].set_visible(False)
    axes.grid(axis="y")

    bands = figure.panel(left, 0.5, 0.3, top + _HEIGHT + 0.1)
    between = [0, *((middles[1:] + middles[:-1]) / 2).tolist(), result.characters]
    _band(bands, (-0.38, 0.5), lanes, _placed(result, result.windows), between, colours)
    bounds = [0, *(section.end for section in result.sections)]
    sections = [
        (None, "") if result.change_within(section) else placed
        for section, placed in zip(result.sections, _placed(result, result.sections), strict=True)
    ]
    _band(bands, (0.2, 0.18), lanes, sections, bounds, colours)
    bands.set(xlim=(0, result.characters))
    bands.hlines(np.arange(len(lanes)) - 0.5, 0, result.characters, FAINT, lw=0.6)
    bands.locator_params("x", nbins=6)
    bands.name_rows(titles, SMALL)
    bands.set_xlabel(
        "Characters into the text (thick bars: windows; thin: sections; pale: uncertain)"
    )
    bands.spines["left"].set_visible(False)
    bands.xaxis.set_major_formatter("{x:,.0f}")
    for change in result.change_points:  # Behind the bands, it would hide the pale ones in grey.
        axes.axvspan(change.earliest, change.latest, color=FAINT, lw=0, zorder=0)
    for panel in (axes, bands):
        _mark_places(panel, result)
    _name_places(figure, axes, result)
    keys = {
        "Dashed upright line: a change, shaded from its earliest place to its latest.": (
            result.change_points
        ),
        "Hatched: copied from a known text.": result.copies,
        "Letters: the text's xmilestone marks.": result.milestones,
    }
    if key := " ".join(words for words, drawn in keys.items() if drawn):
        figure.remark(key)
    return figure


def _mark_places(axes: Panel, result: RollingResult) -> None:
    for change in result.change_points:
        axes.axvline(change.position, color=INK, linewidth=0.9, linestyle=(0, (4, 3)))
    for copy in result.copies:
        axes.axvspan(copy.start, copy.end, fc="none", ec=FAINT, hatch=HATCH, lw=0, zorder=0)
    for place in [*result.milestones, *(division.start for division in result.divisions)]:
        axes.axvline(place, color=MUTED, linewidth=0.5, zorder=1.6)


def _name_places(figure: Plate, axes: Panel, result: RollingResult) -> None:
    """Milestones are lettered in turn, as in stylo."""
    letters = ("".join(name) for size in count(1) for name in product(ascii_lowercase, repeat=size))
    named = [*zip(result.milestones, letters, strict=False)]
    named += [(division.start, label(division.name, 16)) for division in result.divisions]
    inches = axes.get_position().width * WIDTH / result.characters
    free, crowded, depth = 0.0, 0, 0.0
    for place, name in sorted(named):
        if place * inches < free:
            crowded += 1
            continue
        at = place / result.characters, 0.99
        text = axes.annotate(name, at, (2, 0), "axes fraction", "offset points")
        text.set(rotation=90 if len(name) > 2 else 0, size=SMALL, va="top", color=MUTED)
        text.set_bbox({"fc": "white", "lw": 0, "pad": 0.5})
        free = place * inches + LINE
        depth = max(depth, room_for([name], SMALL) - 0.15 if len(name) > 2 else LINE)
    # The names stand above the authors' lines.
    low, high = axes.get_ylim()
    axes.set_ylim(low, low + (high - low) / (1 - depth / _HEIGHT))
    if crowded:
        figure.remark(f"Too close to another to name: {crowded:,} of the thin upright lines.")


def _placed(result: RollingResult, spans: Sequence[Span]) -> list[tuple[str | None, str]]:
    """Each span's leader and verdict. With a reference, other people can lead too."""
    placed: list[tuple[str | None, str]] = []
    for span in spans:
        others_lead = result.reference_scores and (span.log10_lr or 0) < 0
        placed.append((None if others_lead else span.leader, span.verdict if span.best else ""))
    return placed


def _band(
    axes: Panel,
    band: tuple[float, float],
    lanes: Sequence[str | None],
    spans: Sequence[tuple[str | None, str]],
    bounds: Sequence[float],
    colours: Colours,
) -> None:
    """Each span lies in its leader's lane, so colour is not needed to read it."""
    first = 0
    for (leader, verdict), run in groupby(spans):
        last = first + len(list(run))
        if verdict:
            lane = lanes.index(leader if leader in lanes else "")
            colour = colours(leader) if leader else MUTED
            fill = tint(colour, 0.3) if verdict == "uncertain" else colour
            extent = bounds[first], bounds[last] - bounds[first]
            axes.broken_barh([extent], (lane + band[0], band[1]), facecolors=fill)
        first = last
