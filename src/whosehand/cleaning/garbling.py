"""Letters that were garbled on their way: by escapes left undecoded, or by a wrong encoding."""

import json
import re

lazy from ftfy import fix_encoding

from whosehand.cleaning.cues import holds
from whosehand.cleaning.markup import with_entities_decoded

_ESCAPES = r"(?:=(?:[0-9A-F]{2}|\n))+"
_ESCAPE = r"=(?:[89A-F][0-9A-F]|20|3D|09|0[AD])|(?<!=)=\n"
_WINDOWS_PATH = r"\b[A-Z]:\\(?!n\\n)"
_JSON = r'(?:\\(?:u[0-9A-Fa-f]{4}|[nr"]))+'
_LEAST_ESCAPES, _LEAST_ESCAPED_SHARE = 3, 0.8
_NO_EQUATION = (
    r"=(?:[0-9A-F]{2}=[0-9A-F\n]|3D|0[AD]"
    r"|(?<=[a-z]{2}=)[A-F][0-9A-F]|[A-F][0-9A-F][a-z]|9[1-4][A-Za-z]"  # A letter within a word.
    r"|(?<!\w=)(?:09|20|[A-F][0-9A-F])(?![\d,.)])|(?<=.{40})(?:20)?\n)"
)
"""Escapes that cannot be read as "n=20"."""
# What the first bytes of the commonest letters and marks look like in Windows 1252.
_MISREAD_SIGNS = (*"ÂÃÄÅÎÏÐÑ×ØÙ", "â€", "ã€", "ï¼", "à¤", "à¦", "à¸", "ðŸ", "ì", "ë")
_MISREAD = "[\xc2-\xf0][\x80-\xbfŒœŠšŸŽžƒˆ˜–-›€™]"

_LEAST_MISREAD = 3
"""Fewer may be chance, as in «IRMÃ», and carry no verdict."""


_LOST = re.compile(r"\?(?:(?=[a-z])|(?<= \?)(?= [a-z])|(?<=[a-z]\?)(?=[,;]))")
_LEAST_LOST, _CHARACTERS_PER_LOST = 5, 1000


def lost_letters(text: str) -> int:
    """Saving in an encoding that lacks a letter leaves a question mark, which nothing undoes."""
    return len(_LOST.findall(text))


def has_lost_letters(text: str) -> bool:
    return lost_letters(text) >= max(_LEAST_LOST, len(text) / _CHARACTERS_PER_LOST)


def ungarbled(text: str) -> str:
    return with_entities_decoded(_reencoded(_unescaped(_unquoted(text))))


def _unquoted(text: str) -> str:
    """The escapes of a JSON string, as an export leaves them. They stand in for its line ends."""
    if "\\" not in text or "\n" in text.strip() or re.search(_WINDOWS_PATH, text):
        return text
    if "".join(re.findall(_JSON, text)).count("\\") < _LEAST_ESCAPES:
        return text
    decoded = re.sub(_JSON, lambda escapes: json.loads(f'"{escapes[0]}"'), text)
    return decoded.encode("utf-8", "replace").decode().replace("\r\n", "\n")


def _unescaped(text: str) -> str:
    """Quoted-printable, as in the pasted source of a mail. There every "=" opens an escape."""
    if "=" not in text:
        return text
    least = max(_LEAST_ESCAPES, _LEAST_ESCAPED_SHARE * text.count("="))
    if len(re.findall(_ESCAPE, text)) < least or len(re.findall(_NO_EQUATION, text)) < 2:
        return text
    return re.sub(_ESCAPES, _decoded, text)


def _decoded(escapes: re.Match[str]) -> str:
    data = bytes.fromhex(escapes[0].replace("=", "")).replace(b"\r", b"")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _reencoded(text: str) -> str:
    """UTF-8 that was once read as Windows 1252. The plain searches spare sound texts the cost."""
    if text.isascii() or not holds(text, _MISREAD_SIGNS):
        return text
    if len(re.findall(_MISREAD, text)) < _LEAST_MISREAD:
        return text
    return fix_encoding(text)
