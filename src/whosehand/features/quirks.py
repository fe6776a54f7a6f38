"""Letters, spellings and words that one author's known texts have out of all proportion.

A scanner that reads e as c, a keyboard with other letters, or leftover markup would each tell one
author's texts apart. They are found by their effect, with no list of them, and folded away for all.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations

import numpy as np

from whosehand.arrays import Array, count_keys
from whosehand.features.folding import Folding
from whosehand.features.passages import evenly, excerpted
from whosehand.features.spelling import Spelling
from whosehand.features.tokens import Spelled

_DISPROPORTION = 12
"""How many times the others' rate, or how small a fraction of it."""
_LEAST_USES = 12
_LEAST_LETTER_SHARE, _LEAST_WORD_SHARE = 0.003, 0.01
_MOST_DELETED = 0.6
"""Of all letters. More than this is another script, and no quirk."""
_LEAST_PAIRED = 0.75
_COMMON = 500
"""Words whose other spellings are looked for."""
_LEAST_RESPELLED, _LEAST_COVERED = 5, 0.3
"""Common words that one edit must touch: in number, and as a share of the uses it could touch."""
_PARTS, _LEAST_PARTS = 8, 6
"""A word that is all over one author's texts, and nobody else's, may be a transcriber's."""
_ROUNDS = 8
_SAMPLE, _UNSPACED_SAMPLE = 30_000, 8000
"""Characters of each author."""


def sampled(authors: Sequence[Sequence[str]], unspaced: bool) -> Spelled:
    """Some of each author's flattened works, in plain letters, as one piece."""
    most = _UNSPACED_SAMPLE if unspaced else _SAMPLE
    chosen = (evenly(works, most // 100) for works in authors)
    samples = [" ".join(excerpted(work, most // len(own)) for work in own) for own in chosen]
    return Folding(unspaced).spelled(samples)


def learn_folding(text: Spelled, unspaced: bool) -> Folding:
    """From the authors' `sampled` texts."""
    rewrites: list[list[str]] = []
    for _ in range(_ROUNDS):
        if not (found := _respellings(text, unspaced) or _odd_letters(text)):
            break
        rewrites += found
        text = Spelled.of(Folding(unspaced, found).rewritten(text.characters.text()), unspaced)
    folding = Folding(unspaced, rewrites)
    if unspaced:
        return folding
    words, uses, sizes = _uses(text.tokens, text.lengths(text.starts), _LEAST_PARTS)
    is_private = _usual(uses, sizes, unseen=0) == 0
    odd = _disproportionate(uses, sizes, _LEAST_WORD_SHARE)
    odd |= is_private & (_parts_holding(text) >= _LEAST_PARTS).any(axis=0)
    is_language = uses[:, odd].sum() > _MOST_DELETED / 4 * sizes.sum()
    return folding if is_language else replace(folding, dropped=words[odd].tolist())


def _uses(spelling: Spelling, lengths: Array, least: int) -> tuple[Array, Array, Array]:
    """The symbols used `least` times, their uses with authors in rows, and each author's total."""
    kept = np.bincount(spelling.symbols, minlength=len(spelling.alphabet)) >= least
    columns, width = kept.cumsum() * kept, int(kept.sum()) + 1
    parts = np.split(spelling.symbols, lengths.cumsum()[:-1])
    uses = np.array([np.bincount(columns.take(own), minlength=width)[1:] for own in parts])
    return np.array(spelling.alphabet, object)[kept], uses, np.maximum(lengths, 1)


def _parts_holding(text: Spelled) -> Array:
    """For the words of `_uses`, with authors in rows: how many parts of the sample have each."""
    lengths, symbols = text.lengths(text.starts), text.tokens.symbols.astype(np.int64)
    owners = np.arange(len(lengths)).repeat(lengths)
    places = np.arange(len(owners)) - (lengths.cumsum() - lengths)[owners]
    cells = (symbols * len(lengths) + owners) * _PARTS + places * _PARTS // lengths[owners]
    kept = np.bincount(symbols) >= _LEAST_PARTS
    words, owners = np.divmod(count_keys(cells[kept[symbols]])[0] // _PARTS, len(lengths))
    cells = owners * kept.sum() + (kept.cumsum() - 1)[words]
    return np.bincount(cells, minlength=len(lengths) * kept.sum()).reshape(len(lengths), -1)


def _usual(uses: Array, sizes: Array, unseen: float = 0.5) -> Array:
    """Each symbol's rate without its heaviest users, who may share an edition."""
    rates = np.divide(uses.T, sizes, order="C")
    heaviest = np.empty((min((len(sizes) + 3) // 4, 3), len(rates)), np.intp)
    for row in heaviest:
        row[:] = rates.argmax(axis=1)
        rates[np.arange(len(row)), row] = -1
    rest = uses.sum(axis=0) - np.take_along_axis(uses, heaviest, axis=0).sum(axis=0)
    usual: Array = (rest + unseen) / np.maximum(sizes.sum() - sizes[heaviest].sum(axis=0), 1)
    return usual


def _disproportionate(uses: Array, sizes: Array, least_share: float) -> Array:
    """For each symbol, whether some author has far too many of it, or far too few."""
    least = np.maximum(_LEAST_USES, least_share * sizes)[:, None]
    odd = np.asarray((uses >= least_share * sizes[:, None]).any(axis=0))
    uses = uses[:, odd]  # the few that are common enough in someone's texts
    too_many: Array = _DISPROPORTION * _usual(uses, sizes) * sizes[:, None]
    excess = uses >= np.maximum(least, too_many)
    expected = np.median(uses / sizes[:, None], axis=0) * sizes[:, None]
    lack = expected >= np.maximum(4 * least, _DISPROPORTION * uses)
    odd[odd.nonzero()] = (excess | lack).any(axis=0)
    return odd


def _odd_letters(text: Spelled) -> list[list[str]]:
    """Deleting both a letter and its stand-in makes the texts agree again."""
    letters, uses, sizes = _uses(text.characters, np.diff(text.breaks, prepend=-1), _LEAST_USES)
    odd = _disproportionate(uses, sizes, _LEAST_LETTER_SHARE) & (letters > " ")
    if (uses[:, odd].sum(axis=1) > _MOST_DELETED * sizes).any():
        return []
    surplus = uses - np.median(uses / sizes[:, None], axis=0) * sizes[:, None]
    surplus[:, letters <= " "] = 0
    rewrites = []
    for letter in np.flatnonzero(odd).tolist():
        # A missing letter may have been typed as an ordinary one, which it then becomes.
        author = (surplus[:, letter] / sizes).argmin()
        own = surplus[author]
        is_missing = -own[letter] >= _DISPROPORTION * (uses[author, letter] + 2)
        stand_in = int(np.abs(own + own[letter]).argmin())
        merges = is_missing and not odd[stand_in] and own[stand_in] > -own[letter] / 2
        rewrites.append([letters[letter], letters[stand_in] if merges else ""])
        if merges:
            pieces = text.characters.text().split("\n")
            pair = _typed_as_two(pieces[author], letters[own > -own[letter] / 2], -own[letter])
            rewrites += [[pair, letters[stand_in]]] if pair and letters[stand_in] in pair else []
    return rewrites


def _typed_as_two(sample: str, surplus: Array, missing: float) -> str | None:
    """Two letters in surplus that stand together about as often as another is missing."""
    pair = max(map("".join, permutations(surplus, 2)), key=sample.count, default=None)
    return pair if pair and sample.count(pair) > _LEAST_PAIRED * missing else None


def _respellings(text: Spelled, unspaced: bool) -> list[list[str]]:
    """Each edit that turns several common words into words that only one author has."""
    tokens, starts = text.tokens, text.starts
    if unspaced:  # three letters stand for a word
        starts = starts[text.breaks[text.breaks.searchsorted(starts)] - starts >= 3]
        tokens = text.characters.tokens(starts, starts + 3)
    words, uses, sizes = _uses(tokens, text.lengths(starts), 2)
    usual = _usual(uses, sizes, unseen=0.25)  # no one word need tell, since several must agree
    commonest = np.argsort(-usual, kind="stable")[:_COMMON]
    common = dict(zip(words[commonest], usual[commonest].tolist(), strict=True))
    holders: dict[str, dict[str, float]] = defaultdict(dict)
    for word, rate in common.items():
        for _, middle, _ in _cuts(word):
            # Many scripts give a letter another form at a word's end, as with the long s.
            holders[middle][word] = rate * (middle in word[:-1])
    frames: dict[str, dict[str, list[tuple[str, str]]]] = {}
    for word in common:
        for head, middle, tail in _cuts(word):
            tails = frames.setdefault(head, {})
            if len(holders[middle]) >= _LEAST_RESPELLED:
                tails.setdefault(tail, []).append((middle, word))

    @cache
    def origins(odd: str) -> list[tuple[str, str, str]]:
        """The common words one edit away, each with its own letters and the odd ones."""
        found = []
        for start in range(len(odd) + 1):
            if (tails := frames.get(odd[:start])) is None:
                break
            for end in range(start, min(start + 2, len(odd)) + 1) if tails else ():
                for middle, word in tails.get(odd[end:], ()):
                    if len(middle) < 2 or end == start + 1:
                        found.append((word, middle, odd[start:end]))
        return found

    rewrites: list[list[str]] = []
    for own, size in zip(uses, sizes.tolist(), strict=True):
        respelled: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
        is_odd = own >= np.maximum(2, _DISPROPORTION * usual * size)
        for odd, times in zip(words[is_odd].tolist(), own[is_odd].tolist(), strict=True):
            for word, middle, spelling in origins(odd):
                # It takes that word's place, and so cannot be much the commoner.
                if times <= 3 * common[word] * size:
                    respelled[middle, spelling][word] = common[word]
        covered = {
            edit: rate
            for edit, found in respelled.items()
            if len(found) >= _LEAST_RESPELLED
            and (rate := sum(found.values())) >= _LEAST_COVERED * sum(holders[edit[0]].values())
        }
        if covered:
            # The longer spelling becomes the shorter: rn becomes m, whichever was misread.
            rewrite = sorted(max(covered, key=covered.__getitem__), key=len)[::-1]
            rewrites += [] if rewrite in rewrites else [rewrite]
    return rewrites


def _cuts(word: str) -> Iterator[tuple[str, str, str]]:
    """Every way to take one or two letters out of a word: what is before, they, and the rest."""
    for start in range(len(word) + 1):
        for end in range(start + 1, min(start + 2, len(word)) + 1):
            yield word[:start], word[start:end], word[end:]
