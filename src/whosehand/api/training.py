"""`train`: fit once, and ask many times."""

from typing import Unpack

from whosehand.api.analysis import analysing
from whosehand.api.attribution import attribution_model
from whosehand.api.model import Model
from whosehand.api.options import MethodOptions
from whosehand.files import StrPath, refuse_inputs
from whosehand.reading import CorpusLike


def train(
    known: CorpusLike,
    output: StrPath | None = None,
    *,
    calibrate: bool = False,
    reference: CorpusLike | None = None,
    **options: Unpack[MethodOptions],
) -> Model:
    """Fit a model to known texts, and save it if `output` is given."""
    with analysing("train", options, MethodOptions, calibrate=calibrate) as analysis:
        corpus = analysis.read_known(known)
        refuse_inputs([] if output is None else [output], analysis.inputs)
        model = attribution_model(analysis, corpus, calibrate, reference)
    if output is not None:
        model.save(output)
    return model
