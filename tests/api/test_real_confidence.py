"""Confidence on real corpora: within its limits as tuned, and past them without a correction."""

import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import whosehand
from whosehand.calibration import tuning
from whosehand.calibration.metrics import cllr
from whosehand.decisions import attribute, kinds
from whosehand.features.passages import blocks


@cache
def suite(corpora, name):
    known, asked = (
        [
            (row["author"], row["text"])
            for row in map(json.loads, path.read_text("utf-8").split("\n")[:-1])
        ]
        for part in ("known", "questioned")
        for path in [corpora / "suites" / name / f"{part}.jsonl"]
    )
    by_author = {}
    for author, text in known:
        by_author.setdefault(author, []).append(text)
    return dict(sorted(by_author.items())), asked


@pytest.fixture
def switch(monkeypatch):
    """Sets constants. The scorer does not depend on them, so each corpus is fitted once."""
    fitted, fit, tuned = {}, attribute.fit_with_trials, tuning.TUNING

    def fit_once(method, training):
        key = tuple(training.texts)
        fitted[key] = fitted.get(key) or fit(method, training)
        return fitted[key]

    monkeypatch.setattr(attribute, "fit_with_trials", fit_once)
    return lambda **values: monkeypatch.setattr(tuning, "TUNING", replace(tuned, **values))


def answers(known, asked):
    results = whosehand.attribute(known, [text for _, text in asked]).results
    return list(zip(results, (author for author, _ in asked), strict=True))


def overconfidence(known, asked):
    best = [(r.candidates[0], author) for r, author in answers(known, asked) if r.candidates]
    return 100 * np.mean([c.probability - (c.author == author) for c, author in best])


def attributed(known, asked):
    return 100 * np.mean([r.verdict == "attributed" for r, _ in answers(known, asked)])


def cost(known, asked):
    results = whosehand.verify(known, [text for _, text in asked]).results
    same = np.array([asked[int(r.document.split()[-1]) - 1][0] == r.author for r in results])
    return cllr(np.array([r.log10_lr or 0 for r in results]), same)


def strangers(asked, known, most=100):
    others = [pair for pair in asked if pair[0] not in known]
    return others[:: len(others) // most + 1]


def test_few_works_leave_room_for_one_that_strays_and_clear_leads_are_not_raised(corpora, switch):
    case = suite(corpora, "arabic")
    assert overconfidence(*case) <= 8
    tuned = cost(*case)
    switch(stray_works=0)
    assert overconfidence(*case) > 8
    switch(saturation=np.inf)
    assert cost(*case) > tuned + 0.02


def test_holding_out_one_of_two_works_is_allowed_for(corpora, switch):
    case = suite(corpora, "english")
    assert abs(overconfidence(*case)) <= 14
    assert cost(*case) <= 0.5
    switch(scarcity=0)
    assert overconfidence(*case) < -14
    assert cost(*case) > 0.5


def test_halves_of_an_only_work_flatter_it(corpora, switch):
    known, asked = suite(corpora, "english")
    case = {author: texts[:1] for author, texts in known.items()}, asked
    assert overconfidence(*case) <= 3
    switch(halved_lead=1)
    assert overconfidence(*case) > 3


def test_outsiders_are_seldom_attributed(corpora):
    rates = []
    for name in ("serbian", "japanese", "blogs100", "enron"):
        known, asked = suite(corpora, name)
        half = dict(list(known.items())[::2])
        rates.append(attributed(half, strangers(asked, half)))
    assert max(rates) <= 12
    assert np.mean(rates) <= 8


def surprise(known, asked):
    """Mean bits lost on the right answer, be it an author or none of them."""
    chances = [
        {c.author: c.probability for c in result.candidates}.get(author, 0)
        if author in known
        else result.outsider_probability
        for result, author in answers(known, asked)
        if result.candidates
    ]
    return -np.mean(np.log2(np.maximum(chances, 0.001)))


def test_the_corrections_for_outsiders_each_earn_their_place(corpora, switch):
    known, asked = suite(corpora, "serbian")
    case = dict(list(known.items())[::3]), asked
    tuned = surprise(*case)
    switch(outsider_spread=0)
    assert surprise(*case) > tuned + 0.05
    switch(outsiders_named=1, fewest_outsiders=0)
    assert surprise(*case) > tuned + 0.1


@pytest.mark.parametrize(
    ("name", "off"), [("ccat50", {"outsiders_named": 1}), ("japanese", {"fewest_outsiders": 0})]
)
def test_each_floor_under_the_outsider_prior_spares_outsiders(corpora, switch, name, off):
    known, asked = suite(corpora, name)
    half = dict(list(known.items())[::2])
    case = half, strangers(asked, half, 200)
    tuned = attributed(*case)
    switch(**off)
    assert attributed(*case) > tuned + 1.5


def test_three_candidates_seldom_draw_in_outsiders(corpora):
    known, asked = suite(corpora, "serbian")
    trios = [dict(list(known.items())[first : first + 3]) for first in range(8)]
    assert np.mean([attributed(trio, strangers(asked, trio, 40)) for trio in trios]) <= 6


def test_a_blogger_among_four_journalists_is_seldom_framed(corpora):
    (news, _), (blogs, posts) = suite(corpora, "ccat50"), suite(corpora, "blogs100")
    journalists = {author: news[author][:8] for author in list(news)[:4]}
    cases = [journalists | {blogger: blogs[blogger]} for blogger in list(blogs)[:7]]
    assert np.mean([attributed(known, strangers(posts, known, 30)) for known in cases]) <= 6


def test_the_only_blogger_among_journalists_is_not_framed(corpora, switch):
    (news, _), (blogs, posts) = suite(corpora, "ccat50"), suite(corpora, "blogs100")
    blogger = next(iter(blogs))
    known = dict(list(news.items())[:15])
    known[blogger] = blogs[blogger]
    asked = strangers(posts, known, 60)
    assert attributed(known, asked) <= 10
    for closed_set, caution in ((False, "50%, as a precaution"), (True, "may be far too high")):
        result = whosehand.attribute(known, [text for _, text in asked], closed_set=closed_set)
        assert caution in " ".join(result.summary())
        rows = zip(result.results, result.tables()[0].rows, strict=True)
        doubted = [(answer, row) for answer, row in rows if answer.may_be_genre]
        assert doubted and all("genre" in answer.reason for answer, _ in doubted)
        alone = replace(result, results=(doubted[0][0],)).tables()[0].rows
        assert alone[0][0] == doubted[0][0].candidates[0].author
        shown = [*alone, *(row for _, row in doubted)]
        assert not any("%" in str(cell) for row in shown for cell in row)
    results = whosehand.verify(known, [text for _, text in asked], author=blogger).results
    assert np.mean([r.verdict == "same" for r in results]) <= 0.1
    assert any("genre, period or subject" in (r.reason or "") for r in results)
    switch(isolation=np.inf, remoteness=np.inf)
    assert attributed(known, asked) > 20


def accepted(known, asked, suspects):
    results = whosehand.verify(known, [text for _, text in asked]).results
    same = {r.document for r in results if r.verdict == "same" and r.author in suspects}
    return 100 * len(same) / len(asked)


def test_three_bloggers_among_journalists_are_measured_against_each_other(corpora, switch):
    (news, _), (blogs, posts) = suite(corpora, "ccat50"), suite(corpora, "blogs100")
    journalists = {author: texts[:10] for author, texts in list(news.items())[:15]}
    trios = [dict(list(blogs.items())[first : first + 3]) for first in (0, 3)]
    cases = [(journalists | trio, strangers(posts, trio, 60), trio) for trio in trios]
    switch(isolation=np.inf)
    discounted = np.mean([accepted(*case) for case in cases])
    switch(isolation=np.inf, crowding=0)
    assert discounted < np.mean([accepted(*case) for case in cases]) - 5


def test_the_only_mail_writer_among_bloggers_is_not_framed(corpora, switch):
    (blogs, _), (mail, letters) = suite(corpora, "blogs100"), suite(corpora, "enron")
    bloggers = dict(list(blogs.items())[:15])
    cases = [
        (bloggers | {sender: mail[sender]}, strangers(letters, [sender], 40), [sender])
        for sender in list(mail)[:6]
    ]
    assert np.mean([accepted(*case) for case in cases]) <= 10
    switch(isolation=np.inf)
    assert np.mean([accepted(*case) for case in cases]) > 40


def test_a_reference_of_blogs_does_not_frame_three_mail_writers(
    corpora, monkeypatch, switch, tmp_path
):
    (blogs, _), (mail, letters) = suite(corpora, "blogs100"), suite(corpora, "enron")
    suspects = {name: mail[name] for name in ("beck-s", "love-p", "nemec-g")}
    bloggers = dict(list(blogs.items())[60:75])
    colleagues = {name: mail[name] for name in list(mail)[3:11]}

    def same(reference, asked):
        whosehand.train(suspects, tmp_path / "model.whm", reference=reference)
        results = whosehand.verify(tmp_path / "model.whm", [text for _, text in asked]).results
        return sum(result.verdict == "same" for result in results)

    assert same(bloggers, strangers(letters, suspects)) == 0
    assert same(colleagues, [pair for pair in letters if pair[0] in suspects]) >= 6
    switch(isolation=99)  # which only the test of the group can pass
    assert same(bloggers, strangers(letters, suspects)) == 0
    monkeypatch.setattr(kinds, "_APART", np.inf)
    assert same(bloggers, strangers(letters, suspects)) >= 3


def test_an_odd_candidate_is_seen_though_all_the_works_have_one_length(corpora, switch):
    (news, _), (mail, letters) = suite(corpora, "ccat50"), suite(corpora, "enron")
    cases = []
    for sender in list(mail)[:4]:
        known = {author: texts[:12] for author, texts in list(news.items())[:15]}
        joined = {a: "\n\n".join(texts) for a, texts in (known | {sender: mail[sender]}).items()}
        even = {author: blocks(text, len(text) // 3000) for author, text in joined.items()}
        cases.append((even, strangers(letters, [sender], 40), [sender]))
    assert np.mean([accepted(*case) for case in cases]) <= 10
    switch(isolation=np.inf)
    assert np.mean([accepted(*case) for case in cases]) > 40


def test_strangers_fall_short_of_the_lead_of_the_only_novelist(corpora, switch):
    (blogs, _), (novels, passages) = suite(corpora, "blogs100"), suite(corpora, "english")
    known = dict(list(blogs.items())[:15]) | {"kipling": novels["kipling"]}
    joined = {author: "\n\n".join(texts) for author, texts in known.items()}
    even = {author: blocks(text, len(text) // 3000) for author, text in joined.items()}
    case = even, strangers(passages, known, 60)
    assert attributed(*case) <= 10 and accepted(*case, ["kipling"]) <= 10
    switch(shortfall_weight=0, steadiness_weight=0)
    assert accepted(*case, ["kipling"]) > 30


def test_strangers_bring_words_that_the_only_mail_writer_lacks(corpora, switch):
    (blogs, _), (mail, letters) = suite(corpora, "blogs100"), suite(corpora, "enron")
    known = dict(list(blogs.items())[:12]) | {"guzman-m": mail["guzman-m"]}
    case = known, strangers(letters, known)
    guarded = attributed(*case)  # among the hardest cases: about a quarter still pass
    assert attributed(known, [pair for pair in letters if pair[0] in known]) >= 75
    switch(novelty_weight=0, private_weight=0)
    assert guarded < 0.8 * attributed(*case)


def test_eight_journalists_among_bloggers_are_rivals_enough_for_each_other(corpora, switch):
    (blogs, _), (news, stories) = suite(corpora, "blogs100"), suite(corpora, "ccat50")
    journalists = {author: texts[:20] for author, texts in list(news.items())[:8]}
    case = dict(list(blogs.items())[:15]) | journalists, strangers(stories, list(news)[8:])
    guarded = attributed(*case)
    switch(isolation=np.inf, remoteness=np.inf)
    assert guarded >= 0.8 * attributed(*case) > 0


def test_honest_writers_are_seldom_called_different(corpora, switch):
    def denied():
        shares = []
        for name in ("enron", "blogs100"):
            known, asked = suite(corpora, name)
            handed_in = {author: [text for a, text in asked if a == author] for author in known}
            results = whosehand.verify(known, handed_in, claimed=True).results
            shares.append(100 * np.mean([r.verdict == "different" for r in results]))
        return np.mean(shares)

    tuned = denied()
    assert tuned <= 3
    switch(unrecognised=0)
    assert denied() > tuned


def test_chapters_given_as_works_do_not_clear_their_author(corpora, monkeypatch):
    known, asked = suite(corpora, "english")
    chapters = {author: blocks(texts[0], 8) for author, texts in list(known.items())[:5]}
    own = [pair for pair in asked if pair[0] in chapters]

    def cleared_denied_named():
        model, texts = whosehand.train(chapters), [text for _, text in own]
        verdicts = [result.verdict for result in model.attribute(texts).results]
        denied = [
            r.verdict == "different"
            for r in model.verify(texts).results
            if r.author == own[int(r.document.split()[-1]) - 1][0]
        ]
        return verdicts.count("none_of_these"), 100 * np.mean(denied), verdicts.count("attributed")

    cleared, denied, named = cleared_denied_named()
    assert cleared == 0 and denied <= 5
    assert "one_subject" in {finding.code for finding in whosehand.train(chapters).findings}
    monkeypatch.setattr(attribute, "on_a_new_subject", lambda _: None)
    unguarded = cleared_denied_named()
    assert unguarded[1] > 20 and unguarded[2] == named


def test_joining_an_authors_files_does_not_make_them_of_another_kind(corpora):
    known, asked = suite(corpora, "serbian")
    apart, joined = [], []
    for author, texts in list(known.items())[:4]:
        own = [pair for pair in asked if pair[0] == author]
        halves = ["\n\n".join(texts[:5]), "\n\n".join(texts[5:])]
        apart.append(attributed(known, own))
        joined.append(attributed(known | {author: halves}, own))
    assert np.mean(joined) >= np.mean(apart) / 2 > 0


def test_two_news_stories_among_mail_do_not_draw_in_other_journalists(corpora, switch):
    (mail, _), (news, stories) = suite(corpora, "enron"), suite(corpora, "ccat50")
    known = dict(list(mail.items())[:15])
    sender, (journalist, written) = next(iter(known)), next(iter(news.items()))
    known[sender] = known[sender] + written[:2]
    case = known, strangers(stories, [journalist], 60), [sender]
    assert accepted(*case) <= 10
    switch(remoteness=np.inf, isolation=np.inf, foreignness=np.inf)
    assert accepted(*case) > 20


def test_a_true_author_with_one_text_is_not_denied(corpora, switch):
    known, asked = suite(corpora, "enron")
    reference = {author: texts[:10] for author, texts in list(known.items())[:12]}

    def real_and_claimed():
        results = [
            result
            for suspect in list(known)[12:20]
            for own in [[text for author, text in asked if author == suspect]]
            for result in whosehand.verify(
                {suspect: known[suspect][:1]}, own, reference=reference
            ).results
        ]
        rates = [
            (r.verdict == "different", r.validation.metrics.true_rejected)
            for r in results
            if r.validation
        ]
        return 100 * np.mean(rates, axis=0)

    real, claimed = real_and_claimed()
    assert real <= 5
    assert claimed == pytest.approx(real, abs=3)
    switch(amount_power=0)
    assert real_and_claimed()[0] > 5


def federalist(corpora, author):
    folder = corpora / "federalist/known" / author
    return [path.read_text("utf-8") for path in sorted(folder.iterdir())]


def test_political_essays_are_not_given_to_a_novelist(corpora, switch):
    known = {}
    authors = "barclay braddon cbronte collins dickens eliot gaskell haggard james lytton morris"
    for author in [*authors.split(), "thackeray", "ward"]:
        paths = sorted((corpora / "english-novels").glob(f"{author}_*"))[:2]
        known[author] = [path.read_text("utf-8-sig")[30_000:60_000] for path in paths]
    asked = [("Hamilton", text) for text in federalist(corpora, "Hamilton")[::2]]
    assert attributed(known, asked) <= 10
    switch(foreignness=np.inf)
    assert attributed(known, asked) > 40


def test_a_candidate_with_two_works_does_not_lose_their_texts_to_one_with_twelve(corpora):
    papers = federalist(corpora, "Hamilton")
    known = {"Hamilton": [papers.pop(15), papers.pop(2)]}
    known["Madison"] = federalist(corpora, "Madison")[:12]
    results = whosehand.attribute(known, papers, closed_set=True).results
    assert sum(result.candidates[0].author == "Madison" for result in results) > 15
    assert sum(result.author == "Madison" for result in results) <= 2


def test_a_closed_set_says_when_it_names_someone_against_the_ratio(corpora):
    known, asked = suite(corpora, "serbian")
    few = dict(list(known.items())[:3])
    results = whosehand.attribute(few, [text for _, text in asked], closed_set=True).results
    named = [result for result in results if result.author]
    against = [bool(10**result.log10_lr <= 0.5) for result in named]
    assert any(against) and ["--closed-set" in (r.reason or "") for r in named] == against
    assert all(result.held_out_accuracy <= 1 for result in named)
