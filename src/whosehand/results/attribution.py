"""Which of these authors wrote it, if any?"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, overload

from whosehand.results.base import Result
from whosehand.results.explanation import Explanation
from whosehand.results.table import Table
from whosehand.wording import counted, percent, tally

Verdict = Literal["attributed", "uncertain", "none_of_these", "too_short"]

_SHOWN_CANDIDATES = 10
_TOLD_ONE_BY_ONE = 5


@dataclass(frozen=True, slots=True)
class Candidate:
    author: str
    score: float
    """Higher means more alike."""
    probability: float | None
    """Assuming that one of the candidates wrote the text."""


@dataclass(frozen=True, slots=True)
class Ranking(Sequence[Candidate]):
    """Candidates, best first. Kept as columns, since a large run has millions."""

    authors: list[str]
    scores: list[float]
    probabilities: Sequence[float | None]

    def __len__(self) -> int:
        return len(self.authors)

    @overload
    def __getitem__(self, index: int) -> Candidate: ...
    @overload
    def __getitem__(self, index: slice) -> list[Candidate]: ...
    def __getitem__(self, index: int | slice) -> Candidate | list[Candidate]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        return Candidate(self.authors[index], self.scores[index], self.probabilities[index])

    def to_json(self) -> list[dict[str, Any]]:
        columns = zip(self.authors, self.scores, self.probabilities, strict=True)
        return [{"author": a, "score": s, "probability": p} for a, s, p in columns]


@dataclass(frozen=True)
class Attribution:
    document: str
    verdict: Verdict
    author: str | None
    """None unless the verdict is "attributed"."""
    reason: str | None
    """Why no author is named, or why the answer should not be taken at its face."""
    outsider_probability: float | None
    """That none of the candidates wrote it."""
    held_out_accuracy: float | None
    """How often the best candidate was right for held-out known passages of this length."""
    characters: int
    candidates: Ranking
    explanation: Explanation | None = None

    @property
    def probability(self) -> float | None:
        """That the best candidate wrote it, allowing that none of them may have."""
        best = self.candidates[0].probability if self.candidates else None
        return None if best is None else best * (1 - (self.outsider_probability or 0))

    def withheld(self, reason: str, authors: int) -> Attribution:
        """For a text that cannot be compared: its scores favour none of the `authors`."""
        ranking = self.candidates
        even = [None if chance is None else 1 / authors for chance in ranking.probabilities]
        return replace(
            self,
            verdict="uncertain",
            author=None,
            reason=reason,
            outsider_probability=None,
            held_out_accuracy=None,
            candidates=replace(ranking, probabilities=even),
        )

    def sentence(self) -> str:
        if self.verdict == "attributed":
            chance = self.probability
            odds = "" if chance is None else f", with a probability of {percent(chance)}"
            answer = f"is attributed to {self.author}{odds}. {self.reason or ''}".strip()
        else:
            answer = {
                "uncertain": "cannot be attributed with confidence.",
                "none_of_these": "is probably by none of these authors.",
                "too_short": "is too short to attribute.",
            }[self.verdict] + f" {self.reason}"
        if self.held_out_accuracy is not None:
            answer += (
                " On held-out known works, at this length, the best candidate was right "
                f"{percent(self.held_out_accuracy)} of the time."
            )
        return f"{self.document} {answer}"


@dataclass(frozen=True, kw_only=True)
class AttributionResult(Result):
    results: tuple[Attribution, ...]
    authors: tuple[str, ...]
    closed_set: bool
    calibrated: bool

    def without_explanations(self) -> AttributionResult:
        return replace(
            self,
            results=tuple(replace(result, explanation=None) for result in self.results),
            findings=tuple(finding for finding in self.findings if finding.code != "explained"),
        )

    def summary(self) -> list[str]:
        if len(self.results) <= _TOLD_ONE_BY_ONE:
            sentences = [result.sentence() for result in self.results]
        else:
            verdicts = tally(result.verdict.replace("_", " ") for result in self.results)
            sentences = [f"Of {counted(len(self.results), 'text')}: {verdicts}."]
        return [*sentences, self.caution()]

    def caution(self) -> str:
        if not self.calibrated:
            return (
                "This method names the nearest candidate, even if the true author is missing. "
                "Use the default method, or add --calibrate, to learn how far to trust it."
            )
        assumption = (
            f"one of the {len(self.authors):,} candidates wrote each text"
            if self.closed_set
            else "the true author may be missing from the candidates"
        )
        return f"Probabilities assume that {assumption}. Style is evidence, not proof."

    def tables(self) -> list[Table]:
        only = self.results[0] if len(self.results) == 1 else None
        explained = [r.explanation.table(r.document) for r in self.results if r.explanation]
        if only is None:
            return [self._overview(), *explained]
        return [self.candidate_table(only), *explained] if only.candidates else []

    def candidate_table(self, result: Attribution) -> Table:
        shown = result.candidates[:_SHOWN_CANDIDATES]
        outsider = result.outsider_probability
        return Table(
            ["candidate", "score", "if a candidate wrote it"],
            [[c.author, c.score, percent(c.probability)] for c in shown],
            note=""
            if outsider is None or self.closed_set
            else f"The probability that none of them did is {percent(outsider)}.",
            formats={"score": ".5g"},
        ).without_empty_columns()

    def _overview(self) -> Table:
        rows = []
        for result in self.results:
            best, second = [*result.candidates.authors[:2], None, None][:2]
            score = result.candidates.scores[0] if best else None
            is_routine = result.outsider_probability is not None and not result.author
            remark = None if is_routine or not result.reason else result.reason.split(". ")[0]
            rows.append(
                [
                    result.document,
                    result.verdict.replace("_", " "),
                    best,
                    percent(result.probability) if self.calibrated else score,
                    second,
                    None if self.closed_set else percent(result.outsider_probability),
                    percent(result.held_out_accuracy),
                    remark,
                ]
            )
        measure = "probability" if self.calibrated else "score"
        columns = ["document", "verdict", "best", measure, "runner-up", "none of these"]
        return Table(
            [*columns, "held-out accuracy", "reason"], rows, formats={"score": ".5g"}
        ).without_empty_columns()

    def flat_table(self) -> Table:
        rows = []
        for r in self.results:
            leaders = [(c.author, c.score, c.probability) for c in r.candidates[:2]]
            best, second = [*leaders, (None,) * 3, (None,) * 3][:2]
            trust = (r.outsider_probability, r.probability, r.held_out_accuracy)
            rows.append(
                [r.document, r.verdict, r.author, *best, *second, *trust, r.characters, r.reason]
            )
        return Table(
            [
                *("document", "verdict", "author", "best", "score", "probability"),
                *("runner_up", "runner_up_score", "runner_up_probability"),
                *("outsider_probability", "overall_probability", "held_out_accuracy"),
                *("characters", "reason"),
            ],
            rows,
        )
