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
    case = framing.pairs_case("serbian", 0)
    (wrong, right), control = framing.measure_pairs(*case, trait), framing.measure_pairs(*case)
    assert wrong <= control[0] + 3
    # Damage that no rule undoes leaves the true author without a verdict too.
    assert (right > 0) == (trait != "split words")


def test_shared_abbreviations_frame_nobody_on_labelled_pairs(framing):
    case = framing.pairs_case("arabic", 0)
    assert framing.measure_pairs(*case, "abbreviations")[0] <= framing.measure_pairs(*case)[0] + 3
