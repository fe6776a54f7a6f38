"""What calls a message confidential, and warns those whom it is not for."""

import re
from collections.abc import Iterator
from itertools import pairwise

from whosehand.cleaning.cues import places
from whosehand.corpus import Omission

_SECRET = ("onfiden", "ONFIDEN", "ertraul", "ertrouwel", "iservat", "онфиденц")
_IF = (
    r"\b(?:if|should you|in case|si|se|caso|qualora|chiunque|wenn|falls|sollten|als|indien|mocht"
    r"|если|в случае)\b"
)
_CUES = (
    "(?i)confiden[tc]i[ae]l|confidenzial|vertraulich|vertrouwelijk|riservat|конфиденциальн",
    r"(?i)intended (?:recipient|only|solely|for)|addressee|destinat[aá]|adressat|empfänger"
    "|geadresseerde|адресат|получател",
    # A mistake counts where it is supposed, and not where it is told of.
    r"(?i)prohibited|unauthori[sz]ed|nicht gestattet|interdit|prohibid|proibid|vietat|verboden"
    rf"|запрещ|{_IF}[^!?]{{0,250}}?(?:in error|by mistake|irrtümlich|par erreur|por error"
    "|por engano|per errore|abusievelijk|по ошибке|ошибочно)",
    r"(?i)e-?mail|messag|mensa[jg]e|nachricht|bericht|courriel|correo|communication|transmission"
    "|сообщени|письм",
)
_WRITER = r"(?<!\w)(?:I(?=['’]| (?!dati|contenuti))|[Ii]ch|[Jj]e|[Jj](?=['’])|[Ii]k|[Яя])(?!\w)"
# A greeting has no full stop, so a rule or a usual opening ends a sentence too.
_BREAK = (
    r"[.!?](?=\s|$)|(?<![-_=*.~\s])(?=\s{0,20}[-_=*.~]{4})"
    r"|(?<=[a-z\d])(?<!otice)(?<!laimer)(?=\s{1,20}(?:CONFIDENTIAL|Confidentiality|DISCLAIMER"
    r"|Disclaimer|The information|(?:This|Diese|Ce|Est[ae]|Questo|Dit) "
    r"(?i:e-?mail|me[sn]s?a|communic|transmi|nachricht|co[ur]|bericht)))"
)
_LONGEST = 1500


def disclaimers(text: str) -> Iterator[Omission]:
    done = tried = 0
    for at in places(text, _SECRET):
        if at < max(done, tried):
            continue
        low, high = max(at - _LONGEST // 3, done), at + _LONGEST
        low = max(text.rfind("\n\n", low, at), low)
        ends = (text.find(mark, at, high) for mark in ("\n\n", "\n>"))
        high = min(high, len(text), *(end for end in ends if end >= 0))
        tried = min(high, at + _LONGEST // 3)
        if span := _warnings(text[low:high]):
            is_paragraph = text.startswith("\n\n", low) and span[0] == 0
            done = high if is_paragraph else low + span[1]
            yield Omission(low + span[0], done, "disclaimer")


def _warnings(passage: str) -> tuple[int, int] | None:
    """The sentences from the first warning to the last. One with "I" in it is the writer's."""
    if not all(re.search(cue, passage) for cue in _CUES):
        return None
    bounds = [0, *(found.end() for found in re.finditer(_BREAK, passage)), len(passage)]
    formal = [(a, b) for a, b in pairwise(bounds) if not re.search(_WRITER, passage[a:b])]
    joined = "".join(passage[a:b] for a, b in formal)
    if not all(re.search(cue, joined) for cue in _CUES):
        return None
    warning = [(a, b) for a, b in formal if any(re.search(c, passage[a:b]) for c in _CUES[:3])]
    return (warning[0][0], warning[-1][1]) if warning else None
