import numpy as np
import pytest
from invented import invented_text

import whosehand
from whosehand.errors import OptionError
from whosehand.exploration.measures import Measure
from whosehand.exploration.projection import projection

TEXTS = [invented_text(writer, work, 200) for writer in range(3) for work in range(2)]


@pytest.mark.parametrize("distance", ["cosine", "burrows", "eder", "cng", "cng-union", "euclidean"])
def test_distances_are_those_of_compare_made_symmetric(distance):
    directed = np.array(whosehand.compare(TEXTS, distance=distance, L=80).distances)
    explored = whosehand.explore(TEXTS, distance=distance, L=80)
    assert explored.distances == pytest.approx((directed + directed.T) / 2, abs=1e-9)


def test_the_default_is_cosine_delta_on_square_roots():
    table = np.random.default_rng(0).random((5, 9))
    z = (np.sqrt(table) - np.sqrt(table).mean(axis=0)) / np.sqrt(table).std(axis=0)
    expected = [[1 - a @ b / np.sqrt((a @ a) * (b @ b)) for b in z] for a in z]
    assert Measure().of([], table).distances() == pytest.approx(np.array(expected))


@pytest.mark.parametrize("distance", ["cosine", "burrows"])
def test_a_bootstrap_sample_equals_one_with_repeated_columns(distance):
    table = np.random.default_rng(0).random((5, 9))
    draws = np.random.default_rng(0).multinomial(9, np.full(9, 1 / 9))
    measure = Measure(distance=distance)
    repeated = measure.of([], table.repeat(draws, axis=1)).distances()
    assert next(measure.of([], table).resampled()) == pytest.approx(repeated)


def test_texts_without_spaces_are_counted_in_pairs_of_characters():
    japanese = ["今日は朝から雨が降っていたので、家で本を読んだ。"] * 3
    assert str(Measure.suited_to(japanese, {}).spec) == "character 2-grams"
    assert str(Measure.suited_to(japanese, {"unit": "word"}).spec) == "words"
    assert str(Measure.suited_to(TEXTS, {}).spec) == "words"


def test_a_signed_measure_is_refused():
    with pytest.raises(OptionError, match="bennett"):
        Measure.suited_to(TEXTS, {"distance": "bennett"})


def test_the_map_is_a_principal_component_analysis():
    rows = np.random.default_rng(1).normal(size=(12, 5))
    points, shares = projection(np.square(rows[:, None] - rows).sum(axis=2))
    left, values, _ = np.linalg.svd(rows - rows.mean(axis=0), full_matrices=False)
    assert np.abs(points) == pytest.approx(np.abs(left * values)[:, :2])
    assert shares == pytest.approx(tuple(values[:2] ** 2 / (values**2).sum()))
