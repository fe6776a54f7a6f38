"""Which of the commonest n-grams to count, and in what samples: stylo's settings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import ClassVar, NamedTuple

import numpy as np

from whosehand.arrays import Array, run_bounds
from whosehand.errors import OptionError, require_whole_number
from whosehand.features.counting import Counts
from whosehand.features.frequencies import pooled
from whosehand.features.letters import INVISIBLE, Kind, kinds_of, lacks_spaces, words
from whosehand.features.spec import NgramSettings, NgramSpec
from whosehand.features.spelling import Spelling
from whosehand.options import flag


class Ranked(NamedTuple):
    """Features in the order in which they are taken."""

    keys: Array
    holders: Array
    """The percentage of the texts in which each occurs."""

    def top(self, L: int, culling: float | None) -> Array:
        """The first L of those that `culling` percent of the texts hold (Hoover 2004)."""
        keys: Array = self.keys[self.holders >= (culling or 0) - 1e-9][:L]
        if len(self.keys) and not len(keys):
            raise OptionError(
                f"--culling {culling:g} leaves nothing to count: the most widespread feature is "
                f"in {int(self.holders.max())}% of the texts. Give a lower level.",
                "culling",
            )
        return keys


@dataclass(frozen=True)
class Selection(NgramSettings):
    default: ClassVar[NgramSpec] = NgramSpec(1, "word")

    L: int = 1000
    culling: float | None = None
    word_list: Sequence[str] | None = field(default=None, repr=False)
    """Taken in its own order, in place of the commonest words."""
    stop_words: Sequence[str] | None = field(default=None, repr=False)
    sample_size: int | None = None

    def __post_init__(self) -> None:
        require_whole_number("-L", self.L)
        super().__post_init__()
        for option in ("word_list", "stop_words"):
            if getattr(self, option) is not None and self.spec != Selection.default:
                raise OptionError(
                    f"{flag(option)} lists single words, so it would be ignored for {self.spec}. "
                    "Leave it out, or give --unit word -n 1.",
                    option,
                )

    def chosen(self, counted: Sequence[Counts]) -> Array:
        return self.ranked(counted, with_holders=bool(self.culling)).top(self.L, self.culling)

    def ranked(
        self, counted: Sequence[Counts], names: Array | None = None, with_holders: bool = True
    ) -> Ranked:
        """With `names`, the counts' keys are places in it."""
        together = pooled(counted)
        holders = np.zeros(len(together))
        for counts in counted if with_holders else ():
            holders[together.keys.searchsorted(counts.keys)] += 1
        order = together.ranking()
        keys = together.keys[order]
        kept = self.allowed(keys if names is None else names[keys])
        return Ranked(keys[kept], 100 * holders[order[kept]] / len(counted))

    def allowed(self, names: Array) -> Array:
        """The places of the case-folded `names` that the lists let through, in order of taking."""
        if self.word_list is None and self.stop_words is None:
            return np.arange(len(names))
        places = {name: place for place, name in enumerate(names.tolist())}
        wanted = places if self.word_list is None else dict.fromkeys(_folded(self.word_list))
        stopped = set(_folded(self.stop_words or ()))
        kept = [places[name] for name in wanted if name in places and name not in stopped]
        if places and not kept:
            option = "word_list" if places.keys().isdisjoint(wanted) else "stop_words"
            raise OptionError(
                f"{flag(option)} leaves none of the texts' words to count. Check that it is the "
                "right list, in the texts' language and script.",
                option,
            )
        return np.array(kept, np.intp)

    def samples(self, text: str) -> list[str]:
        """Runs of `sample_size` words, without the shorter rest. With no size, the whole text."""
        if self.sample_size is None:
            return [text]
        bounds = np.append(_word_starts(text), len(text))[:: self.sample_size].tolist()
        return [text[start:end] for start, end in pairwise(bounds)]


def _folded(entries: Sequence[str]) -> list[str]:
    return words("\n".join(entries))


def _word_starts(text: str) -> Array:
    spelling = Spelling.of_text(f" {text} ")
    kinds = kinds_of(spelling)
    joiners = spelling.per_symbol([symbol in INVISIBLE for symbol in spelling.alphabet])
    starts = run_bounds((kinds >= Kind.MARK) | joiners.astype(bool))[1:-1:2]
    if lacks_spaces(text):
        starts = np.union1d(starts, np.flatnonzero(kinds == Kind.UNSPACED_LETTER))
    return starts - 1
