"""What a program or a lawyer adds to a text, known by its form: signatures, licences, notices."""

import re
from collections.abc import Iterator, Sequence

from whosehand.cleaning.boilerplate import gutenberg_credits, gutenberg_wrapping
from whosehand.cleaning.cues import places
from whosehand.corpus import Omission

_SIGNATURE = re.compile(
    r"\n--[ \xa0]\n(?:(?s:.{0,3000}?)(?=\n>|\Z)|(?:.+\n){1,10})"  # The mark of RFC 3676.
    r"|\n--(?:\n(?!>).{1,80}){1,6}(?=\s*(?:\Z|\n>))"  # Elsewhere than at the end, a divider.
)
_PGP = re.compile(
    r"-{5}BEGIN PGP SIGNED MESSAGE-{5}(?:\nHash: .*)?"
    r"|-{5}BEGIN PGP [A-Z ]+-{5}(?:[^-]|-(?!-))*+-{5}END PGP [A-Z ]+-{5}"
)
_DEVICES = ("iP", "Android", "Outlook", "Galaxy", "Samsung", "BlackBerry", "Windows", " Mail")
_DEVICE_LINE = re.compile(
    r"(?im)^[ \t]*(?:(?:sent|envoyé|enviad[oa]|inviato|verstuurd|verzonden|skickat|sendt|lähetetty"
    r"|wysłane|odesláno|отправлено|надіслано|أُرسلت|dikirim) (?:\w+ ){1,4}?"
    r"|(?:get|obtenir|obtener|baixar?) (?=outlook)|von meinem |发自我的 ?|나의 |(?=iP\w+から))"
    r"(?:iPhone|iPad|Android|Outlook|Galaxy|Samsung|BlackBerry|Windows|\w+ Mail)"
    r"[^\n,.?!]{0,50}[.。]?(?: ?<[^<>\n]*>)?[ \t]*$"
)
_RIGHTS = ("©", "opyright ", "eserved", "licensed under")
_COPYRIGHT = re.compile(
    r"(?im)^[ \t]*(?:(?:©|copyright (?:©|\(c\)|\d{4})).{0,300}"
    r"|.{0,150}all rights reserved\.?|this \w+ is licensed under .{0,300})[ \t]*$"
)

_SECRET = ("onfiden", "ONFIDEN", "ertraul", "ertrouwel", "iservat", "онфиденц")
_DISCLAIMER_CUES = [
    re.compile(cue, re.IGNORECASE)
    for cue in (
        "confiden[tc]i[ae]l|confidenzial|vertraulich|vertrouwelijk|riservat|конфиденциальн",
        r"intended (?:recipient|only|solely|for)|addressee|destinat[aá]|adressat|empfänger"
        "|geadresseerde|адресат|получател",
        r"in error|by mistake|prohibited|unauthori[sz]ed|irrtümlich|nicht gestattet|par erreur"
        "|interdit|por error|prohibid|por engano|proibid|per errore|vietat|abusievelijk|verboden"
        "|по ошибке|ошибочно|запрещ",
        r"e-?mail|messag|mensa[jg]e|nachricht|bericht|courriel|correo|communication|transmission"
        "|сообщени|письм",
    )
]
_LONGEST_DISCLAIMER = 1500


def licences(text: str) -> Iterator[Omission]:
    for start, end in (*gutenberg_wrapping(text), *gutenberg_credits(text)):
        yield Omission(start, end, "licence")
    yield from _lines(text, _RIGHTS, _COPYRIGHT, "licence")


def notices(text: str) -> Iterator[Omission]:
    yield from _lines(text, _DEVICES, _DEVICE_LINE, "signature")
    if "\n--" in text:
        yield from (Omission(*found.span(), "signature") for found in _SIGNATURE.finditer(text))
    if "-BEGIN PGP" in text:
        yield from (Omission(*found.span(), "signature") for found in _PGP.finditer(text))
    yield from _disclaimers(text)


def _lines(
    text: str, cues: Sequence[str], line: re.Pattern[str], reason: str
) -> Iterator[Omission]:
    starts = {text.rfind("\n", max(at - 200, 0), at) + 1 for at in places(text, cues)}
    return (Omission(*found.span(), reason) for at in starts if (found := line.match(text, at)))


def _disclaimers(text: str) -> Iterator[Omission]:
    """A paragraph that calls a message confidential, and warns those whom it is not for."""
    done = tried = 0
    for at in places(text, _SECRET):
        if at < max(done, tried):
            continue
        low, high = max(at - _LONGEST_DISCLAIMER // 3, done), at + _LONGEST_DISCLAIMER
        low = max(text.rfind("\n\n", low, at), low)
        ends = (text.find(mark, at, high) for mark in ("\n\n", "\n>"))
        high = min(high, len(text), *(end for end in ends if end >= 0))
        tried = min(high, at + _LONGEST_DISCLAIMER // 3)
        if not all(cue.search(text, low, high) for cue in _DISCLAIMER_CUES):
            continue
        # Without empty lines to go by, it is the sentences from the first warning to the last.
        cues = [found for cue in _DISCLAIMER_CUES[:3] for found in cue.finditer(text, low, high)]
        first, last = min(cue.start() for cue in cues), max(cue.end() for cue in cues)
        start = max(low, *(text.rfind(mark, low, first) + 1 for mark in (". ", ".\n", "!", "?")))
        closing = re.compile(r"\.(?:\s|$)").search(text, last, high)
        is_paragraph = text.startswith("\n\n", low) and start == low
        done = closing.end() if closing and not is_paragraph else high
        yield Omission(start, done, "disclaimer")
