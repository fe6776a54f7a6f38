import pytest

from whosehand.present.views.features import feature_layout, feature_table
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


def test_works_stand_in_for_the_rates_that_are_not_kept():
    feature = Feature("words", "at the", 1.0, 5.0, None, None, (), (2, 5), (0, 3))
    table = feature_table(Explanation("Ana", "Bo", 1.0, (feature,), (), 0.0, (), ""), "letter")
    assert table.shown_rows()[0][3:6] == ["5.00", "2 of 5", "0 of 3"]
    assert "known works" in table.note and "A blank" not in table.note
