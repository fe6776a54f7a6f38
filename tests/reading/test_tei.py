import pytest

from whosehand.errors import InputError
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


def labelled(write, files, source="k", role="known"):
    write(
        {name: tei("<p>Text</p>", f"<author>{author}</author>") for name, author in files.items()}
    )
    return [document.author for document in read_corpus(source, role=role).documents]


@pytest.mark.parametrize(
    ("markup", "name"),
    [
        ("Austen, Jane (1775-1817)", "Austen, Jane"),
        ("<persName>Ann</persName><persName>Anna</persName><idno>Q1</idno>", "Ann"),
        ("<persName><forename>Ann</forename><surname>Lee</surname></persName>", "Ann Lee"),
        ("\n Ann\n <date>1800</date><idno>Q1</idno>", "Ann"),
        ("Ann</author><author>Bo", "Ann & Bo"),
        ("[Anonymous]", None),
    ],
)
def test_the_author_in_a_header(write, markup, name):
    assert labelled(write, {"k/a.xml": markup}, role="any") == [name]


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("k/ann-x.xml k/ann-y.xml k/bo-z.xml", "Ann,Ann,Bo Lee"),
        ("k/tei/x.xml k/tei/y.xml k/tei/z.xml", "Ann,Ann,Bo Lee"),
        ("k/plays/x.xml k/plays/y.xml k/plays/z.xml", "Ann,Ann,Bo Lee"),
        ("k/ENG1_Ann.xml k/ENG2_Ann.xml k/ENG3_Lee.xml", "Ann,Ann,Bo Lee"),
        ("k/rom_1.xml k/rom_2.xml k/rom_3.xml", "Ann,Ann,Bo Lee"),
        ("k/ann_x.xml k/ann_y.xml k/lee_z.xml", "ann,ann,lee"),
        ("k/a_x.xml k/a_y.xml k/b_z.xml", "a,a,b"),
        ("k/A/x.xml k/Pseudo-A/y.xml k/Z/z.xml", "A,Pseudo-A,Z"),
    ],
)
def test_headers_count_unless_the_user_has_labelled_the_files(write, paths, expected):
    files = dict(zip(paths.split(), ["Ann", "Ann", "Bo Lee"], strict=True))
    assert labelled(write, files) == expected.split(",")


def test_a_header_does_not_make_a_disputed_or_anonymous_text_known(write):
    files = {"k/a.xml": "Ann Lee", "k/b.xml": "Lee, Ann", "k/c.xml": "", "k/disputed/d.xml": "Bo"}
    assert labelled(write, files, role="any") == ["Ann Lee", "Ann Lee", None, None]
    with pytest.raises(InputError, match=r"(?s)c\.xml names no author.*'disputed'"):
        labelled(write, files)


def test_a_folder_of_several_authors_is_pointed_out(write):
    labelled(write, {"k/x/1.xml": "Ann", "k/x/2.xml": "Bo", "k/y/1.xml": "Cy"})
    (finding,) = read_corpus("k", role="known").findings
    assert "'x' name Ann, Bo" in finding.message
