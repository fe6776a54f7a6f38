import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from whosehand.distances.delta import delta_distances
from whosehand.distances.profiles import PROFILE_DISTANCES, ProfileIndex
from whosehand.features.counting import count, merged, profile_of
from whosehand.features.spec import NgramSpec

SPEC = NgramSpec(2)
TEXT = st.text("abcd", min_size=2, max_size=40)


@pytest.mark.parametrize("name", PROFILE_DISTANCES)
@given(asked=TEXT, known=st.lists(TEXT, min_size=1, max_size=3))
def test_distances_equal_their_definitions_at_every_length(name, asked, known):
    lengths = [1, 3, 8]
    counted = [count(text, SPEC) for text in known]
    index = ProfileIndex.of(
        [c.top(8) for c in counted], name, merged(counted) if name == "bennett" else None
    )
    theirs = [plain.ngrams(text, 2) for text in known]
    language = plain.profile(sum(theirs[1:], theirs[0]), 100)
    expected = [
        [
            plain.distance(
                name, plain.profile(plain.ngrams(asked, 2), L), plain.profile(a, L), language
            )
            for a in theirs
        ]
        for L in lengths
    ]
    profile = profile_of(asked, SPEC, 8)
    np.testing.assert_allclose(index.distances_by_length(profile, lengths), expected, atol=1e-12)
    np.testing.assert_allclose(index.distances([counted[0], profile])[1], expected[-1], atol=1e-12)


@pytest.mark.parametrize(("name", "expected"), [("cng", 4 / 49 + 4), ("cng-union", 4 / 49 + 8)])
def test_cng_by_hand(name, expected):
    # q is a 2/3, b 1/3, and the author is a 1/2, c 1/2. For a: (2(1/6) / (7/6))² = 4/49.
    index = ProfileIndex.of([count("ac", NgramSpec(1))], name)
    assert index.distances([count("aab", NgramSpec(1))])[0] == pytest.approx([expected])


def test_deltas_agree_with_scipy():
    asked, known = np.random.default_rng(0).normal(size=(2, 4, 10))
    weights = np.arange(11, 1, -1) / 10
    for name, expected in [
        ("burrows", cdist(asked, known, "cityblock") / 10),
        ("eder", cdist(asked, known, "cityblock", w=weights)),
        ("cosine", cdist(asked, known, "cosine")),
    ]:
        np.testing.assert_allclose(delta_distances(asked, known, name), expected)
