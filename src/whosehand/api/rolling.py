"""`rolling`: who wrote which part?"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.attribution import attribution_model, chosen_prior
from whosehand.api.fitted import Fitted, new_model, saved_model
from whosehand.api.judges import TextJudge, attributor_of
from whosehand.api.material import Material
from whosehand.checks.overlap import Fingerprints
from whosehand.corpus import Corpus, Division, Document, Finding, Omission
from whosehand.decisions.rolling import Course
from whosehand.decisions.verify import RatioVerifier
from whosehand.decisions.windows import window_and_step, windows
from whosehand.errors import InputError, OptionError
from whosehand.options import documented
from whosehand.reading import CorpusLike
from whosehand.reading.plays import spans_of, undivided
from whosehand.results.rolling import Part, RollingResult
from whosehand.scorers.methods import chosen_method, settings_of

_MILESTONE = re.compile(r"(?i)(?<![a-z])xmilestone(?![a-z])")
_FEW_WRITERS = 5
_FEW = Finding(
    "few_writers",
    "warning",
    "With so few writers to compare, an unknown hand that resembles one of them can go unnoticed.",
    "Give --reference with texts of the same kind by ten or more people.",
)


@documented
def rolling(
    known: CorpusLike | Fitted,
    text: CorpusLike,
    *,
    window: int | None = None,
    step: int | None = None,
    reference: CorpusLike | None = None,
    closed_set: bool = False,
    outsider_prior: float | None = None,
    calibrate: bool = False,
    **options: Any,
) -> RollingResult:
    """Attribute one long text window by window, and find where its author likely changes.

    With `reference`, one known author is enough.
    """
    own = {"closed_set": closed_set, "calibrate": calibrate, "outsider_prior": outsider_prior}
    with analysing("rolling", options, window=window, step=step, **own) as analysis:
        model = saved_model(analysis, known, calibrate=calibrate, reference=reference)
        if model is None:
            assert not isinstance(known, Fitted)
            corpus = analysis.read_known(known)
        document = _only_text(analysis, text)
        window, step = window_and_step(document, window, step)
        if model is None:
            model = _model(analysis, corpus, document, reference, calibrate)
        elif model.background and any(model.background.copies(Fingerprints.of([document.text]))):
            raise InputError(
                f"{document.id} overlaps a reference text that the model was trained on. Give the "
                "known texts and --reference themselves, and the copy will be left out."
            )
        result = _rolled(analysis, model, document, window, step)
        return analysis.finish(result, {**model.settings, "window": window, "step": step})


def _only_text(analysis: Analysis, text: CorpusLike) -> Document:
    asked = analysis.read_raw(text, "questioned")
    if len(asked.documents) > 1:
        raise InputError(
            f"rolling takes one long text, not {len(asked.documents):,}. Join them in one file, "
            "or use 'attribute' to answer for each."
        )
    read, cleaned = asked.documents[0], analysis.cleaned(asked).documents[0]
    if (unit := analysis.options.get("by")) and not spans_of(read, unit):
        raise undivided(asked, unit)
    if not read.divisions or cleaned.text == read.text:
        return cleaned
    # A play is cleaned piece by piece, so that its divisions keep their places.
    cuts = sorted({0, len(read.text), *(at for d in read.divisions for at in (d.start, d.end))})
    pieces = [f"{analysis.recipe.clean(read.text[a:b]).strip()}\n" for a, b in pairwise(cuts)]
    moved = dict(zip(cuts, accumulate(map(len, pieces), initial=0), strict=True))
    divisions = (replace(d, start=moved[d.start], end=moved[d.end]) for d in read.divisions)
    return replace(read, text="".join(pieces), divisions=tuple(divisions))


def _model(
    analysis: Analysis,
    corpus: Corpus,
    document: Document,
    reference: CorpusLike | None,
    calibrate: bool,
) -> Fitted:
    if reference is not None:
        method = chosen_method(analysis.method_options)
        material = Material.read(analysis, corpus, reference=reference)
        (overlapping,) = material.by_copies([document.text])
        if overlapping:
            message = f"Reference material that overlaps {document.id} was left out."
            analysis.findings.append(Finding("reference_left_out", "note", message))
        case = material.case(overlapping)
        if len(case.writers.authors) > len(case.candidates):
            verifier = RatioVerifier.fit(method, case)
            analysis.findings += [] if case.unlabelled else verifier.attributor.work_findings()
            analysis.findings += verifier.findings()
            return new_model(analysis, settings_of(method), material.known, verifier=verifier)
        raise OptionError(
            "None of --reference can be used: it must be by other people than the known authors, "
            "in their language, and no part of the text.",
            "reference",
        )
    if len(authors := corpus.by_author()) == 1:
        raise OptionError(
            f"The known texts are all by {next(iter(authors))}. Add another author, or give "
            "--reference with texts of the same kind by other people.",
            "reference",
        )
    return attribution_model(analysis, corpus, calibrate)


def _rolled(
    analysis: Analysis, model: Fitted, document: Document, window: int, step: int
) -> RollingResult:
    is_calibrated = attributor_of(model).calibration is not None
    prior = chosen_prior(analysis, is_calibrated)
    if prior == 0 and model.verifier:
        message = "With --reference someone else may have written it. Leave out one or the other."
        raise OptionError(message, "closed_set" if "closed_set" in analysis.stated else "reference")
    milestones = tuple(mark.start() for mark in _MILESTONE.finditer(document.text))
    text = _MILESTONE.sub(lambda mark: " " * len(mark[0]), document.text)
    whole = Corpus((replace(document, text=text),))
    # Windows lie in the whole text, and each then loses its part of what is left out.
    left_out = analysis.sifted(whole, "questioned").documents[0].left_out
    found = left_out or (model.sieve.apply(whole).documents[0].left_out if model.sieve else ())
    copied = [omission for omission in found if omission.source]
    judge = TextJudge(model, replace(*whole.documents, left_out=left_out), prior, copied)
    scenes, acts = ([d for d in document.divisions if d.unit == u] for u in ("scene", "act"))
    points, sections = Course(text, judge, window, scenes).divided()
    parts = _parts(judge, analysis.options.get("by", "scene"))
    stretches = [judge.part(*bounds) for bounds in windows(text, window, step)]
    spans = judge.judged(stretches, windows(text, window, step))
    scores = judge.all_scores(stretches).T.tolist()
    analysis.findings += judge.findings()
    if is_calibrated and prior != 0 and len(scores) < _FEW_WRITERS:
        analysis.findings.append(_FEW)
    return RollingResult(
        document=document.id,
        characters=len(text),
        window=window,
        step=step,
        change_points=tuple(points),
        sections=tuple(sections),
        parts=tuple(parts),
        milestones=milestones,
        copies=tuple(_long_copies(copied, window)),
        windows=tuple(spans),
        authors=tuple(judge.authors),
        closed_set=prior == 0,
        calibrated=is_calibrated,
        scores=dict(zip(judge.authors, scores, strict=False)),
        reference_scores=scores[len(judge.authors) :],
        divisions=tuple(acts or scenes),
    )


def _parts(judge: TextJudge, unit: str) -> list[Part]:
    spans, documents = spans_of(judge.document, unit), []
    for name, own in spans.items():
        pieces = [judge.part(*bounds) for bounds in own]
        is_copy = all(piece.copy_of for piece in pieces)
        words = "\n".join(piece.text for piece in pieces if is_copy or not piece.copy_of)
        part = pieces[0] if len(own) == 1 or is_copy else Document("", words, None, "")
        documents.append(replace(part, id=f"{judge.document.id}#{name}", text=words))
    judged = judge.judged(documents, [(own[0][0], own[-1][1]) for own in spans.values()])
    return [
        Part(**vars(span), name=name, characters=sum(end - start for start, end in own))
        for span, (name, own) in zip(judged, spans.items(), strict=True)
    ]


def _long_copies(copied: Sequence[Omission], window: int) -> Iterator[Division]:
    for omission in copied:
        if omission.source and 2 * (omission.end - omission.start) >= window:
            yield Division("copy", omission.source, omission.start, omission.end)
