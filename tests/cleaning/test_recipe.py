from collections import Counter

import pytest
from cyrtranslit import to_cyrillic
from gibberish import corpus_of, prose

from whosehand.cleaning import Recipe
from whosehand.errors import OptionError
from whosehand.reading import read_corpus

NOTICE = "The opinions above are not those of this newspaper."


def test_the_empty_recipe_does_nothing():
    corpus = corpus_of(a=["<p>x</p>"])
    assert not Recipe.parse()
    assert Recipe.parse().fit(corpus).apply(corpus) is corpus


def test_steps_run_in_one_order_however_they_are_given():
    assert Recipe.parse("URLs, tags") == Recipe.parse(["tags", "urls,tags"])
    assert Recipe.parse("arabic_marks").steps == ("arabic-marks",)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"clean": "tag"}, "no step 'tag'"),
        ({"remove": "a("}, "not a regular"),
        ({"clean": True}, "text"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(OptionError, match=message):
        Recipe.parse(**options)


def test_patterns_see_lines_and_may_hold_commas():
    assert (
        Recipe.parse(remove=r"^Page \d{1,3}\n").clean("a\nPage 12\nb Page 3\n") == "a\nb Page 3\n"
    )


def test_every_text_loses_every_authors_boilerplate():
    known = corpus_of(
        sehovac=[f"{prose(n)}\n\n{NOTICE}\nD. Šehovac" for n in range(3)],
        other=[f"Ask Šehovac, he knows.\n{NOTICE}\n{prose(5)}"],
    )
    recipe = Recipe.parse("boilerplate").fit(known)
    cleaned = recipe.apply(known)
    assert [text.strip() for text in cleaned.texts[:3]] == [prose(n) for n in range(3)]
    assert cleaned.texts[3] == f"Ask, he knows.\n{prose(5)}"
    assert recipe.apply(corpus_of(questioned=known.texts)).texts == cleaned.texts
    assert "removed repeated lines (4 of 4 texts)" in cleaned.findings[0].message


def test_nothing_is_learned_from_questioned_texts():
    corpus = corpus_of(questioned=[f"{prose(n)}\n{NOTICE}" for n in range(4)])
    assert Recipe.parse("paper").fit(corpus) == Recipe.parse("paper")


def test_versions_of_one_text_and_short_dialogue_are_not_boilerplate():
    lines = [prose(n, 200) for n in range(6)]
    versions = ["\n".join([*lines, ending]) for ending in ("One ending.", "Another.")]
    novels = ["\n".join([*(prose(10 * k + n, 99) for n in range(9))]) for k in (1, 2, 3)]
    novels = [f"{novel}\nYes.\n{novel[::-1]}" for novel in novels]
    assert Recipe.parse("repeated-lines").fit(corpus_of(a=versions, b=novels)).lines == ()


@pytest.mark.parametrize(
    ("label", "text", "names"),
    [
        ("TomQuill", "By Tom Quill. QUILL wrote Quills.", ("QUILL", "Tom Quill")),
        ("Quill, Tom", "Tom Quill wrote it.", ("Tom Quill",)),
        ("Will", "Will it rain? It will, and I will stay.", ()),
        ("known", "It is well known.", ()),
        ("1234", "It cost 1234.", ()),
        ("owl_42", "regards owl_42", ("owl_42",)),
        ("山川", "これは山川の本だ。", ("山川",)),
    ],
)
def test_names_are_told_from_words(label, text, names):
    assert Recipe.parse("names").fit(corpus_of(**{label: [text]})).names == names


def test_a_name_goes_without_a_trace():
    recipe = Recipe(("names",), names=("Quill",))
    assert (
        recipe.clean("Quill said so to Quill and Quills.\nYours, T. Quill")
        == "said so to and Quills."
    )


def test_a_cyrillic_label_is_found_after_transliteration():
    recipe = Recipe.parse("paper").fit(corpus_of(Перо=["Ово је написао Перо јуче."]))
    assert recipe.names == ("Pero",)


def test_a_text_that_cleaning_empties_is_reported():
    cleaned = Recipe.parse(remove=".").apply(corpus_of(a=["words"]))
    assert [(f.code, f.documents) for f in cleaned.findings][-1] == ("emptied", ("a0",))


def profile(text):
    data = text.encode()
    counts = Counter(data[i : i + 5] for i in range(len(data) - 4))
    top = sorted(counts, key=lambda gram: (-counts[gram], gram))[:1100]
    return {gram: counts[gram] / (len(data) - 4) for gram in top}


def cng(q, a):
    return sum((2 * (f - a.get(gram, 0)) / (f + a.get(gram, 0))) ** 2 for gram, f in q.items())


def test_serbian_posts_score_alike_in_both_scripts(corpora):
    known, questioned = (
        read_corpus(corpora / "suites" / "serbian" / f"{part}.jsonl", role="known")
        for part in ("known", "questioned")
    )
    authors = {a: profile("".join(d.text for d in own)) for a, own in known.by_author().items()}

    def correct(convert):
        profiles = ((d.author, profile(convert(d.text))) for d in questioned.documents)
        return sum(min(authors, key=lambda a: cng(q, authors[a])) == true for true, q in profiles)

    latin, returned = correct(str), correct(lambda t: Recipe.parse("serbian").clean(to_cyrillic(t)))
    assert latin == 83
    assert abs(returned - latin) <= 2
