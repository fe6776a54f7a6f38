"""What the table of leading features needs, to give each feature one line."""

import re
from itertools import accumulate
from typing import Any
from unicodedata import east_asian_width

from whosehand.report.precision import decimals
from whosehand.results.explanation import Example, Explanation

_LINE = 48
"""In the widths of Latin letters."""


def feature_layout(explanation: Explanation) -> dict[str, Any]:
    features = (*explanation.features, *explanation.against)
    largest = max((abs(feature.contribution) for feature in features), default=1)
    return {
        "largest": largest,
        "decimals": decimals(largest, 3),
        "kinds": list(dict.fromkeys(feature.kind for feature in features)),
        "has_rates": any(feature.rate is not None for feature in features),
        "has_examples": any(feature.examples for feature in features),
        "has_stand_ins": any(
            sign in feature.feature and sign not in example.match
            for feature in features
            for example in feature.examples
            for sign in "*?"
        ),
        "spelled": _spelled,
        "trimmed": _trimmed,
    }


def _spelled(feature: str) -> str:
    """With signs for the white space that could not be seen."""
    return re.sub(r"^ | $|(?<= ) | (?= )", "␣", feature).replace("\n", "¶")


def _trimmed(example: Example) -> Example:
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
