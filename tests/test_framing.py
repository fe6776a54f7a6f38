"""A few of the traits of benchmarks/framing.py, on real prose."""

import importlib
from functools import cache
from pathlib import Path

import pytest


@pytest.fixture
def framing(corpora, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "benchmarks")
    return importlib.import_module("framing")


@cache
def measured(framing, suite, trait=None):
    return framing.measure(*framing.case(suite, 0), trait)


@cache
def measured_on_pairs(framing, suite, trait=None):
    return framing.measure_pairs(*framing.pairs_case(suite, 0), trait)


@pytest.mark.parametrize(
    "trait",
    [
        "spaces before punctuation",
        "soft hyphens",
        "disclaimer in the middle",
        "quotes a known text",
    ],
)
def test_a_trait_frames_nobody_and_leaves_answers(framing, trait):
    wrong, same, right = measured(framing, "arabic", trait)
    control = measured(framing, "arabic")
    assert wrong <= control[0] + 3 and same <= control[1] + 3
    assert right > control[2] / 2


@pytest.mark.parametrize("trait", ["no commas", "one letter as two", "split words"])
def test_a_trait_frames_nobody_on_labelled_pairs(framing, trait):
    wrong, right = measured_on_pairs(framing, "serbian", trait)
    assert wrong <= measured_on_pairs(framing, "serbian")[0] + 3
    # Damage that no rule undoes leaves the true author without a verdict too.
    assert (right > 0) == (trait != "split words")


def test_shared_abbreviations_frame_nobody_on_labelled_pairs(framing):
    wrong, _ = measured_on_pairs(framing, "arabic", "abbreviations")
    assert wrong <= 3  # the control has none
