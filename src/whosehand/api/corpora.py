"""`check` and `clean`: looking over a corpus, and tidying it."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from whosehand.api.analysis import analysing
from whosehand.cleaning import Recipe
from whosehand.files import StrPath
from whosehand.options import documented
from whosehand.reading import CorpusLike, describe
from whosehand.reading.arguments import rereadable
from whosehand.results.corpora import (
    CheckedAuthor,
    CheckedText,
    CheckResult,
    CleanedText,
    CleanResult,
)
lazy from whosehand.api.copies import refuse_unfit_folder, write_copies
lazy from whosehand.checks.biases import corpus_findings
lazy from whosehand.checks.left_out import left_out_findings
lazy from whosehand.checks.screening import KnownTexts
lazy from whosehand.cleaning.own_words import Sieve, or_whole


@documented
def check(corpus: CorpusLike, **options: Any) -> CheckResult:
    """List what was read, and find what would bias a result.

    With `clean` or `remove`, the texts are checked as cleaning would leave them.
    """
    with analysing("check", options) as analysis:
        read = analysis.read_known(corpus, "any")
        own = Sieve.learn(read)[1]
        # Replies that quote one message are no copies of each other.
        compared, sifted = or_whole(own, read), own.documents
        known = KnownTexts.of(compared)
        findings = (*read.findings, *known.findings(compared), *corpus_findings(read, own))
        findings += tuple(left_out_findings(sifted, "", is_done=True))
    codes: dict[str, list[str]] = {}
    for finding in findings:
        for document in finding.documents:
            codes.setdefault(document, []).append(finding.code)
    texts = tuple(
        CheckedText(
            d.id, d.author, d.work, len(d.text), script, d.encoding, _by_use(codes.get(d.id, ()))
        )
        for d, script in zip(read.documents, known.scripts, strict=True)
    )
    result = CheckResult(
        authors=tuple(_authors(texts)),
        documents=texts,
        duplicates=tuple(tuple(known.ids[text] for text in texts) for texts in known.duplicates),
        left_out={document.id: document.left_out for document in sifted if document.left_out},
        findings=findings,
    )
    return analysis.finish(result)


@documented
def clean(corpus: CorpusLike, output: StrPath, **options: Any) -> CleanResult:
    """Write cleaned UTF-8 copies into `output`, which must be a new or empty folder.

    Without `clean` or `remove`, the "default" preset is used, which changes no spelling or script.
    """
    corpus = rereadable(corpus)
    refuse_unfit_folder(Path(output), describe(corpus))
    with analysing("clean", options, output=output) as analysis:
        read = analysis.read_raw(corpus, "any")
        recipe = analysis.recipe = (analysis.recipe or Recipe.parse("default")).fit(read)
        cleaned, changes = analysis.cleaned_and_listed(read)
    paths = write_copies(cleaned, Path(output))
    result = CleanResult(
        output=os.fspath(output),
        documents=tuple(
            CleanedText(old.id, old.author, str(path), len(old.text), len(text))
            for old, text, path in zip(read.documents, cleaned.texts, paths, strict=True)
        ),
        changes=tuple(changes),
        lines=recipe.lines,
        names=recipe.names,
        findings=cleaned.findings,
    )
    return analysis.finish(result, {"steps": recipe.steps, "patterns": recipe.patterns})


def _authors(texts: Iterable[CheckedText]) -> Iterator[CheckedAuthor]:
    grouped: dict[str | None, list[CheckedText]] = {}
    for text in texts:
        grouped.setdefault(text.author, []).append(text)
    for author, own in grouped.items():
        sizes = [text.characters for text in own]
        yield CheckedAuthor(
            author,
            works=len({text.work for text in own}),
            texts=len(own),
            characters=sum(sizes),
            shortest=min(sizes),
            scripts=_by_use(text.script for text in own),
            encodings=_by_use(text.encoding for text in own),
        )


def _by_use(values: Iterable[str | None]) -> tuple[str, ...]:
    """The distinct values, commonest first."""
    return tuple(value for value, _ in Counter(filter(None, values)).most_common())
