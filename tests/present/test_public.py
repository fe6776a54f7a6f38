import io
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import matplotlib
import pytest
from invented import invented_corpus, invented_text
from lxml import etree, html

import whosehand
from whosehand.errors import InputError, OptionError
from whosehand.report.public import report_html

KNOWN = invented_corpus(["$a$", "Bo"])


@pytest.fixture(scope="module")
def attributed():
    return whosehand.attribute(KNOWN, [invented_text(0, 9)], method="delta", explain=True)


def test_a_report_is_inert_and_self_contained_and_ends_with_the_run(any_result):
    markup = report_html(any_result)
    page = html.fromstring(markup)
    assert not page.xpath("//script | //img | //link | //iframe | //*[@src]")
    addresses = page.xpath("//@href | //@*[name() = 'xlink:href']")
    assert all(address.startswith(("#", "data:image/png")) for address in addresses)
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert {address[1:] for address in addresses if address[0] == "#"} <= set(ids)
    assert not {"\x1b", "\u202e"} & set(markup)
    assert page.findtext("body/header/h1")
    record = page.xpath("//main/*")[-1].text_content()
    assert f"whosehand {any_result.run.command}" in record
    assert whosehand.__version__ in record
    assert all(source.sha256 in record for source in any_result.run.inputs)


def test_every_chart_is_a_well_formed_picture(any_result):
    for figure in whosehand.charts(any_result).values():
        svg = etree.fromstring(figure._repr_svg_().encode())
        texts = ["".join(text.itertext()) for text in svg.iter("{*}text")]
        assert len(texts) > 2
        assert all("=$x^{$" in text or "…" in text for text in texts if "x^" in text)


@pytest.mark.parametrize(
    ("form", "start"), [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF")]
)
def test_charts_are_saved_in_each_form(attributed, tmp_path, form, start):
    paths = whosehand.save_charts(attributed, tmp_path / "new", form)
    assert [path.stem for path in paths] == ["candidates", "features", "passages"]
    assert all(path.read_bytes().startswith(start) for path in paths)


def test_a_figure_is_an_ordinary_one_and_keeps_dollars_as_text(attributed):
    figure = pickle.loads(pickle.dumps(whosehand.charts(attributed)["candidates"]))
    figure.savefig(stream := io.StringIO(), format="svg")
    assert ">$a$</text>" in stream.getvalue()


def test_threads_draw_the_same_report_and_leave_matplotlib_as_it_was():
    result = whosehand.compare(KNOWN)
    before = dict(matplotlib.rcParams.copy().find_all("font|svg|axes"))
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(report_html, [result] * 4))) == 1
    assert dict(matplotlib.rcParams.find_all("font|svg|axes")) == before


def test_only_drawing_loads_matplotlib_and_nothing_loads_pyplot(tmp_path):
    program = (
        "import sys, whosehand as w;"
        "r = w.attribute({'A': ['a b a'], 'B': ['b c']}, ['a a b'], method='delta', explain=True);"
        "w.write_report(r, 'r.html'); assert 'matplotlib' not in sys.modules;"
        "w.charts(r); assert 'matplotlib.pyplot' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 0


def test_no_input_is_written_over(tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text(text := invented_text(0, 9))
    with pytest.raises(InputError, match="one of the inputs"):
        whosehand.write_report(whosehand.attribute(KNOWN, letter, method="cng"), letter)
    assert letter.read_text() == text


def test_mistaken_requests_name_the_fix(attributed, tmp_path):
    model = whosehand.train(KNOWN, method="cng")
    with pytest.raises(OptionError, match="describe"):
        report_html(model)
    with pytest.raises(OptionError, match="no charts"):
        whosehand.save_charts(model.describe(), tmp_path)
    with pytest.raises(OptionError, match="svg, png, pdf"):
        whosehand.save_charts(attributed, tmp_path, "gif")
