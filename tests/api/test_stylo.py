"""stylo's settings, against its definitions written out plainly."""

import json
import re
from collections import Counter
from itertools import combinations
from math import sqrt
from statistics import mean, stdev

import numpy as np
import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand.cli.parser import parse
from whosehand.errors import InputError, OptionError
from whosehand.exploration.trees import dendrogram
from whosehand.features.letters import words
from whosehand.features.selection import Selection
from whosehand.scorers.delta import DeltaScorer
from whosehand.storage.format1 import migrated
from whosehand.storage.parameters import built

KNOWN = invented_corpus("ABC", words=130)
TEXTS = [text for own in KNOWN.values() for text in own]
SHORT = {a: [invented_text(w, 20 + n, 12) for n in range(9)] for w, a in enumerate("ABC")}
DISTANCES = {
    "burrows": lambda a, b: mean(abs(x - y) for x, y in zip(a, b, strict=True)),
    "eder": lambda a, b: sum(
        abs(x - y) * (len(a) - i + 2) / len(a) for i, (x, y) in enumerate(zip(a, b, strict=True), 1)
    ),
    "cosine": lambda a, b: 1 - np.dot(a, b) / sqrt(np.dot(a, a) * np.dot(b, b)),
}


def plain_deltas(texts, distance, L, culling=0, stop_words=(), word_list=None):
    counts = [Counter(re.findall("[a-z]+", text.lower())) for text in texts]
    pooled = sum(counts, Counter())
    ranked = word_list or sorted(pooled, key=lambda word: (-pooled[word], word))
    spread = [w for w in ranked if sum(w in c for c in counts) / len(counts) >= culling / 100]
    kept = [word for word in spread if word not in stop_words][:L]
    columns = [[100 * c[word] / c.total() for c in counts] for word in kept]
    z = list(zip(*([(f - mean(c)) / stdev(c) for f in c] for c in columns), strict=True))
    return np.array([[DISTANCES[distance](a, b) for b in z] for a in z]), len(kept)


@pytest.mark.parametrize("distance", DISTANCES)
@pytest.mark.parametrize(
    "options",
    [
        {"L": 40},
        {"L": 999, "culling": 60},
        {"L": 20, "culling": 30, "stop_words": ["ba", "kun", "mo"]},
        {"L": 20, "word_list": sorted(set(words(TEXTS[0])))[::-2]},
    ],
)
def test_deltas_equal_stylos_definitions(distance, options):
    expected, features = plain_deltas(TEXTS, distance, **options)
    for command in (whosehand.explore, whosehand.compare):
        result = command(TEXTS, distance=distance, **options)
        assert np.array(result.distances) == pytest.approx(expected, abs=1e-9)
        assert result.run.settings["L"] == features


def test_eders_delta_by_hand():
    # With two texts every z-score is ±1/√2, and the weights are 3/2 and 2/2.
    result = whosehand.compare(["a a a b", "a a b b"], distance="eder")
    assert result.distances[0][1] == pytest.approx(sqrt(2) * 2.5)


def test_a_model_of_format_1_keeps_its_eder_weights():
    fields = {
        "spec": {"kind": "NgramSpec", "fields": {"n": 1, "unit": "word", "position": "any"}},
        "distance": "eder",
        "keys": np.array(["a", "b"]),
        "means": np.array([0.5, 0.5]),
        "deviations": np.array([0.5, 0.25]),
        "frequencies": np.array([[1.0, 0.0]]),
    }
    scorer = built(DeltaScorer, migrated({"kind": "DeltaScorer", "fields": fields}))
    assert scorer.scores(["b"])[0, 0] == pytest.approx(-(2 * 1 + 4 * 0.5) / 2)


def test_ward_d_applies_wards_update_to_unsquared_distances():
    table = plain_deltas(TEXTS, "burrows", 50)[0]
    between = {frozenset(pair): table[pair] for pair in combinations(range(9), 2)}
    sizes = dict.fromkeys(range(9), 1)
    for new, fork in enumerate(dendrogram(table, "ward.D").forks, 9):
        pair = min(map(frozenset, combinations(sizes, 2)), key=between.get)
        assert (set(fork.children), fork.height) == (pair, pytest.approx(between[pair]))
        joined = {node: sizes.pop(node) for node in pair}
        for other, size in sizes.items():
            total = sum((n + size) * between[frozenset((k, other))] for k, n in joined.items())
            total -= size * between[pair]
            between[frozenset((new, other))] = total / (size + sum(joined.values()))
        sizes[new] = sum(joined.values())
    result = whosehand.explore(TEXTS, distance="burrows", L=50, linkage="ward.D")
    assert result.dendrogram.forks[-1].height == pytest.approx(fork.height)


@pytest.mark.parametrize("test", [SHORT, None])
@pytest.mark.parametrize(
    "options",
    [{}, {"distance": "eder", "stop_words": ["ba"]}, {"distance": "burrows", "sample_size": 60}],
)
def test_each_cell_of_a_sweep_equals_an_evaluation(options, test):
    shared = {"method": "delta", "test": test, **options}
    grid = whosehand.grid(KNOWN, L=[3, 10, 500], culling=[0, 50], **shared)
    assert len({cell.accuracy for cell in grid.cells}) > 1
    assert grid.cells[-1].features < grid.cells[2].features < 500
    for cell in grid.cells:
        alone = whosehand.evaluate(KNOWN, L=cell.L, culling=cell.culling, no_curves=True, **shared)
        assert cell.accuracy == alone.accuracy


def test_a_range_may_have_a_step():
    _, typed = parse(["grid", "k", "-L", "100-500:200,50", "--culling", "0-40:20"])
    assert (typed["L"], typed["culling"]) == ([100, 300, 500, 50], [0, 20, 40])


@pytest.mark.parametrize("text", ["Don't go—it's 12 o'clock, Zoë! " * 9, "今日は雨が降った。" * 9])
def test_samples_hold_equally_many_words(text):
    samples = Selection(sample_size=7).samples(text)
    assert [len(words(sample)) for sample in samples] == [7] * (len(words(text)) // 7)


def test_explore_names_its_samples_and_the_texts_too_short_for_one():
    result = whosehand.explore({"A": [TEXTS[0], "Too short."], "B": [TEXTS[3]]}, sample_size=60)
    assert [text.document for text in result.texts] == ["A/1#1", "A/1#2", "B/1#1", "B/1#2"]
    assert [f.documents for f in result.findings if f.code == "too_short"] == [("A/2",)]


def test_a_word_list_is_read_as_stylo_writes_it_and_travels_in_a_model(tmp_path):
    (path := tmp_path / "wordlist.txt").write_text(
        "# of words\r\n\r\nBA\r\n#ka\r\nmo\r\n", "utf-16"
    )
    whosehand.train(KNOWN, tmp_path / "m.whm", method="delta", word_list=path)
    assert whosehand.load(tmp_path / "m.whm").attributor.scorer.keys.tolist() == ["ba", "mo"]
    run = whosehand.explore(KNOWN, word_list=path).run
    assert str(path) in run.command_line() and str(path) in [source.name for source in run.inputs]


def test_an_exported_table_is_explored_as_its_texts_were(tmp_path):
    whosehand.explore(KNOWN, export=tmp_path)
    path = tmp_path / "table_with_frequencies.txt"
    options = {"L": 30, "culling": 40, "stop_words": ["ba"], "distance": "eder"}
    expected = whosehand.explore(KNOWN, **options).distances
    header, *rows = (line.split() for line in path.read_text().splitlines())
    turned = ["\t".join(line) for line in zip(["", *header], *rows, strict=True)]
    (tmp_path / "turned.txt").write_text("\r\n".join(turned).strip())
    plain = path.read_text().replace('"', "")
    (tmp_path / "unquoted.txt").write_text(plain)
    (tmp_path / "commas.txt").write_text(plain.replace(".", ","))
    (tmp_path / "cornered.txt").write_text("\t" + path.read_text().replace(" ", "\t"))
    for table in (
        path,
        *(tmp_path / f"{n}.txt" for n in ("turned", "unquoted", "commas", "cornered")),
    ):
        result = whosehand.explore(table, **options)
        assert result.distances == pytest.approx(expected)
        assert [text.author for text in result.texts] == list("AAABBBCCC")
    with pytest.raises(InputError, match="table of frequencies, and no text"):
        whosehand.attribute(KNOWN, path, method="delta")
    with pytest.raises(OptionError, match="needs the texts"):
        whosehand.explore(path, sample_size=50)
    path.write_text(path.read_text() + '"cut" 1 NA')
    with pytest.raises(InputError, match=f"Line {len(rows) + 2} of"):
        whosehand.explore(path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"culling": 101}, "a percentage"),
        ({"culling": 0.5}, "a percentage"),
        ({"culling": 100, "n": 3}, "leaves nothing"),
        ({"word_list": ["zebra"]}, "none of the texts' words"),
        ({"word_list": "missing.txt"}, "does not exist"),
        ({"stop_words": ["# only a comment"]}, "no words"),
        ({"stop_words": ["ba"], "unit": "char"}, "single words"),
        ({"sample_size": 999}, "smaller --sample-size"),
        ({"method": "cng", "culling": 10}, "Use --method delta"),
    ],
)
def test_settings_that_cannot_work_are_refused(options, message):
    with pytest.raises(whosehand.WhosehandError, match=message):
        whosehand.train(KNOWN, **{"method": "delta", **options})


@pytest.mark.parametrize(
    ("texts", "distance", "is_warned"),
    [(9, "cosine", True), (9, "burrows", False), (3, "cosine", False)],
)
def test_cosine_delta_warns_if_one_author_has_most_texts(texts, distance, is_warned):
    known = {
        author: [invented_text(writer, work, 300) for work in range(works)]
        for writer, (author, works) in enumerate({"A": texts, "B": 2, "C": 2}.items())
    }
    options = {"method": "delta", "distance": distance}
    for result in (
        whosehand.attribute(known, [invented_text(0, 20, 300)], **options),
        whosehand.evaluate(known, no_curves=True, **options),
    ):
        assert ("lopsided_cosine" in [finding.code for finding in result.findings]) == is_warned


def test_python_takes_a_range_as_the_command_does():
    result = whosehand.grid(invented_corpus("AB"), method="delta", L="10-30:10", culling="0")
    assert [cell.L for cell in result.cells] == [10, 20, 30]
    with pytest.raises(whosehand.OptionError, match="-L: 'many' is not a list"):
        whosehand.grid(invented_corpus("AB"), method="delta", L="many")


def test_the_exported_table_names_texts_as_stylo_would(tmp_path):
    rows = [
        {"id": f"{folder}/work{n}", "author": author, "text": invented_text(n, 0)}
        for n, (folder, author) in enumerate([("known/A", "A"), ("known/B", "B"), ("other", "B")])
    ]
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, rows)))
    whosehand.explore(tmp_path / "t.jsonl", export=tmp_path / "out")
    table = (tmp_path / "out/table_with_frequencies.txt").read_text("utf-8")
    assert table.startswith('"A_work0" "B_work1" "B_work2"\n')


def test_prose_that_opens_with_figures_is_no_table():
    figures = "Rainfall by month\nMay 1 2 3 4 5\nJune 1 2 3 4 5\nJuly 1 2 3 4 5\n"
    assert whosehand.attribute(KNOWN, [figures + KNOWN["A"][0]], method="delta").results


def test_a_listed_contraction_is_said_to_be_two_words():
    result = whosehand.explore(KNOWN, stop_words=["ba", "it's", "well-known"])
    [message] = [f.message for f in result.findings if f.code == "split_entries"]
    assert "it's, well-known" in message
