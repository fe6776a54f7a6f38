import pytest

from whosehand.reading import read_corpus


def tei(body, authors=""):
    header = f"<teiHeader><fileDesc><titleStmt>{authors}</titleStmt></fileDesc></teiHeader>"
    return (
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>{body}</body></text></TEI>'
    )


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ('<w>A</w>\n<pc join="right">(</pc>\n<w>so</w>\n<pc join="left">)</pc>', "A (so)"),
        ('<s>\n<w join="right">a</w>\n</s>\n<pc>,</pc>\n<w>b</w>\n<pc>!</pc>', "a, b !"),
        ('<w>a</w> <pc join="both">-</pc> <hi> <w>b</w></hi>', "a-b"),
        ('<w>a</w><w join="right">b</w><pc>.</pc><w>c</w>', "a b. c"),
        ("<w>a</w>\n<pc>,</pc>\n<w>\n<m>b</m>\n<m>c</m>\n</w>", "a, bc"),
        ("<w>猫</w><w>だ</w>", "猫だ"),
        ("\n<abbr>a's</abbr>\n , b <hi>c</hi> !", "a's, b c !"),
        ("a <app><rdgGrp>\n<rdg>x</rdg>\n<lem>b</lem>\n</rdgGrp><wit>A</wit></app> c", "a b c"),
        ("a<app><lem> b </lem><rdg> x </rdg></app>c", "a b c"),
        ("<app><rdg>a<app><rdg>x</rdg><lem>b</lem></app></rdg><rdg>y</rdg></app>", "ab"),
        ('a<app from="#a"><lem>a</lem><rdg>x</rdg></app>', "a"),
        ("un<subst>\n<del>x</del>\n<add>do</add>\n</subst>ne", "undone"),
        ("&amacr;&lsqb;&lt;<![CDATA[&amp;]]>", "ā[<&amp;"),
    ],
    ids=range(13),
)
def test_spacing_and_readings(text_of, body, text):
    assert text_of("a.xml", tei(f"<p>{body}</p>")) == f"{text}\n"


def test_a_play_gives_what_is_spoken(text_of):
    speech = "Who goes there? " * 30
    body = f"""<castList><head>Persons</head><castItem><role>Ann</role></castItem></castList>
    <div><head>Notice</head><p>First acted.</p></div>
    <div><head>Act I</head><stage>A room.</stage><lg><l>A song</l></lg>
      <sp><speaker>Ann</speaker><p>{speech}</p><l>Go<stage>aside</stage>now.</l></sp>
      <trailer>End of the act</trailer></div>"""
    assert text_of("a.xml", tei(body)) == f"A song\n{speech.strip()}\nGo now.\n"


def test_entities_of_a_dtd_that_is_not_loaded(write):
    doctype = '<!DOCTYPE TEI.2 SYSTEM "t.dtd" [\n<!ENTITY % Own SYSTEM "o.dtd">\n%Own;\n]>'
    for name, line in {"whole": "po&euml;ta", "lacking": "a &stigma;"}.items():
        header = '<teiHeader n="&x;">&fund.NEH;</teiHeader>'
        write({f"q/{name}.xml": f"{doctype}<TEI.2>{header}<text><l>{line}</l></text></TEI.2>"})
    corpus = read_corpus("q", role="questioned")
    assert corpus.texts == ["a \ufffd\n", "poëta\n"]
    assert [finding.documents for finding in corpus.findings] == [("q/lacking.xml",)]
