from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from invented import invented_text

from whosehand.decisions import changes as finding
from whosehand.decisions.shifts import Likeness
from whosehand.decisions.windows import windows


def block_scores(leads, seed):
    """Three authors' scores in noise of deviation 1. The first is raised by `leads`."""
    scores = np.random.default_rng(seed).normal(0, 1, (len(leads), 3))
    scores[:, 0] += leads
    return scores


def changes(scores, candidates):
    """In a text whose words show nothing."""
    return finding.changes(scores, Likeness(["the same words"] * len(scores)), candidates)


def places(scores):
    return [change.place for change in changes(scores, 3)]


def test_joins_are_found_even_where_one_lead_is_far_greater():
    for seed in range(20):
        assert places(block_scores([20] * 30 + [-8] * 20 + [20] * 30, seed)) == [30, 50]


def test_a_lead_that_vanishes_is_a_change_and_one_that_sags_is_not():
    assert places(block_scores([8] * 40 + [1] * 40, 0)) == [40]
    assert places(block_scores([8] * 400 + [7.3] * 400, 0)) == []


def test_a_narrow_lead_in_noise_seldom_gives_a_change():
    assert sum(bool(places(block_scores([1] * 80, seed))) for seed in range(100)) <= 3


def test_the_interval_holds_nine_joins_in_ten():
    found = [changes(block_scores([3] * 50 + [0] * 50, seed), 3) for seed in range(100)]
    held = [own[0].earliest <= 50 <= own[0].latest for own in found if own]
    assert len(held) > 80 and np.mean(held) >= 0.9


def test_a_stretch_between_the_levels_lies_in_the_interval():
    [change] = changes(block_scores([2] * 60 + [0.2] * 10 + [-2] * 60, 0) * [1, 0, 0], 3)
    assert change.earliest <= 61 and change.latest >= 69


def test_a_halfway_stretch_is_one_wide_change_and_a_strangers_is_two():
    def levels(middle):
        means = np.repeat([[9, 0, 0, 0], middle, [0, 9, 0, 0]], 40, axis=0)
        return means + np.random.default_rng(0).normal(0, 1, means.shape)

    [change] = changes(levels([4, 5, 0, 0]), 4)
    assert change.earliest in (39, 40) and change.latest in (80, 81)
    assert [change.place for change in changes(levels([0, 1, 0, 0]), 4)] == [40, 80]


def test_a_change_among_other_people_is_none_of_the_candidates():
    scores = block_scores([9] * 30 + [-9] * 30, 0)
    scores[:, 1] -= [9] * 30 + [-9] * 30
    assert places(scores) == [30]
    assert changes(scores[:, ::-1], 1) == []


def test_words_that_shift_show_a_hand_that_the_scores_do_not():
    def found(second):
        blocks = [invented_text(second * (n >= 20), n, 200) for n in range(40)]
        return finding.changes(block_scores([5] * 40, 0), Likeness(blocks), 3)

    assert [change.place for change in found(second=1)] == [20]
    assert found(second=0) == []


def test_the_units_of_the_scores_do_not_matter():
    scores = block_scores([9] * 30 + [-9] * 30, 0)
    assert places(scores) == places(1000 * scores - 77) == [30]


def test_too_few_blocks_or_equal_scores_give_no_change():
    assert places(np.zeros((0, 3))) == places(np.ones((1, 3))) == places(np.ones((30, 3))) == []


@given(st.integers(1, 900), st.integers(200, 900), st.integers(1, 4))
def test_windows_cover_the_text_and_split_no_word(words, size, overlap):
    text = "several " * words
    spans = windows(text, size, size // overlap)
    assert (spans[0][0], spans[-1][1]) == (0, len(text))
    assert all(before[0] <= after[0] <= before[1] for before, after in pairwise(spans))
    assert all(set(text[start:end].split()) == {"several"} for start, end in spans)
