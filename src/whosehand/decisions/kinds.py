"""Whether an author has rivals of their own kind, and whether a text is of that kind.

A scorer learns whatever sets an author apart. For the only blogger among journalists that is
blogging, and no trial can show it. Genre moves the commonest words far more than a person does,
so kind is measured on them, in units of the variance among one author's passages.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import repeat

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.tuning import Tuning
from whosehand.features.folding import Folding
from whosehand.features.letters import lacks_spaces
from whosehand.features.passages import evenly, excerpted
from whosehand.features.quirks import learn_folding, sampled
from whosehand.features.spelling import Spelling
from whosehand.features.tokens import Spelled, flattened
from whosehand.parallel import batches, run_tasks
from whosehand.trials.training import Training

_WORDS, _PASSAGE = 60, 300
_RIVALS = 11
"""Their median is of the author's kind once six of them are."""
_LEAST_MARGIN, _MARGIN_SHARE = 0.15, 0.6
"""Isolation is measured against the corpus's median, plus a margin for personal style."""
_MOST_COMPARED = 500
_ALL_CHARACTERS, _LEAST_CHARACTERS, _MOST_CHARACTERS = 1_500_000, 5000, 40_000
_TEXT_CHARACTERS = 12_000

NO_SUPPORT = 0.3
"""The highest log10 ratio that likeness in kind can give: just under 2."""
ISOLATED = (
    "This author's known texts are of another kind than the others', so the likeness may be one of "
    "genre, period or subject. Add texts of that kind by six or more other people."
)
REMOTE = (
    "The text is of another kind than most of this author's, so the likeness may be one of genre, "
    "period or subject. Add texts of its kind, by this author and by six or more other people."
)


@dataclass(frozen=True)
class Kinds:
    folding: Folding
    """So that a scanner's or a keyboard's spellings make no text remote."""
    words: list[str]
    centres: Array
    """Each author's mean root frequencies."""
    passages: Array
    """How many passages each centre rests on."""
    variance: float
    isolations: Array
    most_isolation: float
    most_remoteness: float

    @classmethod
    def learned_from(
        cls, training: Training, tuning: Tuning, folding: Folding | None = None
    ) -> Kinds:
        each = np.clip(
            _ALL_CHARACTERS // len(training.authors), _LEAST_CHARACTERS, _MOST_CHARACTERS
        )
        texts = [excerpted(" ".join(own), int(each)) for own in training.by_author()]
        if folding is None:
            unspaced = lacks_spaces("".join(text[:1000] for text in texts))
            samples = [[flattened(text, unspaced)] for text in evenly(texts, _MOST_COMPARED // 10)]
            folding = learn_folding(sampled(samples, unspaced), unspaced)
        folding = replace(folding, dropped=[])
        spelled = _words(folding, texts)
        words = _most_widespread(evenly(spelled, _MOST_COMPARED // 10))
        tables = [_root_frequencies(own, words) for own in spelled]
        centres = np.array([table.mean(axis=0) for table in tables])
        passages = np.array([max(len(own.symbols), 1) / _PASSAGE for own in spelled])
        squares = sum(float(table.var(axis=0).sum()) * len(table) for table in tables)
        freedom = sum(len(table) - 1 for table in tables)
        # With hardly any passages to compare, counts are taken to be Poisson.
        variance = (squares + _WORDS / 4 / _PASSAGE) / (freedom + 1)
        apart = np.square(centres - _rivals_medians(centres)).sum(axis=1) / variance - 1 / passages
        usual = max(float(np.median(apart)), 0)
        isolations = apart / (usual + max(_LEAST_MARGIN, _MARGIN_SHARE * usual))
        limits = tuning.isolation, tuning.remoteness
        return cls(folding, words, centres, passages, variance, isolations, *limits)

    def remoteness(self, texts: Sequence[str], authors: Array) -> Array:
        """Each text's squared distance from its author's centre, less what chance gives."""
        spelled = _words(self.folding, [excerpted(text, _TEXT_CHARACTERS) for text in texts])
        found = [_position(self.words, own) for own in spelled]
        positions = np.array([position for position, _ in found]).reshape(len(texts), -1)
        chance = np.array([1 / passages for _, passages in found]) + 1 / self.passages[authors]
        distances = np.square(positions - self.centres[authors]).sum(axis=1) / self.variance
        excess: Array = (distances - chance) / np.maximum(chance, 1)
        return excess

    def doubts(self, texts: Sequence[str], favoured: Array) -> Array:
        """For texts in rows and the authors whom they favour, why that may mislead, or None."""
        reasons = np.full(favoured.shape, None)
        rows, authors = favoured.nonzero()
        if len(rows):
            remote = (
                self.remoteness([texts[row] for row in rows.tolist()], authors)
                > self.most_remoteness
            )
            reasons[rows[remote], authors[remote]] = REMOTE
        reasons[favoured & (self.isolations > self.most_isolation)] = ISOLATED
        return reasons


def _words(folding: Folding, texts: Sequence[str]) -> list[Spelling]:
    found = run_tasks(partial(_batch_of_words, folding), batches(texts), "Comparing kinds")
    return [words for batch in found for words in batch]


def _batch_of_words(folding: Folding, texts: list[str]) -> list[Spelling]:
    folded = folding.folded([flattened(text, folding.unspaced) for text in texts])
    text = Spelled.of(folded, folding.unspaced)
    alphabet, spelled = np.array(text.tokens.alphabet, object), []
    for own in np.split(text.tokens.symbols, text.lengths(text.starts).cumsum()[:-1]):
        used, symbols = np.unique(own, return_inverse=True)
        spelled.append(Spelling(symbols, alphabet[used].tolist()))
    return spelled


def _passage_numbers(words: Spelling) -> Array:
    count = max(round(len(words.symbols) / _PASSAGE), 1)
    return np.arange(len(words.symbols)) * count // max(len(words.symbols), 1)


def _most_widespread(authors: list[Spelling]) -> list[str]:
    """The words in most passages, each author comparisons the same."""
    shares: Counter[str] = Counter()
    for own in authors:
        numbers = _passage_numbers(own)
        pairs = np.unique(own.symbols.astype(np.int64) << 24 | numbers)
        spread = np.bincount(pairs >> 24) / (numbers.max(initial=0) + 1)
        for symbol in np.argsort(-spread, kind="stable")[: 3 * _WORDS].tolist():
            shares[own.alphabet[symbol]] += spread[symbol]
    return [word for word, _ in shares.most_common(_WORDS)]


def _root_frequencies(text: Spelling, words: list[str]) -> Array:
    """With passages in rows."""
    places = {word: place for place, word in enumerate(words)}
    columns = np.fromiter(map(places.get, text.alphabet, repeat(len(words))), np.intp)
    numbers, width = _passage_numbers(text), len(words) + 1
    cells = numbers * width + columns[text.symbols]
    counts = np.bincount(cells, minlength=(numbers.max(initial=0) + 1) * width).reshape(-1, width)
    roots: Array = np.sqrt(counts[:, :-1] / np.maximum(counts.sum(axis=1, keepdims=True), 1))
    return roots


def _position(words: list[str], spelled: Spelling) -> tuple[Array, float]:
    return _root_frequencies(spelled, words).mean(axis=0), max(len(spelled.symbols), 1) / _PASSAGE


def _rivals_medians(centres: Array) -> Array:
    compared = np.array(evenly(range(len(centres)), _MOST_COMPARED))
    others = centres[compared]
    distances = np.square(others).sum(axis=1) - 2 * centres @ others.T
    distances[compared, np.arange(len(compared))] = np.inf
    nearest = distances.argsort(axis=1, kind="stable")[:, : min(_RIVALS, len(compared) - 1)]
    medians: Array = np.median(others[nearest], axis=1)
    return medians
