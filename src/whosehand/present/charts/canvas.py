"""The figure that every chart is drawn on, and its style.

Margins are worked out from the labels, since a layout engine would draw everything twice.
"""

import io
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from threading import RLock
from typing import Any, BinaryIO

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from whosehand.arrays import Array
from whosehand.present.charts.fonts import FONT, families_for
from whosehand.present.colours import FAINT, GREY, INK, MUTED, Symbol
from whosehand.present.scripts import tagged
from whosehand.wording import clipped, printable

WIDTH = 6.3
"""In inches, as are all margins and heights: 160 mm, the width of a journal's page."""
TYPE_SIZE, SMALL = 8.0, 7.0
"""In points. No text is smaller."""
LINE = 0.108
"""The height of a row of small type."""
HATCH = "////"
"""For the second of two colours, so that grey print keeps them apart."""
_LONGEST_LABEL = 34
_DPI = {"svg": 200, "pdf": 300, "png": 300}
_STYLE: Any = {
    "font.family": FONT,
    "font.size": TYPE_SIZE,
    "text.color": INK,
    "text.usetex": False,
    "text.parse_math": True,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "figure.facecolor": "white",
    "axes.facecolor": "white",
    "axes.edgecolor": GREY,
    "axes.labelcolor": MUTED,
    "axes.linewidth": 0.7,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.grid": False,
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    "hatch.linewidth": 0.6,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.image_inline": True,
    "svg.hashsalt": "whosehand",
}
# matplotlib's settings belong to the whole process, so one thread draws at a time.
_DRAWING = RLock()


@contextmanager
def styled() -> Iterator[None]:
    with _DRAWING, matplotlib.rc_context(_STYLE):
        yield


class Panel(Axes):
    """Axes with the furniture that the charts share."""

    def name_rows(
        self, labels: Sequence[str], size: float = TYPE_SIZE, right: bool = False
    ) -> None:
        """Label rows 0, 1, ... from the top. Plain text is several times quicker than ticks."""
        self.set(yticks=[], ylim=(len(labels) - 0.5, -0.5))
        gap = 0.1 / (self.get_position().width * WIDTH)
        place = {"x": 1 + gap, "ha": "left"} if right else {"x": -gap, "ha": "right"}
        style: dict[str, Any] = {"size": size, "va": "center_baseline", **place}
        for row, text in enumerate(labels):
            self.text(y=row, s=text, transform=self.get_yaxis_transform(), **style)

    def dots(self, xy: Array, symbols: Sequence[Symbol], size: float, **more: Any) -> None:
        for symbol in dict.fromkeys(symbols):
            x, y = xy[[own == symbol for own in symbols]].T
            self.plot(x, y, ms=size, clip_on=False, zorder=3, **symbol.style, **more)

    def heading(self, text: str, lift: float = 7) -> None:
        """Unlike a title, this costs no pass over the axes to find its place."""
        size = TYPE_SIZE + 0.5
        self.annotate(text, (0, 1), (0, lift), "axes fraction", "offset points", size=size)

    def legend_above(
        self, handles: Sequence[Any], labels: Sequence[str], rise: float = 0, **more: Any
    ) -> None:
        style = {"ncols": 2, "handlelength": 1.3, "columnspacing": 1.2, "borderpad": 0.2} | more
        place = (0, 1 + rise)
        self.legend(
            handles, labels, loc="lower left", bbox_to_anchor=place, borderaxespad=0.2, **style
        )


class Plate(Figure):
    """A figure that keeps its style wherever it is drawn, and shows itself without pyplot."""

    language = ""
    """Of the users' words in it, where that decides the shapes of their characters."""

    def __init__(self, height: float) -> None:
        super().__init__(figsize=(WIDTH, height))

    def remark(self, words: str) -> None:
        """Add small type at the foot, on paper added for it, so that all else keeps its size."""
        lines = textwrap.wrap(printable(words), 115)
        width, height = self.get_size_inches()
        added = LINE * len(lines) + 0.08
        boxes = [(axes, axes.get_position().bounds) for axes in self.axes]
        for text in self.texts:
            text.set_y(text.get_position()[1] + added)
        self.set_size_inches(width, height + added)
        for axes, (x, y, wide, high) in boxes:
            y, high = (y * height + added) / (height + added), high * height / (height + added)
            axes.set_position((x, y, wide, high))
        for row, line in enumerate(reversed(lines)):
            self.write(0.1, 0.05 + LINE * row, label(line, len(line)), size=SMALL, color=MUTED)

    def write(self, x: float, y: float, words: str, **style: Any) -> None:
        """Text outside the axes, placed in inches from the bottom left."""
        self.text(x, y, words, transform=self.dpi_scale_trans, **style)

    def panel(
        self, left: float = 0.7, bottom: float = 0.5, right: float = 0.2, top: float = 0.3
    ) -> Panel:
        width, height = self.get_size_inches()
        size = ((width - left - right) / width, (height - bottom - top) / height)
        self.add_axes(panel := Panel(self, (left / width, bottom / height, *size)))
        return panel

    def draw(self, renderer: RendererBase) -> None:
        with styled():
            texts = self.findobj(Text)
            families = families_for("".join(text.get_text() for text in texts), self.language)
            for text in texts:
                if not text.get_text().isascii():
                    text.set_fontfamily(families)
            super().draw(renderer)

    def save(self, stream: BinaryIO, form: str, description: str = "") -> None:
        metadata = {
            "svg": {"Date": None, "Description": description or None},
            "png": {"Description": description},
            "pdf": {"CreationDate": None, "Subject": description},
        }[form]
        drawn = io.BytesIO()
        with styled(), warnings.catch_warnings():
            if form == "svg":  # its text is drawn by the viewer, with the viewer's fonts
                warnings.filterwarnings("ignore", "Glyph .* missing")
            self.savefig(drawn, format=form, dpi=_DPI[form], metadata=metadata)
        data = drawn.getvalue()
        stream.write(tagged(data.decode(), self.language).encode() if form == "svg" else data)

    def inline_svg(self, name: str) -> str:
        """Markup for a page, in which ids must differ from those of other figures."""
        svg = re.sub(r"(?s)<metadata>.*?</metadata>|<style.*?</style>", "", self._repr_svg_())
        return re.sub(
            r"<[^>]+>",
            lambda tag: re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{name}-", tag[0]),
            re.sub(r' xmlns(:xlink)?="[^"]*"', "", svg[svg.index("<svg") :], count=2),
        )

    def _repr_svg_(self) -> str:
        stream = io.BytesIO()
        self.save(stream, "svg")
        return stream.getvalue().decode()


def label(name: str, most: int = _LONGEST_LABEL) -> str:
    """A user's text as matplotlib must be given it: a bare $ would start mathematics."""
    # XML allows neither of the last two code points of the basic plane.
    text = re.sub("[\ufffe\uffff]", "\ufffd", printable(name))
    return clipped(text, most).replace("$", r"\$")


def room_for(labels: Iterable[str], size: float = TYPE_SIZE) -> float:
    """The width of the widest label, with a gap."""
    longest = sorted(labels, key=lambda text: len(text.encode()))[-8:]
    font = FontProperties(family=families_for("".join(longest)), size=size)
    with warnings.catch_warnings(action="ignore"):
        widths = [text_to_path.get_text_width_height_descent(t, font, False)[0] for t in longest]
    return max(widths, default=0) / 72 + 0.2
