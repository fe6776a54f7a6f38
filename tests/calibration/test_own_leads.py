import numpy as np
import pytest

from whosehand.calibration.own_leads import OwnLeads
from whosehand.trials.scores import Probes, Trials


def trials_of(leads_by_length):
    """For each length, a list of leads for each author. The other authors' scores are 0."""
    levels, lengths, truth, leads = np.transpose(
        [
            (level, length, author, lead)
            for level, (length, authors) in enumerate(leads_by_length.items())
            for author, own in enumerate(authors)
            for lead in own
        ]
    )
    rows, truth = np.arange(len(truth)), truth.astype(int)
    scores = np.eye(truth.max() + 1)[truth] * leads[:, None]
    probes = Probes(truth, rows, levels, lengths, np.zeros(len(rows), bool), np.full(len(rows), 2))
    return Trials(probes, scores, np.zeros_like(scores))


LEADS = {100: [[1, 1], [1, 1], [9, -5]], 1000: [[1, 3], [0, 4], [6, 6]]}


def test_a_case_worked_by_hand():
    own = OwnLeads.of(trials_of(LEADS))
    # Only the longer passages count. In units of 2, the third author has 3 and 3, and the prior 1.
    assert own.usual.tolist() == [1, 2]
    assert own.means.tolist() == [1, 1, (3 + 3 + 2) / 4]
    # Squared deviations of 0.5, 2 and 0, each with 0.2 from the prior.
    assert own.steadiness == pytest.approx(np.log([1, 0.7 / 2.2, 0.7 / 0.2]) / 2)
    scores = np.array([[2, 0, 0], [0, 0, 2], [1, 1, 7], [0, 0, 1], [99, 0, 0]])
    signs = own.signs(scores, np.array([1000, 1000, 5000, 100, 1000]), np.array([0, 2, 2, 2, 0]))
    assert signs[:, 0].tolist() == [0, 1, -1, 0.5, -3]
    assert signs[:, 1].tolist() == own.steadiness[[0, 2, 2, 2, 0]].tolist()


def test_an_author_who_leads_by_little_is_no_lower_yardstick():
    own = OwnLeads.of(trials_of({1000: [[4, 4], [4, 4], [1, 1]]}))
    assert own.signs(np.array([[0, 0, 3]]), np.array([1000]), np.array([2]))[0, 0] == 0.25


@pytest.mark.parametrize("scale", [1e-4, 300])
def test_the_unit_of_a_methods_scores_does_not_matter(scale):
    trials, asked = trials_of(LEADS), (np.array([300, 2000]), np.array([2, 1]))
    scaled = Trials(trials.probes, trials.scores * scale + 5, trials.outsider_scores)
    scores = np.array([[0.0, 1, 3], [1, 4, 0]])
    assert OwnLeads.of(scaled).signs(scores * scale + 5, *asked) == pytest.approx(
        OwnLeads.of(trials).signs(scores, *asked)
    )


def test_groups_of_unlabelled_works_do_not_set_the_usual_lead():
    own = OwnLeads.of(trials_of({1000: [[3, 5], [0, 0], [0, 0]]}), labelled=1)
    assert own.signs(np.array([[4, 0, 0]]), np.array([1000]), np.array([0])).tolist() == [[0, 0]]


def test_trials_that_show_nothing_give_finite_signs():
    own = OwnLeads.of(trials_of({1000: [[0], [0]]}))
    assert np.isfinite(own.signs(np.eye(2), np.array([0, 10**6]), np.arange(2))).all()
