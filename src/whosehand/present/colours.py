"""One colour for each author, in every chart and table."""

from collections.abc import Iterable
from typing import Any, NamedTuple

# Six of Okabe and Ito's colours and four of Paul Tol's, both sets made for colour-blind readers.
PALETTE = (
    *("#0072b2", "#e69f00", "#882255", "#009e73", "#d55e00"),
    *("#56b4e9", "#332288", "#999933", "#cc79a7", "#225555"),
)
INK, MUTED, GREY, FAINT = "#1c2128", "#59616b", "#9aa1a9", "#e3e6e9"
_FAMILIES = (0, 1, 2, 3, 1, 0, 0, 1, 2, 3)
"""Of each colour: blue, warm, wine or green. Pale shades of one family are hard to tell apart."""
_SHAPES, _FILLS = "os^DvP<X>d", ("full", "none", "left")
MOST_SYMBOLS = len(_SHAPES) * len(_FILLS)


class Symbol(NamedTuple):
    """A kind of point. Its shape and filling tell it from others without its colour."""

    colour: str
    shape: str
    fill: str = "full"

    @classmethod
    def numbered(cls, number: int, colour: str) -> Symbol:
        fill, shape = divmod(number, len(_SHAPES))
        return cls(colour, _SHAPES[shape], _FILLS[fill])

    @property
    def style(self) -> dict[str, Any]:
        return {
            "c": self.colour,
            "marker": self.shape,
            "fillstyle": self.fill,
            "ls": "",
            "mew": 0.8,
        }


UNLABELLED, OTHER = Symbol(INK, "x"), Symbol(GREY, ".")


class Colours:
    """Colours go by alphabetical order, so two reports on the same authors agree.

    The second and third ten authors get other shades, and then colours repeat. The first ten
    `prominent` authors get the ten plain colours.
    """

    def __init__(self, authors: Iterable[str | None], prominent: Iterable[str] = ()) -> None:
        ordered = sorted(set(filter(None, authors)))
        self._colours = {a: _SHADES[place % len(_SHADES)] for place, a in enumerate(ordered)}
        free, displaced = list(PALETTE), []
        for author in list(dict.fromkeys(prominent))[: len(PALETTE)]:
            if self._colours[author] in free:
                free.remove(self._colours[author])
            else:
                displaced.append(author)
        for author, colour in zip(displaced, free, strict=False):
            if len(ordered) <= len(_SHADES):  # few enough for all to differ, so two swap
                holders = [other for other in ordered if self._colours[other] == colour]
                self._colours |= dict.fromkeys(holders, self._colours[author])
            self._colours[author] = colour

    def __call__(self, author: str | None) -> str:
        return self._colours.get(author or "", GREY)

    def pair(self, first: str, second: str) -> tuple[str, str]:
        """Colours for two authors who must be told apart. The second may give way."""
        one, other = (_SHADES.index(self(a)) % len(PALETTE) for a in (first, second))
        if _FAMILIES[one] != _FAMILIES[other]:
            return self(first), self(second)
        # The last green is itself nearly grey when pale.
        return self(first), PALETTE[1] if one == len(PALETTE) - 1 else GREY


def tint(colour: str, strength: float) -> str:
    """A colour mixed with white, which unlike transparency prints the same everywhere."""
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(round(255 - strength * (255 - channel)) for channel in channels).hex()


def _darker(colour: str) -> str:
    return "#" + bytes(round(0.65 * channel) for channel in bytes.fromhex(colour[1:])).hex()


_SHADES = (*PALETTE, *map(_darker, PALETTE), *(tint(colour, 0.7) for colour in PALETTE))
