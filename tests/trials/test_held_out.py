import numpy as np
from invented import invented_corpus

from whosehand.scorers.base import fit_with_trials
from whosehand.scorers.cng import Cng
from whosehand.scorers.vote import CngVote
from whosehand.trials.held_out import trials_by_refitting
from whosehand.trials.training import Training

TRAINING = Training.of_authors(invented_corpus("ABCD", words=150))


def test_an_outsider_is_really_missing_from_the_fit():
    """Blanking the author's column would leave the rivals without a vote."""
    trials = fit_with_trials(CngVote(), TRAINING)[1]
    rows = np.arange(len(trials.scores))
    assert np.isnan(trials.outsider_scores[rows, trials.probes.truth]).all()
    assert np.median(np.nanmax(trials.outsider_scores, axis=1)) > 0


def test_separable_scores_need_no_refit_without_the_author():
    spared, refitted = (trials_by_refitting(Cng().fit, TRAINING, flag) for flag in (True, False))
    assert np.array_equal(np.isnan(spared.outsider_scores), np.isnan(refitted.outsider_scores))
    first = [np.nanargmax(trials.outsider_scores, axis=1) for trials in (spared, refitted)]
    assert np.mean(first[0] == first[1]) > 0.5


def test_no_passage_is_scored_by_a_fit_that_saw_it():
    class Memory:
        def __init__(self, training):
            self.known = [" ".join(own) for own in training.by_author()]

        def scores(self, texts):
            return np.array([[text in known for known in self.known] for text in texts], float)

    trials = trials_by_refitting(Memory, TRAINING)
    assert len(trials.scores) > 20
    assert not np.nansum([trials.scores, trials.outsider_scores])
