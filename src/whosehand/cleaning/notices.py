"""What a program or a lawyer adds to a text, known by its form: signatures, licences, notices."""

import re
from collections.abc import Iterator, Sequence

from whosehand.cleaning.boilerplate import gutenberg_credits, gutenberg_wrapping
from whosehand.cleaning.cues import places
from whosehand.cleaning.disclaimers import disclaimers
from whosehand.corpus import Omission

_SIGNATURE = re.compile(
    r"\n--[ \xa0]\n(?:(?s:.{0,3000}?)(?=\n>|\nP\.? ?S\b|\Z)|(?:.+\n){1,10})"  # As in RFC 3676.
    r"|(?P<bare>\n--)(?:\n(?!>).{1,80}){1,6}(?=\s*(?:\Z|\n>))"  # Only at the end.
)
_CONTACT = r"\w@\w|//|www\.|\d[\d ()./-]{5}\d"
_LONG_SIGNATURE, _LINE_OF_PROSE = 500, 60
_PGP = re.compile(
    r"-{5}BEGIN PGP SIGNED MESSAGE-{5}(?:\nHash: .*)?"
    r"|-{5}BEGIN PGP [A-Z ]+-{5}(?:[^-]|-(?!-))*+-{5}END PGP [A-Z ]+-{5}"
)
_DEVICES = ("iP", "Android", "Outlook", "Galaxy", "Samsung", "BlackBerry", "Windows", " Mail")
_DEVICE = (
    r"(?:iPhone|iPad|Android|Outlook|Galaxy|Samsung|BlackBerry|Windows"
    r"|(?:Yahoo!?|Proton|AOL|GMX|WEB\.DE|Zoho|Apple|Mobile|K-9|Blue|Edison) Mail|Mail for)"
)
_DEVICE_LINE = (
    r"(?im)^[ \t]*(?:(?:sent|envoyé|enviad[oa]|inviato|verstuurd|verzonden|skickat|sendt|lähetetty"
    r"|wysłane|odesláno|отправлено|надіслано|أُرسلت|dikirim) "
    r"(?:(?:from|via|with|using|by|de|depuis|à|avec|desde|con|d[ao]l?|vanaf|vanuit|van|met|från|fra"
    rf"|minun|ze?|с|со|из|і?з|من|dari) (?:\w+ ){{0,3}}?)?{_DEVICE}"
    r"|(?:get|obtenir|obtener|baixar?) outlook (?:for|pour|para) (?:iOS|Android|Mac)"
    rf"|von meinem {_DEVICE}(?=.{{0,40}}gesendet)|发自我的 ?{_DEVICE}"
    rf"|나의 {_DEVICE}(?=.{{0,20}}보냄)|iP\w+から送信)"
    r"[^\n,.?!]{0,50}[.。]?(?: ?<[^<>\n]*>)?[ \t]*$"
    r"(?!(?<=\w)\n(?-i:[a-z]+ ))"  # A sentence that runs on in the next line.
)
_RIGHTS = ("©", "opyright ", "eserved", "licensed under")
_COPYRIGHT = (
    r"(?im)^[ \t]*(?:(?:©|copyright (?:©|\(c\)|\d{4}(?! (?-i:(?!by )[a-z]+ [a-z]+ )))).{0,300}"
    r"|.{0,150}all rights reserved\.?"
    r"|this \w+ is licensed under (?=.{0,100}(?:licen[sc]e|commons|\bCC\b|GPL)).{0,300})[ \t]*$"
)


def licences(text: str) -> Iterator[Omission]:
    if wrapping := gutenberg_wrapping(text):
        yield from (Omission(*span, "licence") for span in (*wrapping, *gutenberg_credits(text)))
    yield from _lines(text, _RIGHTS, _COPYRIGHT, "licence")


def notices(text: str) -> Iterator[Omission]:
    yield from _lines(text, _DEVICES, _DEVICE_LINE, "signature")
    if "\n--" in text:
        yield from _signatures(text)
    if "-BEGIN PGP" in text:
        yield from (Omission(*found.span(), "signature") for found in _PGP.finditer(text))
    yield from disclaimers(text)


def _signatures(text: str) -> Iterator[Omission]:
    """Writers divide their texts with two hyphens too: again and again, or before more prose."""
    for found in _SIGNATURE.finditer(text):
        below = found[0].lstrip("-\n \xa0")
        if found["bare"]:
            is_divider = text.count("\n--\n") > 1
        else:
            is_divider = len(below) > _LONG_SIGNATURE and "\n" not in below[:_LINE_OF_PROSE]
        if not is_divider or re.search(_CONTACT, below[:_LONG_SIGNATURE]):
            yield Omission(*found.span(), "signature")


def _lines(text: str, cues: Sequence[str], line: str, reason: str) -> Iterator[Omission]:
    for start in {text.rfind("\n", max(at - 200, 0), at) + 1 for at in places(text, cues)}:
        if found := re.compile(line).match(text, start):
            yield Omission(*found.span(), reason)
