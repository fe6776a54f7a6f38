"""One model-written corpus, saved in every form, most of them by LibreOffice."""

import csv
import json
import shutil
from html import escape
from pathlib import Path

import duckdb
import pytest

import whosehand
from whosehand.errors import InputError
from whosehand.reading import normalised, read_corpus

SAMPLE = Path(whosehand.__file__).parent / "sample"
ARABIC = {
    "Karim": "كان الصباح باردا حين خرجت إلى السوق، ولم يكن في الطريق إلا بائع الخبز وولده الصغير. "
    "قلت إنني لا أريد شيئا، لكنه أصر على أن آخذ رغيفا ساخنا، فأخذته ومضيت إلى الميناء.\n"
    "هل وصلت السفينة؟ الله أعلم (وربما لم تصل) في سنة 1920 أو بعدها.\n"
    "ثم عدت إلى البيت وكتبت «ما رأيت» في دفتر صغير.\n",
    "Layla": "تشير الدراسات الحديثة إلى أن التعليم المبكر يؤثر تأثيرا واضحا في نمو اللغة، "
    "ومن ثم فإن المؤسسات التعليمية مطالبة بمراجعة المناهج الدراسية مراجعة شاملة ومستمرة.\n"
    "وتؤكد النتائج أن المعلم هو العامل الأهم.\n",
}
ASKED = [
    "خرجت إلى الميناء في الصباح ولم يكن في الطريق أحد.",
    "تؤكد الدراسات أن المناهج التعليمية مهمة.",
]
OFFICE = ["docx", "odt", "rtf", "epub", "html", "pdf"]
WRITTEN = ["md", "tei", "utf-16", "zip", "csv", "jsonl", "parquet", "xlsx", "ods"]


@pytest.fixture(scope="module")
def texts():
    """{file name: text}, a paragraph to a line."""
    known = read_corpus(SAMPLE / "known", role="known").by_author()
    joined = {name: "\n".join(d.text for d in documents) for name, documents in known.items()}
    return {
        f"{author}_1": "".join(" ".join(line.split()) + "\n" for line in text.split("\n") if line)
        for author, text in sorted((joined | ARABIC).items())
    }


@pytest.fixture(scope="module")
def pages(texts, tmp_path_factory):
    """The corpus as web pages, from which LibreOffice makes truly right-to-left documents."""
    folder = tmp_path_factory.mktemp("pages")
    for name, text in texts.items():
        direction = "rtl" if name[:-2] in ARABIC else "ltr"
        body = "".join(f'<p dir="{direction}">{escape(line)}</p>' for line in text.splitlines())
        (folder / f"{name}.html").write_text(f'<meta charset="utf-8">{body}', "utf-8")
    return sorted(folder.iterdir())


def save(form, texts, folder, request):
    rows = [(name[:-2], text) for name, text in texts.items()]
    table = folder / "table.csv"
    if form in ("csv", "parquet", "xlsx", "ods"):
        with table.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([("author", "text"), *rows])
        if form == "parquet":
            duckdb.read_csv(str(table)).write_parquet(str(table.with_suffix(".parquet")))
        elif form != "csv":
            request.getfixturevalue("libreoffice")([table], form, folder, "CSV:44,34,76")
        return table.with_suffix(f".{form}")
    if form == "jsonl":
        lines = (json.dumps({"author": author, "text": text}) for author, text in rows)
        table.with_suffix(".jsonl").write_text("\n".join(lines))
        return table.with_suffix(".jsonl")
    for name, text in texts.items():
        if form == "tei":
            body = "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
            text = f"<TEI><teiHeader>{name}</teiHeader><text><body>{body}</body></text></TEI>"
        suffix = form if form in ("md", "tei") else "txt"
        (folder / f"{name}.{suffix}").write_text(text, "utf-16" if form == "utf-16" else "utf-8")
    return shutil.make_archive(str(folder), "zip", folder) if form == "zip" else folder


def attributions(known):
    asked = [*read_corpus(SAMPLE / "questioned", role="questioned").texts, *ASKED]
    results = whosehand.attribute(known, asked, method="cng").to_dict()["results"]
    return [(result["verdict"], result["candidates"][0]["author"]) for result in results]


@pytest.mark.parametrize("form", OFFICE + WRITTEN)
def test_every_form_gives_the_same_texts_and_attributions(form, texts, pages, tmp_path, request):
    source = tmp_path
    if form in OFFICE:
        request.getfixturevalue("libreoffice")(pages, form, tmp_path, "HTML (StarWriter)")
    else:
        source = save(form, texts, tmp_path, request)
    expected = {name[:-2]: text for name, text in texts.items()}
    read = {d.author: d.text for d in read_corpus(source, role="known").documents}
    if form == "pdf":
        # Print does not always show where a paragraph ends.
        assert {a: t.split() for a, t in read.items()} == {
            a: t.split() for a, t in expected.items()
        }
    elif form in ("xlsx", "ods"):
        assert {a: t.strip() for a, t in read.items()} == {
            a: t.strip() for a, t in expected.items()
        }
    else:
        assert read == expected
    found = attributions(source)
    assert found == attributions(expected)
    assert [author for _, author in found[-2:]] == list(ARABIC)


def test_a_pdf_with_a_password(libreoffice, pages, tmp_path):
    settings = {
        "EncryptFile": {"type": "boolean", "value": "true"},
        "DocumentOpenPassword": {"type": "string", "value": "sesame"},
    }
    target = f"pdf:writer_pdf_Export:{json.dumps(settings)}"
    libreoffice(pages[:1], target, tmp_path, "HTML (StarWriter)")
    with pytest.raises(InputError, match=r"_1\.pdf is encrypted.*without the password"):
        read_corpus(tmp_path, role="known")


def test_pdf_keeps_vowel_signs_with_their_letters(libreoffice, tmp_path):
    lines = {
        "arabic": "ذَهَبَ الْوَلَدُ إِلَى الْمَدْرَسَةِ صَبَاحًا، وَقَرَأَ كِتَابًا جَدِيدًا",
        "hindi": "मैंने पुरानी चिट्ठी फिर से पढ़ी, क्योंकि धर्म और प्रेम की बात उसमें लिखी थी।",
    }
    for name, line in lines.items():
        page = f'<meta charset="utf-8"><p dir="{"rtl" if name == "arabic" else "ltr"}">{line}</p>'
        (tmp_path / f"{name}.html").write_text(page, "utf-8")
    libreoffice(list(tmp_path.iterdir()), "pdf", tmp_path / "pdf", "HTML (StarWriter)")
    texts = read_corpus(tmp_path / "pdf", role="any").texts
    assert texts == [normalised(f"{line}\n") for line in lines.values()]
