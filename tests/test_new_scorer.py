"""A scorer needs only `fit` and `scores`: everything else must follow from its row in the table."""

import zlib
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand.scorers.methods import METHODS, Entry


@dataclass(frozen=True)
class Compression:
    """How well a text compresses after an author's texts, which is not linear in any counts."""

    name: ClassVar[str] = "compression"

    def fit(self, training):
        return CompressionScorer([" ".join(own).encode() for own in training.by_author()])


@dataclass(frozen=True)
class CompressionScorer:
    samples: list[bytes]

    def scores(self, texts):
        return np.array([[self.gain(s, text.encode()) for s in self.samples] for text in texts])

    def gain(self, sample, text):
        packer = zlib.compressobj(zdict=sample)
        return 1 - len(packer.compress(text) + packer.flush()) / len(zlib.compress(text))


KNOWN = invented_corpus("ABCDEF", works=4)
BY_B, BY_OUTSIDER = invented_text(1, 9), invented_text(20, 9)


@pytest.fixture(autouse=True)
def plugged_in(monkeypatch):
    monkeypatch.setitem(METHODS, "compression", Entry(f"{__name__}:Compression", calibrated=True))


def test_it_gives_verdicts_and_a_report():
    result = whosehand.attribute(KNOWN, [BY_B, BY_OUTSIDER], method="compression", explain=True)
    known, outsider = result.results
    assert (known.author, outsider.author) == ("B", None)
    assert known.probability > 0.8
    assert "is attributed to B" in whosehand.report_html(result)


def test_it_gives_likelihood_ratios():
    results = whosehand.verify(KNOWN, [BY_B], method="compression").results
    assert [r.author for r in results if r.verdict == "same"] == ["B"]
    assert results[0].log10_lr >= 1 > 0 > results[-1].log10_lr


def test_it_finds_a_change_of_hand():
    halves = invented_text(1, 9), invented_text(3, 9)
    (change,) = whosehand.rolling(KNOWN, [" ".join(halves)], method="compression").change_points
    assert (change.before, change.after) == ("B", "D")
    assert change.position == pytest.approx(len(halves[0]), abs=400)
