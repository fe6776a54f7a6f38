"""Which habits of a text speak for an author, and which against, among other writers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, pairwise

import numpy as np

from whosehand.arrays import Array
from whosehand.decisions.explanation import example_at
from whosehand.decisions.habit_counts import Counts, counted_habits, passages_of
from whosehand.features.habits import CAPITAL, LOWER, PATTERN, Wording, bare
from whosehand.features.letters import are_unspaced
from whosehand.features.passages import evenly, excerpted
from whosehand.parallel import run_tasks
from whosehand.results.explanation import Example
from whosehand.results.habits import Habit, Habits

_SHOWN, _EXAMPLES, _CANDIDATES = 8, 2, 2500
_MOST_WRITERS, _REFERENCE_CHARACTERS, _MOST_CHARACTERS = 300, 3_000_000, 1_000_000
_SEARCHED, _USUAL = 100_000, 2000
"""Characters: of a text, for candidates and examples; of each writer, for the usual words."""
_LEAST_WEIGHT = np.log(2)
_WIDESPREAD = 0.5
_RARE, _MOST_RARE = "uncommon word", 2
"""It may be a habit, like "whilst", or only a favourite subject."""


def habits_of(
    writers: Sequence[Sequence[str]], questions: Sequence[tuple[str, int, int]]
) -> list[Habits]:
    """From each writer's works. A question is a text, an author, and one more who is no other."""
    others = evenly(range(len(writers)), _MOST_WRITERS)
    unspaced = are_unspaced([writers[writer][0] for writer in others])
    usual = _commonest("\n\n".join(writers[w][0][:_USUAL] for w in evenly(others, 50)), unspaced)
    authors = sorted({author for _, author, _ in questions})
    samples = {
        a: Wording.of(excerpted("\n\n".join(writers[a]), _SEARCHED), unspaced) for a in authors
    }
    own = {author: _commonest(sample.text, unspaced) for author, sample in samples.items()}
    wanted = [
        _with_cases({*usual, *own[author], *_commonest(text, unspaced)})
        for text, author, _ in questions
    ]
    places = {key: place for place, key in enumerate(sorted(set().union(*wanted)))}
    tasks = [passages_of(writers[w], _REFERENCE_CHARACTERS // len(others)) for w in others]
    tasks += [passages_of(writers[author], _MOST_CHARACTERS) for author in authors]
    count = partial(counted_habits, places, unspaced)
    counts = Counts.stacked(list(run_tasks(count, tasks, "Counting habits")))
    found = []
    for (text, author, excluded), keys in zip(questions, wanted, strict=True):
        rows = [len(others) + authors.index(author)]
        rows += [row for row, writer in enumerate(others) if writer not in (author, excluded)]
        columns = [places[key] for key in keys]
        asked = count([excerpted(text, _MOST_CHARACTERS)]).selected([0], columns)
        wordings = Wording.of(excerpted(text, _SEARCHED), unspaced), samples[author]
        found.append(_Case(keys, asked, counts.selected(rows, columns), *wordings).habits())
    return found


def _commonest(text: str, unspaced: bool) -> list[str]:
    uses = Counter(Wording.of(excerpted(text, _SEARCHED), unspaced).keys())
    return list(
        islice((k for k, _ in uses.most_common() if k[0] not in (LOWER, CAPITAL)), _CANDIDATES)
    )


def _with_cases(keys: set[str]) -> list[str]:
    words = {word for key in keys if key[0].isalpha() for word in key.split(" ")}
    cased = [sign + word for word in words if word != word.upper() for sign in (LOWER, CAPITAL)]
    return sorted({*keys, *words, *cased})


@dataclass(frozen=True)
class _Case:
    keys: list[str]
    asked: Counts
    known: Counts
    """The author, and then the others."""
    text: Wording
    sample: Wording

    def habits(self) -> Habits:
        rate, rates = self.asked.rates[0], self.known.rates
        reference = rates[1:].mean(axis=0)
        gaps = np.abs(np.sqrt(rates) - np.sqrt(rate))
        is_nearer = gaps[0] < np.abs(np.sqrt(reference) - np.sqrt(rate))
        weights = self.known.log_ratios(self.asked)
        users, kinds = (rates[1:] > 0).sum(axis=0), self._kinds()
        # One use in the author's texts is no habit, nor one use among the others'.
        is_own = (self.known.passages[0] > 1) | (rate < reference)
        is_others = (users > (len(rates) > 3)) | (rate < rates[0])

        def habit(at: int) -> Habit:
            key = self.keys[at]
            return Habit(
                kind=kinds[at],
                habit=self._name(key),
                uses=int(self.asked.uses[0, at]),
                rate=1000 * float(rate[at]),
                author_rate=1000 * float(rates[0, at]),
                reference_rate=1000 * float(reference[at]),
                users=int(users[at]),
                as_near=int((gaps[1:, at] <= gaps[0, at] + 1e-9).sum()),
                examples=_examples(self.text, key),
                author_examples=_examples(self.sample, key),
            )

        sides = weights * (is_nearer & is_own), -weights * (~is_nearer & is_others)
        supporting, against = (
            tuple(map(habit, islice(self._distinct(s, kinds), _SHOWN))) for s in sides
        )
        sizes = self.asked.sizes[0], self.known.sizes[0], self.known.sizes[1:].sum()
        unit = "characters" if self.text.unspaced else "words"
        return Habits(supporting, against, len(rates) - 1, unit, *map(int, sizes))

    @cached_property
    def _uses(self) -> dict[str, float]:
        return dict(zip(self.keys, self.known.uses.sum(axis=0).tolist(), strict=True))

    def _has_capital(self, word: str) -> bool:
        return self._uses.get(CAPITAL + word, 0) > self._uses.get(LOWER + word, 0)

    def _name(self, key: str) -> str:
        if key[0] in (LOWER, PATTERN):
            return key[1:]
        words = (word.capitalize() if self._has_capital(word) else word for word in key.split(" "))
        return ("" if self.text.unspaced else " ").join(words)

    def _kinds(self) -> list[str]:
        """Nothing for what is likelier a name or a subject than a habit."""
        spreads = self.known.passages / self.known.parts[:, None]
        usual: dict[str, float] = dict(
            zip(self.keys, spreads[1:].mean(axis=0).tolist(), strict=True)
        )
        users = dict(zip(self.keys, (spreads[1:] > 0).mean(axis=0).tolist(), strict=True))
        own = dict(zip(self.keys, spreads[0].tolist(), strict=True))
        shortened = {bare(k) for k in self.keys if usual[k] > usual.get(bare(k), 1)}

        def is_name(word: str) -> bool:
            return self._has_capital(word) and usual[word] < _WIDESPREAD / 2

        def kind(key: str) -> str:
            if key[0] in (LOWER, CAPITAL):
                word = key[1:]
                return "spelling" * (
                    key[0] == LOWER and usual[CAPITAL + word] > max(usual[key], _WIDESPREAD / 2)
                )
            if not key[0].isalpha():
                return "pattern" if key[0] == PATTERN else "punctuation"
            if key in shortened:
                return "spelling"
            words = key.split(" ")
            if any(map(is_name, words)):
                return ""
            if min(map(users.__getitem__, words)) < _WIDESPREAD / 2:
                return _RARE * (own[key] > _WIDESPREAD and len(words) == 1)
            return "phrase" if words[1:] else "word"

        return list(map(kind, self.keys))

    def _distinct(self, weights: Array, kinds: list[str]) -> Iterator[int]:
        """The weightiest first, and none that holds or is held by an earlier one."""
        taken: dict[str, str] = {}
        for at in np.argsort(-weights, kind="stable")[: (weights >= _LEAST_WEIGHT).sum()].tolist():
            key, kind = f" {self.keys[at].removeprefix(LOWER)} ", kinds[at]
            is_spare = kind == _RARE and list(taken.values()).count(_RARE) == _MOST_RARE
            if kind and not is_spare and not any(_overlap(key, other) for other in taken):
                taken[key] = kind
                yield at


def _overlap(one: str, two: str) -> bool:
    return (
        one in two or two in one or not set(pairwise(one.split())).isdisjoint(pairwise(two.split()))
    )


def _examples(wording: Wording, key: str) -> tuple[Example, ...]:
    return tuple(example_at(wording.text, *span) for span in wording.spans(key, _EXAMPLES))
