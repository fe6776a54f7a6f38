"""Tables I to VII of the Serbian paper, from a clone of Serbian-Frontal-10."""

from collections.abc import Iterator
from pathlib import Path

from whosehand.api.analysis import Analysis
from whosehand.errors import InputError
from whosehand.evaluation import published
from whosehand.evaluation.attribution import evaluate_attribution
from whosehand.evaluation.grid import LENGTHS, SIZES, accuracy_grids
from whosehand.evaluation.splits import given_split
from whosehand.features.letters import words
from whosehand.results.evaluation import EvaluationResult
from whosehand.results.grid import GridResult, best_cell
from whosehand.results.papers import CngTables, Figure
from whosehand.scorers.base import Method
from whosehand.scorers.cng import Cng
from whosehand.scorers.vote import CngVote
from whosehand.trials.training import Training

_POSTS, _QUESTIONED = 20, 10
_MEASURES = ("shortest test", "longest test", "training", "test")


def cng_tables(analysis: Analysis, clone: Path) -> CngTables:
    posts = _posts(analysis, clone)
    known = Training.of_authors({author: own[_QUESTIONED:] for author, own in posts.items()})
    tested = Training.of_authors({author: own[:_QUESTIONED] for author, own in posts.items()})
    splits = [given_split(known, tested.texts, [known.authors[label] for label in tested.labels])]

    def evaluated(method: Method) -> EvaluationResult:
        return evaluate_attribution(
            method, splits, "", calibrate=False, outsider_prior=0, curves=False
        )

    grids = {g.authors: g for g in accuracy_grids(Cng(), splits, SIZES, LENGTHS, range(2, 11))}
    figures = list(_sizes(posts))
    for table, authors in (("III", 10), ("V", 5)):
        theirs = published.published_grid(authors)
        figures += [
            Figure(table, f"L={c.L}", f"n={c.n}", round(100 * c.accuracy), theirs[c.n, c.L])
            for c in grids[authors].cells
        ]
    figures += [
        Figure("IV", "right", str(g.authors), round(best_cell(g.cells).accuracy * g.texts), right)
        for g, right in zip(grids.values(), published.MOST_RIGHT, strict=True)
    ]
    confusion = evaluated(Cng()).confusion
    figures += [
        Figure("VI", f"A{row} {true}", f"A{column}", confusion[true][predicted], count)
        for row, (true, counts) in enumerate(zip(posts, published.CONFUSION, strict=True))
        for column, (predicted, count) in enumerate(zip(posts, counts, strict=True))
    ]
    voted = round(100 * evaluated(CngVote()).accuracy)
    figures.append(Figure("voting", "right", "of 100", voted, published.VOTING_RIGHT))
    grid = GridResult(
        cells=grids[10].cells,
        texts=grids[10].texts,
        protocol="on the paper's test set",
        authors=published.AUTHORS,
        by_authors=tuple(grids.values()),
    )
    return CngTables(figures=tuple(figures), grid=grid)


def _posts(analysis: Analysis, clone: Path) -> dict[str, list[str]]:
    """Each author's posts 01 to 20."""
    folder = clone / "data" if (clone / "data").is_dir() else clone
    paths = [folder / f"{a}-{n:02}" for a in published.AUTHORS for n in range(1, _POSTS + 1)]
    if missing := next((path for path in paths if not path.is_file()), None):
        raise InputError(
            f"{missing} is missing. Give the folder of a clone of "
            "https://github.com/vkeselj/serbian-frontal-10.",
            file=missing,
        )
    texts = {Path(d.id).name: d.text for d in analysis.read(paths, "known").documents}
    analysis.arguments[-1] = str(clone)
    return {a: [texts[f"{a}-{n:02}"] for n in range(1, _POSTS + 1)] for a in published.AUTHORS}


def _sizes(posts: dict[str, list[str]]) -> Iterator[Figure]:
    for number, (author, own) in enumerate(posts.items()):
        in_bytes, in_words = [len(text.encode()) for text in own], [len(words(t)) for t in own]
        for table, sizes, theirs in zip(
            ("I", "II"), (in_bytes, in_words), published.SIZES[number], strict=True
        ):
            test, training = sizes[:_QUESTIONED], sizes[_QUESTIONED:]
            ours = (min(test), max(test), sum(training), sum(test))
            for measure, mine, given in zip(_MEASURES, ours, theirs, strict=True):
                yield Figure(table, f"A{number} {author}", measure, mine, given)
