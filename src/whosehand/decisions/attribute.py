"""A fitted method with its confidence, and the rules that turn their numbers into verdicts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from whosehand.arrays import Array
from whosehand.blas import single_threaded_blas
from whosehand.calibration import tuning
from whosehand.calibration.evidence import SURE, Calibration
from whosehand.calibration.leads import on_a_new_subject
from whosehand.calibration.own_leads import OwnLeads
from whosehand.calibration.ratios import LEAST_SUPPORT
from whosehand.corpus import Finding
from whosehand.decisions.kinds import Kinds
from whosehand.decisions.trust import Trust
from whosehand.errors import InputError
from whosehand.features.letters import visible_length
from whosehand.features.subjects import subject_shares
from whosehand.results.attribution import Attribution, EvidentReason, Ranking, Verdict
from whosehand.scorers.base import TIE, Method, Scorer, fit_with_trials
from whosehand.trials.scores import Trials
from whosehand.trials.training import Training
from whosehand.wording import listed, percent

SHORTEST = 100
"""With fewer characters there is a ranking, but no verdict."""
LISTED = 100
_SUITS_POORLY = (
    "This rests on --closed-set: the style is likelier from a stranger than from that author."
)


@dataclass(frozen=True)
class Attributor:
    authors: list[str]
    scorer: Scorer
    calibration: Calibration | None = None
    kinds: Kinds | None = None
    scant_share: float = 0.0
    """Of the authors, those who have too little text to be recognised."""
    with_one_work: tuple[str, ...] = ()

    @classmethod
    def fit(cls, method: Method, training: Training, calibrate: bool) -> Attributor:
        if calibrate:
            return cls.fit_with_trials(method, training)[0]
        require_candidates(training)
        return cls(training.authors, method.fit(training))

    @classmethod
    def fit_with_trials(
        cls, method: Method, training: Training, labelled: int | None = None
    ) -> tuple[Attributor, Trials]:
        """Authors past `labelled` are groups of unlabelled works."""
        require_candidates(training)
        scorer, trials = fit_with_trials(method, training)
        with single_threaded_blas:
            new_subject = on_a_new_subject(subject_shares(training.works_of_each()))
            calibration = Calibration.learned_from(
                trials, training.amounts, tuning.TUNING, labelled, new_subject
            )
            folding = getattr(scorer, "folding", None)
            kinds = Kinds.learned_from(
                training, tuning.TUNING, folding, OwnLeads.of(trials, labelled)
            )
        scant_share = len(training.scant_authors) / len(training.authors)
        alone = training.authors_with_one_work
        return cls(training.authors, scorer, calibration, kinds, scant_share, alone), trials

    def findings(self) -> list[Finding]:
        subjects = self.subject_findings(set(self.authors))
        return [*self.work_findings(), *self.noise_findings(), *subjects]

    def work_findings(self) -> list[Finding]:
        is_usual = 2 * len(self.with_one_work) > len(self.authors)
        who = (
            "Most authors have" if set(self.authors) - {*self.with_one_work} else "Each author has"
        )
        return [single_works(who)] if is_usual else []

    def noise_findings(self) -> list[Finding]:
        noisy = [self.authors[author] for author in getattr(self.scorer, "noisy", ())]
        message = (
            f"The texts of {listed(noisy)} have many sequences of letters that the others rarely "
            "use. That may only be an unusual vocabulary, but they were ignored, in case they "
            "come from scanning or another language. The rest of those texts is used."
        )
        return [Finding("noisy_author", "note", message)] if noisy else []

    def subject_findings(self, authors: Collection[str]) -> list[Finding]:
        """Only if it is true of most: for one alone, the cause may be a pet word."""
        kept = self.calibration.new_subject if self.calibration else None
        places = [] if kept is None else np.flatnonzero(kept < 1).tolist()
        narrow = [self.authors[place] for place in places if self.authors[place] in authors]
        if 2 * len(narrow) <= len(authors):
            return []
        message = (
            f"Each of these authors keeps to one subject, as in the chapters of a book: "
            f"{listed(narrow)}. So trials on them may flatter, and a poor match says less."
        )
        remedy = "Add works on other subjects, and keep any book's chapters in one folder."
        return [Finding("one_subject", "note", message, remedy)]

    def prior(self, given: float | None) -> float | None:
        """The outsider prior that is used, if any is."""
        if self.calibration is None:
            return None
        return self.calibration.outsider_prior if given is None else given

    def probabilities(self, scores: Array, lengths: Array) -> Array:
        """Of each candidate, if one of them wrote the text."""
        assert self.calibration
        return self._allowing_for_scant(self.calibration.probabilities(scores, lengths))

    def _allowing_for_scant(self, chances: Array) -> Array:
        """No trial has a scant author's text, and any that did would be a guess."""
        return chances + self.scant_share * (1 / len(self.authors) - chances)

    def judge(
        self,
        names: Sequence[str],
        texts: Sequence[str],
        scores: Array,
        top: int,
        outsider_prior: float | None = None,
    ) -> list[Attribution]:
        """Verdicts for texts and their scores, each listing the `top` candidates.

        An `outsider_prior` of 0 is a closed set, and None is the calibration's own.
        """
        lengths = np.array([visible_length(text) for text in texts])
        order = (-scores).argsort(axis=1, kind="stable")[:, : max(top, 2)]
        ranked = np.take_along_axis(scores, order, axis=1)
        tied = is_tie(ranked[:, 0], ranked[:, 1]).tolist()
        trusts = self._trusts(texts, np.nan_to_num(scores), lengths, order, outsider_prior)
        authors = np.array(self.authors, object)
        answers = []
        for row, (name, length) in enumerate(zip(names, lengths.tolist(), strict=True)):
            if np.isnan(scores[row]).any():
                reason = "It holds none of the n-grams that this method counts."
                nobody = None, None, length, Ranking([], [], [])
                answers.append(
                    Attribution(
                        name, "too_short", None, reason if length else "It is empty.", *nobody
                    )
                )
                continue
            ranking, trust = authors[order[row]].tolist(), trusts[row] if trusts else None
            verdict, why = _verdict(ranking, tied[row], length, trust)
            chances = trust.chances if trust else [None] * len(ranking)
            answers.append(
                Attribution(
                    document=name,
                    verdict=verdict,
                    author=ranking[0] if verdict == "attributed" else None,
                    reason=why,
                    outsider_probability=trust.outsider if trust else None,
                    held_out_accuracy=trust.accuracy if trust else None,
                    characters=length,
                    candidates=Ranking(ranking[:top], ranked[row, :top].tolist(), chances[:top]),
                    log10_lr=trust.log10_lr if trust else None,
                    may_be_genre=bool(trust and trust.other_kind),
                )
            )
        return answers

    def _trusts(
        self, texts: Sequence[str], scores: Array, lengths: Array, order: Array, prior: float | None
    ) -> list[_Standing]:
        if self.calibration is None:
            return []
        chances = np.take_along_axis(self.probabilities(scores, lengths), order, axis=1)
        trust = Trust.of(self.calibration, scores, lengths, chances[:, 0], prior)
        doubts = np.full(len(texts), None)
        if self.kinds:
            rows = np.flatnonzero(trust.log10_lr >= LEAST_SUPPORT)
            asked = [texts[row] for row in rows.tolist()]
            doubts[rows] = self.kinds.doubts(
                asked, scores[rows], order[rows, 0], trust.unbounded[rows]
            )
            trust = trust.doubting(doubts.astype(bool))
        accuracy = self._allowing_for_scant(self.calibration.at("accuracy", lengths)[:, 0])
        figures = chances, trust.probability, trust.outsider, accuracy, trust.log10_lr
        columns = *figures, trust.names_best, trust.names_nobody, doubts, trust.too_few
        return list(map(_Standing, *(column.tolist() for column in columns), strict=True))


class _Standing(NamedTuple):
    """One text's row of a `Trust`."""

    chances: list[float]
    probability: float
    outsider: float
    accuracy: float
    log10_lr: float
    names_best: bool
    names_nobody: bool
    other_kind: str | None
    too_few: bool


def single_works(who_has: str) -> Finding:
    return Finding(
        "single_works",
        "warning",
        f"{who_has} one known work, which cannot be held out whole. Probabilities and error rates "
        "are estimates, corrected by what other corpora show.",
        "Add a second work.",
    )


def require_candidates(training: Training) -> None:
    if len(training.authors) < 2:
        raise InputError(
            f"Attribution needs at least two candidate authors, but the known texts have only "
            f"{training.authors[0]}. Add another author's texts, or ask 'verify' whether this "
            "one wrote it."
        )


def is_tie(best: Array, second: Array) -> Array:
    tied: Array = best - second <= TIE * np.abs(best)
    return tied


def winners(scores: Array) -> Array:
    """The best author along the last axis, or -1 for a tie or a text that was not scored."""
    second, best = np.moveaxis(np.partition(scores, -2, axis=-1)[..., -2:], -1, 0)
    return np.where(is_tie(best, second) | np.isnan(best), -1, scores.argmax(axis=-1))


def _verdict(
    ranking: list[str], tied: bool, length: int, trust: _Standing | None
) -> tuple[Verdict, str | None]:
    if trust and length < SHORTEST:
        return "too_short", f"It has {length} characters besides spaces, and {SHORTEST} are needed."
    if trust and trust.names_nobody:
        reason = f"The probability that none of them wrote it is {percent(trust.outsider)}."
        return "none_of_these", EvidentReason(reason)
    if tied:
        return "uncertain", f"It is an exact tie between {ranking[0]} and {ranking[1]}, at least."
    if trust is None:
        return "attributed", None
    lead, chance = f"{ranking[0]} is the best candidate", trust.probability
    if trust.other_kind:
        return "uncertain", f"{lead}, but that shows little. {trust.other_kind}"
    if trust.names_best:  # which only in a closed set can go against the ratio
        return "attributed", _SUITS_POORLY if trust.log10_lr <= -LEAST_SUPPORT else None
    if trust.too_few:
        return "uncertain", (
            f"{lead}, but these known texts cannot show how often someone else would lead as "
            "far. Add more candidates or works, or give --closed-set if one of these wrote it."
        )
    if trust.outsider >= SURE:
        return "uncertain", (
            "Someone else is far likelier than any candidate, but the style alone does not rule "
            "the candidates out."
        )
    if chance < SURE:
        reason = f"{lead}, but with a probability of only {percent(chance)}."
        return "uncertain", EvidentReason(reason)
    return "uncertain", (
        f"{lead}, but the style is only {10**trust.log10_lr:.1f} times as likely from that "
        "author as from someone else (the likelihood ratio)."
    )
