import json
import shlex
import shutil
import subprocess
import sys
from urllib.parse import quote

import httpx
import pytest
from lxml import html

from whosehand.api.demo import SAMPLE
from whosehand.cli.main import main
from whosehand.web.server import running


class Visitor:
    """Does over HTTP what the page's script does."""

    def __init__(self, address):
        self.http = httpx.Client(base_url=address, trust_env=False, verify=False, timeout=60)
        self.http.get("/").raise_for_status()

    def settled(self):
        seen = ""
        for _ in range(1000):
            state = self.http.get("/state", params={"seen": seen}).json()
            if not state["busy"]:
                return self.http.get("/state").json()
            seen = state.get("revision", seen)
        raise TimeoutError

    def part(self, name):
        return html.fromstring(f"<div>{self.settled()['parts'][f'{name}-part']}</div>")

    def says(self, name):
        return " ".join(self.part(name).text_content().split())

    def use(self, shelf, label, **fields):
        """Press the button, or fill the box, whose label or words start so."""
        labelled = "starts-with(@aria-label, $label) or starts-with(normalize-space(), $label)"
        controls = f"//*[self::button or self::input or self::select][{labelled}]"
        return self.operate(self.part(shelf).xpath(controls, label=label)[0], **fields)

    def operate(self, control, **fields):
        sender = control.xpath("ancestor-or-self::*[@data-edit]")[-1]
        return self.edit(sender.get("data-edit"), **json.loads(sender.get("data-given")), **fields)

    def authors(self, shelf="known"):
        """Each author on the page, with their number of texts."""
        rows = self.part(shelf).xpath("//table[@class='authors']//tr[td/input]")
        return {row[0][0].get("value"): int(row[1].text.replace(",", "")) for row in rows}

    def questions(self, shelf="known"):
        return [p.text_content() for p in self.part(shelf).xpath("//div[@role='group']/p")]

    def command(self):
        return shlex.split(self.part("answer").xpath("//pre")[0].text_content())

    def send(self, shelf, files):
        parts = [("files", (quote(name, safe=""), data)) for name, data in files.items()]
        return self.http.post(f"/files/{shelf}", files=parts)

    def add(self, shelf, *paths):
        files = {
            file.relative_to(path.parent).as_posix(): file.read_bytes()
            for path in paths
            for file in [path, *path.rglob("*")]
            if file.is_file()
        }
        self.send(shelf, files).raise_for_status()
        return self.settled()

    def edit(self, edit, **given):
        self.http.post(f"/edit/{edit}", json=given).raise_for_status()
        return self.settled()

    def start(self, **form):
        return f"/answers/{self.http.post('/ask', json=form).json()['answer']}/"

    def ask(self, **form):
        """The address of the answer's files."""
        answer = self.start(**form)
        assert self.settled()["problem"] is None
        return answer

    def refusal(self, **form):
        self.start(**form)
        return self.settled()["problem"]

    def result(self, **form):
        return self.http.get(self.ask(**form) + "results.json").json()


@pytest.fixture(scope="session")
def address():
    with running() as address:
        yield address


@pytest.fixture
def limited_address():
    """A server that may have as few files open as macOS allows."""
    pytest.importorskip("resource")
    limit = "resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))"
    program = f"import resource, whosehand; {limit}; whosehand.serve(no_browser=True)"
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as server:
        try:
            yield server.stdout.readline().split()[-1].decode()
        finally:
            server.terminate()


@pytest.fixture
def visit(address):
    visitors = []

    def visit(address=address):
        visitors.append(Visitor(address))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.http.close()


@pytest.fixture
def visitor(visit):
    return visit()


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The user's own files, in the working folder: Letters/AUTHOR/*.txt and three loose texts."""
    desk = tmp_path / "desk"
    shutil.copytree(SAMPLE / "questioned", desk)
    shutil.copytree(SAMPLE / "known", desk / "Letters")
    monkeypatch.chdir(desk)
    return desk


@pytest.fixture
def agreed(visitor, desk, capsys):
    """Ask on the page, run the command that it shows, and give the command once they agree."""

    def agreed(**form):
        answer = visitor.ask(**form)
        for link in visitor.part("answer").xpath("//*[@id='command']//a"):
            name = link.text.removeprefix("Download ")
            (desk / name).write_bytes(visitor.http.get(link.get("href")).content)
        command = visitor.command()[1:-2]
        capsys.readouterr()
        assert main([*command, "--format", "json"]) in (0, 1)
        theirs = json.loads(capsys.readouterr().out)
        ours = visitor.http.get(answer + "results.json").json()
        for result in (ours, theirs):
            result["findings"].sort(key=str)
        assert ours == theirs
        return shlex.join(command)

    return agreed


@pytest.fixture
def stalled(monkeypatch):
    """Training that reports progress until it is cancelled."""
    import time

    import whosehand
    from whosehand.progress import track

    def train(*_, **__):
        for _ in track(range(3000), "Stalling", 3000):
            time.sleep(0.01)
        raise AssertionError("never cancelled")

    monkeypatch.setattr(whosehand, "train", train)
    return monkeypatch
