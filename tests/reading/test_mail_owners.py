"""Whose mail a mailbox or an author's folder holds."""

import mailbox

import pytest
from mails import filled, mail, read, save

from whosehand.errors import InputError
from whosehand.reading import read_corpus


@pytest.mark.parametrize("title", ["Ana", "ana_test", "AnaTest", "a.t@example.org", "Ana-Sent"])
def test_a_mailbox_named_after_a_sender_gives_only_their_mail(tmp_path, title):
    ana, ben, other = "Ana Test <a.t@example.org>", "ben@example.org", "Ana <ana@else.example>"
    to_ben = mail(ana, "One", ben)
    others = [mail(ben, "Two", ana), mail(other, "Three", ana), mail("cy@example.org", "Four")]
    filled(mailbox.mbox(tmp_path / f"{title}.mbox"), to_ben, *others)
    filled(mailbox.mbox(tmp_path / "Ben.mbox"), to_ben, mail(ben, "Five"))
    assert sorted(read(tmp_path), key=lambda row: row[1]) == [
        ("Ben", "Five"),
        (title.removesuffix("-Sent"), "One"),
    ]
    assert len(read(tmp_path / f"{title}.mbox", "questioned")) == 4


def test_a_mailbox_without_an_owner_says_so_and_makes_no_owner_their_own_rival(tmp_path):
    senders = ["Work Portal <p@example.org>", "ana@example.org", "bo@example.org"]
    filled(mailbox.mbox(tmp_path / "work.mbox"), *map(mail, senders))
    filled(mailbox.mbox(tmp_path / "Ana.mbox"), mail(body="One"))
    corpus = read_corpus(tmp_path, role="known")
    assert {d.author for d in corpus.documents} == {"Ana", "p@example.org", "bo@example.org"}
    [finding] = corpus.findings
    assert finding.code == "every_sender" and "work.mbox" in finding.message


def test_an_authors_folder_counts_for_more_but_not_for_mail_they_received(tmp_path):
    save(tmp_path / "Ana/1.eml", mail("ana@example.org", "One", "bo@example.org"))
    save(tmp_path / "Ana/2.eml", mail("a.test@home.example", "Two"))
    save(tmp_path / "Ana/3.eml", mail("bo@example.org", "Three", "ana@example.org"))
    save(tmp_path / "Cy/1.eml", mail("x@example.org", "Four"))
    assert read(tmp_path) == [("Ana", "One"), ("Ana", "Two"), ("Cy", "Four")]
    assert read([tmp_path / "Ana", tmp_path / "Cy"]) == read(tmp_path)


@pytest.mark.parametrize(
    ("box", "senders"),
    [("Ana/mail.mbox", "b"), ("suspect/Inbox", "b"), ("suspect/mail.mbox", "bcd")],
)
def test_mail_that_was_only_received_is_not_the_folders(tmp_path, box, senders):
    save(tmp_path / "Cy/1.eml", mail("x@example.org", "Four"))
    (tmp_path / box).parent.mkdir()
    received = [mail(f"{name}@example.org", name, "ana@example.org") for name in senders]
    filled(mailbox.mbox(tmp_path / box), *received)
    corpus = read_corpus(tmp_path, role="known")
    assert [(d.author, d.text) for d in corpus.documents] == [("Cy", "Four")]
    assert "only_received" in {finding.code for finding in corpus.findings}


def test_two_addresses_that_write_to_one_person_stay_the_folders(tmp_path):
    save(tmp_path / "suspect/1.eml", mail("a@work.example", "One"))
    save(tmp_path / "suspect/2.eml", mail("a@home.example", "Two"))
    save(tmp_path / "Cy/1.eml", mail("x@example.org", "Four"))
    assert read(tmp_path) == [("Cy", "Four"), ("suspect", "One"), ("suspect", "Two")]


ANA, BO = "Ana Test <a.t@example.org>", "Bo Busy <bo@example.org>"


def boxes(root, contents):
    save(root / "Cy/1.eml", mail("cy@example.org", "Four"))
    for name, messages in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        filled(mailbox.mbox(root / name), *messages)


def desk_mail(folder, *senders):
    """All to a list, and most by a colleague."""
    messages = [mail(senders[0], f"Bo {number}") for number in range(3)]
    messages += [mail(own, own) for own in senders[1:]]
    boxes(folder.parent, {f"{folder.name}/mail.mbox": messages})


@pytest.mark.parametrize(
    "senders",
    [
        (BO, ANA),
        ("bo@example.org", "ana@example.org"),
        (BO, ANA, "Ana <nightowl@home.example>"),
        ("bo@example.org", "ana@example.org", "ana@home.example"),
    ],
)
def test_a_colleagues_mail_to_a_list_is_not_the_folders(tmp_path, senders):
    desk_mail(tmp_path / "Ana", *senders)
    corpus = read_corpus(tmp_path, role="known")
    assert corpus.texts_by_author()["Ana"] == list(senders[1:])
    [said] = [finding.message for finding in corpus.findings if finding.code == "other_senders"]
    assert "Ana: bo@example.org (3 messages)" in said


def test_a_shared_mailbox_whose_owner_cannot_be_told_is_refused(tmp_path):
    desk_mail(tmp_path / "Annie", BO, ANA)
    with pytest.raises(InputError, match=r"Annie .*bo@example.org \(3 messages\), a.t@example.org"):
        read(tmp_path)
    assert {author for author, _ in read(tmp_path, "any")} == {
        "Cy",
        "bo@example.org",
        "a.t@example.org",
    }
    save(tmp_path / "Annie/to.eml", mail(BO, "For you.", ANA))
    save(tmp_path / "Annie/too.eml", mail("di@example.org", "For you too.", ANA))
    save(tmp_path / "Annie/three.eml", mail("ed@example.org", "And you.", ANA))
    save(tmp_path / "Annie/four.eml", mail("flo@example.org", "You again.", ANA))
    assert read(tmp_path) == [("Annie", ANA), ("Cy", "Four")]


def test_the_one_list_message_among_received_mail_is_not_the_folders(tmp_path):
    save(tmp_path / "Cy/1.eml", mail("x@example.org", "Four"))
    (tmp_path / "Ana").mkdir()
    received = [mail(f"{name}@example.org", name, "ana@example.org") for name in "bcd"]
    filled(mailbox.mbox(tmp_path / "Ana/mail.mbox"), *received, mail(BO))
    assert read(tmp_path) == [("Cy", "Four")]


def texts_of(root, author):
    return sorted(text for own, text in read(root) if own == author)


def test_an_address_under_another_name_counts_only_as_sent_mail(tmp_path):
    hoot = mail("Owl <owl@home.example>", "Hoot")
    boxes(tmp_path, {"Ana/mail.mbox": [mail(ANA, "One")], "Ana/Archives.sbd/2023": [hoot]})
    assert texts_of(tmp_path, "Ana") == ["One"]
    (tmp_path / "Ana/Archives.sbd/2023").rename(tmp_path / "Ana/Sent")
    corpus = read_corpus(tmp_path, role="known")
    assert sorted(corpus.texts_by_author()["Ana"]) == ["Hoot", "One"]
    [said] = [finding.message for finding in corpus.findings if finding.code == "several_senders"]
    assert "owl@home.example (1 message)" in said and "a.t@example.org (1 message)" in said


@pytest.mark.parametrize(
    ("sent", "inbox"),
    [
        ("Sent", "Inbox"),
        ("Sent Messages.mbox/mbox", "INBOX.mbox/mbox"),
        ("Отправленные", "Входящие"),
        ("送信済み.mbox", "受信.mbox"),
    ],
)
@pytest.mark.parametrize("to", [ANA, "all@example.org"])
def test_the_sent_mail_shows_whose_a_folder_is(tmp_path, sent, inbox, to):
    his = [mail(BO, f"His {number}", to) for number in range(3)]
    boxes(tmp_path, {f"Suspect 1/{sent}": [mail(ANA, "Hers", BO)], f"Suspect 1/{inbox}": his})
    corpus = read_corpus(tmp_path, role="known")
    assert corpus.texts_by_author()["Suspect 1"] == ["Hers"]
    [said] = [finding.message for finding in corpus.findings if finding.code == "guessed_owner"]
    assert "taken to be a.t@example.org" in said


@pytest.mark.parametrize(
    ("folder", "expected"),
    [("Suspect 1", ["Hers"]), ("Busy, Bo", ["His"]), ("bo@example.org", ["His"]), ("Bo", None)],
)
def test_part_of_a_name_does_not_overrule_the_sent_mail(tmp_path, folder, expected):
    hers, his = mail(ANA, "Hers", BO, X_Gmail_Labels="Opened,Sent"), mail(BO, "His", ANA)
    boxes(tmp_path, {f"{folder}/mail.mbox": [hers, his]})
    if expected:
        assert texts_of(tmp_path, folder) == expected
        return
    with pytest.raises(InputError, match="which is its author cannot be told"):
        read(tmp_path)
    assert "no_owner" in {finding.code for finding in read_corpus(tmp_path, role="any").findings}


@pytest.mark.parametrize("folder", ["Ana Test", "a.t@example.org"])
def test_mail_from_one_sender_to_the_folders_author_is_not_theirs(tmp_path, folder):
    boxes(tmp_path, {f"{folder}/mail.mbox": [mail(BO, "His", ANA), mail(BO, "His too", ANA)]})
    assert read(tmp_path) == [("Cy", "Four")]


@pytest.mark.parametrize(
    ("folder", "suspect", "is_told"),
    [
        ("Kay Mann emails", "Kay Mann <k@example.org>", True),
        ("Kay Mann", '"Mann, Kay L. (Legal)" <k@example.org>', True),
        ("José Núñez", "Jose Nunez <j@example.org>", True),
        ("Jan Müller", "Jan Mueller <j@example.org>", True),
        ("Kay Mann", "kmann@example.org", False),
        ("Katherine Mann", "Kay Mann <k@example.org>", False),
    ],
)
def test_a_complainants_sent_mail_is_never_the_suspects(tmp_path, folder, suspect, is_told):
    boxes(tmp_path, {f"{folder}/Inbox.mbox": [mail(suspect, "Threat", BO)]})
    assert texts_of(tmp_path, folder) == ["Threat"] * (folder != "Katherine Mann")
    boxes(tmp_path, {f"{folder}/Sent.mbox": [mail(BO, "Stop it", suspect)]})
    if is_told:
        assert texts_of(tmp_path, folder) == ["Threat"]
    else:
        with pytest.raises(InputError, match="cannot be told"):
            read(tmp_path)


def test_a_lone_sender_with_another_name_than_the_folders_is_warned_of(tmp_path):
    boxes(tmp_path, {"Kay Mann/mail.mbox": [mail(BO)]})
    [finding] = read_corpus(tmp_path, role="known").findings
    assert finding.severity == "warning" and "bo@example.org" in finding.message


def test_beside_sent_mail_a_nameless_broadcast_is_not_the_authors(tmp_path):
    save(tmp_path / "Cy/1.eml", mail("x@example.org", "Four"))
    save(tmp_path / "mann-k/_sent_mail/1", mail("kay.mann@example.org", "Hers"))
    save(tmp_path / "mann-k/all_documents/1", mail("chairman@example.org", "To all"))
    save(tmp_path / "mann-k/projects/1", mail("kay.mann@example.org", "Hers too"))
    assert texts_of(tmp_path, "mann-k") == ["Hers", "Hers too"]
    (tmp_path / "mann-k").rename(tmp_path / "Mann")
    assert sorted(read(tmp_path / "Mann")) == [("Mann", "Hers"), ("Mann", "Hers too")]


def test_a_surname_may_come_first_without_quotation_marks(tmp_path):
    (tmp_path / "a.eml").write_text("From: Mann, Kay <km1@example.org>\n\nHello")
    [document] = read_corpus(tmp_path / "a.eml", role="known").documents
    assert document.sender == ("km1@example.org", "kay mann")


def test_a_notice_in_the_authors_name_is_not_their_writing(tmp_path):
    notice = mail("Ana Test (via Docs) <drive-shares-noreply@docs.example>", "Shared a file")
    boxes(tmp_path, {"Ana/mail.mbox": [mail(ANA, "One"), notice]})
    assert texts_of(tmp_path, "Ana") == ["One"]


def test_an_authors_folder_that_is_given_alone_keeps_its_owner(tmp_path):
    boxes(tmp_path, {"Ana/mail.mbox": [mail(ANA, "Hers", BO), mail(BO, "His", ANA)]})
    assert read(tmp_path / "Ana") == read(tmp_path / "Ana", "any") == [("Ana", "Hers")]
    assert len(read(tmp_path / "Ana/mail.mbox")) == 2


def test_a_case_that_is_named_after_a_suspect_keeps_the_others(tmp_path):
    hers, his = mail(ANA, "Hers", BO), mail(BO, "His", ANA)
    boxes(tmp_path, {"Ana/Ana.mbox": [hers, his], "Ana/Bo.mbox": [hers, his]})
    assert read(tmp_path / "Ana") == [("Ana", "Hers"), ("Bo", "His")]


def test_names_with_the_surname_first_are_read_whole(tmp_path):
    hers, other = '"Hill, Ana" <a.h@example.org>', '"Other, Ana" <a.o@example.org>'
    boxes(tmp_path, {"Hill/mail.mbox": [mail(hers, "Hers"), mail(other, "Another's")]})
    assert texts_of(tmp_path, "Hill") == ["Hers"]


def test_single_files_under_two_peoples_names_are_not_one_authors(tmp_path):
    save(tmp_path / "Ana/1.eml", mail(ANA, "One"))
    save(tmp_path / "Ana/2.eml", mail(BO, "Two"))
    save(tmp_path / "Cy/1.eml", mail("x@example.org", "Four"))
    assert read(tmp_path) == [("Ana", "One"), ("Cy", "Four")]


def test_a_usual_recipient_does_not_own_a_mailbox(tmp_path):
    save(tmp_path / "Cy/1.eml", mail("x@example.org", "Four"))
    (tmp_path / "suspect").mkdir()
    sent = [mail(body=str(number)) for number in range(4)]
    received = [mail(f"{name}@example.org", name, "ana@example.org") for name in "bcd"]
    filled(mailbox.mbox(tmp_path / "suspect/all.mbox"), *sent, *received)
    assert [text for author, text in read(tmp_path) if author == "suspect"] == list("0123")


@pytest.mark.parametrize("role", ["known", "questioned"])
def test_a_victims_inbox_is_read_whole(tmp_path, role):
    threats = [mail(f"{name}@example.org", name) for name in "bcd"]
    filled(mailbox.Maildir(tmp_path / "victim"), *threats)
    for number, threat in enumerate(threats):
        save(tmp_path / f"evidence/{number}.eml", threat)
    (tmp_path / "cases/first").mkdir(parents=True)
    filled(mailbox.mbox(tmp_path / "cases/first/Inbox"), *threats)
    for name in ("victim", "evidence", "cases" if role == "questioned" else "cases/first/Inbox"):
        assert sorted(text for _, text in read(tmp_path / name, role)) == list("bcd")


def test_lists_and_programs_do_not_write_for_a_mailboxs_owner(tmp_path):
    save(tmp_path / "Ana/Sent/1.eml", mail(body="One"))
    save(tmp_path / "Ana/Sent/2.eml", mail(body="Away", Auto_Submitted="auto-replied"))
    save(tmp_path / "Ana/Inbox/1.eml", mail("bo@example.org", "News", "all@example.org"))
    save(tmp_path / "Ana/1.eml", mail("di@example.org", "Hi", Delivered_To="ana@example.org"))
    save(tmp_path / "Cy/1.eml", mail("x@example.org", "Four"))
    assert read(tmp_path) == [("Ana", "One"), ("Cy", "Four")]


PRINTED = [
    "From:\t{}\nSent:\tMonday, March 4, 2024 10:00 AM\nTo:\t{}\nSubject:\tNote\n\n{}",
    "Von: {}\nGesendet: Montag, 4. März 2024\nAn: Di; {}\nBetreff: Notiz\n\n{}",
]


@pytest.mark.parametrize("form", PRINTED)
@pytest.mark.parametrize(("ana", "bo"), [(ANA, BO), ("Test, Ana", "Busy, Bo")])
@pytest.mark.parametrize("place", ["Inbox/2.txt", "2.txt"])
def test_a_received_message_that_was_saved_as_text_is_not_the_folders(
    tmp_path, form, ana, bo, place
):
    hers = form.format(ana, bo, "Hers")
    files = {"Ana Test/1.txt": hers, f"Ana Test/{place}": form.format(bo, ana, "His")}
    for name, text in (files | {"Cy/1.txt": "Prose"}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    assert texts_of(tmp_path, "Ana Test") == [hers]


@pytest.mark.parametrize(
    ("folder", "sender", "to"),
    [("Test", "Ana", "Jo Test"), ("Test", "Pen Name", "The Editor"), ("s1042", "Ana Test", "all")],
)
def test_a_letter_under_another_name_stays_its_folders_and_is_named(tmp_path, folder, sender, to):
    folder, letter = f"Van {folder}", PRINTED[0].format(sender, f"Van {to}", "Hers")
    for name, text in {f"{folder}/1.txt": letter, "Cy/1.txt": "Prose"}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text, "utf-8")
    assert texts_of(tmp_path, folder) == [letter]
    [finding] = read_corpus(tmp_path, role="known").findings
    assert sender in finding.message


def test_a_folder_may_give_both_of_one_persons_names(tmp_path):
    letters = [mail(ANA, "One", BO), mail("Ana Wed <a.w@example.org>", "Two", BO)]
    boxes(tmp_path, {"Ana Test (Ana Wed)/mail.mbox": letters})
    assert texts_of(tmp_path, "Ana Test (Ana Wed)") == ["One", "Two"]


@pytest.mark.parametrize(("box", "others"), [("Inbox.mbox", 0), ("mail.mbox", 1)])
def test_a_relatives_mail_to_the_author_is_not_the_authors(tmp_path, box, others):
    hers = mail("Jo Busy <jo@example.org>", "Hers", BO)
    boxes(tmp_path, {f"Busy/{box}": [hers, *[mail(ANA, "Ana's", BO)] * others]})
    assert read(tmp_path) == [("Cy", "Four")]


def test_a_choice_between_namesakes_is_told(tmp_path):
    boxes(tmp_path, {"Busy/mail.mbox": [mail("Jo Busy <jo@example.org>", "Hers", BO)]})
    findings = read_corpus(tmp_path, role="known").findings
    assert any(f.severity == "warning" and "jo@" in f.message for f in findings)


def test_a_folder_that_names_two_correspondents_is_refused(tmp_path):
    letters = [mail(ANA, "Hers", BO), mail(BO, "His", ANA)]
    boxes(tmp_path, {"Ana Test (assistant to Bo Busy)/mail.mbox": letters})
    with pytest.raises(InputError, match="which is its author cannot be told"):
        read(tmp_path)


def test_the_only_sender_in_a_folder_of_another_name_is_told(tmp_path):
    boxes(tmp_path, {"Suspect 1/mail.mbox": [mail(BO, "His", ANA)]})
    assert any("bo@example.org" in f.message for f in read_corpus(tmp_path, role="known").findings)
