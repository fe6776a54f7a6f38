import numpy as np
import pytest
from scipy.sparse import random_array
from sklearn.kernel_ridge import KernelRidge

from whosehand.scorers.ridge import products
from whosehand.scorers.ridge.regression import PENALTY, Ridge

LABELS = np.repeat([0, 1, 2], [24, 12, 12])
BLOCKS = np.arange(48) // 3


@pytest.fixture(scope="module")
def kernel():
    chance = np.random.default_rng(0)
    features = chance.normal(size=(48, 300)) + 0.4 * chance.normal(size=(3, 300))[LABELS] + 1
    features /= np.linalg.norm(features, axis=1, keepdims=True)
    return (features @ features.T).astype(np.float32)


def refitted(kernel, kept):
    sizes = np.bincount(LABELS)
    weights = (sizes.mean() / sizes)[LABELS]
    model = KernelRidge(alpha=PENALTY, kernel="precomputed")
    model.fit(kernel[np.ix_(kept, kept)], (np.eye(3)[LABELS] - 1 / 3)[kept], weights[kept])
    return model.predict(kernel[:, kept])


def test_held_out_predictions_equal_refitting(kernel):
    held_out = Ridge.fit(kernel, LABELS, BLOCKS).held_out
    for block in np.unique(BLOCKS):
        held = block == BLOCKS
        np.testing.assert_allclose(held_out[held], refitted(kernel, ~held)[held], atol=1e-4)


def test_scores_without_a_block_are_close_to_a_new_fit(kernel):
    held = BLOCKS == 9
    kept = ~held
    fresh = Ridge.fit(kernel[np.ix_(kept, kept)], LABELS[kept], BLOCKS[kept])
    coefficients, offsets = fresh.standardised()
    scores = Ridge.fit(kernel, LABELS, BLOCKS).without(held.nonzero()[0], kernel[held])
    np.testing.assert_allclose(
        scores, kernel[np.ix_(held, kept)] @ coefficients + offsets, 0.05, 0.1
    )


def test_products_equal_the_dense_ones(monkeypatch):
    monkeypatch.setattr(products, "_ROWS", 7)
    chance = np.random.default_rng(1)
    known, probes = (
        random_array((rows, 400), density=0.05, dtype=np.float32, rng=chance).tocsc()
        for rows in (80, 7)
    )
    expected = np.vstack([known.toarray(), probes.toarray()]) @ known.toarray().T
    found = np.zeros(expected.shape, np.float32)
    products.add_products(found, *([t[:, :150], t[:, 150:]] for t in (known, probes)))
    products.mirror(found)
    np.testing.assert_allclose(found, expected, atol=1e-5)
