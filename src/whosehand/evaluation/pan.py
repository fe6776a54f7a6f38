"""The official scores of PAN's attribution and verification tasks."""

from collections.abc import Mapping

import numpy as np

from whosehand.calibration import metrics
from whosehand.evaluation.accuracy import macro_f1

UNKNOWN = "<UNK>"


def attribution_score(answers: Mapping[str, str], truth: Mapping[str, str]) -> float:
    """Macro-F1 over the candidates who wrote any of the questioned texts."""
    numbers = {name: n for n, name in enumerate(sorted(set(truth.values()) - {UNKNOWN}))}
    true = np.array([numbers.get(name, -1) for name in truth.values()])
    predicted = np.array([numbers.get(answers.get(text, UNKNOWN), -1) for text in truth])
    return macro_f1(true, predicted, np.arange(len(numbers))) if numbers else 0.0


def verification_scores(
    answers: Mapping[str, float], truth: Mapping[str, bool], year: int
) -> dict[str, float]:
    """Exactly 0.5, or a missing answer, is no answer. Every problem weighs the same."""
    values = np.array([answers.get(name, 0.5) for name in truth])
    same = np.array(list(truth.values()))
    verdicts, weights = np.sign(values - 0.5), np.full(len(same), 1 / len(same))
    scores = {"c_at_1": metrics.c_at_1(verdicts, same, weights)}
    if year == 2013:
        # A right N counts as much as a right Y.
        right, given = int((verdicts == np.where(same, 1, -1)).sum()), int((verdicts != 0).sum())
        scores["precision"], scores["recall"] = right / max(given, 1), right / len(same)
        scores["f1"] = 2 * right / (given + len(same))
    if same.all() or not same.any():
        return scores
    scores = {"auc": metrics.auc(values, same), **scores}
    if year < 2020:
        return scores | {"final_score": scores["auc"] * scores["c_at_1"]}
    accepted, answered = verdicts > 0, verdicts != 0
    scores["f05u"] = metrics.f05u(verdicts, same, weights)
    counted = int(accepted.sum() + (answered & same).sum())
    scores["f1"] = 2 * (accepted & same).sum() / max(counted, 1)
    of_four = float(np.mean(list(scores.values())))
    if year == 2020:
        return scores | {"overall": of_four}
    scores["brier_complement"] = 1 - metrics.brier(values, same, weights)
    return scores | {"overall": float(np.mean(list(scores.values()))), "overall_2020": of_four}
