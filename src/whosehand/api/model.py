"""A trained model: all that is needed to answer questions without the known texts."""

from __future__ import annotations

import os
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Unpack

from whosehand import storage
from whosehand.api.analysis import Analysis
from whosehand.api.options import RunOptions
from whosehand.checks.overlap import Fingerprints
from whosehand.checks.screening import KnownTexts
from whosehand.cleaning import Recipe
from whosehand.corpus import Finding, Source
from whosehand.errors import ModelError
from whosehand.files import StrPath
from whosehand.reading import CorpusLike
from whosehand.results.base import Run
from whosehand.results.model import ModelResult

if TYPE_CHECKING:
    from whosehand.decisions.attribute import Attributor
    from whosehand.decisions.contrast import Contrast
    from whosehand.decisions.ratings import Verifier
    from whosehand.results.attribution import AttributionResult
    from whosehand.results.verification import VerificationResult


@dataclass(frozen=True, repr=False, eq=False)
class Model:
    """Made by `whosehand.train` or `whosehand.load`."""

    settings: dict[str, Any]
    recipe: Recipe
    known: KnownTexts
    findings: tuple[Finding, ...]
    attributor: Attributor | None = None
    verifier: Verifier | None = None
    contrast: Contrast | None = None
    """Makes a verifier of the attributor's scorer, which is thus stored once."""
    background: Fingerprints | None = None
    """Of the verifier's reference texts, to recognise a questioned text among them."""
    origin: Run = field(default_factory=Run, metadata={"stored": False})
    """The arguments, options and files that stand for this model when a run is repeated."""

    @property
    def authors(self) -> list[str]:
        return [author for author in dict.fromkeys(self.known.authors) if author]

    def attribute(
        self,
        questioned: CorpusLike,
        *,
        closed_set: bool = False,
        explain: bool = False,
        top: int | None = None,
        **options: Unpack[RunOptions],
    ) -> AttributionResult:
        """See `whosehand.attribute`."""
        from whosehand.api.attribution import attribute

        return attribute(
            self, questioned, closed_set=closed_set, explain=explain, top=top, **options
        )

    def verify(
        self,
        questioned: CorpusLike,
        *,
        author: str | None = None,
        prior_odds: float | None = None,
        top: int | None = None,
        **options: Unpack[RunOptions],
    ) -> VerificationResult:
        """See `whosehand.verify`."""
        from whosehand.api.verification import verify

        return verify(self, questioned, author=author, prior_odds=prior_odds, top=top, **options)

    def save(self, path: StrPath) -> None:
        """Write the model to one file. It holds n-gram statistics, and none of the texts."""
        storage.save(self, path, self.origin.inputs)

    def describe(self) -> ModelResult:
        return ModelResult(
            authors={author: self.known.authors.count(author) for author in self.authors},
            findings=self.findings,
            run=replace(self.origin, settings=self.settings),
        )

    def to_dict(self) -> dict[str, Any]:
        return self.describe().to_dict()

    def require_attributor(self) -> Attributor:
        if self.attributor is None:
            raise ModelError(
                "This model was trained to verify, and cannot attribute. Use it with 'verify', "
                "or train again with --task attribute."
            )
        return self.attributor

    def require_verifier(self) -> Verifier:
        if self.attributor and self.contrast:
            from whosehand.decisions.contrast import RatioVerifier

            return RatioVerifier(self.attributor.scorer, self.contrast)
        if self.verifier is None:
            raise ModelError(
                f"This model was trained to attribute with {self.settings['method']}, and cannot "
                "verify. Train again with the default method, or with --task verify."
            )
        return self.verifier

    def __repr__(self) -> str:
        return f"<whosehand model: {self.settings['method']}, {len(self.authors):,} authors>"

    def _repr_html_(self) -> str:
        return self.describe()._repr_html_()


def load(path: StrPath) -> Model:
    """Open a model that `Model.save` or `whosehand train` wrote."""
    model, checksum = storage.load(path)
    if not isinstance(model, Model):
        raise ModelError(f"{path} holds no model. Make one with 'whosehand train'.")
    name = os.fspath(path)
    return replace(model, origin=Run("train", (name,), inputs=(Source(name, checksum),)))


def saved_model(analysis: Analysis, known: CorpusLike | Model, **fixed: object) -> Model | None:
    """The model, if KNOWN is one. `fixed` are further options that a model would ignore."""
    if not isinstance(known, Model):
        if not isinstance(known, str | os.PathLike) or not storage.is_model_file(known):
            return None
        known = load(known)
    analysis.refuse_with_model(**fixed)
    analysis.recipe = known.recipe
    analysis.arguments += known.origin.arguments
    # A model that was never saved stands in a repeat as its texts and the options of its training.
    training_only = {"task", "output", *(["calibrate"] if analysis.command == "verify" else [])}
    inherited = {k: v for k, v in known.origin.options.items() if k not in training_only}
    analysis.stated = inherited | analysis.stated
    analysis.inputs += known.origin.inputs
    analysis.findings += known.findings
    return known


def new_model(
    analysis: Analysis, settings: dict[str, Any], known: KnownTexts, **parts: Any
) -> Model:
    if (attributor := parts.get("attributor")) and attributor.confidence:
        analysis.findings += attributor.confidence.findings()
    origin = Run(
        "train", tuple(analysis.arguments), dict(analysis.stated), inputs=tuple(analysis.inputs)
    )
    findings = tuple(analysis.findings)
    return Model(settings, analysis.recipe, known, findings, origin=origin, **parts)
