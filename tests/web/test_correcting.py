"""Finding, labelling and removing texts."""

import pytest

import whosehand
from whosehand.web import additions

UNTOUCHED = {"Bossy": 5, "Breathless": 5, "Chatty": 5}


def test_a_merge_can_be_undone(visitor, desk):
    visitor.add("known", desk / "Letters")
    visitor.use("known", "The author of Letters/Formal/rain.txt", value="plain")
    visitor.use("known", "The name of the author Plain", value="ORNATE")
    assert visitor.authors() == UNTOUCHED | {"Formal": 4, "Ornate": 11}
    assert "Merged Plain into Ornate" in visitor.says("known")
    visitor.use("known", "Undo")
    assert visitor.authors() == UNTOUCHED | {"Formal": 4, "Ornate": 5, "Plain": 6}


def test_corrections_go_with_their_texts(visitor, desk):
    visitor.add("known", desk / "Letters/Plain")
    visitor.use("known", "The author of Plain/rain.txt", value="Someone")
    visitor.add("known", desk / "Letters/Ornate")
    assert visitor.authors() == {"Ornate": 5, "Plain": 4, "Someone": 1}
    visitor.use("known", "Remove Plain")
    visitor.add("known", desk / "Letters/Plain")
    assert visitor.authors() == {"Ornate": 5, "Plain": 5}


@pytest.mark.parametrize(
    "options",
    [
        [{"id_column": "title"}],
        [{"text_column": "draft"}],
        [{"text_column": "draft", "id_column": "title"}],
        [{"author_column": "misspelt"}, {"encoding": "cp1251"}],
    ],
)
def test_corrections_outlast_reading_options(visitor, options):
    rows = "".join(f"{n},Ann,Words {n}.,Title {4 - n},Draft {n}.\n" for n in (1, 2, 3))
    visitor.send("known", {"t.csv": f"id,author,text,title,draft\n{rows}".encode()})
    visitor.use("known", "The author of 1", value="Bob")
    visitor.use("known", "Remove the text 3")
    for given in options:
        visitor.use("known", "Read it again", **given)
    rows = visitor.part("known").xpath("//table[@class='texts']//tr[td/a]")
    shown = [(row.xpath("string(.//q)")[-2], row.xpath(".//input/@value")[0]) for row in rows]
    assert shown == [("1", "Bob"), ("2", "Ann")]


def test_a_bad_reading_option_stands_beside_its_box(visitor):
    visitor.send("known", {"Ann/a.txt": b"Words."})
    problem = visitor.use("known", "Read it again", encoding="runes")["problem"]
    assert visitor.part("known").get_element_by_id(f"set-{problem['place']}").name == "encoding"
    assert visitor.authors() == {"Ann": 1}


def test_every_text_and_bad_file_can_be_reached(visitor):
    good = {f"Set/Author {n % 60}/{n}.txt": f"Text number {n}.".encode() for n in range(600)}
    visitor.send("known", good | {f"Set/Author 1/bad {n}.docx": b"PK\3\4" for n in range(40)})
    visitor.edit("find", list="texts", find="NUMBER 599", in_words="on")
    (link,) = visitor.part("known").xpath("//table[@class='texts']//a/@href")
    assert "Text number 599." in visitor.http.get(link).text
    visitor.use("known", "Label it", value="Zoe")
    visitor.edit("turn", list="authors", start="60")
    assert visitor.authors() == {"Zoe": 1}
    visitor.use("known", "See all 40")
    visitor.operate(visitor.part("known").get_element_by_id("known-texts-Last"))
    visitor.use("known", "Remove the text Set/Author 1/bad 9.docx")
    assert "See all 39" in visitor.says("known")


def test_each_of_many_bad_files_is_named_though_none_can_be_read(visitor):
    visitor.send("questioned", {f"Scans/{n}.docx": b"PK\3\4" for n in range(9)})
    assert len(visitor.part("questioned").xpath("//*[@class='fault']")) == 9


def test_adding_one_file_to_many_reads_and_checks_nothing_else(visitor, monkeypatch):
    table = "".join(f"Author {n % 9},Text number {n}.\n" for n in range(300))
    visitor.send("known", {"t.csv": f"author,text\n{table}".encode()})
    assert "will be checked" not in visitor.says("known")
    read, reader = [], additions.read_corpus
    monkeypatch.setattr(additions, "read_corpus", lambda p, **k: read.append(p) or reader(p, **k))
    monkeypatch.setattr(whosehand, "check", lambda *_: read.append("everything"))
    visitor.send("known", {"Zoe/a.txt": b"One more."})
    visitor.use("known", "The name of the author Zoe", value="Zoë")
    assert [str(path) for (path,) in read] == ["Zoe"]
    assert "will be checked" in visitor.says("known")


@pytest.mark.parametrize(
    ("box", "claim"), [("The author of Ann/a.txt", "Ann"), ("The name of the author Ann", "Bob")]
)
def test_a_claim_follows_a_merge_but_not_a_misfiled_text(visitor, box, claim):
    def claimed():
        return visitor.part("questioned").xpath("//table[@class='texts']//input/@value")

    visitor.send("known", {"Ann/a.txt": b"Her words.", "Bob/b.txt": b"His words."})
    visitor.send("questioned", {"new.csv": b"author,text\nAnn,Her new essay.\n"})
    visitor.http.post("/form", json={"question": "claimed"})
    visitor.use("known", box, value="Bob")
    assert claimed() == [claim]
    visitor.use("known", "The name of the author Bob", value="Robert")
    assert claimed() == [claim.replace("Bob", "Robert")]
