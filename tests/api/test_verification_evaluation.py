import numpy as np
import pytest
from invented import invented_corpus, invented_text
from sklearn.metrics import roc_auc_score

import whosehand

KNOWN = invented_corpus("ABCD", words=240)
# Short, so that there are errors to count. Z is an outsider.
TEST = {name: [invented_text(n, 9 + i, 36) for i in range(4)] for n, name in enumerate("ABCDZ")}


def test_the_evaluation_measures_what_verify_answers():
    found = whosehand.evaluate(KNOWN, test=TEST, task="verify").to_dict()
    answers = whosehand.verify(KNOWN, TEST).results
    same = np.array([answer.document[0] == answer.author for answer in answers])
    accepted = np.array([answer.verdict == "same" for answer in answers])
    assert (found["same_trials"], found["different_trials"]) == (16, 64)
    assert found["auc"] == pytest.approx(roc_auc_score(same, [a.log10_lr for a in answers]))
    assert found["true_accepted"] == accepted[same].mean()
    assert found["others_accepted"] == accepted[~same].mean()
    assert {"eer", "c_at_1", "f05u", "brier", "cllr", "min_cllr"} <= found.keys()


@pytest.mark.parametrize("given", [{"test": TEST}, {}, {"test": TEST, "threshold_from": TEST}])
def test_each_cell_of_the_grid_is_that_evaluation(given):
    grid = whosehand.grid(KNOWN, task="verify", position="initial,final", n=2, L=[10, 40], **given)
    assert [(c.position, c.L) for c in grid.cells][1:3] == [("initial", 40), ("final", 10)]
    for cell in grid.cells:
        options = {"position": cell.position, "n": 2, "L": cell.L, **given}
        metrics = whosehand.evaluate(KNOWN, method="threshold", **options).metrics
        assert (cell.accuracy, cell.true_accepted, cell.others_rejected) == pytest.approx(
            (metrics.accuracy, metrics.true_accepted, metrics.others_rejected)
        )


def test_one_author_is_evaluated_against_held_out_reference_writers():
    reference = [invented_text(writer, 0, 240) for writer in range(1, 13)]
    metrics = whosehand.evaluate({"A": KNOWN["A"]}, task="verify", reference=reference).metrics
    assert (metrics.same_trials, metrics.different_trials) == (3, 12)
    assert metrics.auc > 0.9


def test_what_cannot_be_measured_is_refused():
    with pytest.raises(whosehand.InputError, match="by someone else"):
        whosehand.evaluate({"A": KNOWN["A"]}, method="threshold")
    with pytest.raises(whosehand.InputError, match="No work can be held out"):
        whosehand.evaluate(invented_corpus("AB", works=1), task="verify")
    with pytest.raises(whosehand.OptionError, match="would ignore --closed-set"):
        whosehand.evaluate(KNOWN, task="verify", closed_set=True)
    with pytest.raises(whosehand.OptionError, match="several positions"):
        whosehand.grid(KNOWN, position="initial,final")


@pytest.mark.parametrize("works", [2, 3, 7])
def test_the_papers_protocol_never_rejects_a_true_author(works):
    result = whosehand.reproduce("positional", invented_corpus("ABC", works, words=120))
    by_protocol = {p: [c for c in result.cells if c.protocol == p] for p in ("paper", "held-out")}
    assert [table.title.split(":")[0] for table in result.tables()] == [
        f"Table {number}" for number in (2, 3, 4, 5, 7, 8, 9, 10)
    ]
    assert {cell.true_accepted for cell in by_protocol["paper"]} == {1}
    assert min(cell.true_accepted for cell in by_protocol["held-out"]) < 1
    for cell in result.cells:
        assert cell.accuracy == pytest.approx((cell.true_accepted + 2 * cell.others_rejected) / 3)


def test_the_default_halves_the_error_of_a_threshold_on_serbian_posts(corpora):
    known, test = (corpora / "suites/serbian" / f"{part}.jsonl" for part in ("known", "questioned"))
    auto, threshold = (
        whosehand.evaluate(known, test=test, task="verify", method=method).metrics
        for method in ("auto", "threshold")
    )
    assert auto.eer < threshold.eer / 2
    assert auto.cllr < 0.3
    assert auto.others_accepted < 0.01
