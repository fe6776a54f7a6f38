import numpy as np
import pytest
from invented import invented_corpus, invented_text

from whosehand.decisions.case import Case
from whosehand.decisions.contrast import contrasts
from whosehand.decisions.population import own_shares, with_groups
from whosehand.features.style_space import damped, damping, unit
from whosehand.trials.training import Training


def test_unlabelled_works_of_one_writer_are_grouped():
    works = {f"\n{n}": [invented_text(1 + n % 4, n)] for n in range(12)}
    case = Case(Training.of_authors({"A": [invented_text(0, 0)], **works}), [0], unlabelled=12)
    assert with_groups(case).labels.tolist() == [0, *[1, 2, 3, 4] * 3]


def test_only_a_writer_far_outside_the_population_is_discounted():
    known = invented_corpus("ABCDEFGH")
    alike = own_shares(Training.of_authors(known), has_reference=True)
    known["A"] = [text.replace(".", " ba ba ba de de ko.") for text in known["A"]]
    apart = own_shares(Training.of_authors(known), has_reference=True)
    assert np.median(alike) == 1
    assert apart[0] < 0.2 < apart[1:].min()


def test_a_contrast_worked_by_hand_ignores_missing_writers():
    found = contrasts(np.array([[5, 3, np.nan, 1]]), 2)
    assert found[0, 0] == pytest.approx(1 - np.log((1 + np.exp(-1)) / 2 + np.exp(0.5)))
    assert np.isnan(found[0, 2])


def test_damping_is_within_class_covariance_normalisation():
    random = np.random.default_rng(0)
    differences, vectors = random.normal(size=(3, 8)), unit(random.normal(size=(4, 8)))
    products = vectors @ np.linalg.solve(np.eye(8) + differences.T @ differences / 0.6, vectors.T)
    norms = np.sqrt(products.diagonal())
    found = damped(vectors, damping(differences))
    assert found @ found.T == pytest.approx(products / norms / norms[:, None])
