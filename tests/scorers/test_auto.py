import textwrap

import numpy as np
import pytest
from invented import invented_corpus, invented_text

from whosehand.scorers.auto import Auto
from whosehand.scorers.ridge import pieces
from whosehand.trials.training import Training
from whosehand.trials.works import Work, works_by_author

KNOWN = invented_corpus("ABCDEF")
ASKED = [invented_text(writer, 9, 300) for writer in range(6)]


def fitted(known, **settings):
    return Auto(**settings).fit(Training.of_authors(known))


@pytest.fixture(scope="module")
def scorer():
    return fitted(KNOWN)


def test_fitting_again_gives_the_same_scores_with_or_without_trials(scorer):
    again, _ = Auto().fit_with_trials(Training.of_authors(KNOWN))
    assert scorer.scores(ASKED).argmax(axis=1).tolist() == list(range(6))
    assert np.array_equal(again.scores(ASKED), scorer.scores(ASKED))


def test_a_score_does_not_depend_on_the_other_questioned_texts(scorer):
    together = scorer.scores(["猫 ΩΩ", *ASKED, "", ASKED[0] * 9])[1:7]
    assert np.array_equal(together, np.vstack([scorer.scores([text]) for text in ASKED]))


def test_hard_wrapping_changes_nothing(scorer):
    def wrapped(text):
        return textwrap.indent(textwrap.fill(text, 41), "    ")

    rewrapped = fitted(KNOWN | {"B": list(map(wrapped, KNOWN["B"]))})
    assert np.array_equal(rewrapped.scores(list(map(wrapped, ASKED))), scorer.scores(ASKED))


def test_nor_does_it_in_a_script_without_spaces():
    han = {ord("a") + i: 0x4E00 + i for i in range(26)} | {ord(" "): None}
    known = {a: [text.lower().translate(han) for text in own] for a, own in KNOWN.items()}
    asked = [text.lower().translate(han) for text in ASKED]

    def wrapped(texts):
        return [textwrap.indent(textwrap.fill(text, 20), "    ") for text in texts]

    scores = fitted(known).scores(asked)
    assert scores.argmax(axis=1).tolist() == list(range(6))
    rewrapped = fitted({author: wrapped(own) for author, own in known.items()})
    assert np.array_equal(rewrapped.scores(wrapped(asked)), scores)


def test_many_tiny_texts_keep_their_own_rows(scorer):
    scores = scorer.scores(["ba"] * 70_000 + ASKED[:1])
    assert np.array_equal(scores[-1], scorer.scores(ASKED[:1])[0])


def test_fifty_works_against_two():
    known = {
        "A": [invented_text(0, w, 150) for w in range(50)],
        "B": [invented_text(1, w, 150) for w in range(2)],
    }
    asked = [invented_text(writer, 100 + work, 100) for writer in (0, 1) for work in range(10)]
    assert fitted(known).scores(asked).argmax(axis=1).tolist() == [0] * 10 + [1] * 10


def test_panels_keep_authors_in_order_and_explain_across_each_other(monkeypatch):
    monkeypatch.setattr(pieces, "MOST_AUTHORS", 3)
    scorer, trials = Auto().fit_with_trials(Training.of_authors(KNOWN))
    scores = scorer.scores(ASKED)
    panels = scorer.scorers[0].panels
    assert len(panels) == 2
    assert scores.argmax(axis=1).tolist() == list(range(6))
    assert (
        trials.by_length()[-1].scores.argmax(axis=1) == trials.by_length()[-1].probes.truth
    ).all()
    first, second = (int(panel.authors[0]) for panel in panels)
    total = sum(part.amounts.sum() for part in scorer.contributions(ASKED[0], first, second))
    assert total == pytest.approx(scores[0, first] - scores[0, second], abs=1e-3)


def test_topic_masking_hides_uncommon_words():
    commoner = " ".join(f"w{first}{second}" for first in "abcdef" for second in "abcdef")
    known = {author: [*own, commoner] for author, own in KNOWN.items()}
    known["A"][0] += " zebra zebra tapir tapir"
    scorer = fitted(known, topic_masked=True)
    one, other = scorer.scores([f"{ASKED[1]} zebra.", f"{ASKED[1]} tapir."])
    assert np.array_equal(one, other)


def test_trials_do_not_find_an_author_where_there_is_none():
    """Each work has habits of its own, so only a leak from the held-out work could beat chance."""
    known = {str(a): [invented_text(10 * a + w, 0) for w in range(6)] for a in range(8)}
    _, trials = Auto().fit_with_trials(Training.of_authors(known))
    assert (trials.scores.argmax(axis=1) == trials.probes.truth).mean() < 0.25


def test_chapters_join_and_an_only_work_is_halved():
    training = Training.of(["aa", "bb", "cc", "dddd"], "AAAB", np.array([0, 1, 0, 2]))
    assert works_by_author(training) == [
        [Work("aa cc", 0), Work("bb", 1)],
        [Work("dd", 2, 0), Work("dd", 2, 1)],
    ]


def test_many_short_works_are_bundled_and_not_dropped():
    training = Training.of(["x" * 50] * 5000 + ["y"], "A" * 5000 + "B")
    authors = works_by_author(pieces.bundled(training))
    assert len(authors[0]) <= 1500
    cut = pieces.Cutting.suited_to(authors).pieces(authors)
    assert sum(text.count("x") for text in cut.texts) == 250_000


def test_folds_hold_out_whole_works_and_never_a_whole_author():
    training = Training.of(list("abcdef"), "AAABBC", np.array([0, 0, 1, 2, 3, 4]))
    assert [mask.nonzero()[0].tolist() for mask in training.folds(5)] == [[0, 1, 3], [2, 4]]


def test_much_text_is_all_learned_from_in_few_rows(monkeypatch):
    """Only the last piece of each work is in its author's style."""
    monkeypatch.setattr(pieces, "ENOUGH_BAGS", 1)
    monkeypatch.setattr(pieces, "_ROUND_CHARACTERS", 60_000)
    known = {
        str(a): [f"{invented_text(99, 2 * a + w, 5000)} {invented_text(a, w, 350)}" for w in (0, 1)]
        for a in range(3)
    }
    authors = works_by_author(Training.of_authors(known))
    cut = pieces.Cutting.suited_to(authors).pieces(authors)
    assert len(cut.rounds) > 1 and len(cut.labels) < len(cut.texts) / 2
    assert sum(map(len, cut.texts)) == sum(len(text) for own in known.values() for text in own)
    assert fitted(known).scores(ASKED[:3]).argmax(axis=1).tolist() == [0, 1, 2]


def test_scores_are_smooth_in_the_length(scorer):
    scores = scorer.scores([ASKED[0][:length] for length in range(30, 1200, 5)])
    assert np.abs(np.diff(scores[:, 0])).max() < 1.5
    assert scores[-1, 0] > scores[0, 0]


def test_one_word_that_was_seen_once_is_enough_to_score():
    scorer = fitted({a: [f"{own[0]} {'ξ' * (a == 'C')}", *own[1:]] for a, own in KNOWN.items()})
    seen, unseen = scorer.scorers[0].scores(["ξ", "ψ"])
    assert seen.argmax() == 2 and np.isnan(unseen).all()
