import json
import unicodedata

import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand import InputError, OptionError

KNOWN = invented_corpus("ABCD", works=5)
METHODS = ["auto", "cng", "cng-vote", "delta"]


def verdicts(result):
    return [(answer.verdict, answer.author) for answer in result.results]


@pytest.mark.parametrize("method", METHODS)
def test_each_method_names_the_writer_and_never_an_empty_text(method):
    result = whosehand.attribute(KNOWN, [invented_text(2, 9), "", " \n", "#"], method=method)
    assert verdicts(result) == [("attributed", "C")] + [("too_short", None)] * 3
    first, empty, *_ = json.loads(json.dumps(result.to_dict(), allow_nan=False))["results"]
    scores = [candidate["score"] for candidate in first["candidates"]]
    assert len(scores) == 4 and scores == sorted(scores, reverse=True)
    assert (first["outsider_probability"] is None) == (method != "auto")
    assert (empty["candidates"], empty["reason"]) == ([], "It is empty.")


@pytest.mark.parametrize("method", METHODS)
def test_calibration_tells_a_candidate_from_an_outsider(method):
    model = whosehand.train(KNOWN, method=method, calibrate=True)
    texts = [invented_text(2, 9), invented_text(7, 9)]
    insider, outsider = model.attribute(texts).results
    assert insider.candidates[0].author == "C"
    assert insider.candidates[0].probability > 0.85 and insider.held_out_accuracy > 0.9
    assert sum(candidate.probability for candidate in insider.candidates) == pytest.approx(1)
    assert outsider.author is None and outsider.outsider_probability > insider.outsider_probability
    closed = model.attribute(texts, closed_set=True).results
    assert [answer.outsider_probability for answer in closed] == [0, 0]


@pytest.mark.parametrize("method", METHODS)
def test_a_tie_has_no_winner(method):
    twins = {"A": KNOWN["A"], "Twin": KNOWN["A"]}
    [answer] = whosehand.attribute(twins, [invented_text(0, 9)], method=method).results
    assert (answer.verdict, answer.author) == ("uncertain", None)
    assert method == "auto" or "exact tie" in answer.reason


@pytest.mark.parametrize("method", METHODS)
def test_tiny_known_texts_get_an_answer_or_a_message(method):
    known = {"A": ["One two three four five."], "B": ["Six seven eight nine ten."]}
    [answer] = whosehand.attribute(known, [invented_text(0, 9)], method=method).results
    assert answer.author is None or method != "auto"


def test_one_work_each_is_said_to_be_an_estimate():
    result = whosehand.attribute(invented_corpus("ABC", works=1), [invented_text(1, 9)])
    assert result.results[0].candidates[0].author == "B"
    assert result.results[0].candidates[0].probability < 0.95
    assert "single_works" in [finding.code for finding in result.findings]


def test_a_known_text_asked_about_is_flagged():
    result = whosehand.attribute(KNOWN, [KNOWN["B"][1]], method="cng")
    assert [finding.code for finding in result.findings] == ["among_known"]
    assert "among the known texts" in result.results[0].reason


@pytest.mark.parametrize("method", METHODS)
def test_another_script_is_never_attributed(method):
    text = invented_text(1, 9).translate({ord("a") + i: ord("а") + i for i in range(26)})
    assert whosehand.attribute(KNOWN, [text], method=method).results[0].author is None


@pytest.mark.parametrize("method", ["auto", "cng"])
def test_line_ends_bom_and_composition_change_nothing(method):
    known = {a: [t.replace("e", "é").replace(". ", ".\n") for t in own] for a, own in KNOWN.items()}
    text = invented_text(1, 9).replace("e", "é").replace(". ", ".\n")

    def saved(text):
        return "\ufeff" + unicodedata.normalize("NFD", text).replace("\n", "\r\n")

    resaved = {author: list(map(saved, own)) for author, own in known.items()}
    expected = whosehand.attribute(known, [text], method=method).results
    assert whosehand.attribute(resaved, [saved(text)], method=method).results == expected


@pytest.mark.parametrize(
    ("known", "options", "error", "words"),
    [
        ({"A": KNOWN["A"]}, {}, InputError, "at least two candidate"),
        (KNOWN | {"E": [" "]}, {}, InputError, "texts of E are empty"),
        (KNOWN | {"E": ["abc"]}, {"method": "cng"}, InputError, "E is too short"),
        ("no/such/folder", {}, InputError, "no/such/folder"),
        (KNOWN, {"method": "cng", "L": 0}, OptionError, "-L must be"),
        (KNOWN, {"n": 3}, OptionError, "auto would ignore -n. Use --method cng or delta"),
        (KNOWN, {"method": "cng-vote", "L": 5}, OptionError, "would ignore -L"),
        (KNOWN, {"method": "cng", "topic_masked": True}, OptionError, "--topic-masked"),
        (KNOWN, {"method": "delta", "distance": "cng"}, OptionError, "--distance must be"),
        (KNOWN, {"method": "cng", "unit": "byte", "position": "final"}, OptionError, "--unit"),
        (KNOWN, {"method": "svm"}, OptionError, "--method must be one of"),
        (KNOWN, {"jobs": 0}, OptionError, "--jobs must be"),
        (KNOWN, {"colour": 1}, OptionError, "no option 'colour'"),
    ],
)
def test_bad_input_is_named(known, options, error, words):
    with pytest.raises(error, match=words):
        whosehand.attribute(known, [invented_text(0, 9)], **options)


def test_a_notebook_shows_names_as_text():
    known = {"<b>A</b>": KNOWN["A"], "B": KNOWN["B"]}
    page = whosehand.attribute(known, [invented_text(0, 9)], method="cng")._repr_html_()
    assert "&lt;b&gt;A" in page and "<b>" not in page


def test_a_rival_with_hardly_any_text_is_not_ruled_out():
    known = {"A": KNOWN["A"], "B": [invented_text(1, 0, 24)]}
    result = whosehand.attribute(known, [invented_text(1, 9), invented_text(0, 9)], closed_set=True)
    assert verdicts(result) == [("uncertain", None)] * 2
    assert "scant_author" in [finding.code for finding in result.findings]
    [answer] = whosehand.verify(KNOWN | known, [invented_text(1, 9)], author="B").results
    assert answer.verdict == "inconclusive"


def test_padding_does_not_make_a_text_long_enough():
    [answer] = whosehand.attribute(KNOWN, [invented_text(1, 9)[:60] + "." * 80]).results
    assert answer.author is None and "hardly any letters" in answer.reason
