"""One questioned text against one author, in words that agree with its row in the table."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from whosehand.calibration.ratios import decided
from whosehand.present.phrases import as_likely, ratio, times
from whosehand.results.validation import OwnRange
from whosehand.results.verification import VERBAL_SCALE, Verification, VerificationResult
from whosehand.wording import counted, percent

# By what the figures show, and by whether the verdict follows them: what one of many comparisons
# does, and the headline for one alone.
_STANDINGS = {
    ("for", True): (
        "supports the same author",
        "The evidence supports {author} as the author of {text}",
    ),
    ("within", True): (
        "lies within the author's range",
        "{text} lies within the range of {author}",
    ),
    ("for", False): (
        "leans to the same author without reaching a verdict",
        "The evidence leans to {author} as the author of {text}, but the verdict is '{verdict}'",
    ),
    ("within", False): (
        "lies within the author's range without a verdict",
        "{text} lies within the range of {author}, but that settles nothing",
    ),
    ("neither", False): (
        "gives no support either way",
        "The evidence does not show whether {author} wrote {text}",
    ),
    ("outside", False): (
        "lies outside the author's range without a verdict",
        "{text} lies outside the range of {author}, but that settles nothing",
    ),
    ("against", False): (
        "leans to a different author without reaching a verdict",
        "The evidence leans to someone other than {author} as the author of {text}, but the "
        "verdict is '{verdict}'",
    ),
    ("outside", True): (
        "lies outside the author's range",
        "{text} lies outside the range of {author}",
    ),
    ("against", True): (
        "supports a different author",
        "The evidence supports someone other than {author} as the author of {text}",
    ),
    ("nothing", False): ("could not be made", "{text} could not be compared with {author}"),
}
_CLAIMS = {
    "copy": "repeats a known text",
    "different": "is unlike the claimed author",
    "same": "is like the claimed author",
    "inconclusive": "is inconclusive",
    "not checked": "could not be checked",
}


def standings(cases: Iterable[Verification]) -> Counter[str]:
    """From the most alike to the least."""
    numbers = Counter(map(_standing, cases))
    return Counter({words: numbers[key] for key, (words, _) in _STANDINGS.items()})


def claim_verdict(case: Verification) -> str:
    """The verdict, or why none was sought: a teacher must not take a copy for weak evidence."""
    if case.copy_of:
        return "copy"
    return "not checked" if _standing(case)[0] == "nothing" else case.verdict


def claim_standings(cases: Iterable[Verification]) -> Counter[str]:
    """By verdict, the doubts first."""
    numbers = Counter(map(claim_verdict, cases))
    return Counter({words: numbers[verdict] for verdict, words in _CLAIMS.items()})


def shared_remarks(cases: Sequence[Verification], names: Mapping[str, str]) -> dict[str, str]:
    """For each text of a class that overlaps another, its set. Not every two in it need overlap."""
    sharing = [case for case in cases if case.shares_with]
    labels = {c.document: f"{names[c.document]} ({c.author or 'unlabelled'})" for c in sharing}
    return {
        case.document: "In a set of overlapping texts with "
        + ", ".join(labels[document] for document in case.shares_with)
        for case in sharing
    }


def ceiling_cautions(result: VerificationResult) -> list[str]:
    """Otherwise a clear lead beside 'inconclusive' and a high error rate looks like a fault."""
    highest = max((trials.bounds[1] for trials in result.validations), default=None)
    if highest is None or _is_decisive(highest, result.prior_odds):
        return []
    if all((case.log10_lr or 0) <= 0 for case in result.results):
        return []
    limit = f"however alike: the trials justify a ratio of at most {times(highest)}."
    if _is_decisive(highest):
        return [f"From these prior odds no text could get 'same', {limit}"]
    return [
        f"No text could get 'same' here, {limit} They ask whether a stranger would pass for the "
        "author, and so can show many errors even where the known authors are easily told apart. "
        "Give more people's texts of the same kind with --reference."
    ]


def floor_cautions(result: VerificationResult) -> list[str]:
    """Otherwise 'inconclusive' leaves a shadow on a suspect whose style is as unlike as can be."""
    lowest = min((trials.bounds[0] for trials in result.validations), default=None)
    if lowest is None or _is_decisive(lowest, result.prior_odds):
        return []
    if not any(case.bounded and (case.log10_lr or 0) < 0 for case in result.results):
        return []
    return [
        "No text could get 'different' here, however unlike: the trials justify a ratio of no less "
        f"than {ratio(lowest)}. So 'inconclusive' is no sign against anybody."
    ]


def claim_cautions(result: VerificationResult) -> list[str]:
    rates = [case.validation.metrics.true_rejected for case in result.results if case.validation]
    floors = [case.validation.bounds[0] for case in result.results if case.validation]
    if floors and not _is_decisive(min(floors), result.prior_odds):
        return [
            "There is too little known text for any verdict of 'different', so its absence "
            "clears nobody. Add earlier work by each writer, or more writers."
        ]
    if not rates or all(case.verdict != "different" for case in result.results):
        return []
    return [
        "A verdict of 'different' is a reason to ask, and no proof of cheating. In trials on "
        f"the known texts, {sum(rates) / len(rates):.1%} of honest ones got it. On later work "
        "expect a few in a hundred, and more with a new subject, kind of task or helper."
    ]


def _is_decisive(log10_lr: float, prior_odds: float = 1) -> bool:
    return bool(decided(np.array([log10_lr]), prior_odds).any())


def headline_of(case: Verification, name: str, author: str) -> str:
    _, words = _STANDINGS[_standing(case)]
    return words.format(text=name, author=author, verdict=case.verdict)


def _standing(case: Verification) -> tuple[str, bool]:
    if case.log10_lr is not None:
        is_idle = 10 ** abs(case.log10_lr) < VERBAL_SCALE[0][0]
        shown = "neither" if is_idle else "for" if case.log10_lr > 0 else "against"
    elif case.distance is not None and case.threshold is not None:
        shown = "within" if case.distance <= case.threshold else "outside"
    else:
        shown = "nothing"
    agreeing = {"same": ("for", "within"), "different": ("against", "outside")}
    return shown, shown in agreeing.get(case.verdict, ())


def sentence(case: Verification, name: str, author: str, claimed: bool = False) -> str:
    parts = [f"{name} against {author}: {claim_verdict(case) if claimed else case.verdict}."]
    if (log10_lr := case.log10_lr) is not None:
        is_idle = _standing(case)[0] == "neither"
        factor = "less than twice" if is_idle else f"about {times(log10_lr)} times"
        first, second = (author, "someone else") if log10_lr >= 0 else ("someone else", author)
        limit = ", and the most that trials on known texts can justify" if case.bounded else ""
        parts += [as_likely(factor, first, second), f"That is {case.support}{limit}."]
    if case.own and case.distance is not None:
        parts.append(_within(case.own, case.distance))
    return " ".join([*parts, *filter(None, [case.reason])])


def _within(own: OwnRange, distance: float) -> str:
    farther = sum(other >= distance for other in own.distances)
    words = (
        f"Its distance is {distance:.5g}. The author's own, on {own.basis}, run from "
        f"{own.distances[0]:.5g} to the threshold of {own.threshold:.5g}, with {farther} of "
        f"{counted(len(own.distances), 'distance')} at least as large."
    )
    if own.others_accepted is not None:
        words += f" {percent(own.others_accepted)} of other authors' texts lie within it."
    return words
