import json
from dataclasses import replace
from itertools import combinations

import pytest
from invented import invented_corpus, invented_text
from lxml import html
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

import whosehand
from whosehand.present.colours import PALETTE, Colours
from whosehand.present.scripts import isolated
from whosehand.wording import bare_names, listed


def drawn_texts(figure):
    FigureCanvasAgg(figure).draw()
    loose = [*figure.texts, *(text for axes in figure.axes for text in axes.texts)]
    return [text for text in loose if text.get_text().strip()]


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    """25 authors with three works each, and two works with no author."""
    folder = tmp_path_factory.mktemp("shelf")
    rows = [
        {"id": f"a/b/novel-{w}-{n}", "author": f"Writer{w}", "text": invented_text(w, n)}
        for w in range(25)
        for n in range(3)
    ]
    rows += [{"id": f"a/c/found-{n}", "text": invented_text(n, 7)} for n in range(2)]
    (folder / "texts.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return whosehand.explore(folder / "texts.jsonl")


def assert_fit_for_print(figure):
    assert figure.get_figwidth() * 25.4 == pytest.approx(160, abs=0.1)
    assert min(text.get_size() for text in figure.findobj(Text) if text.get_text()) >= 7


def test_no_chart_has_type_under_seven_points(any_result):
    for figure in whosehand.charts(any_result).values():
        assert_fit_for_print(figure)


@pytest.mark.parametrize("chart", ["dendrogram", "consensus", "map", "distances"])
def test_every_text_of_a_shelf_is_named_on_one_page(shelf, chart):
    figure = whosehand.charts(shelf)[chart]
    assert_fit_for_print(figure)
    assert figure.get_figheight() * 25.4 < 240
    words = {word for text in drawn_texts(figure) for word in text.get_text().split()}
    assert {text.document.split("/")[-1] for text in shelf.texts} <= words
    assert not any("/" in word for word in words)


def test_the_map_tells_authors_apart_without_colour_and_no_number_covers_another(shelf):
    figure = whosehand.charts(shelf)["map"]
    legend = figure.axes[0].get_legend()
    assert [text.get_text() for text in legend.get_texts()][25:] == ["(unlabelled)"]
    assert len({(h.get_marker(), h.get_fillstyle()) for h in legend.legend_handles}) == 26
    assert len({handle.get_color() for handle in legend.legend_handles}) == 26
    drawn_texts(figure)
    boxes = [text.get_window_extent().shrunk(0.9, 0.7) for text in figure.axes[0].texts]
    assert len(boxes) == 77 and not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_a_chart_that_names_nothing_says_why():
    result = whosehand.explore([invented_text(n % 5, n, 60) for n in range(201)])
    for name in ("map", "distances"):
        [remark] = whosehand.charts(result)[name].texts
        assert "too many to name" in remark.get_text()


def test_one_writers_texts_fall_into_no_clear_groups():
    texts = [invented_text(0, number) for number in range(20)]
    result = whosehand.explore(texts)
    assert not result.to_dict()["is_grouped"] and "No grouping is clear" in result.summary()[0]
    assert "group" not in result.tables()[0].columns
    assert "no clear groups</h1>" in whosehand.report_html(result)
    assert "group" in whosehand.explore(texts, groups=3).tables()[0].columns
    assert whosehand.explore(invented_corpus("ABC")).is_grouped


def test_orange_is_never_shaded_against_vermilion():
    colours = Colours("abcdefghij")
    assert (colours("b"), colours("e")) == ("#e69f00", "#d55e00")
    assert colours.pair("b", "e")[1] not in PALETTE
    assert colours.pair("a", "b") == PALETTE[:2]


def test_counts_stand_clear_of_the_reliability_chart():
    result = whosehand.evaluate(invented_corpus("ABC"), no_curves=True)
    figure = whosehand.charts(result)["reliability"]
    texts = drawn_texts(figure)
    assert sum(int(text.get_text()) for text in texts[1:]) == result.texts
    assert all(text.get_window_extent().y0 > figure.axes[0].bbox.y1 for text in texts)


def test_a_right_to_left_name_does_not_turn_the_figures_beside_it():
    assert isolated("أحمد أمين, >99%") == "<bdi>أحمد أمين</bdi>, &gt;99%"


def test_japanese_names_are_tagged_even_without_kana(tmp_path):
    known = invented_corpus(["夏目漱石", "森鷗外"])
    result = whosehand.explore({a: [f"の {text}" for text in own] for a, own in known.items()})
    page = html.fromstring(whosehand.report_html(result))
    named = page.xpath("//body//*[contains(text(), '夏目')]")
    assert {"bdi", "text"} == {node.tag for node in named}
    assert {node.get("lang") for node in named} == {"ja"}
    assert 'lang="ja"' in whosehand.save_charts(result, tmp_path)[0].read_text("utf-8")
    assert 'lang="ja"' not in whosehand.report_html(whosehand.explore(known))


@pytest.mark.parametrize("form", ["svg", "png", "pdf"])
def test_files_carry_their_settings_and_no_path_and_can_be_written_again(form, tmp_path):
    for _ in range(2):
        result = whosehand.explore(invented_corpus("AB"), L=40, export=tmp_path / "secret")
        paths = whosehand.save_charts(result, tmp_path / "charts", form)[:1]
    for data in (path.read_bytes() for path in paths):
        assert b"L=40, distance=root-cosine" in data and b"secret" not in data
    saved = json.loads((tmp_path / "secret/settings.json").read_text())
    assert saved["settings"] == {k: v for k, v in result.run.settings.items() if v is not None}


def test_a_name_keeps_its_folder_only_where_it_needs_it():
    assert bare_names(["c/a/1.txt", "c/b/1.txt", "c/b/2.txt"]) == ["a/1", "b/1", "2"]


def test_a_samples_name_has_no_extension():
    assert bare_names(["c/emma.txt#1", "c/emma.txt#2"]) == ["emma#1", "emma#2"]


def test_a_dendrogram_names_its_own_linkage():
    result = whosehand.explore(invented_corpus("AB"), linkage="average")
    assert "average" in whosehand.charts(result)["dendrogram"].axes[0].get_xlabel()


def test_a_weak_grouping_is_called_weak(shelf):
    assert "grouping is weak" in replace(shelf, silhouette=0.12).summary()[0]
    assert "grouping is weak" not in replace(shelf, silhouette=0.4).summary()[0]


def test_the_key_to_robustness_stands_clear_of_the_headings():
    asked = [invented_text(0, 9), invented_text(1, 9)]
    result = whosehand.robustness(invented_corpus(["Hamilton", "Madison"]), asked, L=[50])
    figure = whosehand.charts(result)["robustness"]
    key = figure.axes[0].get_legend()
    assert not any(
        t.get_window_extent().overlaps(key.get_window_extent()) for t in drawn_texts(figure)
    )


def test_the_messages_of_one_mailbox_name_it_once():
    names = ["a.mbox#1", "a.mbox#3", "b.mbox#3", "b.xml#Act 1", "b.xml#Act 2"]
    assert listed(names) == "a.mbox#1, #3, b.mbox#3, b.xml#Act 1, b.xml#Act 2"
