"""Where comparisons fall among trials with known answers, or among an author's own distances."""

from collections import Counter
from collections.abc import Callable, Sequence

from whosehand.present.blocks import Chart, Section
from whosehand.present.views import statement
from whosehand.present.views.trials import trial_charts, validation_table
from whosehand.results.verification import Verification, VerificationResult

Label = Callable[[Verification], str]

_MOST_RANGES = 16
_MOST_TICKS = 200
_MOST_LENGTHS = 3


def trial_sections(result: VerificationResult, label: Label) -> list[Section]:
    """Charts for the lengths of trial that most comparisons rest on."""
    used = Counter(case.validation.characters for case in result.results if case.validation)
    sections = []
    for length, _ in used.most_common(_MOST_LENGTHS):
        rested = [c for c in result.results if c.validation and c.validation.characters == length]
        rested = _foremost_first(rested)[:_MOST_TICKS]
        validation = rested[0].validation
        assert validation is not None
        scores = [(label(c), c.score) for c in rested if c.score is not None]
        ratios = [(label(c), c.log10_lr) for c in rested if c.log10_lr is not None]
        suffix = f"-{length}" if len(used) > 1 else ""
        charts = trial_charts(validation.trials, scores, ratios, suffix)
        title = "Validation on this material" + f", at {length:,} characters" * bool(suffix)
        sections.append(Section(title, [*statement.outcomes(validation), *charts]))
    if len(used) > 1:
        sections.append(Section("Error rates", [validation_table(result.validations)]))
    return sections


def range_sections(result: VerificationResult, label: Label) -> list[Section]:
    measured = [case for case in _foremost_first(result.results) if case.distance is not None]
    if not (ranged := [(label(c), c.distance, c.own) for c in measured if c.own]):
        return []
    caption = (
        "The distance of the questioned text, among those of the author's own "
        f"{ranged[0][2].basis}. To the left of the threshold is within the author's range."
    )
    if len(ranged) > _MOST_RANGES:
        caption += f" Shown are {_MOST_RANGES} of {len(ranged):,} comparisons."
    chart = Chart("thresholds", "verification.thresholds", (ranged[:_MOST_RANGES],), caption)
    return [Section("Distances and thresholds", [chart])]


def foremost(cases: Sequence[Verification]) -> dict[str, Verification]:
    """Each text's comparison with its most alike author."""
    return {case.document: case for case in reversed(cases)}


def _foremost_first(cases: Sequence[Verification]) -> list[Verification]:
    if len(cases) <= _MOST_RANGES:
        return list(cases)
    firsts = foremost(cases)
    return sorted(cases, key=lambda case: case is not firsts[case.document])
