"""The one model of the evidence: for each author, a likelihood ratio against an unseen writer.

`attribute`, `verify` and `rolling` differ only in the priors that they put beside these ratios.
"""

from dataclasses import dataclass, replace

import numpy as np

from whosehand.arrays import Array
from whosehand.calibration.bounds import empirical_bounds
from whosehand.calibration.leads import Corrected, crowding, strengths_by_amount
from whosehand.calibration.logistic import (
    equal_author_weights,
    inverse_temperature,
    log_softmax,
    logistic_line,
)
from whosehand.calibration.tuning import Tuning
from whosehand.calibration.unequals import among_unequals, lack_of_works
from whosehand.errors import InputError
from whosehand.trials.scores import Trials, at_lengths, nearest

SURE = 0.8
"""The probability that a candidate needs in order to be named, and an outsider likewise."""
_LEAST_PRIOR = 0.05
"""Before reading, outsiders have this chance at least."""
_PRIOR_WORKS, _LEAST_MISLEADING = 10, 0.01
# How many independent trials one work's passages are worth, and one writer's against another.
_TRIALS_A_WORK, _TRIALS_A_PAIR = 5, 6
_OUTSIDER_ROWS, _MOST_DIFFERENT = 600, 400_000


@dataclass(frozen=True)
class Level:
    """What trials of one length showed. Between lengths, values are interpolated."""

    length: float
    inverse_temperature: float
    lead: float
    slope: float
    intercept: float
    """With `slope`, the log likelihood ratio of some candidate to an outsider."""
    accuracy: float
    lowest: float = -99
    highest: float = 99
    """With `lowest`, the log10 ratios that the trials can support."""


@dataclass(frozen=True)
class Calibration:
    levels: list[Level]
    strengths: Array
    """Each author's expected lead, as a share of the level's."""
    discounts: Array
    """For each author, the share of a lead that a stranger like their rivals would have too."""
    misleading: float
    unrecognised: float
    """The share of an author's new texts that look like anyone else's."""
    outsider_prior: float
    new_subject: Array | None = None
    """For each author, the share of their lead that a text on another subject would keep."""
    luck: Array | None = None
    """For each author, how much less strength they may have than their few works suggest."""

    @classmethod
    def learned_from(
        cls,
        trials: Trials,
        amounts: Array,
        tuning: Tuning,
        labelled: int | None = None,
        new_subject: Array | None = None,
    ) -> Calibration:
        """`amounts` are each author's characters. Authors past `labelled` only serve as others."""
        labelled = labelled or len(amounts)
        usable = [own for own in trials.by_length() if (own.probes.truth < labelled).any()]
        if not usable:
            raise InputError("The known texts are too short to learn probabilities from. Add text.")
        corrected = [Corrected.of(own, labelled, tuning) for own in usable]
        works = len(np.unique(trials.probes.blocks // 2))  # halves are of one work
        bare = cls(
            [],
            strengths_by_amount(amounts, labelled, tuning),
            tuning.crowding * crowding(usable, [own.lead for own in corrected]),
            max(tuning.stray_works / (works + _PRIOR_WORKS), _LEAST_MISLEADING),
            tuning.unrecognised,
            max(_LEAST_PRIOR, tuning.fewest_outsiders / (len(amounts) + tuning.fewest_outsiders)),
            luck=lack_of_works(trials.probes, len(amounts)),
        )
        levels = [bare._level(*pair, labelled) for pair in zip(usable, corrected, strict=True)]
        fitted = replace(bare, levels=sorted(levels, key=lambda level: level.length))
        priors = [fitted._safe_prior(own, tuning.outsiders_named) for own in corrected]
        prior = round(min(max(bare.outsider_prior, *priors), 0.9), 2)
        # Only now, since the trials behind the levels' bounds are on the known subjects.
        return replace(fitted, outsider_prior=prior, new_subject=new_subject)

    def at(self, name: str, lengths: Array) -> Array:
        """A column with each text's value of a field of `Level`."""
        tried = np.array([level.length for level in self.levels])
        return at_lengths([getattr(level, name) for level in self.levels], tried, lengths)[:, None]

    def probabilities(self, scores: Array, lengths: Array) -> Array:
        """Of each candidate, if one of them wrote the text. They keep the order of the scores."""
        betas = self._inverse_temperature(lengths)
        logits = scores * betas
        if self.luck is not None:
            centred = logits - np.nanmean(logits, axis=1, keepdims=True)
            lead = self.at("lead", lengths) * betas
            logits = among_unequals(centred, lead, self.strengths, self.luck)
        return self._shares(_log_shares(logits))

    def against_outsider(self, scores: Array, lengths: Array) -> Array:
        """Unbounded log10 likelihood ratios of each author to a writer who is not in the corpus."""
        logits = self._logits(scores, lengths)
        return self._ratios(prominence(logits)[:, None], _log_shares(logits), lengths)

    def on_any_subject(self, against_outsider: Array, scores: Array, lengths: Array) -> Array:
        """Trials on chapters of one book expect a lead that the author's next book would lack.

        So a ratio speaks against such an author only as far as it would with the lesser lead.
        """
        if self.new_subject is None:
            return against_outsider
        logits, strengths = self._logits(scores, lengths), self.strengths.clip(max=1)
        weaker = replace(self, strengths=strengths * self.new_subject)
        gains, shares = weaker._logits(scores, lengths) - logits, _log_shares(logits)
        # In each column, that author's logit alone moves.
        rest = np.log1p(1e-15 - np.exp(shares))
        totals = np.logaddexp(rest, shares + np.nan_to_num(gains))
        present = np.isfinite(shares).sum(axis=1, keepdims=True)
        prominences = prominence(logits)[:, None] + totals - gains / present
        lesser = self._ratios(prominences, shares + gains - totals, lengths)
        raised: Array = np.maximum(against_outsider, lesser.clip(max=0))
        return raised

    def discounted(self, log10_lrs: Array, lengths: Array) -> Array:
        """Against outsiders of each author's own kind. That never speaks against an author."""
        logits = self.discounts * self.at("lead", lengths) * self._inverse_temperature(lengths)
        lowered: Array = np.maximum(log10_lrs - logits / np.log(10), np.minimum(log10_lrs, 0))
        return lowered

    def against_anyone(self, scores: Array, lengths: Array) -> Array:
        """Unbounded: against an outsider, or the other writers where those fit a text better."""
        ratios = self.on_any_subject(self.against_outsider(scores, lengths), scores, lengths)
        return self.also_against_rivals(ratios, lengths)

    def also_against_rivals(self, against_outsider: Array, lengths: Array) -> Array:
        ratios = 10 ** against_outsider.clip(-12, 12)
        others = np.maximum((~np.isnan(ratios)).sum(axis=1, keepdims=True) - 1, 1)
        rivals = (np.nansum(ratios, axis=1, keepdims=True) - ratios) / others
        ratios = (1 - self.unrecognised) * ratios / np.maximum(rivals, 1) + self.unrecognised
        return self.discounted(np.log10(ratios), lengths)

    def bounded(self, log10_lrs: Array, lengths: Array) -> Array:
        """Within what the trials of the nearest length can support."""
        steps = nearest(np.array([level.length for level in self.levels]), lengths)
        bounds = np.array([(level.lowest, level.highest) for level in self.levels])[steps]
        within: Array = log10_lrs.clip(bounds[:, :1], bounds[:, 1:])
        return within

    def outsider_probability(self, log10_lrs: Array, prior: float | None = None) -> Array:
        """From ratios against an outsider. The candidates share the rest of the prior equally."""
        prior = self.outsider_prior if prior is None else prior
        chances: Array = prior / (prior + (1 - prior) * (10**log10_lrs).mean(axis=1))
        return chances

    def with_own_strengths(self, truth: Array, own: Array | float) -> Calibration:
        """For trials in rows, in each of which the true author has another strength."""
        table = np.tile(self.strengths, (len(truth), 1))
        table[np.arange(len(truth)), truth] = own
        return replace(self, strengths=table)

    def _damping(self, lengths: Array) -> Array:
        """Below the shortest trials, evidence fades with the text."""
        shares: Array = np.sqrt(np.minimum(lengths / self.levels[0].length, 1))[:, None]
        return shares

    def _inverse_temperature(self, lengths: Array) -> Array:
        betas: Array = self.at("inverse_temperature", lengths) * self._damping(lengths)
        return betas

    def _logits(self, scores: Array, lengths: Array) -> Array:
        """Scores judged by each author's expected lead.

        For normal scores, a share s of the lead μ gives a log ratio of β(sx - s²μ/2). An author
        with more text than usual gains nothing by it.
        """
        lead, weak = self.at("lead", lengths), np.minimum(self.strengths, 1)
        raised = scores - np.nanmean(scores, axis=1, keepdims=True) + lead / scores.shape[1]
        shifts = lead * (1 - weak**2) / 2
        logits: Array = (weak * raised + shifts) * self._inverse_temperature(lengths)
        return logits

    def _shares(self, log_shares: Array) -> Array:
        even = self.misleading / log_shares.shape[1]
        shares: Array = (1 - self.misleading) * np.exp(log_shares) + even
        return shares

    def _ratios(self, prominences: Array, log_shares: Array, lengths: Array) -> Array:
        some = self.at("slope", lengths) * prominences + self.at("intercept", lengths)
        some *= self._damping(lengths) / np.log(10)
        is_present = np.isfinite(log_shares)
        shares = self._shares(log_shares) * is_present.sum(axis=1, keepdims=True)
        ratios: Array = np.log10(shares + 1e-300) + some
        ratios[~is_present] = np.nan
        return ratios

    def _safe_prior(self, corrected: Corrected, share: float) -> float:
        """The least outsider prior at which at most that share of the outsiders would be named."""
        scores, length = corrected.outsiders, np.array([corrected.length])
        best = self.probabilities(scores, length).max(axis=1)
        # Not discounted, since these very outsiders set the discounts.
        ratios = self.bounded(self.against_outsider(scores, length), length)
        odds = np.nanmean(10**ratios, axis=1) * (best / SURE - 1).clip(min=0)
        weights = corrected.outsider_weights
        needed = float(np.quantile(odds, 1 - share, weights=weights, method="inverted_cdf"))
        return needed / (1 + needed)

    def _level(self, trials: Trials, corrected: Corrected, labelled: int) -> Level:
        probes, scores, length = corrected.probes, corrected.scores, np.array([corrected.length])
        weights = equal_author_weights(probes.truth)
        passages = np.unique(probes.blocks, return_counts=True)[1]
        real = trials.scores[trials.probes.truth < labelled]
        right = np.where(probes.halved[:, None], scores, real).argmax(axis=1) == probes.truth
        beta = inverse_temperature(scores, probes.truth, len(passages))
        level = Level(corrected.length, beta, corrected.lead, 0, 0, min(float(weights @ right), 1))
        alone = replace(self, levels=[level])
        high, low = (prominence(alone._logits(t, length)) for t in (scores, corrected.outsiders))
        slope, intercept = logistic_line(
            np.append(high, low),
            np.arange(len(high) + len(low)) < len(high),
            np.append(weights, corrected.outsider_weights) / 2,
            len(passages),
        )
        level = replace(level, slope=slope, intercept=intercept)
        alone = replace(self, levels=[level])
        rows = min(_OUTSIDER_ROWS, _MOST_DIFFERENT // scores.shape[1] + 1)
        drawn = corrected.outsider_weights.cumsum().searchsorted((np.arange(rows) + 0.5) / rows)
        same = alone.against_anyone(scores, length)
        different = alone.against_anyone(corrected.outsiders[drawn], length)
        writers = np.unique(trials.probes.truth)
        pairs = len(writers) * labelled - (writers < labelled).sum()
        lowest, highest = empirical_bounds(
            *joined(same[np.arange(len(same)), probes.truth], different[:, :labelled]),
            independent=(int(np.minimum(passages, _TRIALS_A_WORK).sum()), _TRIALS_A_PAIR * pairs),
        )
        return replace(level, lowest=lowest, highest=highest)


def _log_shares(logits: Array) -> Array:
    return log_softmax(np.where(np.isnan(logits), -np.inf, logits))


def prominence(logits: Array) -> Array:
    """How far the best candidates stand above the crowd: log mean exp, NaN left out."""
    centred = logits - np.nanmean(logits, axis=1, keepdims=True)
    highest = np.nanmax(centred, axis=1)
    above: Array = highest + np.log(np.nanmean(np.exp(centred - highest[:, None]), axis=1))
    return above


def joined(same: Array, different: Array) -> tuple[Array, Array]:
    """The values of both kinds of trial in one array without NaN, and which are same-author."""
    values = np.append(same, different[~np.isnan(different)])
    return values, np.arange(len(values)) < len(same)
