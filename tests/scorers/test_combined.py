import zlib
from dataclasses import dataclass, replace

import numpy as np
import pytest
from invented import invented_corpus, invented_text

from whosehand.scorers.auto import Auto, prepared
from whosehand.scorers.combined import Combined
from whosehand.scorers.guard import Guard
from whosehand.scorers.mixture import Mixture, Prior
from whosehand.trials.scores import Probes
from whosehand.trials.training import Training

TRAINING = Training.of_authors(invented_corpus("ABC", works=2, words=200))
ASKED = [invented_text(writer, 9, 200) for writer in range(3)]


@dataclass(frozen=True)
class Compression:
    """Not linear in any counts, and with nothing but `fit` and `scores`."""

    known: tuple = ()

    def fit(self, training):
        return Compression(tuple(" ".join(own).encode() for own in training.by_author()))

    def scores(self, texts):
        def size(data):
            return len(zlib.compress(data, 1))

        return np.array(
            [[(size(k) - size(k + t.encode())) / len(t) for k in self.known] for t in texts]
        )


def test_a_scorer_of_another_kind_joins_the_default_and_is_explained():
    training, unspaced = prepared(TRAINING)
    default = Auto().combined(unspaced)
    method = replace(default, methods=[*default.methods, Compression()], prior=None)
    scorer, trials = method.fit_with_trials(training)
    scores = scorer.scores(ASKED)
    assert scores.argmax(axis=1).tolist() == [0, 1, 2]
    assert scorer.mixture.weights[:, 2].any()
    assert np.isnan(trials.outsider_scores).argmax(axis=1).tolist() == trials.probes.truth.tolist()
    total = sum(part.amounts.sum() for part in scorer.contributions(ASKED[0], 0, 1))
    assert total == pytest.approx(scores[0, 0] - scores[0, 1], abs=1e-3)


def test_one_scorer_is_put_in_deviations_above_other_peoples_texts():
    _, trials = Combined([Compression()]).fit_with_trials(TRAINING)
    level = trials.by_length()[1]
    others = level.scores[np.arange(3) != level.probes.truth[:, None]]
    assert (others.mean(), others.std()) == pytest.approx((0, 1), abs=0.2)


def test_each_length_leans_on_the_score_that_works_there():
    truth, levels = np.arange(400) % 4, np.arange(400) // 200
    probes = Probes(truth, truth, levels, 100 + 900 * levels, truth < 0, truth * 0 + 2)
    tables = np.random.default_rng(0).standard_normal((2, 400, 4))
    tables[levels, np.arange(400), truth] += 2
    tables[1] *= 50
    weights = Mixture.learned_from(tables, probes).weights * [1, 50]
    np.testing.assert_allclose(weights, np.eye(2), atol=0.15)


@pytest.mark.parametrize(
    ("trusted", "full", "expected"),
    [
        ([3, 0, 0], [3.1, -0.1, 0], [3.1, 0, 0]),  # a small addition counts, where the words agree
        ([3, 0, 0], [1, 40, 0], [3, 0, 0]),  # a huge one spoils them all
        ([1, 0.4, 0], [1, 1.4, 0], [0.46, 0.5, 0]),  # the second goes first, but gains little
        ([3, np.nan, 0], [3, np.nan, 0], [3, np.nan, 0]),
    ],
)
def test_the_guard_by_hand(trusted, full, expected):
    guard = Guard(reach=4, growth=0.5, gain=0.25, spacing=0.1)
    np.testing.assert_allclose(
        guard.applied(*np.array([[trusted], [full]]))[0], expected, atol=0.01
    )


def probes_of_four_authors(halved=False):
    """A hundred passages by each, from three works."""
    truth = np.arange(400) % 4
    return Probes(truth, truth, truth * 0, truth * 0 + 1000, np.full(400, halved), truth * 0 + 3)


@pytest.mark.parametrize(("halved", "expected"), [(False, [0.6, 0, 0, -0.3]), (True, [0] * 4)])
def test_a_share_of_an_authors_extra_lead_comes_off_their_scores(halved, expected):
    probes = probes_of_four_authors(halved)
    tables = np.random.default_rng(0).standard_normal((1, 400, 4))
    tables[0, np.arange(400), probes.truth] = np.array([8, 4, 4, 2])[probes.truth]
    plain, handicapped = (
        Mixture.learned_from(tables, probes, Prior([1], [1], 0, share)).centres.ravel()
        for share in (0, 0.2)
    )
    # 0.2 × 3 / (3 + 1) × the lead beyond 4
    assert handicapped - plain == pytest.approx(expected, abs=0.03)


def test_an_author_whom_the_surface_flatters_gets_no_allowance():
    probes, trusted = probes_of_four_authors(), np.zeros((400, 4))
    full = np.eye(4)[probes.truth] * [6, 1, 1, 1]
    guard = Guard(40, 0, gain=0, spacing=0.1, allowance=0.5).fitted(trusted, full, probes)
    scores = guard.applied(3 * np.eye(4), 5 * np.eye(4))
    assert scores.diagonal() == pytest.approx([3, 3.5, 3.5, 3.5], abs=0.01)
