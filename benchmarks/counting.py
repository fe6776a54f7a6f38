"""Counting byte 5-grams on one core, beside collections.Counter."""

from timeit import repeat

from corpora import data_folder, print_table, read_pairs, suite_paths
from plain_python import byte_counts

from whosehand.features.counting import count
from whosehand.features.spec import NgramSpec


def rate(counter, texts):
    seconds = min(repeat(lambda: [len(counter(text)) for text in texts], number=1, repeat=3))
    return sum(len(text.encode()) for text in texts) / seconds / 1e6


if __name__ == "__main__":
    novels = sorted((data_folder() / "english-novels").iterdir())[::10]
    inputs = {
        "Novels": [path.read_text("utf-8-sig") for path in novels],
        "Posts of 5 kB": [text for _, text in read_pairs(suite_paths("serbian")[0])],
    }
    spec, rows = NgramSpec(5), []
    for name, texts in inputs.items():
        ours, theirs = (
            rate(lambda t: count(t, spec), texts),
            rate(lambda t: byte_counts(t, 5), texts),
        )
        rows.append([name, ours, theirs, ours / theirs])
    print_table(["Counting", "MB/s", "Counter, MB/s", "Times as fast"], rows)
