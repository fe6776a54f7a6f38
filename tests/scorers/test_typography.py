import random

import numpy as np
import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand.api.demo import SAMPLE
from whosehand.features.folding import Folding
from whosehand.features.quirks import learn_folding, sampled
from whosehand.features.signs import Signs

KNOWN = invented_corpus("ABCDE", words=400)
ASKED = [invented_text(writer, 9, 300) for writer in range(5)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“Don’t , ſir—WELL-known!” don ' t", "dont sir wellknown dont"),
        ("ﬁ\xadne Ｗide Straße 😀\ufe0f w0rd", "fine wide strasse wrd"),
        ("Đorđe Љубав ΟΔΌΣ οδός Işık", "dorde ljubav οδοσ οδοσ isik"),
        ("أَحْمَـد", "احمد"),
        ("한글 किताब", "한글 किताब"),
        ("...", ""),
        ("so:joy: #tbt @ana [PERSON] said [/b]a@b.c at 9:30: C#", "so said a b c at c"),
    ],
)
def test_folding_by_hand(text, expected):
    assert Folding(False).folded([text, "x"]) == [expected, "x"]


def test_folded_letters_are_traced_to_their_places():
    text = "— “Él didn’t!”"
    folded, origins = Folding(False).traced(text)
    assert folded == "el didnt"
    assert "".join(text[place] for place in origins[: len(folded)]) == "Él didnt"


@pytest.mark.parametrize(
    "quirk",
    [
        lambda text: text.replace("e", "a"),
        lambda text: text.replace("p", "b"),
        lambda text: text.replace("m", "rn"),
        lambda text: text.translate(str.maketrans("aeo", "αεο")),
        lambda text: text.replace(". ", ". <br> "),
        lambda text: " ".join(w + " ehm" * (n % 130 == 1) for n, w in enumerate(text.split())),
    ],
)
def test_one_authors_quirk_is_folded_away(quirk):
    samples = [
        " ".join(" ".join(path.read_text("utf-8") for path in sorted(folder.iterdir())).split())
        for folder in sorted((SAMPLE / "known").iterdir())[2:]
    ]
    samples, text = [sample.lower() for sample in samples], samples[1][:900].lower()
    folding = learn_folding(sampled([[quirk(samples[0])], *zip(samples[1:])], False), False)
    plain, marked = folding.spelled([text, quirk(text)]).characters.text().splitlines()
    assert plain == marked and len(plain) > len(text) / 2


@pytest.mark.parametrize(
    ("trait", "name"),
    [
        (str.upper, "capitals"),
        (lambda text: text.replace("s", "s\xad"), "soft hyphen"),
    ],
)
def test_a_trait_frames_nobody_and_hides_nobody(trait, name):
    model = whosehand.train(KNOWN | {"A": list(map(trait, KNOWN["A"]))})
    texts = [ASKED[0], *map(trait, ASKED[1:])]
    result = model.attribute(texts)
    assert [answer.candidates[0].author for answer in result.results] == list("ABCDE")
    assert all(
        answer.author in (None, true) for answer, true in zip(result.results, "ABCDE", strict=True)
    )
    verified = model.verify(texts[1:], author="A")
    assert "same" not in [answer.verdict for answer in verified.results]
    for found in (result, verified):
        (finding,) = (f for f in found.findings if f.code == "typography")
        assert name in finding.message and "shared with A" in finding.message


def test_a_trait_is_not_told_of_a_text_by_none_of_the_authors():
    model = whosehand.train(KNOWN | {"A": list(map(str.upper, KNOWN["A"]))})
    stranger = [invented_text(7, 9, 300).upper()]
    for prior, is_told in [(0.01, True), (0.99, False)]:
        result = model.attribute(stranger, outsider_prior=prior)
        assert (result.results[0].verdict != "none_of_these") == is_told
        assert any(finding.code == "typography" for finding in result.findings) == is_told


@pytest.mark.parametrize(
    ("trait", "name"),
    [
        (lambda text: text.replace(".", " ."), "a space before punctuation"),
        (str.lower, "no capitals"),
        (lambda text: text.replace(".", ".!"), "exclamation mark"),
    ],
)
def test_a_shared_trait_is_named(trait, name):
    signs = Signs.learned_from([list(map(trait, KNOWN["A"])), KNOWN["B"], KNOWN["C"]], False)
    assert name in signs.shared(trait(ASKED[1]), 0)
    assert signs.shared(trait(ASKED[1]), 1) is None


def test_much_of_an_ordinary_letter_is_no_typography_but_an_accented_one_is():
    def signs(name):
        authors = [[f"{name * 60} {text}" for text in KNOWN["A"]]]
        authors += [[f"{'jo ' * 3}{text}" for text in KNOWN[other]] for other in "BC"]
        return Signs.learned_from(authors, False).shared(name * 60 + ASKED[1], 0)

    assert signs("jjj ") is None
    assert "j with circumflex" in signs("ĵĵĵ ")


def test_a_sentence_lacks_a_rare_mark_by_chance_and_a_page_does_not():
    def marked(text):
        return "".join(f"{text[at : at + 150]}§" for at in range(0, len(text), 150))

    authors = [KNOWN["A"], *(list(map(marked, KNOWN[other])) for other in "BC")]
    signs = Signs.learned_from(authors, False)
    assert "lack of section sign" in signs.shared(ASKED[1], 0)
    assert "section sign" not in (signs.shared(ASKED[1][:150], 0) or "")


def test_punctuation_decides_where_the_words_cannot():
    known = {"A": KNOWN["A"], "C": KNOWN["C"]}
    known["B"] = [invented_text(0, work, 400).replace(".", ";", 4) for work in (5, 6, 7)]
    scorer = whosehand.train(known).attributor.scorer
    plain, marked = scorer.scores([ASKED[0], ASKED[0].replace(".", ";", 4)])
    assert 0 < np.diff(marked[[0, 2]]) - np.diff(plain[[0, 2]]) < 3


def test_a_letter_typed_as_two_is_folded_even_in_rare_words():
    chance = random.Random(0)
    samples = [
        " ".join(
            "".join(chance.choices("abcdefgh", k=7)) + chance.choice("axx") for _ in range(900)
        )
        for _ in range(6)
    ]
    typed = [samples[0].replace("x", "gh"), *samples[1:]]
    folding = learn_folding(sampled(list(zip(typed)), False), False)
    assert len(set(folding.folded(["abcx dex", "abcgh degh"]))) == 1
