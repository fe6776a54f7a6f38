"""From the runs of letters that documents share to what is left out of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from whosehand.arrays import Array
from whosehand.cleaning.edges import Edge, edges
from whosehand.cleaning.garbling import ungarbled
from whosehand.cleaning.omissions import blanked, copied_from, disjoint, marked, widened, without
from whosehand.cleaning.sharing import Runs, among
from whosehand.cleaning.stretches import LONGEST_SENTENCE, Sample, Stretches, letter_places
from whosehand.corpus import Document, Omission
from whosehand.parallel import map_in_forks

# A text is only a copy if so few letters are left, or so small a share and no whole page.
_SCRAP, _SCRAP_SHARE, _PAGE = 30, 0.03, 1000
_CHARACTERS_PER_LETTER = 1.25


class _Run(NamedTuple):
    start: int
    end: int
    slack: int
    source: str | None
    """None for a template."""


class Sifting:
    """Documents, and what has been found in them so far."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents
        texts = [document.text for document in documents]
        found = map_in_forks(_marks_and_edges, texts, sum(map(len, texts)))
        self._marked = [marks for marks, _ in found]
        self._texts = list(map(blanked, texts, self._marked, strict=True))
        self._runs: dict[int, list[_Run]] = defaultdict(list)
        self.sample = Sample.of(self._texts)
        self._edges = [(n, edge) for n, (_, own) in enumerate(found) for edge in own]
        firsts = self.sample.bounds[[number for number, _ in self._edges]]
        hashes = np.array([edge.hash for _, edge in self._edges], np.uint64)
        self.edges = Stretches(hashes, firsts, firsts)
        """Their places say only which text they are in."""

    def leave_out(self, found: Runs, slack: int, ids: Sequence[str] = ()) -> None:
        """Templates; or, with the `ids` of their sources, passages.

        A run may fall short of what is shared by `slack` letters at each end.
        """
        texts = self.sample.texts_at(found.starts)
        offsets = self.sample.bounds[texts]
        columns = (texts, found.starts - offsets, found.ends - offsets, found.sources)
        for text, start, end, source in zip(*(column.tolist() for column in columns), strict=True):
            self._runs[text].append(_Run(start, end, slack, ids[source] if ids else None))

    def leave_out_edges(self, hashes: Array) -> None:
        """Those among the sorted `hashes`, unless they are all that a text has."""
        found: dict[int, list[Omission]] = defaultdict(list)
        for index in among(self.edges.hashes, hashes).tolist():
            number, edge = self._edges[index]
            found[number].append(Omission(edge.start, edge.end, "template"))
        for number, omissions in found.items():
            text = self._documents[number].text
            if without(text, marks := disjoint(text, self._marked[number] + omissions)):
                self._marked[number] = marks

    def finished(self, keep_copies: bool) -> Iterator[Document]:
        """With `keep_copies`, a text that would lose all to other texts loses nothing to them."""
        for number, (document, marks) in enumerate(zip(self._documents, self._marked, strict=True)):
            if found := self._runs.get(number):
                result = self._sifted(number, _outside_templates(found))
                if not result.text:
                    result = self._sifted(number, [run for run in found if run.source] or found)
                # A short text may well consist of a sentence that is common.
                is_common = not result.text and all(
                    run.end - run.start <= LONGEST_SENTENCE for run in found
                )
                if not is_common and not (keep_copies and (result.copy_of or not result.text)):
                    yield result
                    continue
            yield sifted(document, marks)

    def _sifted(self, number: int, found: list[_Run]) -> Document:
        document, text = self._documents[number], self._texts[number]
        places = letter_places(text)
        scale = min(_CHARACTERS_PER_LETTER, len(text) / len(places))
        omissions = list(self._marked[number])
        for first, last, slack, source in found:
            reach = round(slack * scale)
            start, end = widened(text, int(places[first]), int(places[last - 1]) + 1, reach)
            omissions.append(Omission(start, end, "copied" if source else "template", source))
        return sifted(document, disjoint(document.text, omissions))


def _marks_and_edges(text: str) -> tuple[list[Omission], list[Edge]]:
    return (marks := marked(text)), list(edges(blanked(text, marks)))


def sifted(document: Document, omissions: Sequence[Omission]) -> Document:
    """Without the omissions; but a mere copy keeps its words, and names their source."""
    text, source = document.text, None
    if not (omissions or document.left_out or document.copy_of):
        return document if (rest := ungarbled(text)) == text else replace(document, text=rest)
    rest = without(text, omissions)
    copied = copied_from(omissions)
    scrap = max(_SCRAP, min(_SCRAP_SHARE * copied.total(), _PAGE))
    if copied and len(letter_places(rest)) <= scrap:
        source = copied.most_common(1)[0][0]
        rest = without(text, [omission for omission in omissions if not omission.source])
    left_out = tuple(
        Omission(o.start, o.end, o.reason, o.source, text[o.start : o.end]) for o in omissions
    )
    return replace(document, text=ungarbled(rest), left_out=left_out, copy_of=source)


def part_of(document: Document, start: int, end: int) -> Document:
    """The own words in a stretch of a document that still has its whole text."""
    inside = [
        replace(o, start=max(o.start, start) - start, end=min(o.end, end) - start)
        for o in document.left_out
        if o.start < end and o.end > start
    ]
    return sifted(replace(document, text=document.text[start:end]), inside)


def _outside_templates(found: list[_Run]) -> list[_Run]:
    """A template is a shared passage too, but its own bounds are the more exact."""
    templates = [run for run in found if not run.source]
    if not templates:
        return found
    covered = np.zeros(max(run.end for run in found), bool)
    for run in templates:
        covered[run.start : run.end] = True
    passages = [r for r in found if r.source and covered[r.start : r.end].mean() < 0.8]
    return templates + passages
