"""`verify`: did this author write it?"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.claimed_answers import claimed_answers
from whosehand.api.claims import (
    claims_of,
    require_claims,
    unused_labels,
)
from whosehand.api.fitted import Fitted, saved_model
from whosehand.api.habits import with_habits
from whosehand.api.holdings import holdings
from whosehand.api.known import named_author
from whosehand.api.material import Material
from whosehand.api.traits import trait_findings
from whosehand.checks.handed_in import handed_in_findings
from whosehand.checks.left_out import main_source
from whosehand.checks.overlap import Fingerprints
from whosehand.checks.screening import KnownTexts, obstacle
from whosehand.checks.scripts import main_script
from whosehand.corpus import Corpus, Finding
from whosehand.decisions.attribute import single_works
from whosehand.decisions.comparisons import Comparisons, Verifier
from whosehand.decisions.verify import RatioVerifier, fit_verifier
from whosehand.errors import OptionError
from whosehand.features.letters import visible_length
from whosehand.options import documented, flag
from whosehand.reading import CorpusLike
from whosehand.results.verification import Verification, VerificationResult
from whosehand.scorers.methods import entry_of, settings_of
from whosehand.wording import listed

MOST_LISTED = 500_000
"""Past so many comparisons, each text lists only its most alike authors unless told otherwise."""
_TOP_OF_MANY = 20

Compared = tuple[list[int], Comparisons]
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
    claimed: bool = False,
    explain: bool = False,
    **options: Any,
) -> VerificationResult:
    """Weigh each questioned text against each known author, on their own.

    Without `reference`, the other known authors stand for other people. With `claimed`, a text is
    weighed only against the author that it is labelled with.
    """
    own = {"author": author, "prior_odds": prior_odds, "top": top}
    with analysing("verify", options, **own, claimed=claimed, explain=explain) as analysis:
        for option in ("author", "top"):
            if claimed and own[option] is not None:
                message = (
                    f"--claimed takes each text's author from its label. Leave {flag(option)} out."
                )
                raise OptionError(message, option)
        given = {"reference": reference, "pairs": pairs, "threshold_from": threshold_from}
        model = saved_model(analysis, known, **given)
        if model is None:
            assert not isinstance(known, Fitted)
            material = Material.read(analysis, analysis.read_known(known), author, **given)
            settings, authors = settings_of(material.method), material.authors
        else:
            settings, authors = model.settings, model.require_verifier().authors
            authors = authors if author is None else [named_author(author, authors)]
        if prior_odds is not None and not entry_of(settings).is_scorer:
            raise OptionError(
                "--method threshold gives no probability. Leave --prior-odds out.", "prior_odds"
            )
        if explain and model and model.case is None:
            raise OptionError(
                "--explain counts habits in the known texts, and a saved model holds none of them. "
                "Give the texts themselves as KNOWN, or leave it out.",
                "explain",
            )
        asked = analysis.read(questioned, "questioned")
        if claimed:
            require_claims(claims := claims_of(asked, authors), authors)
            analysis.findings += (handed_in := list(handed_in_findings(asked, claims)))
        else:
            analysis.findings += unused_labels(asked, authors)
        compared = (
            compared_groups(analysis, material, asked)
            if model is None
            else _by(model, analysis, asked)
        )
        groups = list(compared)
        if alone := [author for author in groups[0][1].with_one_work if author in authors]:
            analysis.findings.append(
                single_works(
                    f"{listed(alone)} have" if alone[1:] else f"The author {alone[0]!r} has"
                )
            )
        odds = float(prior_odds or 1)
        if claimed:
            results = claimed_answers(groups, asked, claims, odds, analysis.found(), handed_in)
        else:
            top = top or _default_top(analysis, len(asked.documents), len(authors))
            results = _most_alike(groups, asked, authors, top, odds)
        source = model or material
        in_question = [a for a in authors if a in claims] if claimed else authors
        if explain:
            results = with_habits(analysis, results, asked, source)
        used = {id(r.validation): r.validation for r in results if r.validation}
        result = VerificationResult(
            results=tuple(results),
            authors=tuple(authors),
            prior_odds=odds,
            validations=tuple(sorted(used.values(), key=lambda trials: trials.characters)),
            population=groups[0][1].population,
            claimed=claimed,
            material=tuple(holdings(source, in_question, asked)),
        )
        return analysis.finish(result, settings)


def compared_groups(analysis: Analysis, material: Material, asked: Corpus) -> Iterator[Compared]:
    """A text that the reference overlaps gets a fit of its own, so that no other's result moves."""
    analysis.findings += material.circularities(asked)
    for without, rows in material.by_copies(asked.texts).items():
        part = Corpus(tuple(asked.documents[row] for row in rows))
        if without:
            ids = tuple(document.id for document in part.documents)
            message = f"Reference material that overlaps {listed(ids, 3)} was left out for it."
            analysis.findings.append(Finding("reference_left_out", "note", message, "", ids))
        lengths = np.array([visible_length(text) for text in part.texts])
        verifier = fit_verifier(material.method, material.case(without), lengths)
        yield rows, screened_comparisons(analysis, verifier, material.known, part)


def _by(model: Fitted, analysis: Analysis, asked: Corpus) -> Iterator[Compared]:
    comparisons = screened_comparisons(analysis, model.require_verifier(), model.known, asked)
    if model.background is not None:
        for row, _, _ in model.background.copies(Fingerprints.of(asked.texts)):
            comparisons.withhold(
                row,
                "It overlaps a reference text that the model was trained on. Verify from the "
                "texts themselves, and the copy will be left out.",
            )
    yield list(range(len(asked.documents))), comparisons


def screened_comparisons(
    analysis: Analysis, verifier: Verifier, known: KnownTexts, asked: Corpus
) -> Comparisons:
    screened = known.screen(asked)
    foreign = [obstacle(found) for found in screened]
    # A method may refuse another script outright, as word positions do one without spaces.
    comparisons = verifier.compare(
        ["" if f else t for f, t in zip(foreign, asked.texts, strict=True)]
    )
    names = [document.id for document in asked.documents]
    if isinstance(verifier, RatioVerifier):
        analysis.findings += verifier.findings()
    traits = comparisons.traits
    # A class's answer points at no classmate.
    claims = claims_of(asked, comparisons.authors) if analysis.stated.get("claimed") else []
    if claims:
        traits = [
            t if t and comparisons.authors[t.author] == own and not main_source(document) else None
            for t, own, document in zip(traits, claims, asked.documents, strict=False)
        ]
    analysis.findings += trait_findings(traits, names, comparisons.authors)
    written = set(zip(known.authors, known.scripts, strict=True))
    for row, (text, findings) in enumerate(zip(asked.texts, screened, strict=True)):
        analysis.findings += findings
        if finding := foreign[row]:
            comparisons.characters[row] = visible_length(text)
            comparisons.withhold(row, str(finding))
        elif any(finding.code == "uneven_scripts" for finding in findings):
            script = main_script(text)
            absent = np.array([(author, script) not in written for author in comparisons.authors])
            comparisons.withhold((row, absent), "This author has no known text in its script.")
        elif known.damage and (shared := known.damage.shared_by(asked.documents[row])):
            if not claims or claims[row] in known.damage.authors:
                analysis.findings.append(shared)
            damaged = np.isin(comparisons.authors, known.damage.authors)
            comparisons.withhold((row, damaged), str(shared))
    if (
        comparisons.log10_lrs is not None
        and (scant := np.isin(comparisons.authors, known.scant)).any()
    ):
        for row in range(len(asked.documents)):
            comparisons.withhold((row, scant), "There is too little known text by this author.")
    return comparisons


def _most_alike(
    compared: list[Compared], asked: Corpus, authors: list[str], top: int, prior_odds: float
) -> list[Verification]:
    answers: dict[int, list[Verification]] = {}
    for rows, comparisons in compared:
        names = [asked.documents[row].id for row in rows]
        found = comparisons.answers(names, comparisons.most_alike(authors, top), prior_odds)
        answers.update(zip(rows, found, strict=True))
    return [answer for row in sorted(answers) for answer in answers[row]]


def _default_top(analysis: Analysis, texts: int, authors: int) -> int:
    if texts * authors <= MOST_LISTED or authors <= _TOP_OF_MANY:
        return authors
    message = f"Each text lists only its {_TOP_OF_MANY} most alike authors, of {authors:,}."
    analysis.findings.append(Finding("top", "note", message, "Give --top or --author for others."))
    return _TOP_OF_MANY
