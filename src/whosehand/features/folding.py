"""A text as its words alone: what is left when no edition, keyboard or scanner can show."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from whosehand.arrays import Array
from whosehand.cleaning.serbian import serbian_to_latin
from whosehand.features.spelling import Spelling, text_of
from whosehand.features.tokens import Spelled, single_spaced

_JOINERS = "'`´‘’ʼʹ′-‐‑ـ\ufffd"
_TAGS = {
    ":": re.compile(r":[a-z][a-z0-9_+-]{1,40}:"),  # An emoji by its name.
    "#": re.compile(r"#(?<!\w#)\w{1,30}"),
    "@": re.compile(r"@(?<!\w@)\w{1,30}"),
    "[": re.compile(r"\[/?\w[^\[\]\n]{0,25}\]"),  # [inaudible], [PERSON], [/b]
}
"""What a platform, a transcriber or a censor spells in letters, by its first sign."""


@dataclass(frozen=True)
class Folding:
    """Plain letters in lower case, one space between words, and then what a corpus calls for."""

    unspaced: bool
    rewrites: list[list[str]] = field(default_factory=list)
    """Pairs of a spelling and what it becomes, in order."""
    dropped: list[str] = field(default_factory=list)
    """Words that are left out."""
    joiners: str = _JOINERS
    """Apostrophes, hyphens, tatweel and the sign for a lost letter: they stand inside words."""

    def spelled(self, pieces: Sequence[str]) -> Spelled:
        """Of flattened pieces."""
        return Spelled.of(self.folded(pieces), self.unspaced).without(self.dropped)

    def folded(self, pieces: Sequence[str]) -> list[str]:
        """With the dropped words still there."""
        lines = "\n".join([*map(serbian_to_latin, pieces), ""])
        for sign, tag in _TAGS.items():
            lines = tag.sub("", lines) if sign in lines else lines
        # A tokeniser leaves "don ' t".
        return self.rewritten(_plain(lines.replace(" ' ", "").replace(" ’ ", ""), self.joiners))

    def traced(self, piece: str) -> tuple[str, Array]:
        """Folded word by word, with the place in `piece` that each character comes from."""
        units = list(piece) if self.unspaced else piece.split(" ")
        gap, start = "" if self.unspaced else " ", 0
        kept, origins = [], []
        for unit, folded in zip(units, self.folded(units), strict=True):
            if folded := " ".join(word for word in folded.split() if word not in self.dropped):
                kept.append(folded + gap)
                origins += [start + place for place in _sources(unit, folded)]
                origins += [start + len(unit)] * len(gap)
            start += len(unit) + len(gap)
        return "".join(kept).rstrip(), np.array(origins, int)

    def rewritten(self, lines: str) -> list[str]:
        """From plain letters, each piece on a line."""
        for spelling, replacement in self.rewrites:
            lines = lines.replace(spelling, replacement)
        if self.unspaced:
            return lines.replace(" ", "").split("\n")[:-1]
        return [line.strip() for line in single_spaced(lines).split("\n")[:-1]]


def _sources(word: str, folded: str) -> Iterable[int]:
    """Exact where each letter stays one letter, and otherwise spread evenly."""
    if len(word) == len(folded):
        return range(len(word))
    letters = [place for place, c in enumerate(word) if plain_form(c).strip()] or [0]
    last = len(letters) - 1
    return [letters[place * last // max(len(folded) - 1, 1)] for place in range(len(folded))]


def _plain(lines: str, joiners: str) -> str:
    def form_of(character: str) -> str:
        return "" if character in joiners else plain_form(character)

    if lines.isascii():
        return lines.translate({point: form_of(chr(point)) or None for point in range(128)})
    spelling = Spelling.of_text(lines)
    forms = list(map(form_of, spelling.alphabet))
    # What becomes several letters, such as a ligature, is rare enough to replace afterwards.
    longer = {c: form for c, form in zip(spelling.alphabet, forms, strict=True) if len(form) > 1}
    single = [c if c in longer else form for c, form in zip(spelling.alphabet, forms, strict=True)]
    points = spelling.per_symbol([ord(form or "\0") for form in single], np.uint32)
    lines = text_of(points[points != 0])
    for character, form in longer.items():
        lines = lines.replace(character, form)
    return lines


@cache
def plain_form(character: str) -> str:
    """The bare letters of a character; a space if it parts words; or nothing."""
    category = unicodedata.category(character)
    if character == "\n":
        return character
    # A digit parts no words, since scanners and typists put digits for letters.
    if category[0] in "CN" or category == "Me":
        return ""
    if category[0] not in "LM":
        return " "
    # By way of capitals, so that the dotless ı and the final ς meet i and σ.
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).upper().lower())
    letters = [_bare(part) for part in parts if not unicodedata.combining(part)]
    return unicodedata.normalize("NFC", "".join(letters))


def _bare(letter: str) -> str:
    """Without a stroke or a hook, which Unicode does not take apart but names."""
    name = unicodedata.name(letter, "")
    if "VARIATION SELECTOR" in name or unicodedata.category(letter)[0] not in "LM":
        return ""
    try:
        return unicodedata.lookup(name.partition(" WITH ")[0]).casefold()
    except KeyError:
        return letter
