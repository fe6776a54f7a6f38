"""The default method's score, taken apart n-gram by n-gram."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

import numpy as np

from whosehand.arrays import Array
from whosehand.features.views import VIEWS, Reading, Stream
from whosehand.features.vocabulary import Vocabulary, windows
from whosehand.parallel import batches
from whosehand.scorers.base import BASELINE, Contributions
from whosehand.scorers.ridge.panel import Block, Panel

_MOST_SPANS = 20


def contributions(
    panels: Sequence[Panel], parts: list[str], first: int, second: int
) -> list[Contributions]:
    """Each n-gram adds its weight times its excess over the known texts' mean.

    So an absent word counts too. What the means themselves add is one further term.
    """
    found: list[Contributions] = []
    baseline = 0.0
    stretches = list(map("".join, batches(parts, 20_000)[:10]))
    for panel in panels:
        first_here, second_here = (_place(panel, author) for author in (first, second))
        if first_here is None and second_here is None:
            continue
        # Finding the examples of twenty features should read each stretch of the text once.
        streams, spans = cache(partial(_streams, panel.reading)), cache(panel.reading.spans)
        for block, features, rates in _measured(panel, parts):
            (near, near_rates), (far, far_rates) = (
                _profile(block, author) for author in (first_here, second_here)
            )
            baseline += float(block.means @ (near - far))
            vocabulary = block.vocabulary
            found.append(
                Contributions(
                    VIEWS[vocabulary.view].label,
                    (features - block.means) * (near - far),
                    partial(_name, panel.reading, vocabulary),
                    np.array([rates, near_rates, far_rates]),
                    partial(_occurrences, streams, spans, vocabulary, stretches),
                )
            )
        for sign, author in ((1, first_here), (-1, second_here)):
            baseline += 0 if author is None else sign * float(panel.offsets[author])
    return [*found, Contributions.unitemised(BASELINE, ["an average text"], np.array([baseline]))]


def _place(panel: Panel, author: int) -> int | None:
    places = (panel.authors == author).nonzero()[0]
    return int(places[0]) if len(places) else None


def _profile(block: Block, author: int | None) -> tuple[Array, Array]:
    """An author's weights and rates. One of another panel has neither here."""
    if author is None:
        return np.zeros(len(block.scales)), np.full(len(block.scales), np.nan)
    return block.weights(author), block.rates(author)


def _measured(panel: Panel, parts: list[str]) -> Iterator[tuple[Block, Array, Array]]:
    """For each block, the mean features of the parts, and the rates of its n-grams."""
    sums = {id(block): np.zeros((2, len(block.scales))) for block in panel.blocks}
    totals = dict.fromkeys(sums, 0)
    recognised = 0
    for batch in batches(parts):
        streams = panel.reading.streams(batch)
        views = panel.features(streams)
        recognised += int(np.isfinite([norms for _, _, norms in views]).any(axis=0).sum())
        for blocks, tables, norms in views:
            for block, table in zip(blocks, tables, strict=True):
                vocabulary, (features, counts) = block.vocabulary, sums[id(block)]
                features[table.labels] += table.sums(table.values / norms[table.rows])
                roots = table.values / vocabulary.weights[table.labels].repeat(table.sizes)
                counts[table.labels] += table.sums(np.rint(roots**2))
                lengths = streams[vocabulary.view].lengths
                totals[id(block)] += int(np.maximum(lengths - vocabulary.n + 1, 0).sum())
    for block in panel.blocks:
        features, counts = sums[id(block)]
        yield block, features / max(recognised, 1), counts / max(totals[id(block)], 1)


def _name(reading: Reading, vocabulary: Vocabulary, feature: int) -> str:
    return reading.name(vocabulary.view, vocabulary.symbols(feature))


def _streams(reading: Reading, text: str) -> dict[str, Stream]:
    return reading.streams([text])


def _occurrences(
    streams: Callable[[str], dict[str, Stream]],
    spans: Callable[[str, str], tuple[Array, Array]],
    vocabulary: Vocabulary,
    stretches: list[str],
    feature: int,
) -> tuple[str, list[tuple[int, int]]]:
    """The spans in the first stretch of the text that has any."""
    view, n = vocabulary.view, vocabulary.n
    for text in stretches:
        keys = windows(streams(text)[view], view, n)
        places = (keys[: max(len(keys) - n + 1, 0)] == vocabulary.keys[feature]).nonzero()[0]
        if len(places := places[:_MOST_SPANS]):
            starts, ends = spans(text, view)
            return text, list(
                zip(starts[places].tolist(), ends[places + n - 1].tolist(), strict=True)
            )
    return "", []
