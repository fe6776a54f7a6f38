import csv
import json

import pytest
from invented import invented_corpus, invented_text
from sklearn.metrics import f1_score, roc_auc_score

import whosehand
from whosehand import InputError, OptionError
from whosehand.api.pairs import sampled
from whosehand.evaluation import problems as answering
from whosehand.evaluation.pan import attribution_score, verification_scores


def invented_problems(first, number=24):
    """Name, known texts, questioned text, and whether they have one author."""
    return [
        (
            f"EN{writer}",
            [invented_text(writer, work, 180) for work in range(2)],
            invented_text(writer + 1000 * (writer % 2), 5, 180),
            writer % 2 == 0,
        )
        for writer in range(first, first + number)
    ]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode("utf-8"))


def as_folders(root, problems):
    for name, known, questioned, _ in problems:
        for number, text in enumerate(known, 1):
            write(root / name / f"known{number:02}.txt", text)
        write(root / name / "unknown.txt", "\ufeff" + questioned)
    write(root / "truth.txt", "\ufeff" + "".join(f"{p[0]} {'NY'[p[3]]}\r\n" for p in problems))
    return root


def as_pairs(root, problems):
    pairs = [{"id": name, "pair": [known[0], text]} for name, known, text, _ in problems]
    truth = [{"id": name, "same": same} for name, *_, same in problems]
    for name, rows in [("pairs", pairs), ("truth", truth)]:
        write(root / f"{name}.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    return root


def as_attribution(root):
    folder, authors = root / "problem1", ["cand1", "cand2", "cand3", "cand4"]
    for author, texts in invented_corpus(authors, words=300).items():
        for number, text in enumerate(texts):
            write(folder / author / f"known{number}.txt", text)
    truth = {f"unknown{n}.txt": name for n, name in enumerate([*authors, "<UNK>"])}
    for writer, name in enumerate(truth):
        write(folder / "unknown" / name, invented_text(writer, 9, 300))
    info = {"unknown-folder": "unknown", "candidate-authors": [{"author-name": a} for a in authors]}
    rows = [{"unknown-text": text, "true-author": author} for text, author in truth.items()]
    write(root / "collection-info.json", json.dumps([{"problem-name": "problem1"}]))
    write(folder / "problem-info.json", json.dumps(info))
    write(folder / "ground-truth.json", json.dumps({"ground_truth": rows}))
    return truth


@pytest.mark.parametrize("trained", [True, False])
@pytest.mark.parametrize("form", [as_folders, as_pairs])
def test_verification_is_answered_without_the_truth(form, trained, tmp_path):
    problems = invented_problems(0)
    dataset = form(tmp_path / "test", problems)
    train = form(tmp_path / "train", invented_problems(100)) if trained else None
    scored = whosehand.pan(dataset, tmp_path / "first", train=train)
    next(dataset.glob("truth.*")).unlink()
    blind = whosehand.pan(dataset, tmp_path / "second", train=train)
    first, second = (next((tmp_path / name).iterdir()) for name in ("first", "second"))
    lines = first.read_text("utf-8").splitlines()
    if form is as_pairs:
        answers = {row["id"]: row["value"] for row in map(json.loads, lines)}
    else:
        answers = {name: float(value) for name, value in map(str.split, lines)}
    auc = roc_auc_score([p[3] for p in problems], [answers[p[0]] for p in problems])
    assert first.name == ("answers.jsonl" if form is as_pairs else "answers.txt")
    assert (first.read_bytes(), blind.scores) == (second.read_bytes(), {})
    assert scored.scores["auc"] == pytest.approx(auc)
    assert auc > 0.95
    assert scored.scores["c_at_1"] > 0.75


def test_a_problem_never_learns_from_one_that_shares_a_text(tmp_path, monkeypatch):
    problems = invented_problems(0, 30)
    problems[29] = (*problems[29][:2], problems[0][1][0], False)
    fold_answers, calibrated, folds = answering._fold_answers, answering.calibrated, []

    def recording_fold(training, asked):
        folds.append({text for problem in asked for text in problem.texts})
        return fold_answers(training, asked)

    def checking(pairs):
        assert folds[-1].isdisjoint(text for pair in pairs for text in pair.texts)
        return calibrated(pairs)

    monkeypatch.setattr(answering, "_fold_answers", recording_fold)
    monkeypatch.setattr(answering, "calibrated", checking)
    dataset = as_folders(tmp_path / "both", problems)
    assert whosehand.pan(dataset, tmp_path / "out", train=dataset, jobs=1).answers == 30
    assert len(folds) == answering.FOLDS


def test_attribution_names_candidates_or_nobody(tmp_path):
    truth = as_attribution(tmp_path / "set")
    for closed_set in (False, True):
        result = whosehand.pan(tmp_path / "set", tmp_path / "out", closed_set=closed_set)
        rows = json.loads((tmp_path / "out" / "answers-problem1.json").read_text("utf-8"))
        answers = {row["unknown-text"]: row["predicted-author"] for row in rows}
        assert (answers == truth) != closed_set
        assert ("<UNK>" in answers.values()) != closed_set
        assert result.scores["macro_f1"] == pytest.approx((3 + 2 / 3) / 4 if closed_set else 1)


def test_official_scores_worked_by_hand():
    truth, answers = ["a", "a", "b", "<UNK>", "b"], ["a", "<UNK>", "c", "a", "b"]
    assert attribution_score(dict(enumerate(answers)), dict(enumerate(truth))) == pytest.approx(
        f1_score(truth, answers, labels=["a", "b"], average="macro")
    )
    same = dict(zip("vwxyz", [True, True, True, False, False], strict=True))
    values = {"v": 0.9, "w": 0.2, "y": 0.6, "z": 0.1}
    expected = {"auc": 4 / 6, "c_at_1": 0.48, "f05u": 1.25 / 2.75, "f1": 0.5}
    expected["brier_complement"] = 1 - (0.01 + 0.64 + 0.25 + 0.36 + 0.01) / 5
    expected["overall"] = sum(expected.values()) / 5
    expected["overall_2020"] = of_four = (4 / 6 + 0.48 + 1.25 / 2.75 + 0.5) / 4
    assert verification_scores(values, same, 2021) == pytest.approx(expected)
    assert verification_scores(values, same, 2020)["overall"] == pytest.approx(of_four)
    assert verification_scores(values, same, 2014)["final_score"] == pytest.approx(0.32)
    earliest = verification_scores(values, same, 2013)
    assert [earliest[name] for name in ("precision", "recall", "f1")] == [2 / 4, 2 / 5, 4 / 9]


@pytest.mark.parametrize(
    ("folder", "first", "year"), [("set", 10, None), ("pan13-test", 100, None), ("set", 100, 2013)]
)
def test_the_answers_of_2013_have_a_verdict(folder, first, year, tmp_path):
    dataset = as_folders(tmp_path / folder, invented_problems(first, 8))
    for _ in range(2):
        assert "precision" in whosehand.pan(dataset, tmp_path / "out", year=year).scores
    rows = [line.split() for line in (tmp_path / "out/answers.txt").read_text().splitlines()]
    assert len(rows) == 8
    for _, verdict, score in rows:
        assert verdict == "N-Y"[(float(score) >= 0.5) + (float(score) > 0.5)]
    with pytest.raises(OptionError, match="2013 to 2015"):
        whosehand.pan(dataset, tmp_path / "out", year=2020)


def test_labelled_pairs_calibrate_verify_in_any_form(tmp_path):
    problems = invented_problems(100, 40)
    with (tmp_path / "pairs.csv").open("w", newline="", encoding="utf-8") as stream:
        rows = [(known[0], text, "yes" if same else "no") for _, known, text, same in problems]
        csv.writer(stream).writerows([("Known", "Questioned", "Same"), *rows])
    known, asked = invented_corpus("A"), [invented_text(0, 9, 180), invented_text(1, 9, 180)]
    whosehand.train(known, tmp_path / "m.whm", pairs=as_pairs(tmp_path / "pan", problems))
    table = whosehand.verify(known, asked, pairs=tmp_path / "pairs.csv")
    saved = whosehand.verify(tmp_path / "m.whm", asked)
    assert [r.verdict for r in table.results] == ["same", "different"]
    assert [r.score for r in saved.results] == pytest.approx([r.score for r in table.results])
    assert table.validations[0].metrics.same_trials == 20
    copied = whosehand.verify(known, [problems[0][2]], pairs=tmp_path / "pairs.csv")
    assert copied.validations[0].metrics.same_trials == 19


def test_a_large_set_of_pairs_is_sampled_evenly():
    kept = sampled(range(10_000), 1000)
    assert 500 <= len(kept) <= 1000
    assert sum(kept) / len(kept) == pytest.approx(5000, rel=0.02)
    assert sum(number % 2 for number in kept) / len(kept) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"notes.txt": "x"}, "not a PAN dataset"),
        ({"en/pairs.jsonl": ""}, "holds datasets: en"),
        ({"pairs.jsonl": "{"}, "pairs.jsonl is damaged"),
        ({"pairs.jsonl": '{"id": 1, "pair": ["one"]}'}, "Line 1"),
        ({"pairs.jsonl": '{"id": 1, "pair": ["one", "two"]}'}, "5 are needed"),
        ({"P1/unknown.txt": "x"}, "known01.txt"),
        ({"collection-info.json": '[{"problem-name": "../x"}]'}, "plain name"),
        ({"collection-info.json": '[{"problem-name": "x"}]'}, "problem-info.json does not exist"),
    ],
)
def test_a_bad_dataset_is_named_and_nothing_is_written(files, words, tmp_path):
    for name, text in files.items():
        write(tmp_path / "set" / name, text)
    with pytest.raises(InputError, match=words):
        whosehand.pan(tmp_path / "set", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_options_that_would_be_ignored_are_refused(tmp_path):
    as_attribution(tmp_path / "set")
    pairs = as_pairs(tmp_path / "pairs", invented_problems(0, 2))
    with pytest.raises(OptionError, match="--train"):
        whosehand.pan(tmp_path / "set", tmp_path / "out", train=pairs)
    with pytest.raises(OptionError, match="--closed-set"):
        whosehand.pan(pairs, tmp_path / "out", closed_set=True)
