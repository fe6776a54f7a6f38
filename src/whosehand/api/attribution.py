"""`attribute`: which of these authors wrote it, if any?"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.fitted import Fitted, new_model, saved_model
from whosehand.api.habits import to_explain
from whosehand.api.known import lopsided, method_for, named_author, training_while_screening
from whosehand.api.traits import trait_findings
from whosehand.checks.screening import obstacle
from whosehand.corpus import Corpus, Finding
from whosehand.decisions.attribute import LISTED, SHORTEST, Attributor
from whosehand.errors import OptionError
from whosehand.options import documented
from whosehand.parallel import run_tasks
from whosehand.reading import CorpusLike
from whosehand.results.attribution import Attribution, AttributionResult
from whosehand.results.explanation import Explanation
from whosehand.scorers.base import scores_and_traits
from whosehand.scorers.methods import METHODS, settings_of
from whosehand.wording import listed
lazy from whosehand.decisions.explanation import explain

_MOST_SHADED = 1_500_000
"""The characters that one run scores again, passage by passage."""


@documented
def attribute(
    known: CorpusLike | Fitted,
    questioned: CorpusLike,
    *,
    closed_set: bool = False,
    outsider_prior: float | None = None,
    calibrate: bool = False,
    explain: bool = False,
    rival: str | None = None,
    top: int | None = None,
    reference: CorpusLike | None = None,
    **options: Any,
) -> AttributionResult:
    """Attribute each questioned text to one of the known authors, or to none of them."""
    own = {
        "closed_set": closed_set,
        "calibrate": calibrate,
        "explain": explain,
        "rival": rival,
        "top": top,
        "outsider_prior": outsider_prior,
    }
    with analysing("attribute", options, **own) as analysis:
        if rival is not None and not explain:
            raise OptionError("--rival would be ignored. Add --explain.", "rival")
        model = saved_model(analysis, known, calibrate=calibrate, reference=reference)
        if model is None:
            assert not isinstance(known, Fitted)
            corpus = analysis.read_known(known)
            # Read before training, so that a mistyped path is reported at once.
            asked = analysis.read(questioned, "questioned")
            model = attribution_model(analysis, corpus, calibrate, reference)
        else:
            asked = analysis.read(questioned, "questioned")
        attributor = model.require_attributor()
        prior = chosen_prior(analysis, attributor.calibration is not None)
        answers = screened_answers(analysis, model, asked, prior, top or LISTED)
        if explain:
            rival = rival and named_author(rival, attributor.authors, "rival")
            answers = _explained(analysis, attributor, answers, asked.texts, rival)
        result = AttributionResult(
            results=tuple(answers),
            authors=tuple(attributor.authors),
            closed_set=prior == 0,
            calibrated=attributor.calibration is not None,
            outsider_prior=attributor.prior(prior),
        )
        return analysis.finish(result, model.settings)


def attribution_model(
    analysis: Analysis, corpus: Corpus, calibrate: bool = False, reference: CorpusLike | None = None
) -> Fitted:
    method = method_for(analysis, reference)
    training, known = training_while_screening(analysis, corpus)
    analysis.findings += lopsided(method, training)
    attributor = Attributor.fit(method, training, calibrate or METHODS[method.name].calibrated)
    settings = settings_of(method, attributor.scorer)
    return new_model(analysis, settings, known(), attributor=attributor)


def chosen_prior(analysis: Analysis, calibrated: bool) -> float | None:
    """What the options ask for: 0 for a closed set, and None for the calibration's own."""
    prior: float | None = analysis.stated.get("outsider_prior")
    if prior is not None and analysis.stated.get("closed_set"):
        message = "--closed-set is an --outsider-prior of 0. Leave one of them out."
        raise OptionError(message, "outsider_prior")
    if prior is not None and not calibrated:
        message = "--outsider-prior would be ignored without probabilities. Add --calibrate."
        raise OptionError(message, "outsider_prior")
    return 0 if analysis.stated.get("closed_set") else prior


def screened_answers(
    analysis: Analysis,
    model: Fitted,
    asked: Corpus,
    prior: float | None,
    top: int = LISTED,
    tell_copies: bool = True,
) -> list[Attribution]:
    """With `tell_copies`, an answer's reason also says what the text shares with known ones."""
    names = [document.id for document in asked.documents]
    attributor, texts = model.require_attributor(), asked.texts
    scores, traits = scores_and_traits(attributor.scorer, texts)
    answers = attributor.judge(names, texts, scores, top, prior)
    # A text that is like nobody's has no lead to explain away.
    traits = [
        None if answer.verdict == "none_of_these" else trait
        for answer, trait in zip(answers, traits, strict=True)
    ]
    analysis.findings += trait_findings(traits, names, attributor.authors)
    for index, findings in enumerate(model.known.screen(asked)):
        finding, damage, ranked = obstacle(findings), model.known.damage, answers[index].candidates
        if not finding and damage and ranked and ranked[0].author in damage.authors:
            finding = damage.shared_by(asked.documents[index])
            findings += [finding] if finding else []
        analysis.findings += findings
        if finding and ranked:
            withheld = answers[index].withheld(str(finding), len(attributor.authors))
            answers[index] = replace(withheld, copy_of=asked.documents[index].copy_of)
        elif finding and finding.code == "no_own_words":
            answers[index] = replace(answers[index], reason=str(finding))
        elif tell_copies and (copy := next((f for f in findings if f.code == "among_known"), None)):
            reason = " ".join(filter(None, [answers[index].reason, copy.message]))
            answers[index] = replace(answers[index], reason=reason)
    if short := [a.document for a in answers if a.author and a.characters < SHORTEST]:
        message = f"Too short to show a style, though there is a nearest author: {listed(short)}."
        analysis.findings.append(Finding("short_text", "warning", message, "", tuple(short)))
    return answers


def _explained(
    analysis: Analysis,
    attributor: Attributor,
    answers: list[Attribution],
    texts: Sequence[str],
    rival: str | None,
) -> list[Attribution]:
    scored = [index for index, answer in enumerate(answers) if answer.candidates]
    chosen = to_explain(analysis, scored)
    is_long = sum(len(texts[index]) for index in chosen) > _MOST_SHADED
    room = _MOST_SHADED // len(chosen) if is_long else _MOST_SHADED
    leads = [(texts[index], answers[index].candidates[0].author) for index in chosen]
    found = run_tasks(partial(_explanation, attributor, rival, room), leads, "Explaining")
    for index, explanation in zip(chosen, found, strict=True):
        answers[index] = replace(answers[index], explanation=explanation)
    return answers


def _explanation(
    attributor: Attributor, rival: str | None, room: int, lead: tuple[str, str]
) -> Explanation:
    return explain(attributor, *lead, rival, room)
