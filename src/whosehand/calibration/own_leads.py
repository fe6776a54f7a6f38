"""How far each author's own passages lead in trials, as a yardstick for a text that favours them.

The only novelist among journalists leads by genre and by style together. Another novelist's text
has the first part alone, and so falls short, even where its lead would be ample for a journalist.
"""

from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.leads import leads
from whosehand.trials.scores import Trials, at_lengths

_SHORTEST = 250
"""Characters. The lead of a shorter passage is mostly chance."""
_PRIOR_PASSAGES, _PRIOR_VARIANCE = 2, 0.1
_LEAST_LEAD = 0.1
"""In deviations of the scores."""
_MOST_SHORTFALL = 3


@dataclass(frozen=True)
class OwnLeads:
    lengths: Array
    usual: Array
    """The median author's lead at each length, which is the unit of the rest."""
    means: Array
    steadiness: Array
    """How much less an author's lead varies than the median author's, in logs."""

    @classmethod
    def of(cls, trials: Trials, labelled: int | None = None) -> OwnLeads:
        """Authors past `labelled` are groups of unlabelled works, and have no lead to speak of."""
        authors = trials.scores.shape[1]
        sums, squares, counts, freedoms = np.zeros((4, authors))
        usual = {}
        for level in trials.selected(trials.probes.truth < (labelled or authors)).by_length():
            truth, length = level.probes.truth, max(float(np.median(level.probes.lengths)), 1)
            lead, sizes = leads(level.scores, truth), np.bincount(truth, minlength=authors)
            means = np.bincount(truth, lead, authors) / sizes.clip(min=1)
            least = _LEAST_LEAD * float(level.scores.std()) + 1e-12
            usual[length] = unit = max(float(np.median(means[sizes > 0])), least)
            if length >= _SHORTEST:
                sums += sizes * means / unit
                squares += np.bincount(truth, np.square(lead - means[truth]), authors) / unit**2
                counts += sizes
                freedoms += (sizes - 1).clip(min=0)
        variances = (squares + _PRIOR_PASSAGES * _PRIOR_VARIANCE) / (freedoms + _PRIOR_PASSAGES)
        lengths, units = np.transpose(sorted(usual.items()))
        steadiness: Array = np.log(np.median(variances[:labelled]) / variances) / 2
        return cls(
            lengths, units, (sums + _PRIOR_PASSAGES) / (counts + _PRIOR_PASSAGES), steadiness
        )

    def signs(self, scores: Array, lengths: Array, authors: Array) -> Array:
        """For each row and its author: how far it falls short of their lead, and its steadiness."""
        # To outdo an author who is hard to recognise is no sign of being that author.
        expected = self.means[authors].clip(min=1) * at_lengths(self.usual, self.lengths, lengths)
        # In one unit for all lengths, since a short text misses its small lead by chance.
        shortfalls: Array = (expected - leads(scores, authors)) / self.usual.max()
        shortfalls = shortfalls.clip(-_MOST_SHORTFALL, _MOST_SHORTFALL)
        return np.column_stack([shortfalls, self.steadiness[authors]])
