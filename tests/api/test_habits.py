import pickle
import re
from collections import Counter

import pytest
from invented import invented_corpus, invented_text
from lxml import html

import whosehand
from whosehand.cli.main import main
from whosehand.decisions.habits import habits_of
from whosehand.features.habits import CAPITAL, LOWER, PATTERN, Wording

KNOWN = invented_corpus("ABCDEF", works=4, words=300)
BY_A = invented_text(0, 12, 300)


def signed(text, closing):
    """With these words at the end of every fifth sentence."""
    return re.sub(r"((?:[^.]*\.){4}[^.]*)\.", rf"\1 {closing}", text)


def every(habits):
    return (*habits.supporting, *habits.against)


def test_a_text_is_counted_as_a_reader_would():
    uses = Counter(Wording.of("Well, i don’t\nknow… I don't know!! Ask Ana , ok", False).keys())
    assert uses["don't"] == uses["i don't know"] == uses["i"] == 2
    assert uses[LOWER + "i"] == uses[CAPITAL + "ana"] == uses["..."] == uses["!!"] == 1
    assert uses[PATTERN + "a space before punctuation"] == 1
    assert not uses["well i"] and not uses[CAPITAL + "ask"]
    assert Counter(Wording.of("雨である。晴れで\nある。", True).keys())["で あ る"] == 2


def test_planted_habits_are_found_with_their_rates_and_sharers():
    plain = [[invented_text(0, 10 * writer + work) for work in range(4)] for writer in range(9)]
    closings = ["whilst i dont!!", "whilst I don't.", *["upon I don't."] * 7]
    writers = [[signed(t, words) for t in own] for own, words in zip(plain, closings, strict=True)]
    text = signed(invented_text(0, 999), "whilst i dont!! Upon;")
    [habits] = habits_of(writers, [(text, 0, 0)])
    found = {habit.habit: habit for habit in habits.supporting}
    assert (found["i"].kind, found["!!"].kind) == ("spelling", "punctuation")
    whilst = found["whilst"]
    assert (whilst.uses, whilst.users, habits.writers, habits.text_size) == (10, 1, 8, 640)
    assert (whilst.rate, whilst.author_rate) == pytest.approx((1000 * 10 / 640, 1000 * 10 / 630))
    assert (whilst.reference_rate, whilst.as_near) == (pytest.approx(whilst.author_rate / 8), 1)
    assert whilst.examples[0].match == whilst.author_examples[0].match == "whilst"
    assert found["dont"].kind == "spelling" and habits.against[0].habit == "upon"


def test_a_name_is_no_habit():
    writers = [[invented_text(0, 10 * writer + work) for work in range(4)] for writer in range(6)]
    writers[0] = [signed(text, "Zebedee.") for text in writers[0]]
    [habits] = habits_of(writers, [(signed(BY_A, "Zebedee."), 0, 0)])
    assert not [habit for habit in every(habits) if "zebedee" in habit.habit]


def test_habits_change_no_figure_and_depend_on_no_other_text():
    def verified(texts, **options):
        return whosehand.verify(KNOWN, texts, author="A", **options).results[0]

    alone = verified([BY_A], explain=True)
    assert alone.log10_lr == verified([BY_A]).log10_lr and alone.explanation.supporting
    assert alone.explanation == verified([BY_A, invented_text(3, 9)], explain=True).explanation
    for habit in every(alone.explanation):
        if habit.kind in ("word", "phrase"):
            assert habit.uses == len(re.findall(rf"(?i)(?=\b{habit.habit}\b)", BY_A))


def test_a_saved_model_refuses_habits_and_still_writes_a_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = whosehand.train(KNOWN, "m.whm")
    assert model.verify([BY_A], explain=True).results[0].explanation
    assert KNOWN["A"][0][:60].encode() not in pickle.dumps(model)
    with pytest.raises(whosehand.OptionError, match="a saved model holds none"):
        whosehand.verify("m.whm", [BY_A], explain=True)
    (tmp_path / "q.txt").write_text(BY_A, "utf-8")
    assert main(["verify", "m.whm", "q.txt", "--report", "r.html"]) == 0


def test_without_other_writers_no_habit_is_called_rare():
    result = whosehand.verify({"A": KNOWN["A"]}, [BY_A], explain=True)
    assert result.results[0].explanation is None
    assert "without other writers" in str(result.findings)


def test_two_documents_and_a_reference_give_a_report_to_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "others").mkdir()
    texts = {f"others/{n}.txt": invented_text(n, 0) for n in range(1, 25)}
    texts |= {"a.txt": invented_text(0, 0), "b.txt": f"{invented_text(0, 1)}\n> {KNOWN['B'][0]}"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert main(["verify", "a.txt", "b.txt", "--reference", "others", "--report", "r.html"]) == 0
    page = html.parse("r.html").getroot()
    assert re.search("(supports|leans to) the writer of a.txt as", page.findtext(".//h1"))
    assert int(page.xpath("//tr[td='their true writer']/td[2]/text()")[0]) > 20
    assert [title.text_content() for title in page.iter("h2")][:6] == [
        "The two hypotheses",
        "The material",
        "The ratio in words",
        "Habits for and against",
        "Validation on this material",
        "Limits",
    ]
    material = page.get_element_by_id("material").text_content()
    assert "unnamed writers" in material and "quoted" in material
    assert "One known work" in page.get_element_by_id("limits").text_content()


def test_a_rival_is_the_contrast_unless_it_is_the_best():
    model = whosehand.train(KNOWN)
    ranking = model.attribute([BY_A]).results[0].candidates
    for rival, place in ((ranking[-1].author.lower(), -1), ("A", 1)):
        why = model.attribute([BY_A], explain=True, rival=rival, top=2).results[0].explanation
        assert (why.favoured, why.rival) == ("A", ranking[place].author)
        assert why.margin == pytest.approx(ranking[0].score - ranking[place].score)
    with pytest.raises(whosehand.OptionError, match="--rival 'Z' is not among"):
        model.attribute([BY_A], explain=True, rival="Z")
    with pytest.raises(whosehand.OptionError, match="Add --explain"):
        model.attribute([BY_A], rival="B")
