import numpy as np
import pytest
from scipy.special import softmax

from whosehand.calibration.confidence import Confidence
from whosehand.calibration.softmax import best_sharpness
from whosehand.trials.scores import Probes, Trials


def trials_with(leads, halved=False, rows=2000, authors=5):
    """Normal scores, for which the right sharpness is the true author's lead."""
    chance = np.random.default_rng(0)
    levels = np.arange(len(leads)).repeat(rows)
    truth = np.arange(len(levels)) % authors
    own = np.eye(authors, dtype=bool)[truth]
    scores = chance.normal(size=own.shape) + own * np.array(leads)[levels, None]
    probes = Probes(
        truth,
        np.arange(len(truth)),
        levels,
        200 * 10**levels,
        np.full(len(truth), halved),
        np.full(len(truth), 50),
    )
    return Trials(probes, scores, np.where(own, np.nan, chance.normal(size=own.shape)))


def test_sharpness_recovers_the_truth():
    trials = trials_with([1.5], rows=20_000)
    sharpness = best_sharpness(trials.scores, trials.probes.truth, 20_000)
    assert sharpness == pytest.approx(1.5, rel=0.03)


def test_a_few_perfect_trials_give_no_certainty():
    scores, truth = np.eye(2)[[0, 1, 0, 1]], np.array([0, 1, 0, 1])
    assert softmax(scores[0] * best_sharpness(scores, truth, 4))[0] == pytest.approx(0.9, abs=1e-4)


def test_useless_scores_give_even_probabilities():
    assert best_sharpness(np.eye(2)[[1, 0]], np.array([0, 1]), 2) == pytest.approx(0, abs=1e-6)
    assert best_sharpness(np.ones((2, 2)), np.array([0, 1]), 2) == 0


def test_confidence_grows_with_length_and_with_the_lead():
    confidence = Confidence.learned_from(trials_with([0.8, 3.0]))
    scores = np.array([[3.0, 0, 0, 0, 0]] * 3 + [[0.3, 0, 0, 0, 0]])
    chances, outsider, accuracy = confidence.assess(scores, np.array([200, 700, 2000, 2000]))
    assert chances.sum(axis=1) == pytest.approx(1)
    assert chances[0, 0] < chances[1, 0] < chances[2, 0] < 0.995
    assert accuracy[0] < accuracy[1] < accuracy[2]
    assert outsider[2] < 0.1 < 0.5 < outsider[3]


def test_halves_of_an_only_work_are_trusted_less():
    whole, halves = (
        Confidence.learned_from(trials_with([3.0], halved)) for halved in (False, True)
    )
    assert halves.sharpness < whole.sharpness
    assert halves.accuracy < whole.accuracy
    assert [finding.code for finding in halves.findings()] == ["single_works"]
    assert not list(whole.findings())
