"""What a trained model holds."""

from dataclasses import dataclass

from whosehand.results.base import Result
from whosehand.results.table import Table
from whosehand.wording import counted


@dataclass(frozen=True, kw_only=True)
class ModelResult(Result):
    authors: dict[str, int]
    """The number of known texts of each."""

    def summary(self) -> list[str]:
        settings = ", ".join(
            f"{name} {value}" for name, value in self.run.settings.items() if value
        )
        texts, authors = sum(self.authors.values()), len(self.authors)
        return [f"Trained on {counted(texts, 'text')} by {counted(authors, 'author')}: {settings}."]

    def flat_table(self) -> Table:
        return Table(["author", "texts"], list(self.authors.items()))
