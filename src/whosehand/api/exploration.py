"""`explore`: how do these texts group?"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.frequency_tables import from_table, from_texts
from whosehand.arrays import Array
from whosehand.corpus import Corpus, Document, Finding
from whosehand.errors import InputError, OptionError, require_whole_number
from whosehand.exploration.groups import Cuts, adjusted_rand_index, agreement
from whosehand.exploration.measures import Deltas, Measure, Profiles
from whosehand.exploration.projection import projection
from whosehand.exploration.trees import consensus, dendrogram
from whosehand.exploration.zeta import SHORTEST, contrast
from whosehand.features.display import as_spelt
from whosehand.files import StrPath, refuse_inside
from whosehand.options import documented
from whosehand.options.table import LINKAGES
from whosehand.present.exports import write_exports
from whosehand.reading import CorpusLike
from whosehand.reading.stylo import is_frequency_table
from whosehand.results.exploration import ExplorationResult, PlacedText, Tree, Zeta
from whosehand.wording import listed

MOST_RESAMPLED = 200


@documented
def explore(
    corpus: CorpusLike,
    *,
    groups: int | None = None,
    linkage: str | None = None,
    zeta: Sequence[str] | None = None,
    export: StrPath | None = None,
    **options: Any,
) -> ExplorationResult:
    """Cluster and map 3 to 5,000 texts, or stylo's table of their frequencies.

    Labels, if any, serve only to judge the outcome.
    """
    own = {"groups": groups, "linkage": linkage, "zeta": zeta, "export": export}
    with analysing("explore", options, **own) as analysis:
        read, contrasted = analysis.read_raw(corpus, "any"), None
        if export is not None:
            refuse_inside(Path(export), analysis.arguments)
        if is_frequency_table(read.documents[0].text):
            measure = Measure.suited_to([], analysis.method_options)
            documents, keys, table, counted = from_table(analysis, read.documents[0], measure)
        else:
            read = analysis.learned_from(read)
            measure = Measure.suited_to(read.texts, analysis.method_options)
            contrasted = _contrasted(analysis, read, zeta, measure)
            documents, keys, table, counted = from_texts(analysis, read, measure)
        if groups is not None:
            require_whole_number("--groups", groups, len(documents))
        if np.ptp(table, axis=0).max() < 1e-12:
            raise InputError(f"The texts have the same {measure.spec}. Give texts that differ.")
        linkage = linkage or LINKAGES[0]
        measured = measure.of(counted, table)
        result = _explored(analysis, documents, measured, linkage, groups, contrasted)
        hidden = {"word_list", "stop_words", *(() if counted else vars(measure.spec))}
        settings = {name: value for name, value in vars(measure).items() if name not in hidden}
        result = analysis.finish(result, {**settings, "L": len(keys), "linkage": linkage})
    if export is not None:
        features = as_spelt(keys, measure.spec, read.texts) if counted else keys.tolist()
        write_exports(result, features, table, Path(export))
    return result


def _explored(
    analysis: Analysis,
    documents: list[Document],
    measured: Deltas | Profiles,
    linkage: str,
    groups: int | None,
    zeta: Zeta | None,
) -> ExplorationResult:
    distances = measured.distances()
    tree = dendrogram(distances, linkage)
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
        consensus=_consensus(analysis, measured, tree, linkage),
        resampling=measured.resampling,
        zeta=zeta,
        distances=distances,
    )


def _nearest(distances: Array) -> Array:
    np.fill_diagonal(distances, np.inf)
    nearest: Array = distances.argmin(axis=1)
    np.fill_diagonal(distances, 0)
    return nearest


def _consensus(
    analysis: Analysis, measured: Deltas | Profiles, tree: Tree, linkage: str
) -> Tree | None:
    if tree.texts <= MOST_RESAMPLED:
        return consensus((dendrogram(one, linkage) for one in measured.resampled()), tree.leaves())
    message = f"There is no consensus tree for more than {MOST_RESAMPLED} texts."
    analysis.findings.append(Finding("no_consensus", "note", message, "Explore fewer at once."))
    return None


def _contrasted(
    analysis: Analysis, corpus: Corpus, pair: Sequence[str] | None, measure: Measure
) -> Zeta | None:
    texts = corpus.texts_by_author()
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
