"""`check` and `clean`: looking over a corpus, and tidying it."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Unpack

from whosehand.api.options import CorpusOptions
from whosehand.cleaning import Recipe
from whosehand.corpus import Corpus
from whosehand.errors import OptionError
from whosehand.files import StrPath
from whosehand.reading import CorpusLike, describe, read_corpus
from whosehand.results.base import Run
from whosehand.results.corpora import (
    CheckedAuthor,
    CheckedText,
    CheckResult,
    CleanedText,
    CleanResult,
)


def check(corpus: CorpusLike, **options: Unpack[CorpusOptions]) -> CheckResult:
    """List what was read, and find what would bias a result.

    With `clean` or `remove`, the texts are checked as cleaning would leave them.
    """
    from whosehand.evidence.biases import bias_findings
    from whosehand.evidence.screening import KnownTexts

    recipe = Recipe.parse(options.get("clean"), options.get("remove"))
    read = _read(corpus, options)
    read = recipe.fit(read).apply(read)
    known = KnownTexts.of(read)
    findings = (*read.findings, *known.findings(read), *bias_findings(read))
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
    return CheckResult(
        authors=tuple(_authors(texts)),
        documents=texts,
        duplicates=tuple(tuple(known.ids[text] for text in texts) for texts in known.duplicates),
        findings=findings,
        run=Run(command="check", arguments=describe(corpus), options=options, inputs=read.sources),
    )


def clean(corpus: CorpusLike, output: StrPath, **options: Unpack[CorpusOptions]) -> CleanResult:
    """Write cleaned UTF-8 copies into `output`, which must be a new or empty folder.

    Without `clean` or `remove`, the "default" preset is used, which changes no spelling or script.
    """
    from whosehand.api.copies import refuse_unfit_folder, write_copies

    recipe = Recipe.parse(options.get("clean"), options.get("remove")) or Recipe.parse("default")
    arguments = describe(corpus)
    refuse_unfit_folder(Path(output), arguments)
    read = _read(corpus, options)
    recipe = recipe.fit(read)
    cleaned, changes = recipe.apply_and_list(read)
    paths = write_copies(cleaned, Path(output))
    return CleanResult(
        output=os.fspath(output),
        documents=tuple(
            CleanedText(old.id, old.author, str(path), len(old.text), len(text))
            for old, text, path in zip(read.documents, cleaned.texts, paths, strict=True)
        ),
        changes=tuple(changes),
        lines=recipe.lines,
        names=recipe.names,
        findings=cleaned.findings,
        run=Run(
            command="clean",
            arguments=arguments,
            options={"output": os.fspath(output), **options},
            settings={"steps": recipe.steps, "patterns": recipe.patterns},
            inputs=read.sources,
        ),
    )


def _read(corpus: CorpusLike, options: CorpusOptions) -> Corpus:
    if unknown := sorted(options.keys() - CorpusOptions.__optional_keys__):
        known = ", ".join(sorted(CorpusOptions.__optional_keys__))
        raise OptionError(f"There is no option {unknown[0]!r} here. Choose among {known}.")
    reading: dict[str, Any] = {k: v for k, v in options.items() if k not in ("clean", "remove")}
    return read_corpus(corpus, role="any", **reading)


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
