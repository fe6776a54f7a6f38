"""Text as an array of numbered symbols: characters, letters with their marks, or words."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from whosehand.arrays import Array, ranges
from whosehand.features.windows import KEY_BYTES, packed


def code_points(text: str) -> Array:
    if text.isascii():
        return np.frombuffer(text.encode("ascii"), np.uint8)
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def text_of(points: Array) -> str:
    return points.astype("<u4", copy=False).tobytes().decode("utf-32-le", "surrogatepass")


@dataclass(frozen=True)
class Spelling:
    """A sequence of symbols, each an index into a sorted alphabet."""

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
        seen[points[points >= 128]] = True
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
        """The sequence of these spans, which hold no space.

        Most fit in an integer, so one sort finds their repeats and few become Python strings.
        """
        size, lengths = self.symbols.itemsize, ends - starts
        data = self.symbols.astype(self.symbols.dtype.newbyteorder(">"), copy=False).tobytes()
        keys = packed(data + bytes(KEY_BYTES), KEY_BYTES, size, starts)
        spare = (8 * np.maximum(KEY_BYTES - size * lengths, 0)).astype(np.uint64)
        keys >>= spare
        keys <<= spare
        # Each long span stands for itself, under a key that begins as none of the others can.
        long = np.flatnonzero(size * lengths > KEY_BYTES)
        keys[long] = long + 1
        distinct, numbers = np.unique(keys, return_inverse=True)
        examples = np.empty(len(distinct), np.intp)
        examples[numbers] = np.arange(len(keys))
        symbols = self.symbols.take(ranges(starts[examples], lengths[examples] + 1), mode="clip")
        symbols[(lengths[examples] + 1).cumsum() - 1] = self.alphabet.index(" ")
        found = Spelling.of_tokens(Spelling(symbols, self.alphabet).text().split(" ")[:-1])
        return Spelling(found.symbols.take(numbers), found.alphabet)

    def text(self) -> str:
        alphabet = np.array(self.alphabet)
        points = alphabet.take(self.symbols).view(np.uint32)
        # NumPy pads shorter strings with zeros.
        return text_of(points if alphabet.dtype == "U1" else points[points != 0])
