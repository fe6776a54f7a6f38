import csv
import json
import os
import subprocess
import sys

import pytest

import whosehand
from whosehand.api.demo import SAMPLE
from whosehand.cli.main import main

KNOWN, ASKED = str(SAMPLE / "known"), str(SAMPLE / "questioned")


def process(*words, **more):
    return subprocess.run([sys.executable, *words], capture_output=True, check=False, **more)


def test_the_demo_finds_both_voices_and_names_nobody_for_the_stranger(capsys):
    assert main(["demo", "--format", "json"]) == 0
    printed = capsys.readouterr()
    assert [(r["verdict"], r["author"]) for r in json.loads(printed.out)["results"]] == [
        ("attributed", "Ornate"),
        ("attributed", "Chatty"),
        ("none_of_these", None),
    ]
    assert "model-written" in printed.err


@pytest.mark.parametrize(
    "words",
    [
        ["attribute", KNOWN, ASKED, "--method", "cng"],
        ["evaluate", KNOWN, "--method", "delta"],
        ["grid", KNOWN, "-n", "2-3", "-L", "50,100", "--by-authors"],
        ["profile", ASKED, "--unit", "word"],
        ["compare", ASKED, "--distance", "burrows"],
        ["train", KNOWN, "-o", "m.whm", "--method", "cng"],
    ],
    ids=lambda words: words[0],
)
def test_three_forms_of_output_and_no_unasked_file(words, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    printed = {}
    for form in ("table", "json", "csv"):
        assert main([*words, "--format", form]) == 0
        printed[form] = capsys.readouterr().out
    assert "---" in printed["table"]
    assert json.loads(printed["json"])["run"]["command"] == words[0]
    assert len({len(row) for row in csv.reader(printed["csv"].splitlines())}) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["m.whm"] * ("-o" in words)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["attribute", KNOWN, "lettr"], "lettr"),
        (["attribute", KNOWN], "QUESTIONED"),
        (["attribute", KNOWN, ASKED, "--method", "cng", "-n", "five"], "'five'"),
        (["attribute", KNOWN, ASKED, "--method", "cng", "-L", "-3"], "-L must be"),
        (["grid", KNOWN, "-n", "5-2"], "not a list of numbers"),
        (["atribute"], "invalid choice"),
    ],
)
def test_bad_usage_is_status_2_with_a_message(words, message, capsys):
    assert main(words) == 2
    printed = capsys.readouterr()
    assert message in printed.err and not printed.out


def test_one_bad_questioned_file_keeps_the_other_results(tmp_path, capsys):
    (tmp_path / "cut.docx").write_bytes(b"PK\x03\x04 cut off")
    assert main(["attribute", KNOWN, ASKED, "--format", "json", str(tmp_path / "cut.docx")]) == 2
    printed = capsys.readouterr()
    assert len(json.loads(printed.out)["results"]) == 3 and "cut.docx" in printed.err


def test_standard_input_in_an_ascii_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    words = ["-m", "whosehand", "profile", "-", "--unit", "word", "--format", "csv"]
    done = process(*words, input="Шешир и шешир".encode(), env=environment)
    assert (done.returncode, done.stderr) == (0, b"")
    assert ",шешир,2," in done.stdout.decode()


def test_a_command_imports_only_what_it_needs(tmp_path):
    def imported(*words):
        lines = process("-X", "importtime", "-m", "whosehand", *words).stderr.decode().splitlines()
        return {line.split("|")[-1].strip() for line in lines}

    assert "numpy" not in imported("--help")
    whosehand.train(KNOWN, tmp_path / "m.whm")
    modules = imported("attribute", tmp_path / "m.whm", ASKED)
    assert "numpy" in modules and not modules & {"scipy", "sklearn", "matplotlib", "lxml", "rich"}
    modules = imported("attribute", KNOWN, ASKED)
    assert not modules & {"numpy.f2py.f2py2e", "unittest"}


def test_a_report_keeps_its_evidence_to_itself_and_is_never_read_as_a_text(tmp_path, capsys):
    report = str(tmp_path / "out.html")
    assert main(["attribute", KNOWN, ASKED, "--report", report]) == 0
    printed = capsys.readouterr()
    assert "what favours" not in printed.out and f"Wrote {report}" in printed.err
    assert main(["attribute", KNOWN, report]) == 2
    assert "that whosehand wrote" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "unneeded"),
    [
        (["attribute", "--help"], {"whosehand.results", "whosehand.files", "numpy"}),
        (
            ["demo", "--format", "json"],
            {"whosehand.present.blocks", "jinja2", "matplotlib", "rich"},
        ),
    ],
)
def test_help_and_json_load_nothing_that_presents_results(words, unneeded):
    line = [sys.executable, "-X", "importtime", "-m", "whosehand", *words]
    report = subprocess.run(line, capture_output=True, text=True, check=True).stderr
    imported = {row.rpartition("|")[2].strip() for row in report.splitlines()}
    assert "whosehand.cli.main" in imported and not unneeded & imported
