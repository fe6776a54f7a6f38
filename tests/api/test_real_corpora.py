import json

import cyrtranslit
import pytest

import whosehand


def suite(corpora, name, change=str):
    parts = []
    for part in ("known", "questioned"):
        texts = {}
        with (corpora / "suites" / name / f"{part}.jsonl").open(encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                texts.setdefault(row["author"], []).append(change(row["text"]))
        parts.append(texts)
    return parts


def accuracy(known, test, **options):
    return 100 * whosehand.evaluate(known, test=test, no_curves=True, **options).accuracy


def test_the_serbian_paper(corpora):
    result = whosehand.reproduce("cng", corpora / "serbian-frontal-10")
    ours = {(f.table, f.row, f.column): f.ours for f in result.figures}
    assert ours["III", "L=1100", "n=5"] == 83
    assert ours["V", "L=3000", "n=7"] == 94
    assert ours["voting", "right", "of 100"] == 79
    assert [f.ours for f in result.of_table("VI")] == [f.published for f in result.of_table("VI")]
    assert sum(f.ours == f.published for f in result.of_table("III")) >= 320
    assert [table.title.split(".")[0] for table in result.tables()][:7] == [
        f"Table {number}" for number in ("I", "II", "III", "IV", "V", "VI", "VII")
    ]


def test_the_serbian_posts_by_glob(corpora):
    data = corpora / "serbian-frontal-10/data"
    assert accuracy(data / "*-{1[1-9],20}", data / "*-{0[1-9],10}", method="cng") == 83


@pytest.mark.parametrize(
    ("name", "least"),
    [("serbian", 88), ("english", 58), ("arabic", 65), ("japanese", 79.8), ("blogs100", 62)],
)
def test_the_default_is_accurate(corpora, name, least):
    assert accuracy(*suite(corpora, name)) >= least


def test_madison_wrote_the_disputed_papers(corpora):
    result = whosehand.attribute(corpora / "federalist/known", corpora / "federalist/disputed")
    assert [answer.candidates[0].author for answer in result.results] == ["Madison"] * 12


@pytest.mark.parametrize("method", ["auto", "cng"])
def test_cyrillic_posts_once_transliterated(corpora, method):
    known, test = suite(corpora, "serbian")
    cyrillic = {a: [cyrtranslit.to_cyrillic(text, "sr") for text in own] for a, own in test.items()}
    latin = accuracy(known, test, method=method)
    assert accuracy(known, cyrillic, method=method, clean="serbian") == pytest.approx(latin, abs=2)


@pytest.mark.parametrize(
    "options", [{}, {"method": "delta"}, {"method": "cng", "unit": "char"}], ids=str
)
def test_another_alphabet_does_as_well(corpora, options):
    armenian = {
        ord(a) + i: first + i for a, first in (("a", 0x561), ("A", 0x531)) for i in range(26)
    }
    respelled = suite(corpora, "english", lambda text: text.translate(armenian))
    expected = accuracy(*suite(corpora, "english"), **options)
    assert accuracy(*respelled, **options) == pytest.approx(expected, abs=2)
