import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


class User:
    """One tab of the page."""

    def __init__(self, page):
        self.page = page
        self.report = page.frame_locator("#report")
        self.headline = self.report.locator("h1")

    def settle(self):
        expect(self.page.locator("body")).to_have_attribute("aria-busy", "false")

    def add(self, shelf, *paths):
        chooser = self.page.locator(f"#{shelf}-{'folder' if paths[0].is_dir() else 'files'}")
        with self.page.expect_response("**/files/*"):
            chooser.set_input_files(paths)
        self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()
        self.settle()

    def type(self, label, text):
        box = self.page.get_by_role("combobox", name=label, exact=True)
        box = box.or_(self.page.get_by_role("textbox", name=label, exact=True))
        box.fill(text)
        box.press("Enter")
        self.settle()

    def open(self, summary, shelf="known"):
        self.page.locator(f"#{shelf} details:not([open]) > summary", has_text=summary).first.click()

    def ask(self):
        self.page.click("#ask")
        self.settle()

    def authors(self, shelf="known"):
        rows = self.page.locator(f"#{shelf} .authors tbody tr").all()
        return {
            row.locator("input").input_value(): int(row.locator(".n").first.inner_text())
            for row in rows
        }

    def downloaded(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=name).click()
        return download.value.path()


@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        pytest.skip("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())


@pytest.fixture
def open_tab(chromium, address):
    """No test may make the page fail, open a dialog, break its policy or reach out."""
    faults = []

    def open_tab(address=address):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda d: (d.type == "alert" and faults.append(d), d.accept()))
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.on("request", lambda r: r.url.startswith((address, "data:")) or faults.append(r.url))
        page.goto(address)
        User(page).settle()
        return User(page)

    with chromium.new_context() as context:
        context.set_default_timeout(PATIENCE)
        yield open_tab
    assert faults == []


@pytest.fixture
def user(open_tab):
    return open_tab()


@pytest.fixture
def page(user):
    return user.page
