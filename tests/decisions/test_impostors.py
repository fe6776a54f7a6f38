import numpy as np
import pytest
from invented import invented_corpus, invented_text

from whosehand.scorers.impostors import Impostors
from whosehand.trials.training import Training


@pytest.fixture(scope="module")
def scorer():
    writers = Training.of_authors(invented_corpus("ABCDEFG", words=120))
    return Impostors().fit(writers)


def test_similarities_are_min_max_on_half_of_the_features(scorer):
    places, values = scorer.features(invented_text(9, 0, 120))
    text = np.zeros(len(scorer.keys))
    text[places] = values
    found = scorer.similarities(places, values, scorer.profiles, scorer.totals)
    for taken, row in zip(scorer.bundles[:5], found, strict=False):
        kept = taken[np.arange(len(text)) % len(taken)] > 0
        pair = text[kept, None], scorer.profiles[kept]
        assert kept.mean() == pytest.approx(0.5, abs=0.02)
        assert row == pytest.approx(np.minimum(*pair).sum(0) / np.maximum(*pair).sum(0), rel=1e-4)


@pytest.mark.parametrize("without", [-1, 2])
def test_a_writer_wins_a_round_by_beating_its_other_impostors(scorer, without):
    similarities = np.random.default_rng(0).random((len(scorer.impostors), 7))
    found = scorer.wins(similarities, without)
    for writer in set(range(7)) - {without}:
        wins = [
            row[writer]
            > row[[other for other in drawn if other not in (writer, without)][:3]].max()
            for row, drawn in zip(similarities, scorer.impostors, strict=True)
        ]
        assert found[writer] == pytest.approx(np.mean(wins))
