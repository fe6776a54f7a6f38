"""The features and passages behind one author's lead over another, taken from the real score."""

import re
from itertools import pairwise
from math import ceil

import numpy as np

from whosehand.decisions.attribute import Attributor
from whosehand.results.explanation import Example, Explanation, Feature, Passage
from whosehand.scorers.base import BASELINE, Contributions, contributions

_FOR, _AGAINST, _EXAMPLES = 15, 5, 3
_CONSIDERED = 200
_CONTEXT = 28
_SHORTEST_PASSAGE, _MOST_PASSAGES = 300, 400
_SENTENCE_END = re.compile(r"[.!?؟۔।…][\"'”’»)]*\s+|[。！？][」』）]*|\n\s*\n")


def explain(
    attributor: Attributor, text: str, favoured: str, rival: str | None, room: int
) -> Explanation:
    """Of the best candidate's lead over a `rival`, or else over the runner-up.

    Of a text over `room` characters, passages are sampled.
    """
    authors, whole = attributor.authors, attributor.scorer.scores([text])[0]
    if rival is None or rival == favoured:
        rival = next(authors[n] for n in (-whole).argsort(kind="stable") if authors[n] != favoured)
    first, second = authors.index(favoured), authors.index(rival)
    margin = float(whole[first] - whole[second])
    parts = contributions(attributor.scorer, text, first, second)
    leaders = _leading([part for part in parts if part.kind != BASELINE])
    features = tuple(_feature(*leader) for leader in leaders[:_FOR] if leader[2] > 0)
    against = tuple(_feature(*leader) for leader in leaders[::-1][:_AGAINST] if leader[2] < 0)
    spans = list(pairwise(_passage_bounds(text)))[:: ceil(len(text) / room)]
    scores = attributor.scorer.scores([text[start:end] for start, end in spans])
    leans = np.nan_to_num(scores[:, first] - scores[:, second]).tolist()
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


def _leading(parts: list[Contributions]) -> list[tuple[Contributions, int, float]]:
    """The weightiest features and their amounts, descending. A word in two views is one feature."""
    found: dict[object, tuple[Contributions, int, float]] = {}
    for part in parts:
        sizes = np.abs(part.amounts)
        weightiest = np.argpartition(-sizes, min(_CONSIDERED, len(sizes) - 1))[:_CONSIDERED]
        for index in np.sort(weightiest).tolist():
            name = part.name(index)
            key = name if part.kind.endswith("words") and "*" not in name else (part.kind, name)
            first_part, first_index, amount = found.get(key, (part, index, 0.0))
            found[key] = first_part, first_index, amount + float(part.amounts[index])
    return sorted(found.values(), key=lambda leader: -leader[2])


def _feature(part: Contributions, index: int, amount: float) -> Feature:
    text, spans = part.occurrences(index)
    examples = tuple(example_at(text, start, end) for start, end in spans[:_EXAMPLES])
    name = part.name(index)
    if "\\x" in name:  # a byte n-gram that splits a character is shown by whole characters
        name = examples[0].match if examples else re.sub(r"(\\x[0-9a-f]{2})+", "…", name)
    rate, favoured, rival = (None if np.isnan(r) else 1000 * float(r) for r in part.rates[:, index])
    works = part.works(index) if part.works else []
    return Feature(part.kind, name, amount, rate, favoured, rival, examples, *works)


def example_at(text: str, start: int, end: int) -> Example:
    return Example(
        _one_line(text[max(start - _CONTEXT, 0) : start]),
        _shortened(_one_line(text[start:end])),
        _one_line(text[end : end + _CONTEXT]),
    )


def _one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text)


def _shortened(match: str) -> str:
    """A pattern of punctuation may span a long sentence."""
    return match if len(match) <= 40 else f"{match[:18]}…{match[-18:]}"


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
