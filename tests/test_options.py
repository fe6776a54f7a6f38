import ast
import inspect
import pickle
from pathlib import Path

import pytest

import whosehand
from whosehand.api.demo import SAMPLE
from whosehand.cli.parser import parse
from whosehand.options import COMMANDS, OPTIONS, options_of
from whosehand.web import settings

KNOWN, ASKED = SAMPLE / "known", SAMPLE / "questioned"


@pytest.mark.parametrize("command", COMMANDS)
def test_a_function_names_the_arguments_and_options_of_its_command(command):
    named = set(inspect.signature(getattr(whosehand, command)).parameters)
    table = options_of(command)
    arguments = {argument.name for argument in COMMANDS[command].arguments}
    assert arguments <= named
    assert named - arguments - {"options"} <= table.keys()
    # One that is neither named nor passed on with its group would be ignored.
    groups = {
        "output",
        *(["method", "reading", "cleaning", "running", "plays"] * ("options" in named)),
    }
    assert {name for name, option in table.items() if option.group not in groups} <= named


def test_help_lists_the_options_that_a_function_passes_on():
    assert "label_pattern: a pattern" in whosehand.verify.__doc__
    assert "report" not in whosehand.verify.__doc__


def test_the_page_offers_every_option_that_has_a_label():
    offered = (*settings.ANALYSIS, *settings.READING, *settings.CLEANING)
    assert {s.option for s in offered} == {option for option in OPTIONS if option.label}


def test_the_command_and_the_page_read_a_value_alike():
    _, typed = parse(["verify", "k", "q", "--prior-odds", "1:100", "--topic-masked", "--explain"])
    form = {"question": "verify", "prior_odds": "1:100", "topic_masked:auto": "on"}
    expected = {"prior_odds": 0.01, "topic_masked": True, "explain": True}
    assert settings.analysis_options(form) == expected
    assert settings.analysis_options(form).items() <= typed.items()
    assert settings.analysis_options({"method:attribute": "cng", "L:cng": "1,500"})["L"] == 1500


@pytest.mark.parametrize(
    ("command", "options", "option"),
    [
        ("attribute", {"top": 0}, "top"),
        ("attribute", {"window": 500}, "window"),
        ("attribute", {"report": "r.html"}, "report"),
        ("attribute", {"method": "cng", "n": 65}, "n"),
        ("attribute", {"method": "cng", "unit": "syllable"}, "unit"),
        ("attribute", {"method": "delta", "topic_masked": True}, "topic_masked"),
        ("verify", {"prior_odds": float("nan")}, "prior_odds"),
        ("verify", {"method": "threshold", "prior_odds": 2}, "prior_odds"),
        ("verify", {"author": "Nobody"}, "author"),
    ],
)
def test_an_error_carries_its_option_even_from_a_cluster(command, options, option):
    with pytest.raises(whosehand.OptionError) as raised:
        getattr(whosehand, command)(KNOWN, ASKED, **options)
    assert pickle.loads(pickle.dumps(raised.value)).option == option


def test_an_error_carries_its_file(tmp_path):
    (other := tmp_path / "notes.txt").write_text("Not a model, nor a report.")
    for mistake in (whosehand.load, lambda path: whosehand.write_report(whosehand.demo(), path)):
        with pytest.raises(whosehand.WhosehandError) as raised:
            mistake(other)
        assert raised.value.file == str(other)
    (cut := tmp_path / "Ana_cut.docx").write_bytes(b"PK\x03\x04 cut off")
    with pytest.raises(whosehand.InputError) as raised:
        whosehand.attribute([KNOWN, cut], ASKED)
    assert raised.value.file == str(cut)


def test_every_error_that_names_a_flag_carries_its_option():
    flags = {option.flag for option in OPTIONS}
    bare = [
        f"{path.name}:{node.lineno}"
        for path in Path(whosehand.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "OptionError"
        if len(node.args) + len(node.keywords) == 1
        if flags & {word.strip("f'\".,") for word in ast.unparse(node.args[0]).split()}
    ]
    assert bare == []
