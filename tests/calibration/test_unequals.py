import numpy as np
import pytest

from whosehand.calibration.unequals import among_unequals, lack_of_works
from whosehand.trials.scores import Probes


def test_equals_keep_their_logits():
    centred = np.array([[2.0, -0.5, -1.5]])
    logits = among_unequals(centred, np.array([[3.0]]), np.ones(3), np.zeros(3))
    assert logits - logits.mean() == pytest.approx(centred, abs=1e-4)


def test_by_hand():
    # With two authors and a lead of 4, a share s gives sx - s².
    found = among_unequals(
        np.array([[3.0, -3.0]]), np.array([[4.0]]), np.array([1, 0.5]), np.array([0, 0.5])
    )
    assert found[0] == pytest.approx([2 + np.log(2), np.logaddexp(-1.75, 0)], abs=1e-4)


def test_the_order_of_the_scores_is_kept_and_an_absent_author_stays_absent():
    chance = np.random.default_rng(0)
    centred = chance.normal(size=(200, 6))
    centred[np.arange(200), chance.integers(6, size=200)] = np.nan
    logits = among_unequals(centred, np.full((200, 1), 5), *chance.uniform(0, 1.5, (2, 6)))
    assert (logits.argsort(axis=1) == centred.argsort(axis=1)).all()
    assert (np.isnan(logits) == np.isnan(centred)).all()


def test_only_those_with_fewer_works_than_is_usual_lack_any():
    owned, halved = np.array([2, 2, 10, 10, 10]), np.arange(5) == 0
    probes = Probes(np.arange(5), *np.zeros((3, 5)), halved, owned)
    assert lack_of_works(probes, 5) == pytest.approx([0.9, 0.4, 0, 0, 0])


def test_the_doubt_about_the_last_does_not_lift_the_others_to_the_first():
    logits = among_unequals(
        np.array([[3.0, 0, -1, -2]]), np.array([[4.0]]), np.ones(4), np.array([0, 0, 0, 1])
    )
    shares = np.exp(logits[0]) / np.exp(logits).sum()
    raw = np.array([2 * np.exp(1.5), 2 * np.exp(-1.5), 2 * np.exp(-2.5), np.exp(-3.5) + 1])
    assert shares == pytest.approx(
        [raw[0] / raw.sum(), *[raw[1:].mean() / raw.sum()] * 3], abs=1e-4
    )
