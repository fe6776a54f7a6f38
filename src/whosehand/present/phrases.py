"""What several views say, each in one place: the field's terms, cautions, verdicts and reasons."""

from collections import defaultdict
from collections.abc import Iterable
from math import floor, log10

from whosehand.results.attribution import Attribution, EvidentReason
from whosehand.results.verification import VERBAL_SCALE
from whosehand.wording import listed, rounded
lazy from whosehand.results.rolling import Span

HELD_OUT = "A held-out text is set aside, then judged as if its writer were unknown."
NOT_PROOF = "Style is evidence, and does not prove who wrote a text."
UNCALIBRATED = "This method only finds the nearest candidate, even if the true author is missing."
UNCHECKED = "No check can see topic, genre or date, and any of these can pass for a writer's style."
UNNAMED = {
    "uncertain": "cannot be attributed with confidence",
    "none_of_these": "is probably by none of these authors",
    "too_short": "is too short to attribute",
}
_MOST_REASONS, _MOST_NAMED = 8, 3


def verdict_name(verdict: str, probability: float | None) -> str:
    """A method that gives no probability attributes nothing, though its data say "attributed"."""
    if verdict == "attributed" and probability is None:
        return "nearest only"
    return verdict.replace("_", " ")


def precautions(answers: Iterable[Attribution | Span], closed_set: bool) -> list[str]:
    elsewhere = (
        "Any in JSON or CSV may be far too high."
        if closed_set
        else "In JSON and CSV, the chance of an outsider is then at least 50%, as a precaution."
    )
    sentence = f"Where genre may explain a likeness, no probability can be measured. {elsewhere}"
    return [sentence] * any(answer.may_be_genre for answer in answers)


def ratio_meaning(first: str, second: str) -> str:
    return (
        f"The likelihood ratio says how many times as likely the style is if {first} as if "
        f"{second}. A fraction points the other way."
    )


def ratio(log10_lr: float | None) -> str | None:
    """Such as "17" or "1/13"."""
    if log10_lr is None:
        return None
    shown = times(log10_lr)
    return shown if log10_lr > 0 or shown == "1" else f"1/{shown}"


def times(log10_lr: float) -> str:
    """A ratio or its inverse, never rounded up to a step of the scale that it does not reach."""
    value = 10 ** abs(log10_lr)
    for least, _ in VERBAL_SCALE:
        if value < least and rounded(value) == rounded(least):
            return rounded(least - 10 ** (floor(log10(value)) - 1))
    return rounded(value)


def odds(value: float, figures: int = 3) -> str:
    """Such as "1 to 100"."""
    larger = rounded(max(value, 1 / value), figures)
    return f"{larger} to 1" if value > 1 else f"1 to {larger}"


def as_likely(factor: str, first: str, second: str) -> str:
    return f"Its style is {factor} as likely if {first} wrote it as if {second} did."


def unnamed(reason: str | None, document: str) -> str | None:
    """With "It" for the document that it opens with, so that it can stand beside that name."""
    if reason and reason.startswith(f"{document} "):
        return f"It{reason.removeprefix(document)}"
    return reason


def reasons(cases: Iterable[tuple[str, str | None]]) -> list[str]:
    """Each reason that a table does not show, once, after the names of those that it holds for."""
    names = defaultdict(list)
    for name, reason in cases:
        if reason and not isinstance(reason, EvidentReason):
            names[reason].append(name)
    commonest = sorted(names, key=lambda reason: -len(names[reason]))
    told = [f"{listed(names[reason], _MOST_NAMED)}: {reason}" for reason in commonest]
    if len(told) > _MOST_REASONS:
        told[_MOST_REASONS:] = ["--format json gives every reason."]
    return told
