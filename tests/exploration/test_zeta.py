import pytest

from whosehand.errors import InputError
from whosehand.exploration.zeta import contrast
from whosehand.features.spec import NgramSpec
from whosehand.results.exploration import Marker

WORDS = NgramSpec(1, "word")


def segments(*openings):
    return "".join((opening + " the" * 50)[:199].ljust(200) for opening in openings)


def test_zeta_counts_segments_and_not_occurrences():
    first = segments(*["upon"] * 8, "whilst", "upon upon upon")
    second = segments(*["whilst"] * 6, *["upon"] * 2, "the", "the")
    zeta = contrast({"H": [first], "M": [second]}, WORDS)
    assert (zeta.segment_characters, zeta.segments) == (200, (10, 10))
    assert zeta.preferred[0] == Marker("upon", 0.9 - 0.2, 0.9, 0.2)
    assert zeta.avoided[0] == Marker("whilst", 0.1 - 0.6, 0.1, 0.6)


def test_too_little_text_is_refused():
    with pytest.raises(InputError, match="M has 5"):
        contrast({"H": ["upon " * 999], "M": ["short"]}, WORDS)
