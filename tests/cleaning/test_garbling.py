import json
import quopri

import pytest

import whosehand
from whosehand.cleaning.garbling import ungarbled

TEXTS = [
    "Él dijo: «mañana iré» — y no volvió. " * 4,
    "Zażółć gęślą jaźń, proszę pana. " * 4,
    "Вечером он писал длинное письмо. " * 4,
    "It’s late, and I don’t care… " * 4,
    "今日は山に登った。" * 9,
]


def misread(text):
    return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in text.encode())


def escaped(text):
    return quopri.encodestring(text.encode()).decode()


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("garble", [misread, escaped, lambda text: json.dumps(text)[1:-1], str])
def test_garbling_is_undone(text, garble):
    assert ungarbled(garble(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "We ran it with n=20, k=20 and m=80.",
        "mean=85, n=20, age=90",
        "n=20\nk=20\nm=80\n",
        "x=AB, y=CD, z=EF",
        "t=20s, d=80m, w=90kg",
        "x=20, y=30, z=45 and w=12",
        "Title\n=====\nOne\n===\nTwo\n===\n",
        "«IRMÃ» e AMANHÃ…",
    ],
)
def test_sound_text_stays(text):
    assert ungarbled(text) == text


def test_escapes_of_one_byte_are_undone():
    assert ungarbled("Un caf=E9 tr=E8s s=E9rieux") == "Un café très sérieux"
    assert ungarbled("I don=92t, can=92t and won=92t") == "I don’t, can’t and won’t"


@pytest.mark.parametrize("garble", [misread, escaped])
def test_a_garbled_author_and_text_score_as_sound_ones(garble, tmp_path):
    whosehand.demo(copy_to=tmp_path / "s")

    def texts(folder):
        return [f.read_text("utf-8").replace("e ", "é ") for f in sorted(folder.glob("*.txt"))]

    def scores(change):
        known = {folder.name: texts(folder) for folder in sorted((tmp_path / "s/known").iterdir())}
        known["Plain"] = [change(text) for text in known["Plain"]]
        asked = change(texts(tmp_path / "s/questioned")[0])
        return {
            c.author: c.score for c in whosehand.attribute(known, [asked]).results[0].candidates
        }

    assert scores(garble) == pytest.approx(scores(str), abs=0.1)


def test_a_path_is_no_json():
    text = r"It is in C:\new\records\notes, or in the one above."
    assert ungarbled(text) == text
