"""What an addition is taken to mean, and when the page asks."""

import shutil
from itertools import permutations

import pytest


def files(*paths):
    return {path: f"The words of {path}.".encode() for path in paths}


NESTED = files("Essays/Hamilton/1.txt", "Essays/Hamilton/2.txt", "Essays/Madison/1.txt")
AUSTEN = files("Austen/Emma/1.txt", "Austen/Emma/2.txt", "Austen/Persuasion/1.txt")
BRONTE = files("Brontë/Shirley/1.txt", "Brontë/Villette/1.txt")
TEI = (
    b'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><author>%s</author>'
    b"</titleStmt></fileDesc></teiHeader><text><body><p>Words.</p></body></text></TEI>"
)
MADISON = files("Madison/a.txt", "Madison/b.txt")


@pytest.mark.parametrize(
    ("uploads", "authors"),
    [
        ([files("Jay/a.txt"), NESTED], {"Hamilton": 2, "Jay": 1, "Madison": 1}),
        ([MADISON, files("Madison/c.txt"), files("madison/d.txt")], {"Madison": 4}),
        ([files("Ann/letters/a.txt", "Ann/poems/b.txt")], {"Ann": 2}),
        (
            [{"Plays/ann-a.xml": TEI % b"Ann", "Plays/bob-b.xml": TEI % b"Bob"}],
            {"Ann": 1, "Bob": 1},
        ),
        ([MADISON, NESTED], {"Hamilton": 2, "Madison": 3}),
        ([files("Madison/fed_10.txt", "Madison/fed_14.txt")], {"Madison": 2}),
        (
            [files("corpus/ann_a.txt", "corpus/bob_b.txt"), files("Cy/c.txt")],
            {"ann": 1, "bob": 1, "Cy": 1},
        ),
        (
            [files("Federalist/Jay/a.txt", "Federalist/Madison/c.txt"), MADISON],
            {"Jay": 1, "Madison": 3},
        ),
        (
            [{**MADISON, "Madison/torn.docx": b"PK\3\4"}, files("Jay/a.txt")],
            {"Jay": 1, "Madison": 2},
        ),
        ([{"t.csv": b"author,text\nAnn,Her words.\n", **MADISON}], {"Ann": 1, "Madison": 2}),
        ([{"m.csv": b"file,author\na.txt,Ann\nb.txt,Bob\n", **MADISON}], {"Ann": 1, "Bob": 1}),
    ],
)
def test_what_is_clear_is_not_asked_about_in_any_order(visit, uploads, authors):
    for order in permutations(uploads):
        visitor = visit()
        for upload in order:
            visitor.send("known", upload)
        assert (visitor.authors(), visitor.questions()) == (authors, [])


@pytest.mark.parametrize(
    ("uploads", "choice", "authors"),
    [
        ([AUSTEN, BRONTE], "All are by one author", {"Austen": 3, "Brontë": 2}),
        ([AUSTEN, files("Letters/Austen/a.txt")], "All are by one author", {"Austen": 4}),
        ([files("Rose/set/Jean_a.txt", "Rose/set/Gui_b.txt")], "File names", {"Jean": 1, "Gui": 1}),
        ([files("Ann/Old/a.txt")], "All are by one author", {"Ann": 1}),
        ([files("Ann/a.txt", "Ann/Old/b.txt")], "All are by one author", {"Ann": 2}),
        ([files("Ann/to_bob.txt", "Ann/on_cats.txt")], "All are by one author", {"Ann": 2}),
        ([files("ann_a.txt", "bob_b.txt")], "File names start", {"ann": 1, "bob": 1}),
        (
            [files("Job/All/Ann/a.txt", "Job/All/Bob/b.txt")],
            "Folders name the authors: Ann",
            {"Ann": 1, "Bob": 1},
        ),
    ],
)
def test_what_could_mean_two_things_is_asked_about(visit, uploads, choice, authors):
    for order in permutations(uploads):
        visitor = visit()
        for upload in order:
            visitor.send("known", upload)
        assert "answer the question" in visitor.refusal(pasted="Words.")["message"]
        for _ in visitor.questions():
            buttons = visitor.part("known").xpath("//*[@role='group']//button")
            visitor.operate(next(b for b in buttons if b.text.strip().startswith(choice)))
        assert (visitor.authors(), visitor.questions()) == (authors, [])


def test_an_authors_subfolders_are_works(visitor):
    visitor.send("known", AUSTEN)
    visitor.use("known", "The authors of Austen", value="folder-0")
    (row,) = visitor.part("known").xpath("//table[@class='authors']//tr[td/input]")
    assert [cell.text.strip() for cell in row[1:3]] == ["3", "2"]


@pytest.mark.parametrize(
    "names", [["a.txt"], ["a.txt", "b.txt"], ["Letters/a.txt", "Letters/b.txt"]]
)
def test_loose_files_need_an_author(visitor, names):
    visitor.send("known", files(*names))
    assert visitor.authors() == {}
    assert "Name the author" in visitor.refusal(pasted="Words.")["message"]
    visitor.use("known", "Name the author", value="Unknown")
    assert "is no author" in visitor.refusal(pasted="Words.")["message"]
    visitor.use("known", "Undo")
    visitor.use("known", "Name the author", value=" Ann  Lee ")
    assert visitor.authors() == {"Ann Lee": len(names)}


def test_texts_among_the_disputed_are_never_taken_for_known(visitor):
    table = b"id,author,text\n%d,Ann,Words %d.\n"
    visitor.send("known", {"data/train.csv": table % (1, 1), "data/test.csv": table % (2, 2)})
    visitor.send(
        "known", NESTED | files("Essays/disputed/Madison_1.txt", "Essays/disputed/Madison_2.txt")
    )
    assert visitor.authors() == {"Ann": 1, "Hamilton": 2, "Madison": 1}
    assert "3 texts have no author" in visitor.says("known")
    assert visitor.refusal(pasted="Words.")["place"] == "known"
    visitor.use("known", "Go on without them")
    assert "texts have no author" not in visitor.says("known")


def test_a_table_of_files_can_follow_its_folder(visitor):
    visitor.send("known", files("Novels/a.txt", "Novels/b.txt"))
    visitor.send("known", {"list.csv": b"file,author\na.txt,Ann\nb.txt,Bob\n"})
    visitor.use("known", "list.csv lists the files of Novels")
    assert visitor.authors() == {"Ann": 1, "Bob": 1}


def test_the_same_files_add_nothing(visitor):
    for _ in range(2):
        visitor.send("known", MADISON)
    assert visitor.authors() == {"Madison": 2}
    assert "Already here" in visitor.settled()["problem"]["message"]


@pytest.mark.parametrize(
    ("choice", "authors"),
    [
        ("Replace", {"Jay": 1, "Madison": 2}),
        ("Keep both", {"Jay": 1, "Madison": 3}),
        ("Do not add it", {"Jay": 1, "Madison": 1}),
    ],
)
def test_a_folder_that_is_added_again(visitor, choice, authors):
    visitor.send("known", MADISON)
    visitor.use("known", "The author of Madison/a.txt", value="Jay")
    visitor.send("known", MADISON | {"Madison/b.txt": b"Mended.", "Madison/c.txt": b"New."})
    assert visitor.authors() == {"Jay": 1, "Madison": 1}
    assert visitor.refusal(pasted="Words.")["place"] == "known"
    visitor.use("known", choice)
    assert (visitor.authors(), visitor.questions()) == (authors, [])


@pytest.mark.parametrize("choice", ["Replace", "Keep both"])
def test_part_of_a_corpus_that_is_added_again_counts_once(visitor, desk, choice):
    visitor.add("known", desk / "Letters")
    visitor.add(
        "known", shutil.make_archive("Plain", "zip", "Letters/Plain") and desk / "Plain.zip"
    )
    assert "repeats 5 texts of Letters" in visitor.questions()[0]
    visitor.use("known", choice)
    assert visitor.authors() == {voice.name: 5 for voice in (desk / "Letters").iterdir()}


def test_a_mended_file_takes_the_place_of_the_bad_one(visitor):
    visitor.send("known", MADISON | {"Madison/c.txt": b""})
    visitor.send("known", {"c.txt": b"Whole at last."})
    visitor.use("known", "Replace")
    assert "is empty" not in visitor.says("known")
    assert visitor.authors() == {"Madison": 3}


def test_one_folder_of_reference_texts_is_not_taken_for_one_writer(visitor):
    visitor.send("reference", MADISON)
    assert len(visitor.questions("reference")) == 1
    visitor.send("reference", files("Jay/a.txt"))
    assert visitor.questions("reference") == []
    assert visitor.authors("reference") == {"Jay": 1, "Madison": 2}


def test_only_the_unlabelled_rows_of_jgaaps_table_are_questioned(visitor):
    table = {"load.csv": b"Ann,a.txt,One\n,b.txt,Two\n"}
    visitor.send("questioned", table | files("a.txt", "b.txt"))
    assert "words of b.txt" in visitor.says("questioned")
    assert "words of a.txt" not in visitor.says("questioned")


def test_the_sample_gives_way_and_never_displaces(visitor, desk):
    visitor.edit("sample")
    assert len(visitor.authors()) == 6
    visitor.add("known", desk / "Letters/Plain")
    assert (visitor.authors(), visitor.says("questioned")) == ({"Plain": 5}, "")
    assert visitor.edit("sample")["problem"]["place"] == "known"
    assert visitor.authors() == {"Plain": 5}


@pytest.mark.parametrize("table", [{"marks.csv": b"Student,Mark\nAnn,5\n"}, {"t.xlsx": b"PK\3\4"}])
def test_a_bad_table_does_not_change_what_came_with_it(visitor, table):
    visitor.send("known", NESTED | files("Jay/a.txt") | table)
    assert visitor.authors() == {"Hamilton": 2, "Jay": 1, "Madison": 1}
    assert (visitor.questions(), "Go on without it" in visitor.says("known")) == ([], True)


def test_a_table_with_its_own_headings_can_list_several_folders(visitor):
    table = {"list.csv": b"Scan,author\nOne/a.txt,Ann\nTwo/b.txt,Bob\nTwo/c.txt,Bob\n"}
    visitor.send("known", files("One/a.txt", "Two/b.txt", "Two/c.txt") | table)
    visitor.use("known", "The author of Two/c.txt", value="Cy")
    (box,) = visitor.part("known").xpath("//input[@name='text_column']")
    visitor.operate(box, text_column="Scan")
    visitor.use("known", "list.csv lists the files of One, Two")
    assert visitor.authors() == {"Ann": 1, "Bob": 1, "Cy": 1}


def test_a_text_that_was_kept_once_outlasts_its_first_copy(visitor):
    visitor.send("known", MADISON)
    for extra in ("Madison/c.txt", "Madison/d.txt"):
        visitor.send("known", MADISON | files(extra))
        visitor.use("known", "Keep both")
    crosses = "//li[.//small[.='2 texts' or .='3 texts']]//button[@class='cross']"
    for left in (4, 3):
        visitor.operate(visitor.part("known").xpath(crosses)[0])
        assert visitor.authors() == {"Madison": left}


def test_replacing_names_the_texts_that_it_would_lose(visitor):
    visitor.send("known", MADISON)
    visitor.send("known", files("Madison/a.txt", "Madison/c.txt"))
    assert "remove 1 text which the new one lacks: Madison/b.txt" in visitor.questions()[0]


def test_one_author_is_called_one_whatever_folders_they_have(visitor):
    visitor.send("known", files("Ann/letters/a.txt", "Ann/poems/b.txt"))
    assert (
        visitor.part("known").xpath("//option[@selected]")[0].text == "All are by one author: Ann"
    )
