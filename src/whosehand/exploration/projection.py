"""A map of the texts, by classical multidimensional scaling."""

import numpy as np
from scipy.sparse.linalg import eigsh

from whosehand.arrays import Array


def projection(distances: Array) -> tuple[Array, tuple[float, float]]:
    """Two coordinates for each text, and the share of the variation along each axis.

    Each distance is a sum over features, and so stands for a squared length. For Cosine Delta
    this is exactly a principal component analysis of the unit vectors.
    """
    means = distances.mean(axis=0)
    products = means - distances
    products += means[:, None] - means.mean()
    products /= 2
    start = np.random.default_rng(0).random(len(distances))
    values, vectors = eigsh(products, 2, which="LA", v0=start)
    values, vectors = values[::-1].clip(0), vectors[:, ::-1]
    vectors *= np.sign(vectors[np.abs(vectors).argmax(axis=0), [0, 1]])  # the signs are arbitrary
    first, second = (values / max(products.trace(), values.sum())).tolist()
    return vectors * np.sqrt(values), (first, second)
