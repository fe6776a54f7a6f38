import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand.cli.parser import parse

KNOWN = invented_corpus("ABC", words=70)
ASKED = [invented_text(writer, 9, 45) for writer in (0, 1, 4, 6)]


@pytest.fixture(scope="module")
def result():
    return whosehand.robustness(KNOWN, ASKED, L=[15, 900, 999], culling=[0, 40])


def test_each_setting_gives_what_attribute_and_evaluate_give(result):
    assert any(len(text.tally) > 1 for text in result.results)
    for place, setting in enumerate(result.settings):
        _, options = parse(["train", "-o", "m", "k", *setting.options.split()])
        options = {k: v for k, v in options.items() if k not in ("known", "output")}
        answers = whosehand.attribute(KNOWN, ASKED, method=setting.method, **options).results
        found = [[text.nearest[place], text.second[place]] for text in result.results]
        assert found == [answer.candidates.authors[:2] for answer in answers]
        tested = whosehand.evaluate(KNOWN, method=setting.method, no_curves=True, **options)
        assert setting.accuracy == tested.accuracy


def test_a_setting_that_only_repeats_another_has_no_vote(result):
    assert sum("burrows" in setting.options for setting in result.settings) == 4


def test_the_verdict_is_that_of_attribute(result):
    answers = whosehand.attribute(KNOWN, ASKED).results
    assert [(t.verdict, t.author) for t in result.results] == [
        (a.verdict, a.author) for a in answers
    ]


def test_a_text_in_another_script_is_nearest_to_nobody():
    single = {author: own[:1] for author, own in invented_corpus("AB").items()}
    result = whosehand.robustness(single, ["Данас је цео дан падала киша, па смо ту. " * 20], L=50)
    assert result.results[0].tally == [] and result.held_out == 0
    assert "cannot be compared" in result.summary()[0]
    assert set(whosehand.charts(result)) == {"robustness"}
