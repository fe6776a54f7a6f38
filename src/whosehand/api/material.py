"""From known texts, reference texts and labelled pairs to a case to verify."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from whosehand.api.analysis import Analysis
from whosehand.api.known import named_author, screened_training
from whosehand.checks.damage import Damage
from whosehand.checks.language import Language
from whosehand.checks.overlap import Fingerprints
from whosehand.checks.screening import KnownTexts, is_empty
from whosehand.checks.scripts import main_script
from whosehand.corpus import Corpus, Document, Finding
from whosehand.decisions.case import Pair, VerificationTraining
from whosehand.errors import InputError, OptionError
from whosehand.reading import CorpusLike
from whosehand.reading.spellings import loose_key
from whosehand.scorers.methods import METHODS, chosen_method
from whosehand.trials.training import Training
from whosehand.wording import counted, listed
lazy from whosehand.api.pairs import labelled_pairs

_MANY_UNDER_ONE_LABEL = 10
"""So many reference texts under one label are likelier a folder of "others" than one writer."""


@dataclass(frozen=True)
class Material:
    """The background, which is the reference texts or else the pairs, is numbered from 0."""

    method: Any
    training: Training
    known: KnownTexts
    authors: list[str]
    """Those to verify."""
    reference: Sequence[Document] = ()
    pairs: Sequence[Pair] = ()

    @classmethod
    def read(
        cls,
        analysis: Analysis,
        corpus: Corpus,
        author: str | None = None,
        reference: CorpusLike | None = None,
        pairs: CorpusLike | None = None,
        threshold_from: CorpusLike | None = None,
        **defaults: Any,
    ) -> Material:
        options = defaults | analysis.method_options
        if threshold_from is not None:
            named = analysis.read(threshold_from, "known", "threshold_from")
            options["threshold_from"] = named.texts_by_author()
        method = chosen_method(options, "verify")
        if pairs is not None and (reference is not None or not METHODS[method.name].takes_pairs):
            raise OptionError(
                "--pairs is both reference and calibration for --method auto. Leave out "
                "--reference and --method, or else --pairs.",
                "pairs",
            )
        if pairs is not None and options.get("topic_masked"):
            raise OptionError(
                "--topic-masked does not work with --pairs. Leave one out.", "topic_masked"
            )
        authors = list(corpus.by_author())
        if author is not None:
            authors = [named_author(author, authors)]
            if reference is not None:
                own = corpus.by_author()[authors[0]]
                corpus = replace(corpus, documents=tuple(own))
        training, known = screened_training(analysis, corpus)
        # One author's texts are too narrow a sample of their language to screen others' by.
        if reference is not None:
            others = analysis.read(reference, "any", "reference")
            both = Language.of([*corpus.texts, *others.texts])
            # A large reference in another language would make the known texts the odd ones.
            if 2 * sum(map(bool, both.oddities(corpus.texts))) < len(corpus.documents):
                known = replace(known, language=both)
            usable = _usable_reference(analysis, others, known, corpus)
            known = _with_damage(analysis, known, corpus, [d.text for d in usable])
            return cls(method, training, known, authors, usable)
        if pairs is not None:
            given = labelled_pairs(analysis, pairs, "pairs")
            texts = [*corpus.texts, *(pair.questioned for pair in given)]
            known = replace(known, language=Language.of(texts))
            given = _usable_pairs(analysis, given, known)
            known = _with_damage(analysis, known, corpus, [t for pair in given for t in pair.texts])
            return cls(method, training, known, authors, (), given)
        if len(training.authors) == 1:
            known = replace(known, language=Language.of([]))
        return cls(method, training, known, authors)

    def background_prints(self) -> tuple[Fingerprints, list[int]]:
        """The background's texts, and the number of the reference text or pair that each is in."""
        texts = [[d.text] for d in self.reference] or [pair.texts for pair in self.pairs]
        owners = [number for number, own in enumerate(texts) for _ in own]
        return Fingerprints.of([text for own in texts for text in own]), owners

    def by_copies(self, texts: Sequence[str]) -> dict[frozenset[int], list[int]]:
        """The texts, grouped by the background that overlaps them and must be left out."""
        copied: list[set[int]] = [set() for _ in texts]
        if self.reference or self.pairs:
            prints, owners = self.background_prints()
            for text, copy, _ in prints.copies(Fingerprints.of(texts)):
                copied[text].add(owners[copy])
        groups: dict[frozenset[int], list[int]] = {}
        for text, copies in enumerate(copied):
            groups.setdefault(frozenset(copies), []).append(text)
        return groups

    def circularities(self, asked: Corpus) -> list[Finding]:
        """A warning if a text that is to be judged also sets a threshold."""
        named = getattr(self.method, "threshold_from", None) or {}
        setting = {text for texts in named.values() for text in texts}
        ids = tuple(document.id for document in asked.documents if document.text in setting)
        message = f"A threshold was set on {listed(ids, 3)}, so it cannot reject them."
        remedy = "Give --threshold-from other texts than the judged ones."
        return [Finding("circular", "warning", message, remedy, ids)] if ids else []

    def case(self, without: Collection[int] = ()) -> VerificationTraining:
        own = self.training
        numbers = {author: number for number, author in enumerate(own.authors)}
        candidates = [numbers[author] for author in self.authors]
        pairs = [pair for number, pair in enumerate(self.pairs) if number not in without]
        if self.pairs and not pairs:
            raise InputError("Every pair of --pairs holds a questioned text. Give other pairs.")
        kept = [d for number, d in enumerate(self.reference) if number not in without]
        if not kept:
            return VerificationTraining(own, candidates, pairs=pairs)
        kept.sort(key=lambda document: document.author is None)
        reference = Corpus(tuple(kept))
        works = KnownTexts.of(reference).works(reference) + own.works.max() + 1
        # No author's name begins with a line end.
        names = [d.author or f"\n{work}" for d, work in zip(kept, works.tolist(), strict=True)]
        writers = Training.of(
            [*own.texts, *reference.texts],
            [*(own.authors[label] for label in own.labels), *names],
            np.append(own.works, works),
        )
        unlabelled = sum(name[0] == "\n" for name in writers.authors)
        return VerificationTraining(writers, candidates, unlabelled, known_authors=len(own.authors))


def _with_damage(
    analysis: Analysis, known: KnownTexts, corpus: Corpus, others: Sequence[str]
) -> KnownTexts:
    if known.damage or not (damage := Damage.beside(corpus.texts_by_author(), others)):
        return known
    analysis.findings.append(damage.finding())
    return replace(known, damage=damage)


def _usable_reference(
    analysis: Analysis, reference: Corpus, known: KnownTexts, own: Corpus
) -> list[Document]:
    documents = [document for document in reference.documents if not is_empty(document)]
    prints = Fingerprints.of([document.text for document in documents])
    copies = {text for text, _, _ in known.fingerprints.copies(prints)}
    names = {author.casefold() for author in known.authors if author}
    senders = {sign for document in own.documents for sign in document.sender}
    senders.update(map(loose_key, own.by_author()))
    faults: dict[str, list[str]] = {}
    usable = []
    foreign = _foreign([document.text for document in documents], known)
    for number, document in enumerate(documents):
        if number in copies:
            faults.setdefault("copies of known texts", []).append(document.id)
        elif (document.author or "").casefold() in names:
            faults.setdefault("labelled with a known author's name", []).append(document.id)
        elif not senders.isdisjoint(document.sender):
            faults.setdefault("sent from a known author's address or name", []).append(document.id)
        elif foreign[number]:
            faults.setdefault("in another language or script", []).append(document.id)
        else:
            usable.append(document)
    for fault, ids in faults.items():
        message = f"Left out of the reference, being {fault}: {listed(ids, 3)}."
        analysis.findings.append(Finding("reference_left_out", "note", message, "", tuple(ids)))
    labels = {document.author for document in usable}
    if len(labels) == 1 and None not in labels and len(usable) >= _MANY_UNDER_ONE_LABEL:
        message = f"The reference texts all have one label, {labels.pop()!r}, which was ignored."
        remedy = "If you know who wrote each, put each writer's texts in a folder of their own."
        analysis.findings.append(Finding("reference_unlabelled", "note", message, remedy))
        return [replace(document, author=None) for document in usable]
    return usable


def _foreign(texts: Sequence[str], known: KnownTexts) -> list[bool]:
    """Against texts in another language, anything in the author's would look like theirs."""
    scripts, oddities = set(known.scripts), known.language.oddities(texts)
    return [
        bool(odd) or main_script(t) not in scripts for t, odd in zip(texts, oddities, strict=True)
    ]


def _usable_pairs(analysis: Analysis, pairs: list[Pair], known: KnownTexts) -> list[Pair]:
    texts = [text for pair in pairs for text in pair.texts]
    owners = [number for number, pair in enumerate(pairs) for _ in pair.texts]
    unfit = {owners[text] for text, _, _ in known.fingerprints.copies(Fingerprints.of(texts))}
    unfit |= {owners[text] for text, odd in enumerate(_foreign(texts, known)) if odd}
    fault = "hold a known text, or are in another language or script"
    if len(unfit) == len(pairs):
        raise InputError(f"All the pairs of --pairs {fault}. Give pairs of other, similar texts.")
    if unfit:
        message = f"Left out {counted(len(unfit), 'pair')} of --pairs, since they {fault}."
        analysis.findings.append(Finding("reference_left_out", "note", message))
    return [pair for number, pair in enumerate(pairs) if number not in unfit]
