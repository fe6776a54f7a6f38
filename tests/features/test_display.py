import pytest

import whosehand


def shown(text, **options):
    [profile] = whosehand.profile({"A": [text]}, **options).profiles
    return {ngram.ngram for ngram in profile.ngrams}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ὁ λόγος τῷ ΘΕΟΣ", "ὁ λόγος τῷ θεος"),
        ("Die Straße, die STRASSE, die Straße: dass", "die straße dass"),
        ("İstanbul", "istanbul"),
        ("می\u200cخواهم", "می\u200cخواهم"),
    ],
)
def test_words_are_shown_as_they_are_spelt(text, words):
    assert shown(text, unit="word", n=1) == set(words.split())


def test_phrases_and_endings_too():
    assert shown("groß λόγος", unit="word", n=2) == {"groß λόγος"}
    assert shown("λόγος", position="final", n=2) == {"ος"}


def test_zeta_too():
    greek, german = (
        ["ὁ λόγος καλός " * 99, "ὁ λόγος " * 99],
        ["die Straße groß " * 99, "die groß " * 99],
    )
    markers = str(whosehand.explore({"A": greek, "B": german}, unit="word").to_dict()["zeta"])
    assert "λόγος" in markers and "straße" in markers
