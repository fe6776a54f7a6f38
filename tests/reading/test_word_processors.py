import pytest

from whosehand.errors import InputError

HIDING = (
    "<style styleId='Secret'><rPr><vanish/></rPr></style>"
    "<style styleId='Aside'><basedOn val='Secret'/></style>"
    "<style styleId='Loop'><basedOn val='Loop'/></style>"
)


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (f"<p><pPr><framePr dropCap='drop'/></pPr>{run('D')}</p><p>{run('rop')}</p>", "Drop"),
        (
            f"<p><pPr><rPr><del/></rPr></pPr>{run('a')}</p><p>{run('b')}</p><p>{run('c')}</p>",
            "ab\nc",
        ),
        (
            "<p><r><AlternateContent><Choice><symEx font='Segoe UI Emoji' char='1F60A'/></Choice>"
            "<Fallback><t>😊</t></Fallback></AlternateContent></r></p>",
            "😊",
        ),
        (
            f"<p>{run('a')}<r><AlternateContent><Choice><drawing><t>Box</t></drawing></Choice>"
            "<Fallback><pict><t>Box</t></pict></Fallback></AlternateContent></r></p>",
            "a",
        ),
        ("<p><r><sym font='Symbol' char='F061'/><sym font='Wingdings' char='F04A'/></r></p>", "α☺"),
        ("<p>" + run("\uf0ae", "<rFonts ascii='Symbol'/>") + "</p>", "→"),
        (f"<p>{run('a')}<sdt><sdtPr><showingPlcHdr/></sdtPr>{run('Click here')}</sdt></p>", "a"),
        (f"<p><sdt><sdtPr><placeholder/></sdtPr>{run('Typed')}</sdt></p>", "Typed"),
        (
            "<p>" + run("a", "<rStyle val='Loop'/>") + run("b", "<rStyle val='Aside'/>") + "</p>",
            "a",
        ),
        (f"<p><pPr><pStyle val='Aside'/></pPr>{run('b')}</p><p>{run('a')}</p>", "a"),
        (f"<p>\n  {run('un')}\n  {run('done')}\n</p>", "undone"),
    ],
    ids=range(11),
)
def test_docx(text_of, docx, body, text):
    assert text_of("a.docx", docx(body, styles=HIDING)) == f"{text}\n"


@pytest.fixture
def odt(zipped):
    def odt(body):
        names = {"t": "text", "s": "style", "d": "drawing"}
        spaces = " ".join(
            f"xmlns:{short}='urn:oasis:names:tc:opendocument:xmlns:{name}:1.0'"
            for short, name in names.items()
        )
        shared = "<style s:name='Secret'><text-properties t:display='none'/></style>"
        own = "<style s:name='T1' s:parent-style-name='Secret'/>"
        return zipped(
            {
                "mimetype": "application/vnd.oasis.opendocument.text",
                "styles.xml": f"<x {spaces}><styles>{shared}</styles></x>",
                "content.xml": f"<x {spaces}><auto>{own}</auto><body>{body}</body></x>",
            }
        )

    return odt


@pytest.mark.parametrize(
    "body",
    [
        "<p>a<span t:style-name='T1'>b</span></p>",
        "<p t:style-name='Secret'>b</p><p>a</p>",
        "<section t:display='none'><p>b</p></section><p>a</p>",
        "<p>a<hidden-text t:is-hidden='true'>b</hidden-text><placeholder>b</placeholder></p>",
        "<p><hidden-paragraph t:is-hidden='true'/>b</p><p>a</p>",
        "<p>a<d:rect><title>b</title><p>b</p></d:rect><d:g><d:line><p>b</p></d:line></d:g></p>",
        "<p>a</p><bibliography><p>b</p></bibliography><user-index><p>b</p></user-index>",
        "<p>a<content-control showing-place-holder='true'>b</content-control></p>",
    ],
    ids=range(8),
)
def test_odt_leaves_out_what_is_not_running_text(text_of, odt, body):
    assert text_of("a.odt", odt(body)) == "a\n"


FONTS = rb"{\fonttbl{\f0 Times;}{\f1\fcharset128 Mincho;}{\f2\fcharset2{\*\panose 05}Symbol;}}"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (b"a{\\pict\\bin7 }}\\par\xff}b", "ab"),
        (b"a{\\*\\objdata\\bin2 {{}b", "ab"),
        (rb"a{\v b}c\v d\v0 e\v f\plain g", "aceg"),
        (rb"a{\deleted b}{\deleted0 c}", "ac"),
        (rb"{\b0\*\cs7\cf0 a}{\*\unknown b}", "a"),
        (
            rb'{\field{\*\fldinst{HYPERLINK "x"}}{\fldrslt{a}}}{\field{\fldinst Y}{\fldrslt b}}',
            "ab",
        ),
        (rb"{\field{\*\fldinst TOC \\o}{\fldrslt Contents 1\par}}a", "a"),
        (rb'{\field{\*\fldinst SYMBOL 97 \\f "Symbol" \\s 12}{\fldrslt\f2}}{\f2 b}', "αβ"),
        (b"\\f1 \\'83e\\'95\r\n\\\\", "テ表"),
        (rb"\u-10179?\u-8694?\uc2\u1044\'3f\'3fa\{", "😊Дa{"),
        (rb"\pard\dropcapli3 D\par\pard rop\par a\cell b\cell\row c\page d", "Drop\na\nb\nc\nd"),
    ],
    ids=range(11),
)
def test_rtf(text_of, body, text):
    assert text_of("a.rtf", rb"{\rtf1\ansi" + FONTS + body + b"}\0") == f"{text}\n"


def test_a_document_of_pictures_is_sent_to_text_recognition(text_of, docx, odt):
    scans = [docx("<p><r><drawing/></r></p>"), odt("<p><d:frame/></p>"), rb"{\rtf1{\pict 00}}"]
    for scan in scans:
        with pytest.raises(InputError, match="OCR"):
            text_of("scan", scan)


@pytest.mark.parametrize("name", ["a.xlsx", "a.docx"])
def test_an_office_file_with_a_password(text_of, name):
    data = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504) + "EncryptedPackage".encode("utf-16-le")
    with pytest.raises(InputError, match=r"is encrypted.*password"):
        text_of(name, data)
