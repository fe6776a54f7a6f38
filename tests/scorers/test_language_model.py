from itertools import pairwise

import numpy as np
import pytest

from whosehand.features.views import Stream
from whosehand.features.vocabulary import Columns, count_pieces
from whosehand.scorers.language_model import LanguageModel, held_by_own, holders

CHANCE = np.random.default_rng(0)
PIECES = [CHANCE.integers(0, 9, 40).tolist() for _ in range(12)]
WORKS = np.array([1, 1, 0, 0, 2, 3, 3, 3, 5, 4, 6, 6], np.uint16)
OWNERS = np.array([0, 0, 1, 1, 2, 2, 2], np.uint16)
ASKED = [CHANCE.integers(0, 10, size).tolist() for size in (30, 5, 60, 1)]
LENGTHS = np.array([len(text) - 1 for text in ASKED])


def counted(pieces):
    symbols = np.array([symbol for piece in pieces for symbol in piece], np.uint16)
    return count_pieces(Stream(symbols, np.array(list(map(len, pieces))), 12), 2)


def by_author(rows):
    held = holders(counted(PIECES[rows]), WORKS[rows])
    return held.grouped(OWNERS, held.values)


def plain_scores(text, works):
    """From sets of bigrams, with only these works known."""
    held = {work: set() for work in works}
    for piece, work in zip(PIECES, WORKS, strict=True):
        held.get(work, set()).update(pairwise(piece))
    sizes = np.bincount(OWNERS[works], [len(held[work]) for work in works], 3).clip(min=1)
    shares, total = sizes / sizes.sum(), np.zeros(3)
    for bigram in set(pairwise(text)):
        counts = np.bincount(OWNERS[works], [bigram in held[work] for work in works], 3)
        total += (counts / shares - counts.sum()) / (counts.sum() + 1) * np.sqrt(shares)
    return total / max(len(text) - 1, 1)


@pytest.fixture(scope="module")
def model():
    return LanguageModel.of([by_author(slice(0, 5)), by_author(slice(5, 12))], 3)


def test_scores_follow_the_formula(model):
    expected = [plain_scores(text, list(range(7))) for text in ASKED]
    np.testing.assert_allclose(model.scores(counted(ASKED), LENGTHS), expected, atol=1e-6)


def test_subtracting_counts_equals_counting_again(model):
    works, truth = np.array([0, 3, -1, 6]), np.array([0, 1, -1, 2])
    asked, held = counted(ASKED), holders(counted(PIECES), WORKS)
    work = held_by_own(held, asked, works), np.bincount(held.rows, minlength=8)[works]
    inside, outside = model.held_out(asked, LENGTHS, truth, work)
    for row, text in enumerate(ASKED):
        others = [other for other in range(7) if other != works[row]]
        np.testing.assert_allclose(inside[row], plain_scores(text, others), atol=1e-6)
        others = [other for other in range(7) if OWNERS[other] != truth[row]]
        np.testing.assert_allclose(outside[row], plain_scores(text, others), atol=1e-6)


def test_tables_add_up():
    twice, once = Columns.summed([by_author(slice(12))] * 2), by_author(slice(12))
    assert np.array_equal(twice.rows, once.rows) and np.array_equal(twice.values, 2 * once.values)
