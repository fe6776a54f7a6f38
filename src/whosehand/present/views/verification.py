"""`verify` in words."""

from collections import Counter
from collections.abc import Sequence

from whosehand.present.blocks import Chart, KeyFigures, Section, View
from whosehand.present.headlines import accounted
from whosehand.present.table import Cell, Table
from whosehand.present.views.comparisons import headline_of, sentence, standings
from whosehand.present.views.trials import trial_charts, validation_sentence, validation_table
from whosehand.results.verification import Verification, VerificationResult
from whosehand.wording import counted, number, percent

_TOLD_ONE_BY_ONE = 5
_MANY_AUTHORS = 20
_SHOWN_ROWS = 200
_SHOWN_REASONS = 5
_SHOWN_DISTANCES = 8
_MOST_RANGES = 16
_MOST_TICKS = 200
_MOST_LENGTHS = 3
_VERDICTS = ("same", "different", "inconclusive")


class VerificationView(View[VerificationResult]):
    subject = "Authorship verification"

    def __init__(self, result: VerificationResult, short: bool = False) -> None:
        super().__init__(result, short)
        self.cases = result.results
        self.only = self.cases[0] if len(self.cases) == 1 else None
        documents = list(dict.fromkeys(case.document for case in self.cases))
        self.names = dict(zip(documents, self.named(documents), strict=True))

    def headline(self) -> str:
        if self.only:
            return headline_of(self.only, self.names[self.only.document])
        matches = [case for case in self.cases if case.verdict == "same"]
        if len(self.names) == len(matches) == 1 and len(self.cases) > 2:
            others = standings([case for case in self.cases if case is not matches[0]])
            first = headline_of(matches[0], self.names[matches[0].document])
            return f"{first}. {accounted('other comparisons', others)}"
        authors = self.result.authors
        nouns = "comparisons" if authors[1:] else f"comparisons with {authors[0]}"
        return accounted(nouns, standings(self.cases))

    def summary(self) -> list[str]:
        validations = self.result.validations
        trials = [validation_sentence(validations[0])] if len(validations) == 1 else []
        opening = [f"{self.headline()}."] * (len(self.cases) > _TOLD_ONE_BY_ONE)
        return [*opening, *self._answers(), *trials, *self._trust()]

    def lead(self) -> list[str]:
        return [*([] if self._is_told_below else self._answers()), *self._trust()]

    @property
    def _is_told_below(self) -> bool:
        """A few comparisons get a sentence each, which a report gives beside their table."""
        return 1 < len(self.cases) <= _TOLD_ONE_BY_ONE

    def _answers(self) -> list[str]:
        if len(self.cases) <= _TOLD_ONE_BY_ONE:
            return [sentence(case, self.names[case.document]) for case in self.cases]
        reasons = Counter(case.reason for case in self.cases if case.reason).most_common()
        told = [f"No verdict in {counted(n, 'comparison')}: {reason}" for reason, n in reasons]
        return told[:_SHOWN_REASONS] + ["--format csv gives every reason."] * bool(
            told[_SHOWN_REASONS:]
        )

    def _trust(self) -> list[str]:
        """Only what bears on the figures that were given."""
        result, authors, sentences = self.result, len(self.result.authors), []
        if ranged := [case for case in self.cases if case.own and case.log10_lr is None]:
            sentences.append(
                "A distance within an author's range is weak evidence, since other people's texts "
                "often fall within it too."
            )
            if not all(case.reason for case in ranged):  # a reason gives its own advice
                has_others = any(c.own and c.own.others_accepted is not None for c in ranged)
                needs = "" if has_others else ", and give texts by other people"
                sentences[0] += f" To measure its strength, use the default method{needs}."
        if all(case.log10_lr is None for case in self.cases):
            return sentences
        is_even = result.prior_odds == 1
        if is_even and authors > _MANY_AUTHORS and any(c.verdict == "same" for c in self.cases):
            sentences.append(
                f"Among {authors:,} authors, some may get 'same' by chance. To choose "
                f"among them, use 'attribute', or give --prior-odds 1:{authors}."
            )
        odds = "even prior odds" if is_even else f"prior odds of {result.prior_odds:g}"
        return [
            *sentences,
            f"'Someone else' is a writer like {result.population}. Probabilities assume {odds} for "
            "each author. A likelihood ratio supports a hypothesis, and does not prove it.",
        ]

    def key_figures(self) -> KeyFigures:
        if not (case := self.only):
            verdicts = Counter[str](case.verdict for case in self.cases)
            return {verdict: f"{verdicts[verdict]:,}" for verdict in _VERDICTS}
        return {
            "log10 likelihood ratio": number(case.log10_lr, "+.2f"),
            "probability of the same author": percent(case.probability),
            "distance": number(case.distance, ".4g"),
            "threshold": number(case.threshold, ".4g"),
            "of others within it": percent(case.own.others_accepted) if case.own else None,
            "characters besides spaces": f"{case.characters:,}",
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
        told = self._answers() if self._is_told_below else []
        answers = [] if self.only else [Section("Answers", [self._overview(), *told])]
        return [*answers, *self._trials(), *self._ranges()]

    def _label(self, case: Verification) -> str:
        name = self.names[case.document]
        if len(self.result.authors) == 1:
            return name
        return f"{name}, {case.author}" if len(self.names) > 1 else case.author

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
            title = "Among trials with known answers" + f" of length {length:,}" * bool(suffix)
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


def _foremost(cases: Sequence[Verification]) -> list[Verification]:
    """Each text's most alike author, and then the rest."""
    firsts = {case.document: case for case in reversed(cases)}
    if len(cases) <= _MOST_RANGES:
        return list(cases)
    return sorted(cases, key=lambda case: case is not firsts[case.document])
