"""The command that a result records must run, and give that result again."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

import whosehand
from whosehand.api.demo import SAMPLE
from whosehand.cli.main import main
from whosehand.results.base import Run

KNOWN, ASKED = SAMPLE / "known", SAMPLE / "questioned"
CLEANING = {"clean": ["quotes", "urls"], "remove": ["-+x", "the "]}


def long_text():
    texts = [path.read_bytes() for path in sorted(ASKED.iterdir())]
    Path("long text.txt").write_bytes(b"\n".join(texts * 2))
    return "long text.txt"


def pan_dataset():
    texts = [path.read_text("utf-8") for path in sorted(KNOWN.glob("*/*.txt"))]
    lines = [json.dumps({"id": str(n), "pair": texts[n : n + 2]}) for n in range(len(texts) - 1)]
    Path("pan").mkdir()
    Path("pan/pairs.jsonl").write_text("\n".join(lines), "utf-8")
    return "pan"


def saved_model():
    whosehand.train(KNOWN, "saved.whm", method="cng")
    return whosehand.load("saved.whm")


RUNS = {
    "attribute": lambda: whosehand.attribute(KNOWN, ASKED, method="cng", n=3, **CLEANING),
    "verify": lambda: whosehand.verify(KNOWN, ASKED, author="Plain", prior_odds=0.01),
    "evaluate": lambda: whosehand.evaluate(KNOWN, method="delta", no_curves=True),
    "grid": lambda: whosehand.grid(KNOWN, n=[2, 3], L=range(50, 52), by_authors=True),
    "train": lambda: whosehand.train(KNOWN, method="cng").describe(),
    "profile": lambda: whosehand.profile([ASKED, KNOWN], L=5, unit="word", n=1),
    "compare": lambda: whosehand.compare(ASKED, distance="bennett", reference=KNOWN),
    "check": lambda: whosehand.check(KNOWN, **CLEANING),
    "clean": lambda: whosehand.clean(KNOWN, "cleaned", **CLEANING),
    "explore": lambda: whosehand.explore(KNOWN, zeta=("Plain", "Ornate"), export="exported"),
    "rolling": lambda: whosehand.rolling(KNOWN, long_text(), method="cng", window=2000),
    "pan": lambda: whosehand.pan(pan_dataset(), "answers"),
    "demo": lambda: whosehand.demo(),
    "saved model": lambda: saved_model().attribute(ASKED, top=2),
    "model to attribute": lambda: whosehand.train(KNOWN, task="attribute").attribute(ASKED),
    "model to verify": lambda: whosehand.train(KNOWN, method="threshold", task="verify").verify(
        ASKED
    ),
}


@pytest.mark.parametrize("name", RUNS)
def test_the_recorded_command_gives_the_same_result(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    result = RUNS[name]()
    shutil.rmtree("cleaned", ignore_errors=True)  # clean never writes over a folder
    status = main([*shlex.split(result.run.command_line())[1:], "--format", "json"])
    printed = capsys.readouterr()
    assert status == 0, printed.err
    again, first = json.loads(printed.out), result.to_dict()
    assert again.pop("run")["settings"] == first.pop("run")["settings"]
    assert again == first


def test_each_list_is_written_as_its_option_takes_it():
    options = {"zeta": ("A", "B c"), "clean": ["tags", "urls"], "remove": ["-x", "y"]}
    assert Run("explore", ("texts",), options).command_line() == (
        "whosehand explore texts --zeta A 'B c' --clean tags,urls --remove=-x --remove y"
    )
