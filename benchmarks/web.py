"""The web page beside the command, on the Federalist Papers. It needs a quiet machine.

Usage: web.py, with WHOSEHAND_DATA naming the corpora.

A question is timed from sending its text until the whole report, charts included, has arrived.
It is right if its results equal those of the command, and its report has a chart.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from threading import Barrier
from urllib.parse import quote

import httpx

COMMAND = [sys.executable, "-m", "whosehand"]
REPEATS = 5
AT_ONCE = 20


class Browser:
    def __init__(self, address, known):
        self.http = httpx.Client(base_url=address, trust_env=False, timeout=600)
        self.http.get("/").raise_for_status()
        files = [
            ("files", (quote(path.relative_to(known.parent).as_posix()), path.read_bytes()))
            for path in known.glob("*/*")
        ]
        self.http.post("/files/known", files=files).raise_for_status()
        self.wait()

    def wait(self):
        for _ in range(2400):
            if not self.http.get("/state").json()["busy"]:
                return
        raise TimeoutError("The server is still busy after ten minutes.")

    def ask(self, paper):
        """The seconds taken, and the results."""
        began = time.perf_counter()
        number = self.http.post("/ask", json={"pasted": paper.read_text("utf-8")}).json()["answer"]
        self.wait()
        report = self.http.get(f"/answers/{number}/report.html")
        seconds = time.perf_counter() - began
        if report.is_error or "<svg" not in report.text:
            return seconds, None
        return seconds, nameless(self.http.get(f"/answers/{number}/results.json").json())


def nameless(result):
    return [row | {"document": None} for row in result["results"]]


def by_command(known, paper):
    with tempfile.TemporaryDirectory() as folder:
        words = [
            "attribute",
            known,
            paper,
            "--explain",
            "--report",
            Path(folder, "r.html"),
            "--format",
            "json",
        ]
        began = time.perf_counter()
        output = subprocess.run([*COMMAND, *words], capture_output=True, check=True).stdout
        return time.perf_counter() - began, nameless(json.loads(output))


def all_at_once(browsers, papers):
    start = Barrier(len(browsers))

    def ask(browser, paper):
        start.wait()
        return browser.ask(paper)

    with ThreadPoolExecutor(len(browsers)) as pool:
        return list(pool.map(ask, browsers, papers))


def main():
    corpus = Path(os.environ["WHOSEHAND_DATA"], "federalist")
    known, papers = corpus / "known", sorted((corpus / "disputed").iterdir())[: REPEATS + 1]
    runs = {paper: by_command(known, paper) for paper in papers}

    def row(name, asked, answers, summary):
        right = sum(got == runs[paper][1] for paper, (_, got) in zip(asked, answers, strict=True))
        seconds = summary(seconds for seconds, _ in answers)
        print(f"| {name} | {seconds:.2f} | {right} of {len(asked)} |", flush=True)
        return right == len(asked)

    print("| Federalist Papers | Seconds | Equal to the command |\n|---|--:|--:|")
    seconds = median(runs[paper][0] for paper in papers[1:])
    print(f"| `attribute --report`, median of {REPEATS} | {seconds:.2f} | |")
    words = [*COMMAND, "serve", "--no-browser"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            browser, many = Browser(address, known), list(islice(cycle(papers), AT_ONCE))
            first, *later = map(browser.ask, papers)
            rights = [
                row("Page, first question", papers[:1], [first], max),
                row(f"Page, a further question, median of {REPEATS}", papers[1:], later, median),
            ]
            answers = all_at_once([browser] * AT_ONCE, many)
            rights.append(row(f"{AT_ONCE} at once in one case, slowest", many, answers, max))
            answers = all_at_once([Browser(address, known) for _ in many], many)
            rights.append(row(f"{AT_ONCE} new cases at once, slowest", many, answers, max))
        finally:
            server.terminate()
    return 0 if all(rights) else 1


if __name__ == "__main__":
    sys.exit(main())
