"""The figures published for Serbian-Frontal-10 (V. Kešelj), to compare ours with."""

import csv
from pathlib import Path

AUTHORS = (
    *("barasin", "grmusa", "trbojevic", "grujic", "jokic"),
    *("vukovic", "puhalo", "sehovac", "knezevic", "mojovic"),
)
"""The paper's A0 to A9: by their shortest questioned post, longest first."""

# Table I in bytes, then Table II in words: the shortest and longest test post, training, test.
SIZES = (
    ((5258, 12092, 54266, 77025), (826, 1827, 8024, 11690)),
    ((4554, 15942, 115126, 82183), (739, 2305, 17209, 12282)),
    ((4138, 9935, 82762, 75311), (675, 1627, 13627, 12320)),
    ((3459, 4164, 50219, 39003), (507, 615, 7181, 5719)),
    ((2980, 9174, 57631, 52236), (473, 1401, 8760, 8021)),
    ((2722, 8461, 41643, 45532), (390, 1213, 6103, 6676)),
    ((2516, 4539, 35332, 35062), (395, 693, 5401, 5384)),
    ((2429, 10473, 42339, 42787), (355, 1387, 6149, 6124)),
    ((1448, 2825, 19566, 22995), (210, 445, 2947, 3554)),
    ((1439, 6329, 48565, 43815), (224, 1003, 7626, 6852)),
)
MOST_RIGHT = (18, 28, 37, 47, 56, 63, 69, 76, 83)
"""Table IV: in the best cell, for 2 to 10 authors."""
CONFUSION = (
    (7, 2, 0, 0, 0, 0, 0, 0, 0, 1),
    (0, 9, 1, 0, 0, 0, 0, 0, 0, 0),
    (0, 0, 10, 0, 0, 0, 0, 0, 0, 0),
    (0, 0, 0, 10, 0, 0, 0, 0, 0, 0),
    (1, 0, 0, 0, 8, 0, 0, 0, 0, 1),
    (0, 0, 0, 0, 0, 10, 0, 0, 0, 0),
    (1, 0, 2, 0, 1, 0, 5, 1, 0, 0),
    (0, 0, 0, 0, 0, 0, 2, 8, 0, 0),
    (2, 1, 0, 0, 0, 0, 0, 0, 6, 1),
    (0, 0, 0, 0, 0, 0, 0, 0, 0, 10),
)
"""Table VI, at n=5 and L=1100."""
VOTING_RIGHT = 79


def published_grid(authors: int) -> dict[tuple[int, int], int]:
    """Table III (10 authors) or V (5): accuracy in percent, by n and L."""
    path = Path(__file__).with_name(
        {10: "table3-10-authors.csv", 5: "table5-5-authors.csv"}[authors]
    )
    _, *rows = csv.reader(path.read_text("ascii").splitlines())
    return {(n, int(row[0])): int(row[n]) for row in rows for n in range(1, len(row))}
