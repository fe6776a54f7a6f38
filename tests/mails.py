"""Mail and mailboxes for tests."""

from email.message import EmailMessage

from whosehand.reading import read_corpus

BODY = "Grüße aus Köln.\n\nFrom here the road climbs, and it goes on climbing for a good while yet."


def mail(sender="Ana <Ana@example.org>", body=BODY, to="desk@example.org", **headers):
    message = EmailMessage()
    content = {key: headers.pop(key) for key in ("cte", "charset", "subtype") if key in headers}
    for name, value in {"From": sender, "To": to, "Subject": "Note", **headers}.items():
        message[name.replace("_", "-")] = value
    message.set_content(body, **content)
    return message


def save(path, message):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bytes(message))
    return path


def filled(box, *messages):
    for message in messages:
        box.add(message)
    box.close()


def read(path, role="known"):
    return [(d.author, d.text) for d in read_corpus(path, role=role).documents]
