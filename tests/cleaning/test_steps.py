import textwrap

import pytest
from gibberish import prose
from hypothesis import given
from hypothesis import strategies as st

from whosehand.cleaning import STEPS, Recipe, without_arabic_marks

START = "*** START OF THE PROJECT GUTENBERG EBOOK A LONG\nTITLE ***"
END = "*** END OF THE PROJECT GUTENBERG EBOOK A TITLE ***"

CHANGED = [
    ("serbian", "Љубав, ЉУБАВ и ЏЕП, КОЊ, Њ. Ђорђе", "Ljubav, LJUBAV i DŽEP, KONJ, Nj. Đorđe"),
    ("serbian", "Он је рекао „язык“, то је све, OK", "On je rekao „язык“, to je sve, OK"),
    ("tags", "<p>One <b>two</b></p>\n<P class='x'>three<br/>four</P>", "One two\n\nthree\nfour"),
    ("tags", "a<!-- x -->b<script>if (a<b) c()</script><style>p {}</style>c", "abc"),
    ("tags", '<said who="x">Yes</said><pb/> <grin>', "Yes <grin>"),
    ("entities", "&scaron;ta &#269;&#x107; &amp;quot;a&quot; &lt;", 'šta čć "a" <'),
    ("entities", "e&#769;", "é"),
    (
        "urls",
        "See http://a.example/b?c=1, or (www.a.example).",
        "See https://..., or (https://...).",
    ),
    ("urls", "https://a.example/x_(y) ok", "https://... ok"),
    ("urls", "これはhttps://a.example/xです", "これはhttps://...です"),
    ("quotes", "„a“ «b» it’s", '"a" "b" it\'s'),
    ("arabic-marks", "كَتَبَ الـــوَلَدُ\u200f", "كتب الولد"),
    ("arabic-marks", "\ufefb \ufe91\ufe8e\ufe8f… \ufe83\ufe76", "لا باب… أ"),
    ("arabic-digits", "١٩٥٢ ۱۴۰۰", "1952 1400"),
    ("arabic-punctuation", "نعم، لا؛ لم؟", "نعم, لا; لم?"),
    ("zwnj", "می\u200cخواهم क्\u200cष", "میخواهم क्\u200cष"),
    ("arabic-letters", "إلى مدرسة أحمد", "الي مدرسه احمد"),
    ("gutenberg", f"Header\n{START}\n\nBook.\n\n{END}\nLicence", "Book.\n"),
    ("gutenberg", f"Header\n{START}\nFirst block", "First block\n"),
    ("gutenberg", f"Last block\nEnd of Project Gutenberg's Book\n{END}\nLicence", "Last block\n"),
    ("gutenberg", f"{START}\nOne\n{END}\nLicence\n{START}\nTwo\n{END}\n", "One\n\nTwo\n"),
    ("paragraphs", "ខ្ញុំស្រលាញ់\nភាសាខ្មែរ\nណាស់ហើយ\nទេ", "ខ្ញុំស្រលាញ់ភាសាខ្មែរណាស់ហើយទេ\n"),
    ("signatures", "See you.\n-- \nDesk 4\n555 0100\n", "See you.\n"),
    (
        "paragraphs",
        "a line that\n  goes on.\n\n\n\nNext  one.",
        "a line that goes on.\n\nNext one.\n",
    ),
    ("paragraphs", "One.\nTwo.\nThree.", "One.\n\nTwo.\n\nThree.\n"),
    ("paragraphs", "吾輩は猫で\nある。\n\n名前。", "吾輩は猫である。\n\n名前。\n"),
]
UNCHANGED = [
    ("serbian", "Это русский язык, и он не сербский."),
    ("serbian", "Це українська мова, і її не чіпають."),
    ("serbian", "Ќе дојдам во куќата."),
    ("tags", "if a <b and c> d, or x < y, I <3 it <me@a.example>"),
    ("entities", "R&D at a.example/?a=1&copy=2 &notathing;"),
    ("urls", "Awww. That is https://... and www... too"),
    ("arabic-marks", "أآإؤئ … ﬁ ² é שָׁלוֹם हिंदी"),
    ("gutenberg", "Gutenberg printed books."),
    ("signatures", "Before.\n--\n" + "A long paragraph follows the rule. " * 5),
]


@pytest.mark.parametrize(("step", "text", "expected"), CHANGED)
def test_a_step_changes(step, text, expected):
    assert Recipe.parse(step).clean(text) == expected


@pytest.mark.parametrize(("step", "text"), UNCHANGED)
def test_a_step_leaves_alone(step, text):
    assert Recipe.parse(step).clean(text) == text


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [60, 78, 1000])
def test_wrapping_is_undone(gap, width):
    paragraphs = [prose(seed, 5 * min(width, 78) + 10) for seed in range(8)]
    wrapped = gap.join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    assert Recipe.parse("paragraphs").clean(wrapped) == "\n\n".join(paragraphs) + "\n"


@given(
    st.lists(
        st.tuples(st.sampled_from("ابتأؤلم "), st.text("\u064e\u0651\u0640\u200f", max_size=2))
    )
)
def test_marks_never_change_arabic_letters(pairs):
    marked = "".join(letter + marks for letter, marks in pairs)
    assert without_arabic_marks(marked) == "".join(letter for letter, _ in pairs)


@given(st.text("<>/&;#-p \n\u200cљЉЯﻻwa.1"))
def test_any_text_can_be_cleaned_and_gains_no_cr(text):
    assert "\r" not in Recipe.parse(list(STEPS)).clean(text + "&#13;")
