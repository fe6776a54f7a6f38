"""The reports on `verify`, and on its evaluation and grid."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from whosehand.report.blocks import Block, Chart, Page, Section
from whosehand.report.pages.evaluation import grid_chart
from whosehand.results.grid import GridCell
from whosehand.results.validation import TrialScores, Validation
from whosehand.results.verification import Verification, VerificationResult
from whosehand.results.verification_evaluation import VerificationEvaluation, VerificationGrid
from whosehand.wording import counted, percent, short_names

_MOST_RANGES = 16
_MOST_TICKS = 200
_MOST_LENGTHS = 3
_HEADLINES = {
    "same": "The evidence supports {author} as the author of {text}",
    "different": "The evidence is against {author} as the author of {text}",
    "inconclusive": "The comparison of {text} with {author} is inconclusive",
}
_BY_THRESHOLD = {
    "same": "{text} lies within the range of {author}",
    "different": "{text} lies outside the range of {author}",
}


def page(result: VerificationResult) -> Page:
    documents = list(dict.fromkeys(case.document for case in result.results))
    short = dict(zip(documents, short_names(documents), strict=True))
    cases = tuple(replace(case, document=short[case.document]) for case in result.results)
    result = replace(result, results=cases)
    names = {id(case): _name(case, len(documents), len(result.authors)) for case in cases}
    # The trials' own sentence stands beside their charts, and those on further cases by the table.
    told = {validation.sentence() for validation in result.validations}
    first, *further, caution = [sentence for sentence in result.summary() if sentence not in told]
    sections = [Section("Answers", [result.tables()[0], *further])] if len(cases) > 1 else []
    sections += _trial_sections(result, names)
    ranged = [
        (names[id(c)], c.distance, c.own)
        for c in _foremost(cases)
        if c.own and c.distance is not None
    ]
    if ranged:
        caption = (
            "The distance of the questioned text, among those of the author's own "
            f"{ranged[0][2].basis}. To the left of the threshold is within the author's range."
        )
        if len(ranged) > _MOST_RANGES:
            caption += f" Shown are {_MOST_RANGES} of {len(ranged):,} comparisons."
        chart = Chart("thresholds", "verification.thresholds", (ranged[:_MOST_RANGES],), caption)
        sections.append(Section("Distances and thresholds", [chart]))
    if len(cases) == 1:
        headline, figures = _single(cases[0])
    else:
        verdicts = Counter[str](case.verdict for case in cases)
        headline = _joint_headline(result, len(documents))
        figures = [(f"{verdicts[verdict]:,}", verdict) for verdict in _HEADLINES]
    return Page("Authorship verification", headline, [first, caution], sections, figures)


def _name(case: Verification, texts: int, authors: int) -> str:
    if texts > 1:
        return f"{case.document}, {case.author}" if authors > 1 else case.document
    return f"against {case.author}" if authors > 1 else case.document


def _foremost(cases: Sequence[Verification]) -> list[Verification]:
    """Each text's most alike author, and then the rest."""
    firsts = {case.document: case for case in reversed(cases)}
    if len(cases) <= _MOST_RANGES:
        return list(cases)
    return sorted(cases, key=lambda case: case is not firsts[case.document])


def _single(case: Verification) -> tuple[str, list[tuple[str | None, str]]]:
    wordings = _HEADLINES | (_BY_THRESHOLD if case.log10_lr is None else {})
    return wordings[case.verdict].format(author=case.author, text=case.document), [
        (None if case.log10_lr is None else f"{case.log10_lr:+.2f}", "log10 likelihood ratio"),
        (percent(case.probability), "probability of the same author"),
        (None if case.distance is None else f"{case.distance:.4g}", "distance"),
        (None if case.threshold is None else f"{case.threshold:.4g}", "threshold"),
        (percent(case.own.others_accepted) if case.own else None, "of others within it"),
        (f"{case.characters:,}", "characters"),
    ]


def _joint_headline(result: VerificationResult, texts: int) -> str:
    matches = [case for case in result.results if case.verdict == "same"]
    if texts == 1 and len(matches) == 1:
        return _single(matches[0])[0]
    comparisons = f"{len(matches) or 'None'} of {counted(len(result.results), 'comparison')}"
    plural = "" if len(matches) > 1 else "s"
    if result.validations:
        return f"{comparisons} support{plural} the same author"
    return f"{comparisons} fall{plural} within the author's range"


def _trial_sections(result: VerificationResult, names: dict[int, str]) -> list[Section]:
    """Charts for the lengths of trial that most comparisons rest on."""
    used = Counter(case.validation.characters for case in result.results if case.validation)
    sections = []
    for length, _ in used.most_common(_MOST_LENGTHS):
        rested = [c for c in result.results if c.validation and c.validation.characters == length]
        rested = _foremost(rested)[:_MOST_TICKS]
        validation = rested[0].validation
        assert validation is not None
        scores = [(names[id(c)], c.score) for c in rested if c.score is not None]
        ratios = [(names[id(c)], c.log10_lr) for c in rested if c.log10_lr is not None]
        suffix = f"-{length}" if len(used) > 1 else ""
        charts = _trial_charts(validation.trials, scores, ratios, suffix)
        title = "Among trials with known answers" + f", at {length:,} characters" * bool(suffix)
        sections.append(Section(title, [validation.sentence(), *charts]))
    if len(used) > 1:
        sections.append(Section("Error rates", [Validation.table(result.validations)]))
    return sections


def _trial_charts(
    trials: TrialScores,
    scores: Sequence[tuple[str, float]] = (),
    ratios: Sequence[tuple[str, float]] = (),
    suffix: str = "",
) -> list[Block]:
    marked = " Black lines mark the questioned comparisons." if scores else ""
    caption = f"The scores of the trials. Where the two kinds overlap, a score says little.{marked}"
    charts: list[Block] = [
        Chart(f"trials{suffix}", "verification.trials", (trials, scores), caption)
    ]
    if trials.same_log10_lrs and trials.different_log10_lrs:
        caption = (
            "Tippett plot. The solid curve to the left of zero, and the dashed one to the right, "
            f"show how often the evidence misled, and how strongly.{marked}"
        )
        charts.append(Chart(f"tippett{suffix}", "verification.tippett", (trials, ratios), caption))
    return charts


def evaluation_page(result: VerificationEvaluation) -> Page:
    metrics = result.metrics
    return Page(
        "Evaluation of verification",
        f"{metrics.true_accepted:.0%} of true authors were accepted, and "
        f"{metrics.others_accepted:.1%} of others",
        result.summary(),
        [Section("The trials", _trial_charts(result.trials)), Section("Measures", result.tables())],
        [
            (f"{metrics.auc:.3f}", "AUC"),
            (f"{metrics.eer:.1%}", "equal error rate"),
            (f"{metrics.c_at_1:.3f}", "c@1"),
            (None if metrics.cllr is None else f"{metrics.cllr:.2f}", "Cllr"),
        ],
    )


def grid_page(result: VerificationGrid) -> Page:
    best = max(result.cells, key=lambda cell: cell.accuracy)
    cells = [(c.position, GridCell(c.n, c.L, c.accuracy, c.mark)) for c in result.cells]
    everywhere = [cell for _, cell in cells]
    sections = []
    for position, table in zip(result.positions, result.tables(), strict=True):
        own = [cell for place, cell in cells if place == position]
        chart = grid_chart(f"grid-{position}", own, everywhere)
        details = Section("Acceptances and rejections", [table], folded=True)
        sections.append(Section(f"Position: {position}", [chart, details]))
    return Page(
        "Settings for verification",
        f"Position {best.position}, n = {best.n} and L = {best.L:,} did best",
        result.summary(),
        sections,
    )
