import shutil
from urllib.parse import quote

import httpx
import pytest

from whosehand.api.demo import SAMPLE
from whosehand.web.server import running


class Visitor:
    """Does over HTTP what the page's script does."""

    def __init__(self, address):
        self.http = httpx.Client(base_url=address, trust_env=False, verify=False, timeout=60)
        self.http.get("/").raise_for_status()

    def settled(self):
        for _ in range(1000):
            if not (state := self.http.get("/state").json())["busy"]:
                return state
        raise TimeoutError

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
