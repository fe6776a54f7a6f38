"""How far a true author leads in a real case, from how far they lead in trials."""

from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.logistic import equal_author_weights
from whosehand.calibration.tuning import Tuning
from whosehand.trials.scores import Probes, Trials

_SIMULATED_AUTHORS, _SIMULATED_ROWS = 2, 600
_WEAKEST, _STRONGEST = 0.05, 4
_NEAREST_RIVALS = 2


def leads(scores: Array, truth: Array) -> Array:
    """The true author's score less the mean of the others'."""
    own = scores[np.arange(len(truth)), truth]
    lead: Array = own - (scores.sum(axis=1) - own) / (scores.shape[1] - 1)
    return lead


@dataclass(frozen=True)
class Corrected:
    """The trials of one length, as a new work by the true author or by an outsider would be."""

    probes: Probes
    scores: Array
    lead: float
    """Its mean over the authors."""
    outsiders: Array
    outsider_weights: Array

    @classmethod
    def of(cls, trials: Trials, labelled: int, tuning: Tuning) -> Corrected:
        """Only the first `labelled` authors are known to be one person each."""
        own = trials.selected(trials.probes.truth < labelled)
        probes, scores = own.probes, own.scores.copy()
        lead = leads(scores, probes.truth)
        rivals = scores[np.arange(scores.shape[1]) != probes.truth[:, None]]
        ample = tuning.saturation * rivals.std() + 1e-12
        if (kind := probes.halved).any():
            scores[kind, probes.truth[kind]] += (tuning.halved_lead - 1) * _mean(lead, probes, kind)
        if (kind := ~probes.halved).any():
            tried = _mean(lead, probes, kind)
            lost = tried * ((1 - 1 / probes.owned[kind]) ** -tuning.scarcity - 1)
            # One more work adds little for an author who already stands well clear.
            scores[kind, probes.truth[kind]] += lost / (1 + tried / ample)
        typical = _mean(leads(scores, probes.truth), probes, slice(None))
        # Few authors give few outsiders, and two give none, since one rival is no contrast. So
        # simulated ones are added, with random leanings in place of the true author's lead.
        authors = scores.shape[1]
        share = _SIMULATED_AUTHORS / (authors - 2 + _SIMULATED_AUTHORS)
        rows = np.resize(np.arange(len(scores)), max(int(_SIMULATED_ROWS * share), len(scores)))
        simulated = scores[rows]
        simulated[np.arange(len(rows)), probes.truth[rows]] -= typical
        leanings = np.random.default_rng(0).standard_normal(simulated.shape)
        simulated += leanings * typical * tuning.outsider_spread * np.sqrt(2 / authors)
        weights = [
            equal_author_weights(trials.probes.truth) * (1 - share),
            equal_author_weights(probes.truth[rows]) * share,
        ]
        outsiders = np.vstack([trials.outsider_scores, simulated])
        return cls(probes, scores, typical, outsiders, np.concatenate(weights))

    @property
    def length(self) -> float:
        return max(float(np.median(self.probes.lengths)), 1)


def _mean(lead: Array, probes: Probes, rows: Array | slice) -> float:
    return max(float(equal_author_weights(probes.truth[rows]) @ lead[rows]), 0)


def strengths_by_amount(amounts: Array, labelled: int, tuning: Tuning) -> Array:
    """Each author's lead as a share of the mean lead, going by their amount of known text."""
    grown = np.maximum(amounts, 1) ** tuning.amount_power
    strengths: Array = grown / grown[:labelled].mean()
    return strengths.clip(_WEAKEST, _STRONGEST)


def on_a_new_subject(subject_shares: Array) -> Array | None:
    """The share of each author's lead that would remain, or None if all of it would.

    Works that have most of their subject words in common are as good as pieces of one.
    """
    has_one_subject = subject_shares > 0.5
    return np.where(has_one_subject, 1 - subject_shares, 1) if has_one_subject.any() else None


def crowding(levels: list[Trials], typical: list[float]) -> Array:
    """For each author, how far their two nearest rivals get towards a true author's lead.

    It is the excess over the median author's. A stranger of those rivals' kind would get as far.
    """
    truth = np.concatenate([level.probes.truth for level in levels])
    leads = np.repeat(typical, [len(level.scores) for level in levels])
    scores = np.vstack([level.outsider_scores for level in levels])
    scores = np.nan_to_num(scores - np.nanmean(scores, axis=1, keepdims=True))
    # Least squares, so that the lengths at which leads are clear count for most.
    weights = (truth == np.unique(truth)[:, None]) * leads
    shares = weights @ scores / np.maximum(weights @ leads, 1e-12)[:, None]
    nearest = np.sort(shares, axis=0)[-_NEAREST_RIVALS:].mean(axis=0)
    excess: Array = (nearest - np.median(nearest)).clip(min=0)
    return excess
