from dataclasses import replace

import numpy as np
import pytest
from scipy.special import softmax

from whosehand.calibration.evidence import Calibration
from whosehand.calibration.logistic import inverse_temperature
from whosehand.calibration.tuning import TUNING
from whosehand.calibration.validation import CrossValidation
from whosehand.trials.scores import Probes, Trials


def trials_with(leads, halved=False, rows=2000, authors=5):
    """Normal scores, for which the right beta is the true author's lead."""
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


def test_beta_recovers_the_truth():
    trials = trials_with([1.5], rows=20_000)
    beta = inverse_temperature(trials.scores, trials.probes.truth, 20_000)
    assert beta == pytest.approx(1.5, rel=0.03)


def test_a_few_perfect_trials_give_no_certainty():
    scores, truth = np.eye(2)[[0, 1, 0, 1]], np.array([0, 1, 0, 1])
    assert softmax(scores[0] * inverse_temperature(scores, truth, 4))[0] == pytest.approx(
        0.9, abs=1e-4
    )


def test_useless_scores_give_even_probabilities():
    assert inverse_temperature(np.eye(2)[[1, 0]], np.array([0, 1]), 2) == pytest.approx(0, abs=1e-6)
    assert inverse_temperature(np.ones((2, 2)), np.array([0, 1]), 2) == 0


EVEN = np.full(5, 10_000)
UNCORRECTED = replace(TUNING, scarcity=0, outsider_spread=0, stray_works=0)


def test_confidence_grows_with_length_and_with_the_lead():
    calibration = Calibration.learned_from(trials_with([0.8, 3.0]), EVEN, TUNING)
    scores = np.array([[3.0, 0, 0, 0, 0]] * 4 + [[0.3, 0, 0, 0, 0]])
    lengths = np.array([20, 200, 700, 2000, 2000])
    chances = calibration.probabilities(scores, lengths)
    outsider = calibration.outsider_probability(calibration.against_outsider(scores, lengths))
    assert chances.sum(axis=1) == pytest.approx(1)
    assert chances[0, 0] < chances[1, 0] < chances[2, 0] < chances[3, 0] < 0.998
    assert (np.diff(calibration.at("accuracy", lengths)[1:4, 0]) > 0).all()
    assert outsider[3] < 0.15 < 0.5 < outsider[4]


def test_ratios_match_those_of_normal_scores():
    trials = trials_with([2.5], rows=6000, authors=20)
    calibration = Calibration.learned_from(trials, np.full(20, 1e4), UNCORRECTED)
    scores = np.random.default_rng(1).normal(size=(50, 20)) + 2.5 * np.eye(20)[0]
    exact = (2.5 * scores[:, 0] - 2.5**2 / 2) / np.log(10)
    found = calibration.against_outsider(scores, np.array([200]))[:, 0]
    assert np.abs(found - exact).mean() < 0.25


def test_halves_of_an_only_work_are_trusted_less():
    whole, halves = (
        Calibration.learned_from(trials_with([3.0], halved), EVEN, TUNING).levels[0]
        for halved in (False, True)
    )
    assert halves.inverse_temperature < whole.inverse_temperature
    assert halves.accuracy < whole.accuracy


def test_a_low_score_says_less_against_an_author_with_little_text():
    trials, scores, length = trials_with([4.0], halved=True), np.zeros((1, 5)), np.array([200])
    ample, scant = (
        Calibration.learned_from(trials, amounts, TUNING).against_outsider(scores, length)[0, 0]
        for amounts in (EVEN, EVEN * [0.05, 1, 1, 1, 1])
    )
    assert ample < scant - 0.3 < 0


def test_rivals_count_only_where_they_beat_an_outsider(monkeypatch):
    calibration = Calibration.learned_from(trials_with([3.0], authors=4), EVEN[:4], TUNING)
    calibration = replace(calibration, discounts=np.zeros(4), unrecognised=0)
    ratios = np.log10([[100, 30, np.nan, 10], [100, 0.5, 0.1, 0.3]])
    monkeypatch.setattr(Calibration, "against_outsider", lambda *_: ratios)
    found = calibration.against_anyone(ratios, np.array([200, 200]))
    assert 10 ** found[:, 0] == pytest.approx([5, 100])
    floored = replace(calibration, unrecognised=0.1).against_anyone(ratios, np.array([200, 200]))
    assert 10 ** floored[:, 0] == pytest.approx([0.9 * 5 + 0.1, 0.9 * 100 + 0.1])
    assert 0.1 < 10 ** floored[1, 2] < 0.11


def test_a_new_subject_weakens_one_author_at_a_time_and_only_against_them():
    calibration = Calibration.learned_from(trials_with([3.0], authors=4), EVEN[:4], TUNING)
    scores, lengths = np.random.default_rng(0).normal(0, 2, (40, 4)), np.full(40, 200)
    scores[0, 3] = np.nan
    kept, usual = np.array([0.3, 1, 0.45, 0.2]), calibration.against_outsider(scores, lengths)
    found = replace(calibration, new_subject=kept).on_any_subject(usual, scores, lengths)
    for author, share in enumerate(kept):
        alone = replace(calibration, strengths=np.where(np.arange(4) == author, share, 1))
        lesser = alone.against_outsider(scores, lengths)[:, author]
        expected = np.maximum(usual[:, author], lesser.clip(max=0))
        assert found[:, author] == pytest.approx(expected, abs=1e-6, nan_ok=True)
    assert (found[:, 0] > usual[:, 0] + 0.5).any()


def test_an_author_whose_rivals_come_near_must_show_more_but_is_denied_no_sooner():
    trials, length = trials_with([3.0]), np.array([200])
    trials.outsider_scores[np.isin(trials.probes.truth, (1, 2)), 0] += 2
    crowded, plain = (
        Calibration.learned_from(trials, EVEN, replace(TUNING, crowding=share))
        for share in (0.5, 0)
    )
    assert crowded.discounts.argmax() == 0
    high, low = (
        np.array([c.against_anyone(scores, length).diagonal() for c in (crowded, plain)])
        for scores in (4 * np.eye(5), -4 * np.eye(5))
    )
    assert high[0, 0] < high[1, 0] - 0.5
    assert low[0] == pytest.approx(low[1])


def test_error_rates_are_measured_out_of_sample():
    """With scores that are noise, any skill in the trials that fitted the calibration is luck."""
    costs = []
    for seed in range(8):
        trials = trials_with([0.0], rows=20)
        trials.scores[:] = np.random.default_rng(seed).normal(size=trials.scores.shape)
        calibration = Calibration.learned_from(trials, EVEN, UNCORRECTED)
        (found,) = CrossValidation.of(trials, EVEN, UNCORRECTED, 5).validations(
            calibration.levels, np.arange(5)
        )
        costs.append(found.metrics.cllr)
    assert np.mean(costs) >= 0.995
