"""Messages name the page's controls, and never the command's options."""

import re

import pytest
from lxml import html

from whosehand.web.messages import in_page_words, report_in_page_words


@pytest.mark.parametrize(
    ("message", "reworded"),
    [
        ("Or add --calibrate, to learn.", "Or tick “Give probabilities”, to learn."),
        ("Give --reference with texts.", "Fill “Reference texts” with texts."),
        ("Choose a smaller -n.", "Choose a smaller “N-gram length, n”."),
        ("--format csv gives all.", "“CSV” gives all."),
        (
            "Use --method delta, or ask 'verify'.",
            "Use “Delta”, or ask “Did this author write it?”.",
        ),
        ("Test with --test.", "Test with the command's option --test."),
        ("A well-known --fact, -3 or x-n.", "A well-known --fact, -3 or x-n."),
    ],
)
def test_a_message(message, reworded):
    assert in_page_words(message) == reworded


def test_a_report_keeps_its_command_and_the_users_words():
    kept = "<pre>whosehand --calibrate</pre><td>-n</td><q>Type --closed-set &amp; go</q>"
    report = report_in_page_words(f"{kept}<p>&lt;b&gt; needs --calibrate</p>", ["--closed-set"])
    assert report == f"{kept}<p>&lt;b&gt; needs “Give probabilities”</p>"


@pytest.mark.parametrize(
    ("known", "form"),
    [
        ("Letters", {"method:attribute": "cng"}),
        ("Letters", {"question": "verify"}),
        ("Letters/Plain", {"question": "verify"}),
    ],
)
def test_no_answer_names_an_option(visitor, desk, known, form):
    visitor.add("known", desk / known)
    visitor.add("questioned", desk / "haircut.txt")
    report = html.fromstring(visitor.http.get(visitor.ask(**form) + "report.html").text)
    words = report.xpath("//body//text()[not(ancestor::pre)]")
    assert not re.findall(r"\s--\w+", " ".join([*words, visitor.says("known")]))


def test_a_finding_offers_its_cleaning_and_keeps_its_caveat(visitor, desk):
    for path in (desk / "Letters/Plain").iterdir():
        path.write_text("<p class='letter'>" + path.read_text().replace(". ", ".</p><p>"))
    for path in (desk / "Letters").glob("*/*"):
        marks = '"{}"' if path.parent.name == "Formal" else "“{}”"
        path.write_text(path.read_text() + " ".join(map(marks.format, "abcdefghij")), "utf-8")
    visitor.add("known", desk / "Letters")
    offered = visitor.part("known").xpath("//@data-clean")
    assert {"clean:tags clean:entities", "clean:quotes"} <= set(offered)
    assert "Unless it is the authors' own habit" in visitor.says("known")
