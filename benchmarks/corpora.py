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


def by_author(pairs):
    grouped = {}
    for author, text in pairs:
        grouped.setdefault(author, []).append(text)
    return grouped


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(f"{c:.1f}" if isinstance(c, float) else str(c) for c in row) + " |")
    print(flush=True)
