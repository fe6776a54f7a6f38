"""LambdaG's scores for given trials. Run it in an environment that has the `lambdag` package.

Usage: lambdag_baseline.py KNOWN.jsonl TRIALS.jsonl, each trial being {"author", "text"}. Prints one
score a line.

The settings are those of the package's README, with 10 reference samples for its 30, to save time.
Its authors advise masking content words with a part-of-speech tagger. For want of one in every
language, all but the commonest words are masked.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from lambdag import LambdaGMethod

UNMASKED = 300
# A Han or kana character is a token of its own.
TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+|\S")
SENTENCE_ENDS = {"。": ".", "！": "!", "？": "?", "؟": "?"}


def read(path):
    with Path(path).open(encoding="utf-8") as lines:
        return [
            (row["author"], TOKEN.findall(row["text"].lower())) for row in map(json.loads, lines)
        ]


def scores(known, trials):
    counts = Counter(token for _, tokens in known for token in tokens)
    common = {token for token, _ in counts.most_common(UNMASKED)}

    def masked(tokens):
        kept = (token if token in common or not token.isalnum() else "*" for token in tokens)
        return " ".join(SENTENCE_ENDS.get(token, token) for token in kept)

    texts = {}
    for author, tokens in known:
        texts.setdefault(author, []).append(masked(tokens))
    method = LambdaGMethod(
        basis="tokens",
        order=10,
        smoothing="kneser_ney",
        lowercasing=False,
        sentenize=True,
        num_references=10,
        calibration="square_root",
        random_seed=0,
    )
    problems = [("\n".join(texts[author]), author, masked(tokens), "") for author, tokens in trials]
    # The package's square-root correction, taken before its probabilities round to 0 and 1.
    return method.lambdag(problems, texts) / np.sqrt([len(tokens) for _, tokens in trials])


if __name__ == "__main__":
    print(*scores(read(sys.argv[1]), read(sys.argv[2])), sep="\n")
