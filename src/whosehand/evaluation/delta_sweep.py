"""Delta for many numbers of words and levels of culling, counting each text once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from whosehand.arrays import Array
from whosehand.decisions.attribute import winners
from whosehand.distances.delta import deltas_by_length, scaling
from whosehand.evaluation.splits import Split
from whosehand.features.counting import Counts, count
from whosehand.features.frequencies import frequency_table, pooled
from whosehand.parallel import run_on_texts, run_tasks
from whosehand.results.grid import DeltaCell, mark
from whosehand.scorers.delta import Delta, author_means
from whosehand.trials.training import Training

LENGTHS = tuple(range(100, 2100, 100))
CULLINGS = (0, 20, 40, 60, 80)


@dataclass(frozen=True)
class Sweep:
    method: Delta
    names: Array
    whole: dict[str, Counts]
    samples: dict[str, list[Counts]]
    """Of each known text. Keys are places in `names`, since numbers sort faster than words."""

    @classmethod
    def of(cls, method: Delta, known: Sequence[str], asked: Sequence[str]) -> Sweep:
        cut = {text: method.samples(text) for text in known}
        texts = list(dict.fromkeys([*(s for own in cut.values() for s in own), *asked]))
        counted = list(run_on_texts(partial(count, spec=method.spec), texts, "Counting"))
        names = pooled(counted).keys
        numbered = {
            text: replace(counts, keys=names.searchsorted(counts.keys))
            for text, counts in zip(texts, counted, strict=True)
        }
        samples = {text: [numbered[sample] for sample in own] for text, own in cut.items()}
        return cls(method, names, numbered, samples)

    def scores(
        self,
        training: Training,
        texts: Sequence[str],
        lengths: Sequence[int],
        cullings: Sequence[float],
    ) -> tuple[Array, Array]:
        """Scores by culling, length, text and author; and the features that each pair leaves."""
        counted, labels = self.method.usable(training, [self.samples[t] for t in training.texts])
        ranked = self.method.ranked(counted, self.names)
        chosen = [ranked.top(max(lengths), culling) for culling in cullings]
        keys = np.unique(np.concatenate(chosen))
        table = frequency_table(counted, keys)
        asked = frequency_table([self.whole[text] for text in texts], keys)
        means, deviations = scaling(table)
        z, known = ((rows - means) / deviations for rows in (asked, author_means(table, labels)))
        used = np.minimum.outer(list(map(len, chosen)), lengths)
        scores = np.empty((*used.shape, len(z), len(known)))
        for layer, own, sizes in zip(scores, map(keys.searchsorted, chosen), used, strict=True):
            layer[:] = -deltas_by_length(z[:, own], known[:, own], self.method.distance, sizes)
            layer[(asked[:, own] > 0).cumsum(axis=1)[:, sizes - 1].T == 0] = np.nan
        return scores, used


def accuracy_sweep(
    method: Delta, splits: list[Split], lengths: Sequence[int], cullings: Sequence[float]
) -> tuple[DeltaCell, ...]:
    known = [text for split in splits for text in split.training.texts]
    tested = [text for split in splits for text in split.texts]
    sweep = Sweep.of(method, list(dict.fromkeys(known)), tested)
    task = partial(_right_answers, sweep, lengths, cullings)
    right, used = np.array(list(run_tasks(task, splits, "Sweeping"))).swapaxes(0, 1)
    shares, fewest = right.sum(axis=0) / len(tested), used.min(axis=0).tolist()
    return tuple(
        DeltaCell(L, culling, features, share, mark(share, shares.max()))
        for culling, row, sizes in zip(cullings, shares.tolist(), fewest, strict=True)
        for L, share, features in zip(lengths, row, sizes, strict=True)
    )


def _right_answers(
    sweep: Sweep, lengths: Sequence[int], cullings: Sequence[float], split: Split
) -> tuple[Array, Array]:
    scores, used = sweep.scores(split.training, split.texts, lengths, cullings)
    return (winners(scores) == split.truth).sum(axis=-1), used
