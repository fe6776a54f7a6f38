"""What `explore` works on: the frequencies of texts, or a table of them that stylo wrote."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from whosehand.api.analysis import Analysis
from whosehand.api.known import unsampled
from whosehand.arrays import Array
from whosehand.checks.screening import KnownTexts, is_empty, script_remedy
from whosehand.corpus import Corpus, Document, Finding
from whosehand.errors import InputError, OptionError
from whosehand.exploration.measures import PROFILES, Measure
from whosehand.features.counting import Counts
from whosehand.features.frequencies import count_each, frequency_table
from whosehand.features.letters import folded_word
from whosehand.features.selection import Ranked
from whosehand.options import flag
from whosehand.reading.stylo import frequency_table_in
from whosehand.wording import listed

MOST_TEXTS = 5000
_MOST_FREQUENCIES = 50_000_000
_SLIGHT = 1000
_NEEDING_TEXTS = ("n", "unit", "position", "sample_size", "clean", "remove", "zeta", "by")


class Frequencies(NamedTuple):
    documents: list[Document]
    keys: Array
    table: Array
    counted: Sequence[Counts] = ()


def from_texts(analysis: Analysis, corpus: Corpus, measure: Measure) -> Frequencies:
    """Of the texts, or the samples, that hold any n-gram."""
    _require_size(len(corpus.documents), 1 if measure.sample_size else 3)
    known = KnownTexts.of(corpus)
    analysis.findings += known.findings(corpus)
    if len(scripts := set(known.scripts) - {""}) > 1:
        message = f"The texts are in {listed(sorted(scripts))} script, and will group by script."
        analysis.findings.append(Finding("scripts", "warning", message, script_remedy(scripts)))
    documents = _samples(analysis, corpus, measure) if measure.sample_size else corpus.documents
    pairs = list(zip(documents, count_each([d.text for d in documents], measure.spec), strict=True))
    if short := tuple(text.id for text, counts in pairs if not len(counts) and not is_empty(text)):
        message = f"Left out for holding no {measure.spec}: {listed(short)}."
        analysis.findings.append(Finding("too_short", "warning", message, documents=short))
    kept = [(text, counts) for text, counts in pairs if len(counts) and not is_empty(text)]
    if len(kept) < 3:
        raise InputError(
            f"explore needs 3 texts that hold {measure.spec}, and has {len(kept)}. Add texts."
        )
    counted = [counts for _, counts in kept]
    if "by" in analysis.options and not measure.sample_size:
        analysis.findings += _slight_parts([text for text, _ in kept])
    keys = measure.chosen(counted)
    if len(keys) * len(kept) > _MOST_FREQUENCIES:
        most = _MOST_FREQUENCIES // len(kept)
        raise OptionError(f"For {len(kept):,} texts, -L can be at most {most:,}.", "L")
    return Frequencies([text for text, _ in kept], keys, frequency_table(counted, keys), counted)


def from_table(analysis: Analysis, document: Document, measure: Measure) -> Frequencies:
    """Its features are taken in the table's own order."""
    needy = [name for name in _NEEDING_TEXTS if name in analysis.stated]
    for option in needy + ["distance"] * (measure.distance in PROFILES):
        raise OptionError(
            f"{flag(option)} as given needs the texts themselves, but {document.id} is a table of "
            "frequencies. Leave it out.",
            option,
        )
    read = frequency_table_in(document)
    _require_size(len(read.texts))
    allowed = measure.allowed(np.array(list(map(folded_word, read.features))))
    holders = 100 * (read.frequencies > 0).mean(axis=0)
    columns = Ranked(allowed, holders[allowed]).top(measure.L, measure.culling)
    named = zip(read.texts, read.authors, strict=True)
    documents = [Document(name, "", author, name) for name, author in named]
    return Frequencies(documents, np.array(read.features)[columns], read.frequencies[:, columns])


def _require_size(texts: int, fewest: int = 3) -> None:
    if not fewest <= texts <= MOST_TEXTS:
        fix = "For two, use 'compare'." if texts < 3 else "Join short texts, or take a sample."
        raise InputError(f"explore takes from 3 to {MOST_TEXTS:,} texts, not {texts:,}. {fix}")


def _slight_parts(parts: Sequence[Document]) -> list[Finding]:
    slight = tuple(part.id for part in parts if len(part.text) < _SLIGHT)
    message = (
        f"Parts of under {_SLIGHT:,} characters tend to group by their length and not their "
        f"style: {listed(slight, 3)}."
    )
    remedy = "Give --sample-size 500 to compare samples of equal size."
    return [Finding("short_text", "warning", message, remedy, slight)] if slight else []


def _samples(analysis: Analysis, corpus: Corpus, measure: Measure) -> list[Document]:
    samples = [
        replace(document, id=f"{document.id}#{number}", text=text)
        for document in corpus.documents
        for number, text in enumerate(measure.samples(document.text), 1)
    ]
    if not 3 <= len(samples) <= MOST_TEXTS:
        raise OptionError(
            f"--sample-size {measure.sample_size} gives {len(samples):,} samples, and explore "
            f"takes from 3 to {MOST_TEXTS:,}. Give a {'larger' if samples[3:] else 'smaller'} one.",
            "sample_size",
        )
    analysis.findings += unsampled(corpus, measure)
    return samples
