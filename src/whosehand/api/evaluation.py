"""`evaluate` and `grid`: how well does a method do on given material?"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.attribution import chosen_prior
from whosehand.api.known import lopsided, method_for, screened_training
from whosehand.api.tasks import is_verification
from whosehand.checks.screening import is_empty
from whosehand.corpus import Corpus, Finding
from whosehand.decisions.attribute import require_candidates
from whosehand.errors import OptionError, require_whole_number
from whosehand.evaluation import delta_sweep
from whosehand.evaluation.attribution import evaluate_attribution
from whosehand.evaluation.grid import LENGTHS, SIZES, accuracy_grids
from whosehand.evaluation.splits import Split, given_split, held_out_splits
from whosehand.options import documented
from whosehand.options.kinds import COUNTS, require_percentage
from whosehand.reading import CorpusLike
from whosehand.results.evaluation import EvaluationResult
from whosehand.results.grid import DeltaGrid, GridResult
from whosehand.scorers.cng import Cng
from whosehand.scorers.delta import Delta
from whosehand.scorers.methods import METHODS, settings_of
from whosehand.wording import counted
lazy from whosehand.api.verification_evaluation import evaluate_verification, verification_grid
lazy from whosehand.results.evaluation import VerificationEvaluation
lazy from whosehand.results.grid import VerificationGrid

MOST_AUTHORS_STEPPED = 100


@documented
def evaluate(
    known: CorpusLike,
    *,
    test: CorpusLike | None = None,
    task: str | None = None,
    closed_set: bool = False,
    outsider_prior: float | None = None,
    calibrate: bool = False,
    no_curves: bool = False,
    reference: CorpusLike | None = None,
    author: str | None = None,
    pairs: CorpusLike | None = None,
    threshold_from: CorpusLike | None = None,
    **options: Any,
) -> EvaluationResult | VerificationEvaluation:
    """Measure a method on `test`, or else on whole known works held out in five folds."""
    own = {
        "closed_set": closed_set,
        "calibrate": calibrate,
        "no_curves": no_curves,
        "outsider_prior": outsider_prior,
    }
    with analysing("evaluate", options, task=task, author=author, **own) as analysis:
        verifying: dict[str, Any] = {
            "author": author,
            "pairs": pairs,
            "threshold_from": threshold_from,
        }
        corpus = analysis.read_known(known)
        if is_verification(analysis, task, verifying, own):
            return evaluate_verification(analysis, corpus, test, reference=reference, **verifying)
        method = method_for(analysis, reference)
        splits, protocol, documents = splits_for(analysis, corpus, test)
        require_candidates(splits[0].training)
        analysis.findings += lopsided(method, splits[0].training)
        calibrate = calibrate or METHODS[method.name].calibrated
        result = evaluate_attribution(
            method,
            splits,
            protocol,
            calibrate,
            chosen_prior(analysis, calibrate),
            not no_curves,
            documents,
        )
        return analysis.finish(result, settings_of(method))


@documented
def grid(
    known: CorpusLike,
    *,
    test: CorpusLike | None = None,
    task: str | None = None,
    position: str | Iterable[str] | None = None,
    n: int | Iterable[int] | None = None,
    L: int | Iterable[int] | None = None,
    culling: float | Iterable[float] | None = None,
    by_authors: bool = False,
    reference: CorpusLike | None = None,
    author: str | None = None,
    threshold_from: CorpusLike | None = None,
    **options: Any,
) -> GridResult | DeltaGrid | VerificationGrid:
    """Accuracy for each n and L; by default, for those of the method's paper.

    To attribute it tries CNG, and to verify the threshold method. For Delta it tries L and culling.
    """
    sizes, lengths = axis("-n", n), axis("-L", L)
    positions = _positions(position)
    own = {
        "position": comma_separated(positions),
        "n": comma_separated(sizes),
        "L": comma_separated(lengths),
    }
    cullings = axis("--culling", culling, require_percentage)
    own |= {"culling": comma_separated(cullings), "task": task, "author": author}
    with analysing("grid", options, by_authors=by_authors, **own) as analysis:
        verifying: dict[str, Any] = {"author": author, "threshold_from": threshold_from}
        corpus = analysis.read_known(known)
        if is_verification(
            analysis, task, verifying, {"by_authors": by_authors, "culling": culling}
        ):
            axes = positions, sizes, lengths
            return verification_grid(
                analysis, corpus, test, *axes, reference=reference, **verifying
            )
        if len(positions) > 1:
            raise OptionError(
                "Only --task verify tries several positions. Give one at a time.", "position"
            )
        chosen = {"position": positions[0]} if positions else {}
        method = method_for(analysis, reference, method=Cng.name, **chosen)
        if isinstance(method, Delta):
            return _delta_grid(analysis, corpus, test, method, sizes, lengths, cullings)
        if not isinstance(method, Cng):
            raise OptionError(f"grid takes --method cng or delta, not {method.name}.", "method")
        if cullings:
            raise OptionError("--method cng would ignore --culling. Use --method delta.", "culling")
        splits, protocol, _ = splits_for(analysis, corpus, test)
        require_candidates(splits[0].training)
        authors = splits[0].training.authors
        if by_authors and len(authors) > MOST_AUTHORS_STEPPED:
            raise OptionError(
                f"--by-authors takes at most {MOST_AUTHORS_STEPPED} authors.", "by_authors"
            )
        counts = range(2 if by_authors else len(authors), len(authors) + 1)
        grids = accuracy_grids(method, splits, sizes or SIZES, lengths or LENGTHS, counts)
        result = GridResult(
            cells=grids[-1].cells,
            texts=grids[-1].texts,
            protocol=protocol,
            authors=tuple(authors),
            by_authors=tuple(grids) if by_authors else (),
        )
        settings = {k: v for k, v in settings_of(method).items() if k not in ("n", "L")}
        return analysis.finish(result, settings)


def _delta_grid(
    analysis: Analysis,
    corpus: Corpus,
    test: CorpusLike | None,
    method: Delta,
    sizes: list[int],
    lengths: list[int],
    cullings: list[float],
) -> DeltaGrid:
    if analysis.stated.get("by_authors"):
        raise OptionError("--method delta would ignore --by-authors. Leave it out.", "by_authors")
    if sizes[1:]:
        raise OptionError("For Delta, grid tries L and culling. Give one -n at a time.", "n")
    method = replace(method, n=sizes[0]) if sizes else method
    splits, protocol, _ = splits_for(analysis, corpus, test)
    require_candidates(splits[0].training)
    axes = lengths or delta_sweep.LENGTHS, cullings or delta_sweep.CULLINGS
    result = DeltaGrid(
        cells=delta_sweep.accuracy_sweep(method, splits, *axes),
        texts=sum(len(split.texts) for split in splits),
        protocol=protocol,
        authors=tuple(splits[0].training.authors),
    )
    settings = {k: v for k, v in settings_of(method).items() if k not in ("L", "culling")}
    return analysis.finish(result, settings)


def splits_for(
    analysis: Analysis, corpus: Corpus, test: CorpusLike | None
) -> tuple[list[Split], str, list[str]]:
    """What to train and test on, words that say so, and the names of the texts by their places."""
    training, known = screened_training(analysis, corpus)
    if test is not None:
        tested = analysis.read(test, "known", "test")
        analysis.findings += [finding for found in known.screen(tested) for finding in found]
        authors = [document.author or "" for document in tested.documents]
        names = [document.id for document in tested.documents]
        return [given_split(training, tested.texts, authors)], "on the test set", names
    splits = held_out_splits(training)
    if untested := len(training.texts) - sum(len(split.texts) for split in splits):
        message = f"{counted(untested, 'text')} went untested, being their author's only work."
        analysis.findings.append(Finding("untested", "note", message, "Add a second work."))
    protocol = f"with whole works held out in {counted(len(splits), 'fold')}"
    tried = len({label for split in splits for label in split.truth.tolist()})
    if tried < len(training.authors):
        protocol += f", but for only {tried} of the {len(training.authors)} authors"
    return splits, protocol, [d.id for d in corpus.documents if not is_empty(d)]


def axis(
    option: str, values: Any, require: Callable[[str, Any], None] = require_whole_number
) -> list[Any]:
    """One value or several, or a list as the command takes it, in rising order."""
    if isinstance(values, str):
        try:
            values = COUNTS.parse(values)
        except ValueError as error:
            raise OptionError(f"{option}: {error}", option.lstrip("-")) from None
    listed = [] if values is None else list(values) if isinstance(values, Iterable) else [values]
    for value in listed:
        require(option, value)
    return sorted({int(value) if value == int(value) else float(value) for value in listed})


def _positions(values: str | Iterable[str] | None) -> list[str]:
    listed = values.split(",") if isinstance(values, str) else values or []
    return list(dict.fromkeys(str(value).strip() for value in listed))


def comma_separated(values: Sequence[object]) -> str | None:
    return ",".join(map(str, values)) or None
