"""What an expert's report must state beside a ratio: hypotheses, material, scale and limits."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from whosehand.present.blocks import Block, Partial, Section
from whosehand.present.table import Cell, Table
from whosehand.present.views.trials import ERROR_MEASURES, validation_sentence
from whosehand.results.base import Result
from whosehand.results.validation import Validation
from whosehand.results.verification import VERBAL_SCALE, Holding, VerificationResult
from whosehand.wording import counted, listed, rounded, shared_folder

_MOST_HOLDINGS = 12
_LEFT_OUT = ("left_out", "reference_left_out", "no_own_words", "unreadable", "reposts")
_LIMITS = {
    "Other writers": "The ratio holds against writers like the others compared here. Someone much "
    "closer to the author in schooling, trade, age or dialect may write more like the author.",
    "Kind of text": "The trials use the known texts. A questioned text of another genre, subject "
    "or date can be unlike its true author's known texts. A wrong 'different' is then likelier "
    "than the trials show.",
    "Other hands": "Disguise, imitation, dictation, editing, translation and writing tools were "
    "not tested. The known texts are taken to be by those whom they are labelled with.",
}


def statements(pairs: Iterable[tuple[str, str]]) -> Partial:
    return Partial("statements.html", {"statements": list(pairs)})


def unnamed_documents(result: VerificationResult) -> dict[str, str]:
    """The file's name, by its author, if the only known text has no other label than that."""
    known = [holding for holding in result.material if holding.role == "known"]
    if len(known) != 1 or known[0].texts > 1:
        return {}
    author, name = known[0].writers or "", re.split(r"[/\\]", known[0].documents[0])[-1]
    return {author: name} if name.rsplit(".", 1)[0] == author else {}


def hypotheses(result: VerificationResult, text: str, author: str) -> Section:
    others = f": a writer like {result.population}" if result.population else ""
    pair = [
        ("Same author", f"The writer of {text} is {author}."),
        ("Different author", f"It is someone else{others}."),
    ]
    return Section("The two hypotheses", [statements(pair)], "hypotheses")


def material(result: Result, holdings: Sequence[Holding]) -> Section:
    known = [holding for holding in holdings if holding.role == "known"]
    if len(known) > _MOST_HOLDINGS:
        sizes = [holding.characters for holding in known if holding.characters is not None]
        documents = tuple(document for holding in known for document in holding.documents)
        whole = Holding(
            "known", counted(len(known), "author"), len(documents), sum(sizes) or None, documents
        )
        holdings = [whole, *(holding for holding in holdings if holding.role != "known")]
    rows: list[dict[str, Cell]] = [
        {
            "role": holding.role,
            "by": holding.writers,
            "texts": holding.texts,
            "characters besides spaces": holding.characters,
            "names": listed(
                [d.removeprefix(shared_folder(holding.documents)) for d in holding.documents], 3
            ),
        }
        for holding in holdings
    ]
    note = "Sizes are those of what was analysed. The last section identifies every input file."
    folder = shared_folder([source.name for source in result.run.inputs])
    removed = [
        finding.message.replace(folder, "")
        for finding in result.findings
        if finding.code in _LEFT_OUT
    ]
    blocks: list[Block] = [Table.of(rows, note=note)] if rows else []
    return Section("The material", [*blocks, *(removed or ["Nothing was left out."])], "material")


def scale(log10_lrs: Sequence[float]) -> Section:
    """The verbal scale, with how many of the ratios fall in each step."""
    steps = [(1, "none"), *VERBAL_SCALE, (float("inf"), "")]
    rows = []
    for (least, degree), (most, _) in pairwise(steps):
        within = [ratio for ratio in log10_lrs if least <= 10 ** abs(ratio) < most]
        sides = [sum(ratio >= 0 for ratio in within), sum(ratio < 0 for ratio in within)]
        marks = [(n if log10_lrs[1:] else "this text") if n else "" for n in sides]
        span = f"{least:,} to {most:,}" if most < float("inf") else f"over {least:,}"
        rows.append(
            {"times as likely": span, "support": degree}
            | {"for the same author": str(marks[0]), "for a different author": str(marks[1])}
        )
    meaning = (
        "The likelihood ratio is not the chance that either hypothesis is true. That also depends "
        "on everything else that is known of the case."
    )
    note = "The words follow the ENFSI guideline for evaluative reporting (2015)."
    return Section("The ratio in words", [meaning, Table.of(rows, note=note)], "scale")


def outcomes(validation: Validation) -> list[Block]:
    """The trials' verdicts, as a lay reader would ask for them."""
    m = validation.metrics
    kinds = {
        "their true writer": (m.same_trials, m.true_accepted, m.true_rejected),
        "someone else": (m.different_trials, m.others_accepted, m.others_rejected),
    }
    rows: list[list[Cell]] = [
        [kind, trials, same, max(1 - same - different, 0), different]
        for kind, (trials, same, different) in kinds.items()
    ]
    verdicts = ["got 'same'", "got 'inconclusive'", "got 'different'"]
    lowest, highest = (rounded(10 ** abs(bound)) for bound in validation.bounds)
    return [
        f"{validation_sentence(validation)} The whole work that it comes from is set aside with it "
        "(or half, if the author has no other).",
        Table(
            ["passages, against", "trials", *verdicts], rows, formats=dict.fromkeys(verdicts, ".1%")
        ),
        f"These trials can justify a ratio of at most {highest} for the same author, and of "
        f"{lowest} for a different one. Passages of one work are not independent trials.",
        f"{ERROR_MEASURES} Here they were {m.eer:.1%} and {m.cllr:.2f}.",
    ]


def limits(result: VerificationResult) -> Section:
    codes = {finding.code for finding in result.findings}
    pairs = list(_LIMITS.items())
    if "single_works" in codes:
        words = (
            "With one known work, the same-author trials compare its two halves, which are more "
            "alike than two works. A correction measured on other corpora allows for that."
        )
        pairs.append(("One known work", words))
    if len(result.results) > 1:
        words = "Each is judged alone. Among many, expect wrong verdicts at the trials' rates."
        pairs.append(("Many comparisons", words))
    return Section("Limits", [statements(pairs)], "limits")
