"""Four ways to read a text as a sequence of numbered symbols. Each shows other habits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, filterfalse, repeat

import numpy as np

from whosehand.arrays import Array, count_keys
from whosehand.features.folding import Folding
from whosehand.features.letters import Kind, kind_of
from whosehand.features.tokens import Spelled

# Symbol 0 is whatever the known texts lack; in `masked`, it is any uncommon word.
_OTHER, _PHRASE = 0, 1
_MOST_SYMBOLS = 4000
READ_AT_ONCE = 600_000
"""Characters. Each batch looks up its distinct words, which grow more slowly than it does."""


@dataclass(frozen=True)
class Stream:
    """The symbols of several pieces of text, end to end."""

    symbols: Array
    lengths: Array
    bits: int
    """For each symbol of a packed n-gram."""

    @classmethod
    def joined(cls, streams: Sequence[Stream]) -> Stream:
        symbols, lengths = zip(*((s.symbols, s.lengths) for s in streams), strict=True)
        return cls(np.concatenate(symbols), np.concatenate(lengths), streams[0].bits)

    def part(self, pieces: slice) -> Stream:
        start, lengths = self.lengths[: pieces.start].sum(), self.lengths[pieces]
        return Stream(self.symbols[start : start + lengths.sum()], lengths, self.bits)

    def windows(self, n: int) -> Array:
        """Each piece's number of n-grams."""
        windows: Array = np.maximum(self.lengths - n + 1, 0)
        return windows


class View:
    label: str
    sizes: tuple[int, ...]
    """Of the n-grams that are worth counting."""
    bits = 12
    """For each symbol. The longest n-gram must fit in 48."""
    stand_ins: Sequence[str]
    """The first symbols, each of which stands for many."""
    learned: str
    """The field of a reading that holds the other symbols."""
    separator = ""

    def encoded(self, text: Spelled, numbers: Mapping[str, int]) -> tuple[Array, Array]:
        """The symbols, and how many each piece has."""
        raise NotImplementedError

    def spans(self, text: Spelled) -> tuple[Array, Array]:
        """Where each symbol of a single piece begins and ends."""
        raise NotImplementedError


class _Characters(View):
    label, sizes, stand_ins, learned = "characters", (2, 3, 4), "□", "characters"

    def encoded(self, text: Spelled, numbers: Mapping[str, int]) -> tuple[Array, Array]:
        table = [numbers.get(c, _OTHER) for c in text.characters.alphabet]
        symbols = np.delete(text.characters.per_symbol(table, np.uint16), text.breaks)
        return symbols, np.diff(text.breaks, prepend=-1) - 1

    def spans(self, text: Spelled) -> tuple[Array, Array]:
        starts = np.arange(text.breaks[0])
        return starts, starts + 1


class _Words(View):
    label, learned, bits, separator = "words", "words", 24, " "
    sizes: tuple[int, ...] = (1, 2)
    stand_ins: Sequence[str] = "*"

    def encoded(self, text: Spelled, numbers: Mapping[str, int]) -> tuple[Array, Array]:
        table = _numbered(text.tokens.alphabet, numbers, np.uint32)
        return table.take(text.tokens.symbols), text.lengths(text.starts)

    def spans(self, text: Spelled) -> tuple[Array, Array]:
        return text.starts, text.ends


class _CommonWords(_Words):
    label, sizes, stand_ins, learned, bits = "common words", (1, 2, 3), ("*", "*A"), "common", 12

    def encoded(self, text: Spelled, numbers: Mapping[str, int]) -> tuple[Array, Array]:
        table = _numbered(_lowered(text.tokens.alphabet), numbers, np.uint16)
        symbols, characters = table.take(text.tokens.symbols), text.characters
        is_upper = np.array([c.isupper() for c in characters.alphabet])
        # True is the symbol `*A`, and common words have higher numbers.
        masks = is_upper.take(characters.symbols.take(text.starts))
        return np.maximum(symbols, masks), text.lengths(text.starts)


def _numbered(tokens: list[str], numbers: Mapping[str, int], dtype: type) -> Array:
    return np.fromiter(map(numbers.get, tokens, repeat(_OTHER)), dtype, len(tokens))


def _lowered(tokens: list[str]) -> list[str]:
    joined = " ".join(tokens)
    return tokens if (lowered := joined.lower()) == joined else lowered.split(" ")


class _Punctuation(View):
    label, sizes, stand_ins, learned = "punctuation", (2, 3, 4), "□*", "characters"

    def encoded(self, text: Spelled, numbers: Mapping[str, int]) -> tuple[Array, Array]:
        alphabet = text.characters.alphabet
        table = [_PHRASE if kind_of(c) >= Kind.MARK else numbers.get(c, _OTHER) for c in alphabet]
        kept = self._outside_phrases(text)
        kept[text.breaks] = False
        places = kept.nonzero()[0]
        symbols = np.array(table, np.uint16).take(text.characters.symbols.take(places))
        return symbols, text.lengths(places)

    def spans(self, text: Spelled) -> tuple[Array, Array]:
        starts = self._outside_phrases(text).nonzero()[0]
        return starts[:-1], starts[1:]

    def _outside_phrases(self, text: Spelled) -> Array:
        """False within a run of words with no punctuation, except at its first letter."""
        characters = text.characters
        inside = characters.per_symbol([kind_of(c) >= Kind.MARK for c in characters.alphabet], bool)
        spaces = characters.symbols[1:-1] == characters.alphabet.index(" ")
        inside[1:-1] |= inside[:-2] & inside[2:] & spaces
        kept = np.ones(len(inside), bool)
        kept[1:] = ~(inside[1:] & inside[:-1])
        return kept


VIEWS: dict[str, View] = {
    "characters": _Characters(),
    "words": _Words(),
    "masked": _CommonWords(),
    "punctuation": _Punctuation(),
}


@dataclass(frozen=True)
class Reading:
    """The symbols of some views, learned from known texts."""

    views: dict[str, int]
    """Their names, with their bits for each symbol."""
    unspaced: bool
    characters: str
    words: list[str]
    common: list[str]
    """Punctuation and, in lower case, the words that are not masked."""
    folding: Folding | None = None
    """If the views are to be blind to typography."""

    @classmethod
    def learn(
        cls,
        pieces: Sequence[str],
        unspaced: bool,
        unmasked: int,
        views: Sequence[str] = (*VIEWS,),
        folding: Folding | None = None,
    ) -> tuple[Reading, dict[str, Stream]]:
        """From flattened pieces; and their streams, since the work is mostly shared."""
        text = folding.spelled(pieces) if folding else Spelled.of(pieces, unspaced)
        alphabet = text.characters.alphabet
        uses = np.bincount(text.characters.symbols, minlength=len(alphabet))
        usual = np.argsort(-uses, kind="stable")[: min(np.count_nonzero(uses), _MOST_SYMBOLS)]
        reading = cls(
            {view: VIEWS[view].bits for view in views},
            unspaced,
            "".join(alphabet[symbol] for symbol in usual),
            text.tokens.alphabet if "words" in views else [],
            _common(text, unmasked) if "masked" in views else [],
            folding,
        )
        return reading, reading.encoded(text)

    def __getstate__(self) -> dict[str, object]:
        """Without the cached tables, which are quicker made again than sent."""
        return {name: value for name, value in vars(self).items() if name[0] != "_"}

    def streams(self, pieces: Sequence[str]) -> dict[str, Stream]:
        if self.folding:
            return self.encoded(self.folding.spelled(pieces))
        return self.encoded(Spelled.of(pieces, self.unspaced))

    def encoded(self, text: Spelled) -> dict[str, Stream]:
        return {
            view: Stream(*VIEWS[view].encoded(text, self._numbers[view]), bits)
            for view, bits in self.views.items()
        }

    @cached_property
    def _symbols(self) -> dict[str, list[str]]:
        return {v: [*VIEWS[v].stand_ins, *getattr(self, VIEWS[v].learned)] for v in self.views}

    @cached_property
    def _numbers(self) -> dict[str, dict[str, int]]:
        return {
            view: dict(zip(symbols[first:], range(first, len(symbols)), strict=True))
            for view, symbols in self._symbols.items()
            for first in [len(VIEWS[view].stand_ins)]
        }

    def name(self, view: str, symbols: Sequence[int]) -> str:
        """An n-gram as text. A star stands for a masked word, or for a run of words."""
        separator = "" if self.unspaced else VIEWS[view].separator
        return separator.join(self._symbols[view][symbol] for symbol in symbols)

    def spans(self, text: str, view: str) -> tuple[Array, Array]:
        """Where each symbol of a flattened text begins and ends."""
        return VIEWS[view].spans(Spelled.of([text], self.unspaced))


def _common(text: Spelled, unmasked: int) -> list[str]:
    """The tokens found in most pieces, and after them any other punctuation."""
    lowered = _lowered(text.tokens.alphabet)
    numbers = dict(zip(lowered, count()))
    symbols = _numbered(lowered, numbers, np.int64).take(text.tokens.symbols)
    pieces = np.arange(len(text.breaks)).repeat(text.lengths(text.starts))
    pairs, _ = count_keys(symbols << 24 | pieces)
    spread = np.bincount(pairs >> 24, minlength=len(lowered))
    # Only the few that could be kept are worth sorting.
    least = np.sort(spread)[-unmasked:][:1].clip(min=1)
    likely = {lowered[symbol] for symbol in np.flatnonzero(spread >= least).tolist()}
    likely.update(filterfalse(str.isalpha, lowered))
    ranked = sorted(likely, key=lambda token: (-spread[numbers[token]], token))
    others = [token for token in ranked[unmasked:] if kind_of(token[0]) < Kind.MARK]
    return (ranked[:unmasked] + others)[:_MOST_SYMBOLS]
