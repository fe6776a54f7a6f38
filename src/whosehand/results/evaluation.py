"""How well an attribution method does on given material."""

from dataclasses import dataclass

from whosehand.results.base import Result
from whosehand.results.table import Cell, Table
from whosehand.wording import counted

NO_ANSWER = "(no answer)"
"""In a confusion matrix: a tie, or a text too short to score. Both count as wrong."""

_WIDEST_MATRIX = 15
_SHOWN_CONFUSIONS = 15


@dataclass(frozen=True, slots=True)
class CurvePoint:
    characters: int
    accuracy: float


@dataclass(frozen=True, slots=True)
class ReliabilityBin:
    claimed: float
    """The mean probability given to the best candidate."""
    accuracy: float
    texts: int


@dataclass(frozen=True, kw_only=True)
class EvaluationResult(Result):
    """All figures are fractions, and concern the best candidate whatever the verdict."""

    accuracy: float
    interval: tuple[float, float]
    """Wilson's 95% interval."""
    macro_f1: float
    texts: int
    protocol: str
    recall: dict[str, float]
    confusion: dict[str, dict[str, int]]
    """Counts by true and then predicted author. With over 100 authors, zeros are left out."""
    attributed: float
    """The share of texts with the verdict "attributed"."""
    attributed_accuracy: float | None
    reliability: tuple[ReliabilityBin, ...]
    by_questioned_length: tuple[CurvePoint, ...]
    by_known_length: tuple[CurvePoint, ...]
    """Against the characters of known text allowed to each author."""

    def summary(self) -> list[str]:
        low, high = self.interval
        sentences = [
            f"The best candidate was the true author for {self.accuracy:.1%} of "
            f"{counted(self.texts, 'text')} (95% interval {low:.1%} to {high:.1%}), "
            f"{self.protocol}. Macro-F1 is {self.macro_f1:.3f}."
        ]
        if self.reliability and self.attributed_accuracy is not None:
            sentences.append(
                f"{self.attributed:.0%} of the texts got the verdict 'attributed', and "
                f"{self.attributed_accuracy:.1%} of those verdicts were right."
            )
        return sentences

    def tables(self) -> list[Table]:
        curves = [
            Table(
                ["characters", "accuracy"],
                [[point.characters, point.accuracy] for point in curve],
                title=title,
                formats={"characters": ",", "accuracy": ".1%"},
            )
            for title, curve in [
                ("Accuracy with questioned texts cut to", self.by_questioned_length),
                ("Accuracy with each author's known text cut to", self.by_known_length),
            ]
            if curve
        ]
        return [self.flat_table(), self.confusion_table(), *curves]

    def confusion_table(self) -> Table:
        rows: list[list[Cell]]
        predicted = list(dict.fromkeys(name for row in self.confusion.values() for name in row))
        if len(predicted) <= _WIDEST_MATRIX:
            rows = [
                [true, *(row.get(name, 0) for name in predicted)]
                for true, row in self.confusion.items()
            ]
            return Table(["true \\ predicted", *predicted], rows, title="Confusion matrix")
        mistakes = [
            (true, name, number)
            for true, row in self.confusion.items()
            for name, number in row.items()
            if name != true and number
        ]
        mistakes.sort(key=lambda mistake: -mistake[2])
        return Table(
            ["true", "predicted", "texts"], mistakes[:_SHOWN_CONFUSIONS], title="Commonest mistakes"
        )

    def flat_table(self) -> Table:
        rows: list[list[Cell]] = [
            [author, sum(self.confusion[author].values()), recall]
            for author, recall in self.recall.items()
        ]
        return Table(
            ["author", "texts", "recall"],
            [*rows, ["(all)", self.texts, self.accuracy]],
            title="Recall by author",
            formats={"recall": ".1%"},
        )
