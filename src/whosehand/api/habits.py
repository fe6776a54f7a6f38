"""`verify --explain`: the habits behind some of the comparisons."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from whosehand.api.analysis import Analysis
from whosehand.api.fitted import Fitted
from whosehand.corpus import Corpus, Finding
from whosehand.decisions.case import VerificationTraining
from whosehand.results.verification import Verification
lazy from whosehand.api.material import Material
lazy from whosehand.decisions.habits import habits_of

MOST_EXPLAINED = 25


def to_explain(analysis: Analysis, answers: list[int]) -> list[int]:
    if len(answers) > MOST_EXPLAINED:
        message = f"Only the first {MOST_EXPLAINED} of {len(answers):,} answers are explained."
        analysis.findings.append(Finding("explained", "note", message, "Ask about fewer at once."))
    return answers[:MOST_EXPLAINED]


def with_habits(
    analysis: Analysis,
    results: Sequence[Verification],
    asked: Corpus,
    source: Material | Fitted,
) -> list[Verification]:
    """For each text's first comparison, and any that gives "same"."""
    firsts = {result.document: result for result in reversed(results)}
    telling = [
        at
        for at, result in enumerate(results)
        if result.score is not None or result.distance is not None
        if result is firsts[result.document] or result.verdict == "same"
    ]
    chosen, explained = to_explain(analysis, telling), list(results)
    texts = {document.id: document.text for document in asked.documents}
    for case, rows in _cases(source, [texts[results[at].document] for at in chosen]):
        places = [chosen[row] for row in rows]
        writers = [*case.writers.works_of_each(), *(pair.known for pair in case.pairs)]
        if len(writers) < 2:
            message = "No habits are shown: without other writers, nothing tells which are rare."
            analysis.findings.append(Finding("explained", "note", message))
            continue
        labels = [case.writers.authors.index(results[at].author) for at in places]
        questions = [
            (texts[results[at].document], n, n) for at, n in zip(places, labels, strict=True)
        ]
        for at, habits in zip(places, habits_of(writers, questions), strict=True):
            explained[at] = replace(results[at], explanation=habits)
    return explained


def _cases(
    source: Material | Fitted, texts: list[str]
) -> Iterator[tuple[VerificationTraining, list[int]]]:
    """The material that each group of the texts was compared with."""
    if not texts:
        return
    if not isinstance(source, Fitted):
        for without, rows in source.by_copies(texts).items():
            yield source.case(without), rows
    elif source.case:
        yield source.case, list(range(len(texts)))
