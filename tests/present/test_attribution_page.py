from itertools import pairwise

import pytest
from lxml import html

from whosehand.present.colours import GREY, PALETTE, Colours
from whosehand.report.public import report_html
from whosehand.results.attribution import Attribution, AttributionResult, Ranking
from whosehand.results.explanation import Example, Explanation, Feature, Passage
from whosehand.wording import short_names


def explanation_of(text, leans):
    bounds = [len(text) * place // len(leans) for place in range(len(leans) + 1)]
    passages = tuple(Passage(*span, n) for span, n in zip(pairwise(bounds), leans, strict=True))
    feature = Feature("words", "upon", 0.5, 3, 4, 0, (Example("once ", "upon", " a time"),))
    return Explanation("Ana", "Bo", 2, (feature,), (), 1.5, passages, text)


def result_of(verdict="attributed", outsider=0.1, explanation=None, texts=1, others=0):
    authors = ["Ana", "Bo", *map(str, range(others))]
    ranking = Ranking(authors, [2.0] + [0.0] * (others + 1), [0.99, 0.01] + [0.0] * others)
    author = "Ana" if verdict == "attributed" else None
    answers = tuple(
        Attribution(
            *(f"in/{number}.txt", verdict, author, "A reason.", outsider, 0.97, 900, ranking),
            explanation if number < 25 else None,
        )
        for number in range(texts)
    )
    return AttributionResult(
        results=answers, authors=tuple(authors), closed_set=False, calibrated=True
    )


def page_of(result):
    return html.fromstring(report_html(result))


def test_the_page_opens_with_the_answer_and_its_probabilities_add_up():
    page = page_of(result_of())
    assert page.findtext(".//h1") == "0 is attributed to Ana"
    rows = [[cell.text_content().strip() for cell in row][:2] for row in page.xpath("//table/tr")]
    assert rows == [["Ana", "89%"], ["None of these", "10%"], ["Bo", "<1%"]]


@pytest.mark.parametrize(("verdict", "outsider"), [("uncertain", 0.5), ("none_of_these", 0.9)])
@pytest.mark.parametrize("texts", [1, 2])
def test_an_answer_that_names_nobody_accuses_nobody(verdict, outsider, texts):
    page = page_of(result_of(verdict, outsider, explanation_of("some words", [1]), texts))
    header = page.find(".//header").text_content()
    assert "Ana" not in header
    assert "97%" not in header
    assert "not evidence that either wrote" in page.text_content()
    assert verdict == "uncertain" or "99%" not in page.find(".//main").text_content()


def test_the_text_is_shown_whole_and_shaded_whatever_the_units_of_the_score():
    text = "كتب الولد رسالة طويلة\n\n<b>ثم</b> نام & صحا"
    spans, scaled = (
        page_of(result_of(explanation=explanation_of(text, leans))).xpath("//div[@class='text']/*")
        for leans in ([4, 0, -1], [4000, 0, -1000])
    )
    assert "".join(span.text for span in spans) == text
    assert [span.get("style") for span in spans] == [span.get("style") for span in scaled]
    assert [span.get("class") for span in spans] == [None, None, "rival"]
    assert "background:#ffffff" in spans[1].get("style")


def test_hard_wrapped_prose_is_reflowed_and_verse_is_not():
    def shown(line):
        page = page_of(result_of(explanation=explanation_of("\n".join([line] * 4), [1])))
        return page.xpath("//div[@class='text']")[0].text_content().count("\n")

    assert (shown("word " * 14), shown("word " * 7)) == (0, 3)


@pytest.mark.parametrize("texts", [1, 2500])
def test_long_novels_and_many_authors_stay_under_five_megabytes(texts):
    novel = explanation_of('Он сказал "да" & ушёл. ' * (150_000 if texts == 1 else 9000), [1] * 400)
    markup = report_html(result_of(explanation=novel, texts=texts, others=998))
    assert len(markup.encode()) < 5_000_000
    assert "The whole text was analysed" in markup


def test_colours_go_by_name_and_keep_prominent_authors_apart():
    assert Colours("abc", "c")("b") == Colours("cba", "b")("b")
    authors = [f"{number:03}" for number in range(1000)]
    assert set(map(Colours(authors, authors[::10]), authors[:100:10])) == set(PALETTE)
    assert Colours(authors).pair("000", "010") == (PALETTE[0], GREY)


@pytest.mark.parametrize(
    ("documents", "names"),
    [
        (["c/ab/1.txt", "c/ac/1.txt"], ["ab/1", "ac/1"]),
        (["c\\a.txt", "c\\a"], ["a.txt", "a"]),
        (["letter.docx"], ["letter.docx"]),
    ],
)
def test_short_names_stay_distinct(documents, names):
    assert short_names(documents) == names


@pytest.mark.parametrize(("leans", "told"), [([1], "1 leans to Ana"), ([1, 2], "2 lean to Ana")])
def test_the_passages_are_counted_in_good_grammar(leans, told):
    page = page_of(result_of(explanation=explanation_of("some words", leans)))
    assert told in page.text_content()
