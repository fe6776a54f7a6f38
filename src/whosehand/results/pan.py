"""The answers to a PAN task, and its official scores."""

from dataclasses import dataclass, field

from whosehand.results.base import Result
from whosehand.results.table import Table
from whosehand.wording import counted


@dataclass(frozen=True, kw_only=True)
class PanResult(Result):
    task: str
    """Either "attribute" or "verify"."""
    answers: int
    files: tuple[str, ...]
    protocol: str
    scores: dict[str, float] = field(default_factory=dict)
    """Empty unless the dataset holds its truth."""
    problems: dict[str, float] = field(default_factory=dict)
    """The macro-F1 of each attribution problem."""

    def summary(self) -> list[str]:
        where = self.files[0] if len(self.files) == 1 else counted(len(self.files), "file")
        unscored = [] if self.scores else ["The dataset holds no truth, so there is no score."]
        return [f"Wrote {counted(self.answers, 'answer')} to {where}, {self.protocol}.", *unscored]

    def tables(self) -> list[Table]:
        return [self.flat_table()] if self.scores else []

    def flat_table(self) -> Table:
        return Table(["score", "value"], [*self.problems.items(), *self.scores.items()])
