import importlib
from pathlib import Path

import numpy as np
import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand.calibration.searches import LINES, prior_odds, terms
from whosehand.cli.main import main
from whosehand.scorers.ridge.likeness import likeness
from whosehand.scorers.ridge.regression import PENALTY

PEOPLE = invented_corpus([f"p{n}" for n in range(40)], works=4, words=200)


def puppet(writer, words=200):
    return [invented_text(writer, work, words) for work in range(10, 14)]


# Invented writers differ in vocabulary alone, as subjects do, so a link takes more text.
DOUBLES = invented_corpus(list(PEOPLE), works=4, words=600) | {
    f"q{writer}": puppet(writer, 600) for writer in (3, 11, 20, 27)
}


def probability_of(result, *names):
    return next((p.probability for p in result.pairs if {p.first, p.second} == set(names)), 0)


@pytest.fixture(scope="module")
def result():
    return whosehand.link(DOUBLES, explain=True)


def test_doubles_are_found_ranked_and_grouped(result):
    assert set(result.groups) == {(f"p{n}", f"q{n}") for n in (3, 11, 20, 27)}
    chances = [pair.probability for pair in result.pairs]
    assert len(chances) == 44 * 43 / 2 and chances == sorted(chances, reverse=True)
    for pair in result.pairs:
        assert result.bounds[0] <= pair.log10_lr <= result.bounds[1]
        odds = 10**pair.log10_lr * result.prior_odds
        assert pair.probability == pytest.approx(odds / (1 + odds))
    assert result.pairs[0].explanation.supporting and result.pairs[0].explanation.writers == 42
    written = result.to_dict()
    assert {"first", "second", "score", "log10_lr", "probability"} <= written["pairs"][0].keys()
    assert written["groups"] == list(map(list, result.groups))


def test_top_shortens_the_list_and_changes_no_figure(result):
    short = whosehand.link(DOUBLES, top=2, explain=True)
    assert (short.pairs, short.groups) == (result.pairs[:2], result.groups)


def test_without_doubles_there_is_no_group():
    assert whosehand.link(PEOPLE).groups == ()


@pytest.mark.parametrize(
    "shared",
    [
        lambda own, other: [*own, *other],
        lambda own, other: [f"{a} {b[:400]}" for a, b in zip(own, other, strict=True)],
        lambda own, other: [f"> {b}\n{a}" for a, b in zip(own, other, strict=True)],
    ],
    ids=["reposts", "borrowed passages", "quotations"],
)
def test_another_accounts_words_link_nobody(shared):
    people = PEOPLE | {"p1": [*PEOPLE["p1"], *puppet(1)], "p2": shared(PEOPLE["p2"], puppet(1))}
    result = whosehand.link(people)
    assert len(result.accounts) == 40 and probability_of(result, "p1", "p2") < 0.5


@pytest.mark.parametrize(
    "platform",
    [
        lambda text: text.upper().replace(".", " …"),
        lambda text: f"Posted with QuillPad for Android. {text} Like, share and subscribe!",
    ],
    ids=["keyboard", "footer"],
)
def test_a_shared_platform_links_nobody(platform):
    people = PEOPLE | {name: list(map(platform, PEOPLE[name])) for name in ("p1", "p2")}
    assert probability_of(whosehand.link(people), "p1", "p2") < 0.5


def test_a_shared_language_links_nobody():
    foreign = str.maketrans("bdklmnprst", "cfghjqvwxz")
    people = PEOPLE | {
        name: [t.lower().translate(foreign) for t in PEOPLE[name]] for name in ("p1", "p2")
    }
    result = whosehand.link(people)
    assert probability_of(result, "p1", "p2") < 0.5
    assert "another kind" in " ".join(result.summary())


def test_a_text_without_a_label_is_an_account(tmp_path, capsys):
    texts = [*(invented_text(writer, 0) for writer in range(12)), invented_text(4, 1), "Too short."]
    for number, text in enumerate(texts):
        (tmp_path / f"letter_{number}.txt").write_text(text, "utf-8")
    assert main(["link", str(tmp_path), "--format", "csv"]) == 0
    printed = capsys.readouterr()
    first, second, *_ = printed.out.splitlines()[1].split(",")
    assert {first, second} == {str(tmp_path / f"letter_{n}.txt") for n in (4, 12)}
    assert "Not searched" in printed.err and "letter_13" in printed.err


def test_what_is_not_prose_like_the_rest_links_nobody():
    junk = {"dots": ["." * 900], "sums": ["12 + 34, " * 90], "kana": ["あめがふる。" * 90]}
    result = whosehand.link(PEOPLE | junk | {"more": ["ゆきがやむ。" * 90]})
    assert result.accounts == tuple(PEOPLE) and "no letters" in str(result.findings)


def test_too_few_accounts_are_sent_to_verify():
    with pytest.raises(whosehand.InputError, match=r"found 2 \(p1, p2\).*'verify'"):
        whosehand.link({name: PEOPLE[name] for name in ("p1", "p2")})


def test_a_larger_search_needs_more_evidence():
    assert prior_odds(np.zeros(10), np.zeros(1000, bool)) == pytest.approx(50 / (1000 * 999 / 2))
    assert prior_odds(np.zeros(10), np.zeros(10, bool)) == pytest.approx(1 / 45)
    assert prior_odds(np.full(3, 9.0), np.zeros(10, bool)) == pytest.approx(4 / 45)


def test_agreement_says_less_in_a_crowd_and_where_accounts_keep_to_their_subjects():
    def ratio(crowd, subject):
        pair = np.array([[0.9], [0.9], [crowd]])
        return LINES.ratios(terms(*pair, subject, 50), np.zeros(1))[0]

    assert ratio(0.2, 0.35) > max(ratio(0.4, 0.35), ratio(0.2, 0.5)) + 0.5
    assert ratio(0.2, 0.3) == ratio(0.2, 0)


@pytest.fixture
def casework(corpora, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return importlib.import_module("casework")


def test_two_journalists_on_the_drugs_trade_are_not_linked(casework):
    result = whosehand.link({a: own[:10] for a, own in casework.all_texts("ccat50").items()})
    assert probability_of(result, "EdnaFernandes", "JonathanBirt") < 0.9
    assert len(result.groups) <= 2


def test_the_closed_form_is_a_refit_without_the_account():
    rows = np.random.default_rng(0).random((9, 30))
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    kernel, table = rows @ rows.T, np.full((9, 9), np.nan)
    for held in range(9):
        rest = np.arange(9) != held
        system = kernel[np.ix_(rest, rest)] + PENALTY * np.eye(8)
        table[held, rest] = np.linalg.solve(system, kernel[held, rest])
    for axis in (0, 1):
        table -= np.nanmean(table, axis, keepdims=True)
        table /= np.cbrt(np.nanmean(np.abs(table) ** 3, axis, keepdims=True))
    expected = np.nan_to_num(table + table.T) / (2 * np.cbrt(8))
    assert likeness(kernel.astype(np.float32)) == pytest.approx(expected, abs=1e-3)
