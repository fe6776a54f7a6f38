from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from whosehand.exploration.changes import changes
from whosehand.exploration.windows import windows


def window_scores(leads, seed):
    """Three authors' scores in windows of four steps. The first leads by `leads` in each step."""
    steps = np.random.default_rng(seed).normal(0, 2, (len(leads), 3))
    steps[:, 0] += leads
    return np.lib.stride_tricks.sliding_window_view(steps, 4, axis=0).mean(axis=2)


def test_joins_are_found_even_where_one_lead_is_far_greater():
    for seed in range(20):
        found = changes(window_scores([40] * 30 + [-8] * 20 + [40] * 30, seed) * [1, 1, 0.1], 4)
        assert len(found) == 2
        assert np.abs(np.array(found) + 1.5 - [30, 50]).max() <= 1.5


def test_a_narrow_lead_in_noise_seldom_gives_a_change():
    flips = [len(set(window_scores([2] * 80, seed).argmax(axis=1))) > 1 for seed in range(100)]
    found = [bool(changes(window_scores([2] * 80, seed), 4)) for seed in range(100)]
    assert sum(flips) > 90
    assert sum(found) <= 3


def test_the_units_of_the_scores_do_not_matter():
    scores = window_scores([9] * 30 + [-9] * 30, 0)
    assert changes(scores, 4) == changes(1000 * scores - 77, 4) != []


def test_too_few_windows_or_equal_scores_give_no_change():
    assert changes(np.zeros((0, 2)), 4) == changes(np.ones((1, 2)), 4) == []
    assert changes(np.ones((30, 2)), 4) == []


@given(st.integers(1, 900), st.integers(200, 900), st.integers(1, 4))
def test_windows_cover_the_text_and_split_no_word(words, size, overlap):
    text = "several " * words
    spans = windows(text, size, size // overlap)
    assert (spans[0][0], spans[-1][1]) == (0, len(text))
    assert all(before[0] <= after[0] <= before[1] for before, after in pairwise(spans))
    assert all(set(text[start:end].split()) == {"several"} for start, end in spans)
