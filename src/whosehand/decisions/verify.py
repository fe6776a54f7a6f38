"""A verifier from any method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from whosehand.arrays import Array
from whosehand.blas import single_threaded_blas
from whosehand.calibration import tuning
from whosehand.calibration.ratios import LEAST_SUPPORT
from whosehand.calibration.validation import CrossValidation, amount_groups
from whosehand.corpus import Finding
from whosehand.decisions.attribute import Attributor
from whosehand.decisions.case import VerificationTraining
from whosehand.decisions.comparisons import Comparisons, Verifier
from whosehand.decisions.limits import NO_SUPPORT
from whosehand.decisions.population import described, tried_writers
from whosehand.errors import InputError
from whosehand.features.letters import visible_length
from whosehand.results.validation import Validation
from whosehand.scorers.base import Trait, scores_and_traits
from whosehand.scorers.methods import METHODS
from whosehand.trials.scores import nearest
lazy from whosehand.decisions.pairs import PairVerifier
lazy from whosehand.decisions.threshold.method import Threshold


class Suspects(Protocol):
    """Those of an attributor's writers who can be verified."""

    @property
    def authors(self) -> list[str]: ...

    def compare(self, attributor: Attributor, texts: Sequence[str]) -> Comparisons: ...


@dataclass(frozen=True)
class ValidatedSuspects:
    candidates: list[int]
    authors: list[str]
    population: str
    validations: list[list[Validation]]
    """For each group of authors who have about as much known text, one for each length."""
    groups: list[int]
    relative: bool
    """Whether the scorer's own scores can be compared between texts, and so are shown."""

    def compare(self, attributor: Attributor, texts: Sequence[str]) -> Comparisons:
        calibration, kinds, columns = attributor.calibration, attributor.kinds, self.candidates
        assert calibration and kinds
        scores, traits = scores_and_traits(attributor.scorer, texts)
        lengths = np.array(list(map(visible_length, texts)))
        unbounded = calibration.against_anyone(np.nan_to_num(scores), lengths)
        ratios = calibration.bounded(unbounded, lengths)
        ratios, unbounded = ratios[:, columns], unbounded[:, columns]
        doubts = np.full(ratios.shape, None)
        favoured = rows, suspects = np.nonzero(ratios >= LEAST_SUPPORT)
        asked = [texts[row] for row in rows.tolist()]
        doubts[favoured] = kinds.doubts(
            asked, scores[rows], np.take(columns, suspects), unbounded[favoured]
        )
        doubted = doubts.astype(bool)
        by_group = [
            [own[step] for step in nearest(np.array([v.characters for v in own]), lengths)]
            for own in self.validations
        ]
        found = Comparisons(
            self.authors,
            lengths,
            scores[:, columns] if self.relative else unbounded,
            np.where(doubted, NO_SUPPORT, ratios),
            (ratios != unbounded) & ~doubted,
            [by_group[group] for group in self.groups],
            self.population,
            attributor.with_one_work,
        )
        found.reasons, found.may_be_genre = doubts, doubted
        places = {writer: place for place, writer in enumerate(columns)}
        found.traits = [
            Trait(places[t.author], t.name) if t and t.author in places else None for t in traits
        ]
        found.withhold_short(scores, keep_figures=True)
        return found


@dataclass(frozen=True)
class RatioVerifier:
    attributor: Attributor
    suspects: Suspects

    @classmethod
    def fit(cls, method: Any, case: VerificationTraining) -> RatioVerifier:
        writers, labelled = tried_writers(case)
        attributor, trials = Attributor.fit_with_trials(method, writers, labelled)
        if attributor.kinds and case.known_authors:
            kinds = attributor.kinds.beside_reference(case.known_authors)
            attributor = replace(attributor, kinds=kinds)
        assert attributor.calibration
        levels, new_subject = attributor.calibration.levels, attributor.calibration.new_subject
        groups = amount_groups(writers.amounts[:labelled])
        needed, own = np.unique(groups[case.candidates], return_inverse=True)
        with single_threaded_blas:
            tried = CrossValidation.of(
                trials, writers.amounts, tuning.TUNING, labelled, new_subject
            )
            measured = [tried.validations(levels, np.flatnonzero(groups == n)) for n in needed]
        if not all(measured):
            raise InputError("The texts are too short to learn likelihood ratios from. Add text.")
        relative = getattr(method, "relative", False)
        suspects = case.candidates, case.authors, described(case), measured, own.tolist(), relative
        return cls(attributor, ValidatedSuspects(*suspects))

    @property
    def authors(self) -> list[str]:
        return self.suspects.authors

    def compare(self, texts: Sequence[str]) -> Comparisons:
        return self.suspects.compare(self.attributor, texts)

    def findings(self) -> list[Finding]:
        """Unlabelled reference writers have no names to tell."""
        are_named = "\n" not in "".join(self.attributor.authors)
        noisy = self.attributor.noise_findings() if are_named else []
        return noisy + self.attributor.subject_findings(set(self.authors))


def fit_verifier(method: Any, case: VerificationTraining, lengths: Array | None = None) -> Verifier:
    """Knowing the `lengths` of the texts to come may spare work, and changes no result."""
    if not METHODS[method.name].is_scorer:
        verifier: Verifier = method.fit(case, lengths)
        return verifier
    if case.pairs:
        return PairVerifier.fit(case.authors, case.known_texts(), case.pairs)
    if len(case.writers.authors) < 2:
        return _own_range_only(case, lengths)
    return RatioVerifier.fit(method, case)


def _own_range_only(case: VerificationTraining, lengths: Array | None) -> Verifier:
    """With nobody to compare with, only show where a text lies among the author's own."""
    return replace(
        Threshold(n=3, unit="char", position="any", L=500, distance="cng").fit(case, lengths),
        undecided="Without texts by other people, nothing shows how rare this style is. Give "
        "--reference with texts of the same language and genre, best by ten or more writers.",
    )
