"""Mail and chats, on the page as in the command."""

import mailbox
from email.message import EmailMessage

import pytest


@pytest.fixture
def texts(desk):
    return {
        author: [file.read_text("utf-8") for file in sorted(desk.glob(f"Letters/{author}/*"))]
        for author in ("Ornate", "Plain")
    }


def mail(sender, number, text):
    message = EmailMessage()
    message["From"], message["To"] = f"{sender}@example.org", "someone@example.org"
    message["Message-ID"], message["Subject"] = f"<{sender}{number}@example.org>", f"No. {number}"
    message.set_content(text, cte="base64")
    return message


def mbox(path, *mails):
    box = mailbox.mbox(path)
    for one in mails:
        box.add(one)
    box.close()
    return path


def test_two_mailboxes_that_share_a_message(visitor, desk, texts, agreed):
    ornate, plain = ([mail(a.lower(), *each) for each in enumerate(texts[a])] for a in texts)
    visitor.add("known", mbox(desk / "a.mbox", *ornate), mbox(desk / "b.mbox", *plain, ornate[0]))
    assert "repeats 1 text" in visitor.questions()[0]
    visitor.use("known", "Keep both")
    assert visitor.authors() == {"ornate@example.org": 5, "plain@example.org": 5}
    (desk / "q.eml").write_bytes(bytes(mail("x", 1, (desk / "haircut.txt").read_text("utf-8"))))
    visitor.add("questioned", desk / "q.eml")
    assert agreed().startswith("attribute known.jsonl q.eml")
    assert visitor.result()["results"][0]["candidates"][0]["author"] == "ornate@example.org"


def test_mail_in_someones_folder_is_never_all_theirs(visitor):
    mails = [mail("ann", 1, "Hers."), mail("ann", 2, "Hers too."), mail("bob", 3, "His.")]
    visitor.send("known", {f"Nan/{n}.eml": bytes(one) for n, one in enumerate(mails)})
    assert visitor.authors() == {"ann@example.org": 2, "bob@example.org": 1}
    assert "by one author" not in visitor.says("known")
    visitor.use("known", "The authors of Nan", value="owner")
    visitor.use("known", "Go on without it")
    assert visitor.authors() == {"ann@example.org": 2}


def test_a_folder_named_after_a_sender_gives_only_their_mail(visitor):
    mails = [mail("ann", 1, "Hers."), mail("ann", 2, "Hers too."), mail("bob", 3, "His.")]
    visitor.send("known", {f"Ann/{n}.eml": bytes(one) for n, one in enumerate(mails)})
    assert visitor.authors() == {"Ann": 2}


def test_a_chat_as_known_and_as_questioned(visitor, desk, texts, agreed):
    def chat(name, days):
        lines = (f"1{d}/03/2024, 09:15 - {a}: {texts[a][d]}\n" for d in days for a in texts)
        (desk / name).write_text("".join(lines), "utf-8")
        return desk / name

    visitor.add("known", chat("chat.txt", range(3, 5)))
    visitor.add("questioned", chat("later.txt", range(3)))
    assert (visitor.authors(), visitor.questions()) == ({"Ornate": 2, "Plain": 2}, [])
    assert agreed().startswith("attribute chat.txt later.txt")
    assert len(visitor.result()["results"]) == 2
