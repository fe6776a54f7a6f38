"""`profile` and `compare`: the n-grams of texts, and the distances between them."""

from __future__ import annotations

import os
from functools import partial
from typing import Any

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.known import method_for
from whosehand.corpus import Finding
from whosehand.distances.delta import DELTA_TERMS
from whosehand.errors import InputError
from whosehand.features.counting import Counts, profile_of, readable
from whosehand.features.spec import NgramSpec
from whosehand.options import documented
from whosehand.parallel import run_on_texts
from whosehand.reading import CorpusLike, stream_text
from whosehand.results.profiles import ComparisonResult, Ngram, Profile, ProfileResult
from whosehand.scorers.cng import Cng
from whosehand.scorers.delta import Delta
from whosehand.scorers.methods import settings_of
from whosehand.trials.training import Training

MOST_COMPARED = 5000


@documented
def profile(texts: CorpusLike, **options: Any) -> ProfileResult:
    """The L most frequent n-grams of each text: by default, 1,100 byte 5-grams."""
    with analysing("profile", options) as analysis:
        method = Cng(**analysis.method_options)
        counted = _profiles(analysis, texts, method)
        for name in [name for name, counts in counted.items() if not len(counts)]:
            message = f"{name} is too short to hold any {method.spec}."
            analysis.findings.append(
                Finding("too_short", "warning", message, "Choose a smaller -n.", (name,))
            )
        profiles = tuple(_listed(name, counts, method.spec) for name, counts in counted.items())
        return analysis.finish(
            ProfileResult(profiles=profiles), {**vars(method.spec), "L": method.L}
        )


@documented
def compare(
    texts: CorpusLike, *, reference: CorpusLike | None = None, **options: Any
) -> ComparisonResult:
    """The distance from each text to each other, by a profile distance or one of Delta's."""
    with analysing("compare", options) as analysis:
        corpus = analysis.read_known(texts, "any")
        names = [document.id for document in corpus.documents]
        if not 2 <= len(names) <= MOST_COMPARED:
            raise InputError(
                f"compare takes from 2 to {MOST_COMPARED:,} texts, not {len(names):,}."
            )
        family = Delta if options.get("distance") in DELTA_TERMS else Cng
        method = method_for(analysis, reference, method=family.name)
        scores = method.fit(Training.of(corpus.texts, names)).scores(corpus.texts)
        result = ComparisonResult(documents=tuple(names), distances=(0.0 - scores).tolist())
        return analysis.finish(result, settings_of(method))


def _profiles(analysis: Analysis, texts: CorpusLike, method: Cng) -> dict[str, Counts]:
    count = partial(profile_of, spec=method.spec, L=method.L)
    only = texts[0] if isinstance(texts, list | tuple) and len(texts) == 1 else texts
    # Cleaning may need to see the whole text; without it, one huge file is read block by block.
    if isinstance(only, str | os.PathLike) and not analysis.recipe:
        blocks = stream_text(only, analysis.options.get("encoding"))
        if blocks is not None:
            counts = count(blocks)
            analysis.arguments.append(os.fspath(only))
            analysis.inputs += blocks.sources
            analysis.findings += blocks.findings
            return {os.fspath(only): counts}
    corpus = analysis.read_known(texts, "any")
    counted = run_on_texts(count, corpus.texts, "Counting")
    return {document.id: counts for document, counts in zip(corpus.documents, counted, strict=True)}


def _listed(name: str, counts: Counts, spec: NgramSpec) -> Profile:
    order = counts.ranking()
    columns = (counts.counts[order].tolist(), counts.frequencies[order].tolist())
    return Profile(
        name, counts.total, tuple(map(Ngram, readable(counts.keys[order], spec), *columns))
    )
