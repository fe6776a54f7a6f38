import random

import numpy as np
import pytest
from invented import invented_text

from whosehand.features.folding import Folding
from whosehand.features.noise import noisiness, without_noise
from whosehand.features.quirks import sampled
from whosehand.features.tokens import Spelled
from whosehand.features.views import Stream
from whosehand.features.vocabulary import count_pieces
from whosehand.scorers.tuning import TUNING


@pytest.mark.parametrize(
    "fault", [lambda c: c * 2, lambda c: c.strip(), lambda c: "q" if c.isalpha() else c]
)
def test_only_the_author_with_a_fault_is_noisy(fault):
    texts, draw = [" ".join(invented_text(0, n, 3000).split()) for n in range(6)], random.Random(1)
    texts[2] = "".join(fault(c) if draw.random() < 0.15 else c for c in texts[2])
    found = noisiness(sampled([[text] for text in texts], False))
    assert np.flatnonzero(found > TUNING.noise).tolist() == [2]


def test_what_a_noisy_author_overuses_is_dropped_for_everyone():
    pieces = [[1, 2, 7, 7, 7, 7, 9], [1, 2, 2, 7, 8, 8, 8], [1, 1, 2, 2, 2, 1, 1]]
    counted = count_pieces(Stream(np.concatenate(pieces).astype("u2"), np.full(3, 7), 12), 1)
    assert without_noise(counted, np.arange(3), np.array([0])).labels.tolist() == [1, 2, 8]
    assert without_noise(counted, np.arange(3), np.array([], int)) is counted


@pytest.mark.parametrize("seed", range(30))
def test_dropping_words_equals_never_writing_them(seed):
    draw = random.Random(seed)
    pieces = [draw.choices(["a", "bb", "br", "é"], k=draw.randrange(5)) for _ in range(4)]
    found = Folding(False, dropped=["a", "br"]).spelled([" ".join(words) for words in pieces])
    kept = [
        " ".join(w for w in words if w not in ("a", "br")).replace("é", "e") for words in pieces
    ]
    plain = Spelled.of(kept, False)
    assert found.characters.text() == plain.characters.text()
    for name in ("breaks", "starts", "ends"):
        assert getattr(found, name).tolist() == getattr(plain, name).tolist()
