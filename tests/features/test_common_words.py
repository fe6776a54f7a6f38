import numpy as np
import pytest

from whosehand.features.common_words import CommonWords
from whosehand.features.folding import Folding

AUTHORS = [
    ["the gas deal", "The gas, the desk"],  # alone: gas twice, deal, desk. Private: gas
    ["the cat cat", "a dog"],  # alone: cat twice, in one work
    ["a dog", "the dog"],
]


def test_private_words_recur_in_one_authors_works_alone():
    common, private = CommonWords.learned_from(AUTHORS, Folding(False))
    assert private == pytest.approx([(2 + 1) / (7 + 1), 1 / (5 + 1), 1 / (4 + 1)])
    assert common.usually_unseen == pytest.approx((2 + 1) / (5 + 1))
    assert common.words[0] == "the" and len(common.words) == 7


def test_novelty_counts_the_words_that_no_author_has():
    common, _ = CommonWords.learned_from(AUTHORS, Folding(False))
    found = common.passages(["the gas, the cat", "the owl and the eel", "the yak"])
    assert found.unseen == pytest.approx([0, 3 / 5, 1 / 2])
    novelty = common.novelty(*found.means(found.unseen))
    assert novelty == pytest.approx(np.log([2 / (2 + 2), (3 + 2) / (2.5 + 2), 1]), abs=1e-6)


def test_a_rare_word_is_unfamiliar_but_not_unseen():
    common = CommonWords(Folding(False), [*(f"w{'x' * n}" for n in range(1000)), "rare"])
    found = common.passages(["w rare new wx"])
    assert (found.unfamiliar[0], found.unseen[0]) == (0.5, 0.25)
