"""`verify`: did this author write it?"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.fitted import Fitted, saved_model
from whosehand.api.inquiry import Inquiry, named_author
from whosehand.checks.overlap import Fingerprints
from whosehand.checks.screening import KnownTexts, obstacle
from whosehand.checks.scripts import main_script
from whosehand.corpus import Corpus, Finding
from whosehand.decisions.ratings import Verifier, Weighing
from whosehand.decisions.verify import fit_verifier
from whosehand.errors import OptionError
from whosehand.features.letters import visible_length
from whosehand.options import documented
from whosehand.reading import CorpusLike
from whosehand.results.verification import Verification, VerificationResult
from whosehand.scorers.methods import entry_of, settings_of
from whosehand.wording import listed

MOST_LISTED = 500_000
"""Past so many comparisons, each text lists only its most alike authors unless told otherwise."""
_TOP_OF_MANY = 20

Weighed = tuple[list[int], Weighing]
"""Which of the texts asked about, and what was found for them."""


@documented
def verify(
    known: CorpusLike | Fitted,
    questioned: CorpusLike,
    *,
    author: str | None = None,
    reference: CorpusLike | None = None,
    pairs: CorpusLike | None = None,
    threshold_from: CorpusLike | None = None,
    prior_odds: float | None = None,
    top: int | None = None,
    **options: Any,
) -> VerificationResult:
    """Weigh each questioned text against each known author, on their own.

    Without `reference`, the other known authors stand for other people.
    """
    own = {"author": author, "prior_odds": prior_odds, "top": top}
    with analysing("verify", options, **own) as analysis:
        given = {"reference": reference, "pairs": pairs, "threshold_from": threshold_from}
        model = saved_model(analysis, known, **given)
        if model is None:
            assert not isinstance(known, Fitted)
            inquiry = Inquiry.read(analysis, analysis.read_known(known), author, **given)
            settings, authors = settings_of(inquiry.method), inquiry.authors
        else:
            settings, authors = model.settings, model.require_verifier().authors
            authors = authors if author is None else [named_author(author, authors)]
        if prior_odds is not None and not entry_of(settings).is_scorer:
            raise OptionError(
                "--method threshold gives no probability. Leave --prior-odds out.", "prior_odds"
            )
        asked = analysis.read(questioned, "questioned")
        weighed = (
            weighings(analysis, inquiry, asked) if model is None else _by(model, analysis, asked)
        )
        top = top or _default_top(analysis, len(asked.documents), len(authors))
        result = _result(list(weighed), asked, authors, top, float(prior_odds or 1))
        return analysis.finish(result, settings)


def weighings(analysis: Analysis, inquiry: Inquiry, asked: Corpus) -> Iterator[Weighed]:
    """A text that the reference overlaps gets a fit of its own, so that no other's result moves."""
    analysis.findings += inquiry.circularities(asked)
    for without, rows in inquiry.by_copies(asked.texts).items():
        part = Corpus(tuple(asked.documents[row] for row in rows))
        if without:
            ids = tuple(document.id for document in part.documents)
            message = f"Reference material that overlaps {listed(ids, 3)} was left out for it."
            analysis.findings.append(Finding("reference_left_out", "note", message, "", ids))
        lengths = np.array([visible_length(text) for text in part.texts])
        verifier = fit_verifier(inquiry.method, inquiry.case(without), lengths)
        yield rows, _screened(analysis, verifier, inquiry.known, part)


def _by(model: Fitted, analysis: Analysis, asked: Corpus) -> Iterator[Weighed]:
    weighing = _screened(analysis, model.require_verifier(), model.known, asked)
    if model.background is not None:
        for row, _, _ in model.background.copies(Fingerprints.of(asked.texts)):
            weighing.withhold(
                row,
                "It overlaps a reference text that the model was trained on. Verify from the "
                "texts themselves, and the copy will be left out.",
            )
    yield list(range(len(asked.documents))), weighing


def _screened(analysis: Analysis, verifier: Verifier, known: KnownTexts, asked: Corpus) -> Weighing:
    screened = known.screen(asked)
    foreign = [obstacle(found) for found in screened]
    # A method may refuse another script outright, as word positions do one without spaces.
    weighing = verifier.weigh(["" if f else t for f, t in zip(foreign, asked.texts, strict=True)])
    written = set(zip(known.authors, known.scripts, strict=True))
    for row, (text, findings) in enumerate(zip(asked.texts, screened, strict=True)):
        analysis.findings += findings
        if finding := foreign[row]:
            weighing.characters[row] = visible_length(text)
            weighing.withhold(row, str(finding))
        elif any(finding.code == "uneven_scripts" for finding in findings):
            script = main_script(text)
            absent = np.array([(author, script) not in written for author in weighing.authors])
            weighing.withhold((row, absent), "This author has no known text in its script.")
    if weighing.log10_lrs is not None and (scant := np.isin(weighing.authors, known.scant)).any():
        for row in range(len(asked.documents)):
            weighing.withhold((row, scant), "There is too little known text by this author.")
    analysis.findings += weighing.findings
    return weighing


def _result(
    weighed: list[Weighed], asked: Corpus, authors: list[str], top: int, prior_odds: float
) -> VerificationResult:
    answers: dict[int, list[Verification]] = {}
    for rows, weighing in weighed:
        names = [asked.documents[row].id for row in rows]
        columns = np.isin(weighing.authors, authors).nonzero()[0]
        answers.update(zip(rows, weighing.answers(names, columns, top, prior_odds), strict=True))
    results = tuple(answer for row in sorted(answers) for answer in answers[row])
    used = {id(result.validation): result.validation for result in results if result.validation}
    return VerificationResult(
        results=results,
        authors=tuple(authors),
        prior_odds=prior_odds,
        validations=tuple(sorted(used.values(), key=lambda validation: validation.characters)),
        population=weighed[0][1].population,
    )


def _default_top(analysis: Analysis, texts: int, authors: int) -> int:
    if texts * authors <= MOST_LISTED or authors <= _TOP_OF_MANY:
        return authors
    message = f"Each text lists only its {_TOP_OF_MANY} most alike authors, of {authors:,}."
    analysis.findings.append(Finding("top", "note", message, "Give --top or --author for others."))
    return _TOP_OF_MANY
