"""From a corpus of known texts to what the methods train on."""

from typing import Any

from whosehand.api.analysis import Analysis
from whosehand.attribution.methods import attribution_method
from whosehand.attribution.scorer import Method
from whosehand.attribution.training import Training
from whosehand.corpus import Corpus
from whosehand.errors import InputError
from whosehand.evidence.screening import KnownTexts
from whosehand.reading import CorpusLike
from whosehand.results.wording import listed


def screened_training(analysis: Analysis, corpus: Corpus) -> tuple[Training, KnownTexts]:
    """Near-duplicates count as one work. Empty texts are reported, and left out."""
    known = KnownTexts.of(corpus)
    analysis.findings += known.findings(corpus)
    documents = corpus.documents
    kept = [
        i for i, document in enumerate(documents) if document.text and not document.text.isspace()
    ]
    training = Training.of(
        [documents[i].text for i in kept],
        [documents[i].author or "" for i in kept],
        known.works(corpus)[kept],
    )
    if silent := corpus.by_author().keys() - set(training.authors):
        raise InputError(
            f"All the known texts of {listed(sorted(silent))} are empty. "
            "Restore them, or take the author out."
        )
    return training, known


def method_for(analysis: Analysis, reference: CorpusLike | None, **defaults: Any) -> Method:
    """The attribution method that the options ask for, with its reference texts read."""
    options = defaults | analysis.method_options
    if reference is not None:
        options["reference"] = analysis.read(reference, "any", "reference").texts
    return attribution_method(options)
