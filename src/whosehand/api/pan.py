"""`pan`: answer one of PAN's shared tasks in its own format."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

import numpy as np

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.attribution import attribute
from whosehand.api.pairs import cleaned, labelled_pairs, sampled
from whosehand.decisions.case import Pair
from whosehand.errors import InputError, OptionError
from whosehand.evaluation.pan import UNKNOWN, attribution_score, verification_scores
from whosehand.evaluation.problems import answers_by_training, answers_without_labels
from whosehand.files import Output, StrPath, write_text, writing_folder
from whosehand.options import documented
from whosehand.progress import track
from whosehand.reading.pan import Dataset
from whosehand.results.attribution import Attribution
from whosehand.results.evaluation import PanResult

_WORTH_NAMING = 0.35
"""Naming an author raises F1 when they are right with a probability above half of F1."""
_UNSURE = 0.05
"""So near to 0.5, c@1 pays more for no answer than for a guess."""
_MOST_REFERENCE = 500
_LEAST_OF_A_LANGUAGE = 5
_ANSWERS = Output(
    "file of answers",
    rb'\[\s*\{\s*"unknown-text"|\{"id": [^\n]*"value": |[^\n]* [01]\.\d{6}\n',
)


@documented
def pan(
    dataset: StrPath,
    output: StrPath,
    *,
    train: StrPath | None = None,
    closed_set: bool = False,
    year: int | None = None,
    **options: Any,
) -> PanResult:
    """Write the answers to a PAN dataset into the folder `output`, and score them if it can."""
    with analysing("pan", options, output=output, closed_set=closed_set, year=year) as analysis:
        found = Dataset.find(dataset, options.get("encoding"))
        year = found.year(year)
        analysis.arguments.append(str(dataset))
        if found.family == "attribution":
            if train is not None:
                raise OptionError(
                    "Attribution problems hold their own known texts. Leave out --train.", "train"
                )
            result = _attributed(analysis, found, Path(output), closed_set)
        elif closed_set:
            raise OptionError(
                "--closed-set has no meaning for verification. Leave it out.", "closed_set"
            )
        else:
            result = _verified(analysis, found, Path(output), train, year)
        analysis.inputs += found.sources
        return analysis.finish(result, {"method": "auto"})


def _attributed(analysis: Analysis, dataset: Dataset, output: Path, closed_set: bool) -> PanResult:
    names, running = dataset.attribution_problems(), dict(analysis.options)
    running.pop("encoding", None)
    files, scores, answered = {}, {}, 0
    for name in track(names, "Answering problems", len(names)):
        _, known, questioned = dataset.attribution_problem(name)
        result = attribute(known, questioned, closed_set=closed_set, top=1, **running)
        answers = {r.document: _named(r, closed_set, result.authors[0]) for r in result.results}
        rows = [{"unknown-text": text, "predicted-author": name} for text, name in answers.items()]
        files[f"answers-{name}.json"] = json.dumps(rows, indent=1) + "\n"
        answered += len(rows)
        if truth := dataset.true_authors(name):
            scores[name] = attribution_score(answers, truth)
    with writing_folder(output, dataset.sources) as draft:
        for name, text in files.items():
            draft.write_text(name, text, _ANSWERS)
    return PanResult(
        task="attribute",
        answers=answered,
        files=tuple(str(output / name) for name in files),
        protocol="assuming a closed set" if closed_set else "allowing for missing authors",
        scores={"macro_f1": float(np.mean(list(scores.values())))} if scores else {},
        problems=scores,
    )


def _named(answer: Attribution, closed_set: bool, otherwise: str) -> str:
    """The format has no way to abstain, so in a closed set even an empty text gets a name."""
    if not answer.candidates:
        return otherwise if closed_set else UNKNOWN
    right, absent = answer.probability or 0, answer.outsider_probability or 0
    return UNKNOWN if right < min(absent, _WORTH_NAMING) else answer.candidates[0].author


def _verified(
    analysis: Analysis, dataset: Dataset, output: Path, train: StrPath | None, year: int
) -> PanResult:
    def problems() -> Iterator[Pair]:
        return cleaned(analysis, dataset.verification_problems())

    labelled = None if train is None else labelled_pairs(analysis, train, "train")
    chances: dict[Any, float] = {}
    for group, pairs in _by_language(dataset, problems, labelled):
        if pairs is None:
            reference = sampled(group(), _MOST_REFERENCE)
            chances |= answers_without_labels(_batches(group()), reference)
        else:
            chances |= answers_by_training(_batches(group()), pairs)
    if not chances:
        raise InputError(
            f"There are no problems in {dataset.path}. Check the path.", file=dataset.path
        )
    values = {
        problem.id: 0.5 if abs(chance - 0.5) < _UNSURE else round(chance, 6)
        for problem in dataset.verification_problems()
        for chance in [chances[problem.id]]
    }
    if dataset.family == "pairs":
        path = output / "answers.jsonl"
        lines = [json.dumps({"id": name, "value": value}) for name, value in values.items()]
    else:
        path = output / "answers.txt"
        lines = [_answer_line(name, value, year) for name, value in values.items()]
    write_text(path, "\n".join(lines) + "\n", [*dataset.sources, *analysis.inputs], _ANSWERS)
    truth = dataset.true_answers()
    answers = {str(name): value for name, value in values.items()}
    return PanResult(
        task="verify",
        answers=len(values),
        files=(str(path),),
        protocol="without labelled problems, and so with an assumed calibration"
        if labelled is None
        else "each from labelled problems that share no text with it",
        scores=verification_scores(answers, truth, year) if truth else {},
    )


def _answer_line(name: str, value: float, year: int) -> str:
    verdict = "Y" if value > 0.5 else "N" if value < 0.5 else "-"
    return f"{name} {verdict} {value:.6f}" if year == 2013 else f"{name} {value:.6f}"


def _by_language(
    dataset: Dataset, problems: Callable[[], Iterable[Pair]], labelled: list[Pair] | None
) -> Iterator[tuple[Callable[[], Iterable[Pair]], list[Pair] | None]]:
    """The 2013 datasets mix languages, which the letters of a problem's name tell apart."""
    groups: dict[str, list[Pair]] = {}
    for problem in problems() if dataset.family == "folders" else ():
        groups.setdefault(_letters(problem), []).append(problem)
    if not groups or min(map(len, groups.values())) < _LEAST_OF_A_LANGUAGE:
        yield problems, labelled
        return
    for letters, group in groups.items():
        alike = [pair for pair in labelled or () if _letters(pair) == letters]
        yield partial(list, group), alike or labelled


def _letters(problem: Pair) -> str:
    return "".join(takewhile(str.isalpha, str(problem.id)))


def _batches(problems: Iterable[Pair]) -> Iterator[list[Pair]]:
    remaining = iter(problems)
    while batch := list(islice(remaining, 500)):
        yield batch
