import csv
import json
import shlex

import numpy as np
import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand.cli.parser import parse
from whosehand.errors import InputError, OptionError

CORPUS = invented_corpus(["Ana", "Bo", "Cy"])
TEXTS = [text for own in CORPUS.values() for text in own]


def rows_of(path):
    return list(csv.reader(path.read_text("utf-8").splitlines()))


def test_the_writers_are_found_without_being_told_their_number():
    result = whosehand.explore(CORPUS)
    assert (result.groups, result.adjusted_rand_index) == (3, 1)
    assert result.agreement.nearest_same_author == 1
    assert "adjusted Rand index" in result.summary()[1]
    assert json.loads(json.dumps(result.to_dict()))["texts"][0]["author"] == "Ana"
    supported = [fork.support for fork in result.consensus.forks if fork.support > 0.95]
    assert len(supported) >= 4


def test_labels_change_nothing_but_the_agreement():
    results = [
        whosehand.explore(corpus) for corpus in (CORPUS, TEXTS, {"X": TEXTS[:4], "Y": TEXTS[4:]})
    ]
    places = [[(text.group, text.x, text.y) for text in result.texts] for result in results]
    assert places[0] == places[1] == places[2]
    assert results[0].consensus == results[1].consensus == results[2].consensus
    assert results[1].adjusted_rand_index is None
    assert results[2].adjusted_rand_index < 0.6


def test_exports_hold_the_distances_the_network_and_stylos_table(tmp_path):
    corpus = {"=A_1": ["a a b c", "a a a b"], 'B"': ["c c c b", "c c b b"]}
    result = whosehand.explore(corpus, export=tmp_path)
    header, *rows = rows_of(tmp_path / "distances.csv")
    assert header[1] == rows[0][0] == "'=A_1/1"
    assert np.array([row[1:] for row in rows], float) == pytest.approx(result.distances, rel=1e-5)
    header, *edges = rows_of(tmp_path / "edges.csv")
    assert header == ["Source", "Target", "Weight", "Type"]
    assert sum(int(edge[2]) for edge in edges) == 4 * (3 + 2 + 1)
    assert {edge[0] for edge in edges} < {node[0] for node in rows_of(tmp_path / "nodes.csv")}
    assert (tmp_path / "table_with_frequencies.txt").read_text("utf-8").splitlines() == [
        r'"=A-1_1" "=A-1_2" "B\"_1" "B\"_2"',
        '"c" 25 0 75 50',
        '"a" 50 75 0 0',
        '"b" 25 25 25 50',
    ]
    assert (tmp_path / "consensus.nwk").read_text("utf-8").endswith(")100;\n")


def test_exports_never_land_in_the_corpus(tmp_path):
    for number, text in enumerate(TEXTS):
        (tmp_path / f"{number}.txt").write_text(text)
    with pytest.raises(InputError, match="part of the corpus"):
        whosehand.explore(tmp_path, export=tmp_path / "out")
    table = tmp_path / "nodes.csv"
    table.write_text(kept := "author,text\n" + "".join(f"A,{text}\n" for text in TEXTS))
    with pytest.raises(InputError, match="one of the inputs"):
        whosehand.explore(table, export=tmp_path)
    assert table.read_text() == kept
    assert not (tmp_path / "distances.csv").exists()


def test_the_recorded_command_can_be_parsed_again():
    result = whosehand.explore(CORPUS, zeta=("Cy", "Ana"), groups=2)
    _, options = parse(shlex.split(result.run.command_line())[1:])
    assert (options["zeta"], options["groups"]) == (["Cy", "Ana"], 2)
    assert result.zeta.authors == ("Cy", "Ana")


def test_two_authors_are_contrasted_unasked():
    assert whosehand.explore(invented_corpus(["Ana", "Bo"])).zeta.authors == ("Ana", "Bo")


def test_texts_with_nothing_to_count_are_left_out_and_named():
    result = whosehand.explore({**CORPUS, "Di": ["12 34"]})
    assert len(result.texts) == 9
    assert [finding.documents for finding in result.findings] == [("Di/1",)]


def test_many_texts_get_no_consensus_but_a_small_report():
    result = whosehand.explore([invented_text(n % 5, n, 60) for n in range(520)])
    assert result.consensus is None
    assert "no_consensus" in [finding.code for finding in result.findings]
    assert set(whosehand.charts(result)) == {"dendrogram", "map", "distances"}
    assert whosehand.charts(result)["dendrogram"].get_figheight() < 10


@pytest.mark.parametrize(
    ("corpus", "options", "error", "message"),
    [
        (TEXTS[:2], {}, InputError, "from 3 to 5,000"),
        (["a b"] * 5001, {}, InputError, "not 5,001"),
        (["a b", "a b", "a b a b"], {}, InputError, "the same words"),
        (CORPUS, {"groups": 10}, OptionError, "from 1 to 9"),
        (CORPUS, {"groups": 0}, OptionError, "at least 1"),
        (CORPUS, {"zeta": ["Ana", "Di"]}, OptionError, "Choose from Ana"),
        (CORPUS, {"zeta": "Bo"}, OptionError, "two different authors"),
        (TEXTS, {"zeta": ["Ana", "Bo"]}, OptionError, "no labels"),
    ],
)
def test_bad_requests_are_refused(corpus, options, error, message):
    with pytest.raises(error, match=message):
        whosehand.explore(corpus, **options)


def test_english_novels_fall_into_their_authors(corpora):
    assert whosehand.explore(corpora / "english-novels", groups=25).adjusted_rand_index >= 0.85
