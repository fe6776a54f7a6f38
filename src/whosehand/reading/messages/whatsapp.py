"""WhatsApp's exports. Dates are written as the phone's language has them, so they go unparsed.

Android:  3/1/21, 9:00 AM - Ana: text
iOS:      [01.03.21, 09:00:00] Ana: text
"""

import re

from whosehand.reading.messages.chats import Said
from whosehand.reading.text import normalised

_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_NO_MARKS = dict.fromkeys(map(ord, _MARKS))
_DATE = (
    r"(?:\d{1,4}\u200f?[./年년-] ?\d{1,2}\u200f?[./月월-] ?\d{1,4}|\d{1,2}/\d{1,2}"
    r"|\d{1,2}\.?[ -](?:de )?[^\W\d]{3,10}\.?(?:[ -](?:de )?\d{2,4})?"
    r"|[^\W\d]{3,10}\.? \d{1,2}(?:, \d{4})?)"
)
_TIME = r"\d{1,2}(?:[:.]| ?h ?)\d\d(?:[:.]\d\d)?"
_WORDS = r"[^\d\n\[\]:]{0,16}?"  # ", ", " um ", " 下午", " p. m."
_STAMP = (
    rf"(?m)^[{_MARKS}]*(?P<bracket>\[)?[{_MARKS}]*"
    rf"(?:(?P<day>{_DATE})(?=\D){_WORDS}{_TIME}|{_WORDS}{_TIME}(?=\D){_WORDS}(?P<late_day>{_DATE}))"
    rf"(?(bracket){_WORDS}\](?: -)? ?|{_WORDS}(?:[ \xa0][-–][ \xa0]|: ))"
)
_SPEAKER = re.compile(r"([^\n:\"“”„«»]{1,60}?)[ \xa0]?[:：](?:[ \xa0]|$|(?<=：))", re.MULTILINE)
_MOST_WORDS_IN_A_NAME = 7
_OPENING, _LINES_ABOVE = 2000, 3

_PLACEHOLDER = (
    r"(?is)<[^<>\n]{1,80}>|null|(?:poll|umfrage|encuesta|enquete|sondage|sondaggio|опрос):\n.*"
    r"|[^\n:]{1,20}: https://(?:maps\.google|foursquare)\.\S+|live location shared"
    r"|(?:image|video|audio|sticker|gif|document|contact card|media) omitted"
    r"|missed (?:group )?(?:voice|video) call|waiting for this message.*"
    r"|this message was deleted|you deleted this message"
    r"|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht"
    r"|ce message a été supprimé|vous avez supprimé ce message"
    r"|se eliminó este mensaje|este mensaje fue eliminado|eliminaste este mensaje"
    r"|(?:es[st]a )?mensagem (?:foi )?apagada|você apagou es[st]a mensagem"
    r"|questo messaggio è stato eliminato|hai eliminato questo messaggio"
    r"|dit bericht is verwijderd|(?:u hebt|je hebt) dit bericht verwijderd"
    r"|данное сообщение удалено|вы удалили данное сообщение|bu mesaj silindi|bu mesajı sildiniz"
    r"|pesan ini (?:telah )?dihapus|anda menghapus pesan ini|ta wiadomość została usunięta"
    r"|تم حذف هذه الرسالة|لقد حذفت هذه الرسالة|このメッセージは削除されました"
)
_FORWARDED = re.compile(
    r"(?i)(?:(?P<bracket>[\[<(])|[_*]?)(?:forwarded(?: many times| message)?"
    r"|(?:häufig )?weitergeleitet|transféré|reenviado|encaminhad[ao]|inoltrato|doorgestuurd"
    r"|переслано|пересланное сообщение)"
    r"(?(bracket)(?: from [^\n\]>)]{1,60})?[\]>)]|[_*]?:?\n)"
)
"""A label in brackets, or on a line of its own above the message. Most exports have none."""
_ADDED = re.compile(
    r"\A[^\n]{1,200}\.\w{2,4} \([^()\n]{1,40}\)(?:\n|\Z)"  # "IMG-1.jpg (file attached)"
    r"| <[^<>\n ]+(?: [^<>\n ]+){1,6}>\Z"  # "<This message was edited>"
)


def whatsapp_messages(text: str) -> list[Said] | None:
    """None if the text is not such a chat."""
    opening = normalised(text[:_OPENING]).lstrip()
    if not any(re.match(_STAMP, line) for line in opening.split("\n")[: _LINES_ABOVE + 1]):
        return None
    text = normalised(text)
    stamps = list(re.finditer(_STAMP, text))
    if not stamps:
        return None
    # A message may hold lines copied from another chat, which have brackets on any phone.
    is_ios = stamps[0]["bracket"] is not None
    ends = [*(stamp.start() for stamp in stamps[1:]), len(text)]
    said, unspoken = [], 0
    for stamp, end in zip(stamps, ends, strict=True):
        speaker = _SPEAKER.match(text, stamp.end(), end)
        name = speaker[1].translate(_NO_MARKS).lstrip("~").split() if speaker else []
        if not speaker or not 0 < len(name) <= _MOST_WORDS_IN_A_NAME:
            unspoken += 1
        elif (stamp["bracket"] is not None) == is_ios:
            day = (stamp["day"] or stamp["late_day"]).translate(_NO_MARKS)
            said.append(Said(" ".join(name), day, _written(text[speaker.end() : end], is_ios)))
    # A diary has times too, and now and then a colon.
    return said if len(said) >= max(1 + (len(text) > _OPENING), unspoken / 2) else None


def _written(message: str, is_ios: bool) -> str:
    """Without what the app wrote. On iOS, in any language, that follows a left-to-right mark."""
    if re.match(_STAMP, message):  # It opens with a line copied from another chat.
        return ""
    if is_ios:
        message = re.sub(
            r"\A\u200e(?s:.*)|\A.*\.\w{2,4} • .*|(?<= )\u200e.{1,60}\s*\Z", "", message
        )
    message = _ADDED.sub("", message.translate(_NO_MARKS).strip())
    is_foreign = _FORWARDED.match(message) or re.fullmatch(_PLACEHOLDER, message.rstrip(".。"))
    return "" if is_foreign else message
