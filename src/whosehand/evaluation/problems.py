"""Probabilities for separate verification problems, none of which may learn from its own texts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.metrics import probability
from whosehand.calibration.ratios import Ratios
from whosehand.checks.overlap import Fingerprints
from whosehand.decisions.case import Pair
from whosehand.decisions.pairs import Likeness, PairScorer, apart, calibrated, folds, guarded, lead
from whosehand.errors import InputError
from whosehand.features.folding import Folding
from whosehand.features.letters import visible_length
from whosehand.features.style_space import StyleSpace, blind_folding, damped, damping
from whosehand.parallel import run_tasks

FOLDS = 10
ASSUMED_LEAD = 1.7
"""Without labels: how many standard deviations a true author is taken to score above others."""
_LEAST_PROBLEMS = 5


def numbered(pairs: Sequence[Pair]) -> list[Pair]:
    """With a number for each text, which copies and near-copies share."""
    groups = iter(Fingerprints.of([t for pair in pairs for t in pair.texts]).groups().tolist())
    return [replace(pair, works=tuple(next(groups) for _ in pair.texts)) for pair in pairs]


def answers_by_training(batches: Iterable[list[Pair]], training: list[Pair]) -> dict[str, float]:
    """Problems that share a text with the training are answered in folds, without those pairs."""
    prints = Fingerprints.of([text for pair in training for text in pair.texts])
    answers: dict[str, float] = {}
    sharing: list[Pair] = []
    fitted = None
    for batch in batches:
        owners = [number for number, problem in enumerate(batch) for _ in problem.texts]
        asked = Fingerprints.of([text for problem in batch for text in problem.texts])
        shared = {owners[text] for text, _, _ in prints.copies(asked)}
        sharing += [batch[number] for number in sorted(shared)]
        if fresh := [problem for number, problem in enumerate(batch) if number not in shared]:
            fitted = fitted or calibrated(training)
            answers |= _answers(*fitted, fresh)
    if sharing:
        both = numbered([*training, *sharing])
        training, sharing = both[: len(training)], both[len(training) :]
        parts = [[sharing[index] for index in fold] for fold in folds(sharing, FOLDS)]
        for found in run_tasks(partial(_fold_answers, training), parts, "Answering in folds"):
            answers |= found
    return answers


def _fold_answers(training: list[Pair], problems: list[Pair]) -> dict[str, float]:
    kept = [training[index] for index in apart(training, problems).nonzero()[0]]
    return _answers(*calibrated(kept), problems)


def _answers(scorer: PairScorer, ratios: Ratios, problems: list[Pair]) -> dict[str, float]:
    """Unbounded, since bounds would tie the best answers, which PAN scores by rank."""
    lengths = np.array([visible_length(problem.questioned) for problem in problems])
    log10_lrs = ratios.unbounded(scorer.scores(problems)[:, None], lengths)
    return _by_name(problems, log10_lrs[:, 0])


def answers_without_labels(batches: Iterable[list[Pair]], sample: list[Pair]) -> dict[str, float]:
    """Compare each questioned text with its own known texts, and with those of other problems."""
    if len(sample) < _LEAST_PROBLEMS:
        raise InputError(
            f"Without --train, problems are each other's reference, and {_LEAST_PROBLEMS} are "
            f"needed, not {len(sample)}. Give --train, or use 'verify' with a reference."
        )
    known = [" ".join(problem.known) for problem in sample]
    several = [problem.known for problem in sample if len(problem.known) > 1]
    halves = [" ".join(own[first::2]) for first in (0, 1) for own in several]
    references = [_reference(known, halves, folding) for folding in (blind_folding(known), None)]
    answers: dict[str, float] = {}
    for batch in batches:
        leads = guarded(*(_leads(reference, batch) for reference in references))
        answers |= _by_name(batch, ASSUMED_LEAD * (leads - ASSUMED_LEAD / 2) / np.log(10))
    return answers


def _reference(known: list[str], halves: list[str], folding: Folding | None) -> Likeness:
    """Two halves of one problem's known texts stand for a same-author pair."""
    space, roots = StyleSpace.learn(known, folding)
    others = space.placed(roots)
    differences = np.subtract(*np.split(space.vectors(halves), 2)) if halves else others[:0]
    directions = damping(np.vstack([differences, space.faults(known)]) if folding else differences)
    return Likeness(space, directions, [damped(others, directions)])


def _leads(reference: Likeness, problems: list[Pair]) -> Array:
    known = reference.vectors([" ".join(problem.known) for problem in problems])
    questioned = reference.vectors([problem.questioned for problem in problems])
    return lead(np.vecdot(known, questioned)[:, None], questioned @ reference.rivals[0].T)[:, 0]


def _by_name(problems: Sequence[Pair], log10_lrs: Array) -> dict[str, float]:
    """A problem with an empty side goes unanswered."""
    chances = probability(log10_lrs.clip(-12, 12)).tolist()
    return {
        problem.id: chance
        if problem.questioned.strip() and any(map(str.strip, problem.known))
        else 0.5
        for problem, chance in zip(problems, chances, strict=True)
    }
