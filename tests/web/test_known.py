"""Adding, labelling and removing known texts."""

import html
import re
import shutil


def authors(state):
    """Each author on the page, with their number of texts."""
    found = re.findall(
        r'data-edit="rename"[^>]* value="([^"]*)"[^>]*>\s*<td class="n">(\d+)',
        state["parts"]["known-part"],
    )
    return {html.unescape(name): int(texts) for name, texts in found}


def test_an_authors_folder_joins_a_corpus(visitor, desk):
    (desk / "Letters/Plain").rename(desk / "Plain")
    visitor.add("known", desk / "Letters")
    state = visitor.add("known", desk / "Plain")
    assert authors(state) == {"Chatty": 5, "Formal": 5, "Ornate": 5, "Plain": 5}


def test_corrections_outlast_other_folders_but_not_their_own(visitor, desk):
    visitor.add("known", desk / "Letters/Plain")
    visitor.edit("label", text="Plain/rain.txt", value=" Someone  else ")
    state = visitor.add("known", desk / "Letters/Ornate")
    assert authors(state) == {"Ornate": 5, "Plain": 4, "Someone else": 1}
    visitor.edit("remove", shelf="known", name="Plain")
    assert authors(visitor.add("known", desk / "Letters/Plain")) == {"Ornate": 5, "Plain": 5}


def test_a_tables_corrections_do_not_pass_to_the_next_table(visitor):
    visitor.send("known", {"a.csv": b"id,author,text\n1,Ann,Her words.\n"})
    visitor.send("known", {"b.csv": b"id,author,text\n2,Bob,His words.\n"})
    visitor.edit("label", text="2", value="Robert")
    visitor.edit("remove", shelf="known", name="b.csv")
    visitor.send("known", {"c.csv": b"id,author,text\n2,Cy,Other words.\n"})
    assert authors(visitor.settled()) == {"Ann": 1, "Cy": 1}


def test_a_name_in_another_letter_case_is_the_same_author(visitor, desk):
    visitor.add("known", desk / "Letters")
    state = visitor.edit("label", text="Letters/Plain/rain.txt", value="ornate")
    assert authors(state) == {"Chatty": 5, "Formal": 5, "Ornate": 6, "Plain": 4}


def test_loose_files_are_labelled_by_part_of_their_names(visitor, desk):
    (desk / "Loose").mkdir()
    for file in desk.glob("Letters/[PO]*/*"):
        shutil.copy(file, desk / "Loose" / f"{file.stem} from {file.parent.name}.txt")
    assert authors(visitor.add("known", desk / "Loose")) == {"Loose": 10}
    state = visitor.edit("label-matching", part="from plain", value="P")
    assert "taken for one author" in state["parts"]["known-part"]
    state = visitor.edit("label-matching", part="Ornate", value="O")
    assert authors(state) == {"O": 5, "P": 5}
    assert "taken for one author" not in state["parts"]["known-part"]
    assert (
        visitor.edit("label-matching", part="nobody", value="N")["problem"]["place"] == "matching"
    )


def test_texts_among_the_disputed_are_never_taken_for_known(visitor, desk):
    (desk / "Letters/disputed").mkdir()
    for number, name in enumerate(("haircut.txt", "market.txt")):
        (desk / name).rename(desk / f"Letters/disputed/Plain_{number}.txt")
    state = visitor.add("known", desk / "Letters")
    assert authors(state)["Plain"] == 5
    assert "2 texts have no author" in state["parts"]["known-part"]
    assert visitor.refusal(pasted="Words.")["place"] == "known"
    assert "no author" not in visitor.edit("leave-out-unlabelled")["parts"]["known-part"]


def test_a_namesake_replaces_nothing_and_a_repeat_adds_nothing(visitor):
    for text in (b"The first letter.", b"The second letter.", b"The second letter."):
        visitor.send("questioned", {"letter.txt": text})
    part = visitor.settled()["parts"]["questioned-part"]
    assert (part.count("The first letter."), part.count("The second letter.")) == (1, 1)
    assert "letter (2).txt" in part


def test_the_sample_gives_way_and_never_displaces(visitor, desk):
    assert len(authors(visitor.edit("sample"))) == 4
    state = visitor.add("known", desk / "Letters/Plain")
    assert (authors(state), state["parts"]["questioned-part"].strip()) == ({"Plain": 5}, "")
    state = visitor.edit("sample")
    assert (authors(state), state["problem"]["place"]) == ({"Plain": 5}, "known")
