"""Labelled pairs of texts, from a PAN dataset or from a table."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from whosehand.api.analysis import Analysis
from whosehand.api.own_words import own_words_of_pair
from whosehand.decisions.case import Pair
from whosehand.errors import InputError
from whosehand.evaluation.problems import numbered
from whosehand.reading import CorpusLike, describe, read_corpus
from whosehand.reading.pan import Dataset, VerificationProblem, is_same

MOST_PAIRS = 2000
"""More would add little to a calibration, so a larger set is sampled evenly."""


def labelled_pairs(analysis: Analysis, source: CorpusLike, option: str) -> list[Pair]:
    """Read and clean the value of `option`."""
    analysis.stated[option] = describe(source)
    only = source[0] if isinstance(source, list | tuple) and len(source) == 1 else source
    if isinstance(only, str | os.PathLike) and (
        Path(only).is_dir() or Path(only).suffix.lower() == ".jsonl"
    ):
        pairs = _of_dataset(analysis, Dataset.find(only, analysis.options.get("encoding")))
    else:
        pairs = _of_table(analysis, source)
    return numbered(pairs)


def cleaned(analysis: Analysis, problems: Iterable[VerificationProblem]) -> Iterator[Pair]:
    for name, known, questioned in problems:
        yield Pair(name, *_own_words(analysis, known, questioned))


def _own_words(analysis: Analysis, known: Iterable[str], asked: str) -> tuple[list[str], str]:
    clean = analysis.recipe.clean
    return own_words_of_pair([clean(text) for text in known], clean(asked))


def sampled[T](items: Iterable[T], most: int) -> list[T]:
    """All of a stream, or from half of `most` to `most` items spread evenly over it."""
    kept: list[T] = []
    bits = 0
    keys: list[int] = []
    for number, item in enumerate(items):
        # Multiples of the golden ratio spread evenly, and fall in with no alternation of labels.
        key = number * 0x9E3779B9 % 2**32
        if key < 2**32 >> bits:
            kept.append(item)
            keys.append(key)
        if len(kept) > most:
            bits += 1
            kept = [item for item, key in zip(kept, keys, strict=True) if key < 2**32 >> bits]
            keys = [key for key in keys if key < 2**32 >> bits]
    return kept


def _of_dataset(analysis: Analysis, dataset: Dataset) -> list[Pair]:
    truth = None if dataset.family == "attribution" else dataset.true_answers()
    if truth is None:
        raise InputError(
            f"{dataset.path} has no labelled pairs. It needs truth.txt beside the problems' "
            "folders, or truth.jsonl beside pairs.jsonl.",
            file=dataset.path,
        )
    problems = (problem for problem in dataset.verification_problems() if str(problem.id) in truth)
    pairs = cleaned(analysis, sampled(problems, MOST_PAIRS))
    labelled = [replace(pair, same=truth[str(pair.id)]) for pair in pairs]
    analysis.inputs += dataset.sources
    return labelled


def _of_table(analysis: Analysis, source: CorpusLike) -> list[Pair]:
    """The columns `known` and `questioned` hold texts or paths, and `same` the label."""
    encoding, where = analysis.options.get("encoding"), " ".join(describe(source))
    known, questioned = (
        read_corpus(source, role="known", encoding=encoding, author_column="same", text_column=side)
        for side in ("known", "questioned")
    )
    analysis.inputs += [*known.sources, *questioned.sources]
    if len(known.documents) != len(questioned.documents):
        raise InputError(f"A row of {where} lacks one of its two texts. Fill it in, or delete it.")
    rows = sampled(zip(known.documents, questioned.documents, strict=True), MOST_PAIRS)
    return [
        Pair(one.id, *_own_words(analysis, [one.text], other.text), is_same(one.author, one.id))
        for one, other in rows
    ]
