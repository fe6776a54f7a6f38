import errno
import os
import shutil
import stat
import threading
from pathlib import Path

import pytest

import whosehand
from whosehand import files
from whosehand.cli.main import main
from whosehand.errors import InputError

SAMPLE = Path(whosehand.__file__).parent / "sample"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, links and pipes")


@pytest.fixture(autouse=True)
def sample(tmp_path, monkeypatch):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def contents(folder="."):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def train(output):
    whosehand.train("known", output, method="cng")


@pytest.mark.parametrize(
    "words",
    [
        "attribute known --method cng --report questioned/haircut.txt questioned/market.txt",
        "attribute known --method cng --charts questioned/haircut.txt questioned/market.txt",
        "train known --method cng -o questioned/haircut.txt",
        "train known --method cng -o known/Plain/rain.txt",
        "train known --method cng -o questioned",
        "train known --method cng -o models/",
    ],
)
def test_a_forgotten_output_name_costs_no_text(words, capsys):
    before = contents()
    assert main(words.split()) == 2
    assert contents() == before
    assert "output" in capsys.readouterr().err


def test_only_an_output_of_the_same_kind_is_replaced():
    result = whosehand.check("known")
    Path("empty").touch()
    for _ in range(2):
        train("model")
        whosehand.write_report(result, "report")
        whosehand.write_report(result, "empty")
    with pytest.raises(InputError, match="not an earlier model"):
        train("report")
    with pytest.raises(InputError, match="not an earlier report"):
        whosehand.write_report(result, "model")


@pytest.mark.parametrize("form", ["svg", "png", "pdf"])
def test_charts_and_exports_replace_only_their_like(form):
    for _ in range(2):
        result = whosehand.explore("known", export="out")
        charts = whosehand.save_charts(result, "out", form)
    for mine in (charts[-1], Path("out/nodes.csv"), Path("out/distances.csv")):
        mine.write_text("document,author\nMy own,words\n")
    before = contents("out")
    with pytest.raises(InputError, match="not an earlier chart"):
        whosehand.save_charts(result, "out", form)
    with pytest.raises(InputError, match="not an earlier export"):
        whosehand.explore("known", export="out")
    assert contents("out") == before


@pytest.mark.parametrize("exists", [False, True])
@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "Disk full")])
def test_a_folder_is_written_whole_or_not_at_all(fault, exists, monkeypatch):
    if exists:
        Path("out").mkdir()
    before, opened = contents(), files.FolderDraft.open

    def failing(draft, name, kind):
        if "Plain" in str(name):
            raise fault
        return opened(draft, name, kind)

    with monkeypatch.context() as patch, pytest.raises((KeyboardInterrupt, InputError)):
        patch.setattr(files.FolderDraft, "open", failing)
        whosehand.clean("known", "out")
    assert contents() == before
    whosehand.clean("known", "out")
    assert len(list(Path("out").glob("*/*.txt"))) == 30


@posix
def test_a_replaced_file_keeps_its_mode_and_its_links():
    train("model")
    Path("model").chmod(0o600)
    Path("link").symlink_to("model")
    whosehand.train("known", "link", method="delta")
    assert Path("link").is_symlink()
    assert stat.S_IMODE(Path("model").stat().st_mode) == 0o600
    assert whosehand.load("model").describe().run.settings["method"] == "delta"


@posix
def test_a_link_does_not_hide_a_text():
    Path("link").symlink_to("questioned/market.txt")
    with pytest.raises(InputError, match="would be lost"):
        train("link")


@posix
def test_a_pipe_is_written_to():
    os.mkfifo("pipe")
    received = []
    reader = threading.Thread(
        target=lambda: received.append(Path("pipe").read_bytes()), daemon=True
    )
    reader.start()
    train("pipe")
    reader.join()
    assert Path("pipe").is_fifo() and files.MODEL.opens(received[0])
