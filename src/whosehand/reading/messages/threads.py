"""Which e-mails belong to one conversation."""

import re
from collections.abc import Sequence

from whosehand.arrays import first_linked
from whosehand.reading.messages.mail import Mail

_ANSWERING = re.compile(
    r"(?i)(?:\s*(?:\[[^\[\]]*\]\s*)?"
    r"(?:re|fwd?|aw|wg|sv|vs|vb|tr|r|i|rv|res|enc|odp|pd|antw|ynt|отв|ответ|رد|回复|答复|转发|返信)"
    r"(?:\[\d+\])?\s*[:：])+"
)


def threads(mails: Sequence[tuple[str, Mail]]) -> list[str]:
    """For each named message, the name of the first message of its thread.

    Message ids link them. A reply that cites none joins the first message with its subject.
    """
    subjects = [_subject(mail) for _, mail in mails]
    first: dict[str, int] = {}
    for number, (subject, _) in sorted(enumerate(subjects), key=lambda entry: entry[1][1]):
        first.setdefault(f"subject {subject}", number)
    pairs: list[tuple[int, int]] = []
    for number, ((_, mail), (subject, is_reply)) in enumerate(zip(mails, subjects, strict=True)):
        links = [*mail.answers, *filter(None, [mail.id])]
        if is_reply and subject and not mail.answers:
            links.append(f"subject {subject}")
        pairs += ((number, first.setdefault(link, number)) for link in links)
    return [mails[number][0] for number in first_linked(len(mails), pairs)]


def _subject(mail: Mail) -> tuple[str, bool]:
    """Without "Re:" and the like, and whether there was one."""
    prefix = _ANSWERING.match(mail.subject)
    subject = mail.subject[prefix.end() :] if prefix else mail.subject
    return re.sub(r"^\s*\[[^\[\]]*\]", "", subject).strip().casefold(), prefix is not None
