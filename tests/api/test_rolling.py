import json

import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand.errors import InputError, OptionError

KNOWN = invented_corpus(["Ana", "Bo", "Cy"], words=1500)
PARTS = [invented_text(writer, 9 + place, 2500) + " " for place, writer in enumerate([0, 1, 0])]


@pytest.fixture(scope="module")
def model():
    return whosehand.train(KNOWN, method="delta")


def misses(result, parts):
    joins = [len("".join(parts[:count])) for count in range(1, len(parts))]
    return [abs(c.position - join) for c, join in zip(result.change_points, joins, strict=True)]


@pytest.mark.parametrize("method", ["auto", "cng"])
def test_joins_are_found_and_the_sections_named(method):
    result = whosehand.rolling(KNOWN, ["".join(PARTS)], method=method, closed_set=True)
    assert max(misses(result, PARTS)) < result.window / 2
    assert [section.best for section in result.sections] == ["Ana", "Bo", "Ana"]
    assert (result.sections[0].start, result.sections[-1].end) == (0, result.characters)
    assert json.loads(json.dumps(result.to_dict()))["change_points"][0]["after"] == "Bo"


def test_one_writers_text_has_no_change(model):
    result = whosehand.rolling(model, [PARTS[0] + PARTS[2]])
    assert not result.change_points
    assert "no likely change" in result.summary()[0]


def test_a_window_gets_the_answer_of_attribute(model, tmp_path):
    text = "".join(PARTS)
    model.save(tmp_path / "m.whm")
    result = whosehand.rolling(tmp_path / "m.whm", [text], window=3000, step=3000)
    answers = model.attribute([text[window.start : window.end] for window in result.windows])
    for place, (window, answer) in enumerate(zip(result.windows, answers.results, strict=True)):
        assert window.author == answer.author
        assert result.scores[window.best][place] == pytest.approx(answer.candidates[0].score)


def test_a_copied_passage_is_reported_once(model):
    result = whosehand.rolling(model, [PARTS[0] + KNOWN["Bo"][0] + " " + PARTS[2]])
    assert [finding.code for finding in result.findings].count("among_known") == 1


def test_windows_in_another_script_name_nobody():
    foreign = "Данас је цео дан падала киша, па смо остали код куће. " * 100
    result = whosehand.rolling(KNOWN, [PARTS[0] + foreign], method="cng")
    assert (result.windows[0].author, result.windows[-1].author) == ("Ana", None)
    assert "other_script" in [finding.code for finding in result.findings]


def test_a_text_that_cannot_be_scored_still_gets_a_report(model):
    result = whosehand.rolling(model, ["12 34 " * 500])
    assert {window.verdict for window in result.windows} == {"too_short"}
    assert set(whosehand.charts(result)) == {"rolling"}


@pytest.mark.parametrize(
    ("text", "options", "error", "message"),
    [
        (PARTS, {}, InputError, "one long text, not 3"),
        (["Too short."], {}, InputError, "needs 1,000"),
        (PARTS[:1], {"window": 50}, OptionError, "from 200 characters"),
        (PARTS[:1], {"window": 10**6}, OptionError, "from 200 characters"),
        (PARTS[:1], {"step": 0}, OptionError, "whole number"),
        (PARTS[:1], {"step": 1}, OptionError, "over 5,000 windows"),
        (PARTS[:1], {"n": 3}, OptionError, "saved model"),
    ],
)
def test_bad_requests_are_refused(model, text, options, error, message):
    with pytest.raises(error, match=message):
        whosehand.rolling(model, text, **options)


def test_unseen_novels_spliced_and_whole(corpora):
    folder = corpora / "english-novels"
    known = ["dickens_oliver", "dickens_bleak", "hardy_jude", "hardy_madding"]
    model = whosehand.train([folder / f"{name}.txt" for name in known])
    dickens, hardy = (
        (folder / f"{name}.txt").read_text("utf-8-sig")
        for name in ("dickens_expectations", "hardy_tess")
    )
    parts = [dickens[:70_000], hardy[:50_000], dickens[70_000:150_000]]
    result = whosehand.rolling(model, ["".join(parts)])
    assert max(misses(result, parts)) <= result.window
    assert not whosehand.rolling(model, [hardy]).change_points
