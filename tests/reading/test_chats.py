import json
import zipfile

import pytest

import whosehand
from whosehand.errors import InputError
from whosehand.reading import read_corpus

STAMPS = [
    "3/{day}/21, 9:0{n}\u202fAM - ",
    "0{day}.03.21, 09:0{n} - ",
    "0{day}/03/2021 à 09:0{n} - ",
    "{day}.3.2021 klo 9.0{n} - ",
    "{day}/3/21 9:0{n} p.\xa0m. - ",
    "2021-03-0{day}, 09 h 0{n} - ",
    "2021/3/{day} 下午9:0{n} - ",
    "2021. 3. {day}. 오전 9:0{n} - ",
    "\u200f{day}\u200f/٣\u200f/٢٠٢١، ٩:٠{n} ص - ",
    "Mar {day}, 9:0{n} AM - ",
    "[0{day}.03.21, 09:0{n}:00] ",
    "\u200e[3/{day}/21, 9:0{n}:00\u202fPM] ",
    "[9:0{n} am, 0{day}/03/2021] ",
]
LINES = [
    (1, "Messages are end-to-end encrypted."),
    (1, "Ana Test: Hello: it's me\nand a second line"),
    (1, "Bo: <Media omitted>"),
    (1, "Bo: Hi <This message was edited>"),
    (1, 'Ana Test changed the subject to "Plan: lunch"'),
    (1, "Ana Test: This message was deleted"),
    (1, "Ana Test: IMG-1.jpg (Datei angehängt)\nLook"),
    (2, "Ana Test: Next day"),
]


def chat(stamp):
    return "".join(f"{stamp.format(day=d, n=n)}{line}\n" for n, (d, line) in enumerate(LINES))


def read(path, role="known"):
    return [(d.author, d.text) for d in read_corpus(path, role=role).documents]


def saved(path, text, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding)
    return path


@pytest.mark.parametrize("stamp", STAMPS)
def test_whatsapp_gives_a_work_for_each_speaker_and_day(tmp_path, stamp):
    path = saved(tmp_path / "chat.txt", chat(stamp).replace("\n", "\r\n"), "utf-8-sig")
    assert read(path) == [
        ("Ana Test", "Hello: it's me\nand a second line\nLook"),
        ("Bo", "Hi"),
        ("Ana Test", "Next day"),
    ]
    assert len({document.work for document in read_corpus(path, role="known").documents}) == 3


def test_a_line_with_no_break_spaces_keeps_its_speaker(tmp_path):
    text = "3/1/21, 9:00 - Ana: One\n" + "3/1/21, 9:01 - Bo: Two".replace(" ", "\xa0")
    assert read(saved(tmp_path / "chat.txt", text)) == [("Ana", "One"), ("Bo", "Two")]


def test_what_ios_writes_goes_in_any_language(tmp_path):
    lines = [
        "Gruppe: \u200eVerschlüsselt.",
        "Ana: \u200eBild weggelassen",
        "~\u202fBo: Ja \u200eBild",
    ]
    text = "".join(f"[01.03.21, 09:00:00] {line}\n" for line in lines)
    assert read(saved(tmp_path / "_chat.txt", text)) == [("Bo", "Ja")]


@pytest.mark.parametrize("label", ["[Forwarded] ", "Forwarded\n", "\u200e[Weitergeleitet]\n"])
def test_a_message_labelled_as_forwarded_goes(tmp_path, label):
    said = [f"Ana: {label}Pass it on", "Ana: Forwarded it to Bo", "Bo: Forwarded"]
    path = saved(tmp_path / "chat.txt", "\n".join(f"3/1/21, 9:00 AM - {line}" for line in said))
    assert read(path) == [("Ana", "Forwarded it to Bo"), ("Bo", "Forwarded")]


def test_a_chat_may_open_with_a_long_message(tmp_path):
    text = f"3/1/21, 9:00 - Ana: {'word ' * 999}end\n3/1/21, 9:01 - Bo: So."
    assert [author for author, _ in read(saved(tmp_path / "chat.txt", text))] == ["Ana", "Bo"]


def test_a_questioned_chat_is_one_text_for_each_speaker():
    documents = read_corpus([chat(STAMPS[0])], role="questioned").documents
    assert [d.id for d in documents] == ["text 1: Ana Test", "text 1: Bo"]
    assert documents[0].text.endswith("Look\nNext day")


def test_an_authors_folder_takes_only_their_side(tmp_path):
    saved(tmp_path / "bo/chat.txt", chat(STAMPS[0]))
    saved(tmp_path / "Cy/a.txt", "Prose")
    assert read(tmp_path) == [("Cy", "Prose"), ("bo", "Hi")]


@pytest.mark.parametrize(
    ("speakers", "expected", "warned"),
    [
        (("Sara", "Sara Jones"), ["Sara"], False),
        (("Sara Jones", "Sara mum"), ["Sara"], True),
        (("+44 7700 900123", "Sara Mum❤️"), ["+44 7700 900123", "Sara Mum❤️"], True),
        (("Me", "Sara (жена)"), ["Me", "Sara (жена)"], True),
        (("Sara mum",), ["Sara mum"], True),
    ],
)
def test_a_relative_who_is_saved_under_a_name_is_not_its_bearer(
    tmp_path, speakers, expected, warned
):
    lines = (f"01/03/2021, 09:0{n} - {speaker}: Line {n}\n" for n, speaker in enumerate(speakers))
    saved(tmp_path / "Sara/chat.txt", "".join(lines))
    saved(tmp_path / "Cy/a.txt", "Prose")
    assert read(tmp_path)[1:] == [(author, f"Line {n}") for n, author in enumerate(expected)]
    findings = read_corpus(tmp_path, role="known").findings
    assert any(f.severity == "warning" for f in findings) == warned


def test_an_exports_attachments_are_no_texts(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("_chat.txt", chat(STAMPS[0]))
        archive.writestr("notes.txt", "Sent along")
    assert {author for author, _ in read(tmp_path / "export.zip")} == {"Ana Test", "Bo"}


def test_lines_pasted_from_another_chat_are_not_the_speakers(tmp_path):
    (tmp_path / "chat.txt").write_text(
        "01/03/2021, 09:00 - Ana: Mine\n01/03/2021, 09:01 - Bo: Look\n"
        "01/03/2021, 09:02 - Bo: [28/02, 10:00] Cy: Theirs\n[28/02, 10:01] Cy: Theirs too\n"
    )
    assert read(tmp_path / "chat.txt") == [("Ana", "Mine"), ("Bo", "Look")]


def test_a_renamed_telegram_exports_files_are_no_texts(tmp_path):
    message = {"id": 1, "type": "message", "date": "2021-03-01T09:00:00", "text": "Mine"}
    messages = [{**message, "from": "Ana", "from_id": "user1"}]
    export = {"name": "Ana", "type": "personal_chat", "id": 1, "messages": messages}
    (tmp_path / "result.json").write_text(json.dumps(export))
    (tmp_path / "files").mkdir()
    (tmp_path / "files/notes.txt").write_text("Sent along")
    assert read(tmp_path) == [("Ana", "Mine")]


def test_copies_of_a_chat_are_named_after_their_days(tmp_path):
    (tmp_path / "chat.txt").write_text(chat(STAMPS[0]), "utf-8")
    whosehand.clean(tmp_path / "chat.txt", output=tmp_path / "out", clean="gutenberg")
    assert (tmp_path / "out/Bo/3_1_21.txt").read_text() == "Hi"


def test_telegram(tmp_path):
    def message(account, text, **more):
        fields = {"date": "2021-03-01T09:00:00", "from": "Ana", "from_id": account, "text": text}
        return {"id": 1, "type": "message", **fields, **more}

    quoting = [{"type": "blockquote", "text": "Theirs"}, "So ", {"type": "bold", "text": "true"}]
    messages = [
        {"id": 0, "type": "service", "actor": "Ana", "text": ""},
        message("user1", quoting),
        message("user1", "", photo="a.jpg"),
        message("user1", "Not hers", forwarded_from=None),
        message("user2", "Another Ana"),
    ]
    one = {"name": "Group", "type": "private_group", "messages": messages}
    for export in (one, {"about": "Data from Telegram", "chats": {"list": [one]}}):
        saved(tmp_path / "result.json", json.dumps(export, indent=1))
        assert read(tmp_path) == [("Ana", "So true"), ("Ana (user2)", "Another Ana")]


@pytest.mark.parametrize(
    "form",
    [
        "[09:0{n}] <{name}> {text}",
        "<{name}> {text}",
        "09:0{n}\t{name}\t{text}",
        "2021-03-01T09:0{n}:00Z | {name}: {text}",
        "{name} (9:0{n} PM): {text}",
        "{name}, [01.03.2021 09:0{n}]\n{text}\n",
        "{name} — Today at 9:0{n} AM\n{text}",
        "09:0{n}\n{name}\n{text}",
    ],
)
def test_another_apps_chat_is_not_taken_for_prose(tmp_path, form):
    lines = [form.format(n=n, name=["Ana", "Bo"][n % 2], text="word " * n + "so") for n in range(8)]
    with pytest.raises(InputError, match="is a chat among several people"):
        read(saved(tmp_path / "log.txt", "\n".join(lines)), "questioned")


@pytest.mark.parametrize(
    "form",
    [
        "3/{n}/21, 9:00 AM - Woke late and {word} all day.",
        "12:1{n} And he {word} unto them: go.",
        "{name}: I {word}, my lord.",
    ],
)
def test_diaries_verses_and_plays_are_prose(tmp_path, form):
    words = ["read", "spoke", "sang", "wrote", "called", "cried"]
    text = "\n".join(form.format(n=n, name="AB"[n % 2], word=w) for n, w in enumerate(words))
    assert read(saved(tmp_path / "a.txt", text), "questioned") == [(None, text)]
