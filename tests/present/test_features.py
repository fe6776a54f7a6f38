import pytest

from whosehand.present.views.features import feature_layout
from whosehand.results.explanation import Example, Explanation, Feature

NOTES = ("A blank is", "* stands for", "Every digit")


@pytest.mark.parametrize(
    ("kind", "name", "match", "rate", "expected"),
    [
        ("words", "the", "The", 2.0, []),
        ("words", "at the", "at the", None, ["A blank is"]),
        ("common words", "* that", None, 2.0, ["* stands for"]),
        ("characters", "0 00", "4 56", 2.0, ["Every digit"]),
        ("characters", "*10", "*10", 2.0, []),
    ],
)
def test_the_note_explains_what_the_table_shows(kind, name, match, rate, expected):
    examples = (Example("", match, ""),) if match else ()
    feature = Feature(kind, name, 1.0, 5.0, rate, rate, examples)
    note = feature_layout(Explanation("Ana", "Bo", 1.0, (feature,), (), 0.0, (), ""))["note"]
    assert [words for words in NOTES if words in note] == expected
