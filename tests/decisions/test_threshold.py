from collections import Counter

import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand.decisions.threshold.own_texts import OwnTexts

KNOWN = invented_corpus("ABC")


def plain_distance(one, other, L=200):
    def profile(text):
        words = text.lower().replace(".", "").split()
        counts = Counter(word[:3] for word in words if len(word) >= 3)
        top = sorted(counts, key=lambda gram: (-counts[gram], gram))[:L]
        return Counter({gram: counts[gram] / counts.total() for gram in top})

    p, q = profile(one), profile(other)
    return sum((2 * (p[gram] - q[gram]) / (p[gram] + q[gram])) ** 2 for gram in {*p, *q})


def verified(known, text, **options):
    return whosehand.verify(known, [text], method="threshold", author="A", **options).results[0]


def test_the_threshold_is_the_largest_distance_to_a_held_out_work():
    text, works = invented_text(0, 9, 660), KNOWN["A"]
    own = [plain_distance(" ".join(works[:i] + works[i + 1 :]), works[i]) for i in range(3)]
    result = verified(KNOWN, text)
    assert result.distance == pytest.approx(plain_distance(" ".join(works), text))
    assert result.own.distances == pytest.approx(sorted(own))
    assert result.threshold == pytest.approx(max(own))
    assert (result.verdict, result.own.others_accepted, result.log10_lr) == ("same", 0, None)
    assert verified(KNOWN, invented_text(1, 9)).verdict == "different"


def test_the_threshold_follows_the_length_of_the_text():
    short, long = (verified(KNOWN, invented_text(0, 9, words)) for words in (48, 600))
    assert short.threshold > 1.5 * long.threshold


def test_named_texts_set_the_threshold_and_judging_them_is_flagged():
    named = [invented_text(0, 7), invented_text(0, 8, 120)]
    result = whosehand.verify(
        KNOWN, named, method="threshold", author="A", threshold_from={"A": named}, L=50
    )
    expected = max(plain_distance(" ".join(KNOWN["A"]), text, 50) for text in named)
    assert [r.threshold for r in result.results] == pytest.approx([expected] * 2)
    assert [r.verdict for r in result.results] == ["same", "same"]
    assert "circular" in [finding.code for finding in result.findings]
    with pytest.raises(whosehand.InputError, match="no text by B"):
        whosehand.verify(KNOWN, named, method="threshold", threshold_from={"A": named})


def test_a_single_work_is_tried_in_separated_blocks():
    work = invented_text(0, 0, 2640)
    result = verified({"A": [work]}, invented_text(0, 9, 360))
    parts = OwnTexts.of([work], [0]).parts
    assert "blocks" in result.own.basis
    assert result.own.others_accepted is None
    first = plain_distance(" ".join(parts[2:]), parts[0])
    assert any(distance == pytest.approx(first) for distance in result.own.distances)


def test_chapters_of_a_work_are_held_out_together():
    assert OwnTexts.of(["one", "two", "three"], [4, 7, 4]).parts == ["one\nthree", "two"]


def test_a_text_far_longer_than_any_own_passage_gets_no_verdict():
    result = verified(KNOWN, invented_text(1, 9, 6000))
    assert result.verdict == "inconclusive"
    assert "too short to set a threshold" in result.reason


def test_word_positions_without_spaces_say_what_to_use():
    with pytest.raises(whosehand.InputError, match="--unit char"):
        verified({"A": ["吾輩は猫である。名前はまだ無い。" * 20]}, "名前はまだ無い。" * 20)
