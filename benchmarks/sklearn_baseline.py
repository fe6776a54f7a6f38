"""What a practitioner would write: tf-idf character 1-4-grams and a linear SVM.

Usage: sklearn_baseline.py KNOWN.jsonl QUESTIONED.jsonl. Prints one predicted author a line.
"""

import sys

from corpora import read_pairs
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

PIECE = 3000


def predict(known, questioned):
    """`known` holds (author, text) pairs."""
    pieces, authors = [], []
    for author, text in known:
        count = max(round(len(text) / PIECE), 1)
        pieces += [
            text[len(text) * i // count : len(text) * (i + 1) // count] for i in range(count)
        ]
        authors += [author] * count
    model = make_pipeline(
        TfidfVectorizer(
            analyzer="char", ngram_range=(1, 4), sublinear_tf=True, min_df=2, lowercase=False
        ),
        LinearSVC(class_weight="balanced", random_state=0),
    )
    return model.fit(pieces, authors).predict(questioned)


if __name__ == "__main__":
    known, questioned = map(read_pairs, sys.argv[1:])
    print(*predict(known, [text for _, text in questioned]), sep="\n")
