import textwrap
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whosehand.arrays import hash_ranks
from whosehand.features.tokens import flattened
from whosehand.features.views import VIEWS, Reading, Stream
from whosehand.features.vocabulary import count_pieces, learn_vocabulary

TEXT = "Well, the old dog saw Anna in 1984; the cat didn't."


@pytest.mark.parametrize(
    ("view", "expected"),
    [
        ("characters", "Well, the old dog saw Anna in 0000; the cat didn't."),
        ("words", "Well , the old dog saw Anna in 0000 ; the cat didn ' t ."),
        ("masked", "*A , the * * * *A * 0000 ; the * * ' * ."),
        ("punctuation", "*, * 0000; *'*."),
    ],
)
def test_each_view_by_hand(view, expected):
    reading, streams = Reading.learn([TEXT, TEXT, "the"], unspaced=False, unmasked=1)
    symbols = reading.streams([TEXT])[view].symbols
    assert reading.name(view, symbols.tolist()) == expected
    assert streams[view].symbols[: len(symbols)].tolist() == symbols.tolist()


@pytest.mark.parametrize("unspaced", [False, True])
@given(pieces=st.lists(st.text("aB1 ,猫क\u093f\u0301"), min_size=1, max_size=4))
def test_a_piece_reads_the_same_beside_any_other(unspaced, pieces):
    pieces = [flattened(piece, unspaced) for piece in pieces]
    reading, together = Reading.learn(pieces, unspaced, unmasked=2)
    for view in VIEWS:
        alone = [reading.streams([piece])[view].symbols.tolist() for piece in pieces]
        assert together[view].symbols.tolist() == [symbol for own in alone for symbol in own]
        assert together[view].lengths.tolist() == list(map(len, alone))
        assert [len(reading.spans(piece, view)[0]) for piece in pieces] == list(map(len, alone))


@pytest.mark.parametrize("width", range(12, 40, 3))
def test_wrapping_and_indentation_leave_no_trace(width):
    text = "A well-known, self-made man.  He said - twice - that it was so. " * 40
    wrapped = textwrap.indent(textwrap.fill(text, width), "\t ")
    assert flattened(wrapped, False) == flattened(text, False)
    assert flattened("吾輩は\n　猫である。", True) == "吾輩は猫である。"


@given(st.text("ab \t\n\r\x1c\x00\xa0é"), st.sampled_from([1, 1000]))
def test_any_white_space_becomes_one_space(text, times):
    assert flattened(text * times, False) == " ".join((text * times).split())


@given(st.lists(st.integers(0, 5) | st.integers(0, 2**64 - 1)))
def test_hashes_are_ranked_even_if_their_first_bits_agree(hashes):
    distinct = sorted(set(hashes))
    ranks, number = hash_ranks(np.array(hashes, np.uint64))
    assert (ranks.tolist(), number) == (list(map(distinct.index, hashes)), len(distinct))


@given(st.lists(st.lists(st.integers(0, 3), max_size=9), min_size=1, max_size=5), st.integers(1, 4))
def test_pieces_are_counted_like_a_counter(pieces, n):
    symbols = np.array([symbol for piece in pieces for symbol in piece], np.uint16)
    table = count_pieces(Stream(symbols, np.array(list(map(len, pieces))), 12), n)
    entries = zip(table.labels.repeat(table.sizes).tolist(), table.rows.tolist(), strict=True)
    assert dict(zip(entries, table.values.tolist(), strict=True)) == Counter(
        (sum(symbol << 12 * (n - 1 - at) for at, symbol in enumerate(piece[i : i + n])), row)
        for row, piece in enumerate(pieces)
        for i in range(len(piece) - n + 1)
    )


def test_a_word_of_one_work_weighs_less_than_one_spread_as_thinly():
    name, habit = 1, 2
    pieces = [
        [name if work == 0 else 3, habit if part == 0 else 3]
        for work in range(4)
        for part in range(4)
    ]
    stream = Stream(np.array(pieces, np.uint32).ravel(), np.full(16, 2), 24)
    vocabulary, _ = learn_vocabulary(
        count_pieces(stream, 1), stream, "words", 1, np.arange(4).repeat(4), 99
    )
    assert vocabulary.keys.tolist() == [name, habit, 3]
    expected_works = 4 * (1 - 0.75**4)
    assert vocabulary.weights[0] / vocabulary.weights[1] == pytest.approx(1 / expected_works)
