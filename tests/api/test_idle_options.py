from pathlib import Path

import pytest

import whosehand
from whosehand.errors import InputError, OptionError

KNOWN = Path(whosehand.__file__).parent / "sample" / "known"


def test_a_column_needs_a_table_among_the_inputs(tmp_path):
    with pytest.raises(OptionError, match="--text-column would be ignored"):
        whosehand.clean(KNOWN, tmp_path / "out", text_column="words")
    assert not (tmp_path / "out").exists()
    (tmp_path / "q.csv").write_text("words\nIt rained all day.\n")
    assert whosehand.attribute(KNOWN, tmp_path / "q.csv", method="cng", text_column="words").results


def test_a_pattern_that_matches_in_no_text_is_named(tmp_path):
    asked, patterns = ["It rained all day. Zebra."], ["Zebra", "Yak", "rain"]
    for result, unmatched in [
        (whosehand.attribute(KNOWN, asked, method="cng", remove=patterns), ["Yak"]),
        (whosehand.clean(KNOWN, tmp_path, remove=patterns, jobs=2), ["Zebra", "Yak"]),
        (whosehand.check(KNOWN, remove=patterns, jobs=2), ["Zebra", "Yak"]),
    ]:
        messages = [finding.message for finding in result.findings if finding.code == "unmatched"]
        assert messages == [f"--remove '{pattern}' matches nothing." for pattern in unmatched]


def test_an_empty_file_is_named_as_empty(tmp_path):
    for name in ("a.txt", "b.jsonl"):
        (tmp_path / name).touch()
    result = whosehand.attribute(KNOWN, tmp_path, method="cng")
    assert "empty" in result.results[0].reason
    assert any("b.jsonl is an empty table" in finding.message for finding in result.findings)
    assert "a.txt is empty" in whosehand.profile(tmp_path / "a.txt").findings[0].message
    with pytest.raises(InputError, match=r"a\.txt is empty"):
        whosehand.rolling(KNOWN, tmp_path / "a.txt", method="cng")
