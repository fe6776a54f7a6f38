"""What mail programs write around an earlier message, as alternatives for patterns."""

FROM = (
    "from|von|de|da|van|från|fra|lähettäjä|od|feladó|de la|kimden|от|от кого|від|από|من|از|מאת"
    "|差出人|送信者|发件人|寄件者|보낸 ?사람|dari|từ|प्रेषक|จาก"
)
TO = (
    "to|cc|an|à|pour|para|a|aan|till|til|do|komu|címzett|kime|кому|προς|إلى|אל|宛先|收件人|收件者"
    "|받는 ?사람|kepada"
)
OTHER_HEADERS = (
    f"{TO}|sent|date|subject|reply-to|gesendet|datum|betreff|envoyé|objet|sujet"
    "|enviad[oa]s?(?: el| em)?|fecha|asunto|data|assunto|inviato|oggetto|verzonden|onderwerp"
    "|skickat|ämne|sendt|dato|emne|lähetetty|aihe|wysłano|temat|odesláno|předmět"
    "|tárgy|gönderildi|konu|отправлено|дата|тема|надіслано|θέμα|الموضوع"
    "|التاريخ|تاريخ الإرسال|تم الإرسال|נושא|נשלח|件名|送信日時|日付|主题|主旨"
    "|发送时间|日期|제목|보낸 날짜|날짜|subjek|tanggal"
)
SEPARATORS = (
    "original (?:message|mail|appointment)|forwarded (?:message|by .{1,100}?)|reply message"
    "|ursprüngliche nachricht|original-?nachricht|weitergeleitete nachricht"
    "|message (?:d.origine|original|transféré)|mail (?:original|transféré)"
    "|mensaje (?:original|reenviado)|mensagem (?:original|encaminhada)"
    "|messaggio (?:originale|inoltrato)|(?:oorspronkelijk|origineel|doorgestuurd) bericht"
    "|(?:ursprungligt|vidarebefordrat) meddelande|oprindelig meddelelse|opprinnelig melding"
    "|alkuperäinen viesti|wiadomość (?:oryginalna|przekazana dalej)|oryginalna wiadomość"
    "|původní (?:zpráva|e-mail)|eredeti üzenet|orijinal mesaj|özgün ileti"
    "|(?:исходное|пересылаемое|пересланное) сообщение|الرسالة الأصلية|הודעה מקורית"
    "|元のメッセージ|転送メッセージ|原始邮件|转发的?邮件|原始郵件|원본 (?:메시지|메일)"
)
FORWARDING = (
    "begin forwarded message|anfang der weitergeleiteten \\S+|début du message \\S+"
    "|inicio del mensaje reenviado|início da mensagem \\S+|inizio messaggio inoltrato"
    "|begin doorgestuurd bericht|начало переадресованного \\S+|転送されたメッセージ"
)
WROTE = (
    "wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|kirjoitti"
    "|(?:het volgende )?geschreven"
    "|napisa|pisze|napsal|írta|a scris|yazdı|menulis|đã viết|написа|писал|пишет|пише|έγραψε|كتب"
    "|نوشت|כתב|מאת|写道|寫道|書きました|のメール|작성|लिखा|เขียน"
)
PERSONS = (
    "I|me|my|we|our|he|him|his|she|her|they|their|ich|mir|mein\\w*|wir|er|sie|je|j(?=['’])|m(?=['’])"
    "|mon|nous|elle|él|ella|ik|mijn|hij|zij|jag|jeg|han|hon|hun|я|мне|мой|мы|он|она"
)
"""A mail program names the sender. Only a writer says "I" or "she"."""
