"""The real corpora that the benchmarks use. WHOSEHAND_DATA names their folder."""

import json
import os
import sys
from pathlib import Path

SUITES = ("serbian", "english", "arabic", "japanese", "ccat50", "blogs100")


def data_folder():
    if "WHOSEHAND_DATA" not in os.environ:
        sys.exit("Set WHOSEHAND_DATA to the folder of corpora. See docs/benchmarks.md.")
    return Path(os.environ["WHOSEHAND_DATA"]).resolve()


def suite_paths(name):
    return [data_folder() / "suites" / name / f"{part}.jsonl" for part in ("known", "questioned")]


def read_pairs(path):
    with Path(path).open(encoding="utf-8") as lines:
        return [(row["author"], row["text"]) for row in map(json.loads, lines)]


def whole_novels():
    """Authors and texts: the two novels of each author that the `english` suite has excerpts of."""
    known = by_author(read_pairs(suite_paths("english")[0]))
    pairs = []
    for path in sorted((data_folder() / "english-novels").iterdir()):
        author, text = path.name.split("_")[0], path.read_text("utf-8-sig")
        squeezed = "".join(text.split())
        if any("".join(excerpt.split())[200:300] in squeezed for excerpt in known[author]):
            pairs.append((author, text))
    return pairs


def by_author(pairs):
    grouped = {}
    for author, text in pairs:
        grouped.setdefault(author, []).append(text)
    return grouped


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in row) + " |")
    print(flush=True)
