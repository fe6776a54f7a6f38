"""`evaluate` and `grid` with --task verify."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from whosehand.api.analysis import Analysis
from whosehand.api.material import Material
from whosehand.api.verification import compared_groups
from whosehand.corpus import Corpus
from whosehand.decisions.comparisons import Comparisons
from whosehand.decisions.threshold.method import Threshold
from whosehand.decisions.verify import fit_verifier
from whosehand.errors import OptionError
from whosehand.evaluation import verification
from whosehand.evaluation.verification import Fold, held_out_folds, require_both_kinds
from whosehand.parallel import run_tasks
from whosehand.reading import CorpusLike
from whosehand.results.evaluation import VerificationEvaluation
from whosehand.results.grid import VerificationGrid
from whosehand.scorers.methods import settings_of
from whosehand.wording import counted


def evaluate_verification(
    analysis: Analysis, corpus: Corpus, test: CorpusLike | None, **given: Any
) -> VerificationEvaluation:
    material = Material.read(analysis, corpus, **given)
    trials, protocol, tested = _trials(analysis, material, test)
    same = np.concatenate([trial.same for trial in trials])
    if tested is None:
        compared = list(run_tasks(partial(_compared, material.method), trials, "Evaluating"))
    else:
        groups, compared = map(list, zip(*compared_groups(analysis, material, tested), strict=True))
        same = same[np.concatenate(groups)]
    result = verification.evaluation_of(compared, same, protocol)
    return analysis.finish(result, settings_of(material.method))


def verification_grid(
    analysis: Analysis,
    corpus: Corpus,
    test: CorpusLike | None,
    positions: Sequence[str],
    sizes: Sequence[int],
    lengths: Sequence[int],
    **given: Any,
) -> VerificationGrid:
    material = Material.read(analysis, corpus, method=Threshold.name, **given)
    method = material.method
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
    trials, protocol, tested = _trials(analysis, material, test)
    if tested is not None:
        analysis.findings += [f for found in material.known.screen(tested) for f in found]
    result = VerificationGrid(
        cells=tuple(verification.threshold_grid(methods, trials, lengths or verification.LENGTHS)),
        texts=sum(len(trial.texts) for trial in trials),
        protocol=protocol,
        authors=tuple(material.authors),
    )
    varied = ("n", "L", "position")
    return analysis.finish(
        result, {k: v for k, v in settings_of(method).items() if k not in varied}
    )


def _trials(
    analysis: Analysis, material: Material, test: CorpusLike | None
) -> tuple[list[Fold], str, Corpus | None]:
    """What to learn from and test on, words that say so, and the test set if there is one."""
    tested = None if test is None else analysis.read(test, "known", "test")
    if tested is None:
        trials = held_out_folds(material.case())
        protocol = f"with whole works held out in {counted(len(trials), 'fold')}"
    else:
        authors = [document.author or "" for document in tested.documents]
        trials, protocol = [Fold(material.case(), tested.texts, authors)], "on the test set"
    require_both_kinds(np.concatenate([trial.same for trial in trials]))
    return trials, protocol, tested


def _compared(method: Any, trial: Fold) -> Comparisons:
    comparisons = fit_verifier(method, trial.case, trial.lengths).compare(trial.texts)
    comparisons.own_range = None  # a closure, which could not come back from a cluster
    return comparisons
