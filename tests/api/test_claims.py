import pytest
from invented import invented_corpus, invented_text

import whosehand
from whosehand.api.claims import claims_of, unknown_claim
from whosehand.corpus import Corpus, Document
from whosehand.present import view_of
from whosehand.reading import read_corpus

NAMES = ["Ana", "Ana Ilić", "Bo", "Mary-Jo", "Will", "4711"]
KNOWN = invented_corpus(NAMES, works=4, words=300)
BY = {name: invented_text(writer, 12, 300) for writer, name in enumerate(NAMES)}


@pytest.fixture(scope="module")
def model():
    return whosehand.train(KNOWN)


@pytest.mark.parametrize(
    ("name", "claim"),
    [
        ("new/Bo.docx", "Bo"),
        ("new/bo_essay.txt", "Bo"),
        ("new/bo-final.txt", "Bo"),
        ("new/Essay 2 - Bo.pdf", "Bo"),
        ("new/Bo (1).docx", "Bo"),
        ("new/4711_essay.txt", "4711"),
        ("new/Mary-Jo.txt", "Mary-Jo"),
        ("new/ana_ilić_essay.txt", "Ana Ilić"),
        ("new/Ilić, Ana.txt", "Ana Ilić"),
        ("new/Ana Ilić_8123_assignsubmission_file_/essay.docx", "Ana Ilić"),
        ("new/Bo/Will.txt", "Bo"),
        ("new/Zed_Reply to Will.txt", ""),
        ("new/Ana Smith.txt", ""),
        ("new/Bo_Will.txt", ""),
    ],
)
def test_a_name_or_folder_claims_an_author(name, claim):
    asked = Corpus(tuple(Document(id, "", None, id) for id in (name, "new/other.txt")))
    assert claims_of(asked, NAMES) == [claim, ""]


def test_each_text_meets_its_own_author_and_the_doubtful_come_first(model):
    asked = {"ana": [BY["Ana"]], "Zed": [BY["Bo"]], "Bo": [BY["Will"]], "Will": [""]}
    result = model.verify(asked, claimed=True)
    assert [(r.author, r.verdict) for r in result.results] == [
        ("Bo", "different"),
        ("Zed", "inconclusive"),
        ("Will", "inconclusive"),
        ("Ana", "same"),
    ]
    assert "no known texts" in result.results[1].reason and result.results[1].score is None
    alone = model.verify([BY["Will"]], author="Bo").results[0]
    assert result.results[0].log10_lr == pytest.approx(alone.log10_lr)
    assert "labels_unused" not in [finding.code for finding in result.findings]


def test_copies_are_not_buried(model):
    asked = {"Bo": [BY["Will"]], "Will": [BY["Will"]], "Ana": KNOWN["Bo"][:1]}
    result = model.verify(asked, claimed=True)
    assert [r.author for r in result.results] == ["Ana", "Bo", "Will"]
    assert "copy" in result.results[0].reason
    assert view_of(result).headline().startswith("Of 3 texts, 1 repeats a known text")
    assert result.summary()[0].startswith("Ana/1 against Ana: copy.")
    assert result.tables()[0].rows[0][2] == "copy"
    assert [f.documents for f in result.findings if f.code == "shared_text"] == [("Bo/1", "Will/1")]
    remarks = [row[-1].rpartition(". ")[2] for row in result.tables()[0].rows[1:]]
    assert [remark.partition(" with ")[2] for remark in remarks] == ["Will/1 (Will)", "Bo/1 (Bo)"]
    assert any(line.startswith("2 texts share passages") for line in result.summary())
    assert result.to_frame()["shares_with"].tolist()[1:] == ["Will/1", "Bo/1"]


def test_two_who_draw_on_one_source_are_named(model):
    source = invented_text(7, 3, 300)[: len(BY["Ana"]) // 3]
    asked = {name: [f"{BY[name]} {source * (name != 'Will')}"] for name in ("Ana", "Bo", "Will")}
    results = model.verify(asked, claimed=True).results
    assert {r.author: r.shares_with for r in results} == {
        "Ana": ("Bo/1",),
        "Bo": ("Ana/1",),
        "Will": (),
    }


def test_three_of_a_class_who_share_a_source_are_named_and_still_weighed(model):
    source = invented_text(7, 3, 300)[: len(BY["Ana"]) // 3]
    asked = {name: [f"{BY[name]} {source * (at < 3)}"] for at, name in enumerate(NAMES)}
    result = model.verify(asked, claimed=True)
    assert {r.author for r in result.results if len(r.shares_with) == 2} == set(NAMES[:3])
    assert "set_passage" not in {finding.code for finding in result.findings}


def test_a_prompt_in_every_essay_accuses_nobody_and_can_be_removed():
    prompt = f"Discuss {invented_text(4, 30, 200)} Finis."
    essays = BY | {"Bo": invented_text(4, 13, 300)}
    asked = {name: [f"{prompt}\n\n{text}"] for name, text in essays.items()}
    result = whosehand.verify(KNOWN, asked, claimed=True)
    assert "different" not in {r.verdict for r in result.results}
    [held, *_] = [r for r in result.results if "prompt" in (r.reason or "")]
    alone = whosehand.verify(KNOWN, asked[held.author], author=held.author)
    assert alone.results[0].verdict == "different" and held.log10_lr is None
    result = whosehand.verify(KNOWN, asked, claimed=True, remove=["(?s)Discuss.*?Finis"])
    assert [r.author for r in result.results if r.verdict == "different"] == ["Bo"]


def test_one_text_under_every_name_is_weighed_for_each(model):
    results = model.verify({name: [BY["Bo"]] for name in NAMES}, claimed=True).results
    assert [r.author for r in results if r.verdict == "same"] == ["Bo"]


def test_a_few_lines_of_ones_own_do_not_clear_a_copy(model):
    padded = f"{BY['Bo'][:600]}\n\n{KNOWN['Will'][1]}"
    quoting = f"{BY['Ana']}\n\n{KNOWN['Will'][1][:500]}"
    asked = {"Ana": [quoting], "Bo": [padded], "4711": [BY["Will"]]}
    result = model.verify(asked, claimed=True)
    copy, borrower, _ = result.results
    assert (copy.author, copy.verdict, copy.log10_lr) == ("Bo", "inconclusive", None)
    assert (copy.copy_of, borrower.copy_of) == ("Will/2", None)
    assert [answer.to_json()["copy_of"] for answer in (copy, borrower)] == ["Will/2", None]
    assert [row[2] for row in result.tables()[0].rows] == ["copy", "same", "different"]
    for answer in (copy, borrower):
        assert "% of its text from Will/2, by Will" in answer.reason


def test_rules_of_asterisks_round_a_copy_are_no_words_of_its_own(model):
    framed = "\n\n".join(["* " * 60, KNOWN["Will"][1], "* " * 60])
    (answer,) = model.verify({"Bo": [framed]}, claimed=True).results
    assert answer.reason.startswith("Bo/1 is a copy of Will/2")


def test_rates_are_said_to_be_for_even_odds(model):
    even, long = (model.verify([BY["Bo"]], author="Bo", prior_odds=odds) for odds in (1, 1e-4))
    assert (even.results[0].verdict, long.results[0].verdict) == ("same", "inconclusive")
    for words in ("rates are for even odds", "From these prior odds no text could get 'same'"):
        assert words in " ".join(long.summary()) and words not in " ".join(even.summary())


def test_a_class_too_small_to_doubt_anyone_is_told_so():
    known = {name: KNOWN[name][:1] for name in NAMES[:3]}
    summary = whosehand.verify(known, {"Bo": [BY["Will"]]}, claimed=True).summary()
    assert "clears nobody" in " ".join(summary)


def test_a_report_names_no_classmate(model):
    report = whosehand.report_html(model.verify({"Bo": [BY["Will"]]}, claimed=True, explain=True))
    assert "no proof of cheating" in report and "Will" not in report


def test_a_sheet_and_a_folder_claim_alike(model, tmp_path):
    (tmp_path / "new.csv").write_text(f"pupil,text\nBo,{BY['Will']}\nAna,{BY['Ana']}\n", "utf-8")
    for label, text in (("Bo", BY["Will"]), ("Ana", BY["Ana"])):
        (tmp_path / "new").mkdir(exist_ok=True)
        (tmp_path / "new" / f"essayBy{label}.txt").write_text(text, "utf-8")
    for asked, options in [
        ("new.csv", {"author_column": "pupil"}),
        ("new", {"label_pattern": "essayBy{author}"}),
    ]:
        results = model.verify(tmp_path / asked, claimed=True, **options).results
        assert [(r.author, r.verdict) for r in results] == [("Bo", "different"), ("Ana", "same")]


def test_no_row_is_hidden(model):
    asked = {"Bo": [invented_text(2, 100 + work, 48) for work in range(210)]}
    assert len(model.verify(asked, claimed=True).tables()[0].rows) == 210


def test_unused_labels_are_mentioned(model):
    def remedies(asked):
        return [f.remedy for f in model.verify(asked).findings if f.code == "labels_unused"]

    assert "--claimed" in remedies({"Bo": [BY["Will"]]})[0]
    assert remedies([BY["Will"]]) == []


@pytest.mark.parametrize(
    ("asked", "options", "words"),
    [
        ([BY["Bo"]], {}, "none is"),
        ({"Zed": [BY["Bo"]]}, {}, "Their labels are Zed"),
        ({"Bo": [BY["Bo"]]}, {"author": "Bo"}, "Leave --author out"),
        ({"Bo": [BY["Bo"]]}, {"top": 2}, "Leave --top out"),
    ],
)
def test_what_would_be_ignored_is_refused(model, asked, options, words):
    with pytest.raises(whosehand.OptionError, match=words):
        model.verify(asked, claimed=True, **options)


def test_a_warning_names_no_classmate():
    known = KNOWN | {"Will": [text.upper() for text in KNOWN["Will"]]}
    model, shouted = whosehand.train(known), BY["Ana"].upper()
    assert "Will" not in str(model.verify({"Bo": [shouted]}, claimed=True).findings)
    assert "shared with Will" in str(model.verify({"Will": [shouted]}, claimed=True).findings)


def test_a_row_gives_the_gist_and_the_sentence_gives_the_remedy(model):
    result = model.verify({"Ana": [BY["Ana"]], "Mary-Joe": [BY["Mary-Jo"]]}, claimed=True)
    assert result.tables()[0].rows[0][-1] == "It is labelled with someone who has no known texts"
    assert "Is it Mary-Jo, misspelt?" in " ".join(result.summary())


def test_a_claim_needs_no_accents_unless_they_tell_two_people_apart():
    typed = ["Ana Ilic", "Finn O'Hara", "Jose", "José", "Lee, Kim"]
    asked = read_corpus({name: ["Some words."] for name in typed}, role="questioned")
    known = ["Ana Ilić", "Finn O’Hara", "Jose", "José", "Kim Lee", "Lee Kim"]
    assert claims_of(asked, known) == [*known[:4], "Lee, Kim"]


@pytest.mark.parametrize("name", ["ilićana_LATE_12_345_essay.docx", "AnaIlic_essay.docx"])
def test_a_name_that_is_run_together(name):
    assert claims_of(Corpus((Document(name, "", None, name),)), NAMES) == ["Ana Ilić"]


def test_a_note_in_place_of_an_essay_is_not_checked(model):
    result = model.verify({"Bo": [BY["Will"][:40]], "Will": [BY["Will"]]}, claimed=True)
    note = next(answer for answer in result.results if answer.author == "Bo")
    assert note.log10_lr is None and "too short" in note.reason
    assert [row[2] for row in result.tables()[0].rows] == ["not checked", "same"]


def test_a_label_that_fits_two_spellings_is_not_called_unknown():
    said = unknown_claim("ILIC, Ana", ["Ilić, Ana", "Ana Ilic", "Bo"])
    assert "several known authors: Ilić, Ana; Ana Ilic." in said
