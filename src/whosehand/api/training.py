"""`train`: fit once, and ask many times."""

from typing import Any, Unpack

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.attribution import attribution_model
from whosehand.api.model import Model, new_model
from whosehand.api.options import MethodOptions
from whosehand.api.tasks import is_verification
from whosehand.attribution.methods import settings_of
from whosehand.corpus import Corpus
from whosehand.files import StrPath, refuse_inputs
from whosehand.reading import CorpusLike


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
    **options: Unpack[MethodOptions],
) -> Model:
    """Fit a model to known texts, and save it if `output` is given.

    Args:
        task: "attribute" or "verify". By default the method and the other options tell, and a
            model of the default method serves both.
    """
    own = {"task": task, "calibrate": calibrate, "author": author}
    with analysing("train", options, MethodOptions, **own) as analysis:
        verifying = {"author": author, "pairs": pairs, "threshold_from": threshold_from}
        corpus = analysis.read_known(known)
        refuse_inputs([] if output is None else [output], analysis.inputs)
        if is_verification(analysis, task, verifying, {"calibrate": calibrate}):
            model = _verification_model(analysis, corpus, reference=reference, **verifying)
        else:
            model = attribution_model(analysis, corpus, calibrate, reference)
    if output is not None:
        model.save(output)
    return model


def _verification_model(analysis: Analysis, corpus: Corpus, **given: Any) -> Model:
    from whosehand.api.inquiry import Inquiry

    inquiry = Inquiry.read(analysis, corpus, **given)
    return new_model(
        analysis,
        settings_of(inquiry.method),
        inquiry.known,
        verifier=inquiry.method.fit(inquiry.case()),
        background=inquiry.background_prints()[0] if inquiry.reference or inquiry.pairs else None,
    )
