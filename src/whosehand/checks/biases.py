"""What would bias an answer without ruling one out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from whosehand.checks.left_out import DIALOGUE_REMEDY
from whosehand.checks.screening import is_empty, script_cleaning, script_remedy
from whosehand.checks.scripts import main_script, script_shares
from whosehand.checks.typography import is_of_spacing, layout_findings
from whosehand.cleaning.boilerplate import line_key, repeated_lines, without_gutenberg
from whosehand.cleaning.chat_logs import is_dialogue
from whosehand.cleaning.garbling import has_lost_letters
from whosehand.cleaning.markup import with_entities_decoded, without_tags
from whosehand.cleaning.names import own_names, without_names
from whosehand.corpus import Corpus, Document, Finding, Severity
from whosehand.progress import track
from whosehand.reading.spellings import loose_key, misspelt
from whosehand.wording import listed

_SHORT_BYTES = 250  # About 45 English words, or 80 Chinese characters.
_SECOND_SCRIPT = 0.25
_IMBALANCE = 10
_CHARACTERS_PER_FAULT = 2000
_END = 15_000
"""Characters at each end of a long text, where a name or a heading that recurs would stand."""

# What Windows-1252 and Windows-1250 show for the later bytes of a UTF-8 character.
_TRAIL = "[\x80-\xbf€‚ƒ„†‡ˆ‰Š‹ŒŽ‘•˜™š›œžŸˇ˘˛ľĽľŤť]"
_FAULTS = (
    ("\ufffd\x80-\x9f", ""),
    ("ÂÃÄÅÎÏÐÑ×ØÙĂĹ", _TRAIL),
    ("â", "€"),
    ("ã-é", f"(?!\xa0[»›]){_TRAIL}{{2}}"),
    ("à", f"[¤-¹]{_TRAIL}"),
    ("РС", "[°±µ»ѕІЂЃ‚][РС]"),  # UTF-8 read as Windows-1251
    ("в", "Ђ"),
    ("طظ", "[§¨©±³„†‡][طظ]"),  # UTF-8 read as Windows-1256
    ("À-ÿ", "[À-ÿ]{5}"),  # Cyrillic, Greek or Arabic read as Windows-1252
)
"""A first character, and what follows it. A pattern that opens with one class is searched fast."""
_GARBLED = "[{}](?:{})".format(
    "".join(first for first, _ in _FAULTS),
    "|".join(f"(?<=[{first}]){rest}" for first, rest in _FAULTS),
)

_SETTLED = {
    "gutenberg": "It was left out.",
    "markup": "Tags were left out, and entities decoded.",
    "repeated_lines": "Those that are long or habitual were left out.",
}


def bias_findings(corpus: Corpus, own: Corpus | None = None) -> list[Finding]:
    """Given the `own` words, a name or line that stands only in signatures or quotes is no bias."""
    checks = [_short, _garbled, _scripts, _names, _gutenberg, _repeats, _markup, _sizes]
    checks += [_dialogues, _alike_names, layout_findings]
    return [
        found
        for check in track(checks, "Checking", len(checks))
        for found in check(own if own and check in (_names, _repeats) else corpus)
    ]


def known_findings(corpus: Corpus, own: Corpus | None = None) -> list[Finding]:
    """For a method that reads only the writers' `own` words, some are notes, and some nothing."""
    found = bias_findings(corpus, own)
    return found if own is None else [_settled(f) for f in found if not is_of_spacing(f)]


def corpus_findings(corpus: Corpus, own: Corpus) -> list[Finding]:
    """Where no method has been chosen yet, what the default one ignores is only a note."""
    remedy = "The default method ignores it. For the others, even it out with --clean paragraphs."
    found = [
        replace(f, severity="note", remedy=remedy, cleaning=()) if is_of_spacing(f) else f
        for f in bias_findings(corpus, own)
    ]
    codes, only = {f.code for f in found}, "The default method does not read that part."
    whole = [*_names(corpus), *_repeats(corpus)] if own.texts != corpus.texts else []
    gone = (f for f in whole if f.code not in codes)
    return [*found, *(replace(f, severity="note", remedy=f"{only} {f.remedy}") for f in gone)]


def questioned_findings(corpus: Corpus, leaves_out: bool) -> list[Finding]:
    found = [*_garbled(corpus), *_gutenberg(corpus), *_markup(corpus)]
    return [_settled(finding) if leaves_out else finding for finding in found]


def _settled(finding: Finding) -> Finding:
    remedy = _SETTLED.get(finding.code)
    return replace(finding, severity="note", remedy=remedy, cleaning=()) if remedy else finding


def _about(
    documents: Sequence[Document],
    code: str,
    what: str,
    remedy: str,
    severity: Severity = "warning",
    cleaning: tuple[str, ...] = (),
) -> Iterator[Finding]:
    if ids := tuple(document.id for document in documents):
        yield Finding(code, severity, f"{what}: {listed(ids, 5)}.", remedy, ids, cleaning)


def _alike_names(corpus: Corpus) -> Iterator[Finding]:
    sets: dict[str, list[str]] = {}
    counts = Counter(document.author for document in corpus.documents)
    # Codes such as 1-2 and 2-1 do differ.
    texts = {name: n for name, n in counts.items() if name and not any(map(str.isdigit, name))}
    for name in texts:
        sets.setdefault(loose_key(name), []).append(name)
    groups = [*(names for names in sets.values() if names[1:]), *misspelt(texts)]
    if alike := [" and ".join(map(repr, names)) for names in groups]:
        message = f"Taken for different people, though their names are alike: {listed(alike)}."
        remedy = "If they are one person, give them one name, or they will be their own rival."
        yield Finding("similar_names", "warning", message, remedy)


def _ends(corpus: Corpus) -> Corpus:
    documents = (
        replace(d, text=f"{d.text[:_END]}\n{d.text[-_END:]}") if len(d.text) > 2 * _END else d
        for d in corpus.documents
    )
    return replace(corpus, documents=tuple(documents))


def _short(corpus: Corpus) -> Iterator[Finding]:
    short = [
        document
        for document in corpus.documents
        if len(document.text[:_SHORT_BYTES].encode()) < _SHORT_BYTES and not is_empty(document)
    ]
    remedy = "See that they are whole. Join an author's short texts, or add longer ones."
    return _about(short, "short_text", "Too short to show a style", remedy)


def _garbled(corpus: Corpus) -> Iterator[Finding]:
    garbled = [document for document in corpus.documents if _is_garbled(document.text)]
    remedy = "Give the right --encoding, or save them again as UTF-8 from the originals."
    return _about(garbled, "garbled", "Garbled, as if decoded in the wrong encoding", remedy)


def _is_garbled(text: str) -> bool:
    text = text[:50_000]
    if text.count("?") * 3 > len(text) > 20 or has_lost_letters(text):
        return True
    faults = 0 if text.isascii() else len(re.findall(_GARBLED, text))
    return faults >= 2 and faults * _CHARACTERS_PER_FAULT > len(text)


def _scripts(corpus: Corpus) -> Iterator[Finding]:
    scripts = list(map(main_script, corpus.texts))
    counts = Counter(filter(None, scripts))
    usual = max(counts, key=counts.__getitem__, default="")
    odd, mixed, seen = [], [], set(counts)
    for document, script in zip(corpus.documents, scripts, strict=True):
        shares = script_shares(document.text, 512)
        large = [name for name, share in shares.items() if share >= _SECOND_SCRIPT]
        seen.update(large)
        if script not in ("", usual):
            odd.append(document)
        elif len(large) > 1:
            mixed.append(document)
    others = listed([script for script in counts if script != usual])
    remedy, steps = script_remedy(seen), script_cleaning(seen)
    among = f"In {others} script, among {usual} texts"
    yield from _about(odd, "mixed_scripts", among, remedy, cleaning=steps)
    yield from _about(mixed, "mixed_scripts", "In two scripts at once", remedy, cleaning=steps)


def _names(corpus: Corpus) -> Iterator[Finding]:
    ends = _ends(corpus)
    authors, names = ends.by_author(), own_names(ends.texts_by_author())
    signed = [
        document
        for author, spellings in names.items()
        for document in authors[author]
        if without_names(document.text, tuple(sorted(spellings))) != document.text
    ]
    shown = listed([min(sorted(spellings), key=len) for spellings in names.values()], 3)
    what = f"The author's own name ({shown}) stands in"
    return _about(
        signed, "own_name", what, "Remove the names with --clean names.", cleaning=("names",)
    )


def _gutenberg(corpus: Corpus) -> Iterator[Finding]:
    wrapped = [d for d in corpus.documents if without_gutenberg(d.text) != d.text]
    remedy = "Remove it with --clean gutenberg."
    return _about(
        wrapped,
        "gutenberg",
        "Project Gutenberg's header or licence is in",
        remedy,
        cleaning=("gutenberg",),
    )


def _repeats(corpus: Corpus) -> Iterator[Finding]:
    repeating, example = [], ""
    for documents in _ends(corpus).by_author().values():
        # A short line, such as "Chapter 1", weighs too little to be worth a warning.
        if keys := {key for key in repeated_lines(d.text for d in documents) if len(key) >= 20}:
            example = example or min(keys)[:60]
            repeating += [d for d in documents if keys & set(map(line_key, d.text.split("\n")))]
    what = f'Lines that recur across one author\'s texts, such as "{example}", are in'
    remedy = "Remove them with --clean repeated-lines."
    yield from _about(repeating, "repeated_lines", what, remedy, cleaning=("repeated-lines",))


def _dialogues(corpus: Corpus) -> Iterator[Finding]:
    talks = [document for document in corpus.documents if is_dialogue(document.text)]
    return _about(talks, "dialogue", "Several people take turns to speak in", DIALOGUE_REMEDY)


def _markup(corpus: Corpus) -> Iterator[Finding]:
    marked = [
        document
        for document in corpus.documents
        if len(with_entities_decoded(without_tags(document.text))) < 0.98 * len(document.text)
    ]
    remedy = "Remove them with --clean tags,entities."
    return _about(
        marked, "markup", "HTML tags or entities are in", remedy, cleaning=("tags", "entities")
    )


def _sizes(corpus: Corpus) -> Iterator[Finding]:
    authors = corpus.by_author()
    sizes = {author: sum(len(d.text) for d in own) for author, own in authors.items()}
    if not sizes:
        return
    most = max(sizes, key=sizes.__getitem__)
    few = sorted((a for a in sizes if sizes[a] * _IMBALANCE < sizes[most]), key=sizes.__getitem__)
    yield from _about(
        [document for author in few for document in authors[author]],
        "imbalance",
        f"{most} has {sizes[most]:,} characters, over {_IMBALANCE} times as many as "
        f"{listed(few, 3)}. See",
        "Add texts by those who have least, and read each author's accuracy in `evaluate`.",
    )
    lone = [author for author, own in authors.items() if len({d.work for d in own}) == 1]
    yield from _about(
        [document for author in lone for document in authors[author]],
        "single_work",
        f"With one work only by {listed(lone, 3)}, style cannot be told from subject. See",
        "Add another work by each.",
        "note",
    )
