"""Burrows's Delta by two other packages, each with its default number of words.

Usage: delta_peers.py faststylometry|bitig KNOWN QUESTIONED, two folders of author_title.txt.
"""

import sys
from pathlib import Path


def read(folder):
    return [
        (*path.stem.split("_", 1), path.read_text("utf-8-sig"))
        for path in sorted(Path(folder).iterdir())
    ]


def with_faststylometry(known, questioned):
    from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en

    corpora = [Corpus(), Corpus()]
    for corpus, books in zip(corpora, (known, questioned), strict=True):
        for book in books:
            corpus.add_book(*book)
        corpus.tokenise(tokenise_remove_pronouns_en)
    return calculate_burrows_delta(*corpora).idxmin()


def with_bitig(known, questioned):
    from bitig import BurrowsDelta, Corpus, Document, MFWExtractor

    def corpus(books):
        return Corpus([Document(f"{author}_{title}", text) for author, title, text in books])

    words = MFWExtractor()
    model = BurrowsDelta().fit(words.fit_transform(corpus(known)), [book[0] for book in known])
    return model.predict(words.transform(corpus(questioned)))


if __name__ == "__main__":
    peer = {"faststylometry": with_faststylometry, "bitig": with_bitig}[sys.argv[1]]
    print(*peer(read(sys.argv[2]), read(sys.argv[3])), sep="\n")
