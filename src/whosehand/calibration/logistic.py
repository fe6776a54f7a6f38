"""The two fits: a temperature among candidates, and a logistic line between two hypotheses."""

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


def next_failure(works: float) -> float:
    """The chance that the next work goes wrong, though all these went right (Jeffreys's prior)."""
    return 0.5 / (works + 1)


def inverse_temperature(scores: Array, truth: Array, works: int) -> float:
    """The β ≥ 0 for which softmax(β scores) has the least log loss.

    The targets give a small share to the best rival, which keeps β finite.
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
    target = weights @ (own + next_failure(works) * (rivals.max(axis=1) - own))
    low, high, beta = 0.0, 100.0, 1.0
    for _ in range(_STEPS):  # Newton's method, kept inside a shrinking bracket
        chances = np.exp(log_softmax(beta * centred))
        expected = (chances * centred).sum(axis=1)
        slope = weights @ expected - target
        curvature = weights @ ((chances * centred**2).sum(axis=1) - expected**2)
        if abs(slope) < 1e-6:
            break
        low, high = (low, beta) if slope > 0 else (beta, high)
        step = beta - slope / max(curvature, 1e-12)
        beta = step if low < step < high else (low + high) / 2
    return beta / scale


def logistic_line(values: Array, high: Array, weights: Array, trials: float) -> tuple[float, float]:
    """The slope and intercept of the natural log odds of the kind `high`.

    Each kind's `weights` add up to a half. Platt's softened targets, for so many independent
    `trials`, keep a perfect split finite.
    """
    centre = weights @ values
    spread = np.sqrt(weights @ np.square(values - centre))
    if spread < 1e-9 or weights[high] @ (values[high] - centre) <= 0:
        return 0.0, 0.0
    targets = np.where(high, 1 - next_failure(trials), next_failure(trials))
    design = np.array([(values - centre) / spread, np.ones(len(values))])
    line = np.zeros(2)
    for _ in range(_STEPS):
        chances = (1 + np.tanh(line @ design / 2)) / 2
        curvature = design * (weights * chances * (1 - chances)) @ design.T + 1e-12 * np.eye(2)
        step = np.linalg.solve(curvature, design @ (weights * (targets - chances)))
        line += step / max(np.abs(step).max() / 2, 1)  # a long step can overshoot
        if np.abs(step).max() < 1e-6:
            break
    return float(line[0] / spread), float(line[1] - line[0] * centre / spread)
