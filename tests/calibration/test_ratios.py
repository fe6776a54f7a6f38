import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from whosehand.calibration.logistic import logistic_line
from whosehand.calibration.metrics import balanced
from whosehand.calibration.ratios import Ratios, Scale, decided


def normal_trials(gap, trues=300, falses=3000):
    same = np.arange(trues + falses) < trues
    return np.random.default_rng(0).normal(gap * same, 1), same


def test_the_line_is_a_balanced_logistic_regression():
    scores, same = normal_trials(2)
    model = LogisticRegression(alpha=0, class_weight="balanced", tol=1e-9).fit(
        scores[:, None], same
    )
    expected = np.array([model.coef_[0, 0], model.intercept_[0]])
    assert logistic_line(scores, same, balanced(same), 1e9) == pytest.approx(expected, rel=1e-4)


def test_a_perfect_split_is_bounded_by_the_number_of_trials():
    ratios = Ratios([Scale.learned_from(*normal_trials(20, 9, 99), characters=1000)])
    log10_lrs, bounded, _ = ratios.assess(np.array([[-1e3, 10, 1e3]]), np.array([1000]))
    assert bounded.tolist() == [[True, False, True]]
    assert log10_lrs[0] == pytest.approx([-1, 0, 1.7], abs=0.3)
    assert log10_lrs.max() <= 2


@pytest.mark.parametrize("gap", [-1, None])
def test_useless_scores_support_nothing(gap):
    scores, same = normal_trials(gap or 0)
    scale = Scale.learned_from(scores if gap else scores * 0, same, characters=1000)
    assert (scale.slope, scale.intercept, scale.validation.metrics.cllr) == (0, 0, pytest.approx(1))


def test_a_score_is_worth_what_trials_of_its_length_say():
    scales = [Scale.learned_from(*normal_trials(g), n) for g, n in [(0.5, 100), (2, 10_000)]]
    short, middle, long = Ratios(scales).unbounded(np.full((3, 1), 3), np.array([100, 1e3, 1e4]))
    assert short < long
    assert middle == pytest.approx((short + long) / 2)


def test_prior_odds_move_a_verdict_but_never_make_one():
    log10_lrs = np.array([-2, -0.5, 0, 0.5, 2])
    assert decided(log10_lrs).tolist() == [-1, 0, 0, 0, 1]
    assert decided(log10_lrs, 1000).tolist() == [0, 0, 0, 1, 1]
    assert decided(log10_lrs, 0.001).tolist() == [-1, -1, 0, 0, 0]
