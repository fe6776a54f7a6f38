import pytest

from whosehand.cleaning import Recipe
from whosehand.cleaning.omissions import marked, without

OWN, MORE, THEIRS = "Thanks, I will come.", "And bring the map.", "Will you come on Friday?"
BOOK = (
    "The Project Gutenberg EBook of A Tale\n\n*** START OF THIS PROJECT GUTENBERG EBOOK A TALE ***"
    "\n\nProduced by Pat Example and the Online Distributed\nProofreading Team\n\n\n{}\n\n"
    "*** END OF THIS PROJECT GUTENBERG EBOOK A TALE ***\nLicence."
)
INTRODUCTIONS = [
    "On Tue, Mar 2, 2021 at 9:10 AM Bo <bo@example.org> wrote:",
    "On Tue, Mar 2, 2021 at 9:10 AM Bo Test <\nbo@example.org> wrote:",
    "Am 02.03.21 um 09:10 schrieb Bo Test:",
    "Le 2 mars 2021 à 09:10, Bo a écrit\xa0:",
    "El mar, 2 mar 2021 a las 9:10, Bo escribió:",
    "вт, 2 мар. 2021 г. в 09:10, Bo <bo@example.org>:",
    "2021年3月2日(火) 9:10 Bo <bo@example.org>:",
    "在 2021年3月2日 09:10，Bo 写道：",
    "في الثلاثاء، ٢ مارس ٢٠٢١ في ٩:١٠ ص، كتب بو:",
    "On Tuesday, March 2, 2021, 09:10:00 AM GMT+1, bo test wrote:",
    "On Tue Mar 2 09:10:00 2021, Bo wrote:",
    "Bo wrote on 02/03/2021 09:10:",
    "Bo <bo@example.org> wrote:",
    "In a message dated 3/2/01 9:10:00 AM Eastern Standard Time, bo@example.org writes:",
    "Op di 2 mrt. 2021 om 09:10 heeft Bo het volgende geschreven:",
    "Il giorno mar 2 mar 2021 alle ore 09:10 Bo ha scritto:",
    "Em ter., 2 de mar. de 2021 às 09:10, Bo escreveu:",
    "Dne 02.03.21 v 9:10 Bo napsal(a):",
    "Bo kirjoitti 2.3.2021 klo 9.10:",
    "Wiadomość napisana przez Bo <bo@example.org> w dniu 02.03.2021, o godz. 09:10:",
    "Bo <bo@example.org>, 2 Mar 2021 Sal, 09:10 tarihinde şunu yazdı:",
    "Vào Th 3, 2 thg 3, 2021 vào lúc 09:10 Bo <bo@example.org> đã viết:",
    "2021. 3. 2. 오전 9:10, Bo <bo@example.org> 작성:",
    "-----Original Message-----",
    "---------- Forwarded message ---------\nFrom: Bo\nDate: Tuesday\nSubject: Friday",
    "Begin forwarded message:",
    "________________________________\nFrom: Bo\nSent: Tuesday\nTo: Ana\nSubject: Friday",
    "*De :* Bo\n*Envoyé :* mardi\n*À :* Ana",
    "差出人: Bo\n送信日時: 2021年3月2日\n宛先: Ana",
    "จาก: Bo <bo@example.org>\nส่ง: 2 มีนาคม 2564 9:10\nถึง: Ana\nชื่อเรื่อง: Friday",
    "प्रेषक: Bo <bo@example.org>\nभेजा गया: 2 मार्च 2021\nप्रति: Ana",
]


def own(text):
    return without(text, marked(text))


@pytest.mark.parametrize("introduction", INTRODUCTIONS)
def test_replies_above_below_and_between(introduction):
    assert own(f"{OWN}\n\n{introduction}\n\n{THEIRS}\n") == OWN
    assert own(f"{OWN}\n\n{introduction}\n> {THEIRS}\n>> Older\n") == OWN
    assert own(f"{introduction}\n\n> {THEIRS}\n\n{OWN}\n\n> More\n\n{MORE}") == f"{OWN}\n\n{MORE}"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (BOOK.format(OWN), "licence"),
        (f"{OWN}\n\nCopyright © 2021 Example. All rights reserved.", "licence"),
        (f"{OWN}\n-- \nAna Test\n\nExample Street 1\n", "signature"),
        (f"{OWN}\n\nSent from my iPhone", "signature"),
        (f"{OWN}\n\nVon meinem iPad gesendet\n", "signature"),
        ("<p><i>Thanks</i>, I w<b>il</b>l<br>come.</p>", "markup"),
        ("Thanks,[3] I will https://example.org/a?b=1 come. [Pg 12]", "markup"),
        (f"[quote=Bo]{THEIRS}[quote]Older[/quote][/quote]{OWN}", "quoted"),
        (f"{OWN} -----Original Message----- From: Bo Sent: Tuesday {THEIRS}", "quoted"),
        (f"From: Ana\nTo: Bo\nSubject: Friday\n\n{OWN}", "headers"),
        (
            f"{OWN}\n\nThis e-mail is confidential. If you are not the intended recipient,\n"
            "you have received it in error. Please delete it.",
            "disclaimer",
        ),
    ],
)
def test_what_shows_by_its_form(text, reason):
    assert own(text) == OWN
    assert {omission.reason for omission in marked(text)} == {reason}


@pytest.mark.parametrize(
    "above",
    [
        ">>> Bo Test <bo@example.org> 03/02/21 9:10 AM >>>",
        "\tBo Test@HQ\n\t03/02/2001 09:10 AM\n\t\t\n\t\t To: Ana/HQ\n\t\t cc: \nSubject: Friday",
        "Bo <bo@example.org> on 03/02/2001 09:10:00 AM\nTo: Ana\ncc:\nSubject: Friday",
    ],
)
def test_groupwise_and_notes_do_not_mark_the_earlier_message(above):
    assert own(f"{OWN}\n\n{above}\n\n{THEIRS}") == OWN


@pytest.mark.parametrize("mark", ["| ", "BT> "])
def test_other_marks_of_quotation(mark):
    assert own(f"Bo wrote:\n{mark}{THEIRS}\n\n{OWN}\n\n{mark}More\n\n{MORE}") == f"{OWN}\n\n{MORE}"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("山道（やまみち）を登(のぼ)る（たぶん）。", "山道を登る（たぶん）。"),
        ("長い｜山道《やまみち》だ［＃「だ」に傍点］。", "長い山道だ。"),
        ("I will(cid:3) come._x000D_\nSoon.", "I will come.\nSoon."),
        (f"{OWN}\n\n" + ("Ab1+/" * 15 + "x\n") * 3 + "Qg==\n\nSoon.", f"{OWN}\n\nSoon."),
    ],
)
def test_readings_and_what_a_conversion_leaves(text, left):
    assert own(text) == left


def test_line_numbers_go_and_years_stay():
    lines = [OWN, MORE, THEIRS] * 2
    numbered = "\n".join(f"{n} {line}" for n, line in enumerate(lines, 1))
    assert own(numbered).split() == " ".join(lines).split()
    assert not marked("\n".join(f"{1850 + n * n} was wet." for n in range(7)))


def test_a_writers_joined_messages_all_stay():
    mine = "From: Ana\nTo: Bo\nSubject: Friday\n\n"
    text = f"{mine}{OWN}\n\n{mine.replace('Ana', 'Cy')}{THEIRS}\n\n{mine}{MORE}"
    assert own(text) == f"{OWN}\n\n{MORE}"


@pytest.mark.parametrize(
    "text",
    [
        "On 3 March 1850 he wrote:\n\nThe winter is long.\n\nSo it was.",
        ">>Komm her<<, sagte sie.\n>>Nein.<<",
        "It is confidential, so do not forward this message.",
        "From: the sea, the wind.\nThe rest is silence.",
        "One part.\n--\n" + "A second part that runs on and on. " * 5,
        "Sent from my iPhone, the picture arrived late.",
        "他读了《论语》（第一章）。",
        "He wrote:\n| a | b |\n| 1 | 2 |",
        "Prices:\n| tea\n| milk",
        "x > y, and\n3 > 2.",
    ],
)
def test_prose_stays(text):
    assert marked(text) == []


@pytest.mark.parametrize(
    "line",
    [
        "Paul writes in Romans 8:28 (King James, 1611):",
        "Paulus schrieb in 1. Korinther 13:12 (Luther 1912):",
        "In 1923, when bread cost 2.50 marks, she wrote:",
        "On 3 May 2021 at 10:30 I wrote in my diary:",
        "On 3 May 2021 at 10:30 the defendant wrote:",
        "Am 3. Mai 2021 um 10:30 schrieb ich:",
        "On 3 May 2021 at 10:30, after a long and sleepless night, Bo wrote:",
        "Somebody who goes by bo@example.org wrote to us as follows:",
        "End of the Project Gutenberg era came slowly.",
        "End of Project Gutenberg's monopoly",
        "Sent it to the Daily Mail yesterday",
        "Sent from the Daily Mail",
        "Get Outlook working before Monday",
        "Von meinem iPhone kann ich das nicht öffnen",
        "Sent from my iPhone the files were\nnever going to open.",
        "This is confidential. I sent the email to the wrong addressee by mistake.",
        "The confidential email, intended for the minister, went to a paper by mistake.",
        "This pub is licensed under the old Act.",
        "Copyright 1976 was the law that changed it all.",
        "[Image is everything to them]",
        ">_< that hurt",
        ">50% of them came.",
        "-- ",
        "Think: <does he not confess?\n> I will tell you.",
    ],
)
def test_a_writers_own_line_takes_nothing_with_it(line):
    assert marked(f"{OWN}\n\n{line}\n\n" + f"{MORE} {OWN} {MORE} {OWN}\n" * 9) == []


@pytest.mark.parametrize(
    "line", ["In 1850 she wrote:", "Orwell, who knew the poor well enough, writes of them:"]
)
def test_the_sentence_that_leads_to_a_quotation_stays(line):
    assert own(f"{line}\n\n> {THEIRS}\n\n{OWN}") == f"{line}\n\n{OWN}"


@pytest.mark.parametrize(
    "line",
    [
        "End of the Project Gutenberg EBook of the Tale, by Ana Test",
        "End of Project Gutenberg's A Tale",
        "End of The Project Gutenberg Etext A Tale",
    ],
)
def test_gutenbergs_older_endings(line):
    assert own(f"{OWN}\n\n{line}\n\nLicence.") == OWN


@pytest.mark.parametrize("gap", [" ", "\n", " ------ "])
def test_the_words_before_a_disclaimer_stay(gap):
    words = "I got your e-mail by mistake. See you, Ana"
    notice = "This e-mail is confidential. If you are not the addressee, its use is prohibited."
    assert own(f"{words}{gap}{notice}") == words


def test_postscripts_dividers_and_years_stay():
    assert own(f"{OWN}\n-- \nAna\nPS {MORE}") == f"{OWN}\nPS {MORE}"
    assert not marked(f"{OWN}\n--\n{MORE * 5}\n--\n{OWN}")
    assert not marked("\n".join(f"{year} was wet." for year in range(1990, 1997)))


@pytest.mark.parametrize(
    ("form", "names", "is_chat"),
    [
        ("{name} {n}:1{n}\n{text}", ["John", "Luke"], False),
        ("9:00 {name}: {text}", ["Morning", "Evening"], False),
        ("May {n}, {n}:30 {name}: {text}", ["Garden", "Office"], False),
        ("{name} 9:1{n}\n{text}", ["John", "Luke"], True),
        ("May {n}, {n}:1{n} {name}: {text}", ["John", "Luke"], True),
        ("{name} {n}:1{n} PM\n{text}", ["John", "Luke"], True),
    ],
)
def test_sermons_and_diaries_are_no_chats(form, names, is_chat):
    lines = [form.format(n=n, name=names[n % 2], text=OWN + " So." * n) for n in range(1, 9)]
    assert [o.reason for o in marked("\n".join(lines))] == ["chat"] * is_chat


def test_the_gutenberg_step_drops_the_credit_too():
    assert Recipe.parse("gutenberg").clean(BOOK.format(OWN)) == f"{OWN}\n"


@pytest.mark.parametrize(
    "address", ["p{}@example.org; ", '"Test, Bo" <p{}@example.org>,\n', "Bo T{}/HQ/Org@Org, "]
)
def test_a_long_list_of_addresses_goes(address):
    few, many = ("".join(map(address.format, range(n))) for n in (3, 30))
    assert "@" not in own(f"{OWN} {many} {MORE}") and own(f"{OWN} {many} {MORE}").endswith(MORE)
    assert own(f"{OWN} {few}{MORE}").count("@") == 3
    assert own("@a, @b, @c, @d, @e, @f: come!").count("@") == 6


@pytest.mark.parametrize("day", ["{} May", "{} мая 1901", "{} de mayo:"])
def test_a_diary_keeps_its_days(day):
    assert not marked("\n".join(f"{day.format(n)}\n{OWN}" for n in range(1, 9)))


def test_a_text_of_one_line_is_no_quotation():
    assert not marked(f"> {THEIRS} {OWN}\n")
    assert own(f"> {THEIRS}\n{OWN}") == OWN


def test_a_quotation_that_lost_its_line_ends_is_known_by_its_marks():
    assert marked("> Is it on? I should think so, and will bring the maps.") == []
    [omission] = marked("> Is it on > for Friday, or > has the rain > put you off?")
    assert (omission.start, omission.reason) == (0, "quoted")


@pytest.mark.parametrize(
    ("above", "left"),
    [("MEMORANDUM", OWN), ("Internal memo\n=====", OWN), ("See memo", "See memo")],
)
def test_a_memo_is_no_forwarded_message(above, left):
    text = f"{above}\n\nTo: Staff\nFrom: Ana\nSubject: Friday\n\n{OWN}"
    assert without(text, marked(text)) == left
