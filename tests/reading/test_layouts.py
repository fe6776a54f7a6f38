import io
import struct
import zipfile
import zlib

import pytest

from whosehand.errors import InputError, OptionError
from whosehand.reading import read_corpus


def authors(source, role="known", **options):
    return [document.author for document in read_corpus(source, role=role, **options).documents]


@pytest.mark.parametrize(
    ("files", "source", "expected"),
    [
        ("k/A/x_1.txt k/A/y_1.TXT k/B/2", "k", "A A B"),
        ("k/ann_a_b.txt k/bo-b_c.txt", "k", "ann bo-b"),
        ("k/de-vries-01 k/de-vries-02 k/li-1.txt", "k", "de-vries de-vries li"),
        ("k/Ann_1.txt k/ann_2.txt k/bob_1.txt", "k", "Ann Ann bob"),
        ("k/محمد/أ.txt k/Zoe\u0308/1.txt", "k", "Zoë محمد"),
        ("Ann/one.txt Ann/two.txt", "Ann/", "Ann Ann"),
        ("Ann/letter_1.txt Ann/essay_1.txt", "Ann", "Ann Ann"),
        ("Ann/2020-01-03.txt Ann/2021_02.txt", "Ann", "Ann Ann"),
        ("k/Ann/x_1.txt k/Ann/y_1.txt", "k", "Ann Ann"),
        ("ann.txt", "ann.txt", "ann"),
        ("k/corpus/ann_1.txt k/corpus/bob_1.txt", "k", "ann bob"),
        ("k/A/1.txt k/B/1.txt k/B/2.md", "k/*/*.txt", "A B"),
        ("k/A/1.txt k/B/w/1.txt", "k/**/*.txt", "A B"),
        ("k/A/1.txt k/B/1.txt k/C/1.txt", "k/{C,A}", "A C"),
        ("k/A/fed_1.txt k/B/fed_2.txt", ["k/A/fed_1.txt", "k/B/fed_2.txt"], "A B"),
        ("A/x_1.txt B/x_1.txt", ["A", "B"], "A B"),
        ("d/a-01 d/a-11 d/a-20 d/b-11", ["d/*-1[1-9]", "d/*-20", "d/b-11"], "a b a"),
        ("d/a-01 d/a-11 d/a-20 d/b-11", "d/*-{1[1-9],20}", "a a b"),
        ("k[1]/a_1.txt k[1]/b_1.txt", "k[1]/*.txt", "a b"),
    ],
)
def test_labels(write, files, source, expected):
    write(files.split())
    assert authors(source) == expected.split()


@pytest.mark.parametrize(
    ("files", "source", "message"),
    [
        ("k/A/1.txt k/B/1.txt k/stray.txt", "k", "stray.txt lies beside"),
        ("k/ann_1.txt k/bob_1.txt k/odd.txt", "k", "odd.txt has no author"),
        ("k/known/A/1.txt k/questioned/1.txt", "k", "'questioned'"),
        ("k/primary_set/a_1.txt k/secondary_set/a_2.txt", "k", "'secondary_set'"),
        ("k/A/1.txt k/questioned.csv", "k", "questioned.csv is not"),
        ("x/a_1.txt x/b_1.txt y/a_2.txt y/b_2.txt", ["x", "y"], "its folder or its name"),
        ("A/u/1.txt A/v/1.txt B/w/1.txt", ["A/u/1.txt", "A/v/1.txt", "B/w/1.txt"], "either folder"),
        ("k/page_1.txt k/king_1.txt", "k", "may or may not"),
        ("k/101_a.txt k/101_b.txt k/102_a.txt", "k", "may or may not"),
        ("k/a.txt", "k/*.docx", "matches no files"),
        ("k/a.png", "k", "no texts in k.*a.png"),
    ],
)
def test_an_unclear_layout_is_refused(write, files, source, message):
    write(files.split())
    with pytest.raises(InputError, match=message):
        read_corpus(source, role="known")


def test_other_roles_need_no_labels(write):
    write(["k/known/A/1.txt", "k/questioned/1.txt", "plain/1.txt", "plain/2.txt"])
    assert authors("k", "any") == ["A", None]
    assert authors("k", "questioned") == authors("plain", "any") == [None, None]


def test_ids_and_works(write):
    write(["k/A/Poems/1.txt", "k/A/Poems/2.txt", "k/A/x.txt", "k/B/Poems/1.txt"])
    assert [(d.id, d.work) for d in read_corpus("./k/", role="known").documents] == [
        ("./k/A/Poems/1.txt", "A/Poems"),
        ("./k/A/Poems/2.txt", "A/Poems"),
        ("./k/A/x.txt", "./k/A/x.txt"),
        ("./k/B/Poems/1.txt", "B/Poems"),
    ]


@pytest.mark.parametrize(
    "pattern", ["{work} - {author}", r"(?P<work>.+) - (?P<author>.+)", "k/{work} - {author}.txt"]
)
def test_label_pattern(write, pattern):
    write(["k/Emma - J. Austen.txt"])
    (document,) = read_corpus("k", role="known", label_pattern=pattern).documents
    assert (document.author, document.work) == ("J. Austen", "J. Austen/Emma")


@pytest.mark.parametrize(
    ("pattern", "error"), [("(", OptionError), ("a.+", OptionError), (r"(\d+)", InputError)]
)
def test_a_bad_label_pattern(write, pattern, error):
    write(["k/a.txt"])
    with pytest.raises(error, match="--label-pattern"):
        read_corpus("k", role="known", label_pattern=pattern)


def test_skipped_files_are_named_unless_hidden(write, tmp_path):
    hidden = ["k/.git/x", "k/A/.DS_Store", "k/A/Thumbs.db", "k/A/~$a.docx", "k/__MACOSX/A/a.txt"]
    write([*hidden, "k/A/a.txt", "k/A/scan.JPG", "k/README.md"])
    write({"k/A/empty.txt": "", "k/results.csv": "document,author\nx,A\n"})
    (tmp_path / "k/B").mkdir()
    corpus = read_corpus("k", role="known")
    assert corpus.texts == ["Text of k/A/a.txt", ""]
    named = {name for finding in corpus.findings for name in finding.documents}
    assert named == {"k/A/scan.JPG", "k/README.md", "k/results.csv", "k/B"}


@pytest.mark.parametrize("top", ["", "My corpus/"])
@pytest.mark.parametrize("source", ["up/k.ZIP", "up"])
def test_a_zip_reads_as_its_folder(write, zipped, top, source):
    files = {f"{top}Zoë/w/1.txt": "one", f"{top}B/1.txt": "two", "__MACOSX/B/._1.txt": b"\0"}
    write({"up/k.ZIP": zipped(files)})
    corpus = read_corpus(source, role="known")
    assert [(d.id, d.author, d.text) for d in corpus.documents] == [
        (f"up/k.ZIP/{top}B/1.txt", "B", "two"),
        (f"up/k.ZIP/{top}Zoë/w/1.txt", "Zoë", "one"),
    ]
    assert [source.name for source in corpus.sources] == ["up/k.ZIP"]


def test_a_zip_for_each_author(write, zipped):
    write({"k/A.zip": zipped({"x_1.txt": "a"}), "k/B.zip": zipped({"B/1.txt": "b"})})
    assert authors("k") == ["A", "B"]


def test_a_link_to_a_folder_above_is_not_followed(write, tmp_path):
    write(["k/A/1.txt"])
    (tmp_path / "k/A/loop").symlink_to(tmp_path / "k")
    assert authors("k") == ["A"]


def test_a_corpus_in_a_wrapper_folder_is_pointed_out(write):
    write(["k/novels/ann_1.txt", "k/novels/bob_1.txt"])
    (finding,) = read_corpus("k", role="known").findings
    assert "one author, 'novels'" in finding.message


@pytest.mark.parametrize(
    ("files", "source", "expected"),
    [
        ("A/u/1.txt A/v/1.txt B/u/1.txt B/v/1.txt", ["A", "B"], "A A B B"),
        ("A/u/1.txt A/2.txt B/1.txt", ["A/", "B/"], "A A B"),
        ("k/A/u/1.txt k/B/v/w/1.txt", ["k/A", "k/B"], "A B"),
        ("A/letters/1.txt A/songs/1.txt", "A", "A A"),
        ("2019/A/1.txt 2020/B/1.txt", ["2019", "2020"], "A B"),
        ("train/A/1.txt my_corpus/B/1.txt", ["train", "my_corpus"], "A B"),
        ("x/known/A/1.txt y/known/B/1.txt", ["x", "y"], "A B"),
        ("x/A/u x/A/v x/B/u x/B/v x/C/u x/C/v y/D/1", ["x", "y"], "A A B B C C D"),
        ("x/A/1.txt y/b_1.txt y/c_1.txt", ["x", "y"], "A b c"),
        ("k/year=1/author=A%20B/1.txt k/year=2/author=C/1.txt", "k", "A_B C"),
    ],
)
def test_folders_of_works(write, files, source, expected):
    write(files.split())
    assert [author.replace(" ", "_") for author in authors(source)] == expected.split()


def test_zips_given_together_are_authors_with_works(write, zipped):
    write(
        {f"{name}.zip": zipped({"u/1.txt": "a", "u/2.txt": "b", "v/1.txt": "c"}) for name in "AB"}
    )
    corpus = read_corpus(["A.zip", "B.zip"], role="known")
    assert [d.work for d in corpus.documents] == ["A/u", "A/u", "A/v", "B/u", "B/u", "B/v"]
    assert authors(["A.zip", "B.zip"], label_pattern="^([^/]+)/") == list("uuvuuv")


def windows_zip(names, page, says=False):
    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(page), 0  # without the flag for UTF-8

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in names:
            member = Member(f"{name}/1.txt")
            if says:
                checksum, path = zlib.crc32(member.filename.encode(page)), member.filename.encode()
                member.extra = struct.pack("<HHBI", 0x7075, 5 + len(path), 1, checksum) + path
            archive.writestr(member, "Text")
    return packed.getvalue()


@pytest.mark.parametrize(
    ("names", "page", "given"),
    [
        ("Толстой Чехов", "cp866", None),
        ("Čapek Hašek", "cp852", None),
        ("Brontë Molière", "cp850", None),
        ("夏目漱石 表現者", "cp932", None),
        ("Andrić Ćopić", "cp852", "cp852"),
        ("Andrić Ćopić", "cp852", "cp1250"),
        ("Толстой Чехов", "cp1251", "cp1251"),
        ("ソ 能", "cp932", "shift_jis"),
    ],
)
def test_a_zip_made_on_windows(write, names, page, given):
    write({"k.zip": windows_zip(names.split(), page)})
    corpus = read_corpus("k.zip", role="known", encoding=given)
    assert [d.author for d in corpus.documents] == sorted(names.split())
    assert page in corpus.findings[0].message and "--encoding" in corpus.findings[0].remedy


def test_a_zip_that_gives_its_names_in_unicode_too(write):
    write({"k.zip": windows_zip(["Andrić", "Ćopić"], "cp852", says=True)})
    corpus = read_corpus("k.zip", role="known", encoding="cp866")
    assert (list(corpus.by_author()), corpus.findings) == (["Andrić", "Ćopić"], ())


@pytest.mark.parametrize(("titles", "warned"), [(("emma", "kim"), True), (("essay",) * 2, False)])
def test_numbered_parts_of_a_title_are_warned_of_with_a_remedy_that_works(tmp_path, titles, warned):
    for author, title in zip(("ana", "bo"), titles, strict=True):
        for number in (1, 2):
            (tmp_path / f"{author}_{title}_0{number}.txt").write_text(f"Part {number}")
    codes = [finding.code for finding in read_corpus(tmp_path, role="known").findings]
    assert codes == ["numbered_parts"] * warned
    joined = read_corpus(tmp_path, role="known", label_pattern="{author}_{work}_*")
    assert len({document.work for document in joined.documents}) == 2 and not joined.findings
