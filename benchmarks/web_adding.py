"""What it costs to add one file to a case on the web page, by the number of texts already there.

Usage: web_adding.py, with WHOSEHAND_DATA naming the corpora.

The figure is the processor time of the server and the client together, from sending the file
until the page's new contents have arrived: the median of nine additions.
"""

import time
from statistics import median
from urllib.parse import quote

import httpx
from corpora import suite_paths

from whosehand.reading import read_corpus
from whosehand.web.server import running

SIZES = (50, 500, 5000)
REPEATS = 9


def add(http, files):
    began = time.process_time()
    parts = [("files", (quote(name), text.encode())) for name, text in files.items()]
    http.post("/files/known", files=parts).raise_for_status()
    while (state := http.get("/state").json())["busy"]:
        pass
    assert state["problem"] is None
    return time.process_time() - began, state["parts"]["known-part"]


def main():
    texts = read_corpus(suite_paths("ccat50"), role="any").documents
    print("| Texts in the case | Adding them | Adding one more |\n|--:|--:|--:|")
    with running() as address:
        for size in SIZES:
            with httpx.Client(base_url=address, trust_env=False, timeout=600) as http:
                http.get("/").raise_for_status()
                chosen = enumerate(texts[:: len(texts) // size][:size])
                whole, _ = add(http, {f"Texts/{d.author}/{n}.txt": d.text for n, d in chosen})
                more = [
                    add(http, {f"Newcomer/{n}.txt": f"{n} {texts[n].text[::-1]}"})
                    for n in range(REPEATS)
                ]
                assert f"{size + REPEATS:,} texts by" in more[-1][1]
                print(f"| {size:,} | {whole:.1f} s | {1000 * median(s for s, _ in more):.0f} ms |")


if __name__ == "__main__":
    main()
