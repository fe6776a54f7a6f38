"""Confidential texts stay with their browser, and a request reaches no other file."""

import httpx
import pytest

from whosehand.web import uploads


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.invalid"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://example.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_are_refused(visitor, headers):
    assert visitor.http.get("/state", headers=headers).status_code == 403
    assert visitor.http.post("/edit/sample", json={}, headers=headers).status_code == 403
    assert visitor.settled()["parts"]["known-part"].strip() == ""


def test_a_link_may_lead_to_the_page(visitor):
    response = visitor.http.get(
        "/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    )
    assert response.status_code == 200
    policy = response.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    assert response.headers["cache-control"] == "no-store"
    assert "HttpOnly" in response.headers["set-cookie"]


def test_each_browser_has_its_own_case(visit, address):
    first, second = visit(), visit()
    first.edit("sample")
    report = first.ask(pasted="A secret.", **{"method:attribute": "cng"}) + "report.html"
    assert first.http.get(report).status_code == 200
    assert "A secret." in first.http.get("/").text
    assert second.http.get(report).status_code == 404
    assert "A secret." not in second.http.get("/").text
    text = first.part("known").xpath("//table[@class='texts']//a/@href")[0]
    assert (first.http.get(text).status_code, second.http.get(text).status_code) == (200, 404)
    assert "Ornate" not in str(second.settled())
    assert httpx.get(address + report[1:], trust_env=False).status_code == 403


@pytest.mark.parametrize(
    "name", ["../out.txt", "a/../../out.txt", "..\\out.txt", "{}/out.txt", "a\0.txt", "a" * 300]
)
def test_an_unusable_name_adds_nothing(visitor, tmp_path, name):
    response = visitor.send("known", {"good.txt": b"Words.", name.format(tmp_path): b"Words."})
    assert response.status_code == 400
    assert response.json()["problem"]["place"] == "known"
    assert visitor.settled()["parts"]["known-part"].strip() == ""
    assert not list(tmp_path.iterdir())


def test_no_path_in_a_request_is_opened(visitor, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("Not for the page.")
    visitor.send("questioned", {"list.csv": f"id,path\n1,{private}\n".encode()})
    part = visitor.settled()["parts"]["questioned-part"]
    assert "points outside" in part
    assert "Not for the page" not in part
    visitor.edit("remove", shelf="questioned", addition=str(private))
    assert private.exists()
    visitor.http.post("/restart")
    visitor.edit("sample")
    visitor.edit("remove", shelf="questioned")
    answer = visitor.ask(pasted=str(private), **{"method:attribute": "cng"})
    assert visitor.http.get(answer + "results.json").json()["results"][0]["characters"] > 20
    assert "Not for the page" not in visitor.http.get(answer + "report.html").text
    assert visitor.http.get(f"/texts/{private.name}").status_code == 404
    assert visitor.http.get("/static/..%2Fapp.py").status_code == 404


def test_the_limit_counts_the_whole_case(visitor, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_BYTES", 3000)
    assert visitor.send("known", {"a.txt": b"word " * 400}).status_code == 202
    visitor.settled()
    response = visitor.send("questioned", {"b.txt": b"word " * 400})
    assert (response.status_code, response.json()["problem"]["place"]) == (413, "questioned")
    assert "a.txt" in visitor.settled()["parts"]["known-part"]
    assert visitor.http.post("/files/known", content=iter([b"no length"])).status_code == 411


@pytest.mark.parametrize("body", [b"", b"[]", b'{"n": 3}', b"\xff"])
def test_a_malformed_request_is_refused(visitor, body):
    assert visitor.http.post("/ask", content=body).status_code == 400
