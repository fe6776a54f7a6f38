"""What someone meets on a first case: a few suspects, their mail, and a slip or two."""

from dataclasses import replace

import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand.present import view_of

KNOWN = invented_corpus(["Quill", "Marsh", "Thorn"], works=4, words=300)
BY_QUILL, BY_STRANGER = invented_text(0, 9, 300), invented_text(7, 9, 300)


def severities(result):
    return {finding.code: finding.severity for finding in result.findings}


def test_a_name_in_a_signature_warns_only_where_it_is_read():
    signed = {a: [f"{t}\n\n-- \n{a}\nExample Street 1\n" for t in own] for a, own in KNOWN.items()}
    assert "own_name" not in severities(whosehand.attribute(signed, [BY_QUILL]))
    assert severities(whosehand.check(signed))["own_name"] == "note"
    whole = whosehand.attribute(signed, [BY_QUILL], method="delta")
    assert severities(whole)["own_name"] == "warning"
    signed["Marsh"] = [f"Marsh writes. {text}" for text in signed["Marsh"]]
    [named] = [f for f in whosehand.check(signed).findings if f.code == "own_name"]
    assert (named.severity, len(named.documents)) == ("warning", 4)


def test_replies_to_one_message_are_no_copies():
    quotation = f"\n\n> {invented_text(8, 0, 600)}\n"
    replies = {author: [own[0] + quotation, *own[1:]] for author, own in KNOWN.items()}
    result = whosehand.check(replies)
    assert not result.duplicates and "shared_text" not in severities(result)


def test_attribute_sends_a_reference_to_verify():
    with pytest.raises(whosehand.OptionError, match="use 'verify'"):
        whosehand.attribute(KNOWN, [BY_QUILL], reference=[BY_STRANGER])


def test_the_paths_of_an_iterator_are_recorded(tmp_path):
    (tmp_path / "note.txt").write_text(BY_QUILL)
    result = whosehand.attribute(KNOWN, tmp_path.glob("*.txt"), method="delta")
    assert result.run.arguments[-1] == str(tmp_path / "note.txt")


def test_a_message_given_as_a_path_is_told_how_to_be_a_text():
    with pytest.raises(whosehand.InputError, match="put it in a list"):
        whosehand.attribute(
            KNOWN, "I know what you did with the contracts, and soon all will know."
        )


def test_few_writers_are_said_to_limit_the_ratio():
    result = whosehand.verify(KNOWN, [BY_QUILL])
    assert result.results[0].author == "Quill" and result.results[0].verdict == "inconclusive"
    assert view_of(result).headline().endswith("not enough to tie text 1 to any of the 3 authors")
    for highest, is_said in ((0.75, True), (1.2, False)):
        trials = replace(result.validations[0], bounds=(-1.2, highest))
        summary = " ".join(replace(result, validations=(trials,)).summary())
        assert ("No text could get 'same' here" in summary) == is_said


def test_a_suspect_who_could_never_be_cleared_is_said_to_be_so():
    result = whosehand.verify(KNOWN, [BY_QUILL])
    for lowest, is_said in ((-0.6, True), (-1.2, False)):
        trials = replace(result.validations[0], bounds=(lowest, 1.2))
        unlike = replace(result.results[-1], log10_lr=lowest, bounded=True)
        summary = " ".join(replace(result, results=(unlike,), validations=(trials,)).summary())
        assert ("No text could get 'different' here" in summary) == is_said


def test_a_reason_that_texts_share_is_given_once():
    result = whosehand.attribute({a: KNOWN[a] for a in ("Quill", "Marsh")}, [BY_QUILL] * 2)
    reason, summary = result.results[0].reason, result.summary()
    assert summary[0] == "Neither of the two texts can be attributed with confidence."
    assert " ".join(summary).count(reason) == 1 and reason in view_of(result).lead()[0]


def test_a_grid_of_delta_names_its_distance():
    result = whosehand.grid(KNOWN, method="delta", L=[50], culling=[0], distance="eder")
    assert "The distance was eder" in " ".join(result.summary())


def test_the_demo_raises_no_alarm():
    assert [finding.code for finding in whosehand.demo().findings] == ["sample"]


def test_a_suspects_mail_in_the_reference_is_not_their_rival(tmp_path):
    def write(path, sender, texts):
        (tmp_path / path).mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(texts):
            (tmp_path / path / f"{sender}{number}.eml").write_text(
                f"From: {sender}@x.org\n\n{text}"
            )

    def verified():
        return whosehand.verify(tmp_path / "known", [BY_QUILL], reference=tmp_path / "mail")

    write("known/Quin Quill", "qq", KNOWN["Quill"])
    for writer in range(3, 9):
        write("mail", f"w{writer}-", [invented_text(writer, work, 300) for work in range(3)])
    clean = verified()
    write("mail", "qq", [invented_text(0, work, 300) for work in range(20, 24)])
    private = f'From: "Quill, Quin" <owl@y.org>\n\n{invented_text(0, 30, 300)}'
    (tmp_path / "mail/private.eml").write_text(private)
    mixed = verified()
    assert mixed.results[0].log10_lr == pytest.approx(clean.results[0].log10_lr)
    assert any("known author's address" in finding.message for finding in mixed.findings)
