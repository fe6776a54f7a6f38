"""Hashes of stretches of letters, the same whatever the case, spacing, accents and numbers."""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from whosehand.arrays import Array
from whosehand.parallel import batches, run_tasks

SHINGLE = 24
"""Letters in a shingle: about five English words. A Chinese or Korean character counts as two."""
STRIDE = SHINGLE - 8
"""A shingle is sampled at least once in so many letters, and on average twice."""
SHORTEST_SENTENCE, LONGEST_SENTENCE = 14, 100
SENTENCE_ENDS = "\n.!?…。！？؟।"

_BATCH = 1 << 17
_MIX = np.uint64(0x9E3779B97F4A7C15)
_DROPPED, _END, _FIRST_LETTER, _FIRST_WIDE, _UNSEEN = 0, 1, 2, 160, 255
_CODES = np.full(1 << 16, _UNSEEN, np.uint8)
"""For each character, filled in when it is first met."""


class Stretches(NamedTuple):
    """In order of place. Places count letters, through all the texts in turn."""

    hashes: Array
    starts: Array
    ends: Array

    def chosen(self, which: Array) -> Stretches:
        return Stretches(self.hashes[which], self.starts[which], self.ends[which])

    def moved(self, offset: np.integer) -> Stretches:
        """The places take the offset's type."""
        places = (np.add(own, offset, dtype=offset.dtype) for own in (self.starts, self.ends))
        return Stretches(self.hashes, *places)


class Sample(NamedTuple):
    shingles: Stretches
    sentences: Stretches
    """The short sentences and lines, each whole."""
    bounds: Array
    """Where each text starts, and last of all where they end."""
    letters: bytes

    @classmethod
    def of(cls, texts: Sequence[str]) -> Sample:
        shingles, sentences, spelt = [], [], []
        bounds: list[Array] = [np.zeros(1, np.intp)]
        place = np.int32 if sum(map(len, texts)) < 1 << 30 else np.int64
        for part in run_tasks(cls._of_batch, batches(texts or [""]), "Sifting"):
            done = place(bounds[-1][-1])
            shingles.append(part.shingles.moved(done))
            sentences.append(part.sentences.moved(done))
            spelt.append(part.letters)
            bounds.append(part.bounds[1:] + done)
        letters = b"".join([*spelt, bytes(8)])
        return cls(_joined(shingles), _joined(sentences), np.concatenate(bounds), letters)

    @classmethod
    def _of_batch(cls, texts: Sequence[str]) -> Sample:
        batch = [_coded(text) + bytes([_END]) for text in texts]
        coded = b"".join(batch)
        ends = np.flatnonzero(np.frombuffer(coded, np.uint8) == _END)
        text_ends = ends.searchsorted(np.cumsum([len(text) for text in batch]) - 1)
        ends -= np.arange(len(ends))
        letters = coded.replace(bytes([_END]), b"") + bytes(SHINGLE + 8)
        return cls(
            _hashed(letters, *_shingles(letters, ends[text_ends])),
            _hashed(letters, *_sentences(ends)),
            np.append(0, ends[text_ends]),
            letters[: ends[-1]],
        )

    def fringes(self, starts: Array, ends: Array) -> Stretches:
        """Every shingle that reaches just past these bounds, where the sample may have a gap."""
        steps, texts = np.arange(1, STRIDE + 1), self.texts_at(starts)[:, None]
        places = np.hstack([starts[:, None] - steps, ends[:, None] - SHINGLE + steps])
        inside = (places >= self.bounds[texts]) & (places + SHINGLE <= self.bounds[texts + 1])
        places = np.unique(places[inside])
        return _hashed(self.letters, places, places + SHINGLE).moved(starts.dtype.type(0))

    def texts_at(self, starts: Array) -> Array:
        return self.bounds.searchsorted(starts, "right") - 1


def letter_places(text: str) -> Array:
    """Where in the text each of its letters stands."""
    if text.isascii():
        codes = np.frombuffer(text.encode().translate(_ascii_codes()[0]), np.uint8)
        return np.flatnonzero(codes >= _FIRST_LETTER)
    codes = _codes(text)
    places = np.flatnonzero(codes >= _FIRST_LETTER)
    is_wide = codes[places] >= _FIRST_WIDE
    return places.repeat(1 + is_wide) if is_wide.any() else places


def merged(one: Stretches, other: Stretches) -> Stretches:
    both = _joined([one, other])
    return both.chosen(both.starts.argsort(kind="stable"))


def _joined(parts: list[Stretches]) -> Stretches:
    return Stretches(*map(np.concatenate, zip(*parts, strict=True)))


def _coded(text: str) -> bytes:
    if text.isascii():
        return text.encode().translate(*_ascii_codes())
    if len(text) > _BATCH:
        return b"".join(_coded(text[at : at + _BATCH]) for at in range(0, len(text), _BATCH))
    codes = _codes(text)
    codes = codes.compress(codes != _DROPPED)
    is_wide = codes >= _FIRST_WIDE
    return (codes.repeat(1 + is_wide) if is_wide.any() else codes).tobytes()


@cache
def _ascii_codes() -> tuple[bytes, bytes]:
    codes = bytes(_code(chr(number)) for number in range(256))
    return codes, bytes(number for number in range(128) if codes[number] == _DROPPED)


def _codes(text: str) -> Array:
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    codes = _CODES.take(points, mode="clip")
    if codes.max() == _UNSEEN:
        for point in np.unique(points[codes == _UNSEEN].clip(max=0xFFFF)).tolist():
            _CODES[point] = _code(chr(point))
        codes = _CODES.take(points, mode="clip")
    return codes


def _code(character: str) -> int:
    if character in SENTENCE_ENDS:
        return _END
    if not character.isalpha() or character == "\N{ARABIC TATWEEL}":
        return _DROPPED
    if unicodedata.east_asian_width(character) in ("W", "F", "H"):  # Chinese, Japanese, Korean
        return _FIRST_WIDE + ord(character) % (_UNSEEN - _FIRST_WIDE)
    base = unicodedata.normalize("NFKD", character.upper().casefold())[0]
    return _FIRST_LETTER + ord(base) % (_FIRST_WIDE - _FIRST_LETTER - 1)


def _shingles(letters: bytes, text_ends: Array) -> tuple[Array, Array]:
    """Closed syncmers (Edgar 2021): those whose least eight letters come first or last.

    Its own letters decide, so every copy of a passage samples the same ones.
    """
    eights = np.frombuffer(letters, np.uint8)
    for step, factor in ((1, 5), (2, 29), (4, 113)):
        eights = eights[:-step] * np.uint8(factor) + eights[step:]
    least = eights
    for step in (1, 2, 4, 8, 1):
        least = np.minimum(least[:-step], least[step:])
    is_sampled = (least == eights[:-STRIDE]) | (least == eights[STRIDE:])
    is_sampled[text_ends[-1] :] = False
    is_sampled[(text_ends[:, None] - np.arange(1, SHINGLE)).clip(min=0)] = False
    starts = np.flatnonzero(is_sampled)
    return starts, starts + SHINGLE


def _sentences(ends: Array) -> tuple[Array, Array]:
    sizes = np.diff(ends, prepend=0)
    is_short = (sizes >= SHORTEST_SENTENCE) & (sizes <= LONGEST_SENTENCE)
    return (ends - sizes)[is_short], ends[is_short]


def _hashed(letters: bytes, starts: Array, ends: Array) -> Stretches:
    """A hash of the length, and of the first, middle and last eight letters."""
    eights = np.ndarray(len(letters) - 7, "<u8", letters, strides=(1,))
    hashes = (ends - starts).astype(np.uint64)
    for places in (starts, (starts + ends >> 1) - 4, ends - 8):
        hashes ^= eights[places]
        hashes *= _MIX
        hashes ^= hashes >> np.uint64(32)
    return Stretches(hashes, starts, ends)
