"""All that is needed to answer questions without the known texts."""

import os
from dataclasses import dataclass, field, replace
from typing import Any, Self

from whosehand.api.analysis import Analysis
from whosehand.api.own_words import OwnWords
from whosehand.checks.overlap import Fingerprints
from whosehand.checks.screening import KnownTexts
from whosehand.cleaning import Recipe
from whosehand.cleaning.own_words import Sieve
from whosehand.corpus import Finding, Source
from whosehand.decisions.attribute import Attributor
from whosehand.decisions.case import VerificationTraining
from whosehand.decisions.comparisons import Verifier
from whosehand.decisions.verify import RatioVerifier, Suspects
from whosehand.errors import ModelError
from whosehand.files import StrPath
from whosehand.reading import CorpusLike
from whosehand.results.base import Run
from whosehand.scorers.methods import entry_of
from whosehand.storage import container
from whosehand.storage.format1 import migrated
from whosehand.storage.parameters import built, parameters_of


@dataclass(frozen=True, repr=False, eq=False)
class Fitted:
    settings: dict[str, Any]
    recipe: Recipe
    known: KnownTexts
    findings: tuple[Finding, ...]
    attributor: Attributor | None = None
    verifier: Verifier | None = None
    suspects: Suspects | None = None
    """Makes a verifier of the attributor, which is thus stored once."""
    background: Fingerprints | None = None
    """Of the verifier's reference texts, to recognise a questioned text among them."""
    sieve: Sieve | None = None
    """None in a model of format 1, which reads texts whole."""
    case: VerificationTraining | None = field(default=None, metadata={"stored": False})
    """The texts, for habits. Only a model that was just trained has them."""
    origin: Run = field(default_factory=Run, metadata={"stored": False})
    """The arguments, options and files that stand for this model when a run is repeated."""

    def __getstate__(self) -> dict[str, Any]:
        """A pickled model holds no more of the texts than a saved one."""
        return vars(self) | {"case": None}

    @property
    def authors(self) -> list[str]:
        return [author for author in dict.fromkeys(self.known.authors) if author]

    def is_sound(self) -> bool:
        return self.attributor is None or all(self.attributor.authors)

    @classmethod
    def read(cls, path: StrPath) -> Self:
        fitted: Self
        fitted, checksum = container.read(
            path, lambda header, version: built(cls, migrated(header) if version == 1 else header)
        )
        if not isinstance(fitted, cls):
            raise ModelError(f"{path} holds no model. Make one with 'whosehand train'.", file=path)
        name = os.fspath(path)
        return replace(fitted, origin=Run("train", (name,), inputs=(Source(name, checksum),)))

    def save(self, path: StrPath) -> None:
        """Write the model to one file. It holds n-gram statistics, and none of the texts."""
        container.write(parameters_of(self), path, self.origin.inputs)

    def require_attributor(self) -> Attributor:
        if self.attributor is None:
            raise ModelError(
                "This model was trained to verify, and cannot attribute. Use it with 'verify', "
                "or train again with --task attribute."
            )
        return self.attributor

    def require_verifier(self) -> Verifier:
        if self.attributor and self.suspects:
            return RatioVerifier(self.attributor, self.suspects)
        if self.verifier is None:
            raise ModelError(
                f"This model was trained to attribute with {self.settings['method']}, and cannot "
                "verify. Train again with the default method, or with --task verify."
            )
        return self.verifier


def saved_model(analysis: Analysis, known: CorpusLike | Fitted, **fixed: object) -> Fitted | None:
    """The model, if KNOWN is one. `fixed` are further options that a model would ignore."""
    if not isinstance(known, Fitted):
        if not isinstance(known, str | os.PathLike) or not container.is_model_file(known):
            return None
        analysis.model_file = os.fspath(known)
        known = Fitted.read(known)
    analysis.refuse_with_model(**fixed)
    analysis.recipe = known.recipe
    leaves_out = known.sieve is not None and entry_of(known.settings).own_words
    analysis.own_words = OwnWords(leaves_out, known.sieve)
    analysis.arguments += known.origin.arguments
    # A model that was never saved stands in a repeat as its texts and the options of its training.
    training_only = {"task", "output", *(["calibrate"] if analysis.command == "verify" else [])}
    inherited = {k: v for k, v in known.origin.options.items() if k not in training_only}
    analysis.stated = inherited | analysis.stated
    analysis.inputs += known.origin.inputs
    # To verify, only the works of the authors in question matter.
    moot = ("single_works",) if analysis.command == "verify" else ()
    analysis.findings += [finding for finding in known.findings if finding.code not in moot]
    return known


def new_model(
    analysis: Analysis, settings: dict[str, Any], known: KnownTexts, **parts: Any
) -> Fitted:
    if attributor := parts.get("attributor"):
        analysis.findings += attributor.findings()
    origin = Run(
        "train", tuple(analysis.arguments), dict(analysis.stated), inputs=tuple(analysis.inputs)
    )
    findings = tuple(analysis.found())
    sieve = analysis.own_words.sieve if analysis.own_words else None
    return Fitted(settings, analysis.recipe, known, findings, sieve=sieve, origin=origin, **parts)
