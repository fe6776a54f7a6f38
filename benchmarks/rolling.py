"""How well `rolling` finds the joins in texts spliced from books that the model has not seen.

With `derive`, it instead sets the constants in decisions/changes.json. They are derived on the
Arabic books and every second novelist, and measured on the other novelists and the Federalist.
"""

import json
import random
import sys
from collections import defaultdict
from dataclasses import asdict, replace
from itertools import chain, count, permutations, product
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from corpora import by_author, data_folder, print_table

import whosehand
from whosehand.api.judges import TextJudge
from whosehand.corpus import Document
from whosehand.decisions import changes
from whosehand.decisions.rolling import Blocks
from whosehand.decisions.windows import window_and_step

CANDIDATES = (1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 5, 5, 8, 8)
"""In each draw. One candidate comes with a reference of other writers."""
LENGTHS = (180_000, 30_000)
OUTSIDERS, REFERENCE = 3, 6
# Tighter than what is promised, since the next corpus will differ.
MOST_FALSE, LEAST_HELD, LIKELY_MARGIN = 0.035, 0.95, 1


class Case(NamedTuple):
    kind: str
    size: str
    text: str
    hands: tuple
    join: int | None = None


def shelves(pattern, author_of):
    paths = sorted(data_folder().glob(pattern))
    return by_author((author_of(path), path.read_text("utf-8-sig")) for path in paths)


def novelists(half):
    novels = shelves("english-novels/*", lambda path: path.stem.split("_")[0])
    return {author: novels[author] for author in sorted(novels)[half::2]}


def draws(books, sizes=CANDIDATES):
    """A model that knows two books by each candidate, and cases made of third books."""
    for seed, size in enumerate(sizes):
        chance = random.Random(seed)
        own = {a: chance.sample(books[a], 3) for a in chance.sample(sorted(books), len(books))}
        authors = list(own)
        inside, outside = authors[:size], authors[size : size + OUTSIDERS]
        reference = {a: own[a][:2] for a in authors[-REFERENCE:]} if size == 1 else None
        model = whosehand.train({a: own[a][:2] for a in inside}, reference=reference)
        yield model, list(cases({a: own[a][2] for a in authors}, inside, outside, chance))


def cases(unseen, inside, outside, chance):
    def passage(author, length):
        start = chance.randrange(max(len(unseen[author]) - length, 1))
        return unseen[author][start : start + length]

    def spliced(kind, length, *hands):
        hands, cut = chance.sample(hands, 2), int(length * chance.uniform(0.25, 0.75))
        first, second = passage(hands[0], cut), passage(hands[1], length - cut)
        return Case(kind, f"{length:,}", f"{first} {second}", tuple(hands), len(first))

    for author in inside:
        yield Case("unspliced", "whole", unseen[author], (author,))
        for length in LENGTHS:
            yield Case("unspliced", f"{length:,}", passage(author, length), (author,))
            if rivals := [other for other in inside if other != author]:
                yield spliced("candidates", length, author, chance.choice(rivals))
            for other in chance.sample(outside, 1 if rivals else len(outside)):
                yield spliced("unknown" if rivals else "reference", length, author, other)
    for author, length in product(outside, LENGTHS):
        yield Case("outsider", f"{length:,}", passage(author, length), (author,))


def scored_cases():
    arabic = shelves("arabic-books/*/*", lambda path: path.parent.name)
    for model, own in (*draws(novelists(1)), *draws(arabic, (1, 1, 2, 3, 5, 7))):
        for case in own:
            document = Document("", case.text, None, "")
            judge = TextJudge(model, document, None)
            window = window_and_step(document, None, None)[0]
            yield case, Blocks.of(case.text, judge, window), len(judge.authors), window


def derive(scored):
    """The rule that finds most joins, with few false changes in each kind of unspliced text."""

    def rates(rule):
        found = defaultdict(list)
        for case, blocks, candidates, window in scored:
            cuts = changes.changes(blocks.scores, candidates, rule)
            if case.join is None:
                found["false", case.kind, case.size].append(bool(cuts))
                continue
            misses = {abs(blocks.bounds[cut.place, 0] - case.join): cut for cut in cuts}
            found["found", case.kind, case.size].append(min(misses, default=1e9) <= window)
            if misses:
                earliest, latest = blocks.interval(misses[min(misses)])
                found["held", "", case.size].append(earliest <= case.join <= latest)
        return lambda name: [fmean(v) for key, v in found.items() if key[0] == name]

    allowed = []
    for wander in (n / 40 for n in range(1, 7)):
        for strength in (n / 4 for n in range(16, 48)):
            rate = rates(changes.Rule(wander, strength, 0, 0))
            if max(rate("false")) <= MOST_FALSE:
                allowed.append((fmean(rate("found")), wander, strength))
                break
    print_table(["Found, %", "Wander", "Strength"], [(100 * f, *map(str, r)) for f, *r in allowed])
    rules = (changes.Rule(*max(allowed)[1:], reach, 0) for reach in range(1, 40))
    rule = next(rule for rule in rules if min(rates(rule)("held")) >= LEAST_HELD)
    stricter = (replace(rule, strength=rule.strength + n / 2) for n in count())
    clean = next(own for own in stricter if not max(rates(own)("false")))
    rule = replace(rule, likely=clean.strength + LIKELY_MARGIN)
    Path(changes.__file__).with_suffix(".json").write_text(json.dumps(asdict(rule)) + "\n")
    print(rule)


def federalist():
    """Papers by Hamilton, of whom the model knows the rest, joined to papers by Madison."""
    papers = shelves("federalist/known/*/*", lambda path: path.parent.name)
    held, known = papers["Hamilton"][1::5], papers["Hamilton"]
    known = {"Hamilton": [paper for paper in known if paper not in held], "Jay": papers["Jay"]}
    alone = [Case("unspliced", "Federalist", paper, ("Hamilton",)) for paper in held]
    pairs = [first + second for first, second in permutations(held[::2], 2)]
    alone += [Case("unspliced", "Federalist, two", text, ("Hamilton",)) for text in pairs]
    for kind, more in (("unknown", {}), ("candidates", {"Madison": papers["Madison"][10:]})):
        joined = [
            Case(kind, "Federalist", first + second, hands, len(first))
            for one, other in zip(held, papers["Madison"], strict=False)
            for first, second, hands in (
                (one, other, ("Hamilton", "Madison")),
                (other, one, ("Madison", "Hamilton")),
            )
        ]
        yield whosehand.train(known | more), alone + joined


def two_known():
    """The fewest writers that need no reference, and so the hardest case for an unknown hand."""
    for model, own in draws(novelists(0), (2,) * 8):
        kept = (case for case in own if case.kind != "candidates" and case.size != "whole")
        yield model, [case._replace(kind=f"{case.kind}, two known") for case in kept]


def measure():
    tally = defaultdict(lambda: defaultdict(list))
    for model, own in chain(draws(novelists(0)), two_known(), federalist()):
        for case in own:
            result, row = whosehand.rolling(model, [case.text]), tally[case.kind, case.size]
            points = result.change_points
            row["none"].append(any(s.verdict == "none_of_these" for s in result.sections))
            truths = [case.hands[s.start + s.end > 2 * (case.join or 1e9)] for s in result.sections]
            named = zip(result.sections, truths, strict=True)
            row["wrong"].append(any(s.author not in (None, truth) for s, truth in named))
            row["false"].append(len(points) > (case.join is not None))
            row["likely"].append(any(point.kind == "likely" for point in points))
            if case.join is not None:
                near = min(points, key=lambda p: abs(p.position - case.join), default=None)
                row["found"].append(bool(near) and abs(near.position - case.join) <= result.window)
                if near:
                    row["held"].append(near.earliest <= case.join <= near.latest)
                    row["width"].append(near.latest - near.earliest)
    columns = {
        "found": "Join found within a window",
        "false": "A false change",
        "likely": "A `likely` change",
        "held": "Interval holds the join",
        "none": "A `none_of_these` section",
        "wrong": "A wrong name",
    }
    print_table(
        ["Text", "Characters", *columns.values(), "Median interval"],
        [
            [
                *key,
                *(f"{sum(row[c])} of {len(row[c])}" if row[c] else "" for c in columns),
                f"{median(row['width']):,.0f}" if row["width"] else "",
            ]
            for key, row in sorted(tally.items())
        ],
    )


if __name__ == "__main__":
    derive(list(scored_cases())) if sys.argv[1:] == ["derive"] else measure()
