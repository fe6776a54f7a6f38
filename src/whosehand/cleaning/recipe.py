"""A choice of cleaning steps, with what they learned from the known texts."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

lazy import regex

from whosehand.cleaning.boilerplate import repeated_lines, without_lines
from whosehand.cleaning.names import own_names, without_names
from whosehand.cleaning.steps import PRESETS, STEPS
from whosehand.corpus import Corpus, Finding
from whosehand.errors import OptionError
from whosehand.progress import track
from whosehand.wording import listed
lazy from whosehand.results.corpora import Change

Names = str | Sequence[str] | None
_PATTERN_SECONDS = 60


@dataclass(frozen=True)
class Recipe:
    """Cleans every text alike, whoever wrote it.

    Were a name removed from its owner's texts alone, its absence would give the label away.
    """

    steps: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    names: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.steps or self.patterns)

    @classmethod
    def parse(cls, clean: Names = None, remove: Names = None) -> Recipe:
        """From names of steps and presets, and regular expressions whose matches are removed."""
        words = [word.strip().lower() for item in _strings(clean) for word in item.split(",")]
        chosen = {step for word in words if word for step in _expanded(word.replace("_", "-"))}
        patterns = tuple(unicodedata.normalize("NFC", pattern) for pattern in _strings(remove))
        for pattern in patterns:
            _without_matches("", pattern)
        return cls(tuple(step for step in STEPS if step in chosen), patterns)

    def fit(self, corpus: Corpus) -> Recipe:
        """Learn the repeated lines and the names of the labelled texts' authors."""
        learning = [step for step in self.steps if STEPS[step].function is None]
        if not learning:
            return self
        earlier = Recipe(self.steps[: self.steps.index(learning[0])], self.patterns)
        texts = {
            author: list(map(earlier.clean, own))
            for author, own in corpus.texts_by_author().items()
        }
        lines: set[str] = set()
        names: set[str] = set()
        if "repeated-lines" in learning:
            lines.update(*map(repeated_lines, texts.values()))
        if "names" in learning:
            # A label is spelled as the cleaned texts are, for instance in Latin letters.
            labelled: dict[str, list[str]] = {}
            for author, own in texts.items():
                labelled.setdefault(earlier.clean(author), []).extend(own)
            names.update(*own_names(labelled).values())
        return replace(self, lines=tuple(sorted(lines)), names=tuple(sorted(names)))

    def clean(self, text: str) -> str:
        """One text, cleaned."""
        for _, _, function in self._stages():
            text = _composed(function, text)
        return text

    def apply(self, corpus: Corpus) -> Corpus:
        """The cleaned corpus, with a finding that says what was removed."""
        return self.apply_and_list(corpus)[0] if self else corpus

    def apply_and_list(self, corpus: Corpus) -> tuple[Corpus, list[Change]]:
        """The cleaned corpus, and what each step did to it."""
        texts, changes, stages = corpus.texts, [], list(self._stages())
        for step, description, function in track(stages, "Cleaning", len(stages)):
            cleaned = [_composed(function, text) for text in texts]
            versions = zip(corpus.documents, texts, cleaned, strict=True)
            changed = tuple(document.id for document, old, new in versions if old != new)
            removed = sum(map(len, texts)) - sum(map(len, cleaned))
            changes.append(Change(step, description, changed, removed))
            texts = cleaned
        documents = tuple(
            replace(old, text=text) for old, text in zip(corpus.documents, texts, strict=True)
        )
        findings = (*corpus.findings, *_findings(corpus, texts, changes))
        return replace(corpus, documents=documents, findings=findings), changes

    def _stages(self) -> Iterator[tuple[str, str, Callable[[str], str]]]:
        # Users write patterns for the text that they see, so these come first.
        for pattern in self.patterns:
            removal = partial(_without_matches, pattern=pattern)
            yield "remove", f"removed matches of '{pattern}'", removal
        learned: dict[str, Callable[[str], str]] = {
            "repeated-lines": partial(without_lines, keys=frozenset(self.lines)),
            "names": partial(without_names, names=self.names),
        }
        for step in self.steps:
            which = f" ({listed(self.names, 5)})" if step == "names" and self.names else ""
            yield step, STEPS[step].does + which, STEPS[step].function or learned[step]


def _strings(value: Names) -> list[str]:
    items: list[Any] = list(value) if isinstance(value, list | tuple) else [value or ""]
    if not all(isinstance(item, str) for item in items):
        raise OptionError(
            f"--clean and --remove take text, such as 'paper', not {value!r}.", "clean"
        )
    return [item for item in items if item]


def _expanded(name: str) -> tuple[str, ...]:
    if name not in STEPS and name not in PRESETS:
        raise OptionError(
            f"--clean has no step {name!r}. Choose among the presets {', '.join(PRESETS)} "
            f"and the steps {', '.join(STEPS)}.",
            "clean",
        )
    return PRESETS.get(name, (name,))


def _composed(function: Callable[[str], str], text: str) -> str:
    """Removing or decoding something can bring a letter and its accent together."""
    cleaned = function(text)
    return text if cleaned == text else unicodedata.normalize("NFC", cleaned)


def _without_matches(text: str, pattern: str) -> str:
    try:
        return regex.sub(pattern, "", text, flags=regex.MULTILINE, timeout=_PATTERN_SECONDS)
    except regex.error as error:
        raise OptionError(
            f"--remove '{pattern}' is not a regular expression: {error}. "
            "Put a backslash before each of ( ) [ ] * + ? that stands for itself.",
            "remove",
        ) from error
    except TimeoutError as error:
        raise OptionError(
            f"--remove '{pattern}' took over {_PATTERN_SECONDS} seconds on one text. "
            "Simplify it: avoid a repeat within a repeat.",
            "remove",
        ) from error


def _findings(corpus: Corpus, texts: list[str], changes: list[Change]) -> Iterator[Finding]:
    done = [
        f"{change.description} ({len(change.documents):,} of {len(texts):,} texts)"
        for change in changes
        if change.documents
    ]
    if not done:
        return
    pairs = list(zip(corpus.documents, texts, strict=True))
    changed = tuple(old.id for old, text in pairs if text != old.text)
    yield Finding("cleaned", "note", f"Cleaning {'; '.join(done)}.", documents=changed)
    if emptied := tuple(old.id for old, text in pairs if old.text.strip() and not text.strip()):
        message = f"Cleaning left nothing of {listed(emptied, 1)}."
        yield Finding("emptied", "warning", message, "Use fewer steps or patterns.", emptied)
