"""The accuracy of an attribution method, and how it depends on the amount of text."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from operator import call
from typing import Any

import numpy as np

from whosehand.arrays import Array
from whosehand.decisions.attribute import Attributor, winners
from whosehand.errors import InputError
from whosehand.evaluation import accuracy
from whosehand.evaluation.splits import Split
from whosehand.features.passages import evenly
from whosehand.parallel import run_tasks
from whosehand.results.evaluation import NO_ANSWER, CurvePoint, EvaluationResult, Mistake
from whosehand.scorers.base import Method
from whosehand.trials.training import Training

_QUESTIONED_LENGTHS = (250, 500, 1000, 2000, 5000, 10_000, 20_000)
_KNOWN_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2)
_MUCH_KNOWN, _SHARES_OF_MUCH = 2_000_000, (1 / 128, 1 / 32, 1 / 8)
"""Past so many characters, wider steps show more of the curve, and cost far less."""
_LEAST_KNOWN = 500
_MOST_CURVED = 500
"""Texts behind each point of a curve, whose standard error is then about 2 points."""


@dataclass(frozen=True)
class _Plan:
    method: Method
    calibrate: bool
    outsider_prior: float | None
    questioned_lengths: list[int]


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
    known_lengths = [length for length in known_lengths if curves and length >= _LEAST_KNOWN]
    questioned_lengths = [n for n in _QUESTIONED_LENGTHS if curves and n < typical_text]
    plan, masks = _Plan(method, calibrate, outsider_prior, questioned_lengths), _curved(splits)
    # The long tasks come first, so that the short ones fill the cores beside the last of them.
    folds = list(zip(splits, masks, strict=True))
    tasks: list[Callable[[], Any]] = [partial(_outcome, plan, *fold) for fold in folds]
    tasks += [partial(_with_less_known, method, *fold, n) for n in known_lengths for fold in folds]
    found: list[Any] = list(run_tasks(call, tasks, "Evaluating"))
    predicted, claimed, verdicts, by_questioned = (
        np.concatenate(column, axis=-1) for column in zip(*found[: len(splits)], strict=True)
    )
    curved = np.concatenate(masks)
    by_known = np.array([n for own in found[len(splits) :] for n in own]).reshape(-1, curved.sum())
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

    def curve(lengths: list[int], rows: Array, whole: int) -> tuple[CurvePoint, ...]:
        shares = np.vstack([rows == truth[curved], right[curved]]).mean(axis=1).tolist()
        return tuple(map(CurvePoint, [*lengths, whole], shares, strict=True)) if curves else ()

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
        by_questioned_length=curve(questioned_lengths, by_questioned, typical_text),
        by_known_length=curve(known_lengths, by_known, typical_author),
        mistakes=mistakes,
    )


def _curved(splits: list[Split]) -> list[Array]:
    """Masks of the texts behind the curves. Each fold costs fits, so the first ones supply them."""
    masks, wanted = [], _MOST_CURVED
    for split in splits:
        masks.append(np.zeros(len(split.texts), bool))
        masks[-1][evenly(range(len(split.texts)), wanted)] = True
        wanted -= int(masks[-1].sum())
    return masks


def _outcome(plan: _Plan, split: Split, curved: Array) -> tuple[Array, ...]:
    """Predictions, their probabilities, the verdicts, and the predictions for shorter texts."""
    attributor = Attributor.fit(plan.method, split.training, plan.calibrate)
    scores = attributor.scorer.scores(split.texts)
    answers = attributor.judge([""] * len(split.texts), split.texts, scores, 1, plan.outsider_prior)
    claimed = [
        answer.candidates[0].probability if answer.candidates else None for answer in answers
    ]
    texts = list(compress(split.texts, curved))
    shortened = np.zeros((len(plan.questioned_lengths), len(texts)), int)
    for row, length in zip(shortened, plan.questioned_lengths if texts else (), strict=False):
        row[:] = winners(attributor.scorer.scores([text[:length] for text in texts]))
    verdicts = np.array([answer.verdict for answer in answers])
    return winners(scores), np.array(claimed, float), verdicts, shortened


def _with_less_known(method: Method, split: Split, curved: Array, characters: int) -> Array:
    if texts := list(compress(split.texts, curved)):
        with suppress(InputError):  # too little may be left for the method to count anything
            return winners(method.fit(_cut(split.training, characters)).scores(texts))
    return np.full(len(texts), -1)


def _cut(training: Training, characters: int) -> Training:
    """Each author's first `characters`, taken from their texts in order."""
    left = [characters] * len(training.authors)
    texts = []
    for text, label in zip(training.texts, training.labels.tolist(), strict=True):
        texts.append(text[: left[label]])
        left[label] -= len(texts[-1])
    return replace(training, texts=texts).subset(np.array([bool(text) for text in texts]))[0]
