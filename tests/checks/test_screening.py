from dataclasses import replace

from gibberish import corpus_of, in_script, prose

from whosehand.checks.screening import KnownTexts
from whosehand.corpus import Corpus

KNOWN = corpus_of(a=[prose(1), prose(2)], b=[prose(3)])


def codes(known, *texts):
    screened = KnownTexts.of(known).screen(corpus_of(questioned=texts))
    return [[finding.code for finding in findings] for findings in screened]


def known_findings(corpus):
    return KnownTexts.of(corpus).findings(corpus)


def cyrillic(seed, characters=2000):
    return in_script(prose(seed, characters), "а")


def test_each_questioned_text_gets_its_own_findings():
    texts = [prose(9), prose(3)[300:1500], cyrillic(9), prose(9, 1200) + cyrillic(8, 800), ""]
    assert codes(KNOWN, *texts) == [[], ["among_known"], ["other_script"], ["mixed_scripts"], []]


def test_findings_name_the_copy_and_the_remedy():
    known = KnownTexts.of(KNOWN)
    questioned = corpus_of(questioned=[prose(3), cyrillic(9), in_script(prose(9), "ა")])
    [copy], [serbian], [georgian] = known.screen(questioned)
    assert copy.documents == ("questioned0", "b0")
    assert "--clean serbian" in serbian.remedy
    assert "Georgian" in georgian.message and "serbian" not in georgian.remedy


def test_candidates_who_write_in_different_scripts():
    known = corpus_of(a=[prose(1)], b=[prose(2)], c=[cyrillic(3)])
    assert codes(known, prose(9), cyrillic(9)) == [["uneven_scripts"], ["other_script"]]
    both = corpus_of(a=[prose(1), cyrillic(2)], b=[prose(3), cyrillic(4)])
    assert codes(both, prose(9), cyrillic(9)) == [[], []]


def test_works_merge_chapters_with_copies():
    corpus = corpus_of(a=[prose(1), prose(2), prose(3), "So. " + prose(2)], b=[prose(4)])
    works = ["book", "book", "essay", "reprint", "book"]
    corpus = Corpus(tuple(replace(d, work=w) for d, w in zip(corpus.documents, works, strict=True)))
    known = KnownTexts.of(corpus)
    assert known.works(corpus).tolist() == [0, 0, 1, 0, 2]
    assert [(f.code, f.documents) for f in known.findings(corpus)] == [
        ("near_duplicates", ("a1", "a3"))
    ]


def test_empty_texts_and_one_text_under_two_authors():
    assert known_findings(KNOWN) == []
    findings = known_findings(corpus_of(a=[prose(1), " \n"], b=[prose(1), ""]))
    named = {finding.code: finding.documents for finding in findings}
    assert named["empty_text"] == ("a1", "b1")
    assert named["shared_text"] == ("a0", "b0")
