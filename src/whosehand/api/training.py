"""`train`: fit once, and ask many times."""

from typing import Any

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.attribution import attribution_model
from whosehand.api.fitted import Fitted, new_model
from whosehand.api.known import method_for, screened_training
from whosehand.api.material import Material
from whosehand.api.model import Model
from whosehand.api.tasks import is_verification
from whosehand.corpus import Corpus
from whosehand.decisions.attribute import require_candidates
from whosehand.decisions.case import VerificationTraining
from whosehand.decisions.verify import RatioVerifier, fit_verifier
from whosehand.files import MODEL, StrPath, refuse_loss
from whosehand.options import documented
from whosehand.reading import CorpusLike
from whosehand.scorers.methods import entry_of, settings_of


@documented
def train(
    known: CorpusLike,
    output: StrPath | None = None,
    *,
    task: str | None = None,
    calibrate: bool = False,
    reference: CorpusLike | None = None,
    author: str | None = None,
    pairs: CorpusLike | None = None,
    threshold_from: CorpusLike | None = None,
    **options: Any,
) -> Model:
    """Fit a model to known texts, and save it if `output` is given.

    A model of the default method serves both tasks.
    """
    own = {"task": task, "calibrate": calibrate, "author": author, "output": output}
    with analysing("train", options, **own) as analysis:
        verifying = {"author": author, "pairs": pairs, "threshold_from": threshold_from}
        corpus = analysis.read_known(known)
        if output is not None:
            refuse_loss(output, MODEL, analysis.inputs)
        is_default = entry_of(analysis.options).calibrated
        if is_default and reference is not None:
            task = task or "verify"
        if is_verification(analysis, task, verifying, {"calibrate": calibrate}):
            model = _verification_model(analysis, corpus, reference=reference, **verifying)
        elif is_default:
            model = _model_for_both(analysis, corpus, reference)
        else:
            model = attribution_model(analysis, corpus, calibrate, reference)
    if output is not None:
        model.save(output)
    return Model(**vars(model))


def _model_for_both(analysis: Analysis, corpus: Corpus, reference: CorpusLike | None) -> Fitted:
    """One fit and one calibration serve both tasks."""
    method = method_for(analysis, reference)
    training, known = screened_training(analysis, corpus)
    require_candidates(training)
    case = VerificationTraining(training, list(range(len(training.authors))))
    parts = vars(RatioVerifier.fit(method, case))
    return new_model(analysis, settings_of(method), known, case=case, **parts)


def _verification_model(analysis: Analysis, corpus: Corpus, **given: Any) -> Fitted:
    material = Material.read(analysis, corpus, **given)
    case = material.case()
    return new_model(
        analysis,
        settings_of(material.method),
        material.known,
        verifier=fit_verifier(material.method, case),
        case=case,
        background=material.background_prints()[0]
        if material.reference or material.pairs
        else None,
    )
