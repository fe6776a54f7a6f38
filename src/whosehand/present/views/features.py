"""The leading features of an explanation, each on one line."""

import re
from itertools import accumulate
from typing import Any
from unicodedata import east_asian_width

from whosehand.present.table import Table, decimals
from whosehand.results.explanation import Example, Explanation, Feature

_LINE = 48
"""In the widths of Latin letters."""
_KIND_NAMES = {"characters": "runs of characters", "common words": "word patterns"}
"""Elsewhere in a report, "characters" is a length. A pattern may hold no word, as in "* *"."""


def feature_table(why: Explanation, document: str) -> Table:
    rates = ["in text", f"in {why.favoured}", f"in {why.rival}"]
    rows = []
    for f in (*why.features, *why.against):
        example = "".join(f"{e.before}[{e.match}]{e.after}" for e in f.examples[:1])
        amounts = f.contribution, *_usage(f)
        rows.append((f"‹{f.feature}›", f.kind, *amounts, example))
    title = f"{document}: what favours {why.favoured} over {why.rival}"
    layout = feature_layout(why)
    formats = {"adds": f"+.{layout['decimals']}f"} | dict.fromkeys(rates, ".2f")
    return Table(
        ["feature", "kind", "adds", *rates, "example"], rows, title, layout["note"], formats
    )


def feature_layout(why: Explanation) -> dict[str, Any]:
    features = (*why.features, *why.against)
    largest = max((abs(feature.contribution) for feature in features), default=1)
    places = decimals(largest, 3)
    note = (
        f"{why.favoured} leads {why.rival} by {why.margin:.{places}f} in score. 'Adds' is a "
        f"feature's part of that lead, and those not shown add {why.remainder:+.{places}f}."
    )
    if has_rates := any(feature.rate is not None for feature in features):
        note += " Rates are uses in 1,000 of the same kind. A feature can count by being rare."
    if any(f.favoured_works or f.rival_works for f in features):
        note += (
            " For pairs of words and rare features, the method keeps only how many of an author's "
            "known works hold them, such as '2 of 5'. It may count a long or only work in parts, "
            "and many short ones as one."
        )
    if has_rates and any(None in _usage(f)[1:] for f in features):
        note += " A blank is a rate that the method does not keep, and need not be 0."
    if any(_stands_in(sign, feature) for feature in features for sign in "*□"):
        note += " In a feature, * stands for words left out, *A for a capitalised one, and □ for a "
        note += "character that the known texts lack."
    if any(_stands_in("0", feature) for feature in features):
        note += " Every digit is shown as 0."
    return {
        "largest": largest,
        "decimals": places,
        "kinds": list(dict.fromkeys(feature.kind for feature in features)),
        "has_rates": has_rates,
        "has_examples": any(feature.examples for feature in features),
        "note": note,
        "kind_name": _kind_name,
        "usage": _usage,
        "spelled": _spelled,
        "trimmed": trimmed,
    }


def _usage(feature: Feature) -> list[float | str | None]:
    """In the text, and by the two authors."""
    sides = (
        (feature.favoured_rate, feature.favoured_works),
        (feature.rival_rate, feature.rival_works),
    )
    return [feature.rate, *(f"{n[0]:,} of {n[1]:,}" if n else rate for rate, n in sides)]


def _stands_in(sign: str, feature: Feature) -> bool:
    """A feature that the text lacks has no example to tell by."""
    is_masked = feature.kind in ("common words", "punctuation")
    is_replaced = any(sign not in example.match for example in feature.examples)
    return sign in feature.feature and (is_masked or is_replaced)


def _kind_name(kind: str) -> str:
    return _KIND_NAMES.get(kind, kind)


def _spelled(feature: str) -> str:
    """With signs for the white space that could not be seen."""
    return re.sub(r"^ | $|(?<= ) | (?= )", "␣", feature).replace("\n", "¶")


def trimmed(example: Example) -> Example:
    room = (_LINE - sum(map(_width, example.match))) // 2
    before = _opening(example.before[::-1], room)[::-1]
    return Example(before, example.match, _opening(example.after, room))


def _opening(context: str, room: int) -> str:
    """As much as fits, ending with a whole word if the script has them."""
    fits = sum(width <= room for width in accumulate(map(_width, context)))
    space = context.rfind(" ", 0, fits + 1)
    return context[: space if fits < len(context) and space > 0 else fits]


def _width(character: str) -> int:
    return 2 if east_asian_width(character) in "WF" else 1
