"""`evaluate` and `grid` with --task verify."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from whosehand.api.analysis import Analysis
from whosehand.api.inquiry import Inquiry
from whosehand.api.verification import weighings
from whosehand.corpus import Corpus
from whosehand.decisions.ratings import Weighing
from whosehand.decisions.threshold.method import Threshold
from whosehand.decisions.verify import fit_verifier
from whosehand.errors import OptionError
from whosehand.evaluation import verification
from whosehand.evaluation.verification import Trial, held_out_trials, require_both_kinds
from whosehand.parallel import run_tasks
from whosehand.reading import CorpusLike
from whosehand.results.evaluation import VerificationEvaluation
from whosehand.results.grid import VerificationGrid
from whosehand.scorers.methods import settings_of
from whosehand.wording import counted


def evaluate_verification(
    analysis: Analysis, corpus: Corpus, test: CorpusLike | None, **given: Any
) -> VerificationEvaluation:
    inquiry = Inquiry.read(analysis, corpus, **given)
    trials, protocol, tested = _trials(analysis, inquiry, test)
    same = np.concatenate([trial.same for trial in trials])
    if tested is None:
        weighed = list(run_tasks(partial(_weighed, inquiry.method), trials, "Evaluating"))
    else:
        groups, weighed = map(list, zip(*weighings(analysis, inquiry, tested), strict=True))
        same = same[np.concatenate(groups)]
    result = verification.evaluation_of(weighed, same, protocol)
    return analysis.finish(result, settings_of(inquiry.method))


def verification_grid(
    analysis: Analysis,
    corpus: Corpus,
    test: CorpusLike | None,
    positions: Sequence[str],
    sizes: Sequence[int],
    lengths: Sequence[int],
    **given: Any,
) -> VerificationGrid:
    inquiry = Inquiry.read(analysis, corpus, method=Threshold.name, **given)
    method = inquiry.method
    if not isinstance(method, Threshold):
        raise OptionError(
            f"grid tries n and L for --method threshold, not for {method.name}.", "method"
        )
    if not positions:
        positions = verification.POSITIONS if method.position != "any" else ["any"]
    methods = [
        replace(method, position=position, n=n)
        for position in positions
        for n in sizes or verification.SIZES
    ]
    trials, protocol, tested = _trials(analysis, inquiry, test)
    if tested is not None:
        analysis.findings += [f for found in inquiry.known.screen(tested) for f in found]
    result = VerificationGrid(
        cells=tuple(verification.threshold_grid(methods, trials, lengths or verification.LENGTHS)),
        texts=sum(len(trial.texts) for trial in trials),
        protocol=protocol,
        authors=tuple(inquiry.authors),
    )
    varied = ("n", "L", "position")
    return analysis.finish(
        result, {k: v for k, v in settings_of(method).items() if k not in varied}
    )


def _trials(
    analysis: Analysis, inquiry: Inquiry, test: CorpusLike | None
) -> tuple[list[Trial], str, Corpus | None]:
    """What to learn from and test on, words that say so, and the test set if there is one."""
    tested = None if test is None else analysis.read(test, "known", "test")
    if tested is None:
        trials = held_out_trials(inquiry.case())
        protocol = f"with whole works held out in {counted(len(trials), 'fold')}"
    else:
        authors = [document.author or "" for document in tested.documents]
        trials, protocol = [Trial(inquiry.case(), tested.texts, authors)], "on the test set"
    require_both_kinds(np.concatenate([trial.same for trial in trials]))
    return trials, protocol, tested


def _weighed(method: Any, trial: Trial) -> Weighing:
    weighing = fit_verifier(method, trial.case, trial.lengths).weigh(trial.texts)
    weighing.own_range = None  # a closure, which could not come back from a cluster
    return weighing
