"""The page from end to end, in headless Chromium."""

import zipfile
from xml.sax.saxutils import escape

from playwright.sync_api import expect

import whosehand
from whosehand.web.uploads import MOST_BYTES


def as_word_file(path):
    schemas = "http://schemas.openxmlformats.org"
    lines = path.read_text("utf-8").split("\n\n")
    body = "".join(f"<p><r><t>{escape(line)}</t></r></p>" for line in lines)
    relation = f'<Relationship Type="{schemas}/officeDocument" Target="word/document.xml"/>'
    namespace = f'xmlns="{schemas}/wordprocessingml/2006/main"'
    with zipfile.ZipFile(path.with_suffix(".docx"), "w") as docx:
        docx.writestr("_rels/.rels", f"<Relationships>{relation}</Relationships>")
        docx.writestr("word/document.xml", f"<document {namespace}><body>{body}</body></document>")
    path.unlink()


def test_from_word_files_to_answers_and_downloads(user, page, desk):
    for path in list(desk.rglob("*.txt")):
        as_word_file(path)
    user.add("known", desk / "Letters")
    expect(page.locator("#known-total")).to_contain_text("30 texts by 6 named authors")
    user.add("questioned", desk / "haircut.docx")
    page.get_by_role("button", name="Attribute").click()
    expect(user.headline).to_contain_text("attributed to Ornate")
    expect(page.locator("#answer-title")).to_be_in_viewport()
    expected = whosehand.attribute("Letters", "haircut.docx").to_csv()
    assert user.downloaded("CSV").read_text("utf-8-sig") == expected
    assert "attributed to Ornate" in user.downloaded("the report").read_text("utf-8")
    assert len(whosehand.load(user.downloaded("the model")).authors) == 6

    page.get_by_label("Did this author write it?").check()
    page.get_by_label("The author in question").select_option("Plain")
    page.get_by_role("button", name="Verify").click()
    expect(page.locator("#command pre")).to_contain_text(
        "verify Letters haircut.docx --author Plain --explain"
    )
    expect(user.headline).to_contain_text("Plain")
    expected = whosehand.verify("Letters", "haircut.docx", author="Plain").to_csv()
    assert user.downloaded("CSV").read_text("utf-8-sig") == expected


def test_the_sample_by_keyboard_in_a_narrow_window(user, page):
    def press(target):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.id") == target:
                return page.keyboard.press("Enter")
        raise AssertionError(f"Tab never reaches {target}")

    page.set_viewport_size({"width": 320, "height": 640})
    press("sample")
    user.settle()
    press("ask")
    expect(page.locator("#answer-title")).to_be_focused()
    expect(user.report.locator("body")).to_contain_text("lost-keys")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_dropped_folder_and_labels_typed_one_after_another(user, page, desk):
    session = page.context.new_cdp_session(page)
    box = page.locator("#known .chooser").bounding_box()
    data = {"items": [], "files": [str(desk / "Letters")], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        where = {"x": box["x"] + 20, "y": box["y"] + 20}
        session.send("Input.dispatchDragEvent", {"type": kind, "data": data, **where})
    page.get_by_label("The name of the author Chatty").fill("Talkative")
    page.keyboard.press("Enter")
    page.keyboard.type("Sti")
    expect(page.get_by_label("The name of the author Talkative")).to_be_visible()
    page.keyboard.type("ff")
    page.keyboard.press("Enter")
    expect(page.get_by_label("The name of the author Stiff", exact=True)).to_have_value("Stiff")
    expect(page.locator("#known-total")).to_contain_text("6 named authors")


def test_a_bad_file_is_named_and_nothing_is_lost(user, page, desk):
    (desk / "Letters/Plain/torn.docx").write_bytes(b"PK\3\4 and no more")
    text = (desk / "haircut.txt").read_text("utf-8")
    page.fill("#pasted", text)
    user.add("known", desk / "Letters")
    expect(page.locator("#known .mend")).to_contain_text("Plain/torn.docx is damaged")
    page.click("#ask")
    expect(page.locator("#problem-known")).to_be_in_viewport()
    page.reload()
    expect(page.locator("#pasted")).to_have_value(text)
    page.get_by_role("button", name="Go on without it").click()
    page.click("#ask")
    expect(user.headline).to_contain_text("attributed to Ornate")


def test_an_oversized_upload_is_refused_beside_the_texts(user, page, desk):
    user.add("known", desk / "Letters")
    with (desk / "huge.txt").open("wb") as huge:
        huge.truncate(MOST_BYTES + 1)
    page.set_input_files("#known-files", desk / "huge.txt")
    expect(page.locator("#problem-known")).to_contain_text("limit of 500 MB")
    user.settle()
    expect(page.locator("#known .additions li")).to_have_count(1)
    (desk / "huge.txt").unlink()


def test_markup_in_names_and_texts_stays_text(user, page, desk):
    markup = "\"'><img src=x onerror=alert(1)>"
    files = [
        {"name": f"{author}_{path.name}", "mimeType": "text/plain", "buffer": path.read_bytes()}
        for author, folder in ((markup, "Ornate"), ("Plain", "Plain"))
        for path in (desk / "Letters" / folder).iterdir()
    ]
    page.set_input_files("#known-files", files)
    user.press("File names start with")
    expect(page.locator(".authors input").first).to_have_value(markup)
    page.fill("#pasted", f"</textarea>{markup} " + (desk / "haircut.txt").read_text("utf-8"))
    page.click("#ask")
    expect(user.report.locator("table").first).to_contain_text(markup)
    page.reload()
    expect(page.locator("#known .texts")).to_contain_text(f"{markup}_rain.txt")
    assert page.locator("img").count() == 0
    assert user.report.locator("img[src=x]").count() == 0


def test_right_to_left_text_runs_from_the_right(page):
    text = "كتب الرجل رسالة طويلة إلى صديقه."
    file = {"name": "رسالة.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.set_input_files("#questioned-files", file)
    page.fill("#pasted", text)
    expect(page.locator("#questioned q")).to_have_css("direction", "rtl")
    expect(page.locator("#pasted")).to_have_css("direction", "rtl")


def test_long_work_shows_progress_and_can_be_cancelled(user, page, stalled):
    page.click("#sample")
    page.click("#ask")
    expect(page.locator("#working")).to_contain_text("of 3000")
    page.fill("#pasted", "Typed meanwhile.")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#notice")).to_contain_text("Cancelled")
    expect(page.locator("#working")).to_be_hidden()
    expect(page.locator("#pasted")).to_have_value("Typed meanwhile.")
    stalled.undo()
    page.click("#ask")
    expect(user.headline).to_be_visible()


def test_settings_follow_the_method_and_show_their_errors(user, page):
    page.click("#sample")
    page.click("#method summary")
    length = page.locator("[name='n:cng']")
    expect(length).to_be_hidden()
    page.get_by_role("combobox", name="Method").select_option("cng")
    length.fill("0")
    page.click("#method summary")
    page.click("#ask")
    expect(page.locator("[id='problem-n:cng']")).to_contain_text("whole number")
    expect(length).to_be_focused()
    expect(length).to_have_value("0")
    page.get_by_role("combobox", name="Method").select_option("delta")
    expect(page.get_by_role("textbox", name="N-gram length")).to_have_value("")
    page.get_by_role("button", name="start again").click()
    expect(page.locator("#sample")).to_be_visible()
    expect(length).to_have_value("")


def test_enter_pressed_twice_cancels_nothing(user, page, stalled):
    user.press("Load the sample")
    page.press("#ask", "Enter")
    expect(page.locator("#working")).to_contain_text("of 3000")
    with page.expect_response("**/ask") as again:
        page.keyboard.press("Enter")
    assert again.value.json() == {"answer": 1}
    expect(page.locator("#working")).to_contain_text("Stalling")
    user.press("Cancel")


def test_texts_can_be_searched_and_read_while_a_question_runs(user, page, stalled):
    user.press("Load the sample")
    page.click("#ask")
    user.open("Every text")
    page.locator("#known-find").press_sequentially("plain/RAIN")
    expect(page.locator("#known .texts a")).to_have_count(1)
    expect(page.locator("#known-find")).to_be_focused()
    with page.expect_popup() as popup:
        page.click("#known .texts a")
    expect(popup.value.locator(".quiet")).to_contain_text("By Plain")
    user.press("Cancel")


def test_a_saved_model_hides_what_it_has_fixed(user, page, desk):
    whosehand.train("Letters", "six.whm")
    user.add("known", desk / "six.whm")
    user.add("questioned", desk / "haircut.txt")
    expect(page.locator("#preparing")).to_be_hidden()
    user.ask()
    expect(user.headline).to_contain_text("attributed to Ornate")
