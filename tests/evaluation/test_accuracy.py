import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import f1_score

from whosehand.evaluation.accuracy import confusion, macro_f1, reliability, wilson_interval


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1))
def test_macro_f1_agrees_with_scikit_learn(pairs):
    truth, predicted = np.array(pairs).T
    assert macro_f1(truth, predicted) == pytest.approx(f1_score(truth, predicted, average="macro"))


@pytest.mark.parametrize(("right", "total"), [(83, 100), (0, 7), (7, 7)])
def test_the_interval_agrees_with_scipy(right, total):
    expected = binomtest(right, total).proportion_ci(method="wilson")
    assert wilson_interval(right, total) == pytest.approx(tuple(expected), abs=1e-6)


def test_a_tie_is_counted_as_no_answer():
    assert confusion(np.array([0, 0, 1]), np.array([0, -1, 0]), ["A", "B"]) == {
        "A": {"A": 1, "B": 0, "(no answer)": 1},
        "B": {"A": 1, "B": 0, "(no answer)": 0},
    }


def test_reliability_by_hand():
    bins = reliability(np.array([1.0, 0.9, 0.35, np.nan]), np.array([True, False, True, False]))
    assert [(b.claimed, b.accuracy, b.texts) for b in bins] == [(0.35, 1, 1), (0.95, 0.5, 2)]
