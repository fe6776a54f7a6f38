"""Any order of adding, correcting and removing gives the corpus that a plain account predicts."""

import csv
import json
import random
import shutil

import pytest
from lxml import html

from whosehand.reading import read_corpus


def lay_out(desk):
    """Each thing that can be added: its paths, and the true author of each of its texts."""
    texts = {
        (folder.name, file.stem): file.read_text("utf-8")
        for folder in (desk / "Letters").iterdir()
        for file in folder.iterdir()
    }
    shutil.rmtree(desk / "Letters")

    def written(top, files, is_named=True):
        for path, key in files.items():
            (desk / path).parent.mkdir(parents=True, exist_ok=True)
            (desk / path).write_text(texts[key], "utf-8")
        authors = {texts[key]: key[0] if is_named else None for key in files.values()}
        return [desk / path for path in ([top] if top else files)], authors

    def folder(top, author, *names):
        return written(top, {f"{top}/{name}.txt": (author, name) for name in names})

    def table(name, *keys):
        with (desk / name).open("w", encoding="utf-8", newline="") as stream:
            rows = [(n, key[0], texts[key], f"Title {n}") for n, key in enumerate(keys, 1)]
            csv.writer(stream).writerows([("id", "author", "text", "title"), *rows])
        return [desk / name], {texts[key]: key[0] for key in keys}

    nested = [(author, name) for author in ("Formal", "Ornate") for name in ("rain", "train")]
    _, packed = folder("Packed/Chatty", "Chatty", "rain", "train")
    shutil.make_archive("Chatty", "zip", "Packed/Chatty")
    things = {
        "Plain": folder("Plain", "Plain", "rain", "train"),
        "Plain again": folder("Later/Plain", "Plain", "garden"),
        "Essays": written("Essays", {f"Essays/{a}/{n}.txt": (a, n) for a, n in nested}),
        "zip": ([desk / "Chatty.zip"], packed),
        "a.csv": table("a.csv", ("Chatty", "garden"), ("Formal", "garden"), ("Plain", "moving")),
        "b.csv": table("b.csv", ("Ornate", "garden"), ("Chatty", "moving"), ("Formal", "moving")),
        "loose": written(
            "", {"x.txt": ("Plain", "breakfast"), "y.txt": ("Ornate", "moving")}, False
        ),
    }
    (desk / "Plain/torn.docx").write_bytes(b"PK\3\4")
    return things


def listed(visitor):
    """The words of each text on the page, and its box for the author."""
    boxes = visitor.part("known").xpath("//table[@class='texts']//input")
    pages = (visitor.http.get(box.xpath("../..//a/@href")[0]).text for box in boxes)
    return {
        html.fromstring(page).find_class("prose")[0].text: box
        for page, box in zip(pages, boxes, strict=True)
    }


@pytest.mark.parametrize("seed", range(12))
def test_any_order(visitor, desk, agreed, seed):
    chance, things = random.Random(seed), lay_out(desk)
    names = ["Chatty", "Formal", "Ornate", "Plain", "Someone"]
    keys, expected = {}, {}

    def additions():
        buttons = visitor.part("known").xpath("//*[@class='added']/button")
        return {json.loads(button.get("data-given"))["addition"] for button in buttons}

    def add(name):
        before = additions()
        visitor.add("known", *things[name][0])
        (keys[name],) = additions() - before
        expected.update(things[name][1])

    for _ in range(14):
        step = chance.choice(
            ["add"] * 3 + ["label", "rename", "drop", "remove", "column", "undone"]
        )
        absent, words = sorted(things.keys() - keys), chance.choice(sorted(expected) or [""])
        if step == "add" and absent:
            add(chance.choice(absent))
        elif step == "label" and words:
            expected[words] = chance.choice(names)
            visitor.operate(listed(visitor)[words], value=expected[words])
        elif step == "rename" and (old := expected.get(words)):
            new = chance.choice(names)
            visitor.use("known", f"The name of the author {old}", value=new)
            expected.update({text: new for text, author in expected.items() if author == old})
        elif step == "undone" and (old := expected.get(words)):
            visitor.use("known", f"The name of the author {old}", value="A slip")
            visitor.use("known", "Undo")
        elif step == "drop" and words:
            visitor.operate(listed(visitor)[words].xpath("../..//button")[0])
            del expected[words]
        elif step == "remove" and keys:
            name = chance.choice(sorted(keys))
            visitor.edit("remove", addition=keys.pop(name))
            for text in things[name][1]:
                expected.pop(text, None)
        elif step == "column" and (name := chance.choice(["a.csv", "b.csv"])) in keys:
            visitor.edit("reread", addition=keys[name], id_column=chance.choice(["title", ""]))
        assert {text: box.get("value") or None for text, box in listed(visitor).items()} == expected

    for name in sorted(things.keys() - keys):
        if len(set(filter(None, expected.values()))) < 2:
            add(name)
    for kind in ("bad", "bare"):
        visitor.edit("remove-texts", kind=kind)
    visitor.add("questioned", desk / "haircut.txt")
    _, known, *options = agreed(**{"method:attribute": "cng"}).split()
    reading = {"id_column": "title"} if "--id-column" in options else {}
    analysed = read_corpus(known, role="known", **reading).documents
    assert {d.text: d.author for d in analysed} == {t: a for t, a in expected.items() if a}


def test_the_order_of_adding_changes_no_result(visit, desk):
    things, results = lay_out(desk), []
    del things["loose"]
    for seed in range(3):
        visitor = visit()
        for name in random.Random(seed).sample(sorted(things), len(things)):
            visitor.add("known", *things[name][0])
        visitor.use("known", "Go on without it")
        results.append(visitor.result(pasted=(desk / "haircut.txt").read_text("utf-8")))
    assert results[0] == results[1] == results[2]
