"""The error rates of a verification method, and the threshold method's for each n and L."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.metrics import charted, measured
from whosehand.decisions.case import VerificationTraining
from whosehand.decisions.comparisons import Comparisons
from whosehand.decisions.threshold.method import Threshold, ladder, own_texts
from whosehand.decisions.threshold.own_texts import OwnDistances, distances_at
from whosehand.distances.profiles import ProfileIndex
from whosehand.errors import InputError
from whosehand.evaluation.splits import FOLDS
from whosehand.features.counting import profile_of
from whosehand.features.letters import visible_length
from whosehand.parallel import run_tasks
from whosehand.results.evaluation import VerificationEvaluation
from whosehand.results.grid import VerificationCell, mark
from whosehand.trials.scores import nearest

POSITIONS = ("initial", "medial", "final", "word")
SIZES = (2, 3)
LENGTHS = (50, 100, 200, 500, 700)
"""The positional paper's."""


@dataclass(frozen=True)
class Fold:
    """What to learn from, and texts from outside it with their true authors."""

    case: VerificationTraining
    texts: list[str]
    authors: list[str]

    @property
    def lengths(self) -> Array:
        return np.array([visible_length(text) for text in self.texts])

    @property
    def same(self) -> Array:
        """Texts in rows, and the authors to verify in columns."""
        same: Array = np.array(self.authors, object)[:, None] == np.array(self.case.authors, object)
        return same


def held_out_folds(case: VerificationTraining) -> list[Fold]:
    """Each fold holds out some works of the candidates, and some other writers altogether."""
    writers = case.writers
    others = np.setdiff1d(np.arange(len(writers.authors)), case.candidates)
    own = np.isin(writers.labels, case.candidates)
    folds = [held & own for held in writers.folds(FOLDS) if (held & own).any()]
    if not folds:
        raise InputError(
            "No work can be held out, since no author to verify has two. Add works, or name test "
            "texts with --test. Pieces of one work would give a flattering figure."
        )
    trials = []
    for fold, held in enumerate(folds):
        if len(others) > 1:
            held = held | np.isin(writers.labels, others[fold :: len(folds)])
        kept, present = writers.subset(~held)
        unlabelled = int((present >= len(writers.authors) - case.unlabelled).sum())
        candidates = present.searchsorted(case.candidates).tolist()
        rest = replace(case, writers=kept, candidates=candidates, unlabelled=unlabelled)
        texts = [writers.texts[index] for index in held.nonzero()[0]]
        trials.append(Fold(rest, texts, [writers.authors[n] for n in writers.labels[held]]))
    return trials


def require_both_kinds(same: Array) -> None:
    if same.all() or not same.any():
        missing = "someone else" if same.any() else "an author to verify"
        raise InputError(
            f"No tested text is by {missing}, so an error rate cannot be measured. Add such "
            "texts to the known or the test texts, and spell each label alike in both.",
        )


def evaluation_of(
    compared_groups: Sequence[Comparisons], same: Array, protocol: str
) -> VerificationEvaluation:
    """A text that got no figures counts as evidence for neither side."""
    texts, same = len(same), same.ravel()
    scores = np.nan_to_num(np.concatenate([w.scores.ravel() for w in compared_groups]))
    verdicts = np.concatenate([comparisons.verdicts().ravel() for comparisons in compared_groups])
    ratios = None
    if any(comparisons.log10_lrs is not None for comparisons in compared_groups):
        parts = [w.scores * 0 if w.log10_lrs is None else w.log10_lrs for w in compared_groups]
        ratios = np.nan_to_num(np.concatenate(parts).ravel())
    return VerificationEvaluation(
        metrics=measured(scores, ratios, verdicts, same),
        texts=texts,
        protocol=protocol,
        trials=charted(scores, ratios, same),
    )


def threshold_grid(
    methods: Sequence[Threshold], trials: Sequence[Fold], sizes: Sequence[int]
) -> list[VerificationCell]:
    """Each method at each of the ascending values of L, counting once for them all."""
    methods = [replace(method, L=sizes[-1]) for method in methods]
    same = np.concatenate([trial.same for trial in trials])
    rates = [
        (method, L, float((margin[same] >= 0).mean()), float((margin[~same] < 0).mean()))
        for method, margins in zip(
            methods, run_tasks(partial(_margins, trials, sizes), methods, "Trying"), strict=True
        )
        for L, margin in zip(sizes, margins, strict=True)
    ]
    best = max(accepted + rejected for *_, accepted, rejected in rates) / 2
    return [
        VerificationCell(m.spec.position, m.spec.n, L, (a + r) / 2, a, r, mark((a + r) / 2, best))
        for m, L, a, r in rates
    ]


def _margins(trials: Sequence[Fold], sizes: Sequence[int], method: Threshold) -> Array:
    """The threshold less the distance, by L, text and author."""
    margins = []
    for trial in trials:
        index, own = method.index(trial.case), own_texts(trial.case)

        def distances(texts: Sequence[str], index: ProfileIndex = index) -> Array:
            rows = [distances_at(index, profile_of(t, method.spec, method.L), sizes) for t in texts]
            return np.array(rows)

        if method.threshold_from is None:
            rungs = ladder(own, trial.lengths)
            measures = (OwnDistances(texts, method.spec, sizes, method.distance) for texts in own)
            limits = np.array([[_largest(m.at(rung)[0]) for rung in rungs] for m in measures])
            limits = limits.transpose(1, 2, 0)[nearest(np.array(rungs), trial.lengths)]
        else:
            named = enumerate(method.named_texts(author) for author in trial.case.authors)
            limits = np.array([_largest(distances(texts)[..., at]) for at, texts in named]).T
        margins.append(limits - distances(trial.texts))
    return np.concatenate(margins).transpose(1, 0, 2)


def _largest(distances: Array) -> Array:
    largest: Array = np.fmax.reduce(distances, initial=np.nan)
    return largest
