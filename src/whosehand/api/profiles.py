"""`profile` and `compare`: the n-grams of texts, and the distances between them."""

import os
from collections.abc import Iterable
from functools import partial
from typing import Any

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.known import method_for
from whosehand.corpus import Document, Finding
from whosehand.distances.delta import DELTA_TERMS
from whosehand.errors import InputError
from whosehand.features.counting import Counts, profile_of
from whosehand.features.display import as_spelt
from whosehand.features.spec import NgramSpec
from whosehand.options import documented
from whosehand.parallel import run_on_texts
from whosehand.reading import CorpusLike, stream_text
from whosehand.results.profiles import ComparisonResult, Ngram, Profile, ProfileResult
from whosehand.scorers.cng import Cng
from whosehand.scorers.delta import Delta
from whosehand.scorers.methods import settings_of
from whosehand.trials.training import Training
from whosehand.wording import listed

MOST_COMPARED = 5000


@documented
def profile(texts: CorpusLike, **options: Any) -> ProfileResult:
    """The L most frequent n-grams of each text: by default, 1,100 byte 5-grams."""
    with analysing("profile", options) as analysis:
        method = Cng(**analysis.method_options)
        profiles = _profiles(analysis, texts, method)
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
        if empty := [document.id for document in corpus.documents if not document.text]:
            raise InputError(f"Empty, with nothing to compare: {listed(empty)}. Leave them out.")
        names = [document.id for document in corpus.documents]
        if not 2 <= len(names) <= MOST_COMPARED:
            raise InputError(
                f"compare takes from 2 to {MOST_COMPARED:,} texts, not {len(names):,}."
            )
        family = Delta if options.get("distance") in DELTA_TERMS else Cng
        method = method_for(analysis, reference, method=family.name)
        scorer = method.fit(Training.of(corpus.texts, names))
        scores = scorer.scores(corpus.texts)
        result = ComparisonResult(documents=tuple(names), distances=(0.0 - scores).tolist())
        return analysis.finish(result, settings_of(method, scorer))


def _profiles(analysis: Analysis, texts: CorpusLike, method: Cng) -> tuple[Profile, ...]:
    count = partial(profile_of, spec=method.spec, L=method.L)
    only = texts[0] if isinstance(texts, list | tuple) and len(texts) == 1 else texts
    # Cleaning may need to see the whole text; without it, one huge file is read block by block.
    if isinstance(only, str | os.PathLike) and not (analysis.recipe or "by" in analysis.options):
        blocks = stream_text(only, analysis.options.get("encoding"))
        if blocks is not None:
            counts = count(blocks)
            analysis.arguments.append(os.fspath(only))
            analysis.inputs += blocks.sources
            analysis.findings += blocks.findings
            return (_listed(os.fspath(only), counts, method.spec, blocks),)
    corpus = analysis.read_known(texts, "any")
    counted = run_on_texts(count, corpus.texts, "Counting")
    pairs = list(zip(corpus.documents, counted, strict=True))
    analysis.findings += [_too_short(d, method.spec) for d, counts in pairs if not len(counts)]
    return tuple(_listed(d.id, counts, method.spec, [d.text]) for d, counts in pairs)


def _too_short(document: Document, spec: NgramSpec) -> Finding:
    message, remedy = f"is too short to hold any {spec}", "Choose a smaller -n."
    if not document.text:
        message, remedy = "is empty", "Check that it is the right file."
    return Finding("too_short", "warning", f"{document.id} {message}.", remedy, (document.id,))


def _listed(name: str, counts: Counts, spec: NgramSpec, text: Iterable[str]) -> Profile:
    order = counts.ranking()
    columns = (counts.counts[order].tolist(), counts.frequencies[order].tolist())
    return Profile(
        name,
        counts.total,
        tuple(map(Ngram, as_spelt(counts.keys[order], spec, text), *columns, strict=True)),
    )
