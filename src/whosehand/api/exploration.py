"""`explore`: how do these texts group?"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from whosehand.api.analysis import Analysis, analysing
from whosehand.arrays import Array
from whosehand.checks.screening import KnownTexts, is_empty, script_remedy
from whosehand.corpus import Corpus, Document, Finding
from whosehand.errors import InputError, OptionError, require_whole_number
from whosehand.exploration.groups import Cuts, adjusted_rand_index, agreement
from whosehand.exploration.measures import Deltas, Measure, Profiles
from whosehand.exploration.projection import projection
from whosehand.exploration.trees import consensus, dendrogram
from whosehand.exploration.zeta import SHORTEST, contrast
from whosehand.features.counting import Counts
from whosehand.features.display import as_spelt
from whosehand.features.frequencies import count_each, frequency_table, most_frequent
from whosehand.files import StrPath
from whosehand.options import documented
from whosehand.present.exports import write_exports
from whosehand.reading import CorpusLike
from whosehand.results.exploration import ExplorationResult, PlacedText, Tree, Zeta
from whosehand.wording import listed

MOST_TEXTS = 5000
MOST_RESAMPLED = 200
_MOST_FREQUENCIES = 50_000_000


@documented
def explore(
    corpus: CorpusLike,
    *,
    groups: int | None = None,
    zeta: Sequence[str] | None = None,
    export: StrPath | None = None,
    **options: Any,
) -> ExplorationResult:
    """Cluster and map 3 to 5,000 texts. Labels, if any, serve only to judge the outcome."""
    with analysing("explore", options, groups=groups, export=export) as analysis:
        read = analysis.read_known(corpus, "any")
        _require_size(len(read.documents))
        if export is not None:
            _refuse_inside(Path(export), analysis.arguments)
        measure = Measure.suited_to(read.texts, analysis.method_options)
        contrasted = _contrasted(analysis, read, zeta, measure)
        documents, counted = _usable(analysis, read, measure)
        if groups is not None:
            require_whole_number("--groups", groups, len(documents))
        keys = most_frequent(counted, measure.L)
        if len(keys) * len(documents) > _MOST_FREQUENCIES:
            most = _MOST_FREQUENCIES // len(documents)
            raise OptionError(f"For {len(documents):,} texts, -L can be at most {most:,}.", "L")
        table = frequency_table(counted, keys)
        if np.ptp(table, axis=0).max() < 1e-12:
            raise InputError(f"The texts have the same {measure.spec}. Give texts that differ.")
        result = _explored(analysis, documents, measure.of(counted, table), groups, contrasted)
        result = analysis.finish(result, {**vars(measure), "L": len(keys), "linkage": "ward"})
    if export is not None:
        write_exports(result, as_spelt(keys, measure.spec, read.texts), table, Path(export))
    return result


def _explored(
    analysis: Analysis,
    documents: list[Document],
    measured: Deltas | Profiles,
    groups: int | None,
    zeta: Zeta | None,
) -> ExplorationResult:
    distances = measured.distances()
    tree = dendrogram(distances)
    cuts = Cuts(tree, distances)
    groups = int(groups or cuts.clearest())
    labels, nearest = cuts.labels(groups).tolist(), _nearest(distances)
    points, shares = projection(distances)
    authors = [document.author for document in documents]
    agreed = agreement(authors, nearest, cuts)
    rows = zip(documents, labels, nearest, distances, points.tolist(), strict=True)
    return ExplorationResult(
        texts=tuple(
            PlacedText(text.id, text.author, group, documents[other].id, float(row[other]), *point)
            for text, group, other, row, point in rows
        ),
        groups=groups,
        silhouette=cuts.silhouette(groups),
        adjusted_rand_index=adjusted_rand_index(authors, labels) if agreed else None,
        agreement=agreed,
        measure=str(measured),
        map_shares=shares,
        dendrogram=tree,
        consensus=_consensus(analysis, measured, tree),
        resampling=measured.resampling,
        zeta=zeta,
        distances=distances,
    )


def _nearest(distances: Array) -> Array:
    np.fill_diagonal(distances, np.inf)
    nearest: Array = distances.argmin(axis=1)
    np.fill_diagonal(distances, 0)
    return nearest


def _consensus(analysis: Analysis, measured: Deltas | Profiles, tree: Tree) -> Tree | None:
    if tree.texts <= MOST_RESAMPLED:
        return consensus(map(dendrogram, measured.resampled()), tree.leaves())
    message = f"There is no consensus tree for more than {MOST_RESAMPLED} texts."
    analysis.findings.append(Finding("no_consensus", "note", message, "Explore fewer at once."))
    return None


def _require_size(texts: int) -> None:
    if not 3 <= texts <= MOST_TEXTS:
        fix = "For two, use 'compare'." if texts < 3 else "Join short texts, or take a sample."
        raise InputError(f"explore takes from 3 to {MOST_TEXTS:,} texts, not {texts:,}. {fix}")


def _refuse_inside(folder: Path, inputs: Sequence[str]) -> None:
    for name in inputs:
        if folder.resolve().is_relative_to(Path(name).resolve()):
            raise InputError(
                f"Files in {folder} would become part of the corpus {name}. Export to a folder "
                "outside it.",
                file=folder,
            )


def _usable(
    analysis: Analysis, corpus: Corpus, measure: Measure
) -> tuple[list[Document], list[Counts]]:
    """The texts that hold any n-gram, with their counts."""
    known = KnownTexts.of(corpus)
    analysis.findings += known.findings(corpus)
    if len(scripts := set(known.scripts) - {""}) > 1:
        message = f"The texts are in {listed(sorted(scripts))} script, and will group by script."
        analysis.findings.append(Finding("scripts", "warning", message, script_remedy(scripts)))
    pairs = list(zip(corpus.documents, count_each(corpus.texts, measure.spec), strict=True))
    if short := tuple(text.id for text, counts in pairs if not len(counts) and not is_empty(text)):
        message = f"Left out for holding no {measure.spec}: {listed(short)}."
        analysis.findings.append(Finding("too_short", "warning", message, documents=short))
    kept = [(text, counts) for text, counts in pairs if len(counts) and not is_empty(text)]
    if len(kept) < 3:
        raise InputError(
            f"explore needs 3 texts that hold {measure.spec}, and has {len(kept)}. Add texts."
        )
    return [text for text, _ in kept], [counts for _, counts in kept]


def _contrasted(
    analysis: Analysis, corpus: Corpus, pair: Sequence[str] | None, measure: Measure
) -> Zeta | None:
    texts = {author: [d.text for d in own] for author, own in corpus.by_author().items()}
    if pair is None:
        is_possible = len(texts) == 2 and all(sum(map(len, t)) >= SHORTEST for t in texts.values())
        return contrast(texts, measure.spec) if is_possible else None
    if isinstance(pair, str) or len(pair) != 2 or pair[0] == pair[1]:
        raise OptionError(f"--zeta takes two different authors, not {pair!r}.", "zeta")
    for author in pair:
        if author not in texts:
            fix = f"Choose from {listed(list(texts))}." if texts else "The texts have no labels."
            raise OptionError(f"--zeta names {author!r}, who has no text here. {fix}", "zeta")
    analysis.stated["zeta"] = tuple(pair)
    return contrast({author: texts[author] for author in pair}, measure.spec)
