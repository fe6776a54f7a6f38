import pytest
from invented import invented_text

import whosehand
from whosehand.checks.language import Language

ENGLISH = "The harbour was quiet that morning, and nobody thought to watch the weather. " + (
    "Her brother brought the boat round while the gulls fought over what the night had left."
)
KNOWN = [invented_text(writer, 0) for writer in range(6)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (invented_text(9, 0), None),
        (ENGLISH, "does not read like the known texts' language"),
        ("ba be " * 200, "repeats the same few words"),
        (". , ; " * 200, "has hardly any letters"),
        ("", None),
    ],
)
def test_what_is_not_prose_in_the_known_language(text, expected):
    assert Language.of(KNOWN).oddities([text]) == [expected]


def test_a_corpus_in_two_languages_accepts_both():
    english = [" ".join(ENGLISH.split()[i::1] * 20) for i in range(6)]
    assert Language.of(KNOWN + english).oddities([invented_text(9, 0), ENGLISH]) == [None, None]


def test_french_is_never_attributed_to_a_serbian_author(corpora):
    french = corpora / "pan18/problem00003/unknown"
    results = whosehand.attribute(corpora / "suites/serbian/known.jsonl", french).results
    assert {result.verdict for result in results} == {"uncertain"}
    assert {result.candidates[0].probability for result in results} == {0.1}
