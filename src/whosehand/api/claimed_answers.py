"""One answer for each text, about the author that it is labelled with."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from whosehand.api.claims import unknown_claim
from whosehand.checks.left_out import main_source
from whosehand.corpus import Corpus, Document, Finding
from whosehand.decisions.attribute import SHORTEST
from whosehand.decisions.comparisons import Comparisons
from whosehand.results.verification import Verification

_MOST_SHARERS = 3
_BLURRED = (
    "Part of it is a prompt or another passage that most handed in, so it cannot be compared "
    "fairly. Delete that part, and ask again."
)


def claimed_answers(
    compared: Sequence[tuple[list[int], Comparisons]],
    asked: Corpus,
    claims: Sequence[str],
    prior_odds: float,
    findings: Sequence[Finding],
    handed_in: Sequence[Finding],
) -> list[Verification]:
    """Copies, then doubts. Style names no other author: the nearest is seldom the true one."""
    blurred = {name for f in handed_in if f.code == "set_passage" for name in f.documents}
    sets = {name: f.documents for f in handed_in if f.code == "shared_text" for name in f.documents}
    answers: dict[int, Verification] = {}
    for rows, comparisons in compared:
        names = [asked.documents[row].id for row in rows]
        against = comparisons.verdicts(prior_odds) < 0
        for place, name in enumerate(names):
            # "See attached" is no essay, and must not stand among the doubtful ones.
            if comparisons.characters[place] < SHORTEST:
                comparisons.withhold(place, comparisons.reasons[place, 0])
            elif name in blurred:
                comparisons.withhold((place, against[place]), _BLURRED)
        own = _against_claims(comparisons, names, [claims[row] for row in rows], prior_odds)
        answers.update(zip(rows, own, strict=True))
    copied = {f.documents[0]: f.message for f in findings if f.code == "among_known"}
    marked = [
        _with_sharers(_if_copied(answers[row], document, copied), sets.get(document.id, ()))
        for row, document in enumerate(asked.documents)
    ]
    return sorted(marked, key=lambda a: (not a.copy_of, a.document not in copied, _standing(a)))


def _against_claims(
    comparisons: Comparisons, names: list[str], claims: list[str], prior_odds: float
) -> Iterator[Verification]:
    columns = {author: column for column, author in enumerate(comparisons.authors)}
    order = np.array([[columns.get(claim, 0)] for claim in claims])
    for claim, [answer] in zip(claims, comparisons.answers(names, order, prior_odds), strict=True):
        if claim in columns:
            yield answer
        else:
            why = unknown_claim(claim, comparisons.authors)
            yield Verification(
                answer.document, claim, "inconclusive", answer.characters, reason=why
            )


def _with_sharers(answer: Verification, sharers: Sequence[str]) -> Verification:
    others = (name for name in sharers if name != answer.document)
    return replace(answer, shares_with=tuple(islice(others, _MOST_SHARERS)))


def _if_copied(answer: Verification, document: Document, shared: dict[str, str]) -> Verification:
    """A few lines of one's own must not clear a text that is taken from another."""
    source, said = main_source(document), shared.get(document.id)
    if document.copy_of or not said:
        return replace(answer, copy_of=source)
    if not source:
        return replace(answer, reason=" ".join(filter(None, [said, answer.reason])))
    return Verification(
        document.id, answer.author, "inconclusive", answer.characters, reason=said, copy_of=source
    )


def _standing(answer: Verification) -> tuple[int, float, float]:
    """A text without figures stands where the evidence is even."""
    verdict = ("different", "inconclusive", "same").index(answer.verdict)
    return verdict, answer.log10_lr or 0, answer.score or 0
