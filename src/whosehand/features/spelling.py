"""Text as an array of numbered symbols: characters, letters with their marks, or words."""

from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array, hash_ranks, ranges
from whosehand.features.windows import KEY_BYTES


def code_points(text: str) -> Array:
    if text.isascii():
        return np.frombuffer(text.encode("ascii"), np.uint8)
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def text_of(points: Array) -> str:
    return points.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


@dataclass(frozen=True)
class Spelling:
    """A sequence of symbols, each an index into an alphabet, which is as a rule sorted."""

    symbols: Array
    alphabet: list[str]

    @classmethod
    def of_text(cls, text: str) -> Spelling:
        points = code_points(text)
        ascii_only = points.dtype == np.uint8
        if ascii_only:
            return cls(points, [chr(point) for point in range(128)])
        seen = np.zeros(int(points.max()) + 1, bool)
        seen[:128] = True
        seen[points.compress(points >= 128).astype(np.intp)] = True
        present = seen.nonzero()[0]
        numbers = np.zeros(len(seen), np.min_scalar_type(len(present)))
        numbers[present] = np.arange(len(present))
        return cls(numbers.take(points), list(text_of(present)))

    @classmethod
    def of_tokens(cls, tokens: list[str]) -> Spelling:
        alphabet = sorted(set(tokens))
        numbers = dict(zip(alphabet, range(len(alphabet)), strict=True))
        dtype = np.min_scalar_type(len(alphabet))
        return cls(np.fromiter(map(numbers.__getitem__, tokens), dtype, len(tokens)), alphabet)

    def respelled(self, replacements: list[str]) -> Spelling:
        """With each entry of the alphabet replaced. Equal replacements become one symbol."""
        renamed = Spelling.of_tokens(replacements)
        return Spelling(renamed.symbols.take(self.symbols), renamed.alphabet)

    def per_symbol(self, values: list[int], dtype: type = np.uint8) -> Array:
        """Spread one value for each entry of the alphabet over the sequence."""
        return np.array(values, dtype).take(self.symbols)

    def tokens(self, starts: Array, ends: Array) -> Spelling:
        """The sequence of these spans, which hold no space. Its alphabet is in no order.

        One sort of the spans' keys finds their repeats, so that few become Python strings.
        """
        numbers, distinct = hash_ranks(self._keys(starts, ends))
        examples = np.empty(distinct, np.intp)
        examples[numbers] = np.arange(len(numbers))
        lengths = ends[examples] - starts[examples] + 1
        symbols = self.symbols.take(ranges(starts[examples], lengths), mode="clip")
        symbols[lengths.cumsum() - 1] = self.alphabet.index(" ")
        alphabet = Spelling(symbols, self.alphabet).text().split(" ")[:-1]
        return Spelling(numbers.astype(np.min_scalar_type(len(alphabet))), alphabet)

    def _keys(self, starts: Array, ends: Array) -> Array:
        """Each span's symbols and length, mixed into 64 bits, eight bytes at a time."""
        size = self.symbols.itemsize
        data = self.symbols.tobytes() + bytes(KEY_BYTES)
        eights = np.ndarray(len(self.symbols) + 1, "<u8", data, strides=(size,))
        left = size * (ends - starts)
        keys: Array = _mixed(np.arange(left.max(initial=0) + 1, dtype=np.uint64)).take(left)
        rows: Array | slice = slice(None)
        while len(left):
            spare = (8 * np.maximum(KEY_BYTES - left, 0)).astype(np.uint64)
            keys[rows] = _mixed(keys[rows] ^ eights[starts] << spare)
            longer = np.flatnonzero(left > KEY_BYTES)
            rows = longer if isinstance(rows, slice) else rows[longer]
            starts, left = starts[longer] + KEY_BYTES // size, left[longer] - KEY_BYTES
        return keys

    def text(self) -> str:
        alphabet = np.array(self.alphabet)
        points = alphabet.take(self.symbols).view(np.uint32)
        # NumPy pads shorter strings with zeros.
        return text_of(points if alphabet.dtype == "U1" else points[points != 0])


def _mixed(keys: Array) -> Array:
    for _ in range(2):  # so that every bit moves every other
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(32)
    return keys
