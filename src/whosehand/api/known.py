"""From a corpus of known texts to what the methods train on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from whosehand.api.analysis import Analysis
from whosehand.checks.damage import Damage
from whosehand.checks.screening import KnownTexts, is_empty
from whosehand.corpus import Corpus, Finding
from whosehand.errors import InputError, OptionError
from whosehand.features.selection import Selection
from whosehand.options import flag
from whosehand.parallel import ahead
from whosehand.reading import CorpusLike
from whosehand.scorers.base import Method
from whosehand.scorers.delta import Delta
from whosehand.scorers.methods import chosen_method
from whosehand.trials.training import Training
from whosehand.wording import listed


def screened_training(analysis: Analysis, corpus: Corpus) -> tuple[Training, KnownTexts]:
    training, known = training_while_screening(analysis, corpus)
    return training, known()


def training_while_screening(
    analysis: Analysis, corpus: Corpus
) -> tuple[Training, Callable[[], KnownTexts]]:
    """Near-duplicates count as one work. Empty texts are reported, and left out."""
    damage = ahead(partial(Damage.of, corpus.texts_by_author()), corpus.size)
    analysis.findings.append(lambda: [found.finding()] if (found := damage()) else [])
    known = KnownTexts.without_damage(corpus)
    analysis.findings += known.findings(corpus)
    documents = corpus.documents
    kept = [index for index, document in enumerate(documents) if not is_empty(document)]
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
    if size := analysis.options.get("sample_size"):
        analysis.findings += unsampled(corpus, Selection(sample_size=size))
    if scant := training.scant_authors:
        message = f"There is too little known text to recognise, or rule out, {listed(scant)}."
        remedy = "Add a few hundred words at least, or take the author out."
        analysis.findings.append(Finding("scant_author", "warning", message, remedy))
    return training, lambda: replace(known, scant=scant, damage=damage())


def unsampled(corpus: Corpus, selection: Selection) -> list[Finding]:
    short = tuple(d.id for d in corpus.documents if not selection.samples(d.text))
    message = f"Left out, as shorter than {selection.sample_size:,} words: {listed(short)}."
    remedy = "Give a smaller --sample-size to keep them."
    return [Finding("too_short", "warning", message, remedy, short)] if short else []


def lopsided(method: Method, training: Training) -> list[Finding]:
    """An author who has most of the texts lies near their mean, and so has no clear direction."""
    if not isinstance(method, Delta) or method.distance != "cosine":
        return []
    sizes = [sum(len(method.samples(text)) for text in own) for own in training.by_author()]
    if 3 * max(sizes) <= 2 * sum(sizes):
        return []
    message = (
        f"{training.authors[sizes.index(max(sizes))]} has most of the known texts, and Cosine "
        "Delta tends to give such an author's texts to others."
    )
    remedy = "Give --distance burrows, or about as many texts by each author."
    return [Finding("lopsided_cosine", "warning", message, remedy)]


def named_author(name: str, authors: Sequence[str], option: str = "author") -> str:
    """The author that an option means, in whatever letter case."""
    alike = [author for author in authors if author.casefold() == str(name).strip().casefold()]
    if name not in authors and len(alike) != 1:
        raise OptionError(
            f"{flag(option)} {name!r} is not among the known authors: {listed(authors)}.", option
        )
    return name if name in authors else alike[0]


def method_for(analysis: Analysis, reference: CorpusLike | None, **defaults: Any) -> Method:
    """The attribution method that the options ask for, with its reference texts read."""
    options = defaults | analysis.method_options
    if reference is not None:
        if analysis.command == "attribute" and options.get("distance") != "bennett":
            raise OptionError(
                "'attribute' compares the known authors with one another, and would ignore "
                "--reference. To weigh each of them against other people, use 'verify' with the "
                "same texts. (Here it serves only --method cng --distance bennett.)",
                "reference",
            )
        options["reference"] = analysis.read(reference, "any", "reference").texts
    method: Method = chosen_method(options)
    return method
