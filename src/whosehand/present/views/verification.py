"""`verify` in words."""

from collections import Counter
from collections.abc import Sequence

from whosehand.present.blocks import Chart, KeyFigures, Section, View
from whosehand.present.table import Cell, Table
from whosehand.present.views.trials import trial_charts, validation_sentence, validation_table
from whosehand.results.validation import OwnRange
from whosehand.results.verification import Verification, VerificationResult
from whosehand.wording import counted, number, percent

_TOLD_ONE_BY_ONE = 5
_MANY_AUTHORS = 20
_SHOWN_ROWS = 200
_SHOWN_DISTANCES = 8
_MOST_RANGES = 16
_MOST_TICKS = 200
_MOST_LENGTHS = 3
_HEADLINES = {
    "same": "The evidence supports {author} as the author of {text}",
    "different": "The evidence is against {author} as the author of {text}",
    "inconclusive": "The comparison of {text} with {author} is inconclusive",
}
_BY_THRESHOLD = {
    "same": "{text} lies within the range of {author}",
    "different": "{text} lies outside the range of {author}",
}


class VerificationView(View[VerificationResult]):
    subject = "Authorship verification"

    def __init__(self, result: VerificationResult, short: bool = False) -> None:
        super().__init__(result, short)
        self.cases = result.results
        self.only = self.cases[0] if len(self.cases) == 1 else None
        documents = list(dict.fromkeys(case.document for case in self.cases))
        self.names = dict(zip(documents, self.named(documents), strict=True))

    def headline(self) -> str:
        matches = [case for case in self.cases if case.verdict == "same"]
        if case := self.only or (len(self.names) == len(matches) == 1 and matches[0]):
            wordings = _HEADLINES | (_BY_THRESHOLD if case.log10_lr is None else {})
            return wordings[case.verdict].format(author=case.author, text=self.names[case.document])
        comparisons = f"{len(matches) or 'None'} of {counted(len(self.cases), 'comparison')}"
        plural = "" if len(matches) > 1 else "s"
        if self.result.validations:
            return f"{comparisons} support{plural} the same author"
        return f"{comparisons} fall{plural} within the author's range"

    def summary(self) -> list[str]:
        validations = self.result.validations
        trials = [validation_sentence(validations[0])] if len(validations) == 1 else []
        opening = [f"{self.headline()}."] * (len(self.cases) > _TOLD_ONE_BY_ONE)
        return [*opening, *self._answers(), *trials, *self._trust()]

    def lead(self) -> list[str]:
        return [*(self._answers() if self.only else []), *self._trust()]

    def _answers(self) -> list[str]:
        if len(self.cases) <= _TOLD_ONE_BY_ONE:
            return [sentence(case, self.names[case.document]) for case in self.cases]
        reasons = dict.fromkeys(case.reason for case in self.cases if case.reason)
        return [f"Inconclusive: {reason}" for reason in list(reasons)[:3]]

    def _trust(self) -> list[str]:
        result, authors = self.result, len(self.result.authors)
        if not result.validations:
            return [
                "A distance within an author's range is weak evidence, since other people's texts "
                "often fall within it too. To measure its strength, give texts by other "
                "people, with the default method."
            ]
        chance = (
            f"Among {authors:,} authors, some may get 'same' by chance. To choose "
            f"among them, use 'attribute', or give --prior-odds 1:{authors}."
        )
        odds = (
            "even prior odds" if result.prior_odds == 1 else f"prior odds of {result.prior_odds:g}"
        )
        return [
            *[chance] * (authors > _MANY_AUTHORS),
            f"'Someone else' is a writer like {result.population}. Probabilities assume {odds} for "
            "each author. A likelihood ratio supports a hypothesis, and does not prove it.",
        ]

    def key_figures(self) -> KeyFigures:
        if not (case := self.only):
            verdicts = Counter[str](case.verdict for case in self.cases)
            return {verdict: f"{verdicts[verdict]:,}" for verdict in _HEADLINES}
        return {
            "log10 likelihood ratio": number(case.log10_lr, "+.2f"),
            "probability of the same author": percent(case.probability),
            "distance": number(case.distance, ".4g"),
            "threshold": number(case.threshold, ".4g"),
            "of others within it": percent(case.own.others_accepted) if case.own else None,
            "characters": f"{case.characters:,}",
        }

    def flat_table(self) -> Table:
        columns = [name for name in self.cases[0].to_json() if name != "own_distances"]
        rows = (case.to_json() for case in self.cases)
        return Table(columns, [[row[name] for name in columns] for row in rows])

    def tables(self) -> list[Table]:
        validations = self.result.validations
        return [self._overview(), *([validation_table(validations)] if validations[1:] else [])]

    def _overview(self) -> Table:
        shown, note = list(self.cases), ""
        if len(shown) > _SHOWN_ROWS:
            best = {case.document: case for case in reversed(shown)}
            shown = [c for c in shown if c.verdict == "same" or c is best[c.document]][:_SHOWN_ROWS]
            note = (
                f"{len(shown):,} of {len(self.cases):,} comparisons: each text's most alike "
                "author, and verdicts of 'same'. --format csv gives all."
            )
        formats = {"log10 LR": "+.2f", "distance": ".5g", "threshold": ".5g"}
        return Table.of(list(map(self._row, shown)), note=note, formats=formats)

    def _row(self, case: Verification) -> dict[str, Cell]:
        own = case.own.distances if case.own else ()
        largest = [f"{distance:.4g}" for distance in own[-_SHOWN_DISTANCES:]]
        return {
            "document": self.names[case.document],
            "author": case.author,
            "verdict": case.verdict,
            "log10 LR": case.log10_lr,
            "probability": percent(case.probability),
            "support": case.support,
            "distance": case.distance,
            "threshold": case.threshold,
            "others accepted": percent(case.own.others_accepted) if case.own else None,
            "own distances": " ".join(["..."] * (len(own) > len(largest)) + largest) or None,
        }

    def sections(self) -> list[Section]:
        answers = [] if self.only else [Section("Answers", [self._overview(), *self._answers()])]
        return [*answers, *self._trials(), *self._ranges()]

    def _label(self, case: Verification) -> str:
        name = self.names[case.document]
        if len(self.result.authors) == 1:
            return name
        return f"{name}, {case.author}" if len(self.names) > 1 else f"against {case.author}"

    def _trials(self) -> list[Section]:
        """Charts for the lengths of trial that most comparisons rest on."""
        used = Counter(case.validation.characters for case in self.cases if case.validation)
        sections = []
        for length, _ in used.most_common(_MOST_LENGTHS):
            rested = [c for c in self.cases if c.validation and c.validation.characters == length]
            rested = _foremost(rested)[:_MOST_TICKS]
            validation = rested[0].validation
            assert validation is not None
            scores = [(self._label(c), c.score) for c in rested if c.score is not None]
            ratios = [(self._label(c), c.log10_lr) for c in rested if c.log10_lr is not None]
            suffix = f"-{length}" if len(used) > 1 else ""
            charts = trial_charts(validation.trials, scores, ratios, suffix)
            title = "Among trials with known answers" + f", at {length:,} characters" * bool(suffix)
            sections.append(Section(title, [validation_sentence(validation), *charts]))
        if len(used) > 1:
            sections.append(Section("Error rates", [validation_table(self.result.validations)]))
        return sections

    def _ranges(self) -> list[Section]:
        measured = [case for case in _foremost(self.cases) if case.distance is not None]
        if not (ranged := [(self._label(c), c.distance, c.own) for c in measured if c.own]):
            return []
        caption = (
            "The distance of the questioned text, among those of the author's own "
            f"{ranged[0][2].basis}. To the left of the threshold is within the author's range."
        )
        if len(ranged) > _MOST_RANGES:
            caption += f" Shown are {_MOST_RANGES} of {len(ranged):,} comparisons."
        chart = Chart("thresholds", "verification.thresholds", (ranged[:_MOST_RANGES],), caption)
        return [Section("Distances and thresholds", [chart])]


def sentence(case: Verification, name: str) -> str:
    parts = [f"{name} against {case.author}: {case.verdict}."]
    if (log10_lr := case.log10_lr) is not None:
        ratio = float(f"{10 ** abs(log10_lr):.2g}")
        writers = [case.author, "someone else"][:: 1 if log10_lr >= 0 else -1]
        limit = ", the most that the trials can support" if case.bounded else ""
        parts.append(
            f"Its style is about {ratio:,g} times as likely if {writers[0]} wrote it as if "
            f"{writers[1]} did (log10 LR {log10_lr:+.2f}{limit}), which is {case.support}."
        )
    if case.own and case.distance is not None:
        parts.append(_within(case.own, case.distance))
    return " ".join([*parts, *filter(None, [case.reason])])


def _within(own: OwnRange, distance: float) -> str:
    farther = sum(other >= distance for other in own.distances)
    words = (
        f"Its distance is {distance:.5g}. The author's own, on {own.basis}, run from "
        f"{own.distances[0]:.5g} to the threshold of {own.threshold:.5g}, with {farther} of "
        f"{counted(len(own.distances), 'distance')} at least as large."
    )
    if own.others_accepted is not None:
        words += f" {percent(own.others_accepted)} of other authors' texts lie within it."
    return words


def _foremost(cases: Sequence[Verification]) -> list[Verification]:
    """Each text's most alike author, and then the rest."""
    firsts = {case.document: case for case in reversed(cases)}
    if len(cases) <= _MOST_RANGES:
        return list(cases)
    return sorted(cases, key=lambda case: case is not firsts[case.document])
