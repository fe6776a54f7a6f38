import json

import pytest
from gibberish import in_script, prose
from invented import invented_corpus, invented_text

import whosehand
from whosehand import InputError, ModelError, OptionError
from whosehand.cli.main import main

KNOWN = invented_corpus("ABCDEF", works=4, words=300)
ALONE = {"A": KNOWN["A"]}
OTHERS = {name: texts for name, texts in KNOWN.items() if name != "A"}
BY_A, BY_B, BY_OUTSIDER = (invented_text(writer, 12, 300) for writer in (0, 1, 50))


def figures(result):
    return [(r.author, r.verdict, r.score, r.log10_lr, r.threshold) for r in result.results]


def approximately(result):
    return [pytest.approx(row, abs=1e-4) for row in figures(result)]


def accepted(result):
    return [(r.document, r.author) for r in result.results if r.verdict == "same"]


@pytest.fixture(scope="module")
def model():
    return whosehand.train(KNOWN)


def test_true_authors_are_accepted_and_an_outsider_is_not(model):
    result = model.verify([BY_A, BY_B, BY_OUTSIDER])
    assert accepted(result) == [("text 1", "A"), ("text 2", "B")]
    assert sum(r.verdict == "different" for r in result.results) >= 12
    for r in result.results:
        lower, upper = r.validation.bounds
        assert lower <= r.log10_lr <= upper
        assert r.probability == pytest.approx(1 / (1 + 10**-r.log10_lr))
    assert "does not prove" in result.summary()[-1]
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["validations"][0]["metrics"]


def test_a_default_model_attributes_as_the_texts_do(model):
    direct, saved = whosehand.attribute(KNOWN, [BY_A]), model.attribute([BY_A])
    ours, theirs = (
        [r.outsider_probability, *r.candidates.scores, *r.candidates.probabilities]
        for r in (saved.results[0], direct.results[0])
    )
    assert ours == pytest.approx(theirs, abs=1e-4)


@pytest.mark.parametrize(
    ("known", "options"),
    [
        (KNOWN, {}),
        (KNOWN, {"method": "threshold"}),
        (KNOWN, {"method": "impostors"}),
        (ALONE, {"reference": OTHERS}),
    ],
)
def test_results_depend_on_neither_saving_nor_other_texts(known, options, tmp_path):
    whosehand.train(known, tmp_path / "m.whm", **options)
    direct = whosehand.verify(known, [BY_A], **options)
    together = whosehand.verify(tmp_path / "m.whm", [BY_A, BY_B[:400], BY_OUTSIDER * 2])
    assert figures(together)[: len(known)] == approximately(direct)
    assert direct.results[0].author == "A"
    assert direct.results[0].score > 0
    assert BY_A[:40].encode() not in (tmp_path / "m.whm").read_bytes()


def test_one_author_is_answered_as_among_all(model):
    assert figures(whosehand.verify(KNOWN, [BY_A], author="a")) == approximately(
        model.verify([BY_A], top=1)
    )


def test_prior_odds_change_the_probability_and_not_the_ratio(model):
    even, doubtful = (model.verify([BY_A], author="A", prior_odds=p).results[0] for p in (1, 1e-3))
    odds = 10**even.log10_lr * 1e-3
    assert doubtful.log10_lr == even.log10_lr
    assert doubtful.probability == pytest.approx(odds / (1 + odds))
    assert (even.verdict, doubtful.verdict) == ("same", "inconclusive")


def test_an_unlabelled_reference_serves_one_author():
    reference = [invented_text(writer, work, 300) for writer in range(1, 11) for work in range(3)]
    strangers = [invented_text(writer, 0, 300) for writer in range(50, 60)]
    result = whosehand.verify(ALONE, [BY_A, *strangers], reference=reference)
    assert accepted(result) == [("text 1", "A")]
    assert "30 reference works" in result.population
    lumped = whosehand.verify(ALONE, [BY_A, *strangers], reference={"others": reference})
    assert figures(lumped) == approximately(result)


def test_one_known_work_gives_a_ratio_with_a_warning():
    known = invented_corpus("ABCD", works=1, words=1200)
    result = whosehand.verify(known, [BY_A, BY_B], author="A")
    assert result.results[0].log10_lr > 0 > result.results[1].log10_lr
    assert "single_works" in [finding.code for finding in result.findings]


def test_two_authors_accuse_no_outsider():
    strangers = [invented_text(writer, 0, 300) for writer in range(50, 70)]
    result = whosehand.verify({name: KNOWN[name] for name in "AB"}, [BY_A, *strangers])
    assert result.results[0].log10_lr > 0 > result.results[1].log10_lr
    assert [pair for pair in accepted(result) if pair[0] != "text 1"] == []


def test_a_shared_genre_is_not_taken_for_the_author():
    def in_genre(text):
        return text.replace(".", " ba ba de ko.")

    known = {"A": [in_genre(text) for text in KNOWN["A"]]}
    strangers = [in_genre(invented_text(writer, 0, 300)) for writer in range(50, 60)]
    assert accepted(whosehand.verify(known, strangers, reference=OTHERS)) == []


@pytest.mark.parametrize("method", ["auto", "impostors"])
def test_without_a_reference_only_the_own_range_is_shown(method):
    near, far = whosehand.verify(ALONE, [BY_A, BY_B], method=method).results
    assert near.distance < near.threshold < far.distance
    for result in (near, far):
        assert (result.verdict, result.log10_lr) == ("inconclusive", None)
        assert "--reference" in result.reason


def test_copies_and_foreign_texts_are_left_out_of_the_reference():
    clean = whosehand.verify(ALONE, [BY_A], reference=OTHERS)
    foreign = [in_script(BY_B, "а"), prose(1)]
    tainted = {**OTHERS, "X": [KNOWN["A"][0], BY_A, *foreign], "a": [invented_text(0, 20)]}
    result = whosehand.verify(ALONE, [BY_A, BY_OUTSIDER], reference=tainted)
    assert figures(result)[:1] == approximately(clean)
    assert figures(result)[1:] == approximately(
        whosehand.verify(ALONE, [BY_OUTSIDER], reference=tainted)
    )
    assert sum(finding.code == "reference_left_out" for finding in result.findings) == 4


def test_a_model_gives_no_verdict_on_its_own_reference():
    result = whosehand.train(ALONE, reference=OTHERS).verify([KNOWN["B"][0]]).results[0]
    assert (result.verdict, result.log10_lr) == ("inconclusive", None)


@pytest.mark.parametrize("method", ["auto", "threshold", "impostors"])
def test_texts_that_cannot_be_compared_get_a_reason_and_no_figures(method):
    texts = {"empty": "", "script": in_script(BY_A, "а"), "language": prose(2)}
    result = whosehand.verify(KNOWN, list(texts.values()), method=method, author="A")
    for word, r in zip(texts, result.results, strict=True):
        assert (r.verdict, r.score, r.log10_lr, r.distance) == ("inconclusive", None, None, None)
        assert word in r.reason


def test_a_very_short_text_gets_a_ratio_but_no_verdict(model):
    short, whole = model.verify([BY_A[:60], BY_A], author="A").results
    assert (short.verdict, whole.verdict) == ("inconclusive", "same")
    assert "too short" in short.reason
    assert 0 < short.log10_lr < whole.log10_lr


def test_many_comparisons_are_cut_for_the_terminal_only(model):
    result = model.verify([invented_text(n % 6, 100 + n, 48) for n in range(50)])
    assert len(result.tables()[0].rows) == 50
    assert len(result.to_frame()) == 300


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"author": "Z"}, OptionError, "not among the known authors"),
        ({"prior_odds": 0}, OptionError, "above 0"),
        ({"prior_odds": float("nan")}, OptionError, "above 0"),
        ({"prior_odds": 2, "method": "threshold"}, OptionError, "no probability"),
        ({"n": 3}, OptionError, "or threshold"),
        ({"threshold_from": KNOWN}, OptionError, "--threshold-from"),
        ({"method": "svm"}, OptionError, "threshold, impostors"),
        ({"pairs": "x", "reference": OTHERS}, OptionError, "--pairs"),
        ({"pairs": "missing.csv"}, InputError, "missing.csv"),
    ],
)
def test_bad_options_are_named(options, error, words):
    with pytest.raises(error, match=words):
        whosehand.verify(KNOWN, [BY_A], **options)


def test_a_model_says_what_it_cannot_do(model):
    with pytest.raises(ModelError, match="cannot verify"):
        whosehand.train(KNOWN, method="cng").verify([BY_A])
    with pytest.raises(ModelError, match="cannot attribute"):
        whosehand.train(KNOWN, method="threshold").attribute([BY_A])
    with pytest.raises(OptionError, match="--reference would be ignored"):
        whosehand.verify(model, [BY_A], reference=OTHERS)
    with pytest.raises(OptionError, match="would ignore --author"):
        whosehand.train(KNOWN, task="attribute", author="A")


def test_the_command_reads_odds_as_people_write_them(model, tmp_path, capsys):
    model.save(tmp_path / "m.whm")
    (tmp_path / "q.txt").write_text(BY_A, encoding="utf-8")
    paths = [str(tmp_path / "m.whm"), str(tmp_path / "q.txt")]
    assert main(["verify", *paths, "--prior-odds", "1:100", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["prior_odds"] == 0.01
    assert main(["verify", *paths, "--prior-odds", "1:0"]) == 2
