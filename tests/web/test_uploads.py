from whosehand.web import uploads


def test_too_many_files_add_nothing(visitor, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_FILES", 2)
    assert visitor.send("known", {f"{n}.txt": b"Words." for n in range(3)}).status_code == 413
    assert visitor.says("known") == ""


def test_an_upload_that_is_cut_off_adds_nothing(visitor):
    body = b'--x\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\nHalf'
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    assert visitor.http.post("/files/known", content=body, headers=headers).status_code == 400
    assert visitor.says("known") == ""
