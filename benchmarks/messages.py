"""Do mail and chats give the answers of the bare texts, and how much memory does a mailbox take?

Usage: messages.py [wrapping] [large]; by default, both.
"""

import html
import json
import mailbox
import resource
import subprocess
import sys
import tempfile
import textwrap
from email.message import EmailMessage
from pathlib import Path

from corpora import by_author, print_table, read_pairs, suite_paths

import whosehand

LARGE = 50_000


def address(author):
    return f"{author.lower()}@example.org"


def mail(number, author, text, quoted):
    """Each in turn as one of four mail programs would write it."""
    message = EmailMessage()
    message["From"], message["Subject"] = address(author), f"Note {number}"
    said = "On Tue, Mar 2, 2021 at 9:10 AM Bo <bo@example.org> wrote:"
    marked = textwrap.indent(textwrap.fill(quoted), "> ")
    if number % 4 == 0:
        message.set_content(f"{text}\n\n{said}\n{marked}", cte="base64")
    elif number % 4 == 1:
        message.set_content(f"{said}\n{marked}\n\n{text}")
    elif number % 4 == 2:
        headers = "From: Bo\nSent: Tuesday\nTo: Ana\nSubject: Note"
        message.set_content(f"{text}\n\n-----Original Message-----\n{headers}\n\n{quoted}")
    else:
        own, said, theirs = map(html.escape, (text, said, quoted))
        markup = f"<pre>{own}</pre><div>{said}</div><blockquote>{theirs}</blockquote>"
        message.set_content(markup, subtype="html")
    return message


def replies(pairs):
    """Each text quotes another candidate's."""
    for number, (author, text) in enumerate(pairs):
        yield mail(number, author, text, pairs[(number + len(pairs) // 2) % len(pairs)][1])


def as_files(path, pairs):
    path.mkdir()
    for number, message in enumerate(replies(pairs)):
        (path / f"{number:05}.eml").write_bytes(bytes(message))


def as_mbox(path, pairs):
    box = mailbox.mbox(path)
    for message in replies(pairs):
        box.add(message)
    box.close()


def as_whatsapp(path, pairs):
    lines = (
        f"{n % 28 + 1}/{n // 28 % 12 + 1}/{21 + n // 336}, 9:00 - {address(author)}: {text}\n"
        for n, (author, text) in enumerate(pairs)
    )
    path.write_text("".join(lines), "utf-8")


def as_telegram(path, pairs):
    messages = [
        {"type": "message", "date": f"{2000 + n}-01-01", "from": address(author), "text": text}
        for n, (author, text) in enumerate(pairs)
    ]
    path.write_text(json.dumps({"messages": messages}), "utf-8")


def answers(known, questioned):
    results = whosehand.attribute(known, questioned).results
    return [(result.verdict, result.candidates.authors[:1]) for result in results]


def wrapping():
    known, questioned = map(read_pairs, suite_paths("enron"))
    bare = answers(by_author((address(a), t) for a, t in known), [t for _, t in questioned])
    # A chat is answered for each speaker, so each questioned text gets one of its own.
    speakers = [(f"speaker{number}", text) for number, (_, text) in enumerate(questioned)]
    rows = []
    for write in (as_files, as_mbox, as_whatsapp, as_telegram):
        with tempfile.TemporaryDirectory() as folder:
            paths = Path(folder, "known"), Path(folder, "questioned")
            write(paths[0], known)
            write(paths[1], speakers)
            pairs = list(zip(bare, answers(*paths), strict=True))
        same = [sum(one[part] == other[part] for one, other in pairs) for part in (1, 0)]
        rows.append([write.__name__.removeprefix("as_"), *same])
    print_table([f"Of {len(bare)} `enron` texts", "Same best candidate", "Same verdict"], rows)


def large():
    known, rows = read_pairs(suite_paths("enron")[0]), []
    messages = [b"From a Tue Mar  2 09:10:00 2021\n" + bytes(m) + b"\n" for m in replies(known)]
    reading = "import sys, whosehand.reading as r; r.read_corpus(sys.argv[1], role='known')"
    with tempfile.TemporaryDirectory() as folder:
        path, spent = Path(folder, "all.mbox"), 0.0
        for count in (LARGE // 4, LARGE):
            with path.open("wb") as stream:
                stream.writelines(messages[n % len(messages)] for n in range(count))
            subprocess.run([sys.executable, "-c", reading, path], check=True)
            usage = resource.getrusage(resource.RUSAGE_CHILDREN)
            seconds, spent = (
                usage.ru_utime + usage.ru_stime - spent,
                usage.ru_utime + usage.ru_stime,
            )
            rows.append([f"{count:,}", path.stat().st_size >> 20, seconds, usage.ru_maxrss >> 10])
    print_table(["Messages", "File, MB", "CPU, s", "Peak, MB"], rows)


if __name__ == "__main__":
    for table in sys.argv[1:] or ("wrapping", "large"):
        {"wrapping": wrapping, "large": large}[table]()
