import pytest

from whosehand.reading import read_corpus


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<P>One\n  <b>tw</b>o &amp; <!-- x -->three<br>four<p>Five",
            "One two & three\nfour\nFive",
        ),
        ("<ol><li>a<li>b</ol><table><tr><td>c<td>d</table>", "a\nb\nc\nd"),
        ("<title>T</title><header>H</header><nav>N</nav>a<script>s</script><footer>F", "a"),
        ("<div>Menu</div><main><header>Title</header><p>a</p></main>", "Title\na"),
        ("<p>a<span hidden>b</span><i style='display: none'>c</i><p>&nbsp;<p>d", "a\n\nd"),
        ("<pre>\n a\n\n  b</pre>", " a\n\n  b"),
        ("<ruby>猫<rt>ねこ</rt></ruby>で", "猫で"),
        ("<?xml version='1.0'?><html><head><title/></head><body>a</body></html>", "a"),
        ("<meta charset='windows-1251'><p>Да".encode("cp1251"), "Да"),
        ("<html><body>a</body></html><p>b", "a\nb"),
        ("<font>" * 500 + "a", "a"),
        (
            "<style>.h{display:none}@media print{.p{display:none}}</style>"
            "<i class=h>b</i><i class=p>a",
            "a",
        ),
        ("a<i style='visibility:hidden'>b</i> <span style='font-family:Wingdings'>J</span>", "a ☺"),
        ("<section class='pg-boilerplate pgheader'>Licence</section><p>a", "a"),
    ],
    ids=range(14),
)
def test_html(text_of, markup, text):
    assert text_of("a.HTM", markup) == f"{text}\n"


def test_markdown(text_of):
    source = (
        "---\nauthor: A\n---\n# Title\n\nOne *two* [three](x.html)[^1] ![picture](p.png)\n"
        "four_five 2 * 3\n\n    Indented.\n\n```\ncode\n```\n\n- a\n- b\n\n> c\n\n[^1]: Note.\n"
    )
    expected = "Title\n\nOne two three \nfour_five 2 * 3\n\nIndented.\n\na\nb\n\nc\n"
    assert text_of("a.md", source) == expected


def test_tei(text_of):
    source = """<!DOCTYPE TEI SYSTEM "tei.dtd" [<!ENTITY own "mine">]>
    <TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><author>A</author></teiHeader>
    <text><front><p>Preface</p></front><body><head>One</head>
      <p>I <choice> <corr>know</corr> <sic>knwo</sic> </choice><note>Editor</note> a har
         <lb break="no"/>bour&mdash;<del>his</del><add>&own;</add>.<fw>12</fw></p>
      <sp><speaker>Ann</speaker><l>A <app><lem>line</lem><rdg>lime</rdg></app></l><l>More</l></sp>
    </body></text></TEI>"""
    assert text_of("a.xml", source) == "One\nI knwo a harbour—mine.\nA line\nMore\n"


def test_other_xml(text_of):
    assert text_of("a.xml", "<blog><post>a <i>b</i>c</post><post>d</post></blog>") == "a bc\nd\n"


def test_docx_accepts_tracked_changes(text_of, docx):
    body = (
        "<p><pPr><tabs><tab/></tabs></pPr><r><t>a </t></r><ins><r><t>new</t></r></ins>"
        "<del><r><delText>old</delText></r></del><r><instrText>PAGE</instrText><br/><t>b</t></r>"
        "<r><rPr><vanish/></rPr><t>hidden</t></r></p><p/><p><r><tab/><t>c</t></r></p>"
    )
    assert text_of("no extension", docx(body)) == "a new\nb\n\n\tc\n"


def test_rtf_saved_as_doc(text_of):
    link = rb'{\field{\*\fldinst{HYPERLINK "x.html"}}{\fldrslt{here}}}'
    source = rb"{\rtf1\ansi\ansicpg1251 \'c4" + b"\xe0 " + link + rb"\par{\listtext 1.\tab}b\par}"
    assert text_of("a.doc", source) == "Да here\nb\n"


def test_epub_follows_the_spine(text_of, zipped):
    package = (
        "<package><manifest><item id='a' href='a%20b.html'/><item id='z' href='../z.html'/>"
        "<item id='n' href='n.html' properties='nav'/></manifest>"
        "<spine><itemref idref='n'/><itemref idref='z'/><itemref idref='a'/></spine></package>"
    )
    container = "<container><rootfile full-path='b/p.opf'/></container>"
    files = {"META-INF/container.xml": container, "b/p.opf": package, "b/n.html": "Contents"}
    book = zipped({**files, "b/a b.html": "<p>Second", "z.html": "<p>First"})
    assert text_of("a.epub", book) == "First\nSecond\n"


def page(number, *lines):
    rows = [(380, "A Running Title"), *zip(range(350, 0, -12), lines, strict=False), (20, number)]
    return " ".join(f"BT /F 10 Tf 30 {height} Td ({text}) Tj ET" for height, text in rows)


def test_pdf_lines_become_paragraphs_without_page_furniture(text_of, pdf):
    first = page(
        1, "The harbour was quiet and the old har-", "bour master slept through the whole of"
    )
    second = page(2, "the day.", "A well-known ship came, and each well-", "known face was there.")
    assert text_of("a.pdf", pdf(first, second)) == (
        "The harbour was quiet and the old harbour master slept through the whole of the day.\n"
        "A well-known ship came, and each well-known face was there.\n"
    )


def test_pdf_verse_keeps_its_lines(text_of, pdf):
    pages = page(1, "The tide is out", "The boats lie low"), page(2, "And I go home")
    assert text_of("a.pdf", pdf(*pages)) == "The tide is out\nThe boats lie low\nAnd I go home\n"


def test_epub_leaves_out_what_the_publisher_added(text_of, zipped):
    parts = {
        "p1": "<p>A title page that only the guide names",
        "p2": "<body epub:type='frontmatter'><p>Imprint",
        "chapter": "<body epub:type='bodymatter'><p>Story<section role='doc-colophon'>Set in",
        "cover-story": "<p>More",
        "99_Copyright": "<p>Licence",
    }
    items = "".join(f"<item id='{name}' href='{name}.html'/>" for name in parts)
    spine = "".join(f"<itemref idref='{name}'/>" for name in parts)
    guide = "<guide><reference type='title-page' href='p1.html'/></guide>"
    files = {f"{name}.html": markup for name, markup in parts.items()}
    files["p.opf"] = f"<package><manifest>{items}</manifest><spine>{spine}</spine>{guide}</package>"
    files["META-INF/container.xml"] = "<container><rootfile full-path='p.opf'/></container>"
    assert text_of("a.epub", zipped(files)) == "Story\nMore\n"


def test_pdf_overprinting_counts_once(text_of, pdf):
    shifts = [(0, 0), (0.3, 0), (0, 0.3), (0.3, 0.3)]
    lines = [(350, "A bell tolls"), (338, "All is well")]
    page = " ".join(
        f"BT /F 10 Tf {30 + x} {height + y} Td ({text}) Tj ET"
        for x, y in shifts
        for height, text in lines
    )
    assert text_of("a.pdf", pdf(page)) == "A bell tolls\nAll is well\n"


def test_pdf_drop_capital_begins_its_word(text_of, pdf):
    rows = [(54, 350, "he tide is out,"), (54, 338, "the boats lie low,"), (54, 326, "and I go.")]
    page = "BT /F 40 Tf 30 326 Td (T) Tj ET " + " ".join(
        f"BT /F 10 Tf {left} {height} Td ({text}) Tj ET" for left, height, text in rows
    )
    assert text_of("a.pdf", pdf(page)) == "The tide is out,\nthe boats lie low,\nand I go.\n"


def test_the_scanned_pages_of_a_pdf_are_named(write, pdf):
    scan = "300 0 0 400 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
    outlines = "10 10 m 12 19 l 14 10 l f " * 200
    one, two = (f"BT /F 9 Tf 20 200 Td ({word}) Tj ET" for word in ("One", "Two"))
    write({"a.pdf": pdf(one, scan, "", two, scan, outlines)})
    corpus = read_corpus("a.pdf", role="questioned")
    assert corpus.texts[0].split() == ["One", "Two"]
    [finding] = corpus.findings
    assert (finding.severity, finding.documents) == ("warning", ("a.pdf",))
    assert finding.message.startswith("Pages 2, 5, 6 of a.pdf ")
