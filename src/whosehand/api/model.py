"""A trained model, as users hold it."""

from dataclasses import replace
from typing import Any

from whosehand.api.attribution import attribute
from whosehand.api.fitted import Fitted
from whosehand.api.verification import verify
from whosehand.files import StrPath
from whosehand.reading import CorpusLike
from whosehand.results.attribution import AttributionResult
from whosehand.results.corpora import ModelResult
from whosehand.results.verification import VerificationResult


class Model(Fitted):
    """Made by `whosehand.train` or `whosehand.load`."""

    def attribute(self, questioned: CorpusLike, **options: Any) -> AttributionResult:
        """See `whosehand.attribute`."""
        return attribute(self, questioned, **options)

    def verify(self, questioned: CorpusLike, **options: Any) -> VerificationResult:
        """See `whosehand.verify`."""
        return verify(self, questioned, **options)

    def describe(self) -> ModelResult:
        return ModelResult(
            authors={author: self.known.authors.count(author) for author in self.authors},
            findings=self.findings,
            run=replace(self.origin, settings=self.settings),
        )

    def to_dict(self) -> dict[str, Any]:
        return self.describe().to_dict()

    def __repr__(self) -> str:
        return f"<whosehand model: {self.settings['method']}, {len(self.authors):,} authors>"

    def _repr_html_(self) -> str:
        return self.describe()._repr_html_()


def load(path: StrPath) -> Model:
    """Open a model that `Model.save` or `whosehand train` wrote."""
    return Model.read(path)
