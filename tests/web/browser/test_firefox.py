"""What browsers do differently: choosing a folder, and what a reload puts back in a form."""

import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import JavascriptException, NoAlertPresentException
from marionette_driver.marionette import Marionette

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE = 60
OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}
FOLDER_DIALOG = """
const folder = Cc["@mozilla.org/file/local;1"].createInstance(Ci.nsIFile);
folder.initWithPath(arguments[0]);
const dialog = {
  QueryInterface: ChromeUtils.generateQI(["nsIFilePicker"]),
  mode: Ci.nsIFilePicker.modeGetFolder,
  file: folder,
  init() {},
  appendFilter() {},
  appendFilters() {},
  appendRawFilter() {},
  open: (callback) => Services.tm.dispatchToMainThread(() => callback.done(0)),
};
Components.manager.QueryInterface(Ci.nsIComponentRegistrar).registerFactory(
  Services.uuid.generateUUID(), "", "@mozilla.org/filepicker;1", { createInstance: () => dialog }
);
// The button that confirms the upload would ignore a quick click.
const enable = (prompt) => prompt.Dialog.setButtonsEnabledState(true);
Services.obs.addObserver(enable, "common-dialog-loaded");
"""
pytestmark = pytest.mark.skipif(not FIREFOX, reason="there is no Firefox on PATH")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    browser = Marionette(
        bin=FIREFOX,
        port=port,
        headless=True,
        socket_timeout=PATIENCE,
        prefs=OFFLINE,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
        app_args=["--remote-allow-system-access"],
    )
    try:
        browser.start_session({"unhandledPromptBehavior": "ignore"})
        yield browser
    finally:
        browser.cleanup()


@pytest.fixture
def page(firefox, address):
    firefox.delete_all_cookies()
    firefox.navigate(address)
    until(firefox, "true")
    return firefox


def until(page, condition):
    settled = f"return document.body.ariaBusy === 'false' && Boolean({condition})"
    wait = Wait(page, PATIENCE, ignored_exceptions=JavascriptException)
    wait.until(lambda _: page.execute_script(settled), message=condition)


def accept_dialog(page):
    wait = Wait(page, PATIENCE, ignored_exceptions=NoAlertPresentException)
    wait.until(lambda _: page.switch_to_alert().accept() or True)


def choose_folder(page, folder):
    """Stands in for the system's dialog alone, so that Firefox itself lists the folder."""
    with page.using_context("chrome"):
        page.execute_script(FOLDER_DIALOG, [str(folder)])
    page.find_element(By.CSS_SELECTOR, "[data-choose=known-folder]").click()
    accept_dialog(page)


def authors(page):
    return [
        box.get_property("value") for box in page.find_elements(By.CSS_SELECTOR, ".authors input")
    ]


def test_folders_are_uploaded_with_their_paths(page, desk):
    (desk / "Letters/Plain").rename(desk / "Brontë")
    choose_folder(page, desk / "Letters")
    until(page, "document.querySelector('.authors')")
    choose_folder(page, desk / "Brontë")
    until(page, "document.querySelector('#known-total').textContent.startsWith('30 texts')")
    assert authors(page) == ["Bossy", "Breathless", "Brontë", "Chatty", "Formal", "Ornate"]


def test_starting_again_leaves_nothing_in_the_form(page):
    page.find_element(By.ID, "sample").click()
    until(page, "document.querySelector('.authors')")
    page.find_element(By.ID, "pasted").send_keys("A secret.")
    page.find_element(By.CSS_SELECTOR, "[value=verify]").click()
    page.find_element(By.ID, "clear").click()
    accept_dialog(page)
    until(page, "!document.querySelector('.authors')")
    for _ in range(2):
        assert page.find_element(By.ID, "pasted").get_property("value") == ""
        assert page.find_element(By.CSS_SELECTOR, "[value=attribute]").is_selected()
        page.refresh()
        until(page, "true")
