import mailbox
import zipfile

import pytest
from mails import BODY, filled, mail, read, save
from outlook_file import outlook_file

from whosehand.cleaning.omissions import marked, without
from whosehand.errors import InputError
from whosehand.reading import read_corpus


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
@pytest.mark.parametrize("name", ["Re_ note.eml", "note.txt", "note"])
def test_only_the_decoded_body_is_read(tmp_path, cte, charset, name):
    message = mail(cte=cte, charset=charset)
    message.add_alternative("<p>Other words</p>", subtype="html")
    message.add_attachment("Attached words", filename="a.txt")
    message.add_attachment(mail(body="Forwarded words"))
    assert read(save(tmp_path / name, message)) == [("ana@example.org", BODY)]


def test_html_mail_marks_its_quotations(tmp_path):
    markup = (
        "<div>Yes.</div><blockquote><p>Will you?</p><blockquote>Old</blockquote></blockquote>So."
    )
    path = save(tmp_path / "a.eml", mail(body=markup, subtype="html"))
    assert read(path)[0][1] == "Yes.\n> Will you?\n> Old\nSo."


def test_flowed_lines_are_joined(tmp_path):
    path = tmp_path / "a.eml"
    path.write_text(
        "From: a@b.c\nContent-Type: text/plain; format=flowed\n\nOne \ntwo\n> a \n> b\n"
    )
    assert read(path)[0][1] == "One two\n> a b"


def test_outlook(tmp_path):
    path = tmp_path / "a.msg"
    sender = {0x0C1A: "Ana", 0x0C1F: "/O=FIRM/CN=ANA", 0x5D01: "ana@example.org"}
    path.write_bytes(outlook_file({0x1000: BODY.replace("\n", "\r\n"), 0x37: "Note"} | sender))
    assert read(path) == [("ana@example.org", BODY)]
    path.write_bytes(path.read_bytes()[:600])
    with pytest.raises(InputError, match=r"a\.msg is damaged"):
        read(path)


@pytest.mark.parametrize("kind", [mailbox.mbox, mailbox.Maildir])
def test_in_a_mailbox_the_address_is_the_author(tmp_path, kind):
    senders = ["Ana <ana@example.org>", "Test, Ana <ANA@example.org>", "Ana <bo@example.org>"]
    messages = [mail(sender) for sender in senders]
    filled(kind(tmp_path / "work"), *messages, mail(body=""))
    authors = ["ana@example.org", "ana@example.org", "bo@example.org"]
    assert sorted(read(tmp_path / "work")) == sorted(read(tmp_path)) == [(a, BODY) for a in authors]
    assert {f.severity for f in read_corpus(tmp_path / "work", role="known").findings} == {"note"}


def test_a_servers_maildir(tmp_path):
    box = mailbox.Maildir(tmp_path / "Maildir")
    filled(box.add_folder("Sent"), mail())
    filled(box, mail("bo@example.org"))
    for name in ("dovecot-uidlist", "subscriptions"):
        (tmp_path / "Maildir" / name).write_text("Sent")
    assert read(tmp_path / "Maildir") == [("ana@example.org", BODY), ("bo@example.org", BODY)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_mail_saved_by_an_editor(tmp_path, encoding):
    (tmp_path / "a.eml").write_text(f"From: Jürgen\n\n{BODY}", encoding)
    assert read(tmp_path / "a.eml") == [("Jürgen", BODY)]


def test_a_zipped_mailbox(tmp_path):
    filled(mailbox.mbox(tmp_path / "all.mbox"), mail(), mail("bo@example.org"))
    with zipfile.ZipFile(tmp_path / "takeout.zip", "w") as archive:
        archive.write(tmp_path / "all.mbox", "Takeout/Mail/all.mbox")
    assert read(tmp_path / "takeout.zip") == read(tmp_path / "all.mbox")


def test_a_list_that_sends_for_its_members_is_not_their_author(tmp_path):
    to = "club@example.org"
    filled(
        mailbox.mbox(tmp_path / "box"),
        mail(f"Ana via Club <{to}>", "One", to, Reply_To="ana@example.org"),
        mail(f"Bo via Club <{to}>", "Two", to, Reply_To=to, X_Original_From="bo@example.org"),
        mail(f"Cy via Club <{to}>", "Three", to, Cc="cy@example.org", List_Id="<club>"),
    )
    assert [author.split("@")[0] for author, _ in read(tmp_path / "box")] == ["ana", "bo", "cy"]


def test_an_indented_paragraph_is_no_quotation(tmp_path):
    indented = '<blockquote style="margin:0 0 0 40px;border:none">Mine</blockquote>'
    markup = f'{indented}<blockquote type="cite">{indented}Theirs</blockquote>So.'
    path = save(tmp_path / "a.eml", mail(body=markup, subtype="html"))
    assert read(path)[0][1] == "Mine\n> Mine\n> Theirs\nSo."


def test_a_thread_is_one_work(tmp_path):
    filled(
        mailbox.mbox(tmp_path / "box"),
        mail(body="a", Message_ID="<1@x>", Subject="Lunch"),
        mail("bo@example.org", "b", Message_ID="<2@x>", In_Reply_To="<1@x>"),
        mail(body="c", Message_ID="<3@x>", In_Reply_To="<2@x>"),
        mail(body="d", Subject="AW: Re: lunch"),
        mail(body="e", Subject="Lunch"),
        mail(body="a", Message_ID="<1@x>", Subject="Lunch"),
    )
    documents = read_corpus(tmp_path / "box", role="known").by_author()["ana@example.org"]
    assert [d.text for d in documents] == list("acde")
    assert [d.work == documents[0].work for d in documents] == [True, True, True, False]


def test_a_table_may_name_mail(tmp_path):
    save(tmp_path / "a.eml", mail(cte="base64"))
    (tmp_path / "list.csv").write_text("author,path\nZed,a.eml\n")
    assert read(tmp_path / "list.csv") == [("Zed", BODY)]


@pytest.mark.parametrize("header", ["Content-Type: text/plain; charset=ISO-2022-JP\n", ""])
def test_japanese_mail_with_the_characters_that_windows_adds(tmp_path, header):
    body = "会議は".encode("iso2022_jp") + b"\x1b$B-!-j|b\x1b(I12\x1b(B."
    (tmp_path / "a.eml").write_bytes(f"From: a@example.org\n{header}\n".encode() + body)
    assert read(tmp_path / "a.eml") == [("a@example.org", "会議は①㈱髙ｱｲ.")]


@pytest.mark.parametrize(
    "recipients",
    [
        {"to": "ana@example.org, Cy <cy@example.org>"},
        {"to": "ana@example.org", "Cc": "C <c@d.org>"},
    ],
)
def test_a_bare_address_beside_a_named_one_is_a_recipient(tmp_path, recipients):
    save(tmp_path / "Ana/1.eml", mail())
    save(tmp_path / "Ana/2.eml", mail("Bo <bo@example.org>", "Bo's words.", **recipients))
    assert read(tmp_path) == [("Ana", BODY)]


def test_a_name_that_is_partly_encoded(tmp_path):
    (tmp_path / "a.eml").write_text("From: Иван =?utf-8?q?M=C3=BCller?=\n\nHello", "utf-8")
    assert read(tmp_path / "a.eml") == [("Иван Müller", "Hello")]


def test_a_mail_with_a_stray_byte_is_named(tmp_path):
    (tmp_path / "a.eml").write_bytes(b"From: a@example.org\n\n" + BODY.encode() + b" \xff.")
    [finding] = read_corpus(tmp_path / "a.eml", role="known").findings
    assert (finding.code, finding.severity) == ("encoding", "warning")


def test_a_mail_that_only_quotes_has_no_words_of_its_own(tmp_path):
    markup = '<blockquote type="cite">Will you come on Friday?</blockquote>'
    [(_, text)] = read(save(tmp_path / "a.eml", mail(body=markup, subtype="html")))
    assert not without(text, marked(text))


@pytest.mark.parametrize(
    ("name", "warns"), [(None, True), ("Drohung für Sie.docx", True), ("logo.png", False)]
)
def test_a_text_attached_to_a_questioned_mail_is_warned_of(tmp_path, name, warns):
    message = mail()
    if name:
        message.add_attachment(b"data", "application", "octet-stream", filename=name)
    else:
        message.add_attachment(mail(body="Forwarded words"))
    path = save(tmp_path / "fwd.eml", message)
    codes = [finding.code for finding in read_corpus(path, role="questioned").findings]
    assert codes == ["attachment"] * warns
    assert not read_corpus(path, role="known").findings
