"""Sections and changes, for a judge whose answers are set by hand."""

from dataclasses import dataclass

import numpy as np
import pytest
from invented import invented_text

from whosehand.corpus import Document
from whosehand.decisions.changes import Rule
from whosehand.decisions.rolling import Course
from whosehand.results.rolling import Span

TEXT, WINDOW = "word " * 4000, 1000


@dataclass
class Judge:
    """A leads before the middle and B after it. Long stretches get `verdict`, as do early ones."""

    lead: float
    verdict: str
    early: int = 0
    authors = ("A", "B", "C")

    def part(self, start, end):
        return Document("", TEXT[start:end], None, "")

    def scores(self, bounds):
        scores = np.random.default_rng(0).normal(0, 1, (len(bounds), 3))
        scores[range(len(bounds)), [self._leader(*own) for own in bounds]] += self.lead
        return scores

    def copies(self, bounds):
        return np.zeros(len(bounds))

    def spans(self, bounds):
        return [
            Span(a, b, self._verdict(a, b), None, self.authors[self._leader(a, b)], 0.1, 0.85, -1)
            for a, b in bounds
        ]

    def _verdict(self, start, end):
        return self.verdict if end - start > 2 * WINDOW or end <= self.early else "uncertain"

    def _leader(self, start, end):
        return int(start + end > len(TEXT))


@pytest.mark.parametrize(
    ("ruled_out", "verdict"), [(0, "uncertain"), (9, "uncertain"), (10, "none_of_these")]
)
def test_the_candidates_are_denied_only_if_half_of_the_windows_deny_them(ruled_out, verdict):
    _, [section] = Course(TEXT, Judge(0, "none_of_these", ruled_out * WINDOW), WINDOW).divided()
    assert section.verdict == verdict


@pytest.mark.parametrize(("lead", "kind"), [(2, "possible"), (20, "likely")])
def test_a_change_between_unnamed_hands_is_likely_only_if_strong(lead, kind):
    rule = Rule(wander=0.05, drift=0.05, words=1, support=5, reach=1, likely=20)
    [change], sections = Course(TEXT, Judge(lead, "uncertain"), WINDOW, rule=rule).divided()
    assert (change.kind, change.before, change.after) == (kind, "A", "B")
    assert not any(section.author for section in sections)


@dataclass
class Fooled:
    """A is named throughout, and their lead falls by `fall` at `join`."""

    text: str
    join: int
    fall: float
    authors = ("A", "B")

    def part(self, start, end):
        return Document("", self.text[start:end], None, "")

    def scores(self, bounds):
        scores = np.random.default_rng(0).normal(0, 1, (len(bounds), 2))
        scores[:, 0] += [6 - self.fall * (start >= self.join) for start, _ in bounds]
        return scores

    def copies(self, bounds):
        return np.zeros(len(bounds))

    def spans(self, bounds):
        return [Span(a, b, "attributed", "A", "A", 0.99, 0.01, 2) for a, b in bounds]


def fooled(second_writer, fall):
    first = invented_text(0, 1, 4000) + " "
    text = first + invented_text(second_writer, 2, 4000)
    rule = Rule(wander=0.05, drift=0.05, words=2, support=8, reach=2, likely=20)
    return len(first), *Course(text, Fooled(text, len(first), fall), 2000, rule=rule).divided()


@pytest.mark.parametrize(("fall", "authors"), [(0, [None, None]), (2, ["A", None])])
def test_a_stranger_who_passes_for_a_candidate_is_shown_by_the_words(fall, authors):
    join, [change], sections = fooled(7, fall)
    assert change.kind == "possible"
    assert change.earliest <= join <= change.latest
    assert [section.author for section in sections] == authors


def test_a_small_fall_is_no_change_if_the_words_stay():
    _, found, [section] = fooled(0, 2)
    assert (found, section.author) == ([], "A")
