import pytest

from whosehand.features.subjects import subject_shares


def test_by_hand():
    chapters = ["the emma emma emma box box", "the Emma emma ball ball", "the emma emma emma emma"]
    novels = ["the pip pip pip", "the oliver oliver"]
    # 3 of 5 + 2, 2 of 4 + 2, and 4 of 4 + 2.
    assert subject_shares([chapters, novels, ["the only only"]]) == pytest.approx([3 / 7, 0, 0])


def test_words_that_others_have_are_no_subject():
    assert not subject_shares([["rain rain", "rain rain"], ["rain", "sun"]]).any()


def test_habits_are_no_subject():
    assert not subject_shares([["I'm in! PL. I'm out! PL"] * 3, ["One", "Two"]]).any()


def test_many_authors_and_empty_works():
    names = [f"x{a}{b}" for a in "abcdefgh" for b in "ijklmnop"]
    shares = subject_shares([[f"{name} " * 6] * 2 + [""] for name in names])
    assert shares == pytest.approx([0.75] * 64)
