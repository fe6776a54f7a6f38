import numpy as np
import pandas
import pytest
from invented import invented_text

import whosehand
from whosehand.decisions.pairs import Likeness, guarded

TRAITS = {
    "capitals": str.upper,
    "soft hyphens": lambda text: text.replace("a", "a\xad"),
    "spaces before stops": lambda text: text.replace(".", " ."),
}


def rows(number=40):
    return [
        {
            "known": invented_text(writer, 0, 240),
            "questioned": invented_text(writer + 1000 * (writer % 2), 1, 240),
            "same": writer % 2 == 0,
        }
        for writer in range(100, 100 + number)
    ]


def verified(trait):
    """The suspect's own text, and then five by others."""
    known = {"A": [trait(invented_text(0, work, 240)) for work in range(2)]}
    asked = [trait(invented_text(writer, 9, 240)) for writer in range(6)]
    return whosehand.verify(known, asked, pairs=pandas.DataFrame(rows()))


@pytest.mark.parametrize("trait", TRAITS.values())
def test_a_shared_trait_makes_nobody_the_suspect(trait):
    own, *others = verified(trait).results
    assert "same" not in [other.verdict for other in others]
    assert own.score > max(other.score for other in others) + 1


def test_a_shared_misreading_withholds_every_verdict():
    result = verified(lambda text: text.replace("e", "c"))
    assert {answer.verdict for answer in result.results} == {"inconclusive"}
    assert "shared_damage" in {finding.code for finding in result.findings}


def test_the_trait_is_named():
    assert any("capitals" in finding.message for finding in verified(str.upper).findings)


def test_a_shared_trait_wins_no_pan_problem_without_labels(tmp_path):
    problems = rows(24)
    for problem in problems[1], problems[3]:
        problem |= {side: problem[side].upper() for side in ("known", "questioned")}
    lines = [{"id": n, "pair": [p["known"], p["questioned"]]} for n, p in enumerate(problems)]
    pandas.DataFrame(lines).to_json(tmp_path / "pairs.jsonl", orient="records", lines=True)
    whosehand.pan(tmp_path / "pairs.jsonl", tmp_path / "out")
    values = pandas.read_json(tmp_path / "out/answers.jsonl", lines=True)["value"]
    assert max(values[1], values[3]) < min(values[::2])


def test_the_surface_never_raises_a_score_and_lowers_it_within_a_limit():
    surface = np.array([-9, 1.5, 2, 3, 4, 40])
    assert guarded(np.full(6, 2.0), surface).tolist() == [0, 1.5, 2, 2, 2, 2]


def test_a_lead_is_the_lesser_of_those_over_both_sides_rivals():
    known, questioned = np.array([[1.0, 0]]), np.array([[0.8, 0.6]])
    rivals = np.array([[0, 1.0], [0, -1]]), np.array([[0.6, 0.8], [-0.2, 0]])
    # The cosine is 0.8. The questioned text has ±0.6 with rivals, and the known 0.2 ± 0.4.
    leads = Likeness(None, None, list(rivals)).leads(known, questioned)
    assert leads == pytest.approx(0.8 / 0.6 / 1.4826)
    assert Likeness(None, None, []).leads(known, questioned) == pytest.approx(0.8)
