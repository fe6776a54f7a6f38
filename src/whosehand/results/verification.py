"""Did this author write it?

The figures behind an answer are in `validation`, and the results of `evaluate --task verify` and
of the verification grid in `verification_evaluation`.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from whosehand.results.base import UNLISTED, Result
from whosehand.results.table import Cell, Table
from whosehand.results.validation import OwnRange, Validation
from whosehand.wording import counted, percent, tally

Verdict = Literal["same", "different", "inconclusive"]

VERBAL_SCALE = (
    (2, "weak"),
    (10, "moderate"),
    (100, "moderately strong"),
    (1000, "strong"),
    (10_000, "very strong"),
)
"""The least likelihood ratio for each degree of support, after the ENFSI guideline of 2015."""

_TOLD_ONE_BY_ONE = 5
_MANY_AUTHORS = 20
_SHOWN_ROWS = 200
_SHOWN_DISTANCES = 8


def support_of(log10_lr: float) -> str:
    """A likelihood ratio on the verbal scale."""
    ratio = 10 ** abs(log10_lr)
    for least, degree in reversed(VERBAL_SCALE):
        if ratio >= least:
            return f"{degree} support for {'the same' if log10_lr > 0 else 'a different'} author"
    return "no support either way"


@dataclass(frozen=True, slots=True)
class Verification:
    """One questioned text against one author."""

    document: str
    author: str
    verdict: Verdict
    characters: int
    score: float | None = None
    """Higher means more alike."""
    probability: float | None = None
    """That the author wrote it, under the result's prior odds."""
    log10_lr: float | None = None
    bounded: bool = False
    """Whether the ratio was cut back to what the calibration trials can support."""
    reason: str | None = None
    """Why the verdict is "inconclusive", unless it is only that the evidence is weak."""
    distance: float | None = None
    own: OwnRange | None = None
    """Given by the threshold method, and by the others when they have no reference."""
    validation: Validation | None = field(default=None, metadata=UNLISTED, repr=False)
    """The trials nearest to this text in length."""

    @property
    def threshold(self) -> float | None:
        return self.own.threshold if self.own else None

    @property
    def support(self) -> str | None:
        return None if self.log10_lr is None else support_of(self.log10_lr)

    def to_json(self) -> dict[str, Any]:
        """Spelled out, since a large run has hundreds of thousands."""
        return {
            "document": self.document,
            "author": self.author,
            "verdict": self.verdict,
            "score": self.score,
            "probability": self.probability,
            "log10_lr": self.log10_lr,
            "support": self.support,
            "bounded": self.bounded,
            "distance": self.distance,
            "threshold": self.threshold,
            "own_distances": list(self.own.distances) if self.own else None,
            "others_accepted": self.own.others_accepted if self.own else None,
            "characters": self.characters,
            "trial_characters": self.validation.characters if self.validation else None,
            "reason": self.reason,
        }

    def sentence(self) -> str:
        parts = [f"{self.document} against {self.author}: {self.verdict}."]
        if self.log10_lr is not None:
            parts.append(self._evidence(self.log10_lr))
        if self.own and self.distance is not None:
            parts.append(self.own.sentence(self.distance))
        return " ".join([*parts, *filter(None, [self.reason])])

    def _evidence(self, log10_lr: float) -> str:
        ratio = float(f"{10 ** abs(log10_lr):.2g}")
        writers = [self.author, "someone else"][:: 1 if log10_lr >= 0 else -1]
        limit = ", the most that the trials can support" if self.bounded else ""
        return (
            f"Its style is about {ratio:,g} times as likely if {writers[0]} wrote it as if "
            f"{writers[1]} did (log10 LR {log10_lr:+.2f}{limit}), which is {self.support}."
        )


@dataclass(frozen=True, kw_only=True)
class VerificationResult(Result):
    results: tuple[Verification, ...]
    """Text by text, and within a text the most alike author first."""
    authors: tuple[str, ...]
    prior_odds: float = 1.0
    validations: tuple[Validation, ...] = ()
    """One for each length of trial that a result rests on. Empty without likelihood ratios."""
    population: str = ""
    """Who "someone else" is, in words."""

    def summary(self) -> list[str]:
        if len(self.results) <= _TOLD_ONE_BY_ONE:
            sentences = [result.sentence() for result in self.results]
        else:
            verdicts = tally(result.verdict for result in self.results)
            reasons = dict.fromkeys(result.reason for result in self.results if result.reason)
            sentences = [f"Of {counted(len(self.results), 'comparison')}: {verdicts}."]
            sentences += [f"Inconclusive: {reason}" for reason in list(reasons)[:3]]
        if len(self.validations) == 1:
            sentences.append(self.validations[0].sentence())
        if self.validations and len(self.authors) > _MANY_AUTHORS:
            sentences.append(
                f"Among {len(self.authors):,} authors, some may get 'same' by chance. To choose "
                f"among them, use 'attribute', or give --prior-odds 1:{len(self.authors)}."
            )
        return [*sentences, self.caution()]

    def caution(self) -> str:
        if not self.validations:
            return (
                "A distance within an author's range is weak evidence, since other people's texts "
                "often fall within it too. To measure its strength, give texts by other "
                "people, with the default method."
            )
        odds = "even prior odds" if self.prior_odds == 1 else f"prior odds of {self.prior_odds:g}"
        return (
            f"'Someone else' is a writer like {self.population}. Probabilities assume {odds} for "
            "each author. A likelihood ratio supports a hypothesis, and does not prove it."
        )

    def tables(self) -> list[Table]:
        tables = [self._overview()]
        if len(self.validations) > 1:
            tables.append(Validation.table(self.validations))
        return tables

    def _overview(self) -> Table:
        shown, note = list(self.results), ""
        if len(shown) > _SHOWN_ROWS:
            best = {result.document: result for result in reversed(shown)}
            shown = [r for r in shown if r.verdict == "same" or r is best[r.document]]
            shown = shown[:_SHOWN_ROWS]
            note = (
                f"{len(shown):,} of {len(self.results):,} comparisons: each text's most alike "
                "author, and verdicts of 'same'. --format csv gives all."
            )
        columns = ["document", "author", "verdict", "log10 LR", "probability", "support"]
        return Table(
            [*columns, "distance", "threshold", "others accepted", "own distances"],
            [_shown_row(result) for result in shown],
            note=note,
            formats={"log10 LR": "+.2f", "distance": ".5g", "threshold": ".5g"},
        ).without_empty_columns()

    def flat_table(self) -> Table:
        columns = [name for name in self.results[0].to_json() if name != "own_distances"]
        rows = (result.to_json() for result in self.results)
        return Table(columns, [[row[name] for name in columns] for row in rows])


def _shown_row(result: Verification) -> list[Cell]:
    own, distances = result.own, None
    if own:
        largest = [f"{distance:.4g}" for distance in own.distances[-_SHOWN_DISTANCES:]]
        distances = " ".join(["..."] * (len(own.distances) > _SHOWN_DISTANCES) + largest)
    return [
        *(result.document, result.author, result.verdict),
        *(result.log10_lr, percent(result.probability), result.support),
        *(result.distance, result.threshold, percent(own.others_accepted) if own else None),
        distances,
    ]
