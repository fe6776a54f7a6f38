"""Texts as unit vectors, whose inner product says how alike their styles are."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from whosehand.arrays import Array
from whosehand.features.folding import Folding
from whosehand.features.letters import are_unspaced
from whosehand.features.passages import dealt, evenly, excerpted
from whosehand.features.quirks import learn_folding, sampled
from whosehand.features.tokens import flattened
from whosehand.features.views import VIEWS, Reading, Stream
from whosehand.features.vocabulary import Columns, Vocabulary, count_pieces
from whosehand.parallel import run_tasks

FEATURES = 1500
"""Of each view. Rarer n-grams say more about the subject than about the writer."""
_UNMASKED = 300
_LONGEST = 30_000
_BATCH = 100
_LEAST_TEXTS = 3
_VARIANCE_FLOOR = 0.05
_PENALTY = 0.3
_LIMIT = 2.0
_CROWDS = 7
_SPOILED, _SPOILED_LENGTH = 40, 4000
_FAULTS = [
    *((str.isspace, "", share) for share in (0.1, 0.4)),
    *((str.isalpha, "{0} ", share) for share in (0.03, 0.1)),
    (str.isalpha, "", 0.04),
    (str.isalpha, "{0}{0}", 0.04),
]
"""What a scanner or a keyboard does at random: to what, with what result, and how often."""
_ABBREVIATED, _LEAST_LETTERS = 15, 3
_ABBREVIATIONS = ("{0}{1}", "")
"""Of a common word's first and last letters. A form that `Folding` drops leaves only a gap."""
_FAULT_WEIGHT = 20
"""So great that `damping` leaves almost nothing of a fault's direction."""


@dataclass(frozen=True)
class StyleSpace:
    """In each view, z-scores of the square roots of the commonest n-grams' frequencies."""

    reading: Reading
    vocabularies: list[Vocabulary]
    means: list[Array]
    floors: list[float]
    """Added to each variance, so that rare n-grams do not outweigh all others."""
    limit: float | None = None
    """On each z-score, for the same reason. Models of format 1 have none."""

    @classmethod
    def learn(
        cls, texts: Sequence[str], folding: Folding | None = None
    ) -> tuple[StyleSpace, list[Array]]:
        """The space of some texts, and their root frequencies. No label is used."""
        unspaced = folding.unspaced if folding else are_unspaced(texts)
        names = [view for view in VIEWS if not (folding and view == "punctuation")]
        pieces = _prepared(texts, unspaced)
        reading, streams = Reading.learn(pieces, unspaced, _UNMASKED, names, folding)
        views = run_tasks(_learned, list(streams.items()), "Counting")
        vocabularies, roots, floors = map(list, zip(*chain(*views), strict=True))
        return cls(reading, vocabularies, [], floors, _LIMIT).standardised(roots), roots

    def standardised(self, roots: Sequence[Array]) -> StyleSpace:
        """With the means and deviations of these root frequencies."""
        vocabularies = [
            replace(vocabulary, weights=1 / np.sqrt(table.var(axis=0) + floor))
            for vocabulary, table, floor in zip(self.vocabularies, roots, self.floors, strict=True)
        ]
        return replace(self, vocabularies=vocabularies, means=[t.mean(axis=0) for t in roots])

    def vectors(self, texts: Sequence[str]) -> Array:
        pieces = _prepared(texts, self.reading.unspaced)
        parts = [pieces[start : start + _BATCH] for start in range(0, len(pieces), _BATCH)]
        return np.concatenate(list(run_tasks(self._vectors, parts, "Counting")))

    def _vectors(self, pieces: Sequence[str]) -> Array:
        streams = self.reading.streams(pieces)
        views = [(vocabulary, streams[vocabulary.view]) for vocabulary in self.vocabularies]
        return self.placed(
            [_roots(v.known(count_pieces(stream, v.n)), len(v.keys), stream) for v, stream in views]
        )

    def placed(self, roots: Sequence[Array]) -> Array:
        views: dict[str, list[Array]] = {}
        for vocabulary, table, means in zip(self.vocabularies, roots, self.means, strict=True):
            scores = (table - means) * vocabulary.weights
            limited = scores.clip(-self.limit, self.limit) if self.limit else scores
            views.setdefault(vocabulary.view, []).append(limited)
        return unit(np.hstack([unit(np.hstack(tables)) for tables in views.values()]))

    def faults(self, texts: Sequence[str]) -> Array:
        """For `damping`: how faults and abbreviations, which no folding can undo, move a text."""
        chosen = [excerpted(text, _SPOILED_LENGTH) for text in evenly(texts, _SPOILED)]
        versions = [chosen, *([_spoiled(text, *fault) for text in chosen] for fault in _FAULTS)]
        common = _commonest_words(chosen)
        versions += [[_abbreviated(t, common, form) for t in chosen] for form in _ABBREVIATIONS]
        centres = np.array([self.vectors(version).mean(axis=0) for version in versions])
        moves: Array = _FAULT_WEIGHT * (centres[1:] - centres[0])
        return moves


def damping(differences: Array) -> Array:
    """Directions in which one writer's texts differ, such as by genre, scaled for `damped`.

    This is within-class covariance normalisation: with B the differences over √2, the inner
    product becomes x (I + BᵀB / λ)⁻¹ y.
    """
    variances, mixtures = np.linalg.eigh(differences @ differences.T / 2)
    variances = np.maximum(variances, 1e-9)
    shrinkage = 1 - np.sqrt(_PENALTY / (_PENALTY + variances))
    directions: Array = (mixtures * np.sqrt(shrinkage / variances / 2)).T @ differences
    return directions


def damped(vectors: Array, directions: Array) -> Array:
    return unit(vectors - vectors @ directions.T @ directions)


def unit(rows: Array) -> Array:
    scaled: Array = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    return scaled


def blind_folding(texts: Sequence[str], authors: Sequence[Sequence[str]] = ()) -> Folding:
    """Blind to typography, and to any quirk that sets an author's texts apart from `texts`."""
    unspaced = are_unspaced(texts)
    if not authors:
        return Folding(unspaced)
    return learn_folding(sampled(among_crowds(authors, texts, unspaced), unspaced), unspaced)


def among_crowds(
    authors: Sequence[Sequence[str]], texts: Sequence[str], unspaced: bool
) -> list[list[str]]:
    """The authors' flattened works, and then `texts`, dealt out to stand for ordinary authors."""
    crowds = filter(None, dealt(list(dict.fromkeys(texts)), _CROWDS))
    return [_prepared(evenly(own, _BATCH), unspaced) for own in [*authors, *crowds]]


def _spoiled(text: str, is_prone: Callable[[str], bool], result: str, share: float) -> str:
    characters = list(text)
    for place in np.flatnonzero(np.random.default_rng(len(text)).random(len(text)) < share):
        if is_prone(text[place]):
            characters[place] = result.format(text[place])
    return "".join(characters)


def _commonest_words(texts: Sequence[str]) -> set[str]:
    words = " ".join(texts).lower().split()
    uses = Counter(word for word in words if len(word) >= _LEAST_LETTERS)
    return {word for word, _ in uses.most_common(_ABBREVIATED)}


def _abbreviated(text: str, common: set[str], form: str) -> str:
    """Half of the time."""
    words = text.split()
    for place in range(0, len(words), 2):
        if (word := words[place]).lower() in common:
            words[place] = form.format(word[0], word[-1])
    return " ".join(words)


def _prepared(texts: Sequence[str], unspaced: bool) -> list[str]:
    return [excerpted(flattened(text, unspaced), _LONGEST) for text in texts]


def _learned(named: tuple[str, Stream]) -> list[tuple[Vocabulary, Array, float]]:
    """For each size of n-gram in a view, those in most texts, and their root frequencies."""
    view, stream = named
    tables = {n: count_pieces(stream, n) for n in sorted({1, *VIEWS[view].sizes})}
    # Among n-grams that are in equally many texts, the more frequent come first.
    merits = {n: t.sizes + 1 - 1 / t.sums(t.values).astype(float) for n, t in tables.items()}
    least = max(np.sort(np.concatenate([[0], *merits.values()]))[::-1][:FEATURES][-1], _LEAST_TEXTS)
    floor = _VARIANCE_FLOOR / max(float(np.median(stream.lengths)), 1) / len(tables)
    learned = []
    for n, table in tables.items():
        kept = (merits[n] >= least).nonzero()[0]
        roots = _roots(table.selected(kept, np.arange(len(kept))), len(kept), stream)
        learned.append((Vocabulary(view, n, table.labels[kept], np.ones(len(kept))), roots, floor))
    return learned


def _roots(counts: Columns, width: int, stream: Stream) -> Array:
    table = np.zeros((len(stream.lengths), width))
    table[counts.rows, counts.labels.repeat(counts.sizes)] = counts.values
    lengths: Array = np.maximum(stream.lengths, 1)[:, None]
    roots: Array = np.sqrt(table / lengths)
    return roots
