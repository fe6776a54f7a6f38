"""A fitted method with its confidence, and the rules that turn their numbers into verdicts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.confidence import Confidence
from whosehand.errors import InputError
from whosehand.features.letters import visible_length
from whosehand.parallel import single_threaded_blas
from whosehand.results.attribution import Attribution, Ranking, Verdict
from whosehand.scorers.base import TIE, Method, Scorer, fit_with_trials
from whosehand.trials.scores import Trials
from whosehand.trials.training import Training
from whosehand.wording import percent

SURE = 0.8
"""The probability that a candidate needs in order to be named."""
SURE_OF_NONE = 0.5
"""Lower, since "none of these" accuses no one."""
SHORTEST = 100
"""With fewer characters, there are no trials to say what a score is worth."""
LISTED = 100


@dataclass(frozen=True)
class Attributor:
    authors: list[str]
    scorer: Scorer
    confidence: Confidence | None

    @classmethod
    def fit(cls, method: Method, training: Training, calibrate: bool) -> Attributor:
        if calibrate:
            return cls.fit_with_trials(method, training)[0]
        require_candidates(training)
        return cls(training.authors, method.fit(training), None)

    @classmethod
    def fit_with_trials(cls, method: Method, training: Training) -> tuple[Attributor, Trials]:
        require_candidates(training)
        scorer, trials = fit_with_trials(method, training)
        scant_share = len(training.scant_authors) / len(training.authors)
        with single_threaded_blas:
            confidence = Confidence.learned_from(trials, scant_share)
        return cls(training.authors, scorer, confidence), trials

    def judge(
        self, names: Sequence[str], texts: Sequence[str], scores: Array, closed_set: bool, top: int
    ) -> list[Attribution]:
        """Verdicts for texts and their scores, each listing the `top` candidates."""
        lengths = np.array([visible_length(text) for text in texts])
        measured = np.all(~np.isnan(scores), axis=1)
        order = (-scores).argsort(axis=1, kind="stable")[:, : max(top, 2)]
        ranked = np.take_along_axis(scores, order, axis=1)
        tied = is_tie(ranked[:, 0], ranked[:, 1]).tolist()
        chances = outsider = accuracy = None
        if self.confidence:
            measured &= lengths >= SHORTEST
            chances, outsider, accuracy = self.confidence.assess(np.nan_to_num(scores), lengths)
            chances = np.take_along_axis(chances, order, axis=1)
        authors = np.array(self.authors, object)
        answers = []
        for row, (name, length) in enumerate(zip(names, lengths.tolist(), strict=True)):
            if not measured[row]:
                answers.append(self._too_short(name, length))
                continue
            listed = authors[order[row]].tolist()
            shares = [None] * len(listed) if chances is None else chances[row].tolist()
            absent = None if outsider is None else 0.0 if closed_set else float(outsider[row])
            verdict, reason = _verdict(listed, tied[row], shares[0], absent)
            answers.append(
                Attribution(
                    document=name,
                    verdict=verdict,
                    author=listed[0] if verdict == "attributed" else None,
                    reason=reason,
                    outsider_probability=absent,
                    held_out_accuracy=None if accuracy is None else float(accuracy[row]),
                    characters=length,
                    candidates=Ranking(listed[:top], ranked[row, :top].tolist(), shares[:top]),
                )
            )
        return answers

    def _too_short(self, name: str, length: int) -> Attribution:
        if not length:
            reason = "It is empty."
        elif self.confidence and length < SHORTEST:
            reason = f"It has {length} characters besides spaces, and {SHORTEST} are needed."
        else:
            reason = "It holds none of the n-grams that this method counts."
        return Attribution(name, "too_short", None, reason, None, None, length, Ranking([], [], []))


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
    listed: list[str], tied: bool, chance: float | None, absent: float | None
) -> tuple[Verdict, str | None]:
    if absent is not None and absent >= SURE_OF_NONE:
        return "none_of_these", f"The probability that none of them wrote it is {percent(absent)}."
    if tied:
        return "uncertain", f"It is an exact tie between {listed[0]} and {listed[1]}, at least."
    if chance is None or absent is None or chance * (1 - absent) >= SURE:
        return "attributed", None
    return "uncertain", (
        f"{listed[0]} is the best candidate, but with a probability of only "
        f"{percent(chance * (1 - absent))}."
    )
