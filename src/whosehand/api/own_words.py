"""The step between reading and the methods: only the writer's own words go on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from whosehand.checks.biases import known_findings, questioned_findings
from whosehand.checks.left_out import emptied_findings, left_out_findings
from whosehand.cleaning.own_words import Sieve, or_whole
from whosehand.corpus import Corpus, Document, Finding, Omission
from whosehand.errors import InputError
from whosehand.parallel import ahead

Findings = list[Finding | Callable[[], list[Finding]]]
"""A function stands for those of a check that may still be running."""


@dataclass
class OwnWords:
    leaves_out: bool
    """Otherwise texts stay whole, and the findings say what they hold."""
    sieve: Sieve | None = None
    left_out: dict[str, tuple[Omission, ...]] = field(default_factory=dict)
    """Of each questioned text."""

    def of(self, corpus: Corpus, role: str) -> tuple[Corpus, Findings]:
        """`role` is "known", which must come first, "reference" or "questioned"."""
        sieve = self.sieve or Sieve.learn(Corpus(()))[0]
        findings: Findings = []
        if role == "known":
            self.sieve, sifted = Sieve.learn(corpus)
            check = partial(known_findings, corpus, sifted if self.leaves_out else None)
            findings.append(ahead(check, corpus.size))
        elif role == "reference":
            self.sieve, sifted = sieve.with_reference(corpus)
        else:
            sifted = sieve.apply(corpus)
            findings += questioned_findings(corpus, self.leaves_out)
        findings += left_out_findings(sifted.documents, role, self.leaves_out, self.sieve is None)
        if not self.leaves_out:
            return corpus, findings
        if role == "questioned":
            self.left_out |= {d.id: d.left_out for d in sifted.documents if d.left_out}
            return sifted, findings
        kept = tuple(d for d in sifted.documents if d.text or not d.left_out)
        if not kept:
            raise InputError(f"Nothing is left of the {role} texts. {findings[-1]}")
        if role == "known":
            findings += emptied_findings(sifted.documents, kept)
        return replace(sifted, documents=kept), findings


def own_words_of_pair(known: Sequence[str], questioned: str) -> tuple[list[str], str]:
    own = Corpus(tuple(Document(str(n), text, "known", str(n)) for n, text in enumerate(known)))
    asked = Corpus((Document("", questioned, None, ""),))
    sieve, sifted = Sieve.learn(own)
    return or_whole(sifted, own).texts, or_whole(sieve.apply(asked), asked).texts[0]
