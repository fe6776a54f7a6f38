import textwrap

import pytest
from gibberish import corpus_of, in_script, prose

from whosehand.checks.biases import bias_findings, corpus_findings, known_findings
from whosehand.cleaning import Recipe

A, B = ([prose(seed) for seed in seeds] for seeds in ((1, 2, 3), (4, 5, 6)))
ALL = ("Quill0", "Quill1", "Quill2")
RUSSIAN = "Это очень простая строка на русском языке. " * 20


def found(texts, others=A):
    return {f.code: f for f in bias_findings(corpus_of(other=others, Quill=texts))}


def test_a_sound_corpus_has_no_findings():
    assert found(B) == {}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Too short.", "short_text"),
        (in_script(prose(7), "а"), "mixed_scripts"),
        (prose(7, 1300) + in_script(prose(8, 700), "а"), "mixed_scripts"),
        (prose(7) + " So says Quill.", "own_name"),
        (f"*** START OF THE PROJECT GUTENBERG EBOOK X ***\n{prose(7)}", "gutenberg"),
        (prose(7).replace(". ", ".</p><p>"), "markup"),
        (prose(7).replace("e", "é").encode().decode("cp1252"), "garbled"),
        (prose(7).replace("e", "š").encode().decode("cp1250"), "garbled"),
        (RUSSIAN.encode().decode("cp1251"), "garbled"),
        (RUSSIAN.encode("cp1251").decode("cp1252"), "garbled"),
        (RUSSIAN.encode("ascii", "replace").decode(), "garbled"),
        (("هذا نص عربي بسيط. " * 30).encode().decode("cp1256"), "garbled"),
        (prose(7).replace("e", "\ufffd"), "garbled"),
    ],
    ids=lambda value: ascii(value[:13]),
)
def test_one_faulty_text_is_named(text, code):
    finding = found([*B, text])[code]
    assert finding.documents == ("Quill3",)
    assert "Quill3" in finding.message and finding.remedy


@pytest.mark.parametrize(
    "text",
    [
        "« Voilà\xa0» dit-il, «\xa0l’été\xa0»… ",
        "NÃO, SÃO. ",
        "»Größe«, „Fuß“. ",
        "Hääyö. ",
        RUSSIAN,
    ],
)
def test_sound_accents_are_not_garbled(text):
    assert "garbled" not in found([text * 40])


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (textwrap.fill, "layout"),
        (lambda text: text.replace(". ", ".  "), "layout"),
        (lambda text: text.replace('"', "”"), "layout"),
        (lambda text: text + "\nSent from a telephone of some kind", "repeated_lines"),
    ],
)
def test_a_habit_of_one_author_is_found_and_its_remedy_works(change, code):
    others, texts = [f'"{text}"' for text in A], [change(f'"{text}"') for text in B]
    finding = found(texts, others)[code]
    assert finding.documents == ALL
    corpus = corpus_of(other=others, Quill=texts)
    recipe = Recipe.parse(finding.remedy.split("--clean ")[1].rstrip("."))
    assert bias_findings(recipe.fit(corpus).apply(corpus)) == []


def test_wrapping_is_a_warning_only_for_a_method_that_sees_it():
    corpus = corpus_of(other=A, Quill=list(map(textwrap.fill, B)))
    assert [f.severity for f in known_findings(corpus)] == ["warning"]
    assert [f.severity for f in corpus_findings(corpus, corpus)] == ["note"]
    assert known_findings(corpus, own=corpus) == []


def test_verse_is_not_wrapped():
    def verse(text):
        words = text.split()
        lines = []
        while words:
            width, line = 34 + len(lines) * 5 % 11, ""
            while words and len(line) < width:
                line += words.pop(0) + " "
            lines.append(line.strip())
        return "\n".join(lines)

    assert "layout" not in found(list(map(verse, B)))


def test_layout_that_varies_within_authors_is_no_bias():
    assert found([textwrap.fill(B[0]), *B[1:]], [*map(textwrap.fill, A[:2]), A[2]]) == {}


def test_imbalance_and_single_works():
    findings = found([prose(7, 500)])
    assert findings["imbalance"].documents == findings["single_work"].documents == ("Quill0",)


@pytest.mark.parametrize(("word", "is_named"), [("Org", False), ("Jane Quill", True)])
def test_an_address_names_its_owner_and_not_its_domain(word, is_named):
    texts = {"other": B, "jane.quill@example.org": [f"{prose(7)} See the {word} chart."]}
    assert ("own_name" in {f.code for f in bias_findings(corpus_of(**texts))}) == is_named


def test_one_person_under_two_names():
    names = ["Ana Ilić", "Ilic, Ana", "1-2", "2-1", "कमल", "कमला"]
    findings = bias_findings(corpus_of(**{name: [prose(n)] for n, name in enumerate(names)}))
    (warning,) = (finding for finding in findings if finding.code == "similar_names")
    assert warning.message.endswith("alike: 'Ana Ilić' and 'Ilic, Ana'.")


@pytest.mark.parametrize(
    ("usual", "other", "texts", "is_warned"),
    [
        ("Ben Carter", "Ben Cartre", 1, True),
        ("Ben Carter", "Carter, Benn", 1, True),
        ("Ben Carter", "ben karter", 1, True),
        ("Ben Carter", "Ben Cartre", 2, False),
        ("Ben Carter", "Ben Porter", 1, False),
        ("Student A", "Student B", 1, False),
        ("Jay", "Kay", 1, False),
    ],
)
def test_a_slip_in_the_name_on_one_text(usual, other, texts, is_warned):
    known = {usual: [prose(n) for n in range(3)], other: [prose(n + 3) for n in range(texts)]}
    said = [f.message for f in bias_findings(corpus_of(**known)) if f.code == "similar_names"]
    assert [m.partition(": ")[2] for m in said] == [f"{usual!r} and {other!r}."] * is_warned
