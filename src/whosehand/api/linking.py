"""`link`: which of these accounts are one person?"""

from collections import Counter
from dataclasses import replace
from itertools import compress
from math import ceil
from typing import Any

from whosehand.api.analysis import Analysis, analysing
from whosehand.api.habits import to_explain
from whosehand.checks.language import Language
from whosehand.checks.left_out import left_out_findings
from whosehand.checks.overlap import Fingerprints
from whosehand.checks.scripts import main_script
from whosehand.cleaning.garbling import has_lost_letters
from whosehand.cleaning.own_words import Sieve
from whosehand.corpus import Corpus, Document, Finding
from whosehand.errors import InputError
from whosehand.features.letters import visible_length
from whosehand.features.passages import evenly, excerpted
from whosehand.options import documented
from whosehand.reading import CorpusLike
from whosehand.results.links import POSSIBLE, LinkResult
from whosehand.results.verification import Holding
from whosehand.trials.accounts import ALL_CHARACTERS, MOST_ACCOUNTS
from whosehand.trials.training import Training
from whosehand.wording import counted, listed
lazy from whosehand.decisions.habits import habits_of
lazy from whosehand.decisions.link import linked

_LISTED = 1000
_FEWEST_ACCOUNTS, _FEW_ACCOUNTS, _LEAST_CHARACTERS = 5, 20, 300
_LEAST_EXPLAINED, _SAMPLE = 3, 6000


@documented
def link(
    corpus: CorpusLike, *, top: int | None = None, explain: bool = False, **options: Any
) -> LinkResult:
    """Rank the pairs of accounts by the evidence that one person wrote both.

    An account is an author's label, or else a text. The other accounts are the reference.
    """
    with analysing("link", options, top=top, explain=explain) as analysis:
        read = analysis.read_raw(corpus, "any")
        analysis.recipe = analysis.recipe.fit(read)
        read = _sampled(analysis, _as_accounts(analysis, analysis.cleaned(read)))
        sifted = Sieve.learn(read)[1].documents
        analysis.findings += left_out_findings(sifted, "", True)
        documents = _substantial(
            analysis, read, _comparable(analysis, _without_reposts(analysis, sifted))
        )
        numbers: dict[tuple[str | None, str], int] = {}
        works = [numbers.setdefault((d.author, d.work), len(numbers)) for d in documents]
        training = Training.of(
            [d.text for d in documents], [d.author or "" for d in documents], works
        )
        ids, size = tuple(d.id for d in documents), int(training.amounts.sum())
        result = replace(
            linked(training, top or _LISTED, _are_foreign(training)),
            left_out={document.id: document.left_out for document in sifted if document.left_out},
            material=(
                Holding("searched", counted(len(training.authors), "account"), len(ids), size, ids),
            ),
        )
        return analysis.finish(_explained(analysis, result, training) if explain else result)


def _as_accounts(analysis: Analysis, corpus: Corpus) -> Corpus:
    labels = {document.author for document in corpus.documents}
    is_one = len(labels) == 1 and None not in labels
    if is_one:
        message = (
            f"All the texts have one label, {labels.pop()!r}, so each was taken for an account."
        )
        analysis.findings.append(Finding("accounts", "note", message))
    documents = tuple(
        replace(d, author=d.work if is_one or d.author is None else d.author)
        for d in corpus.documents
    )
    if (number := len({document.author for document in documents})) > MOST_ACCOUNTS:
        raise InputError(
            f"{number:,} accounts are too many to link: the limit is {MOST_ACCOUNTS:,}. Give those "
            "with most text, or label the texts with their accounts."
        )
    return replace(corpus, documents=documents)


def _sampled(analysis: Analysis, corpus: Corpus) -> Corpus:
    """Before sifting, whose memory would otherwise go on texts that are never counted."""
    if sum(map(len, corpus.texts)) <= 2 * ALL_CHARACTERS:
        return corpus
    accounts = corpus.by_author().values()
    room = 2 * ALL_CHARACTERS // len(accounts)
    kept = [
        evenly(own, ceil(len(own) * room / max(sum(len(d.text) for d in own), 1)))
        for own in accounts
    ]
    message = f"There is so much text that about {room:,} characters of each account were sampled."
    analysis.findings.append(Finding("left_out", "note", message))
    return replace(corpus, documents=tuple(document for own in kept for document in own))


def _without_reposts(analysis: Analysis, sifted: tuple[Document, ...]) -> list[Document]:
    """Nothing shows who wrote a text that two accounts have, so it counts for neither.

    Within an account only the first copy counts, or its halves would be too alike.
    """
    copies: dict[int, list[int]] = {}
    for at, group in enumerate(Fingerprints.of([d.text for d in sifted]).groups().tolist()):
        copies.setdefault(group, []).append(at)
    kept, shared = [], []
    for own in copies.values():
        if len({sifted[at].author for at in own}) > 1:
            shared.append(tuple(sifted[at].id for at in own))
        else:
            kept.append(max(own, key=lambda at: len(sifted[at].text)))
    if shared:
        ids = tuple(name for own in shared for name in own)
        message = (
            f"Left out {counted(len(ids), 'text')} that different accounts share wholly or "
            f"largely, such as {listed(shared[0], 3)}."
        )
        remedy = "Style cannot show who copied whom. Keep one copy if you know whose it is."
        analysis.findings.append(Finding("reposts", "warning", message, remedy, ids))
    return [sifted[at] for at in sorted(kept) if sifted[at].text.strip()]


def _comparable(analysis: Analysis, documents: list[Document]) -> list[Document]:
    """Texts that share nothing with the rest would be alike in just that."""
    scripts = [main_script(document.text) for document in documents]
    writers = Counter(
        script for script, _ in set(zip(scripts, (d.author for d in documents), strict=True))
    )
    least = min(_FEWEST_ACCOUNTS, max(writers.values(), default=0))
    fit = [bool(script) and writers[script] >= least for script in scripts]
    if ids := tuple(d.id for d, is_fit in zip(documents, fit, strict=True) if not is_fit):
        message = (
            f"Left out, having no letters, or a script that few accounts have: {listed(ids, 5)}."
        )
        analysis.findings.append(Finding("left_out", "warning", message, "", ids))
    return list(compress(documents, fit))


def _are_foreign(training: Training) -> list[bool]:
    """For each account, whether it has lost letters, or is no prose in the language of most."""
    texts = [excerpted(" ".join(own), _SAMPLE) for own in training.by_author()]
    oddities = Language.of(texts).oddities(texts)
    return [bool(odd) or has_lost_letters(text) for odd, text in zip(oddities, texts, strict=True)]


def _substantial(analysis: Analysis, read: Corpus, documents: list[Document]) -> list[Document]:
    sizes = Counter[str | None]()
    for document in documents:
        sizes[document.author] += visible_length(document.text)
    accounts = list(read.by_author())
    short = [account for account in accounts if sizes[account] < _LEAST_CHARACTERS]
    lack = f"under {_LEAST_CHARACTERS} characters that are theirs alone and can be compared"
    if (left := len(accounts) - len(short)) < _FEWEST_ACCOUNTS:
        besides = f", besides {len(short):,} with {lack}" if short else ""
        usable = listed([account for account in accounts if account not in short])
        raise InputError(
            f"Linking needs {_FEWEST_ACCOUNTS} accounts or more, and found {left}"
            f"{f' ({usable})' if usable else ''}{besides}. Add other people's texts of the same "
            "kind, or compare two with 'verify' and --reference. Texts with one label, such as a "
            "folder or the start of a name like anna_1.txt, are one account."
        )
    if short:
        message = f"Not searched, having {lack}: {listed(short)}."
        analysis.findings.append(Finding("no_own_words", "warning", message))
    if left < _FEW_ACCOUNTS:
        message = f"Among only {left} accounts, little shows how rare a likeness is."
        remedy = "Add texts of the same kind by other people, for stronger ratios."
        analysis.findings.append(Finding("few_accounts", "note", message, remedy))
    return [document for document in documents if sizes[document.author] >= _LEAST_CHARACTERS]


def _explained(analysis: Analysis, result: LinkResult, training: Training) -> LinkResult:
    """The likely pairs, and the first few in any case."""
    pairs, writers = list(result.pairs), training.works_of_each()
    wanted = [
        at for at, p in enumerate(pairs) if at < _LEAST_EXPLAINED or p.probability >= POSSIBLE
    ]
    numbers = {account: number for number, account in enumerate(training.authors)}
    sides = [
        (numbers[pairs[at].first], numbers[pairs[at].second]) for at in to_explain(analysis, wanted)
    ]
    questions = [("\n\n".join(writers[first]), second, first) for first, second in sides]
    for at, habits in enumerate(habits_of(writers, questions)):
        pairs[at] = replace(pairs[at], explanation=habits)
    return replace(result, pairs=tuple(pairs))
