"""The page's results are those of the command that it shows."""

import html
import json
import re
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

import whosehand
from whosehand.cli.main import main


def shown_command(visitor):
    part = visitor.settled()["parts"]["answer-part"]
    marked_up = re.search("<pre>(.*)</pre>", part)[1]
    return shlex.split(html.unescape(re.sub("<.*?>", "", marked_up)))


@pytest.fixture
def agreed(visitor, desk, capsys):
    """Ask on the page, run the command that it shows, and give the command once they agree."""

    def agreed(*downloads, **form):
        answer = visitor.ask(**form)
        for name in downloads:
            (desk / name).write_bytes(visitor.http.get(answer + name).content)
        command = shown_command(visitor)[1:-2]
        assert main([*command, "--format", "json"]) == 0
        theirs = json.loads(capsys.readouterr().out)
        ours = visitor.http.get(answer + "results.json").json()
        for result in (ours, theirs):
            result["findings"].sort(key=str)
        assert ours == theirs
        return shlex.join(command)

    return agreed


@pytest.mark.parametrize(
    ("form", "command"),
    [
        ({}, "attribute Letters haircut.txt --explain"),
        (
            {"method:attribute": "cng", "n": "3", "closed_set": "on", "clean:quotes": "on"},
            "attribute Letters haircut.txt --method cng -n 3 --clean quotes --closed-set --explain",
        ),
        (
            {"question": "verify", "author": "Ornate", "prior_odds": "1:4", "n": "unseen"},
            "verify Letters haircut.txt --author Ornate --prior-odds 0.25",
        ),
        (
            {"question": "verify", "method:verify": "threshold", "author": "Plain"},
            "verify Letters haircut.txt --method threshold --author Plain",
        ),
        (
            {"question": "rolling", "window": "600", "method:attribute": "delta"},
            "rolling Letters haircut.txt --method delta --window 600",
        ),
        (
            {"question": "verify", "method:verify": "impostors"},
            "verify Letters haircut.txt --method impostors",
        ),
        ({"question": "evaluate", "method:attribute": "cng"}, "evaluate Letters --method cng"),
        (
            {"question": "evaluate-verify", "method:verify": "threshold"},
            "evaluate Letters --method threshold --task verify",
        ),
        ({"question": "explore", "groups": "4"}, "explore Letters --groups 4"),
    ],
)
def test_each_question(visitor, desk, agreed, form, command):
    visitor.add("known", desk / "Letters")
    visitor.add("questioned", desk / "haircut.txt")
    assert agreed(**form) == command


def test_the_downloads_are_the_commands_files(visitor, desk, capsys):
    visitor.add("known", desk / "Letters")
    visitor.add("questioned", desk / "haircut.txt")
    answer = visitor.ask()
    main([*shown_command(visitor)[1:], "--format", "csv"])
    assert visitor.http.get(answer + "report.html").content == (desk / "report.html").read_bytes()
    table = visitor.http.get(answer + "results.csv").content.decode("utf-8-sig")
    assert table == capsys.readouterr().out
    (desk / "model.whm").write_bytes(visitor.http.get(answer + "model.whm").content)
    assert whosehand.attribute("model.whm", "haircut.txt").to_csv() == table


@pytest.mark.parametrize("text", ["haircut.txt", "Others/Plain/rain.txt"])
def test_reference_texts_even_if_one_is_the_questioned_text(visitor, desk, agreed, text):
    (desk / "Letters/Ornate").rename(desk / "Ornate")
    (desk / "Letters").rename(desk / "Others")
    visitor.add("known", desk / "Ornate")
    visitor.add("reference", desk / "Others")
    visitor.add("questioned", shutil.copy(desk / text, desk / "q.txt"))
    assert agreed(question="verify") == "verify Ornate q.txt --reference Others"


def test_pasted_text_beside_a_file(visitor, desk, agreed):
    visitor.add("known", desk / "Letters")
    visitor.add("questioned", desk / "haircut.txt")
    form = {"pasted": (desk / "market.txt").read_text("utf-8"), "method:attribute": "cng"}
    assert "haircut.txt 'Pasted text.txt'" in agreed("Pasted text.txt", **form)


def test_folders_added_one_by_one(visitor, desk, agreed):
    for author in ("Plain", "Ornate"):
        visitor.add("known", desk / "Letters" / author)
        shutil.copytree(desk / "Letters" / author, desk / "known" / author)
    visitor.add("questioned", desk / "haircut.txt")
    assert agreed(**{"method:attribute": "cng"}).startswith("attribute known haircut.txt")
    assert "in a new folder named known" in visitor.settled()["parts"]["answer-part"]


@pytest.mark.parametrize("source", ["Letters", "Letters.zip"])
def test_corrected_labels(visitor, desk, agreed, source):
    shutil.make_archive("Letters", "zip", base_dir="Letters")
    visitor.add("known", desk / source)
    visitor.add("questioned", desk / "haircut.txt")
    visitor.edit("rename", author="Ornate", value="Lady Ornate")
    top = source if source == "Letters" else "Letters.zip/Letters"
    visitor.edit("use", text=f"{top}/Plain/rain.txt", value="")
    assert agreed("labels.jsonl", **{"method:attribute": "cng"}).startswith(
        "attribute labels.jsonl"
    )
    rows = list(map(json.loads, (desk / "labels.jsonl").read_text().splitlines()))
    assert len(rows) == 19
    assert sum(row["author"] == "Lady Ornate" for row in rows) == 5
    assert ("path" in rows[0]) == (source == "Letters")
    assert "as corrected on this page" in visitor.settled()["parts"]["answer-part"]
    assert "labelled on whosehand" in visitor.http.get("/answers/1/report.html").text


def test_a_corrected_table_with_its_own_column_names(visitor, desk, agreed):
    files = sorted(desk.glob("Letters/*/*"))
    rows = [{"Wer": file.parent.name, "Was": file.read_text("utf-8")} for file in files]
    (desk / "t.jsonl").write_text("\n".join(map(json.dumps, rows)))
    form = {"author_column": "Wer", "text_column": "Was", "method:attribute": "cng"}
    visitor.http.post("/form", json=form)
    visitor.add("known", desk / "t.jsonl")
    visitor.add("questioned", desk / "haircut.txt")
    visitor.edit("rename", author="Ornate", value="Zierlich")
    assert "--author-column Wer" in agreed("labels.jsonl", **form)


def test_the_sample(visitor, desk, agreed):
    whosehand.demo(copy_to=desk)
    visitor.edit("sample")
    assert agreed(**{"method:attribute": "cng"}).startswith("attribute known questioned")
    assert "demo --copy-to" in visitor.settled()["parts"]["answer-part"]
    result = visitor.result(pasted="My own words.", **{"method:attribute": "cng"})
    assert [row["document"] for row in result["results"]] == ["Pasted text.txt"]


def test_only_other_texts_or_settings_train_again(visitor, desk, monkeypatch):
    trained, train = [], whosehand.train
    monkeypatch.setattr(whosehand, "train", lambda *a, **k: trained.append(k) or train(*a, **k))
    visitor.add("known", desk / "Letters")
    text, other = ((desk / name).read_text("utf-8") for name in ("haircut.txt", "market.txt"))
    visitor.ask(pasted=text)
    visitor.ask(pasted=other, closed_set="on")
    visitor.ask(pasted=other, question="verify", author="Plain")
    assert trained == [{}]
    visitor.ask(pasted=text, **{"method:attribute": "cng"})
    assert trained == [{}, {"method": "cng"}]
    state = visitor.edit("rename", author="Ornate", value="Florid")
    assert "have changed" in state["parts"]["stale-part"]
    result = visitor.result(pasted=text, **{"method:attribute": "cng"})
    assert result["results"][0]["candidates"][0]["author"] == "Florid"
    assert len(trained) == 3


def test_simultaneous_cases_each_get_their_own_answer(visit, desk):
    def best(number):
        visitor = visit()
        visitor.add("known", desk / "Letters")
        visitor.edit("rename", author="Ornate", value=f"Author {number}")
        form = {"pasted": (desk / "haircut.txt").read_text("utf-8"), "method:attribute": "cng"}
        return visitor.result(**form)["results"][0]["candidates"][0]["author"]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(best, range(4))) == [f"Author {number}" for number in range(4)]


@pytest.mark.parametrize(
    ("form", "place", "words"),
    [
        ({"pasted": " "}, "questioned", "Paste or add"),
        ({"method:attribute": "cng", "n": "five"}, "n", "whole number"),
        ({"method:attribute": "cng", "n": "0"}, "n", "“N-gram length, n” must be"),
        ({"method:attribute": "guess"}, "method:attribute", "must be one of"),
        ({"question": "verify", "prior_odds": "1:0"}, "prior_odds", "such as"),
        ({"question": "guess"}, "ask", "must be one of"),
        ({"remove": "("}, "remove", "("),
        ({"encoding": "runes"}, "encoding", "runes"),
    ],
)
def test_an_error_stands_beside_its_cause(visitor, desk, form, place, words):
    visitor.add("known", desk / "Letters")
    problem = visitor.refusal(**{"pasted": "Some words.", **form})
    assert problem["place"] == place
    assert words in problem["message"]


def test_one_author_cannot_be_attributed_among(visitor, desk):
    assert visitor.refusal(pasted="Words.")["place"] == "known"
    visitor.add("known", desk / "Letters/Plain")
    problem = visitor.refusal(pasted="Words.")
    assert (problem["place"], "at least two" in problem["message"]) == ("known", True)
