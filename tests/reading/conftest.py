import io
import shutil
import subprocess
import zipfile

import pytest

from whosehand.reading import read_corpus


def _as_bytes(content):
    return content if isinstance(content, bytes) else content.encode("utf-8")


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write {path: content} into a fresh working folder. A bare path holds its own name."""
    monkeypatch.chdir(tmp_path)

    def write(files):
        contents = files if isinstance(files, dict) else {name: f"Text of {name}" for name in files}
        for name, content in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(_as_bytes(content))

    return write


@pytest.fixture
def text_of(write):
    def text_of(name, content):
        write({name: content})
        return read_corpus(name, role="any").texts[0]

    return text_of


@pytest.fixture
def zipped():
    def zipped(files, method=zipfile.ZIP_DEFLATED):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", method) as archive:
            for name, content in files.items():
                archive.writestr(name, _as_bytes(content))
        return packed.getvalue()

    return zipped


@pytest.fixture
def docx(zipped):
    """A Word document around the XML of its body."""

    def docx(body, prologue="", styles=""):
        schemas = "http://schemas.openxmlformats.org"
        relation = f'<Relationship Type="{schemas}/officeDocument" Target="word/document.xml"/>'
        namespace = f'xmlns="{schemas}/wordprocessingml/2006/main"'
        document = f"{prologue}<document {namespace}><body>{body}</body></document>"
        relations = f"<Relationships>{relation}</Relationships>"
        parts = {"_rels/.rels": relations, "word/document.xml": document}
        return zipped(parts | {"word/styles.xml": f"<styles>{styles}</styles>"})

    return docx


@pytest.fixture
def pdf():
    """A PDF around the drawing commands of each page."""

    def pdf(*pages, stream_entries=b"", font=b"/Subtype/Type1/BaseFont/Courier"):
        font = b"<</Font<</F <</Type/Font%s>> >> >>" % font
        kids = b" ".join(b"%d 0 R" % (3 + 2 * index) for index in range(len(pages)))
        objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Kids[%s]>>" % kids]
        for page in map(_as_bytes, pages):
            about = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 400]/Resources%s/Contents %d 0 R>>"
            objects.append(about % (font, len(objects) + 2))
            objects.append(
                b"<</Length %d%s>>stream\n%s\nendstream" % (len(page), stream_entries, page)
            )
        data, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
        for number, content in enumerate(objects, 1):
            table += b"%010d 00000 n \n" % len(data)
            data += b"%d 0 obj\n%s\nendobj\n" % (number, content)
        end = b"xref\n0 %d\n%strailer\n<</Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n"
        return data + end % (len(objects) + 1, table, len(data))

    return pdf


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    """Convert files with LibreOffice."""
    program = shutil.which("soffice") or shutil.which("libreoffice")
    if program is None:
        pytest.skip("LibreOffice is not installed, so it cannot produce the test files")
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def convert(files, target, folder, source_filter=None):
        options = [f"--infilter={source_filter}"] if source_filter else []
        command = [program, profile, "--headless", *options, "--convert-to", target]
        subprocess.run([*command, "--outdir", folder, *files], check=True, capture_output=True)

    return convert
