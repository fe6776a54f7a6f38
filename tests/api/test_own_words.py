import textwrap

import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand.errors import InputError
from whosehand.sklearn import AuthorClassifier

KNOWN = invented_corpus("ABCD", works=5, words=300)
BY_A, BY_B, NOTICE = invented_text(0, 9, 120), invented_text(1, 9, 480), invented_text(8, 0, 480)
QUOTING = f"{BY_A}\n\nBo wrote:\n" + textwrap.indent(textwrap.fill(BY_B), "> ")
FRAMED = KNOWN | {"B": [f"{text}\n\n{NOTICE}" for text in KNOWN["B"]]}


def codes(result):
    return {finding.code for finding in result.findings}


@pytest.mark.parametrize(
    ("known", "text", "reason"),
    [
        (KNOWN, QUOTING, "quoted"),
        (KNOWN, f"{BY_A} {KNOWN['B'][0]}", "copied"),
        (FRAMED, f"{BY_A}\n\n{NOTICE}", "template"),
    ],
    ids=["reply", "quotation", "footer"],
)
def test_others_words_change_no_answer(tmp_path, known, text, reason):
    bare = whosehand.attribute(KNOWN, [BY_A]).results
    whosehand.train(known, tmp_path / "m.whm")
    for source in (known, tmp_path / "m.whm"):
        result = whosehand.attribute(source, [text])
        assert result.results == bare or result.results[0].candidates == bare[0].candidates
        assert [entry["reason"] for entry in result.to_dict()["left_out"]["text 1"]] == [reason]
        assert whosehand.verify(source, [text], author="B").results[0].verdict != "same"
    rows = [(text, author) for author, own in known.items() for text in own]
    assert AuthorClassifier().fit(*zip(*rows, strict=True)).predict([text]) == ["A"]


def test_a_template_of_the_reference_is_left_out_too():
    reference = {author: [f"{t} {NOTICE}" for t in KNOWN[author]] for author in "BCD"}
    result = whosehand.verify({"A": KNOWN["A"]}, [f"{BY_A} {NOTICE}"], reference=reference)
    plain = whosehand.verify({"A": KNOWN["A"]}, [BY_A], reference={a: KNOWN[a] for a in "BCD"})
    assert result.results[0].score == plain.results[0].score


def test_a_copy_is_reported_as_one():
    result = whosehand.attribute(KNOWN, [KNOWN["B"][1].upper()])
    assert (result.results[0].author, result.results[0].copy_of) == (None, "B/2")
    assert "is a copy of B/2, a known text by B" in result.summary()[0]
    (answer,) = whosehand.verify(KNOWN, [KNOWN["B"][1]], author="B").results
    assert answer.verdict == "inconclusive" and "is a copy of B/2" in answer.reason


def test_texts_without_words_of_their_own():
    quoted = textwrap.indent(textwrap.fill(BY_B), "> ")
    result = whosehand.attribute(KNOWN | {"E": [quoted]}, [quoted])
    assert result.authors == tuple("ABCD") and "no words of its" in result.results[0].reason
    with pytest.raises(InputError, match="Nothing is left of the known texts"):
        whosehand.attribute({"A": [quoted], "B": [quoted]}, [BY_A])


def test_a_chat_without_times_gets_no_verdict_but_a_play_does():
    turns = "\n".join(f"{('Ana', 'Bo')[n % 2]}: {invented_text(1, 20 + n, 24)}" for n in range(10))
    assert "take turns" in whosehand.attribute(KNOWN, [turns]).results[0].reason
    assert whosehand.attribute(KNOWN, [turns], remove=r"^[^:\n]+: ").results[0].author == "B"


def test_a_papers_method_reads_all_and_warns():
    result = whosehand.attribute(KNOWN, [QUOTING], method="cng")
    assert result.results[0].author == "B"
    assert "not_own_words" in codes(result) and not result.left_out


@pytest.mark.parametrize("method", ["auto", "delta"])
def test_what_check_finds_is_in_the_result(method):
    known = FRAMED | {"Cyrus": [f"<p><b><i>{t[:400]}</i></b></p> Cyrus" for t in KNOWN["C"]]}
    del known["C"]
    found = codes(whosehand.check(known)) - {"left_out"}
    assert {"own_name", "markup", "repeated_lines"} <= found
    found -= {"repeated_lines"} if method == "auto" else set()  # They are left out.
    assert found - {"near_duplicates"} <= codes(whosehand.attribute(known, [BY_A], method=method))


def test_the_report_strikes_it_through(tmp_path):
    result = whosehand.attribute(KNOWN, [f"{BY_A}\n> <b>Theirs</b>"])
    whosehand.write_report(result, tmp_path / "r.html")
    assert "<del>&gt; &lt;b&gt;Theirs&lt;/b&gt;</del>" in (tmp_path / "r.html").read_text()


def test_rolling_keeps_its_places():
    first = f"{invented_text(0, 7, 1200)} {KNOWN['C'][0]} {invented_text(0, 8, 1200)} "
    result = whosehand.rolling(KNOWN, [first + invented_text(1, 7, 2400)], window=4000)
    (change,) = result.change_points
    assert (change.before, change.after) == ("A", "B") and abs(change.position - len(first)) < 1000
    assert result.left_out["text 1"][0].source == "C/1"


def test_rolling_on_a_poem_that_holds_its_own_samples(corpora):
    poem = corpora / "roman-de-la-rose"
    result = whosehand.rolling(poem / "reference_set", poem / "test_set")
    assert (result.sections[0].best, result.sections[-1].best) == ("Guillaume", "Jean")
    # The edge of Guillaume's sample, at 76,493, is no change of hand.
    assert result.sections[0].end > 120_000
    assert {omission.reason for omission in next(iter(result.left_out.values()))} >= {"copied"}


def test_a_forwarded_message_is_not_passed_over_in_silence():
    for result in (whosehand.attribute(KNOWN, [QUOTING]), whosehand.verify(KNOWN, [QUOTING])):
        (warning,) = (finding for finding in result.findings if finding.code == "mostly_quoted")
        assert warning.severity == "warning" and BY_A[:30] in warning.message
    brief = f"{BY_B}\n\nBo wrote:\n" + textwrap.indent(textwrap.fill(BY_A), "> ")
    assert "mostly_quoted" not in codes(whosehand.attribute(KNOWN, [brief]))


def test_a_report_opens_with_the_warning_about_a_forwarded_message():
    result = whosehand.attribute(KNOWN | {"E": ["Too short."]}, [QUOTING])
    assert "Read with care.</b> Most of text 1 is quoted" in whosehand.report_html(result)
