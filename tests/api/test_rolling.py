import json

import pytest
from invented import invented_corpus, invented_text
from plays import invented_play

import whosehand
from whosehand.checks.left_out import DIALOGUE_REMEDY
from whosehand.errors import InputError, OptionError
from whosehand.present.views.rolling import RollingView

KNOWN = invented_corpus(["Ana", "Bo", "Cy"], words=1500)
PARTS = [invented_text(writer, 9 + place, 2500) + " " for place, writer in enumerate([0, 1, 0])]


@pytest.fixture(scope="module")
def model():
    return whosehand.train(KNOWN, method="delta")


def misses(result, parts):
    joins = [len("".join(parts[:count])) for count in range(1, len(parts))]
    return [abs(c.position - join) for c, join in zip(result.change_points, joins, strict=True)]


@pytest.mark.parametrize("method", ["auto", "cng"])
def test_joins_are_found_and_the_sections_named(method):
    result = whosehand.rolling(KNOWN, ["".join(PARTS)], method=method, closed_set=True)
    assert max(misses(result, PARTS)) < result.window / 2
    assert [section.best for section in result.sections] == ["Ana", "Bo", "Ana"]
    kinds = {change.kind for change in result.change_points}
    assert kinds == {"likely" if result.calibrated else "possible"}
    assert (result.sections[0].start, result.sections[-1].end) == (0, result.characters)
    assert json.loads(json.dumps(result.to_dict()))["change_points"][0]["after"] == "Bo"


def test_one_writers_text_has_no_change(model):
    result = whosehand.rolling(model, [PARTS[0] + PARTS[2]])
    assert not result.change_points
    assert "no likely change" in result.summary()[0]


def test_a_window_gets_the_answer_of_attribute(model, tmp_path):
    text = "".join(PARTS)
    model.save(tmp_path / "m.whm")
    result = whosehand.rolling(tmp_path / "m.whm", [text], window=3000, step=3000)
    answers = model.attribute([text[window.start : window.end] for window in result.windows])
    for place, (window, answer) in enumerate(zip(result.windows, answers.results, strict=True)):
        assert window.author == answer.author
        assert result.scores[window.best][place] == pytest.approx(answer.candidates[0].score)


def test_a_copied_passage_is_reported_once(model):
    result = whosehand.rolling(model, [PARTS[0] + KNOWN["Bo"][0] + " " + PARTS[2]])
    assert [finding.code for finding in result.findings].count("among_known") == 1


def test_windows_in_another_script_name_nobody():
    foreign = "Данас је цео дан падала киша, па смо остали код куће. " * 100
    result = whosehand.rolling(KNOWN, [PARTS[0] + foreign], method="cng")
    assert (result.windows[0].author, result.windows[-1].author) == ("Ana", None)
    assert "other_script" in [finding.code for finding in result.findings]


def test_a_text_that_cannot_be_scored_still_gets_a_report(model):
    result = whosehand.rolling(model, ["12 34 " * 500])
    assert {window.verdict for window in result.windows} == {"too_short"}
    assert set(whosehand.charts(result)) == {"rolling"}


@pytest.mark.parametrize(
    ("text", "options", "error", "message"),
    [
        (PARTS, {}, InputError, "one long text, not 3"),
        (["Too short."], {}, InputError, "needs 1,000"),
        (PARTS[:1], {"window": 50}, OptionError, "from 200 characters"),
        (PARTS[:1], {"window": 10**6}, OptionError, "from 200 characters"),
        (PARTS[:1], {"step": 0}, OptionError, "whole number"),
        (PARTS[:1], {"step": 1}, OptionError, "over 5,000 windows"),
        (PARTS[:1], {"n": 3}, OptionError, "saved model"),
    ],
)
def test_bad_requests_are_refused(model, text, options, error, message):
    with pytest.raises(error, match=message):
        whosehand.rolling(model, text, **options)


@pytest.fixture(scope="module")
def default():
    return whosehand.train(invented_corpus("ABCDEF", words=900))


def test_a_change_has_an_interval_and_its_passage(default):
    text = "".join(PARTS[:2])
    result = whosehand.rolling(default, [text])
    [change] = result.change_points
    assert change.earliest < len(PARTS[0]) < change.latest < change.earliest + 2 * result.window
    assert (change.kind, change.before, change.after) == ("likely", "A", "B")
    assert text[: change.position].endswith(change.passage[0])
    assert text[change.position :].startswith(change.passage[1])
    assert change.passage[1] in whosehand.report_html(result)


def test_a_hand_with_no_samples_is_found_and_not_named(default):
    for stranger in (7, 8, 9):
        result = whosehand.rolling(default, [PARTS[0] + invented_text(stranger, 0, 2500)])
        [change] = result.change_points
        assert change.earliest < len(PARTS[0]) < change.latest
        assert [section.author for section in result.sections] == ["A", None]
        assert all(section.best and section.probability for section in result.sections)


def test_the_nearest_to_an_unknown_hand_is_not_given_beside_the_change_without_a_chance(default):
    for stranger in (7, 8, 9):
        text = PARTS[0] + invented_text(stranger, 0, 2500)
        result = whosehand.rolling(default, [text], outsider_prior=0.99)
        assert result.sections[-1].probability < 0.03 and result.change_points[0].after is None


def test_two_candidates_show_a_change_even_if_neither_can_be_named():
    result = whosehand.rolling(invented_corpus("AB"), ["".join(PARTS[:2])])
    assert [(c.before, c.after) for c in result.change_points] == [("A", "B")]
    assert [row[3] for row in result.tables()[0].rows] == ["A", "B"]
    assert "probability" in result.tables()[0].columns


def test_one_author_and_a_reference_give_the_ratios_of_verify():
    others = invented_corpus("ABCDEFGH", words=900)
    known, text = {"A": others.pop("A")}, PARTS[0] + invented_text(20, 0, 2500)
    result = whosehand.rolling(known, [text], reference=others)
    assert [(c.before, c.after) for c in result.change_points] == [("A", None)]
    assert [section.author for section in result.sections] == ["A", None]
    model = whosehand.train(known, reference=others)
    assert whosehand.rolling(model, [text]).sections == result.sections
    verified = model.verify([text[s.start : s.end] for s in result.sections]).results
    for section, answer in zip(result.sections, verified, strict=True):
        assert section.log10_lr == pytest.approx(answer.log10_lr)
        assert section.probability == pytest.approx(answer.probability)
    assert set(whosehand.charts(result)) == {"rolling"}
    with pytest.raises(OptionError, match="give --reference"):
        whosehand.rolling(known, [text])
    with pytest.raises(OptionError, match="someone else"):
        whosehand.rolling(model, [text], closed_set=True)


@pytest.mark.parametrize("method", ["auto", "delta"])
def test_a_sample_cut_from_the_text_places_no_change(method):
    text = f"{KNOWN['Ana'][0]} xmilestone {PARTS[0]}{PARTS[2]}"
    result = whosehand.rolling(KNOWN, [text], method=method)
    assert not result.change_points
    assert result.milestones == (len(KNOWN["Ana"][0]) + 1,)
    assert [copy.name for copy in result.copies] == ["Ana/1"]
    assert "a" in [text.get_text() for text in whosehand.charts(result)["rolling"].axes[0].texts]


@pytest.mark.parametrize("method", ["auto", "delta"])
@pytest.mark.parametrize("rest", [PARTS[1], KNOWN["Bo"][0]], ids=["unseen", "known"])
def test_a_known_text_joined_to_another_hand_is_a_change(method, rest):
    parts = [f"{KNOWN['Ana'][0]} ", rest]
    result = whosehand.rolling(KNOWN, ["".join(parts)], method=method)
    assert max(misses(result, parts)) < result.window / 2
    assert [section.best for section in result.sections] == ["Ana", "Bo"]


@pytest.mark.parametrize("options", [{}, {"remove": ["ba"]}])
def test_a_play_is_reported_by_its_scenes(options, tmp_path):
    (path := tmp_path / "play.xml").write_text(invented_play([0, 0, 2]))
    result = whosehand.rolling(KNOWN, path, method="cng", **options)
    assert [part.best for part in result.parts] == ["Ana"] * 4 + ["Cy"] * 2
    [change] = result.change_points
    assert (change.part, change.position) == ("Act 3, scene 1", result.parts[4].start)
    spoken = whosehand.rolling(KNOWN, path, method="cng", by="speaker", **options)
    assert spoken.to_frame()["name"].tolist() == ["Anna", "b"]
    assert sum(part.characters for part in spoken.parts) == result.characters


@pytest.mark.parametrize(("marked", "unit"), [("scene", "scene"), ("passage", "act")])
def test_the_table_of_parts_is_headed_by_what_the_play_marks(marked, unit, tmp_path):
    play = invented_play([0, 2]).replace('type="scene"', f'type="{marked}"')
    (path := tmp_path / "play.xml").write_text(play)
    view = RollingView(whosehand.rolling(KNOWN, path, method="cng"))
    assert view.tables()[0].columns[0] == unit
    assert f"Each {unit}" in [section.title for section in view.sections()]


def test_the_interval_holds_the_join_of_the_roman_de_la_rose(corpora):
    folder = corpora / "roman-de-la-rose"
    result = whosehand.rolling(folder / "reference_set", folder / "test_set", step=20_000)
    join = result.milestones[1]
    [change] = result.change_points
    assert change.earliest <= join <= change.latest
    assert "Jean" not in [section.author for section in result.sections if section.start < join]
    bands = whosehand.charts(result)["rolling"].axes[1]
    bars = [path.get_extents() for bars in bands.collections for path in bars.get_paths()]
    thin = [(bar.x0, bar.x1) for bar in bars if bar.height == pytest.approx(0.18)]
    assert thin == [(s.start, s.end) for s in result.sections if not result.change_within(s)]


def test_unseen_novels_spliced_and_whole(corpora):
    folder = corpora / "english-novels"
    known = ["dickens_oliver", "dickens_bleak", "hardy_jude", "hardy_madding"]
    model = whosehand.train([folder / f"{name}.txt" for name in known])
    dickens, hardy = (
        (folder / f"{name}.txt").read_text("utf-8-sig")
        for name in ("dickens_expectations", "hardy_tess")
    )
    parts = [dickens[:70_000], hardy[:50_000], dickens[70_000:150_000]]
    result = whosehand.rolling(model, ["".join(parts)])
    assert max(misses(result, parts)) <= result.window
    assert not whosehand.rolling(model, [hardy]).change_points


@pytest.mark.parametrize("with_reference", [False, True])
def test_overruled_typography_is_told_once(with_reference):
    known = invented_corpus("ABCDEFG", words=400)
    known["A"] = [text.upper() for text in known["A"]]
    options = {"reference": known} if with_reference else {}
    candidates = {"A": known.pop("A")} if with_reference else known
    result = whosehand.rolling(candidates, [PARTS[1].upper()], **options)
    [finding] = (f for f in result.findings if f.code == "typography")
    assert "capitals, shared with A" in finding.message
    assert finding.documents == (result.document,)


def test_a_reason_that_names_the_stretch_is_given_whole(model):
    chat = "".join(f"{'Ann' if n % 2 else 'Bob'}: {PARTS[0][n * 60 :][:60]}\n" for n in range(99))
    result = whosehand.rolling(model, [chat])
    assert "take turns" in result.sections[0].reason
    assert result.sections[0].reason.endswith(DIALOGUE_REMEDY)


def test_a_change_from_an_early_james_to_trollope_is_likely(corpora):
    folder = corpora / "english-novels"
    known = "dickens_bleak dickens_expectations james_ambassadors james_muse trollope_angel"
    james, trollope = (
        (folder / f"{name}.txt").read_text("utf-8-sig")[:90_000]
        for name in ("james_hudson", "trollope_warden")
    )
    paths = [folder / f"{name}.txt" for name in [*known.split(), "trollope_phineas"]]
    [change] = whosehand.rolling(paths, [james + trollope], step=20_000).change_points
    assert (change.kind, change.before, change.after) == ("likely", "james", "trollope")
    assert change.earliest <= len(james) <= change.latest
