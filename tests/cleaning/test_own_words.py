import random
import textwrap

import pytest
from invented import invented_corpus, invented_text

from whosehand.cleaning.own_words import Sieve
from whosehand.cleaning.stretches import SHINGLE, STRIDE, Sample, letter_places
from whosehand.reading import read_corpus

KNOWN = invented_corpus("ABC", works=4, words=300)
OWN, FOOTER = invented_text(7, 0, 120), invented_text(8, 0, 96)
HAN = {ord("a") + n: 0x4E00 + 37 * n for n in range(26)} | {ord(" "): None, ord("."): "。"}


def learned(known):
    return Sieve.learn(read_corpus(known, role="known"))


def asked(sieve, *texts):
    return sieve.apply(read_corpus(list(texts), role="questioned")).documents


@pytest.mark.parametrize("seed", range(5))
def test_samples_have_no_gaps_and_ignore_typography(seed):
    text = invented_text(seed, 0, 120)
    shingles = Sample.of(["Before", text]).shingles
    assert max(shingles.starts[1:] - shingles.starts[:-1]) <= STRIDE
    disguised = text.upper().replace("A", "Á\xad").replace(" ", " 1\n")
    assert Sample.of([disguised]).shingles.hashes.tolist() == shingles.hashes.tolist()
    assert "".join(text[n] for n in letter_places(text)) == "".join(filter(str.isalpha, text))
    assert not len(Sample.of([text[: SHINGLE - 1]] * 9).shingles.hashes)


def test_texts_with_nothing_in_common_stay_as_they_are():
    sieve, known = learned(KNOWN)
    assert known == read_corpus(KNOWN, role="known")
    assert asked(sieve, OWN, "", "…") == read_corpus([OWN, "", "…"], role="questioned").documents


@pytest.mark.parametrize("template", [FOOTER, "Posted with the Example app."])
@pytest.mark.parametrize("form", ["{0} {1} {2}", "{1} {0} {2}", "{0} {2} {1}"])
def test_a_template_goes_wherever_it_stands(form, template):
    def stamped(text):
        middle = text.index(". ", len(text) // 2) + 1
        return form.format(text[:middle], template, text[middle + 1 :])

    sieve, known = learned(KNOWN | {"B": list(map(stamped, KNOWN["B"]))})
    assert known.texts == read_corpus(KNOWN, role="known").texts
    (document,) = asked(sieve, stamped(OWN))
    assert document.text == OWN
    assert [(o.reason, o.text.strip()) for o in document.left_out] == [("template", template)]


@pytest.mark.parametrize("seed", range(8))
def test_a_template_within_a_sentence_goes_exactly(seed):
    template = invented_text(6, seed, 36).replace(".", "")
    stamped = f"{{}} of your own and {template} very much your own {{}}".format
    sieve, _ = learned(
        KNOWN
        | {
            "B": [
                f"{t} {w} {template} {w} {t[::-1]}" for t, w in zip(KNOWN["B"], "wxyz", strict=True)
            ]
        }
    )
    (document,) = asked(sieve, stamped(OWN, FOOTER))
    assert [omission.text.strip() for omission in document.left_out] == [template]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("script", [{}, HAN])
def test_a_quotation_goes_however_it_is_typed(seed, script):
    def written(text):
        return text.lower().translate(script)

    start = random.Random(seed).randrange(800)
    quotation = textwrap.fill(written(KNOWN["C"][2][start : start + 300]).upper(), 50)
    sieve, _ = learned({author: list(map(written, own)) for author, own in KNOWN.items()})
    text = f"{written(OWN)} {quotation} {written(FOOTER)}"
    (document,) = asked(sieve, text)
    (omission,) = document.left_out
    assert (omission.reason, omission.source) == ("copied", "C/3")
    assert omission.text == text[omission.start : omission.end]
    assert abs(omission.start - len(written(OWN))) < 50
    assert abs(len(text) - omission.end - len(written(FOOTER))) < 50


def test_an_edited_copy_is_a_copy():
    words = KNOWN["A"][1].split()
    words[10:-10:25] = ["other"] * len(words[10:-10:25])
    assert asked(learned(KNOWN)[0], " ".join(words))[0].copy_of == "A/2"


def test_a_passage_under_two_candidates_goes_from_both():
    shared = {author: [f"{own[0]} {FOOTER}", *own[1:]] for author, own in KNOWN.items()}
    assert learned(shared | {"C": KNOWN["C"]})[1].texts == learned(KNOWN)[1].texts


def test_versions_of_one_text_do_not_erase_each_other():
    known = KNOWN | {"A": [KNOWN["A"][0], f"{KNOWN['A'][0]} {OWN}"], "D": [KNOWN["B"][0]]}
    assert learned(known)[1] == read_corpus(known, role="known")


def test_a_common_sentence_may_be_all_that_is_asked_about():
    sentence = "See you tomorrow at the usual place."
    sieve, _ = learned(KNOWN | {"B": [f"{text} {sentence}" for text in KNOWN["B"]]})
    assert asked(sieve, sentence)[0].text == sentence


def test_questioned_texts_do_not_bear_on_each_other():
    sieve, texts = learned(KNOWN)[0], [f"{invented_text(9, n, 60)} {FOOTER}" for n in range(6)]
    texts.append(f"{OWN} {KNOWN['A'][0][:400]}")
    together = [(d.text, d.left_out) for d in asked(sieve, *texts)]
    assert together == [(d.text, d.left_out) for text in texts for d in asked(sieve, text)]


@pytest.mark.parametrize(
    "form",
    [
        "{}\n\nAna",
        "{}\n\nThanks,\nAna Ilić\nSenior trader, Example Holdings of North America\nTel. 555 0100",
        "Ana Ilić\nClass 11B\n\n{}",
        "{}\n\nAna\n\nBo wrote:\n> Will you come?\n> Do.",
    ],
)
def test_short_lines_that_keep_opening_or_closing_an_authors_texts_go(form):
    sieve, known = learned(KNOWN | {"B": list(map(form.format, KNOWN["B"]))})
    assert known.texts == read_corpus(KNOWN, role="known").texts
    assert asked(sieve, form.format(OWN))[0].text == OWN


def test_short_lines_stay_in_the_midst_of_a_text_or_as_all_of_it():
    chats = [f"{text[:200]}\nok\nlol\n{text[200:]}" for text in KNOWN["B"]]
    assert not any(d.left_out for d in learned(KNOWN | {"B": chats})[1].documents)
    sieve, _ = learned(KNOWN | {"B": [f"Hi\n{text}\nBye" for text in KNOWN["B"]]})
    assert asked(sieve, "Hi\nBye")[0].text == "Hi\nBye"
