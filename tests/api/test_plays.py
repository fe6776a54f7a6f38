import pytest
from invented import invented_corpus
from plays import invented_play, play, speech

import whosehand
from whosehand.errors import OptionError
from whosehand.reading import read_corpus
from whosehand.reading.plays import divided

DECOMPOSED = "Zoe\u0301?"
BODY = (
    f'<div type="prologue">{speech("b", "Hark.")}</div>'
    f'<div type="act" n="I"><head>Act</head><div type="scene">{speech("a", DECOMPOSED)}'
    f'<note>{speech("b", "Hark.")}</note></div><div type="scene">{speech("a #b", "Both.")}'
    "<sp><speaker>Ghost:</speaker><p>Boo.</p></sp></div></div>"
    f'<div type="act" n="II">{speech("a", "Hark.")}</div>'
)


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ("act", {"Prologue": "Hark.", "Act I": "Zoé? Both. Boo.", "Act II": "Hark."}),
        (
            "scene",
            {
                "Prologue": "Hark.",
                "Act I, scene 1": "Zoé?",
                "Act I, scene 2": "Both. Boo.",
                "Act II": "Hark.",
            },
        ),
        ("speaker", {"b": "Hark.", "Anna": "Zoé? Hark.", "Anna & b": "Both.", "Ghost": "Boo."}),
    ],
)
def test_a_play_is_divided(unit, expected, tmp_path):
    (path := tmp_path / "Kyd_tragedy.xml").write_text(play(BODY), "utf-8")
    parts = divided(read_corpus(path, role="known"), unit).documents
    assert {part.id.partition("#")[2]: " ".join(part.text.split()) for part in parts} == expected
    assert {(part.author, part.work) for part in parts} == {("Kyd", str(path))}


@pytest.fixture
def shelf(tmp_path):
    for writer, name in enumerate("ABC"):
        for work in range(2):
            (tmp_path / f"{name}_{work}.xml").write_text(invented_play([writer] * 2, work, 80))
    return tmp_path


def test_the_questioned_play_is_divided_and_the_known_texts_are_not(tmp_path):
    (path := tmp_path / "joint.xml").write_text(invented_play([0, 2, 0]))
    result = whosehand.attribute(invented_corpus("ABC"), path, by="act", method="delta")
    assert [answer.author for answer in result.results] == ["A", "C", "A"]
    assert "--by act" in result.run.command_line()


def test_scenes_are_tested_with_their_whole_play_held_out(shelf):
    result = whosehand.evaluate(shelf, by="scene", method="delta", no_curves=True)
    assert (result.texts, result.protocol) == (24, "with whole works held out in 2 folds")


def test_a_text_without_the_parts_stays_whole_or_is_refused(shelf):
    (shelf / "A_poem.txt").write_text("Ba ka mo.")
    result = whosehand.explore(shelf, by="speaker")
    assert len(result.texts) == 13
    assert [len(f.documents) for f in result.findings if f.code == "undivided"] == [1]
    assert "short_text" in [finding.code for finding in result.findings]
    with pytest.raises(OptionError, match="no acts are marked"):
        whosehand.profile(shelf / "A_poem.txt", by="act")


def test_every_word_of_the_roman_plays_is_in_one_scene(corpora):
    plays = read_corpus(corpora / "roman-drama", role="known")
    assert "".join(divided(plays, "scene").texts) == "".join(plays.texts)
