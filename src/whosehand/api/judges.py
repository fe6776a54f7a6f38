"""Scores and verdicts for stretches of one long text, as `attribute` or `verify` gives them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from whosehand.api.analysis import Analysis
from whosehand.api.attribution import screened_answers
from whosehand.api.fitted import Fitted
from whosehand.api.traits import trait_findings
from whosehand.api.verification import screened_comparisons
from whosehand.arrays import Array
from whosehand.calibration.evidence import SURE
from whosehand.cleaning.sifting import part_of
from whosehand.corpus import Corpus, Document, Finding, Omission
from whosehand.decisions.attribute import SHORTEST, Attributor
from whosehand.decisions.comparisons import Comparisons
from whosehand.decisions.rolling import Bounds
from whosehand.decisions.verify import RatioVerifier
from whosehand.results.attribution import Attribution, Verdict
from whosehand.results.rolling import Span
from whosehand.scorers.base import Scorer, Trait, scores_and_traits
from whosehand.wording import percent

_EVEN = 0.5
"""The chance of an outsider at the even odds that `verify` assumes."""


@dataclass
class _Remembering:
    """The windows are scored for their verdicts, and again for the chart."""

    scorer: Scorer
    last: tuple[Sequence[str], Array] | None = field(default=None, init=False)
    traits: list[Trait] = field(default_factory=list, init=False)
    """Those overruled in the stretches that were judged."""

    def scores(self, texts: Sequence[str]) -> Array:
        if self.last and self.last[0] == texts:
            return self.last[1].copy()
        return self.scorer.scores(texts)

    def scores_and_traits(self, texts: Sequence[str]) -> tuple[Array, list[Trait | None]]:
        scores, traits = scores_and_traits(self.scorer, texts)
        self.last = texts, scores.copy()
        self.traits += filter(None, traits)
        return scores, traits


class TextJudge:
    """`document` has its whole text, and lists what to leave out of each stretch."""

    def __init__(
        self,
        model: Fitted,
        document: Document,
        prior: float | None,
        copied: Sequence[Omission] = (),
    ) -> None:
        self.document, self.prior = document, prior
        self.analysis = Analysis("rolling", {}, model.recipe, {})
        """It gathers the stretches' findings, apart from those of the run."""
        attributor = attributor_of(model)
        self._scorer = _Remembering(attributor.scorer)
        self.attributor = replace(attributor, scorer=self._scorer)
        self.model = replace(model, attributor=self.attributor)
        named = set((model.verifier or attributor).authors)
        self._columns = np.argsort([a not in named for a in attributor.authors], kind="stable")
        self.authors = [attributor.authors[column] for column in self._columns[: len(named)]]
        self._copies = np.zeros(len(document.text), np.int32)
        for number, omission in enumerate(copied, 1):
            self._copies[omission.start : omission.end] = number

    def part(self, start: int, end: int) -> Document:
        name = f"{self.document.id}, characters {start:,} to {end:,},"
        return replace(part_of(self.document, start, end), id=name)

    def findings(self) -> list[Finding]:
        """What many stretches repeat is told of the whole text if true of that, or else once."""
        name, writers = self.document.id, self.attributor.authors
        whole = Corpus((replace(self.part(0, len(self.document.text)), id=name),))
        # One stretch would understate a copy, whose whole extent the result gives.
        stretches = [finding for finding in self.analysis.found() if finding.code != "copy"]
        found = [*stretches[::-1], *self.model.known.screen(whole)[0]]
        once = {finding.code: finding for finding in found if finding.code != "typography"}
        traits = [
            t for t in dict.fromkeys(self._scorer.traits) if writers[t.author] in self.authors
        ]
        return [*once.values(), *trait_findings(traits, [name] * len(traits), writers)]

    def all_scores(self, parts: Sequence[Document]) -> Array:
        return self.attributor.scorer.scores([part.text for part in parts])[:, self._columns]

    def scores(self, bounds: Bounds) -> Array:
        scores = self.all_scores(parts := [self.part(*own) for own in bounds])
        for row, part, (start, end) in zip(scores, parts, bounds, strict=True):
            left_out = sum(omission.end - omission.start for omission in part.left_out)
            if 2 * left_out > end - start and not part.copy_of:
                row[:] = np.nan
        return scores

    def copies(self, bounds: Bounds) -> Array:
        # A method that reads texts whole is misled by even a little of a known text.
        is_whole = not self.document.left_out
        return np.array(
            [self._copies[a:b].max() * bool(is_whole or self.part(a, b).copy_of) for a, b in bounds]
        )

    def spans(self, bounds: Bounds) -> list[Span]:
        return self.judged([self.part(*own) for own in bounds], bounds)

    def judged(self, parts: Sequence[Document], bounds: Bounds) -> list[Span]:
        if not parts:
            return []
        asked = Corpus(tuple(parts))
        if not isinstance(self.model.verifier, RatioVerifier):
            # What a stretch shares with known texts is told once, of the whole text.
            answers = screened_answers(
                self.analysis, self.model, asked, self.prior, 2, tell_copies=False
            )
            return list(map(_attributed, bounds, answers, strict=True))
        verifier = replace(self.model.verifier, attributor=self.attributor)
        found = screened_comparisons(self.analysis, verifier, self.model.known, asked)
        prior = _EVEN if self.prior is None else self.prior
        verdicts = found.verdicts()
        return [_verified(own, found, verdicts[row], row, prior) for row, own in enumerate(bounds)]


def attributor_of(model: Fitted) -> Attributor:
    """A model with reference texts has its attributor inside its verifier."""
    if isinstance(model.verifier, RatioVerifier) and model.verifier.attributor.calibration:
        return model.verifier.attributor
    return model.require_attributor()


def _attributed(bounds: tuple[int, int], answer: Attribution) -> Span:
    best = answer.candidates[0].author if answer.candidates else None
    trust = answer.probability, answer.outsider_probability, answer.log10_lr
    return Span(
        *bounds, answer.verdict, answer.author, best, *trust, answer.reason, answer.may_be_genre
    )


def _verified(
    bounds: tuple[int, int], found: Comparisons, verdicts: Array, row: int, prior: float
) -> Span:
    """The candidates share equally what the `prior` of an outsider leaves."""
    assert found.log10_lrs is not None
    ratios, is_short = found.log10_lrs[row], found.characters[row] < SHORTEST
    verdict: Verdict = "too_short" if is_short else "uncertain"
    if np.isnan(ratios).all():
        return Span(*bounds, verdict, None, None, None, None, None, found.reasons[row, 0])
    best = int(np.nanargmax(found.scores[row]))
    weights = np.append(10 ** np.nan_to_num(ratios) * (1 - prior) / len(ratios), prior)
    chance, outsider = (weights[[best, -1]] / weights.sum()).tolist()
    name, ratio = found.authors[best], float(ratios[best])
    if verdicts[best] > 0 and chance >= SURE:
        return Span(*bounds, "attributed", name, name, chance, outsider, ratio)
    reason = f"The likelihood ratio for {name} is {10**ratio:.2g}."
    if (verdicts < 0).all() and outsider >= SURE:
        verdict = "none_of_these"
        reason = f"The probability that someone else wrote it is {percent(outsider)}."
    why = found.reasons[row, best] or reason, bool(found.may_be_genre[row, best])
    return Span(*bounds, verdict, None, name, chance, outsider, ratio, *why)
