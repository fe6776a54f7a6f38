import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

import whosehand
from whosehand.api.demo import SAMPLE
from whosehand.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = (ROOT / "docs/reference/commands.md").read_text("utf-8")


def examples(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(SAMPLE, tmp_path / "sample")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in examples(page):
        if language == "python":
            exec(code, names)
            continue
        for line in filter(None, code.replace("\\\n", " ").splitlines()):
            program, *words = shlex.split(line, comments=True)
            assert (program, main(words)) == ("whosehand", 0), line


def test_the_reference_is_what_the_table_of_options_gives():
    assert runpy.run_path(ROOT / "docs/generate.py")["generated"]() == REFERENCE, "Run make docs."


def test_every_public_name_exists_and_is_documented():
    for name in set(whosehand.__all__) - {"__version__"}:
        assert getattr(whosehand, name).__doc__, name
        assert name in REFERENCE


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []
