"""`rolling`: who wrote which part?"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.attribution import attribution_model, chosen_prior, screened_answers
from whosehand.api.fitted import Fitted, saved_model
from whosehand.arrays import Array
from whosehand.cleaning.sifting import part_of
from whosehand.corpus import Corpus, Document
from whosehand.errors import InputError
from whosehand.exploration.changes import changes
from whosehand.exploration.windows import between_words, window_and_step, windows
from whosehand.options import documented
from whosehand.reading import CorpusLike
from whosehand.results.attribution import Attribution
from whosehand.results.rolling import ChangePoint, RollingResult, Span

_QUOTED = 40
Bounds = Sequence[tuple[int, int]]


@documented
def rolling(
    known: CorpusLike | Fitted,
    text: CorpusLike,
    *,
    window: int | None = None,
    step: int | None = None,
    closed_set: bool = False,
    outsider_prior: float | None = None,
    calibrate: bool = False,
    **options: Any,
) -> RollingResult:
    """Attribute one long text window by window, and find where its author likely changes."""
    own = {
        "window": window,
        "step": step,
        "closed_set": closed_set,
        "calibrate": calibrate,
        "outsider_prior": outsider_prior,
    }
    with analysing("rolling", options, **own) as analysis:
        model = saved_model(analysis, known, calibrate=calibrate)
        if model is None:
            assert not isinstance(known, Fitted)
            corpus = analysis.read_known(known)
        document = _only(analysis.cleaned(analysis.read_raw(text, "questioned")))
        window, step = window_and_step(document, window, step)
        model = model or attribution_model(analysis, corpus, calibrate)
        # Windows lie in the whole text, and each then loses its part of what is left out.
        kept = analysis.sifted(Corpus((document,)), "questioned").documents[0]
        document = replace(document, left_out=kept.left_out)
        result = _rolled(analysis, model, document, window, step)
        return analysis.finish(result, {**model.settings, "window": window, "step": step})


def _only(asked: Corpus) -> Document:
    if len(asked.documents) > 1:
        raise InputError(
            f"rolling takes one long text, not {len(asked.documents):,}. Join them in one file, "
            "or use 'attribute' to answer for each."
        )
    return asked.documents[0]


def _rolled(
    analysis: Analysis, model: Fitted, document: Document, window: int, step: int
) -> RollingResult:
    text, attributor = document.text, model.require_attributor()
    authors, prior = attributor.authors, chosen_prior(analysis, bool(attributor.calibration))
    aside = replace(analysis, findings=[])

    def judged(bounds: Bounds, top: int = 2) -> list[Attribution]:
        parts = (
            replace(part_of(document, a, b), id=f"{document.id}, characters {a:,} to {b:,},")
            for a, b in bounds
        )
        return screened_answers(aside, model, Corpus(tuple(parts)), prior, top)

    spans = windows(text, window, step)
    answers = judged(spans, len(authors))
    scores = _score_table(answers, authors)
    scored = np.flatnonzero(~np.isnan(scores[:, 0]))
    middles = np.mean(spans, axis=1)[scored]
    cuts = [
        between_words(text, int(middles[first - 1 : first + 1].mean()))
        for first in changes(scores[scored], window / step)
    ]
    while True:
        bounds = list(pairwise([0, *cuts, len(text)]))
        sections = list(map(_span, bounds, judged(bounds)))
        kept = [after.start for before, after in pairwise(sections) if _differ(before, after)]
        if kept == cuts:
            break
        cuts = kept
    # Many windows repeat a finding: it is told of the whole text if true of that, or else once.
    whole = model.known.screen(Corpus((part_of(document, 0, len(text)),)))[0]
    analysis.findings += {f.code: f for f in [*reversed(aside.findings), *whole]}.values()
    return RollingResult(
        document=document.id,
        characters=len(text),
        window=window,
        step=step,
        change_points=tuple(
            ChangePoint(after.start, before.leader, after.leader, _opening(text, after.start))
            for before, after in pairwise(sections)
        ),
        sections=tuple(sections),
        windows=tuple(map(_span, spans, answers)),
        authors=tuple(authors),
        closed_set=prior == 0,
        calibrated=attributor.calibration is not None,
        scores=dict(zip(authors, scores.T.tolist(), strict=True)),
    )


def _score_table(answers: Sequence[Attribution], authors: Sequence[str]) -> Array:
    columns = {author: column for column, author in enumerate(authors)}
    scores = np.full((len(answers), len(authors)), np.nan)
    for row, answer in zip(scores, answers, strict=True):
        row[[columns[author] for author in answer.candidates.authors]] = answer.candidates.scores
    return scores


def _span(bounds: tuple[int, int], answer: Attribution) -> Span:
    best = answer.candidates[0].author if answer.candidates else None
    trust = answer.probability, answer.outsider_probability
    return Span(*bounds, answer.verdict, answer.author, best, *trust)


def _differ(before: Span, after: Span) -> bool:
    """In a text by none of the candidates, the lead passes among them for no reason."""
    return before.best != after.best and {before.verdict, after.verdict} != {"none_of_these"}


def _opening(text: str, start: int) -> str:
    return " ".join(text[start : between_words(text, start + _QUOTED)].split())
