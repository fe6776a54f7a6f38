"""The features and passages behind one author's lead over another, taken from the real score."""

import re
from itertools import pairwise

import numpy as np

from whosehand.attribution.attributor import Attributor
from whosehand.attribution.scorer import Contributions
from whosehand.results.explanation import Example, Explanation, Feature, Passage

_FOR, _AGAINST, _EXAMPLES = 15, 5, 3
_CONTEXT = 28
_SHORTEST_PASSAGE, _MOST_PASSAGES = 300, 400
_SENTENCE_END = re.compile(r"[.!?؟۔।…][\"'”’»)]*\s+|[。！？][」』）]*|\n\s*\n")


def explain(attributor: Attributor, text: str, favoured: str, rival: str) -> Explanation:
    first, second = map(attributor.authors.index, (favoured, rival))
    parts = attributor.scorer.contributions(text, first, second)
    amounts = np.concatenate([part.amounts for part in parts])
    starts = np.cumsum([0, *(len(part.amounts) for part in parts)])

    def leading(sign: int, most: int) -> tuple[Feature, ...]:
        indices = [
            i for i in np.argsort(-sign * amounts, kind="stable")[:most] if sign * amounts[i] > 0
        ]
        owners = starts.searchsorted(indices, "right") - 1
        return tuple(
            _feature(parts[o], int(i - starts[o])) for i, o in zip(indices, owners, strict=True)
        )

    features, against = leading(1, _FOR), leading(-1, _AGAINST)
    spans = list(pairwise(_passage_bounds(text)))
    scores = attributor.scorer.scores([text, *(text[start:end] for start, end in spans)])
    margin, *leans = np.nan_to_num(scores[:, first] - scores[:, second]).tolist()
    return Explanation(
        favoured=favoured,
        rival=rival,
        margin=margin,
        features=features,
        against=against,
        remainder=margin - sum(feature.contribution for feature in (*features, *against)),
        passages=tuple(Passage(*span, lean) for span, lean in zip(spans, leans, strict=True)),
        text=text,
    )


def _feature(part: Contributions, index: int) -> Feature:
    text, spans = part.occurrences(index)
    examples = tuple(
        Example(
            _one_line(text[max(start - _CONTEXT, 0) : start]),
            _one_line(text[start:end]),
            _one_line(text[end : end + _CONTEXT]),
        )
        for start, end in spans[:_EXAMPLES]
    )
    name = part.name(index)
    if "\\x" in name:  # a byte n-gram that splits a character is shown by whole characters
        name = examples[0].match if examples else re.sub(r"(\\x[0-9a-f]{2})+", "…", name)
    rate, favoured, rival = (None if np.isnan(r) else 1000 * float(r) for r in part.rates[:, index])
    return Feature(part.kind, name, float(part.amounts[index]), rate, favoured, rival, examples)


def _one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text)


def _passage_bounds(text: str) -> list[int]:
    """Cuts after a sentence where one ends nearby, or else after a word."""
    size = max(_SHORTEST_PASSAGE, len(text) // _MOST_PASSAGES)
    bounds = [0]
    while (earliest := bounds[-1] + size) + size // 2 < len(text):
        sentence = _SENTENCE_END.search(text, earliest, earliest + size)
        bounds.append(
            sentence.end()
            if sentence
            else text.find(" ", earliest, earliest + size) + 1 or earliest
        )
    return bounds if bounds[-1] == len(text) else [*bounds, len(text)]
