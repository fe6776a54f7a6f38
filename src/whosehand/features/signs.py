"""Traits of typography that one author has out of proportion, so that a result can name them."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from whosehand.arrays import Array
from whosehand.features.passages import evenly, excerpted
from whosehand.features.spelling import Spelling
from whosehand.features.tokens import flattened

_CLASSES = {
    "capitals": "no capitals",
    "punctuation": "no punctuation",
    "a space before punctuation": "no space before punctuation",
    "no space after punctuation": "a space after punctuation",
}
"""What it is to have too much of each, and too little."""
_DISPROPORTION, _FLOOR = 2.5, 0.0005
_LEAST_MISSED = 3
"""A text that should hold fewer of something may lack it by chance."""
_SAMPLE, _ALL_SAMPLES, _MOST_CHARACTERS = 20_000, 2_000_000, 300


@dataclass(frozen=True)
class Signs:
    unspaced: bool
    characters: str
    excess: Array
    """Logs of ratios to `usual`. Authors in rows; the classes, then the characters, in columns."""
    usual: Array

    @classmethod
    def learned_from(cls, authors: Sequence[Sequence[str]], unspaced: bool) -> Signs:
        """From each author's flattened texts."""
        most = int(np.clip(_ALL_SAMPLES // len(authors), _SAMPLE // 5, _SAMPLE))
        samples = [
            " ".join(excerpted(text, most // len(own)) for text in own)
            for own in (evenly(texts, 20) for texts in authors)
        ]
        highest: dict[str, float] = {}
        for spelling in map(Spelling.of_text, evenly(samples, 1000)):
            shares = np.bincount(spelling.symbols) / max(len(spelling.symbols), 1)
            for place in np.flatnonzero(shares > _FLOOR).tolist():
                character = spelling.alphabet[place]
                highest[character] = max(highest.get(character, 0), shares[place])
        ranked = sorted(highest, key=lambda c: (c.isalpha(), -highest[c]))
        characters = "".join([c for c in ranked if not c.isupper()][:_MOST_CHARACTERS])
        logs = np.array([_log_rates(sample, characters) for sample in samples])
        usual = np.median(logs, axis=0)
        # Of two authors, each is measured against the other.
        excess = (logs - usual) * (2 if len(samples) == 2 else 1)
        return cls(unspaced, characters, excess.astype(np.float16), usual)

    def shared(self, text: str, author: int) -> str | None:
        """The most striking trait that a text has in common with an author."""
        sample = flattened(excerpted(text, _SAMPLE), self.unspaced)
        own = _log_rates(sample, self.characters) - self.usual
        excess = self.excess[author].astype(float)
        strengths = np.minimum(np.abs(excess), 2 * own * np.sign(excess))
        expected = (np.exp(self.usual) - _FLOOR) * len(sample)
        strengths[(excess < 0) & (expected < _LEAST_MISSED)] = 0
        # A class explains its members.
        strengths[: len(_CLASSES)] *= 1.1
        # More of a plain letter that everyone uses comes from words, such as a name.
        is_plain = [c.isalpha() and not unicodedata.decomposition(c) for c in self.characters]
        is_shared = self.usual > np.log(1.1 * _FLOOR)
        strengths[np.append([False] * len(_CLASSES), is_plain) * is_shared * excess > 0] = 0
        if strengths.max() < np.log(_DISPROPORTION):
            return None
        return self._name(sign := int(strengths.argmax()), bool(excess[sign] > 0))

    def _name(self, sign: int, is_excess: bool) -> str:
        if sign < len(_CLASSES):
            return list(_CLASSES.items())[sign][not is_excess]
        character = self.characters[sign - len(_CLASSES)]
        name = unicodedata.name(character, "").lower() or "character"
        return f"the {'use' if is_excess else 'lack'} of {name} (U+{ord(character):04X})"


def _log_rates(text: str, characters: str) -> Array:
    spelling = Spelling.of_text(text)
    uses = np.bincount(spelling.symbols, minlength=len(spelling.alphabet))
    kinds = spelling.per_symbol(list(map(_kind, spelling.alphabet)))
    space, capital, letter, stop, other = (kinds == kind for kind in range(5))
    spacing = space[:-1] & stop[1:], stop[:-1] & (capital | letter)[1:]
    counts: Counter[str] = Counter()
    for place in uses.nonzero()[0].tolist():
        counts[spelling.alphabet[place].lower()] += int(uses[place])
    found = [
        *map(np.count_nonzero, (capital, stop | other, *spacing)),
        *(counts[character] for character in characters),
    ]
    logs: Array = np.log(np.array(found) / max(len(text), 1) + _FLOOR)
    return logs


@cache
def _kind(character: str) -> int:
    if character == " " or character.isalpha():
        return 0 if character == " " else 1 if character.isupper() else 2
    return 3 if character in ",.;:!?،؛؟" else 4 if unicodedata.category(character)[0] == "P" else 5
