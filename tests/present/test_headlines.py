"""Each headline is read back, and counted against the rows of the table under it."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement, product

import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand.present import phrases, view_of
from whosehand.results.attribution import Attribution, AttributionResult, EvidentReason, Ranking
from whosehand.results.links import Link, LinkResult
from whosehand.results.rolling import ChangePoint, RollingResult, Span
from whosehand.results.validation import OwnRange
from whosehand.results.verification import Verification, VerificationResult

ANSWERS = ["Ana", "Bo", "Cy", "uncertain", "none_of_these", "too_short"]
OWN = OwnRange((0.5, 1.0), 1.0, "works")
COMPARISONS = {
    "support.? the same author$": {"verdict": "same", "log10_lr": 2},
    "support.? a different author$": {"verdict": "different", "log10_lr": -2},
    "lean.? to the same author": {"verdict": "inconclusive", "log10_lr": 0.5},
    "lean.? to a different author": {"verdict": "inconclusive", "log10_lr": -0.5},
    "no support either way": {"verdict": "inconclusive", "log10_lr": 0.1},
    "within the author's range$": {"verdict": "same", "distance": 1.0, "own": OWN},
    "outside the author's range$": {"verdict": "different", "distance": 2.0, "own": OWN},
    "within .* without a verdict": {"verdict": "inconclusive", "distance": 0.7, "own": OWN},
    "outside .* without a verdict": {"verdict": "inconclusive", "distance": 2.0, "own": OWN},
    "could not be made": {"verdict": "inconclusive"},
}


def mixes(kinds, sizes=(2, 3, 4)):
    return [mix for size in sizes for mix in combinations_with_replacement(kinds, size)]


def claims(headline):
    """The number that a headline gives with each of its predicates."""
    if none := re.fullmatch(r"(?:None of the (\d+)|Neither) .* (can|could) (be .*)", headline):
        return {f"{none[2]} not {none[3]}": int(none[1] or 2)}
    if whole := re.fullmatch(r"(?:Both|All (\d+)) (.*)", headline):
        return {whole[2]: int(whole[1] or 2)}
    total, rest = re.fullmatch(r"Of (\d+) [^,]*, (.*)", headline).groups()
    parts = {words: int(n) for n, words in (p.split(" ", 1) for p in re.split(", | and ", rest))}
    assert sum(parts.values()) == int(total)
    return parts


def claimed(headline, pattern):
    return sum(n for words, n in claims(headline).items() if re.search(pattern, words))


def rows_of(result):
    table = result.tables()[0]
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]


def verdict_of(answer):
    return ("attributed", answer) if answer in ANSWERS[:3] else (answer, None)


@pytest.mark.parametrize("calibrated", [True, False])
def test_attribution(calibrated):
    def answer(number, kind):
        verdict, author = verdict_of(kind)
        chances = [0.9, 0.1] if calibrated else [None, None]
        ranking = Ranking([author or "Ana", "Di"], [2.0, 1.0], chances)
        ranking = Ranking([], [], []) if kind == "too_short" else ranking
        return Attribution(f"t{number}", verdict, author, None, None, None, 900, ranking)

    for mix in mixes(ANSWERS):
        answers = tuple(answer(*pair) for pair in enumerate(mix))
        result = AttributionResult(
            results=answers, authors=(*ANSWERS[:3], "Di"), closed_set=False, calibrated=calibrated
        )
        headline, rows = view_of(result).headline(), rows_of(result)
        verdicts = Counter(row["verdict"] for row in rows)
        naming = "attributed" if calibrated else "nearest only"
        assert claimed(headline, "(attributed|nearest) to") == verdicts[naming]
        assert claimed(headline, "with confidence") == verdicts["uncertain"]
        assert claimed(headline, "none of these") == verdicts["none of these"]
        assert claimed(headline, "too short") == verdicts["too short"]
        named = Counter(row["nearest"] for row in rows if row["verdict"] == naming)
        if len(named) < 3:
            assert all(claimed(headline, author) == named[author] for author in ANSWERS[:3])
        assert calibrated or "attributed to" not in headline


def verification(mix, one_text=False):
    names = [(("t", f"A{n}") if one_text else (f"t{n}", "Ana")) for n in range(len(mix))]
    cases = tuple(
        Verification(*name, characters=900, **COMPARISONS[kind])
        for name, kind in zip(names, mix, strict=True)
    )
    return VerificationResult(results=cases, authors=tuple(dict.fromkeys(a for _, a in names)))


@pytest.mark.parametrize("one_text", [False, True])
def test_verification(one_text):
    for mix in mixes(COMPARISONS):
        result = verification(mix, one_text)
        *named, headline = view_of(result).headline().split(". ")
        rows = list(zip(mix, rows_of(result), strict=True))
        is_weighed = all("log10_lr" in COMPARISONS[kind] for kind in mix)
        verdicts = {row["verdict"] for _, row in rows}
        if one_text and is_weighed and "same" not in verdicts:
            assert (
                "suggests that n" if verdicts == {"different"} else "not enough to tie"
            ) in headline
            continue
        if named:
            [match] = [row for row in rows if row[1]["verdict"] == "same"]
            assert match[1]["author"] in named[0]
            rows.remove(match)
            if headline.startswith("The evidence points away"):
                assert all(kind == "support.? a different author$" for kind, _ in rows)
                assert re.findall(r"A\d", headline) == [row["author"] for _, row in rows]
                continue
        for pattern in COMPARISONS:
            assert claimed(headline, pattern) == sum(kind == pattern for kind, _ in rows), headline
        for side in ("the same author", "a different author"):
            supporting = sum(side in (row.get("support") or "") for _, row in rows)
            assert claimed(headline, side) == supporting


def test_claims():
    for mix in mixes(COMPARISONS):
        result = replace(verification(mix), claimed=True)
        headline, rows = view_of(result).headline(), rows_of(result)
        verdicts = Counter(row["verdict"] for row in rows)
        unmade = mix.count("could not be made")
        assert claimed(headline, "unlike the claimed") == verdicts["different"]
        assert claimed(headline, " like the claimed") == verdicts["same"]
        assert claimed(headline, "inconclusive") == verdicts["inconclusive"]
        assert claimed(headline, "could not be checked") == verdicts["not checked"] == unmade


def test_one_comparison():
    assert [view_of(verification([kind])).headline() for kind in COMPARISONS] == [
        "The evidence supports Ana as the author of t0",
        "The evidence supports someone other than Ana as the author of t0",
        "The evidence leans to Ana as the author of t0, but the verdict is 'inconclusive'",
        "The evidence leans to someone other than Ana as the author of t0, but the verdict is "
        "'inconclusive'",
        "The evidence does not show whether Ana wrote t0",
        "t0 lies within the range of Ana",
        "t0 lies outside the range of Ana",
        "t0 lies within the range of Ana, but that settles nothing",
        "t0 lies outside the range of Ana, but that settles nothing",
        "t0 could not be compared with Ana",
    ]


def test_links():
    for chances in mixes([0.95, 0.9, 0.89, 0.5, 0.49], [1, 2, 3]):
        pairs = tuple(Link(f"a{n}", f"b{n}", 3, 3, chance) for n, chance in enumerate(chances))
        result = LinkResult(
            pairs=(*pairs, Link("a0", "c", 0, 0, 0.01)),
            groups=tuple((p.first, p.second) for p in pairs if p.probability >= 0.9),
            accounts=("a0", "a1", "a2", "b0", "b1", "b2", "c"),
            **{"prior_odds": 0.01, "bounds": (-2, 4), "recognised": 1},
        )
        headline, answers = (
            view_of(result).headline(),
            Counter(r["answer"] for r in rows_of(result)),
        )
        if answers.keys() == {"not linked"}:
            assert headline == "No two of the 7 accounts can be linked"
            continue
        assert claimed(headline, f"linked in {answers['linked']} group") == 2 * answers["linked"]
        assert claimed(headline, "possibly") == 2 * answers["possible"]


def rolled(sections, windows, kinds=()):
    def spans(kinds):
        return tuple(
            Span(n, n + 1, *verdict_of(kind), verdict_of(kind)[1] or "Cy", 0.9, 0.1)
            for n, kind in enumerate(kinds)
        )

    changes = tuple(ChangePoint(1, None, None, "", 0, 2, kind, ("", "")) for kind in kinds)
    return RollingResult(
        **{"document": "t", "characters": 9, "window": 1, "step": 1, "scores": {}},
        **{"authors": tuple(ANSWERS[:3]), "closed_set": False, "calibrated": True},
        **dict.fromkeys(["parts", "milestones", "copies", "reference_scores", "divisions"], ()),
        change_points=changes,
        sections=spans(sections),
        windows=spans(windows),
    )


def test_rolling_counts_its_changes_by_kind():
    headline = view_of(rolled(ANSWERS[:4], ANSWERS, ["possible", "likely", "likely"])).headline()
    assert headline == "t shows 2 likely changes and 1 possible change of hand"


def test_rolling_does_not_deny_what_its_windows_show():
    for whole, windows in product(ANSWERS, mixes(ANSWERS, [3])):
        answers = {whole, *windows} - {"uncertain", "too_short"}
        headline = view_of(rolled([whole], windows)).headline()
        assert ("answer differs" in headline) == (len(answers) > 1)
    headline = view_of(rolled(ANSWERS[:1], [ANSWERS[0], "uncertain"])).headline()
    assert "nearest author differs in 1 of its 2 windows" in headline
    assert "no likely change" in view_of(rolled(["uncertain"], ["uncertain"] * 2)).headline()


def test_rolling_establishes_neither_one_hand_nor_a_possible_second():
    whole = view_of(rolled(ANSWERS[:1], ANSWERS[:1] * 2))
    assert whole.headline().endswith("but may still have several authors")
    assert "does not show that one person wrote all" in " ".join(whole.lead())
    for kind in ("possible", "likely"):
        lead = " ".join(view_of(rolled(ANSWERS[:2], ANSWERS, [kind])).lead())
        assert ("weak evidence" in lead) == (kind == "possible") and "wrote all" not in lead


def test_advice_fits_the_case():
    corpus = invented_corpus("ABCDE")
    known, reference = {"A": corpus.pop("A")}, corpus
    own, foreign = [invented_text(0, 9)], ["Он сказал, что придёт завтра утром. " * 30]

    def advice(texts, **options):
        return " ".join(whosehand.verify(known, texts, **options).summary())

    assert advice(own).count("other people") == 2 and advice(own).count("--reference") == 1
    assert "give texts by other people" in advice(own, method="threshold")
    assert "give texts" not in advice(own, method="threshold", reference=reference)
    refused = advice(foreign, reference=reference)
    assert "script" in refused and "other people" not in refused and "range" not in refused


def test_a_report_does_not_say_its_headline_twice():
    known = invented_corpus("ABC")
    texts = [invented_text(writer, 9, 900) for writer in (0, 1)]
    view = view_of(whosehand.rolling(known, ["".join(texts)]))
    assert view.summary()[0].startswith(view.headline())
    assert view.lead() == view.summary()[1:] and view.headline() not in " ".join(view.lead())


@pytest.mark.parametrize("method", ["delta", "cng"])
def test_a_method_without_probabilities_never_says_attributed(method):
    known, texts = invented_corpus("ABC"), [invented_text(writer, 9, 900) for writer in (0, 1)]
    known["A"].append(invented_text(1, 8))  # so that evaluation has a mistake to list
    answers = whosehand.attribute(known, texts, method=method)
    rolling = whosehand.rolling(known, ["".join(texts)], method=method)
    for result in (answers, rolling, whosehand.evaluate(known, method=method, no_curves=True)):
        tables = " ".join(table.to_text() for table in result.tables())
        assert "nearest only" in tables
        assert "attributed" not in " ".join(
            [tables, *result.summary(), *view_of(result).key_figures()]
        )
    assert answers.to_dict()["results"][0]["verdict"] == "attributed"


def test_many_answers_give_each_reason_whole_and_once():
    tie, low = "It is a tie between J. Smith and Di.", EvidentReason("Its probability is low.")
    ranking = Ranking(["J. Smith", "Di"], [2.0, 2.0], [0.5, 0.5])
    answers = tuple(
        Attribution(f"t{number}", "uncertain", None, reason, 0.1, None, 900, ranking)
        for number, reason in enumerate([tie, tie, "t2 is in Greek script.", low, low, low])
    )
    result = AttributionResult(
        results=answers, authors=("J. Smith", "Di"), closed_set=False, calibrated=True
    )
    assert result.summary()[1:-1] == [f"t0, t1: {tie}", "t2: It is in Greek script."]


def test_terms_are_explained_where_they_are_used():
    known, texts = invented_corpus("ABCDEF"), [invented_text(0, 9, 900)]
    for result in (whosehand.attribute(known, texts), whosehand.verify(known, texts)):
        for words in (" ".join(result.summary()), whosehand.report_html(result)):
            assert phrases.HELD_OUT in words and "times as likely" in words
    assert "times as likely" in " ".join(whosehand.link(known).summary())


def test_the_suspects_whom_the_evidence_clears_are_named():
    same, different = list(COMPARISONS)[:2]
    headline = view_of(verification([different, same, different], one_text=True)).headline()
    assert headline.endswith("A1 as the author of t. The evidence points away from A0 and A2")
