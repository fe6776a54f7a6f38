import pytest

from whosehand.present import phrases
from whosehand.present.views.comparisons import sentence
from whosehand.results.verification import Verification, support_of


@pytest.mark.parametrize(
    ("log10_lr", "words"),
    [
        (0.29, "no support either way"),
        (0.31, "weak support for the same author"),
        (-1, "moderate support for a different author"),
        (2.5, "moderately strong support for the same author"),
        (3, "strong support for the same author"),
        (-5, "very strong support for a different author"),
    ],
)
def test_the_verbal_scale(log10_lr, words):
    assert support_of(log10_lr) == words


def test_a_sentence_weighs_the_style_and_not_the_hypothesis():
    result = Verification("note", "Ana", "different", 500, log10_lr=-2, bounded=True)
    assert "100 times as likely if someone else wrote it as if Ana did" in sentence(
        result, "note", "Ana"
    )
    assert "the most that trials on known texts can justify" in sentence(result, "note", "Ana")


@pytest.mark.parametrize(
    ("log10_lr", "shown"),
    [
        (1.23, "17"),
        (-1.13, "1/13"),
        (-0.001, "1"),
        (6.5, "3,200,000"),
        (0.3, "1.9"),
        (0.302, "2"),
        (-0.999, "1/9.9"),
        (1, "10"),
        (2.9999, "990"),
    ],
)
def test_a_ratio_is_written_without_logarithm_or_exponent(log10_lr, shown):
    assert phrases.ratio(log10_lr) == shown


def test_odds_are_written_as_a_lawyer_would():
    assert [*map(phrases.odds, (0.01, 1, 4))] == ["1 to 100", "1 to 1", "4 to 1"]
