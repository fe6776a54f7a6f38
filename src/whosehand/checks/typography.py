"""Layout that tells authors apart although it may come from their editions or software."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from whosehand.cleaning.layout import is_wrapped
from whosehand.corpus import Corpus, Finding
from whosehand.wording import listed

_SAMPLE = 20_000
_SEPARATING = 0.8
"""How far, from chance (0) to always (1), one author's texts must agree in a trait."""
_DOUBLE_GAP = re.compile(r"\.  ")
_QUOTES = {"straight quotes": "\"'", "curly quotes": "“”„‘’", "angle quotes": "«»"}


def _wrapping(text: str) -> str | None:
    if len(text) < 300:
        return None
    return "hard-wrapped lines" if is_wrapped(text) else "unwrapped lines"


def _quotes(text: str) -> str | None:
    if text.isascii():
        return "straight quotes" if text.count('"') + text.count("'") >= 2 else None
    counts = {style: sum(map(text.count, marks)) for style, marks in _QUOTES.items()}
    style = max(counts, key=counts.__getitem__)
    return style if counts[style] >= 2 else None


def _sentence_gaps(text: str) -> str | None:
    if len(text.split(". ", 3)) <= 3:
        return None
    double = len(_DOUBLE_GAP.findall(text))
    is_double = double and 2 * double > text.count(". ")
    return "two spaces after a full stop" if is_double else "one space after a full stop"


def _comma_gaps(text: str) -> str | None:
    commas, spaced = text.count(",") + text.count("،"), text.count(" ,") + text.count(" ،")
    if commas < 3:
        return None
    return "a space before a comma" if 2 * spaced > commas else "no space before a comma"


def _paragraph_gaps(text: str) -> str | None:
    if text.count("\n") < 3:
        return None
    return "empty lines" if re.search(r"\n[ \t]*\n", text) else "no empty lines"


_TRAITS: dict[str, tuple[Callable[[str], str | None], str]] = {
    "Line wrapping": (_wrapping, "paragraphs"),
    "The style of quotation marks": (_quotes, "quotes"),
    "The spacing of sentences": (_sentence_gaps, "paragraphs"),
    "The spacing of punctuation": (_comma_gaps, "punctuation"),
    "The spacing of paragraphs": (_paragraph_gaps, "paragraphs"),
}


def layout_findings(corpus: Corpus) -> Iterator[Finding]:
    labelled = [(d.author, d) for d in corpus.documents if d.author is not None]
    writers = [author for author, _ in labelled]
    samples = [_middle(document.text) for _, document in labelled]
    for trait, (measure, step) in _TRAITS.items():
        values = list(map(measure, samples))
        by_author: dict[str, Counter[str]] = {}
        for (author, value), times in Counter(zip(writers, values, strict=True)).items():
            if value:
                by_author.setdefault(author, Counter())[value] = times
        if not _separates(list(by_author.values())):
            continue
        camps: dict[str, list[str]] = {}
        for author, counts in by_author.items():
            camps.setdefault(counts.most_common(1)[0][0], []).append(author)
        if len(camps) < 2:
            continue
        usual = max(camps, key=lambda value: len(camps[value]))
        odd = [d.id for (_, d), v in zip(labelled, values, strict=True) if v not in (None, usual)]
        sides = "; ".join(f"{value} for {listed(authors, 3)}" for value, authors in camps.items())
        yield Finding(
            "layout",
            "warning",
            f"{trait} alone separates authors: {sides}. See {listed(odd, 3)}.",
            f"Unless it is the authors' own habit, even it out with --clean {step}.",
            tuple(odd),
            cleaning=(step,),
        )


def is_of_spacing(finding: Finding) -> bool:
    """Whether it is about line ends and runs of spaces, which the default method does not see."""
    return finding.cleaning == ("paragraphs",)


def _middle(text: str) -> str:
    """Front matter is often laid out differently from the rest."""
    start = max(len(text) - _SAMPLE, 0) // 2
    return text[start : start + _SAMPLE].strip()


def _separates(authors: list[Counter[str]]) -> bool:
    """Kappa: how often two texts of one author agree, against any two texts."""
    pooled = sum(authors, Counter[str]())
    if len(pooled) < 2:
        return False
    chance = _agreement([pooled])
    return _agreement(authors) - chance >= _SEPARATING * (1 - chance)


def _agreement(groups: list[Counter[str]]) -> float:
    pairs = sum(group.total() * (group.total() - 1) for group in groups)
    agreeing = sum(count * (count - 1) for group in groups for count in group.values())
    return agreeing / pairs if pairs else 1.0
