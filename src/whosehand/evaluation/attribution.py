"""The accuracy of an attribution method, and how it depends on the amount of text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil

import numpy as np

from whosehand.arrays import Array
from whosehand.decisions.attribute import Attributor, winners
from whosehand.errors import InputError
from whosehand.evaluation import accuracy
from whosehand.evaluation.splits import Split
from whosehand.parallel import run_tasks
from whosehand.results.evaluation import NO_ANSWER, CurvePoint, EvaluationResult, Mistake
from whosehand.scorers.base import Method
from whosehand.trials.training import Training

_QUESTIONED_LENGTHS = (250, 500, 1000, 2000, 5000, 10_000, 20_000)
_KNOWN_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2)
_MUCH_KNOWN, _SHARES_OF_MUCH = 2_000_000, (1 / 64, 1 / 16, 1 / 4)
"""Past so many characters, wider steps show more of the curve, and cost a third as much."""
_LEAST_KNOWN = 500
_MOST_CURVED = 600
"""Texts behind each point of a curve, whose standard error is then 2 points at most."""


@dataclass(frozen=True)
class _Plan:
    method: Method
    calibrate: bool
    outsider_prior: float | None
    questioned_lengths: list[int]
    known_lengths: list[int]
    stride: int
    """The curves take one text in so many."""


def evaluate_attribution(
    method: Method,
    splits: list[Split],
    protocol: str,
    calibrate: bool,
    outsider_prior: float | None,
    curves: bool,
    documents: Sequence[str] = (),
) -> EvaluationResult:
    """Given the `documents` that the splits' places refer to, it lists the mistakes."""
    authors = splits[0].training.authors
    typical_text = int(np.median([len(text) for split in splits for text in split.texts]))
    typical_author = int(np.median([sum(map(len, own)) for own in splits[0].training.by_author()]))
    shares = _SHARES_OF_MUCH if typical_author * len(authors) > _MUCH_KNOWN else _KNOWN_SHARES
    known_lengths = [int(float(f"{typical_author * share:.2g}")) for share in shares]
    plan = _Plan(
        method,
        calibrate,
        outsider_prior,
        [length for length in _QUESTIONED_LENGTHS if curves and length < typical_text],
        [length for length in known_lengths if curves and length >= _LEAST_KNOWN],
        ceil(sum(len(split.texts) for split in splits) / _MOST_CURVED),
    )
    outcomes = run_tasks(partial(_outcome, plan), splits, "Evaluating")
    predicted, claimed, verdicts, by_questioned, by_known = (
        np.concatenate(column, axis=-1) for column in zip(*outcomes, strict=True)
    )
    truth = np.concatenate([split.truth for split in splits])
    right, attributed = predicted == truth, verdicts == "attributed"
    places, names = np.concatenate([split.places for split in splits]), [*authors, NO_ANSWER]
    wrong = [row for row in np.lexsort((places, -claimed, ~attributed)) if not right[row]]
    mistakes = tuple(
        Mistake(
            *(documents[places[row]], names[truth[row]], names[predicted[row]], str(verdicts[row])),
            None if np.isnan(claimed[row]) else float(claimed[row]),
        )
        for row in (wrong if documents else ())
    )

    curved = np.concatenate([np.arange(len(split.texts)) % plan.stride == 0 for split in splits])

    def curve(lengths: list[int], rows: Array, whole: int) -> tuple[CurvePoint, ...]:
        shares = np.vstack([rows == truth[curved], right[curved]]).mean(axis=1).tolist()
        return tuple(map(CurvePoint, [*lengths, whole], shares)) if curves else ()

    return EvaluationResult(
        accuracy=float(right.mean()),
        interval=accuracy.wilson_interval(int(right.sum()), len(right)),
        macro_f1=accuracy.macro_f1(truth, predicted),
        texts=len(truth),
        protocol=protocol,
        recall={authors[label]: float(right[truth == label].mean()) for label in np.unique(truth)},
        confusion=accuracy.confusion(truth, predicted, authors),
        attributed=float(attributed.mean()),
        attributed_accuracy=float(right[attributed].mean()) if attributed.any() else None,
        reliability=accuracy.reliability(claimed, right),
        by_questioned_length=curve(plan.questioned_lengths, by_questioned, typical_text),
        by_known_length=curve(plan.known_lengths, by_known, typical_author),
        mistakes=mistakes,
    )


def _outcome(plan: _Plan, split: Split) -> tuple[Array, ...]:
    """Predictions, their probabilities, the verdicts, and the two curves' predictions."""
    attributor = Attributor.fit(plan.method, split.training, plan.calibrate)
    scores = attributor.scorer.scores(split.texts)
    answers = attributor.judge([""] * len(split.texts), split.texts, scores, 1, plan.outsider_prior)
    claimed = [
        answer.candidates[0].probability if answer.candidates else None for answer in answers
    ]
    curved = split.texts[:: plan.stride]
    by_questioned = [
        winners(attributor.scorer.scores([text[:length] for text in curved]))
        for length in plan.questioned_lengths
    ]
    by_known = [
        _with_less_known(plan.method, split.training, curved, n) for n in plan.known_lengths
    ]
    return (
        winners(scores),
        np.array(claimed, float),
        np.array([answer.verdict for answer in answers]),
        *(np.array(rows, int).reshape(-1, len(curved)) for rows in (by_questioned, by_known)),
    )


def _with_less_known(
    method: Method, training: Training, texts: list[str], characters: int
) -> Array:
    try:
        return winners(method.fit(_cut(training, characters)).scores(texts))
    except InputError:  # too little is left for the method to count anything
        return np.full(len(texts), -1)


def _cut(training: Training, characters: int) -> Training:
    """Each author's first `characters`, taken from their texts in order."""
    left = [characters] * len(training.authors)
    texts = []
    for text, label in zip(training.texts, training.labels.tolist(), strict=True):
        texts.append(text[: left[label]])
        left[label] -= len(texts[-1])
    return replace(training, texts=texts).subset(np.array([bool(text) for text in texts]))[0]
