"""How well `rolling` finds the joins in texts spliced from books that the model has not seen."""

import random
from collections import Counter

from corpora import by_author, data_folder, print_table

import whosehand

DRAWS = 10
KNOWN_CHARACTERS = 200_000


def books(paths, author_of):
    shelves = by_author((author_of(path), path.read_text("utf-8-sig")) for path in sorted(paths))
    return {author: own for author, own in shelves.items() if len(own) >= 3}


def changes(model, text):
    result = whosehand.rolling(model, [text])
    return [change.position for change in result.change_points], result.window


def measured(shelves, length):
    chance, counts = random.Random(0), Counter()
    for _ in range(DRAWS):
        outsider, *candidates = chance.sample(sorted(shelves), chance.randint(3, 10))
        # The longest book of each is kept unseen, so that it can fill its part.
        own = {author: sorted(shelves[author], key=len) for author in [outsider, *candidates]}
        known = {a: [book[:KNOWN_CHARACTERS] for book in own[a][-3:-1]] for a in candidates}
        model = whosehand.train(known)
        first, second = (own[author][-1] for author in candidates[:2])
        cut = int(length * chance.uniform(0.25, 0.4))
        for parts in (
            [first[:cut], second[: length - cut]],
            [first[:cut], second[:cut], first[cut : length - cut]],
        ):
            found, window = changes(model, "".join(parts))
            joins = [sum(map(len, parts[:end])) for end in range(1, len(parts))]
            counts["joins"] += len(joins)
            counts["found"] += sum(any(abs(f - j) <= window for f in found) for j in joins)
            counts["false"] += sum(all(abs(f - j) > window for j in joins) for f in found)
        counts["unspliced"] += sum(bool(changes(model, t[:length])[0]) for t in (first, second))
        counts["outsider"] += bool(changes(model, own[outsider][-1][:length])[0])
    return [
        f"{counts['found']} of {counts['joins']}",
        counts["false"],
        f"{counts['unspliced']} of {2 * DRAWS}",
        f"{counts['outsider']} of {DRAWS}",
    ]


if __name__ == "__main__":
    data = data_folder()
    corpora = {
        "English novels": books(data.glob("english-novels/*"), lambda p: p.stem.split("_")[0]),
        "Arabic books": books(data.glob("arabic-books/*/*"), lambda p: p.parent.name),
    }
    print_table(
        [
            "Corpus",
            "Characters",
            "Joins found within one window",
            "False changes in spliced texts",
            "Unspliced texts with a change",
            "Texts by an outsider with a change",
        ],
        [
            [name, f"{length:,}", *measured(shelves, length)]
            for length in (200_000, 30_000)
            for name, shelves in corpora.items()
        ],
    )
