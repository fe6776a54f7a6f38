import hashlib
import io
import subprocess
import sys
from pathlib import Path

import pytest

from whosehand.errors import InputError
from whosehand.progress import watching
from whosehand.reading import describe, read_corpus


@pytest.mark.parametrize(
    "text",
    ["", "Hi", "Hi.", "...", "well-known", "Two words", "吾輩は猫である", "1/2です。", "a\nb.txt"],
)
def test_a_string_in_a_list_is_a_text(write, text):
    (document,) = read_corpus([text], role="questioned").documents
    assert (document.id, document.text, document.author) == ("text 1", text, None)
    assert describe([text]) == ("TEXTS",)


@pytest.mark.parametrize(
    "source",
    [
        *("knwon", "some words", [Path("knwon")], ["lettr.DOCX"], ["my letter.txt"], ["手紙.txt"]),
        *(["knwon/"], ["data/jokic-1"], ["jokic-01"], ["C:\\My texts\\one"], ["letter.dcox"]),
    ],
)
def test_a_mistyped_path_is_never_a_text(write, source):
    with pytest.raises(InputError, match="does not exist"):
        read_corpus(source, role="questioned")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("A text.\nWith lines.", r"put it in a list"),
        ("", "not a path"),
        (["A text.\nWith lines.", "a.txt"], "'a.txt' looks like a path"),
        (["A text with no author"], "no author"),
        ({"A": ["a.txt"], "B": ["b.txt"]}, "pathlib.Path"),
        ({"A": ["x"], "B": []}, "'B' has no texts"),
        ({" ": ["x"]}, "not a name"),
        ({"A": [None]}, "NoneType"),
        (b"bytes", "bytes"),
        ([], "no texts"),
    ],
)
def test_bad_arguments(write, source, message):
    with pytest.raises(InputError, match=message):
        read_corpus(source, role="known")


def test_a_mapping_holds_texts_and_paths(write):
    write(["x_1.txt", "book/1.txt"])
    source = {"Zoe\u0308": ["a\r\n", ""], 7: "\ufeffb", "C": [Path("x_1.txt"), Path("book")]}
    corpus = read_corpus(source, role="known")
    assert [(d.id, d.author, d.text) for d in corpus.documents][1:] == [
        ("Zoë/2", "Zoë", ""),
        ("7/1", "7", "b"),
        ("x_1.txt", "C", "Text of x_1.txt"),
        ("book/1.txt", "C", "Text of book/1.txt"),
    ]
    assert corpus.texts[0] == "a\n"
    assert read_corpus(corpus, role="known") is corpus
    assert not read_corpus(source, role="questioned").by_author()


def test_sources_hold_digests(write):
    write({"a.txt": b"a\r\n", "t.jsonl": b'{"text": "x"}'})
    sources = read_corpus(["a.txt", Path("t.jsonl")], role="any").sources
    assert sorted((source.name, source.sha256) for source in sources) == [
        (name, hashlib.sha256(Path(name).read_bytes()).hexdigest()) for name in ("a.txt", "t.jsonl")
    ]
    assert describe(["a.txt", Path("t.jsonl")]) == ("a.txt", "t.jsonl")
    (one,), (other,) = (read_corpus(x, role="any").sources for x in (["ab", "c"], ["a", "bc"]))
    assert one.sha256 != other.sha256


@pytest.mark.parametrize(
    ("piped", "author"),
    [("Café", None), ('{"author": "A", "text": "Café"}\n', "A"), ("Author;Text\nA;Café\n", "A")],
)
def test_standard_input(monkeypatch, piped, author):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode()), "ascii"))
    (document,) = read_corpus(["-"], role="any").documents
    assert (document.text, document.author) == ("Café", author)


def test_progress_counts_files(write):
    write(["q/a.txt", "q/b.txt"])
    steps = []
    with watching(lambda label, done, total: steps.append((done, total))):
        read_corpus("q", role="questioned")
    assert steps == [(0, 2), (1, 2), (2, 2)]


def test_plain_text_and_json_lines_import_no_library(write):
    write({"k/A/1.txt": "é", "k.jsonl": '{"author": "A", "text": "é"}'})
    script = (
        "import sys; from whosehand.reading import read_corpus;"
        "read_corpus(['k', 'k.jsonl'], role='known'); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "lxml", "duckdb", "chardet", "regex", "csv", "email"} & set(loaded)


def test_the_serbian_split_is_the_same_from_files_and_from_its_table(corpora):
    files = read_corpus(f"{corpora}/serbian-frontal-10/data/*-{{1[1-9],20}}", role="known")
    table = read_corpus(corpora / "suites/serbian/known.jsonl", role="known")
    assert len(files.documents) == 100
    assert [(d.author, d.text) for d in files.documents] == [
        (d.author, d.text) for d in table.documents
    ]
    assert sum(len(d.text.encode()) for d in files.by_author()["barasin"]) == 51_192


def test_the_shape_of_an_apostrophe_makes_no_second_author():
    corpus = read_corpus({"O'Hara": ["Some words."], "O’Hara": ["More words."]}, role="known")
    assert list(corpus.texts_by_author()) == ["O'Hara"]
