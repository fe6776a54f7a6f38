import numpy as np
import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand import OptionError

KNOWN = invented_corpus("ABCDEFGH")
ASKED = [invented_text(writer, 9, words) for writer in range(12) for words in (36, 96, 600)]


@pytest.fixture(scope="module")
def model():
    return whosehand.train(KNOWN)


def test_attribute_and_verify_give_one_ratio(model):
    verified = {(r.document, r.author): r for r in model.verify(ASKED).results}
    answers = model.attribute(ASKED).results
    assert sum(bool(answer.author) for answer in answers) >= 8
    for answer in answers:
        other = verified[answer.document, answer.candidates[0].author]
        assert answer.log10_lr == pytest.approx(other.log10_lr)
        assert other.verdict == "same" or answer.author is None


def test_the_outsider_prior_follows_bayes(model):
    low, high = (model.attribute(ASKED, outsider_prior=p) for p in (0.2, 0.8))
    assert (low.outsider_prior, high.outsider_prior) == (0.2, 0.8)
    odds = [
        [p / (1 - p) for r in both.results for p in [r.outsider_probability]]
        for both in (low, high)
    ]
    assert np.median(np.divide(*odds)) == pytest.approx(1 / 16)


def test_a_prior_alone_gives_no_verdict(model):
    (answer,) = model.attribute([invented_text(0, 9)], outsider_prior=0.99999).results
    assert (answer.verdict, answer.outsider_probability > 0.8) == ("uncertain", True)
    assert "does not rule the candidates out" in answer.reason


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"outsider_prior": 1}, "from 0 to under 1"),
        ({"outsider_prior": 0.5, "closed_set": True}, "Leave one"),
        ({"outsider_prior": 0.5, "method": "cng"}, "--calibrate"),
    ],
)
def test_a_senseless_prior_is_refused(options, words):
    with pytest.raises(OptionError, match=words):
        whosehand.attribute(KNOWN, ASKED[:1], **options)


def test_two_candidates_name_nobody_unless_the_set_is_closed():
    two, text = invented_corpus("AB"), [invented_text(0, 9)]
    (open_set,), (closed,) = (
        whosehand.attribute(two, text, closed_set=c).results for c in (False, True)
    )
    assert (open_set.verdict, open_set.candidates[0].author, closed.author) == (
        "uncertain",
        "A",
        "A",
    )
    assert "more candidates" in open_set.reason


def test_a_sentence_is_ranked_but_not_attributed(model):
    short, long = model.attribute([invented_text(2, 9)[:length] for length in (20, 2000)]).results
    assert (short.verdict, short.author, len(short.candidates)) == ("too_short", None, 8)
    assert short.candidates[0].probability < long.candidates[0].probability


def test_a_suspect_with_one_text_is_validated_on_such_trials():
    reference = {
        name: texts for name, texts in invented_corpus("ABCDEFGH", 8, 120).items() if name != "A"
    }
    results = [
        whosehand.verify(
            invented_corpus("A", works, 120), [invented_text(0, 9, 120)], reference=reference
        )
        for works in (1, 8)
    ]
    scant, ample = (result.results[0].validation for result in results)
    assert scant.known_characters < ample.known_characters / 5
    assert scant.metrics.cllr > ample.metrics.cllr
    assert ["single_works" in {f.code for f in r.findings} for r in results] == [True, False]
