import threading

import whosehand
from whosehand.web.worker import is_analysing


def test_cancelling_does_not_wait_for_a_long_step(visitor, monkeypatch):
    began, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(whosehand, "evaluate", lambda _: (began.set(), may_end.wait(60)))
    visitor.edit("sample")
    answer = visitor.start(question="evaluate")
    assert began.wait(60)
    visitor.http.post("/cancel")
    assert visitor.settled()["cancelled"]
    assert is_analysing()
    may_end.set()
    assert visitor.http.get(answer + "report.html").status_code == 404
    assert len(visitor.result(**{"method:attribute": "cng"})["results"]) == 3


def test_a_fault_loses_neither_the_case_nor_the_worker(visitor, monkeypatch):
    monkeypatch.setattr(whosehand, "evaluate", lambda _: 1 / 0)
    visitor.edit("sample")
    assert "still here" in visitor.refusal(question="evaluate")["message"]
    assert len(visitor.result(**{"method:attribute": "cng"})["results"]) == 3
