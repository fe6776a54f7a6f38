"""Where held-out trials differ from a real case, and by how much, as measured on other corpora."""

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.softmax import equal_author_weights
from whosehand.trials.scores import Trials

DRIFT = 0.8
"""The true author's lead on a later text or another subject, as a share of a held-out work's."""
HALVED_LEAD = 0.58
"""The same, as a share of that on the other half of a known work."""
SCARCITY_POWER = 0.8
"""Holding out one of an author's w works shrinks their lead by ((w - 1) / w) to this power."""
OUTSIDER_SPREAD = 0.35
"""An outsider's leaning towards one candidate or another, as a share of a true author's lead."""
_SIMULATED_AUTHORS = 2


def leads(scores: Array, truth: Array) -> Array:
    """The true author's score less the mean of the others'."""
    own = scores[np.arange(len(truth)), truth]
    lead: Array = own - (scores.sum(axis=1) - own) / (scores.shape[1] - 1)
    return lead


def corrected_scores(trials: Trials) -> Array:
    """The scores, with the true author's lead moved to where a new work's would be."""
    probes, scores = trials.probes, trials.scores.copy()
    lead = leads(scores, probes.truth)
    restored = (1 - 1 / probes.owned) ** -SCARCITY_POWER
    factors = np.where(probes.halved, HALVED_LEAD, DRIFT * restored)
    for kind in (probes.halved, ~probes.halved):
        if kind.any():
            typical = max(float(equal_author_weights(probes.truth[kind]) @ lead[kind]), 0)
            scores[kind, probes.truth[kind]] += (factors[kind] - 1) * typical
    return scores


def outsider_rows(trials: Trials, scores: Array) -> tuple[Array, Array]:
    """Scores of texts by none of the candidates, and weights for them that sum to one.

    Few candidates give few outsiders, and two give none, since one rival is no contrast. So
    simulated ones are added: the `scores` without the true author's lead, and with random leanings.
    """
    truth, (rows, authors) = trials.probes.truth, scores.shape
    weights = equal_author_weights(truth)
    typical = max(float(weights @ leads(scores, truth)), 0)
    repeats = max(600 // rows, 1)
    simulated = np.tile(scores - typical * np.eye(authors)[truth], (repeats, 1))
    leanings = np.random.default_rng(0).standard_normal(simulated.shape)
    simulated += leanings * typical * OUTSIDER_SPREAD * np.sqrt(2 / authors)
    share = _SIMULATED_AUTHORS / (authors - 2 + _SIMULATED_AUTHORS)
    simulated_weights = np.tile(weights, repeats) * share / repeats
    return (
        np.vstack([trials.outsider_scores, simulated]),
        np.concatenate([weights * (1 - share), simulated_weights]),
    )
