import pytest
from invented import invented_corpus, invented_text
from pandas import DataFrame

import whosehand
from whosehand import InputError

KNOWN = invented_corpus("ABC", works=4)
SHORT = {a: [invented_text(w, 20 + i, 4) for i in range(12)] for w, a in enumerate("ABC")}


def test_held_out_works_with_curves():
    result = whosehand.evaluate(KNOWN)
    assert (result.accuracy, result.macro_f1, result.texts) == (1, 1, 12)
    assert result.confusion["B"] == {"A": 0, "B": 4, "C": 0}
    assert [point.characters for point in result.by_questioned_length][:4] == [250, 500, 1000, 2000]
    assert result.by_known_length[0].characters < result.by_known_length[-1].characters
    assert sum(claims.texts for claims in result.reliability) == 12


def test_near_duplicates_are_held_out_together():
    """Works share no habits here, so only a copy left in training could give a right answer."""
    works = {a: [invented_text(10 * i + w, 0) for w in range(4)] for i, a in enumerate("ABCDEF")}
    doubled = {
        a: [text for work in own for text in (work, work + " Be.")] for a, own in works.items()
    }
    assert whosehand.evaluate(doubled, method="cng", no_curves=True).accuracy < 0.5


def test_one_work_each_cannot_be_evaluated():
    with pytest.raises(InputError, match="--test"):
        whosehand.evaluate(invented_corpus("AB", works=1))


def test_a_test_author_must_be_known():
    with pytest.raises(InputError, match="no known text: Z"):
        whosehand.evaluate(KNOWN, test={"Z": ["text"]}, method="cng")


@pytest.mark.parametrize("options", [{}, {"distance": "cng-union"}, {"position": "initial"}])
def test_each_grid_cell_equals_an_evaluation(options):
    grid = whosehand.grid(KNOWN, test=SHORT, n=[2, 3], L=[5, 40], by_authors=True, **options)
    assert len({cell.accuracy for cell in grid.cells}) > 1
    for part, authors in zip(grid.by_authors, ("AB", "ABC"), strict=True):
        known, test = ({a: corpus[a] for a in authors} for corpus in (KNOWN, SHORT))
        for cell in part.cells:
            settings = {"method": "cng", "n": cell.n, "L": cell.L, **options}
            assert (
                cell.accuracy
                == whosehand.evaluate(known, test=test, no_curves=True, **settings).accuracy
            )


def test_profile_and_compare_by_hand():
    [profile] = whosehand.profile(["banana"], n=2, L=2).to_dict()["profiles"]
    assert profile["ngrams"] == [
        {"ngram": "an", "count": 2, "frequency": 0.4},
        {"ngram": "na", "count": 2, "frequency": 0.4},
    ]
    distances = whosehand.compare(["aab", "ac"], n=1, distance="euclidean").distances
    assert distances[0] == pytest.approx([0, 1 / 36 + 1 / 9 + 1 / 4])
    assert distances[1] == pytest.approx(distances[0][::-1])


@pytest.mark.parametrize("held_out", [True, False])
def test_the_texts_that_it_got_wrong_are_named(held_out):
    def rows(numbers):
        return [
            {"id": f"{a}{n}", "author": a, "text": invented_text(w, n)}
            for w, a in enumerate("ABC")
            for n in numbers
        ]

    empty = {"id": "empty", "author": "A", "text": " "}
    stray = {"id": "stray", "author": "A", "text": invented_text(2, 50)}
    if held_out:
        result = whosehand.evaluate(DataFrame([empty, *rows(range(8)), stray]), method="cng")
    else:
        test = DataFrame([*rows([9]), stray])
        result = whosehand.evaluate(DataFrame(rows(range(8))), test=test, method="cng")
    assert len(result.mistakes) == round(result.texts * (1 - result.accuracy))
    assert ("stray", "A", "C") in [(m.document, m.author, m.predicted) for m in result.mistakes]
    assert "stray" in result.tables()[-1].to_text() and "stray" in whosehand.report_html(result)
