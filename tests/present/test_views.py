import csv
import io
import sys

import pytest
from lxml import html

import whosehand
from whosehand.present.table import Table


def test_a_frame_holds_the_rows_of_the_csv(any_result):
    header, *rows = csv.reader(io.StringIO(any_result.to_csv()))
    frame = any_result.to_frame()
    assert frame.shape == (len(rows), len(header))
    for place, (_, column) in enumerate(frame.items()):
        if column.dtype.kind in "if":
            written = [float(row[place] or "nan") for row in rows]
            assert column.tolist() == pytest.approx(written, nan_ok=True)


def test_a_frame_keeps_names_as_they_are():
    assert Table(["author"], [["=Ana"]]).to_frame()["author"].tolist() == ["=Ana"]


def test_a_frame_without_pandas_names_the_fix(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(whosehand.WhosehandError, match="pip install pandas"):
        whosehand.demo().to_frame()


def test_a_notebook_shows_the_sentences_and_tables_as_text(any_result):
    markup = any_result._repr_html_()
    shown = html.fromstring(markup)
    assert not shown.xpath("//script | //img") and not {"\x1b", "\u202e"} & set(markup)
    assert len(shown.xpath("//table")) == len(any_result.tables())
    assert len(shown.xpath("//p[@dir]")) == len(any_result.summary()) + len(any_result.findings)
