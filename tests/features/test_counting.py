import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st

from whosehand.errors import InputError, OptionError
from whosehand.features import counting
from whosehand.features.counting import count, key_bytes, profile_of, readable
from whosehand.features.letters import words
from whosehand.features.occurrences import occurrences
from whosehand.features.spec import NgramSpec

ANY_TEXT = st.text() | st.text("ab\0é😀", max_size=80)
WORDY_TEXT = st.text("abAB ßΣςİ.,1\nकिता्बשָׁלé\u0301", max_size=80)
POSITIONS = ["initial", "medial", "final", "word"]


def listed(counts, spec):
    order = counts.ranking()
    keys = counts.keys[order]
    names = key_bytes(keys, spec.n) if spec.unit == "byte" else readable(keys, spec)
    return list(zip(names, counts.counts[order].tolist(), strict=True))


def assert_like_counter(text, spec, L):
    expected = plain.ngrams(text, spec.n, spec.unit, spec.position)
    profile = profile_of(text, spec, L)
    assert listed(profile, spec) == plain.ranked(expected)[:L]
    assert profile.total == expected.total()


@pytest.mark.parametrize("unit", ["byte", "char"])
@given(text=ANY_TEXT, n=st.integers(1, 20), L=st.integers(1, 30))
def test_sliding_ngrams_equal_a_counter(unit, text, n, L):
    assert_like_counter(text, NgramSpec(n, unit), L)


@given(text=WORDY_TEXT, n=st.integers(1, 15), L=st.integers(1, 30))
def test_word_ngrams_equal_a_counter(text, n, L):
    assert_like_counter(text, NgramSpec(n, "word"), L)


@pytest.mark.parametrize("position", POSITIONS)
@given(text=WORDY_TEXT, n=st.integers(1, 4), L=st.integers(1, 30))
def test_positions_equal_a_counter(position, text, n, L):
    assert_like_counter(text, NgramSpec(n, "char", position), L)


@pytest.mark.parametrize("size", [300, 70_000])
def test_alphabets_wider_than_one_and_two_bytes(size):
    text = "".join(chr(0x10000 + i) for i in range(size))
    assert_like_counter(text + text[:50], NgramSpec(6, "char"), 100)


@pytest.mark.parametrize(
    "spec",
    [NgramSpec(5), NgramSpec(11, "char"), NgramSpec(3, "word"), NgramSpec(2, "char", "final")],
)
def test_blocks_give_the_counts_of_the_whole(spec, monkeypatch):
    text = "Где је мој шешир? It was here, and then it was not.\n" * 30
    whole = listed(count(text, spec), spec)
    monkeypatch.setattr(counting, "_BLOCK", 37)
    assert listed(count(text, spec), spec) == whole
    assert listed(count([text[:100], "", text[100:]], spec), spec) == whole


@pytest.mark.parametrize(
    ("text", "position", "expected"),
    [
        ("Stylometry, 42 to!", "initial", ["sty"]),
        ("Stylometry, 42 to!", "final", ["try"]),
        ("stylometry", "medial", ["tyl", "ylo", "lom", "ome", "met", "etr"]),
        ("style", "word", ["sty", "tyl", "yle"]),
        ("المكتبة، في ٣", "initial", ["الم"]),
        ("المكتبة", "final", ["تبة"]),
        ("المكتبة", "medial", ["لمك", "مكت", "كتب"]),
        ("كتاب", "word", ["كتا", "تاب"]),
        ("किताबें", "initial", ["किताबें"]),
    ],
)
def test_positions_by_hand(text, position, expected):
    spec = NgramSpec(3, "char", position)
    assert readable(count(text, spec).keys, spec) == sorted(expected)


@pytest.mark.parametrize("position", POSITIONS)
def test_arabic_vowel_marks_and_tatweel_change_no_profile(position):
    spec = NgramSpec(2, "char", position)
    marked, bare = "ذَهَبَ الطَّالِبُ إِلَى الْمَدْرَسَـــةِ", "ذهب الطالب إلى المدرسة"
    assert listed(count(marked, spec), spec) == listed(count(bare, spec), spec)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ΟΔΟΣ οδος", ["οδοσ", "οδοσ"]),
        ("İstanbul istanbul", ["istanbul", "istanbul"]),
        ("IŞIK ışık", ["ışık", "ışık"]),
        ("আমি বাংলায় গান", ["আমি", "বাংলায়", "গান"]),
        ("שָׁלוֹם עוֹלָם", ["שָׁלוֹם", "עוֹלָם"]),
        ("می\u200cروم خانه", ["میروم", "خانه"]),
        ("吾輩は猫。", ["吾", "輩", "は", "猫"]),
        ("我们 喜欢 猫", ["我们", "喜欢", "猫"]),
    ],
)
def test_words_in_many_scripts(text, expected):
    assert words(text) == expected


def test_positions_need_spaces():
    with pytest.raises(InputError, match="--position any --unit char"):
        count("吾輩は猫である。名前はまだ無い。", NgramSpec(2, "char", "initial"))


@pytest.mark.parametrize("n", [0, -1, 2.5, "3", True, 65])
def test_a_nonsensical_n_is_refused(n):
    with pytest.raises(OptionError, match="-n must be a whole number"):
        NgramSpec(n)


def test_a_split_character_is_found_whole():
    spec = NgramSpec(3)
    keys = count("čaš", spec).keys
    found = [occurrences("čaš", spec, keys, feature) for feature in range(len(keys))]
    assert sorted(text[slice(*spans[0])] for text, spans in found) == ["aš", "ča", "čaš"]
