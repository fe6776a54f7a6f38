import random
import textwrap

import pytest
from gibberish import in_script, prose

from whosehand.checks.overlap import Fingerprints
from whosehand.checks.shingles import SHINGLE, skeleton
from whosehand.reading import read_corpus


def groups(*texts):
    return Fingerprints.of(texts).groups().tolist()


def copies(known, questioned):
    return Fingerprints.of(known).copies(Fingerprints.of(questioned))


def edited(text, share, seed=0):
    chance = random.Random(seed)
    return " ".join(f"{w}{seed}" if chance.random() < share else w for w in text.split())


@pytest.mark.parametrize("first_letter", "aа一ا\ue000𐐨")
def test_layout_case_and_quotes_do_not_hide_a_copy(first_letter):
    text, other = (in_script(prose(seed), first_letter) for seed in (1, 2))
    squeezed = textwrap.fill(text.replace(" ", ""), 37)
    assert groups(text, other, squeezed, f"“{text}”".replace(". ", "’…  ")) == [0, 1, 0, 0]
    if first_letter in "aа":
        assert copies([other, text], [text.upper()]) == [(0, 1, 1.0)]


def test_edited_and_contained_texts_are_grouped():
    text = prose(1, 4000)
    assert groups(prose(2), text, edited(text, 0.04), text[500:1500], prose(3)) == [0, 1, 1, 1, 2]


def test_passages_of_a_novel_are_found_from_either_side():
    novel = prose(1, 300_000)
    passages = [novel[start : start + 3000] for start in range(0, 290_000, 10_001)]
    assert copies([prose(2), novel], passages) == [(n, 1, 1.0) for n in range(len(passages))]
    assert copies(passages[:1], [prose(2), novel]) == [(1, 0, 1.0)]
    [(_, _, share)] = copies([novel], [prose(3, 27_000) + passages[3]])
    assert share == pytest.approx(0.1, abs=0.04)


def test_a_short_header_joins_nothing():
    texts = [prose(0, 200) + prose(seed, 1200) for seed in range(1, 9)]
    assert groups(*texts) == list(range(8))
    assert copies(texts[:4], texts[4:]) == []


def test_boilerplate_of_thousands_joins_nothing_and_hides_nothing():
    texts = [prose(seed, 700) + prose(0, 900) for seed in range(1, 2001)]
    assert groups(*texts, "Also " + texts[7]) == [*range(2000), 7]
    found = copies(texts, [prose(9999, 700) + prose(0, 900), "Also " + texts[1500]])
    assert [pair[:2] for pair in found] == [(1, 1500)]


def test_many_copies_are_not_taken_for_boilerplate():
    text = prose(1)
    variants = [f"{text} Number {n}." for n in range(100)]
    assert set(groups(*variants)) == set(groups(*[text] * 100)) == {0}
    assert copies(variants, [text[:1000]])


def test_short_and_empty_texts():
    assert groups("Yes, quite.", "", "yes quite", "No.", " ", "a" * 999, "b" * 999) == [
        0,
        1,
        0,
        2,
        3,
        4,
        5,
    ]
    assert copies(["", "Hello"], ["", "hello!"]) == [(1, 1, 1.0)]
    assert groups() == copies([], [prose(1)]) == copies([prose(1)], []) == []


def test_a_text_has_the_same_prints_in_any_company():
    texts = [prose(seed, 30 + 997 * seed) for seed in range(20)]
    together = Fingerprints.of(texts)
    for index, text in enumerate(texts):
        alone = Fingerprints.of([text])
        own = together.prints[together.prints % 2**24 == index]
        assert (own - index).tolist() == alone.prints.tolist()
        assert together.digests[index] == alone.digests[0]


def test_hashes_stay_as_saved_models_hold_them():
    found = Fingerprints.of([prose(1), "Short."])
    assert (int(found.prints[0]), found.digests.tolist()) == (
        252082403219079168,
        [11614728006631062833, 17087266458395775090],
    )


def test_groups_agree_with_unsampled_shingles_on_news(corpora):
    texts = read_corpus(corpora / "suites/ccat50/known.jsonl", role="known").texts[:300]
    found = groups(*texts)
    sets = [{s[i : i + SHINGLE] for i in range(len(s) - SHINGLE + 1)} for s in map(skeleton, texts)]
    shares = {
        (i, j): len(sets[i] & sets[j]) / min(len(sets[i]), len(sets[j]))
        for i in range(300)
        for j in range(i - i % 50, i)
    }
    near = [pair for pair, share in shares.items() if share >= 0.55]
    assert len(near) > 20
    assert all(found[i] == found[j] for i, j in near)
    assert not any(found[i] == found[j] for (i, j), share in shares.items() if share < 0.05)
