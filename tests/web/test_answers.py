"""The page's results are those of the command that it shows."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

import whosehand
from whosehand.cli.main import main
from whosehand.web import settings
from whosehand.web.messages import report_in_page_words
from whosehand.web.questions import QUESTIONS

CNG = {"method:attribute": "cng"}


@pytest.mark.parametrize(
    ("form", "command"),
    [
        ({}, "attribute Letters haircut.txt --explain"),
        (
            {"method:attribute": "cng", "n:cng": "3", "closed_set": "on", "clean:quotes": "on"},
            "attribute Letters haircut.txt --method cng -n 3 --clean quotes --closed-set --explain",
        ),
        (
            {"question": "verify", "author": "Ornate", "prior_odds": "1:1,000", "n:cng": "unseen"},
            "verify Letters haircut.txt --author Ornate --prior-odds 0.001 --explain",
        ),
        (
            {"question": "verify", "method:verify": "threshold", "author": "Plain"},
            "verify Letters haircut.txt --method threshold --author Plain --explain",
        ),
        (
            {"question": "rolling", "window": "600", "method:attribute": "delta"},
            "rolling Letters haircut.txt --method delta --window 600",
        ),
        (
            {"question": "verify", "method:verify": "impostors"},
            "verify Letters haircut.txt --method impostors --explain",
        ),
        ({"rival": "Plain"}, "attribute Letters haircut.txt --explain --rival Plain"),
        ({"outsider_prior": "50%"}, "attribute Letters haircut.txt --explain --outsider-prior 0.5"),
        ({"question": "evaluate", "method:attribute": "cng"}, "evaluate Letters --method cng"),
        (
            {"question": "evaluate-verify", "method:verify": "threshold"},
            "evaluate Letters --method threshold --task verify",
        ),
        ({"question": "robustness"}, "robustness Letters haircut.txt"),
        (
            {"question": "explore", "culling:explore": "50%", "stop_words:explore": "I, you\nwe"},
            "explore Letters --culling 50 --stop-words stop_words.txt",
        ),
        ({"question": "explore", "groups": "4"}, "explore Letters --groups 4"),
    ],
)
def test_each_question(visitor, desk, agreed, form, command):
    visitor.add("known", desk / "Letters")
    visitor.add("questioned", desk / "haircut.txt")
    assert agreed(**form) == command


@pytest.mark.parametrize(
    "context",
    [
        c
        for c, *_ in settings.contexts(lambda question: "questioned" in question.roles)
        if not c.startswith("claimed")
    ],
)
def test_a_kept_model_answers_as_the_texts_do_with_every_method(visitor, desk, agreed, context):
    question, method = context.split(":")
    visitor.add("known", desk / "Letters")
    quoted = (desk / "Letters/Plain/rain.txt").read_text("utf-8")
    form = {"question": question, "pasted": (desk / "haircut.txt").read_text("utf-8") + quoted}
    form[f"method:{QUESTIONS[question].task}"] = method.removeprefix("auto")
    assert ("--method" in agreed(**form)) == (method != "auto")


def test_claimed_authors_come_from_names_and_tables(visitor, desk, agreed):
    (desk / "haircut.txt").rename(desk / "Plain_haircut.txt")
    row = {"author": "Chatty", "text": (desk / "market.txt").read_text("utf-8")}
    (desk / "new.jsonl").write_text(json.dumps(row), "utf-8")
    visitor.add("known", desk / "Letters")
    visitor.add("questioned", desk / "Plain_haircut.txt")
    visitor.add("questioned", desk / "new.jsonl")
    assert "--claimed" in agreed(question="claimed", author="Ornate")
    results = visitor.http.get(visitor.ask(question="claimed") + "results.json").json()["results"]
    assert {result["author"] for result in results} == {"Plain", "Chatty"}


def test_linking(visitor, desk, agreed):
    (desk / "Letters/Puppet").mkdir()
    (desk / "Letters/Ornate/rain.txt").rename(desk / "Letters/Puppet/rain.txt")
    visitor.add("known", desk / "Letters")
    assert agreed(question="link") == "link Letters --explain"


def test_the_downloads_are_the_commands_files(visitor, desk, capsys):
    visitor.add("known", desk / "Letters")
    visitor.add("questioned", desk / "haircut.txt")
    answer = visitor.ask()
    main([*visitor.command()[1:], "--format", "csv"])
    report = report_in_page_words((desk / "report.html").read_text("utf-8"), [])
    assert visitor.http.get(answer + "report.html").text == report
    table = visitor.http.get(answer + "results.csv").content.decode("utf-8-sig")
    assert table == capsys.readouterr().out
    (desk / "model.whm").write_bytes(visitor.http.get(answer + "model.whm").content)
    assert whosehand.attribute("model.whm", "haircut.txt").to_csv() == table
    main([*visitor.command()[1:-2], "--charts", "charts"])
    chart = visitor.http.get(answer + "candidates.svg").content
    assert chart == (desk / "charts/candidates.svg").read_bytes()


@pytest.mark.parametrize("text", ["haircut.txt", "Others/Plain/rain.txt"])
def test_reference_texts_even_if_one_is_the_questioned_text(visitor, desk, agreed, text):
    (desk / "Letters/Ornate").rename(desk / "Ornate")
    (desk / "Letters").rename(desk / "Others")
    visitor.add("known", desk / "Ornate")
    visitor.add("reference", desk / "Others")
    visitor.add("questioned", shutil.copy(desk / text, desk / "q.txt"))
    command = agreed(question="verify").replace(" --explain", "")
    assert command == "verify Ornate q.txt --reference Others"


def test_pasted_text_beside_a_file(visitor, desk, agreed):
    visitor.add("known", desk / "Letters")
    visitor.add("questioned", desk / "haircut.txt")
    form = {"pasted": (desk / "market.txt").read_text("utf-8"), "method:attribute": "cng"}
    assert "haircut.txt 'Pasted text.txt'" in agreed(**form)


def test_folders_added_one_by_one(visitor, desk, agreed):
    for author in ("Plain", "Ornate"):
        visitor.add("known", desk / "Letters" / author)
    visitor.add("questioned", desk / "haircut.txt")
    assert agreed(**CNG).startswith("attribute known.jsonl haircut.txt")


@pytest.mark.parametrize("source", ["Letters", "Letters.zip"])
def test_corrected_labels(visitor, desk, agreed, source):
    shutil.make_archive("Letters", "zip", base_dir="Letters")
    visitor.add("known", desk / source)
    visitor.add("questioned", desk / "haircut.txt")
    assert agreed(**CNG).startswith(f"attribute {source} haircut.txt")
    visitor.use("known", "The name of the author Ornate", value="Lady Ornate")
    top = source if source == "Letters" else "Letters.zip/Letters"
    visitor.use("known", f"Remove the text {top}/Chatty/rain.txt")
    assert agreed(**CNG).startswith("attribute known.jsonl")
    rows = list(map(json.loads, (desk / "known.jsonl").read_text().splitlines()))
    assert len(rows) == 29
    assert sum(row["author"] == "Lady Ornate" for row in rows) == 5
    report = visitor.http.get("/answers/2/report.html").text
    assert "labelled on whosehand" in report
    original = desk / ("Letters/Plain/train.txt" if source == "Letters" else source)
    assert sha256(original.read_bytes()).hexdigest() in report


def test_a_table_with_its_own_column_names(visitor, desk, agreed):
    files = sorted(desk.glob("Letters/*/*"))
    rows = [{"Wer": file.parent.name, "Was": file.read_text("utf-8")} for file in files]
    (desk / "t.jsonl").write_text("\n".join(map(json.dumps, rows)))
    visitor.add("known", desk / "t.jsonl")
    visitor.use("known", "Read it again", author_column="Wer", text_column="Was")
    visitor.add("questioned", desk / "haircut.txt")
    assert "--author-column Wer" in agreed(**CNG)
    visitor.use("known", "The name of the author Ornate", value="Zierlich")
    assert agreed(**CNG) == "attribute known.jsonl haircut.txt --method cng --explain"


def test_claims_are_shown_corrected_and_follow_a_renaming(visitor, desk, agreed):
    def shown():
        return visitor.part("questioned").xpath("//table[@class='texts']//input/@value")

    visitor.add("known", desk / "Letters")
    visitor.add(
        "questioned", (desk / "haircut.txt").rename(desk / "Plain_1.txt"), desk / "market.txt"
    )
    assert shown() == []
    visitor.http.post("/form", json={"question": "claimed"})
    assert shown() == ["Plain", ""]
    assert "1 text names none" in visitor.says("questioned")
    visitor.use("questioned", "The author of market.txt", value="chatty")
    visitor.use("known", "The name of the author Plain", value="Terse")
    assert shown() == ["Terse", "Chatty"]
    agreed(question="claimed")
    claims = {r["document"]: r["author"] for r in visitor.result(question="claimed")["results"]}
    assert claims == {"Plain_1.txt": "Terse", "market.txt": "Chatty"}


def test_a_saved_model_stands_for_the_known_texts(visitor, desk, agreed):
    whosehand.train("Letters", "four.whm")
    visitor.add("known", desk / "four.whm")
    visitor.add("questioned", desk / "haircut.txt")
    assert "Chatty, Formal, Ornate, Plain" in visitor.says("known")
    unseen = {**CNG, "clean:quotes": "on"}
    assert agreed(**unseen) == "attribute four.whm haircut.txt --explain"
    assert agreed(question="verify", author="Plain").startswith("verify four.whm haircut.txt")
    assert "texts themselves" in visitor.refusal(question="evaluate")["message"]
    visitor.add("known", desk / "Letters")
    assert "Remove one" in visitor.refusal()["message"]


def test_a_damaged_model_is_named(visitor):
    visitor.send("known", {"old.whm": b"No model."})
    assert "old.whm" in visitor.part("known").xpath("//*[@class='mend']")[0].text_content()
    assert "whosehand-" not in visitor.says("known")


def test_the_sample(visitor, desk, agreed):
    whosehand.demo(copy_to=desk)
    visitor.edit("sample")
    assert agreed(**CNG).startswith("attribute known questioned")
    assert "demo --copy-to" in visitor.settled()["parts"]["answer-part"]
    result = visitor.result(pasted="My own words.", **CNG)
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
    visitor.ask(pasted=text, **CNG)
    assert trained == [{}, {"method": "cng", "task": "attribute"}]
    state = visitor.edit("label", author="Ornate", value="Florid")
    assert "have changed" in state["parts"]["stale-part"]
    result = visitor.result(pasted=text, **CNG)
    assert result["results"][0]["candidates"][0]["author"] == "Florid"
    assert len(trained) == 3


def test_simultaneous_cases_each_get_their_own_answer(visit, desk):
    def best(number):
        visitor = visit()
        visitor.add("known", desk / "Letters")
        visitor.edit("label", author="Ornate", value=f"Author {number}")
        form = {"pasted": (desk / "haircut.txt").read_text("utf-8"), "method:attribute": "cng"}
        return visitor.result(**form)["results"][0]["candidates"][0]["author"]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(best, range(4))) == [f"Author {number}" for number in range(4)]


@pytest.mark.parametrize(
    ("form", "place", "words"),
    [
        ({"pasted": " "}, "questioned", "Paste or add"),
        ({"method:attribute": "cng", "n:cng": "five"}, "n:cng", "whole number"),
        ({"method:attribute": "cng", "n:cng": "0"}, "n:cng", "“N-gram length, n” must be"),
        ({"method:attribute": "guess"}, "method:attribute", "must be one of"),
        ({"question": "verify", "prior_odds": "1:0"}, "prior_odds", "such as"),
        ({"question": "guess"}, "ask", "must be one of"),
        ({"remove": "("}, "remove", "("),
        ({"method:attribute": "cng", "n:cng": "99"}, "n:cng", "from 1 to"),
        ({"method:attribute": "delta", "n:delta": "99"}, "n:delta", "from 1 to"),
        ({"question": "verify", "prior_odds": "-1:-4"}, "prior_odds", "such as"),
        ({"question": "verify", "prior_odds": "0,001"}, "prior_odds", "such as"),
        ({"question": "verify", "prior_odds": "-2"}, "prior_odds", "such as"),
        ({"question": "verify", "author": "Nobody"}, "author", "not among"),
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


def test_an_n_that_no_text_can_fill_is_not_blamed_on_the_texts(visitor):
    visitor.send("known", {"Set/Ann/a.txt": b"Hers.", "Set/Bob/b.txt": b"His."})
    assert visitor.refusal(pasted="Words.", **CNG, **{"n:cng": "9"})["place"] == "n:cng"


def test_one_methods_settings_do_not_reach_another(visitor, desk, agreed):
    visitor.add("known", desk / "Letters")
    form = {"method:attribute": "delta", "n:cng": "6", "L:cng": "1,000", "question": "evaluate"}
    assert agreed(**form) == "evaluate Letters --method delta"
    assert agreed(**form | CNG) == "evaluate Letters --method cng -n 6 -L 1000"


def test_every_figure_can_be_saved_in_every_form(visitor, desk):
    visitor.add("known", desk / "Letters")
    visitor.ask(question="explore")
    links = visitor.part("answer").xpath("//*[@id='figures']//a/@href")
    assert len(links) == 3 * len(whosehand.charts(whosehand.explore("Letters")))
    starts = {"svg": b"<?xml", "png": b"\x89PNG", "pdf": b"%PDF"}
    for link in links:
        assert visitor.http.get(link).content.startswith(starts[link[-3:]])


def test_two_documents_need_no_author(visitor, desk, agreed):
    visitor.add("known", desk / "haircut.txt")
    visitor.add("questioned", desk / "market.txt")
    visitor.add("reference", desk / "Letters")
    assert agreed(question="verify").startswith("verify haircut.txt market.txt --reference Letters")
    assert "Name the author of 1 text below." in visitor.refusal(question="attribute")["message"]
