"""`reproduce`: the tables of the two papers, from this code."""

import os
from pathlib import Path

from whosehand.api.analysis import analysing
from whosehand.api.cng_paper import cng_tables
from whosehand.api.positional_paper import positional_tables
from whosehand.errors import InputError, require_choice
from whosehand.reading import CorpusLike
from whosehand.results.base import Result


def reproduce(
    paper: str, corpus: CorpusLike, *, jobs: int | None = None, scheduler: str | None = None
) -> Result:
    """The tables of "cng", from a clone of Serbian-Frontal-10; or of "positional", on any texts."""
    require_choice("PAPER", paper, ("cng", "positional"))
    with analysing("reproduce", {"jobs": jobs, "scheduler": scheduler}) as analysis:
        analysis.arguments.append(paper)
        if paper == "positional":
            return analysis.finish(positional_tables(analysis, analysis.read_known(corpus)))
        if not isinstance(corpus, str | os.PathLike):
            raise InputError("Give the path of a clone of Serbian-Frontal-10.")
        return analysis.finish(cng_tables(analysis, Path(corpus)))
