import struct
import zlib

import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand import InputError, ModelError, OptionError
from whosehand.files import MODEL, writing
from whosehand.storage import container

KNOWN = invented_corpus("ABC")
ASKED = [invented_text(1, 9), invented_text(8, 9), KNOWN["A"][0]]


@pytest.fixture
def saved(tmp_path):
    whosehand.train(KNOWN, tmp_path / "m.whm", method="cng")
    return tmp_path / "m.whm"


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"clean": "paper", "remove": "ba", "topic_masked": True},
        {"method": "cng", "n": 12, "calibrate": True},
        {"method": "cng", "unit": "word", "distance": "bennett"},
        {"method": "cng-vote", "unit": "char"},
        {"method": "delta"},
    ],
    ids=str,
)
def test_a_loaded_model_gives_identical_results(options, tmp_path):
    whosehand.train(KNOWN, **options).save(tmp_path / "model")
    expected = whosehand.attribute(KNOWN, ASKED, explain=True, **options)
    result = whosehand.attribute(tmp_path / "model", ASKED, explain=True)
    assert (result.results, result.run.settings) == (expected.results, expected.run.settings)
    assert result.findings == expected.findings
    assert KNOWN["B"][0][100:140].encode() not in (tmp_path / "model").read_bytes()


def resealed(data):
    return data[:-4] + struct.pack("<I", zlib.crc32(data[:-4]))


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: b"", "not a whosehand model"),
        (lambda data: b"Dear Sir," * 9, "not a whosehand model"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:-99] + bytes([data[-99] ^ 1]) + data[-98:], "damaged"),
        (lambda data: resealed(data.replace(b'"type":"cng"', b'"type":"os_"')), "damaged"),
        (lambda data: resealed(data.replace(b'"<u8"', b'"|O8"')), "damaged"),
        (lambda data: resealed(data.replace(b'"size":3', b'"size":1')), "damaged"),
        (lambda data: resealed(data.replace(b'["A","B","C"]', b'[ "","B","C"]')), "damaged"),
        (lambda data: resealed(data.replace(b'"distance":"cng"', b'"distance":"???"')), "not fit"),
        (
            lambda data: data[:12] + struct.pack("<I", container.FORMAT_VERSION + 1) + data[16:],
            "newer",
        ),
    ],
)
def test_a_bad_file_is_named(saved, damage, words):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(ModelError, match=f"m.whm.*{words}"):
        whosehand.attribute(saved, ASKED)


@pytest.mark.parametrize("options", [{"n": 3}, {"clean": "paper"}, {"calibrate": True}])
def test_a_model_keeps_its_settings(saved, options):
    with pytest.raises(OptionError, match="saved model keeps"):
        whosehand.attribute(saved, ASKED, **options)


def test_an_input_is_never_written_over(tmp_path):
    for author, texts in KNOWN.items():
        (tmp_path / f"{author}_one.txt").write_text(texts[0])
    with pytest.raises(InputError, match="one of the inputs"):
        whosehand.train(tmp_path, tmp_path / "A_one.txt", method="cng")
    assert (tmp_path / "A_one.txt").read_text() == KNOWN["A"][0]


def test_an_interrupted_write_leaves_the_old_file_alone(saved):
    before = saved.read_bytes()
    with pytest.raises(KeyboardInterrupt), writing(saved, kind=MODEL) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert (list(saved.parent.iterdir()), saved.read_bytes()) == ([saved], before)
