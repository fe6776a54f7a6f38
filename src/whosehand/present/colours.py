"""One colour for each author, in every chart and table."""

from collections.abc import Iterable

# Six of Okabe and Ito's colours and four of Paul Tol's, both sets made for colour-blind readers.
PALETTE = (
    *("#0072b2", "#e69f00", "#882255", "#009e73", "#d55e00"),
    *("#56b4e9", "#332288", "#999933", "#cc79a7", "#225555"),
)
INK, MUTED, GREY, FAINT = "#1c2128", "#59616b", "#9aa1a9", "#e3e6e9"


class Colours:
    """Colours go by alphabetical order, so two reports on the same authors agree.

    Beyond ten authors they repeat, except that the first ten `prominent` ones all differ.
    """

    def __init__(self, authors: Iterable[str | None], prominent: Iterable[str] = ()) -> None:
        ordered = sorted(set(filter(None, authors)))
        self.places = {author: place for place, author in enumerate(ordered)}
        self._colours = {a: PALETTE[place % len(PALETTE)] for a, place in self.places.items()}
        free, displaced = list(PALETTE), []
        for author in list(dict.fromkeys(prominent))[: len(PALETTE)]:
            if self._colours[author] in free:
                free.remove(self._colours[author])
            else:
                displaced.append(author)
        self._colours.update(zip(displaced, free, strict=False))

    def __call__(self, author: str | None) -> str:
        return self._colours.get(author or "", GREY)

    def pair(self, first: str, second: str) -> tuple[str, str]:
        """Colours for two authors who must be told apart."""
        return self(first), GREY if self(first) == self(second) else self(second)


def tint(colour: str, strength: float) -> str:
    """A colour mixed with white, which unlike transparency prints the same everywhere."""
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(round(255 - strength * (255 - channel)) for channel in channels).hex()
