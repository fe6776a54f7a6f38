import json
import sys

import duckdb
import openpyxl
import pandas as pd
import pytest

from whosehand.errors import InputError
from whosehand.reading import read_corpus

EXPECTED = [("NA", 'One, "two";\nthree'), ("7", "Four")]
QUOTED = '"One, ""two"";\nthree"'
RECORDS = [{"Author": "NA", "TEXT": EXPECTED[0][1]}, {"TEXT": "Four", "Author": 7}]


def pairs(source, role="known", **options):
    return [(d.author, d.text) for d in read_corpus(source, role=role, **options).documents]


def save_workbook(name, **sheets):
    workbook = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    workbook.save(name)
    return workbook


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", f"author,text\nNA,{QUOTED}\n7,Four"),
        ("t.CSV", f"\ufeffAuthor ; TEXT\r\nNA ; {QUOTED}\r\n;\r\n\r\n7;Four\r\n"),
        ("t.csv", f"sep=;\nMy texts, by author\n\n;author;text\n;NA;{QUOTED}\n;7;Four\n"),
        ("t.csv", f"author,text\rNA,{QUOTED}\rauthor,text\r7,Four,\r"),
        ("t.tsv", f"text\tauthor\n{QUOTED}\tNA\nFour\t7\n".encode("utf-16")),
        ("t.txt", f"Essays\t\r\nAuthor\tText\r\nNA\t{QUOTED}\r\n7\tFour\r\n".encode("utf-16")),
        ("t.jsonl", "\ufeff" + "\r\n\r\n".join(map(json.dumps, RECORDS))),
        ("t.jsonl", "\n".join(map(json.dumps, RECORDS)).encode("utf-16")),
        ("t.json", json.dumps(RECORDS, indent=2)),
    ],
)
def test_tables_as_people_save_them(write, name, content):
    write({name: content})
    assert pairs(name) == EXPECTED
    assert pairs(name, "questioned") == [(None, text) for _, text in EXPECTED]


@pytest.mark.parametrize(
    "text",
    [
        "Author\tAna\nText\tA letter\n\nDear Bo",
        "My essay\nAuthor\tText\nHardy\tTess\n\nI liked it.",
        "My essay\nI read these.\nAuthor\tText\nHardy\tTess",
    ],
)
def test_tabs_in_prose_do_not_make_it_a_table(write, text):
    write({"t.txt": text})
    assert pairs("t.txt", "questioned") == [(None, text)]


def test_tsv_without_quoting(write):
    write({"t.tsv": 'author\ttext\nA\t"Go," she said.\nB\tNo.\n'})
    assert pairs("t.tsv") == [("A", '"Go," she said.'), ("B", "No.")]


def test_a_whole_novel_fits_in_a_cell(write):
    write({"t.csv": f"author,text\nA,{'word ' * 100_000}\n"})
    assert pairs("t.csv") == [("A", "word " * 100_000)]


def test_workbook(write):
    rows = [["Title"], [], [None, "Author", "Text"], [None, *EXPECTED[0]], [], [None, 7, "Four"]]
    workbook = save_workbook("t.xlsx", notes=[["About these texts"]], texts=[*rows, ["", "", "5"]])
    workbook["texts"].merge_cells("B6:B7")
    workbook.save("t.xlsx")
    assert pairs("t.xlsx") == [*EXPECTED, ("7", "5")]
    save_workbook("two.xlsx", known=rows, questioned=rows)
    with pytest.raises(InputError, match=r"several sheets \(known, questioned\)"):
        pairs("two.xlsx")


def test_parquet(write, tmp_path):
    rows = duckdb.sql("FROM (VALUES (?, ?), (?, ?)) t(Author, text)", params=sum(EXPECTED, ()))
    rows.write_parquet("t.parquet")
    (tmp_path / "t.parquet").rename("t[1].parquet")
    assert pairs("t[1].parquet") == EXPECTED


@pytest.mark.parametrize(
    ("library", "maker"), [("pandas", "DataFrame"), ("polars", "DataFrame"), ("pyarrow", "table")]
)
def test_data_frames(library, maker):
    make = getattr(pytest.importorskip(library), maker)
    frame = make({"Author": ["NA", "7", "B"], "text": [EXPECTED[0][1], "Four", None]})
    assert pairs(frame) == [*EXPECTED, ("B", "")]


def test_a_frame_with_an_index_and_missing_values():
    frame = pd.DataFrame({"id": [1, 2], "author": ["A", pd.NA], "text": "x"}).set_index("id")
    assert [(d.id, d.author) for d in read_corpus(frame, role="any").documents] == [
        ("1", "A"),
        ("2", None),
    ]
    with pytest.raises(InputError, match=r"data frame \(row 2\) has no author"):
        pairs(frame)


def test_named_columns_works_and_repeated_ids(write):
    write({"t.csv": "No,Autor,Buch,Inhalt\n1,A,Poems,a\n2,A,poems,b\n1,B,Poems,c\n,B,,d\n"})
    options = {"author_column": "autor", "text_column": "INHALT", "work_column": "Buch"}
    corpus = read_corpus("t.csv", role="known", id_column="no", **options)
    assert [(d.id, d.work) for d in corpus.documents] == [
        ("1", "A/Poems"),
        ("2", "A/Poems"),
        ("1 (2)", "B/Poems"),
        ("t.csv#4", "t.csv#4"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "author,words\nA,x\n", "no column 'text'.*'words'.*--text-column"),
        ("t.csv", "who,text\nA,x\n", "no column 'author'.*--author-column"),
        ("t.jsonl", '{"author": "A"}', "no column 'text'"),
        ("t.csv", "author,text,Text\nA,x,y\n", "two columns"),
        ("t.csv", "author,text\nA,x\n,y\n", r"\(row 3\) has no author"),
        ("t.csv", "author,text\nA,one, two\n", r"\(row 2\) has more cells"),
        ("t.csv", 'author,text\nA,"open\nB,x\n', "quotation mark in the row at line 2"),
        ("t.jsonl", '{"author": ["A", "B"], "text": "x"}', "has a list"),
        ("t.jsonl", '{"author": "A", "text": "x"}\n{"author": "B", "te', r"\(row 2\) is not"),
        ("t.json", "[" * sys.getrecursionlimit() * 100, "nested too deeply"),
        ("t.csv", "author,path\nA,gone.txt\n", "gone.txt, which does not exist"),
        ("t.xlsx", "author,text", "not a spreadsheet"),
        ("t.parquet", "author,text", "not a Parquet file"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_tables(write, name, content, message):
    write({name: content})
    with pytest.raises(InputError, match=f"^{name} .*{message}"):
        pairs(name)


def test_a_bad_questioned_row_does_not_lose_the_others(write):
    write({"t.jsonl": '{"id": 1}\n{"text": "x"}\nnonsense\n'})
    corpus = read_corpus("t.jsonl", role="questioned")
    assert corpus.texts == ["x"]
    assert [finding.severity for finding in corpus.findings] == ["error", "error"]


JGAAP = {"j/load.csv": ",q.txt,Who?\nA,k\\a.txt,One\nB,k/b.txt\n"}
JGAAP |= {"j/k/a.txt": "a", "j/k/b.txt": "b", "j/q.txt": "q"}


@pytest.mark.parametrize("source", ["j/load.csv", "j", "j.zip"])
def test_jgaap(write, zipped, source):
    write({**JGAAP, "j.zip": zipped(JGAAP)})
    assert pairs(source) == [("A", "a"), ("B", "b")]
    assert ("q.txt",) in [f.documents for f in read_corpus(source, role="known").findings]
    assert pairs(source, "questioned") == [(None, "q")]
    assert pairs(source, "any") == [(None, "q"), ("A", "a"), ("B", "b")]


@pytest.mark.parametrize("source", ["m/metadata.csv", "m", "m/novels"])
def test_a_metadata_table_beside_a_folder(write, source):
    write({"m/novels/x_1.txt": "a", "m/novels/x_2.TXT": "b", "m/novels/x_3.txt": "c"})
    write({"m/metadata.csv": "File name;Author\nx_2;B\nx_1.txt;A\n"})
    corpus = read_corpus(source, role="known")
    assert [(d.id, d.author) for d in corpus.documents] == [
        ("m/novels/x_2.TXT", "B"),
        ("m/novels/x_1.txt", "A"),
    ]
    if source != "m/metadata.csv":
        assert ("m/novels/x_3.txt",) in [finding.documents for finding in corpus.findings]


def test_a_name_that_fits_two_files_is_refused(write):
    write({"a/1.txt": "a", "b/1.txt": "b", "t.csv": "author,text\nA,1.txt\n"})
    with pytest.raises(InputError, match=r"could be a/1\.txt, b/1\.txt"):
        pairs("t.csv")


def test_a_table_in_an_authors_folder(write):
    write({"k/A/posts.csv": "text\na\n", "k/B/1.txt": "b"})
    assert pairs("k") == [("A", "a"), ("B", "b")]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("order", [1, -1])
def test_quotation_marks_in_an_unquoted_tsv_do_not_swallow_rows(write, ending, order):
    rows = [("A", '"Well, she began'), ("A", "two"), ("B", "three"), ("B", 'no"'), ("B", "five")]
    write({"t.tsv": ending.join("\t".join(row[::order]) for row in [("author", "text"), *rows])})
    assert pairs("t.tsv") == rows


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.tsv", 'author\ttext\nA\t"Well\nC\tno"\nB\tx\n'),
        ("t.csv", 'author,text\nA,"Well\nB,no"\nB,three\n'),
    ],
)
def test_rows_that_may_have_been_swallowed_are_named(write, name, content):
    write({name: content})
    with pytest.raises(InputError, match=r"\(row 2\) has a quoted text whose lines could be rows"):
        pairs(name)


@pytest.mark.parametrize(("name", "separator"), [("t.csv", ","), ("t.tsv", "\t")])
def test_a_quoted_line_may_end_in_a_line_break(write, name, separator):
    write({name: 'author,text\nA,"At noon.\n"\nB,"Fine."\n'.replace(",", separator)})
    assert [(a, text.strip()) for a, text in pairs(name)] == [("A", "At noon."), ("B", "Fine.")]


@pytest.mark.parametrize(
    ("separator", "text"),
    [("\t", "One\n\tTwo"), (",", "Dear\nB, hello"), ("\t", 'Say ""no""\nB\tx')],
)
def test_a_quoted_text_may_hold_separators(write, separator, text):
    write({"t.csv": f'author{separator}text\nA{separator}"{text}"\nB{separator}x\n'})
    assert pairs("t.csv") == [("A", text.replace('""', '"')), ("B", "x")]


def test_rows_are_numbered_as_in_a_spreadsheet(write):
    write({"t.csv": 'author,text\nA,"one\ntwo\nthree"\n\n,x\n'})
    with pytest.raises(InputError, match=r"\(row 4\) has no author"):
        pairs("t.csv")


def test_the_author_unknown_is_as_a_folder_of_that_name(write):
    write({"t.csv": "author,text\nA,a\n Unknown,b\ndisputed,c\n"})
    assert pairs("t.csv", "any") == [("A", "a"), (None, "b"), (None, "c")]
    with pytest.raises(InputError, match=r"\(row 3\) has the author 'Unknown'"):
        pairs("t.csv")


def test_a_text_as_a_list_of_lines(write):
    records = [{"author": ["A"], "lines": ["one", "two"]}, {"author": ["B"], "lines": ["three"]}]
    write({"t.json": json.dumps(records)})
    pd.DataFrame(records).to_parquet("t.parquet")
    for source in ("t.json", "t.parquet", pd.read_parquet("t.parquet")):
        assert pairs(source, text_column="lines") == [("A", "one\ntwo"), ("B", "three")]


@pytest.mark.parametrize("columns", [["writer"], ["year", "writer"], ["year"]])
def test_a_partitioned_table(write, columns):
    frame = pd.DataFrame({"writer": ["A B", "C/D"], "year": [1, 2], "text": ["a", "b"]})
    frame.to_parquet("t.parquet", partition_cols=columns)
    write({"t.parquet/_SUCCESS": ""})
    for option in (None, "writer"):
        assert pairs("t.parquet", author_column=option) == [("A B", "a"), ("C/D", "b")]


@pytest.mark.parametrize("source", ["j/load.csv", "j", "j.zip"])
def test_paths_from_another_machine(write, zipped, source, tmp_path):
    files = {"j/load.csv": "A,/com/jgaap/problemA/a.txt,One\nB,C:\\Texts\\k\\b.txt,Two\n"}
    files |= {"j/a.txt": "a", "j/k/b.txt": "b"}
    write({**files, "j.zip": zipped(files)})
    assert pairs(source) == pairs(source, confine_to=tmp_path) == [("A", "a"), ("B", "b")]


def test_two_paths_from_another_machine_cannot_share_a_file(write):
    write({"t.csv": "A,/old/A/1.txt\nB,/old/B/1.txt\n", "1.txt": "a"})
    with pytest.raises(InputError, match=r"but only 1\.txt is there"):
        pairs("t.csv")


def test_a_header_with_an_empty_corner_is_the_one_that_an_error_lists(tmp_path):
    (path := tmp_path / "t.csv").write_text("Year 11,,\n,Student,Essay\n0,Ana,Some words.\n")
    with pytest.raises(InputError, match="it has 'Student', 'Essay'"):
        read_corpus(path, role="known")


def test_a_text_that_runs_on_into_an_unheaded_column_is_refused(tmp_path):
    (path := tmp_path / "pasted.csv").write_text(f"author,text,,\nAna,It began,{'so ' * 90},\n")
    with pytest.raises(InputError, match=r"row 2.*column with no heading"):
        read_corpus(path, role="known")
    path.write_text("author,text,,\nAna,It began,see me,\n")
    assert read_corpus(path, role="known").texts == ["It began"]
