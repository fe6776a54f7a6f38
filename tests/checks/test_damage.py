import random

import pytest

import whosehand
from whosehand.checks.damage import Damage

SLIPS = {
    "lost spaces": (0.3, str.strip),
    "stray spaces": (0.06, lambda character: character + " "),
    "letters lost in saving": (0.5, lambda character: character.replace("u", "?")),
    "doubled keys": (0.08, lambda character: character * 2),
    "misread letters": (
        0.2,
        lambda character: character.translate(str.maketrans("ehnos", "cbu0z")),
    ),
}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damage") / "sample"
    whosehand.demo(copy_to=folder)
    return {
        author.name: [file.read_text("utf-8") for file in sorted(author.iterdir())]
        for author in sorted((folder / "known").iterdir())
    }


def damaged(texts, slip):
    (rate, change), chance = SLIPS[slip], random.Random(0)
    return ["".join(change(c) if chance.random() < rate else c for c in text) for text in texts]


def test_sound_texts_and_texts_damaged_alike_raise_nothing(sample):
    assert Damage.of(sample) is None
    assert Damage.of({a: damaged(texts, "lost spaces") for a, texts in sample.items()}) is None


def test_initials_under_every_line_are_no_damage(sample):
    signed = [text.replace(". ", ". AI\n") for text in sample["Plain"]]
    assert Damage.of(sample | {"Plain": signed}) is None


def test_the_warning_shows_words_that_can_be_looked_up(sample):
    texts = damaged(sample["Plain"], "lost spaces")
    damage = Damage.of(sample | {"Plain": texts})
    assert len(damage.examples) == 3
    for word in damage.examples:
        assert word in " ".join(texts).lower() and repr(word) in damage.finding().message
        assert word not in " ".join(sample["Plain"]).lower().split()


def test_vowel_signs_do_not_divide_words(sample):
    letters = "ािीुू" + "".join(map(chr, range(0x915, 0x92A)))
    table = str.maketrans("aeioubcdfghjklmnpqrstvwxyz", letters)
    hindi = {a: [text.lower().translate(table) for text in own] for a, own in sample.items()}
    damage = Damage.of(hindi | {"Plain": damaged(hindi["Plain"], "lost spaces")})
    assert damage.authors == ("Plain",) and "that".translate(table) in damage.words


def test_more_text_than_the_others_is_no_damage(sample):
    for large in sample:
        assert not Damage.of({a: own if a == large else own[:3] for a, own in sample.items()})


def test_a_damaged_authors_likeness_to_a_damaged_text_gives_no_verdict(sample):
    *known, asked = damaged(sample["Plain"], "lost spaces")
    [answer] = whosehand.attribute(sample | {"Plain": known}, [asked], closed_set=True).results
    assert (answer.author, answer.candidates[0].author) == (None, "Plain")
    assert "run together" in answer.reason


@pytest.mark.parametrize("slip", SLIPS)
def test_shared_damage_frames_nobody(sample, slip, tmp_path):
    *chatty, asked = sample["Chatty"]
    known = sample | {"Chatty": chatty, "Plain": damaged(sample["Plain"], slip)}
    whosehand.train(known, output=tmp_path / "model.whm")
    model, texts = whosehand.load(tmp_path / "model.whm"), [*damaged([asked], slip), asked]

    result = model.attribute(texts, closed_set=True)
    assert result.results[0].author != "Plain"
    assert result.results[1].candidates[0].author == "Chatty"
    assert "damaged" in {finding.code for finding in result.findings}
    broken, sound = (r for r in model.verify(texts).results if r.author == "Plain")
    assert broken.verdict == "inconclusive" and "run together" in broken.reason
    assert "run together" not in (sound.reason or "")


def test_a_damaged_essay_points_at_no_classmate(sample):
    *known, asked = damaged(sample["Plain"], "lost spaces")
    model = whosehand.train(sample | {"Plain": known})
    for claim in ("Plain", "Chatty"):
        codes = {f.code for f in model.verify({claim: [asked]}, claimed=True).findings}
        assert ("shared_damage" in codes) == (claim == "Plain")


def test_contractions_are_no_split_words(sample):
    casual = [text.replace(" is ", "'s ").replace(" are ", "'re ") for text in sample["Chatty"]]
    assert Damage.of(sample | {"Chatty": [text + " It's we're." * 20 for text in casual]}) is None


def test_a_lone_suspects_damage_shows_beside_the_reference(sample):
    *known, asked = damaged(sample["Plain"], "lost spaces")
    reference = {author: texts for author, texts in sample.items() if author != "Plain"}
    result = whosehand.verify({"Plain": known}, [asked], reference=reference)
    assert result.results[0].verdict == "inconclusive"
    assert {"damaged", "shared_damage"} <= {finding.code for finding in result.findings}
    others = [text for texts in reference.values() for text in texts]
    assert Damage.beside({"Plain": sample["Plain"]}, others) is None
    assert Damage.beside({"Plain": sample["Plain"]}, []) is None
