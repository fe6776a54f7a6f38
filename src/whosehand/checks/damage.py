"""Words broken at random, by a scanner, a PDF's spacing or a keyboard, with no dictionary.

No rule undoes such damage, and a damaged text resembles whichever author's texts are damaged too.
It shows as strange words that are two common words run together, or one slip from a common word.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress, pairwise
from operator import add
from statistics import median_low

import numpy as np

from whosehand.arrays import Array
from whosehand.cleaning.garbling import lost_letters
from whosehand.corpus import Document, Finding
from whosehand.features.letters import lacks_spaces, spaced_words
from whosehand.features.passages import dealt
from whosehand.wording import listed

_COMMON, _CROWDS = 300, 8
_ALL_CHARACTERS, _MOST_CHARACTERS, _LEAST_CHARACTERS = 600_000, 24_000, 3000
_LEAST_WORDS, _LEAST_BROKEN, _LONGEST_WORD = 300, 6, 30
_LEAST_IN_ALL = 4000
"""Fewer words make too poor a dictionary."""
_EXCESS = (0.03, 0.04, 0.005)
"""Over the median author's share of words: run together; broken in any way; with a lost letter."""
_LEAST_RATIO = 2
"""Little text, or many endings, makes sound words look broken for all authors alike."""
_BROKEN = "many words misspelt, split or run together"
_REMEDY = (
    "If a scanner or a conversion did this, use a better copy. If the slips are the writer's own, "
    "leave them, and compare with others who write so."
)
_EXAMPLES, _PET = 3, 2


@dataclass(frozen=True, eq=False)
class Damage:
    authors: tuple[str, ...]
    """Those whose known texts are damaged."""
    words: tuple[str, ...]
    """What two authors or more have, the most widespread first."""
    limits: tuple[float, ...]
    """For each share, halfway from the median author to the least damaged of `authors`."""
    examples: tuple[str, ...] = ()

    @classmethod
    def of(cls, texts: Mapping[str, Sequence[str]]) -> Damage | None:
        """None unless some authors' texts are much more damaged than most."""
        size = min(max(_ALL_CHARACTERS // max(len(texts), 1), _LEAST_CHARACTERS), _MOST_CHARACTERS)
        middles = {author: _middles(own, size) for author, own in texts.items()}
        samples = {author: _words(text) for author, text in middles.items()}
        samples = {author: words for author, words in samples.items() if len(words) >= _LEAST_WORDS}
        lost = [lost_letters(middles[author]) / len(words) for author, words in samples.items()]
        if len(samples) < 2:
            return None
        # An author with more text than the rest would have more words that nobody shares.
        usual_length = median_low(map(len, samples.values()))
        samples = {author: words[:usual_length] for author, words in samples.items()}
        if sum(map(len, samples.values())) < _LEAST_IN_ALL:
            return None
        counts = list(map(Counter, samples.values()))
        users = Counter(chain.from_iterable(counts))
        uses = {word: 0 for word, authors in users.items() if authors > 1}
        for own in counts:
            for word in own.keys() & uses.keys():
                uses[word] += own[word]
        shared = sorted(uses, key=lambda word: (-users[word], -uses[word]))
        lexicon = _Lexicon(shared)
        pairs = zip(samples.values(), counts, strict=True)
        shares = np.array([lexicon.broken(words, own) / len(words) for words, own in pairs])
        shares = np.column_stack([shares, lost])
        usual = np.quantile(shares, 0.5, axis=0, method="lower")
        chance = np.sqrt(usual / usual_length)
        is_damaged = shares > np.maximum(usual + _EXCESS, _LEAST_RATIO * (usual + chance))
        if not is_damaged.any():
            return None
        limits = (usual + np.where(is_damaged, shares, 2).min(axis=0)) / 2
        damaged = is_damaged.any(axis=1)
        examples = lexicon.examples(sum(compress(counts, damaged), Counter[str]()))
        return cls(
            tuple(compress(samples, damaged)), tuple(shared), tuple(limits.tolist()), examples
        )

    @classmethod
    def beside(cls, texts: Mapping[str, Sequence[str]], others: Sequence[str]) -> Damage | None:
        """With other people's texts to show what is usual, as a lone suspect's cannot."""
        distinct = list(dict.fromkeys(others))
        number = min(_CROWDS, sum(map(len, distinct)) // _LEAST_CHARACTERS)
        # No author's name begins with a line end.
        crowds = {f"\n{place}": own for place, own in enumerate(dealt(distinct, number))}
        found = cls.of({**texts, **crowds})
        if found and (authors := tuple(author for author in found.authors if author in texts)):
            return replace(found, authors=authors)
        return None

    def finding(self) -> Finding:
        message = f"The texts of {listed(self.authors)} have {_BROKEN}, as a scanner leaves them."
        if self.examples:
            message += f" The commonest are {listed(list(map(repr, self.examples)))}."
        return Finding("damaged", "warning", message, _REMEDY)

    def shared_by(self, document: Document) -> Finding | None:
        """If so, this questioned text's likeness to `authors` shows nothing."""
        words = _words(text := _middles([document.text], _MOST_CHARACTERS))
        least = np.maximum(np.multiply(self.limits, len(words)), _LEAST_BROKEN)
        found = np.append(self._lexicon.broken(words, Counter(words)), lost_letters(text))
        if (found < least).all():
            return None
        message = (
            f"{document.id} has {_BROKEN}, as have the texts of {listed(self.authors)}. "
            "That alone would make them alike."
        )
        return Finding("shared_damage", "warning", message, _REMEDY, (document.id,))

    @cached_property
    def _lexicon(self) -> _Lexicon:
        return _Lexicon(self.words)


class _Lexicon:
    def __init__(self, words: Sequence[str]) -> None:
        self._known, self._common = set(words), set(words[:_COMMON])
        self._near = self._common.union(*(_shortened(w) for w in self._common if len(w) > 2))
        self._heads = {(word[:3], len(word) + 1) for word in self._near}
        self._tails = {word[2:] for word in self._near}
        self._lengths: dict[str, set[int]] = {}
        """Of the common words that may open a word with these two letters."""
        for word in self._common:
            self._lengths.setdefault(word[:2], {1}).add(len(word))

    def broken(self, words: list[str], counts: Counter[str]) -> Array:
        """How many words are run together; and how many are that, misspelt or split."""
        common, (fused, misspelt) = self._common, self._strange(counts)
        are_halves = map(common.__contains__, map(add, words, words[1:], strict=False))
        split = sum(not common.issuperset(pair) for pair in compress(pairwise(words), are_halves))
        return np.array([fused.total(), fused.total() + misspelt.total() + split])

    def examples(self, counts: Counter[str]) -> tuple[str, ...]:
        strange = add(*self._strange(counts))
        return tuple(sorted(strange, key=lambda word: (-strange[word], word))[:_EXAMPLES])

    def _strange(self, counts: Counter[str]) -> tuple[Counter[str], Counter[str]]:
        """The words that are run together, and those that are misspelt."""
        common, near = self._common, self._near
        fused, misspelt = Counter[str](), Counter[str]()
        for word in counts.keys() - self._known:
            if len(word) > _LONGEST_WORD:
                continue
            for at in self._lengths.get(word[:2], (1,)):
                if word[at:] in common and word[:at] in common:
                    fused[word] = counts[word]
                    break
            else:
                # A lost letter leaves either the first three or the rest as they were.
                may_be = (word[:3], len(word)) in self._heads or word[3:] in self._tails
                if word in near or (may_be and not near.isdisjoint(_shortened(word))):
                    misspelt[word] = counts[word]
        return _without_pet_word(fused), _without_pet_word(misspelt)


def _without_pet_word(counts: Counter[str]) -> Counter[str]:
    """Damage is spread over many words. One alone, such as initials under each mail, is a habit."""
    leaders = counts.most_common(2)
    if len(leaders) == 1 or (leaders and leaders[0][1] > _PET * leaders[1][1]):
        del counts[leaders[0][0]]
    return counts


def _shortened(word: str) -> list[str]:
    return [word[:at] + word[at + 1 :] for at in range(len(word))]


def _middles(texts: Sequence[str], characters: int) -> str:
    """From the middle of texts spread over all, since front matter is not like the rest."""
    chosen = texts[:: len(texts) // 200 + 1]
    each = max(characters // max(len(chosen), 1), 100)
    return " ".join(text[max((len(text) - each) // 2, 0) :][:each] for text in chosen)


def _words(sample: str) -> list[str]:
    """Without contractions, whose halves would pass for split words."""
    if lacks_spaces(sample[:2000]):
        return []
    if "'" in sample or "’" in sample:
        sample = " ".join([word for word in sample.split() if "'" not in word and "’" not in word])
    return spaced_words(sample)
