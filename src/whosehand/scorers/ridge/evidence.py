"""The score of a regression and a language model, taken apart n-gram by n-gram."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from whosehand.arrays import Array, locate
from whosehand.features.tokens import Spelled
from whosehand.features.views import VIEWS, Stream
from whosehand.features.vocabulary import Columns, unpacked, windows
from whosehand.parallel import batches
from whosehand.scorers.base import Contributions
from whosehand.scorers.ridge.panel import Block, Measured, Panel, recognised

_MOST_SPANS = 20


def contributions(
    panels: Sequence[Panel], parts: list[str], authors: tuple[int, int], weights: Sequence[float]
) -> list[Contributions]:
    """`weights` are the regression's and the language model's.

    In the regression, each n-gram adds its weight times its excess over the known texts' mean. So
    an absent word counts too. What the means themselves add is one further term.
    """
    found: list[Contributions] = []
    baseline = 0.0
    for panel in panels:
        places = [_place(panel, author) for author in authors]
        if places == [None, None]:
            continue
        signs = np.zeros(len(panel.authors))
        for place, sign in zip(places, (1, -1), strict=True):
            signs[[] if place is None else [place]] += sign
        measured = list(panel.measured(parts))
        scored = recognised(measured)
        shares, finder = scored / max(scored.sum(), 1), _Finder.of(panel, parts)
        for own in measured:
            leanings = own.block.weights(signs * weights[0])
            baseline += float(np.sum(own.block.means * leanings))
            for keys, amounts, rates in _terms(own, shares, leanings, signs * weights[1], places):
                kind = own.block.vocabulary.view, own.block.vocabulary.n, keys
                name, occurrences = partial(finder.name, *kind), partial(finder.occurrences, *kind)
                is_rare = keys is not own.block.vocabulary.keys and panel.works
                works = partial(_works, panel, own.block, places, keys) if is_rare else None
                label = VIEWS[kind[0]].label
                found.append(Contributions(label, amounts, name, rates, occurrences, works))
        baseline += weights[0] * float(panel.offsets @ signs)
    return [*found, Contributions.baseline(baseline)]


def _place(panel: Panel, author: int) -> int | None:
    places = (panel.authors == author).nonzero()[0]
    return int(places[0]) if len(places) else None


def _works(
    panel: Panel, block: Block, places: list[int | None], keys: Array, feature: int
) -> list[tuple[int, int] | None]:
    assert block.model
    counts = block.model.counts
    (held,) = counts.dense(locate(counts.labels, keys[[feature]])[1], len(panel.authors))
    return [None if place is None else (int(held[place]), panel.works[place]) for place in places]


def _terms(
    measured: Measured, shares: Array, leanings: Array, signs: Array, places: list[int | None]
) -> Iterator[tuple[Array, Array, Array]]:
    """Keys, amounts and rates: of the regression's n-grams, and of the rarer ones."""
    block, counted, lengths, features, norms = measured
    keys, total = block.vocabulary.keys, max(lengths.sum(), 1)
    means, rates = np.zeros((2, len(keys)))
    means[features.labels] = features.sums(features.values * (shares / norms)[features.rows])
    columns, known = locate(keys, counted.labels)
    uses = counted.sums(counted.values)
    rates[known] = uses[columns] / total
    amounts = (means - block.means) * leanings
    if block.model:
        modelled = _modelled(block, counted, shares / np.maximum(lengths, 1), signs)
        amounts[known] += modelled[columns]
        modelled[columns] = 0
        rare = modelled.nonzero()[0]
        rare_rates = np.vstack([uses[rare] / total, np.full((2, len(rare)), np.nan)])
        if len(rare):
            yield counted.labels[rare], modelled[rare], rare_rates
    # An author of another panel has no rates here.
    own = [np.full(len(keys), np.nan) if a is None else block.rates(a) for a in places]
    if len(keys):
        yield keys, amounts, np.array([rates, *own])


def _modelled(block: Block, counted: Columns, shares: Array, signs: Array) -> Array:
    """What the language model adds for each n-gram of the text."""
    assert block.model
    columns, places = locate(block.model.counts.labels, counted.labels)
    terms = block.model.terms(block.model.counts.dense(places, len(signs)))
    amounts = np.zeros(len(counted.labels))
    amounts[columns] = (terms @ signs) * counted.sums(shares[counted.rows])[columns]
    return amounts


@dataclass(frozen=True)
class _Finder:
    """Finding the examples of twenty features should read each stretch of the text once."""

    panel: Panel
    stretches: list[str]
    read: Callable[[str], tuple[str, dict[str, Stream], Array]]
    spans: Callable[[str, str], tuple[Array, Array]]

    @classmethod
    def of(cls, panel: Panel, parts: list[str]) -> _Finder:
        def read(stretch: str) -> tuple[str, dict[str, Stream], Array]:
            reading, unchanged = panel.reading, (stretch, np.arange(len(stretch)))
            text, origins = reading.folding.traced(stretch) if reading.folding else unchanged
            return text, reading.encoded(Spelled.of([text], reading.unspaced)), origins

        stretches = list(map("".join, batches(parts, 20_000)[:10]))
        return cls(panel, stretches, cache(read), cache(panel.reading.spans))

    def name(self, view: str, n: int, keys: Array, feature: int) -> str:
        reading = self.panel.reading
        return reading.name(view, unpacked(int(keys[feature]), n, reading.views[view]))

    def occurrences(
        self, view: str, n: int, keys: Array, feature: int
    ) -> tuple[str, list[tuple[int, int]]]:
        """The spans in the first stretch of the text that has any."""
        for stretch in self.stretches:
            text, streams, origins = self.read(stretch)
            own = windows(streams[view], n)
            places = (own[: max(len(own) - n + 1, 0)] == keys[feature]).nonzero()[0]
            if len(places := places[:_MOST_SPANS]):
                starts, ends = self.spans(text, view)
                firsts, lasts = origins[starts[places]], origins[ends[places + n - 1] - 1]
                return stretch, list(zip(firsts.tolist(), (lasts + 1).tolist(), strict=True))
        return "", []
