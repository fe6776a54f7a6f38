"""How well `rolling` finds the joins in texts spliced from books that the model has not seen.

With `derive`, it instead sets the constants in decisions/changes.json. They are derived on the
Arabic books, the Serbian posts and every second novelist, and measured on the other novelists and
the Federalist.
"""

import json
import math
import random
import sys
from collections import defaultdict
from dataclasses import asdict, astuple, replace
from itertools import chain, permutations, product
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

import numpy as np
from corpora import by_author, data_folder, print_table, read_pairs, suite_paths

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
MOST_FALSE, LEAST_HELD, LIKELY_MARGIN, TIE = 0.035, 0.95, 1, 0.01
SAMPLE, REPEATS, LEAST_LENGTH = 300_000, 4, 3000
GRID = {"wander": (0.05, 0.1, 0.15), "drift": (0.035, 0.05, 0.07), "words": (1, 1.5, 2)}
REACHES = (1, 2, 3, 4, 6, 8, 12)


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


def excerpt(text, length, chance):
    start = chance.randrange(max(len(text) - length, 1))
    return text[start : start + length]


def splice(kind, length, texts, chance):
    """Of two pairs of an author and a text, in either order."""
    hands, texts = zip(*chance.sample(texts, 2), strict=True)
    cut = int(length * chance.uniform(0.25, 0.75))
    first, second = excerpt(texts[0], cut, chance), excerpt(texts[1], length - cut, chance)
    join = len(first) if hands[0] != hands[1] else None
    return Case(kind, f"{length:,}", f"{first} {second}", hands, join)


def cases(unseen, inside, outside, chance):
    def passage(author, length):
        return excerpt(unseen[author], length, chance)

    def spliced(kind, length, *hands):
        return splice(kind, length, [(hand, unseen[hand]) for hand in hands], chance)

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


def short_draws(books, count, known, length=LENGTHS[-1]):
    """Many short cases for two candidates, of whom the model has the start of `known` works."""
    for seed in range(count):
        chance = random.Random(f"short {seed}")
        authors = chance.sample(sorted(books), len(books))
        works = {author: chance.sample(books[author], len(books[author])) for author in authors}
        samples = {a: [work[:SAMPLE] for work in works[a][:known]] for a in authors[:2]}
        own = []
        for author in authors[:2] * REPEATS:
            unseen = [(author, work) for work in works[author][known:]]
            stranger, one = chance.choice(authors[2:]), chance.choice(unseen)
            other = stranger, chance.choice(works[stranger])
            alone = excerpt(one[1], length, chance)
            own.append(Case("unspliced, short draws", f"{length:,}", alone, (author,)))
            own.append(splice("unknown, short draws", length, [one, other], chance))
            if len(unseen) > 1:
                own.append(splice("two works", length, unseen, chance))
        yield whosehand.train(samples), [case for case in own if len(case.text) > LEAST_LENGTH]


def scored_cases():
    arabic = shelves("arabic-books/*/*", lambda path: path.parent.name)
    posts = by_author(chain.from_iterable(map(read_pairs, suite_paths("serbian"))))
    for model, own in chain(
        draws(novelists(1)),
        draws(arabic, (1, 1, 2, 3, 5, 7)),
        short_draws(novelists(1), 12, 2),
        short_draws(arabic, 6, 2),
        short_draws(posts, 10, 10, 12_000),
    ):
        for case in own:
            if case.kind == "two works":  # nothing here can tell these from two hands
                continue
            document = Document("", case.text, None, "")
            judge = TextJudge(model, document, None)
            window = window_and_step(document, None, None)[0]
            yield case, Blocks.of(case.text, judge, window), len(judge.authors), window


def weighed(scored, rule):
    """The share of joins found, and the rule with the least support that keeps false ones few."""
    strongest, joins = defaultdict(list), defaultdict(list)
    for case, blocks, candidates, window in scored:
        scores = blocks.scores - blocks.scores.mean(axis=1, keepdims=True)
        steps = list(changes.divisions(scores, blocks.likeness, candidates, rule))
        if case.join is None:
            strongest[case.size].append(max((support for support, _ in steps), default=0))
        else:
            is_near = abs(blocks.bounds[:, 0] - case.join) <= window
            joins[case.kind, case.size].append([(s, is_near[at[1:-1]].any()) for s, at in steps])
    least = max(np.quantile(own, 1 - MOST_FALSE) for own in strongest.values())
    found = (
        fmean(next((is_hit for support, is_hit in steps if support > least), 0) for steps in own)
        for own in joins.values()
    )
    return fmean(found), replace(rule, support=math.ceil(least * 10) / 10)


def derive(scored):
    """The rule that finds most joins, with few false changes in unspliced texts of each length."""

    def cuts(rule):
        for case, blocks, candidates, _ in scored:
            yield case, blocks, changes.changes(blocks.scores, blocks.likeness, candidates, rule)

    def held(rule):
        shares = defaultdict(list)
        for case, blocks, found in cuts(rule):
            if found and case.join is not None:
                near = min(found, key=lambda cut: abs(blocks.bounds[cut.place, 0] - case.join))
                earliest, latest = blocks.interval(near)
                shares[case.size].append(earliest <= case.join <= latest)
        return min(map(fmean, shares.values()))

    tried = [weighed(scored, changes.Rule(*own, 0, 0, 0)) for own in product(*GRID.values())]
    print_table(
        ["Found, %", *GRID, "support"],
        [(100 * found, *map(str, astuple(rule)[:-2])) for found, rule in tried],
    )
    # The words move with the subject too, and wander hides a plain fall: of near ties, take least.
    most = max(found for found, _ in tried)
    tied = [rule for found, rule in sorted(tried, key=lambda own: -own[0]) if found > most - TIE]
    best = min(tied, key=lambda rule: (rule.words, rule.wander))
    rules = [replace(best, reach=reach) for reach in REACHES]
    rule = next((rule for rule in rules if held(rule) >= LEAST_HELD), rules[-1])
    false = (cut.strength for case, _, found in cuts(rule) if case.join is None for cut in found)
    rule = replace(rule, likely=round(float(max(false)) + LIKELY_MARGIN, 1))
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


def two_works():
    """With one novel known, two are left to be joined."""
    for model, own in short_draws(novelists(0), 6, 1):
        yield model, [case for case in own if case.kind == "two works"]


def measure():
    tally = defaultdict(lambda: defaultdict(list))
    short = short_draws(novelists(0), 8, 2)
    for model, own in chain(draws(novelists(0)), two_known(), short, two_works(), federalist()):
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
