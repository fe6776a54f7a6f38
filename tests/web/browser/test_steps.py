"""Texts that are added and corrected in several steps, in headless Chromium."""

import shlex
import shutil

import pytest
from playwright.sync_api import expect

import whosehand
from whosehand.cli.main import main

UNTOUCHED = {"Bossy": 5, "Breathless": 5, "Chatty": 5}
ALL = UNTOUCHED | {"Formal": 5, "Ornate": 5, "Plain": 5}
SCAN = (
    b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
    b"2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
    b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF"
)


def table(path, *authors):
    rows = (f"{n},{author},Row {n} of {path.stem}.,T{n}\n" for n, author in enumerate(authors, 1))
    path.write_text("id,author,text,title\n" + "".join(rows))
    return path


def test_an_authors_folder_and_then_a_folder_of_authors(user, desk):
    user.add("known", (desk / "Letters/Plain").rename(desk / "Plain"))
    user.add("known", (desk / "Letters").rename(desk / "Essays"))
    assert user.authors() == ALL


def test_two_folders_of_one_name_are_one_author(user, desk):
    (desk / "Later/Plain").mkdir(parents=True)
    (desk / "Letters/Plain/rain.txt").rename(desk / "Later/Plain/rain.txt")
    user.add("known", desk / "Letters/Plain")
    user.add("known", desk / "Later/Plain")
    assert user.authors() == {"Plain": 5}


def test_a_broken_file_costs_no_other_text_its_author(user, page, desk):
    (desk / "Letters/Plain/torn.docx").write_bytes(b"PK\3\4 and no more")
    user.add("known", desk / "Letters/Ornate")
    user.add("known", desk / "Letters/Plain")
    expect(page.locator("#known .error")).to_have_count(1)
    user.press("Go on without it")
    assert user.authors() == {"Ornate": 5, "Plain": 5}


def test_a_mended_folder_replaces_the_old_one(user, page, desk):
    (desk / "Letters/Plain/torn.docx").write_bytes(b"PK\3\4 and no more")
    user.add("known", desk / "Letters")
    user.type("The name of the author Plain", "Terse")
    (desk / "Letters/Plain/torn.docx").unlink()
    (desk / "market.txt").rename(desk / "Letters/Formal/mended.txt")
    user.add("known", desk / "Letters")
    user.press("Replace")
    assert user.authors() == UNTOUCHED | {"Formal": 6, "Ornate": 5, "Terse": 5}
    expect(page.locator("#known .error")).to_have_count(0)


def test_a_tables_corrections_do_not_pass_to_another(user, desk):
    user.add("known", table(desk / "a.csv", "Ann", "Ann", "Bob"))
    user.add("known", table(desk / "b.csv", "Cy", "Cy", "Di"))
    user.open("Every text")
    user.type("The author of a.csv/1", "Eve")
    user.press("Remove the text a.csv/3")
    assert user.authors() == {"Ann": 1, "Cy": 2, "Di": 1, "Eve": 1}
    user.press("Remove a.csv")
    assert user.authors() == {"Cy": 2, "Di": 1}


def test_corrections_outlast_a_column_option(user, page, desk):
    user.add("known", table(desk / "a.csv", "Ann", "Ann", "Bob"))
    user.open("Every text")
    user.type("The author of 2", "Eve")
    user.open("How to read it")
    user.type("A table's column of titles", "title")
    expect(page.get_by_label("The author of T2")).to_have_value("Eve")


def test_loose_files_bring_a_request_for_their_authors(user, page, desk):
    user.add("known", desk / "haircut.txt", desk / "market.txt")
    expect(page.locator("#known .asks")).to_contain_text("2 texts have no author")
    assert user.authors() == {}
    user.type("The author of market.txt", "Ann")
    user.type("The author of all the known texts that have none", "Bob")
    assert user.authors() == {"Ann": 1, "Bob": 1}


def test_a_pattern_for_the_known_texts_leaves_the_reference_alone(user, page, desk):
    (desk / "Scans").mkdir()
    for file in (desk / "Letters/Ornate").iterdir():
        shutil.copy(file, desk / "Scans" / f"{file.stem} - Ornate.txt")
    user.add("known", desk / "Scans")
    user.open("How to read it")
    user.type("Pattern of file names", "{title} - {author}")
    page.get_by_label("Did this author write it?").check()
    for writer in ("Chatty", "Formal", "Plain"):
        user.add("reference", desk / "Letters" / writer)
    assert user.authors() == {"Ornate": 5}
    assert user.authors("reference") == {"Chatty": 5, "Formal": 5, "Plain": 5}
    user.add("questioned", desk / "haircut.txt")
    user.ask()
    others = [f"Letters/{writer}" for writer in ("Chatty", "Formal", "Plain")]
    expected = whosehand.verify("Letters/Ornate", "haircut.txt", reference=others).to_csv()
    assert user.downloaded("CSV").read_text("utf-8-sig") == expected


def test_a_question_replaces_the_one_that_is_running(user, page, stalled):
    user.press("Load the sample")
    page.click("#ask")
    expect(page.locator("#working")).to_contain_text("of 3000")
    page.get_by_label("How do the texts group?").check()
    user.ask()
    expect(page.locator("#command pre")).to_contain_text("whosehand explore")
    expect(page.locator("#notice")).to_be_empty()


def test_the_author_in_question_stays_chosen_when_renamed(user, page):
    user.press("Load the sample")
    page.get_by_label("Did this author write it?").check()
    page.get_by_label("The author in question").select_option("Plain")
    user.type("The name of the author Plain", "Terse")
    expect(page.get_by_label("The author in question")).to_have_value("Terse")
    page.get_by_label("The name of the author Terse").fill("Curt")
    user.ask()
    expect(page.locator("#command pre")).to_contain_text("--author Curt")


def test_known_and_reference_folders_of_one_name(user, page, desk, capsys):
    (desk / "Elsewhere/Letters").mkdir(parents=True)
    for writer in ("Chatty", "Formal"):
        (desk / "Letters" / writer).rename(desk / "Elsewhere/Letters" / writer)
    page.get_by_label("Did this author write it?").check()
    user.add("known", desk / "Letters")
    user.add("reference", desk / "Elsewhere/Letters")
    user.add("questioned", desk / "haircut.txt")
    user.ask()
    page.click("#command summary")
    shutil.copy(user.downloaded("reference.jsonl"), "reference.jsonl")
    main([*shlex.split(page.inner_text("#command pre"))[1:], "--format", "csv"])
    assert user.downloaded("CSV").read_text("utf-8-sig") == capsys.readouterr().out


@pytest.mark.parametrize("is_asleep", [False, True])
def test_starting_again_holds_against_a_second_tab(user, page, open_tab, is_asleep):
    user.press("Load the sample")
    page.fill("#pasted", "A secret.")
    page.get_by_label("Did this author write it?").check()
    user.settle()
    second = open_tab().page
    expect(second.locator("#pasted")).to_have_value("A secret.")
    if is_asleep:
        page.evaluate("BroadcastChannel.prototype.postMessage = () => {}")
    with page.expect_navigation():
        page.get_by_role("button", name="start again").click()
    if is_asleep:
        second.click("#ask")
    expect(second.locator("#pasted")).to_have_value("")
    page.reload()
    user.settle()
    expect(page.locator("#pasted")).to_have_value("")
    assert user.authors() == {}


def test_empty_and_scanned_questioned_files_are_named(user, page, desk):
    (desk / "blank.txt").write_text(" \n")
    (desk / "scan.pdf").write_bytes(SCAN)
    user.add("known", desk / "Letters")
    user.add("questioned", desk / "blank.txt", desk / "haircut.txt", desk / "scan.pdf")
    user.ask()
    for place in (
        page.locator("#questioned .mend"),
        page.locator("#left-out"),
        user.report.locator("#checks"),
    ):
        expect(place).to_contain_text("blank.txt")
        expect(place.locator("li", has_text="scan.pdf")).to_contain_text("recognition")


def test_an_answer_is_still_out_of_date_after_a_reload(user, page):
    user.press("Load the sample")
    user.ask()
    expect(page.locator("#stale-part")).to_be_empty()
    page.click("#method summary")
    page.get_by_label("certainly among these").check()
    expect(page.locator("#stale-part")).to_contain_text("out of date")
    page.reload()
    expect(page.locator("#stale-part")).to_contain_text("out of date")
    page.click("#method summary")
    page.get_by_label("certainly among these").uncheck()
    expect(page.locator("#stale-part")).to_be_empty()


def test_260_large_files_with_256_allowed_open(open_tab, desk, limited_address):
    (desk / "Ann").mkdir()
    (desk / "market.txt").rename(desk / "Ann/market.txt")
    for number in range(260):
        with (desk / f"Ann/{number}.jpg").open("wb") as picture:
            picture.truncate(1_100_000)
    user = open_tab(limited_address)
    user.add("known", desk / "Ann")
    assert user.authors() == {"Ann": 1}
