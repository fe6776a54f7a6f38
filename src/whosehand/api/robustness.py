"""`robustness`: does the answer hold across methods and settings?"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from whosehand.api.analysis import analysing
from whosehand.api.attribution import screened_answers
from whosehand.api.evaluation import axis, comma_separated
from whosehand.api.fitted import new_model
from whosehand.api.known import screened_training
from whosehand.arrays import Array
from whosehand.decisions.attribute import Attributor, winners
from whosehand.evaluation.robustness import CULLINGS, LENGTHS, Plan, tried_settings
from whosehand.evaluation.splits import FOLDS, held_out_splits
from whosehand.options import documented
from whosehand.options.kinds import require_percentage
from whosehand.reading import CorpusLike
from whosehand.results.attribution import Attribution
from whosehand.results.robustness import RobustnessResult, Standing
from whosehand.scorers.delta import Delta
from whosehand.scorers.methods import chosen_method


@documented
def robustness(
    known: CorpusLike,
    questioned: CorpusLike,
    *,
    L: int | Iterable[int] | None = None,
    culling: float | Iterable[float] | None = None,
    closed_set: bool = False,
    **options: Any,
) -> RobustnessResult:
    """Each text's nearest author by the default method, Delta and CNG, under many settings."""
    lengths, cullings = axis("-L", L), axis("--culling", culling, require_percentage)
    own = {"L": comma_separated(lengths), "culling": comma_separated(cullings)}
    with analysing("robustness", options, closed_set=closed_set, **own) as analysis:
        axes = {"L": lengths or LENGTHS, "culling": cullings or CULLINGS}
        corpus = analysis.read_known(known)
        asked = analysis.read(questioned, "questioned")
        training, screen = screened_training(analysis, corpus)
        attributor = Attributor.fit(chosen_method({}), training, calibrate=True)
        model = new_model(analysis, {}, screen, attributor=attributor)
        answers = screened_answers(analysis, model, asked, 0 if closed_set else None)
        splits = held_out_splits(training) if training.folds(FOLDS) else []
        plan, delta = Plan(training, asked.texts, splits), Delta(**analysis.method_options)
        default = attributor.scorer.scores(asked.texts)
        tried = list(tried_settings(plan, default, delta, axes["L"], axes["culling"]))
        by_text = np.stack([one.scores for one in tried], axis=1)
        result = RobustnessResult(
            results=tuple(
                _standing(answer, scores, training.authors)
                for answer, scores in zip(answers, by_text, strict=True)
            ),
            settings=tuple(one.setting for one in tried),
            authors=tuple(training.authors),
            held_out=sum(len(split.texts) for split in splits),
        )
        return analysis.finish(result, axes)


def _standing(answer: Attribution, scores: Array, authors: Sequence[str]) -> Standing:
    # What the default method may not compare, such as another script or a copy, no method may.
    is_comparable = answer.log10_lr is not None and answer.verdict != "too_short"
    first = winners(scores) if is_comparable else np.full(len(scores), -1)
    second = np.where(first < 0, -1, (-scores).argsort(axis=1, kind="stable")[:, 1])
    names = np.array([*authors, None], object)
    verdict = answer.verdict, answer.author, answer.probability if is_comparable else None
    return Standing(
        answer.document, *verdict, answer.reason, tuple(names[first]), tuple(names[second])
    )
