"""Scores to probabilities among candidates, through one fitted number."""

import numpy as np

from whosehand.arrays import Array

_STEPS = 30


def log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(axis=1, keepdims=True)
    logs: Array = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return logs


def equal_author_weights(truth: Array) -> Array:
    """Weights that sum to one, so that much known text is not taken for a likelier author."""
    weights: Array = 1 / np.bincount(truth)[truth]
    weights /= weights.sum()
    return weights


def doubt(works: int) -> float:
    """The chance that the next work goes wrong, though all these went right (Jeffreys's prior)."""
    return 0.5 / (works + 1)


def best_sharpness(scores: Array, truth: Array, works: int) -> float:
    """The β ≥ 0 for which softmax(β scores) has the least log loss.

    The targets give a share of doubt to the best rival, which keeps β finite.
    """
    centred = scores - scores.mean(axis=1, keepdims=True)
    scale = float(centred.std())
    if not scale:
        return 0.0
    centred /= scale
    weights, rows = equal_author_weights(truth), np.arange(len(truth))
    rivals = centred.copy()
    rivals[rows, truth] = -np.inf
    own = centred[rows, truth]
    target = weights @ (own + doubt(works) * (rivals.max(axis=1) - own))
    low, high, sharpness = 0.0, 100.0, 1.0
    for _ in range(_STEPS):  # Newton's method, kept inside a shrinking bracket
        chances = np.exp(log_softmax(sharpness * centred))
        expected = (chances * centred).sum(axis=1)
        slope = weights @ expected - target
        curvature = weights @ ((chances * centred**2).sum(axis=1) - expected**2)
        if abs(slope) < 1e-6:
            break
        low, high = (low, sharpness) if slope > 0 else (sharpness, high)
        step = sharpness - slope / max(curvature, 1e-12)
        sharpness = step if low < step < high else (low + high) / 2
    return sharpness / scale
