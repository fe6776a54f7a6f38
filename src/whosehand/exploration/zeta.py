"""Craig's Zeta: features by how steadily one author uses them and another does not.

After Craig and Kinney (2009), less one, so that it runs from -1 to 1.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from whosehand.arrays import Array, count_keys, values_of
from whosehand.decisions.windows import windows
from whosehand.errors import InputError
from whosehand.features.display import as_spelt
from whosehand.features.frequencies import count_each
from whosehand.features.spec import NgramSpec
from whosehand.results.exploration import Marker, Zeta

_LONGEST_SEGMENT = 12_000  # about Craig's 2,000 words
_FEWEST_SEGMENTS = 10
SHORTEST = 2000
_MARKERS = 100


def contrast(texts: Mapping[str, Sequence[str]], spec: NgramSpec) -> Zeta:
    """`texts` holds those of two authors."""
    joined = {author: "\n".join(own) for author, own in texts.items()}
    least, author = min((len(text), author) for author, text in joined.items())
    if least < SHORTEST:
        raise InputError(
            f"Zeta needs {SHORTEST:,} characters by each author, but {author} has {least:,}. "
            "Add texts, or leave --zeta out."
        )
    size = min(_LONGEST_SEGMENT, least // _FEWEST_SEGMENTS // 100 * 100)
    (first, *ones), (second, *others) = (_spread(text, size, spec) for text in joined.values())
    keys = np.union1d(ones[0], others[0])
    shares = np.array([values_of(keys, *ones), values_of(keys, *others)])
    zetas = shares[0] - shares[1]

    def markers(sign: int) -> tuple[Marker, ...]:
        best = np.argsort(-sign * zetas, kind="stable")[:_MARKERS]
        best = best[sign * zetas[best] > 0]
        columns = (zetas[best].tolist(), *shares[:, best].tolist())
        return tuple(
            map(Marker, as_spelt(keys[best], spec, joined.values()), *columns, strict=True)
        )

    one, other = joined
    return Zeta((one, other), size, (first, second), markers(1), markers(-1))


def _spread(text: str, size: int, spec: NgramSpec) -> tuple[int, Array, Array]:
    """The number of segments, their features, and the share of segments that hold each."""
    whole = text[: len(text) // size * size]
    counted = count_each([whole[start:end] for start, end in windows(whole, size, size)], spec)
    keys, holders = count_keys(np.concatenate([counts.keys for counts in counted]))
    return len(counted), keys, holders / len(counted)
