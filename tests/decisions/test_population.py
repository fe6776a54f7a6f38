import numpy as np
import pytest
from invented import invented_text

from whosehand.decisions.case import VerificationTraining
from whosehand.decisions.population import with_groups
from whosehand.features.style_space import damped, damping, unit
from whosehand.trials.training import Training


def test_unlabelled_works_of_one_writer_are_grouped():
    works = {f"\n{n}": [invented_text(1 + n % 4, n)] for n in range(12)}
    case = VerificationTraining(
        Training.of_authors({"A": [invented_text(0, 0)], **works}), [0], unlabelled=12
    )
    assert with_groups(case).labels.tolist() == [0, *[1, 2, 3, 4] * 3]


def test_damping_is_within_class_covariance_normalisation():
    random = np.random.default_rng(0)
    differences, vectors = random.normal(size=(3, 8)), unit(random.normal(size=(4, 8)))
    products = vectors @ np.linalg.solve(np.eye(8) + differences.T @ differences / 0.6, vectors.T)
    norms = np.sqrt(products.diagonal())
    found = damped(vectors, damping(differences))
    assert found @ found.T == pytest.approx(products / norms / norms[:, None])
