import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.isotonic import IsotonicRegression
from sklearn.metrics import brier_score_loss, fbeta_score, log_loss, roc_auc_score, roc_curve

from whosehand.calibration import metrics
from whosehand.calibration.bounds import empirical_bounds

# Few distinct scores, so that there are ties.
SCORES = st.lists(st.integers(-6, 6), min_size=1, max_size=30)


def trials(true, false):
    return np.array([*true, *false]) / 3, np.arange(len(true) + len(false)) < len(true)


@given(SCORES, SCORES)
def test_measures_agree_with_scikit_learn(true, false):
    scores, same = trials(true, false)
    weights, chances = metrics.balanced(same), metrics.probability(scores)
    alarms, hits, _ = roc_curve(same, scores)
    best = IsotonicRegression().fit_transform(scores, same, sample_weight=weights).clip(0, 1)
    assert metrics.auc(scores, same) == pytest.approx(roc_auc_score(same, scores))
    assert metrics.equal_error_rate(scores, same) == pytest.approx(
        np.interp(1, alarms + hits, alarms)
    )
    assert metrics.brier(chances, same, weights) == pytest.approx(
        brier_score_loss(same, chances, sample_weight=weights)
    )
    for ours, theirs in [(metrics.cllr, chances), (metrics.min_cllr, best)]:
        bits = log_loss(same, theirs, sample_weight=weights) / np.log(2)
        assert ours(scores, same) == pytest.approx(bits, abs=1e-9)
    assert metrics.f05u(np.where(scores > 0, 1, -1), same, weights) == pytest.approx(
        fbeta_score(same, scores > 0, beta=0.5, sample_weight=weights, zero_division=0)
    )


@pytest.mark.parametrize(
    ("seed", "trues", "falses", "gap", "cllr", "min_cllr", "bounds"),
    [
        (0, 40, 60, 1.5, 0.574121, 0.465727, (-0.82, 0.9)),
        (1, 200, 1000, 2.5, 0.316403, 0.282511, (-1.75, 1.93)),
        (2, 15, 15, 0.3, 1.364205, 0.858086, (-0.14, 0.39)),
        (3, 30, 300, 6, 0.014775, 0.0, (-1.45, 2.32)),
    ],
)
def test_costs_and_bounds_agree_with_lir(seed, trues, falses, gap, cllr, min_cllr, bounds):
    """The expected values are those of lir 1.8.0's `cllr`, `cllr_min` and `elub`."""
    random = np.random.RandomState(seed)
    ratios = np.append(random.normal(gap / 2, 1, trues), random.normal(-gap / 2, 1, falses))
    same = np.arange(len(ratios)) < trues
    assert metrics.cllr(ratios, same) == pytest.approx(cllr, abs=1e-6)
    assert metrics.min_cllr(ratios, same) == pytest.approx(min_cllr, abs=1e-6)
    assert empirical_bounds(ratios, same) == bounds


def test_unanswered_trials_worked_by_hand():
    same = np.array([True, True, True, False, False])
    verdicts, weights = np.array([1, 1, 0, 1, -1]), np.full(5, 0.2)
    assert metrics.c_at_1(verdicts, same, weights) == pytest.approx((3 + 1 * 3 / 5) / 5)
    assert metrics.f05u(verdicts, same, weights) == pytest.approx(2.5 / (2.5 + 0.25 + 1))


def test_dependent_trials_support_less():
    ratios, same = trials([15] * 500, [-15] * 500)
    assert empirical_bounds(ratios, same)[1] > 2.6
    lower, upper = empirical_bounds(ratios, same, independent=(9, 99))
    assert -1 <= lower < -0.9
    assert 1.9 < upper <= 2


def test_thinning_keeps_the_extremes():
    assert metrics.thinned(np.arange(101)[::-1], 3).tolist() == [0, 50, 100]
