"""What every public function does around its own work: options, reading, and the record."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from whosehand.api.own_words import Findings, OwnWords
from whosehand.blas import held_throughout
from whosehand.cleaning import Recipe
from whosehand.corpus import Corpus, Finding, Source
from whosehand.errors import MISFITS, InputError, ModelError, OptionError, WhosehandError
from whosehand.options import COMMANDS, check, flag, options_of
from whosehand.options.kinds import WORDS
from whosehand.parallel import workers
from whosehand.reading import CorpusLike, Role, describe, read_corpus
from whosehand.reading.arguments import rereadable
from whosehand.reading.plays import divided
from whosehand.reading.stylo import is_frequency_table, read_word_list, split_entries
from whosehand.results.base import Result, Run, SiftedResult
from whosehand.scorers.methods import entry_of
from whosehand.wording import language_tag
lazy from whosehand.results.corpora import Change

_WEIGHING = ("attribute", "verify", "train", "evaluate", "rolling", "robustness")
_BACKGROUND = ("reference", "threshold_from")


@dataclass
class Analysis:
    """One call of a public function."""

    command: str
    options: dict[str, Any]
    """The shared options that were given."""
    recipe: Recipe
    stated: dict[str, Any]
    """All the options that a repeat of the run needs."""
    arguments: list[str] = field(default_factory=list)
    inputs: list[Source] = field(default_factory=list)
    findings: Findings = field(default_factory=list)
    language: str = ""
    own_words: OwnWords | None = None
    model_file: str | None = None
    idle: set[str] = field(default_factory=set)
    """The options that name columns, until a table has been read."""
    matched: set[str] = field(default_factory=set)
    """The patterns of --remove that have matched something."""
    word_lists: dict[str, list[str]] = field(default_factory=dict)
    """What the options that name such files stand for."""

    @property
    def method_options(self) -> dict[str, Any]:
        return self.options_in("method") | self.word_lists

    def found(self) -> list[Finding]:
        """All the findings so far, waiting for any check that is still running."""
        return [one for entry in self.findings for one in (entry() if callable(entry) else [entry])]

    def options_in(self, group: str) -> dict[str, Any]:
        table = options_of(self.command)
        return {name: value for name, value in self.options.items() if table[name].group == group}

    def read(self, source: CorpusLike, role: Role, option: str | None = None) -> Corpus:
        """Read and clean a positional argument, or the value of `option`."""
        corpus = self.cleaned(self.read_raw(source, role, option))
        return self.sifted(corpus, "reference" if option in _BACKGROUND else "questioned")

    def read_known(self, source: CorpusLike, role: Role = "known") -> Corpus:
        """Read the corpus from which the cleaning recipe learns."""
        return self.learned_from(self.read_raw(source, role))

    def learned_from(self, corpus: Corpus) -> Corpus:
        self.recipe = self.recipe.fit(corpus)
        return self.sifted(self.cleaned(corpus), "known")

    def read_raw(self, source: CorpusLike, role: Role, option: str | None = None) -> Corpus:
        source = rereadable(source)
        corpus = read_corpus(source, role=role, **self.options_in("reading"))
        if not corpus.documents:
            raise InputError(f"There are no texts in {' '.join(describe(source))}. Give some.")
        if self.command != "explore" or len(corpus.documents) > 1:
            _refuse_frequencies(corpus)
        if option is None:
            # On the command line KNOWN is one word, and more would be taken for questioned texts.
            is_unsayable = role == "known" and len(describe(source)) > 1
            self.arguments += ["KNOWN"] if is_unsayable else describe(source)
        else:
            self.stated[option] = describe(source)
        self.inputs += corpus.sources
        self.language = self.language or language_tag(corpus.texts)
        self.idle &= corpus.idle_options
        return divided(corpus, self.options["by"]) if self._divides(role, option) else corpus

    def _divides(self, role: Role, option: str | None) -> bool:
        """--by applies to the texts that a command reports on. `rolling` keeps its text whole."""
        if "by" not in self.options or option in _BACKGROUND or self.command == "rolling":
            return False
        return role == "questioned" or len(COMMANDS[self.command].arguments) == 1

    def read_word_lists(self) -> None:
        for name, given in self.options.items():
            if options_of(self.command)[name].kind is WORDS:
                self.word_lists[name], source = read_word_list(given, name)
                self.stated[name] = given if isinstance(given, str) else "WORDS"
                self.inputs.append(source)
                self.findings += split_entries(self.word_lists[name], name)

    def cleaned(self, corpus: Corpus) -> Corpus:
        return self.cleaned_and_listed(corpus)[0]

    def cleaned_and_listed(self, corpus: Corpus) -> tuple[Corpus, list[Change]]:
        corpus, changes = self.recipe.apply_and_list(corpus) if self.recipe else (corpus, [])
        self.findings += corpus.findings
        if "remove" in self.options:
            self._note_unmatched([change for change in changes if change.step == "remove"])
        return corpus, changes

    def _note_unmatched(self, removals: list[Change]) -> None:
        """A pattern may match only in texts that are read later, so the warning is kept current."""
        patterns = self.recipe.patterns
        self.matched.update(p for p, c in zip(patterns, removals, strict=True) if c.documents)
        self.findings[:] = [f for f in self.findings if callable(f) or f.code != "unmatched"]
        remedy = "Check the pattern: letter case counts, and a . does not match a line end."
        self.findings += [
            Finding("unmatched", "warning", f"--remove '{pattern}' matches nothing.", remedy)
            for pattern in patterns
            if pattern not in self.matched
        ]

    def sifted(self, corpus: Corpus, role: str) -> Corpus:
        """The writers' own words, in a command that weighs authors."""
        if self.own_words is None:
            return corpus
        corpus, findings = self.own_words.of(corpus, role)
        self.findings += findings
        return corpus

    def refuse_with_model(self, **others: object) -> None:
        """A saved model has its settings and its cleaning fixed."""
        for option in self.method_options | self.options_in("cleaning") | given_options(others):
            raise OptionError(
                f"{flag(option)} would be ignored: a saved model keeps the settings that it was "
                "trained with. Leave it out, or train again.",
                option,
            )

    def finish[R: Result](self, result: R, settings: Mapping[str, Any] | None = None) -> R:
        """The result with all that was found on the way, and what is needed to repeat it."""
        run = Run(
            command=self.command,
            arguments=tuple(self.arguments),
            options=self.stated,
            settings=settings or {},
            inputs=tuple(dict.fromkeys(self.inputs)),
            language=self.language,
        )
        findings = tuple(dict.fromkeys([*self.found(), *result.findings]))
        if self.own_words and isinstance(result, SiftedResult):
            result = replace(result, left_out=self.own_words.left_out)
        return replace(result, findings=findings, run=run)


@contextmanager
def analysing(command: str, options: Mapping[str, Any], **own: object) -> Iterator[Analysis]:
    """`own` are the options that the function names, and `options` those that it passes on."""
    check(command, {**options, **own})
    given = given_options(options)
    recipe = Recipe.parse(given.get("clean"), given.get("remove"))
    with workers(given.get("jobs"), given.get("scheduler")), held_throughout():
        columns = {name for name in given if name.endswith("_column")}
        analysis = Analysis(command, given, recipe, given | given_options(own), idle=columns)
        if command in _WEIGHING:
            analysis.own_words = OwnWords(entry_of(given).own_words)
        analysis.read_word_lists()
        try:
            yield analysis
        except MISFITS as error:
            if isinstance(error, WhosehandError) or not (path := analysis.model_file):
                raise
            raise ModelError(
                f"{path} cannot be used, as its parts do not fit together ({error!r}). "
                "Copy it again, or train the model again.",
                file=path,
            ) from error
    for option in sorted(analysis.idle):
        raise OptionError(
            f"{flag(option)} would be ignored: none of the inputs is a table. Leave it out, or "
            "give the table an extension such as .csv.",
            option,
        )


def _refuse_frequencies(corpus: Corpus) -> None:
    for name in (d.id for d in corpus.documents if is_frequency_table(d.text)):
        raise InputError(
            f"{name} is a table of frequencies, and no text. Give it alone to 'explore', or give "
            "the texts without it.",
            file=name,
        )


def given_options(options: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: os.fspath(value) if isinstance(value, os.PathLike) else value
        for name, value in options.items()
        if value is not None and value is not False
    }
