"""A headline on many answers, which accounts for every one of them."""

import re
from collections import Counter

from whosehand.wording import joined

_ABLE = re.compile("(can|could) ?not")


def accounted(nouns: str, predicates: Counter[str]) -> str:
    """Such as "Of 3 texts, 2 are uncertain and 1 is too short". The predicates are singular."""
    total, parts = predicates.total(), []
    for predicate, number in (+predicates).items():
        verb, _, rest = predicate.partition(" ")
        plural = f"{'are' if verb == 'is' else verb.removesuffix('s')} {rest}"
        if number == total > 1 and (able := _ABLE.match(predicate)):
            none = "Neither of the two" if total == 2 else f"None of the {total:,}"
            return f"{none} {nouns} {able[1]}{predicate[able.end() :]}"
        if number == total > 1:
            return f"{'Both' if total == 2 else f'All {total:,}'} {nouns} {plural}"
        parts.append(f"{number:,} {predicate if number == 1 else plural}")
    return f"Of {total:,} {nouns}, {joined(parts)}"
