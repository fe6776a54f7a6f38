import numpy as np
import pytest

from whosehand.distances.separation import separation


def separations(shift, first, count):
    chance = np.random.default_rng(0)
    for _ in range(500):
        members = chance.normal(size=(count, 50))
        members[:first] += shift
        yield separation(members @ members.T, first)


@pytest.mark.parametrize(("first", "count"), [(2, 14), (3, 30), (10, 20)])
def test_it_is_in_standard_errors(first, count):
    by_chance = list(separations(0, first, count))
    assert np.mean(by_chance) == pytest.approx(0, abs=0.15)
    assert np.std(by_chance) == pytest.approx(1, abs=0.2)
    assert np.median(list(separations(1.5, first, count))) > 3


def test_a_member_who_is_like_everyone_adds_nothing():
    members = np.random.default_rng(0).normal(size=(8, 5))
    table, popular = members @ members.T, np.eye(8)[0] * 5
    assert separation(table + popular + popular[:, None], 3) == pytest.approx(separation(table, 3))
