from invented import invented_corpus, invented_text

import whosehand
from whosehand.scorers.formulae import without_formulae

FOOTER = " Sent from a telephone, so please excuse the brevity"


def test_a_footer_goes_and_the_rest_stays():
    texts = [invented_text(0, work, 60 * (work + 1)) for work in range(8)]
    signed = [text + FOOTER * (work < 3) for work, text in enumerate(texts)]
    cleaned = without_formulae(signed, range(8))
    # The full stop before the footer recurs with it, and so may a letter or two.
    assert all(t.startswith(c) and len(t) - len(c) < 6 for t, c in zip(texts, cleaned, strict=True))
    assert cleaned[3:] == texts[3:]


def test_what_recurs_in_one_work_alone_stays():
    chapters = [f"Chapter {n}." + FOOTER * 3 for n in range(2)]
    texts = [*chapters, invented_text(0, 0), ""]
    assert without_formulae(texts, [0, 0, 1, 2]) == texts


def test_a_shared_footer_frames_nobody():
    known = invented_corpus("ABCD", works=5, words=150)
    known["B"] = [text + FOOTER * 4 for text in known["B"]]
    asked = [invented_text(writer, 0, 100) + FOOTER * 4 for writer in range(10, 30)]
    results = whosehand.attribute(known, asked).results
    assert sum(result.candidates[0].author == "B" for result in results) < 10
    assert sum(result.author == "B" for result in results) <= 1
