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
    "-----Original Message-----",
    "---------- Forwarded message ---------\nFrom: Bo\nDate: Tuesday\nSubject: Friday",
    "Begin forwarded message:",
    "________________________________\nFrom: Bo\nSent: Tuesday\nTo: Ana\nSubject: Friday",
    "*De :* Bo\n*Envoyé :* mardi\n*À :* Ana",
    "差出人: Bo\n送信日時: 2021年3月2日\n宛先: Ana",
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


def test_line_numbers_go_and_years_stay():
    assert own("\n".join(f"{n} {OWN}" for n in range(1, 7))).split() == OWN.split() * 6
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
        "x > y, and\n3 > 2.",
    ],
)
def test_prose_stays(text):
    assert marked(text) == []


def test_the_gutenberg_step_drops_the_credit_too():
    assert Recipe.parse("gutenberg").clean(BOOK.format(OWN)) == f"{OWN}\n"
