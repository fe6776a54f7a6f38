import shutil

from plays import invented_play


def test_plays_are_divided_whether_or_not_the_command_can_name_their_files(visitor, desk, agreed):
    for writer, name in enumerate(["Kyd/a", "Kyd/b", "Lyly/a", "Lyly/b"]):
        (desk / "plays" / name).parent.mkdir(parents=True, exist_ok=True)
        (desk / f"plays/{name}.xml").write_text(invented_play([writer // 2] * 2, writer, 60))
    (desk / "Peele_a.xml").write_text(invented_play([2, 2], 9, 60))
    visitor.add("known", desk / "plays")
    assert agreed(question="explore", by="act") == "explore plays --by act"
    visitor.add("questioned", desk / "Peele_a.xml")
    assert "--by speaker" in agreed(question="rolling", by="speaker")
    (desk / "more.csv").write_text("author,text\nPeele,Ba ka mo nu.\n")
    visitor.add("known", desk / "more.csv")
    assert agreed(question="evaluate", by="act", **{"method:attribute": "delta"}) == (
        "evaluate known.jsonl --method delta"
    )


def test_rolling_takes_one_author_and_reference_texts(visitor, desk, agreed):
    shutil.move(desk / "Letters/Plain", desk / "Plain")
    visitor.add("known", desk / "Plain")
    visitor.add("reference", desk / "Letters")
    visitor.add("questioned", desk / "haircut.txt")
    assert agreed(question="rolling") == "rolling Plain haircut.txt --reference Letters"
