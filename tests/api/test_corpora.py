import json
from importlib.resources import files

import pytest
from gibberish import prose

from whosehand.api.corpora import check, clean
from whosehand.errors import InputError, OptionError
from whosehand.reading import read_corpus


def folder(root, texts):
    for name, text in texts.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return root


def table(path, rows):
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return path


def works(corpus):
    grouped = {}
    for document in corpus.documents:
        grouped.setdefault((document.author, document.work), []).append(document.text.strip())
    return sorted((author or "", texts) for (author, _), texts in grouped.items())


def listing(root):
    return sorted(p.relative_to(root).as_posix() for p in root.rglob("*") if p.is_file())


def test_the_sample_is_sound():
    result = check(str(files("whosehand") / "sample" / "known"))
    assert [(a.author, a.works, a.scripts) for a in result.authors] == [
        (voice, 5, ("Latin",))
        for voice in ("Bossy", "Breathless", "Chatty", "Formal", "Ornate", "Plain")
    ]
    assert result.findings == ()
    assert "no problem" in result.summary()[1]


def test_check_lists_what_it_read_and_carries_on_past_a_bad_file(tmp_path):
    texts = {"a/1.txt": prose(1).encode("utf-16"), "a/2.txt": prose(2), "b/1.txt": prose(2)}
    result = check(folder(tmp_path, texts | {"b/2.docx": b"PK\x03\x04cut"}))
    first = result.authors[0]
    assert (first.texts, first.characters) == (2, len(prose(1) + prose(2)))
    assert sorted(encoding[:6] for encoding in first.encodings) == ["utf-16", "utf-8"]
    assert {"unreadable", "shared_text"} <= {finding.code for finding in result.findings}
    assert result.duplicates == (tuple(text.document for text in result.documents[1:]),)
    assert "shared_text" in result.to_csv().splitlines()[2]
    assert "Duplicates" in result.tables()[1].to_text()
    assert json.loads(json.dumps(result.to_dict()))["run"]["command"] == "check"


def test_check_sees_the_texts_as_cleaned():
    texts = {"Quill": [f"So says Quill. {prose(1)}", prose(2)]}
    assert [f.code for f in check(texts).findings] == ["own_name"]
    assert [f.code for f in check(texts, clean="names").findings] == ["cleaned"]
    with pytest.raises(OptionError, match="'cleen'"):
        check(texts, cleen="names")


def test_check_finds_the_near_duplicates_in_news(corpora):
    result = check(corpora / "suites" / "ccat50" / "known.jsonl")
    assert 300 < len(result.duplicates) < 450


def test_clean_writes_folders_and_reports(tmp_path):
    notice = "\nAll rights are reserved."
    texts = {
        "Quill/book/1.txt": f"<p>{prose(1)}</p>{notice}".encode("utf-16"),
        "Quill/book/2.txt": prose(2) + notice,
        "b/x.md": "Ћирилица остаје.",
    }
    result = clean(folder(tmp_path / "in", texts), tmp_path / "out")
    assert listing(tmp_path / "out") == ["Quill/book/1.txt", "Quill/book/2.txt", "b/x.txt"]
    assert works(read_corpus(tmp_path / "out", role="known")) == [
        ("Quill", [prose(1), prose(2)]),
        ("b", ["Ћирилица остаје."]),
    ]
    assert result.lines == ("all rights are reserved.",)
    assert {c.step: len(c.documents) for c in result.changes}["repeated-lines"] == 2
    assert "all rights" in result.tables()[1].to_text()
    assert "Wrote 3 texts" in result.summary()[0]
    assert json.dumps(result.to_dict()) and len(result.to_csv().splitlines()) == 4


@pytest.mark.parametrize(
    "names",
    [
        ["../up", "..", "a/b", "a\\b", "C:"],
        ["Ann", "ann", "ANN", "ann (2)", "x.txt", "x"],
        [".hidden", "README", "~$lock", "NUL", "Thumbs.db", "metadata.jsonl"],
        ["known", "test", "=1+1", "NA"],
        ["ж" * 300, "ж" * 301, "أحمد"],
    ],
)
def test_any_names_stay_inside_and_read_back(tmp_path, names):
    rows = [
        {"id": name, "author": author, "work": names[n // 2], "text": prose(10 * a + n, 80)}
        for a, author in enumerate(names)
        for n, name in enumerate(names)
    ]
    source, output = table(tmp_path / "in.jsonl", rows), tmp_path / "deep" / "out"
    clean(source, output, clean="tags")
    written = [name for name in listing(tmp_path) if name != "in.jsonl"]
    assert all(name.startswith("deep/out/") for name in written)
    assert len({name.casefold() for name in written if name.endswith(".txt")}) == len(rows)
    assert works(read_corpus(output, role="known")) == works(read_corpus(source, role="known"))


def test_texts_without_authors_stay_so(tmp_path):
    source = table(tmp_path / "in.jsonl", [{"id": f"x_{n}", "text": prose(n)} for n in range(3)])
    clean(source, tmp_path / "out")
    assert works(read_corpus(tmp_path / "out", role="any")) == works(
        read_corpus(source, role="any")
    )


@pytest.mark.parametrize("output", ["in", "in/a", "in/a/1.txt", "in/new", "other"])
def test_clean_touches_no_folder_in_use(tmp_path, output):
    texts = {"in/a/1.txt": "<p>One</p>", "other/a/1.txt": "Precious"}
    folder(tmp_path, texts)
    with pytest.raises(InputError, match="Name a"):
        clean(tmp_path / "in", tmp_path / output)
    assert {name: (tmp_path / name).read_text("utf-8") for name in listing(tmp_path)} == texts


def test_clean_takes_the_paths_of_a_glob(tmp_path):
    (tmp_path / "ana_1.txt").write_text("Some words.")
    result = clean(tmp_path.glob("*.txt"), tmp_path / "copies")
    assert [text.author for text in result.documents] == ["ana"]
