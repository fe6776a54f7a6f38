"""`verify` in words."""

import re
from collections import Counter

from whosehand.calibration.ratios import DECISIVE
from whosehand.present import phrases
from whosehand.present.blocks import Block, Caution, KeyFigures, Section, View
from whosehand.present.headlines import accounted
from whosehand.present.table import Cell, Table
from whosehand.present.views import statement
from whosehand.present.views.comparisons import (
    ceiling_cautions,
    claim_cautions,
    claim_standings,
    claim_verdict,
    floor_cautions,
    headline_of,
    sentence,
    shared_remarks,
    standings,
)
from whosehand.present.views.habits import NOT_THE_RATIO, Sides, habit_blocks, habit_tables
from whosehand.present.views.placing import foremost, range_sections, trial_sections
from whosehand.present.views.trials import validation_summary, validation_table
from whosehand.results.verification import Verification, VerificationResult
from whosehand.wording import joined, number, percent, shared_folder

_TOLD_ONE_BY_ONE = 5
_MANY_AUTHORS = 20
_SHOWN_ROWS = 200
_SHOWN_DISTANCES = 8
_MOST_UNFOLDED = 3
_NESTED = ("own_distances", "explanation")
_VERDICTS = ("same", "different", "inconclusive")


class VerificationView(View[VerificationResult]):
    subject = "Authorship verification"

    def __init__(self, result: VerificationResult, short: bool = False) -> None:
        super().__init__(result, short)
        self.cases = result.results
        self.only = self.cases[0] if len(self.cases) == 1 else None
        firsts = foremost(self.cases)
        self.leading = [c for c in self.cases if c.verdict == "same" or c is firsts[c.document]]
        self.told = self.leading if len(self.leading) <= _TOLD_ONE_BY_ONE else []
        documents = list(dict.fromkeys(case.document for case in self.cases))
        self.names = dict(zip(documents, self.named(documents), strict=True))
        self.documents_of = statement.unnamed_documents(result)
        if self.documents_of and short:  # both documents then go by their files' names
            self.names = {d: d.removeprefix(shared_folder(documents)) for d in documents}
        self.shared = shared_remarks(self.cases, self.names)

    def _author(self, author: str) -> str:
        document = self.documents_of.get(author)
        return f"the writer of {document}" if document else author or "a known author"

    def _title(self, case: Verification) -> str:
        return f"{self.names[case.document]} against {self._author(case.author)}"

    def _headline_of(self, case: Verification) -> str:
        return headline_of(case, self.names[case.document], self._author(case.author))

    def headline(self) -> str:
        if self.only:
            return self._headline_of(self.only)
        if self.result.claimed:
            return accounted("texts", claim_standings(self.cases))
        matches = [case for case in self.cases if case.verdict == "same"]
        if len(self.names) == len(matches) == 1:
            others = [case for case in self.cases if case is not matches[0]]
            first = self._headline_of(matches[0])
            if all(case.verdict == "different" and case.log10_lr is not None for case in others):
                rivals = [self._author(case.author) for case in others]
                who = f"the other {len(rivals):,}" if rivals[3:] else joined(rivals)
                return f"{first}. The evidence points away from {who}"
            if others[1:]:
                return f"{first}. {accounted('other comparisons', standings(others))}"
        authors, verdicts = self.result.authors, {case.verdict for case in self.cases}
        is_weighed = all(case.log10_lr is not None for case in self.cases)
        if len(self.names) == 1 and not matches and is_weighed and len(self.cases) == len(authors):
            text = self.names[self.cases[0].document]
            is_pair, all_of = len(authors) == 2, f"of the {len(authors):,} authors"
            if verdicts == {"different"}:
                nobody = "neither author" if is_pair else f"none {all_of}"
                return f"The evidence suggests that {nobody} wrote {text}"
            each = "either author" if is_pair else f"any {all_of}"
            return f"The evidence is not enough to tie {text} to {each}"
        nouns = "comparisons" if authors[1:] else f"comparisons with {self._author(authors[0])}"
        return accounted(nouns, standings(self.cases))

    def summary(self) -> list[str]:
        validations = self.result.validations
        trials = [validation_summary(validations[0])] if len(validations) == 1 else []
        opening = [f"{self.headline()}."] * (len(self.told) < len(self.cases))
        habits = [NOT_THE_RATIO] * any(case.explanation for case in self.cases)
        return [*opening, *self._answers(), *trials, *self._trust(), *habits]

    def lead(self) -> list[str]:
        """The answers for several texts stand beside their table instead."""
        return [*(self._answers() if len(self.names) == 1 else []), *self._trust()]

    def _answers(self) -> list[str]:
        told = [
            sentence(c, self.names[c.document], self._author(c.author), self.result.claimed)
            for c in self.told
        ]
        given = {None, *(case.reason for case in self.told)}
        untold = (case for case in self.cases if case.reason not in given)
        return told + phrases.reasons((self._title(case), _reason(case)) for case in untold)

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
        sentences += ceiling_cautions(result)
        sentences += [] if result.claimed else floor_cautions(result)
        if not is_even:
            sentences.append(
                "The trials' verdicts and error rates are for even odds. The prior odds given "
                "here change the verdicts, but not the ratios."
            )
        if result.claimed:
            if self.shared:
                sentences.append(
                    f"{len(self.shared):,} texts share passages with another that was "
                    "handed in. No verdict shows who copied, so read them side by side."
                )
            sentences += claim_cautions(result)
        elif is_even and authors > _MANY_AUTHORS and any(c.verdict == "same" for c in self.cases):
            sentences.append(
                f"Among {authors:,} authors, some may get 'same' by chance. To choose "
                f"among them, use 'attribute', or give --prior-odds 1:{authors}."
            )
        return [
            *sentences,
            phrases.ratio_meaning("the author wrote the text", "someone else did")
            + f" 'Someone else' is a writer like {result.population}.",
            f"Probabilities start from odds of {phrases.odds(result.prior_odds)} for each author, "
            "before style is considered. A verdict needs final odds of at least "
            f"{phrases.odds(10**DECISIVE)}, for or against. {phrases.NOT_PROOF}",
        ]

    def key_figures(self) -> KeyFigures:
        if self.result.claimed and not self.only:
            return {
                words.removeprefix("is "): f"{n:,}"
                for words, n in claim_standings(self.cases).items()
            }
        if not (case := self.only):
            verdicts = Counter[str](case.verdict for case in self.cases)
            return {f"got '{verdict}'": f"{verdicts[verdict]:,}" for verdict in _VERDICTS}
        odds = phrases.odds(self.result.prior_odds)
        return {
            "verdict": case.verdict,
            "likelihood ratio": phrases.ratio(case.log10_lr),
            f"probability, from odds of {odds}": percent(case.probability),
            "distance": number(case.distance, ".4g"),
            "threshold": number(case.threshold, ".4g"),
            "of others within it": percent(case.own.others_accepted) if case.own else None,
            "characters besides spaces": f"{case.characters:,}",
        }

    def flat_table(self) -> Table:
        columns = [name for name in self.cases[0].to_json() if name not in _NESTED]
        rows = (c.to_json() | {"shares_with": "; ".join(c.shares_with) or None} for c in self.cases)
        return Table(columns, [[row[name] for name in columns] for row in rows])

    def tables(self) -> list[Table]:
        tables = [self._overview()]
        for case in self.cases:
            if case.explanation:
                tables += habit_tables(case.explanation, self._sides(case), self._title(case))
        validations = self.result.validations
        return [*tables, validation_table(validations)] if validations[1:] else tables

    def _sides(self, case: Verification) -> Sides:
        author, name = self._author(case.author), self.documents_of.get(case.author, case.author)
        name = f"{name} (known)" if name in ("others", "uses", "this text") else name
        return Sides("this text", name, f"Like {author}", f"Unlike {author}")

    def _overview(self) -> Table:
        shown, note = list(self.cases), ""
        if len(shown) > _SHOWN_ROWS and not self.result.claimed:
            shown = self.leading[:_SHOWN_ROWS]
            note = (
                f"{len(shown):,} of {len(self.cases):,} comparisons: each text's most alike "
                "author, and verdicts of 'same'. --format csv gives all."
            )
        formats = {"likelihood ratio": "", "distance": ".5g", "threshold": ".5g"}
        return Table.of(list(map(self._row, shown)), note=note, formats=formats)

    def _row(self, case: Verification) -> dict[str, Cell]:
        own = case.own.distances if case.own else ()
        largest = [f"{distance:.4g}" for distance in own[-_SHOWN_DISTANCES:]]
        reason = _reason(case) if self.result.claimed else None
        remarks = [_gist(reason) if reason else case.support, self.shared.get(case.document)]
        return {
            "document": self.names[case.document],
            "claimed author" if self.result.claimed else "author": case.author,
            "verdict": claim_verdict(case) if self.result.claimed else case.verdict,
            "likelihood ratio": phrases.ratio(case.log10_lr),
            "probability": percent(case.probability),
            "support": ". ".join(filter(None, remarks)) or None,
            "distance": case.distance,
            "threshold": case.threshold,
            "others accepted": percent(case.own.others_accepted) if case.own else None,
            "own distances": " ".join(["..."] * (len(own) > len(largest)) + largest) or None,
        }

    def sections(self) -> list[Section]:
        result, ratios = self.result, [c.log10_lr for c in self.cases if c.log10_lr is not None]
        told = self._answers() if len(self.names) > 1 else []
        answers = [] if self.only else [Section("Answers", [self._overview(), *told])]
        text = self.names[self.cases[0].document] if len(self.names) == 1 else "the text"
        author = self._author(self.cases[0].author)
        if len({case.author for case in self.cases}) > 1:
            author = f"the author that it is {'labelled' if result.claimed else 'compared'} with"
        return [
            *answers,
            statement.hypotheses(result, text, author),
            statement.material(result, result.material),
            *([statement.scale(ratios)] if ratios else []),
            *self._habits(),
            *trial_sections(result, self._label),
            *range_sections(result, self._label),
            *([statement.limits(result)] if ratios else []),
        ]

    def _habits(self) -> list[Section]:
        explained = [(case, case.explanation) for case in self.cases if case.explanation]
        blocks: list[Block] = [Caution(NOT_THE_RATIO)]
        for case, habits in explained:
            own = habit_blocks(habits, self._sides(case))
            is_folded = len(explained) > _MOST_UNFOLDED
            # A class's report is printed for its doubts.
            is_printed = not self.result.claimed or case.verdict == "different"
            part = Section(self._title(case), own, "", case.verdict, is_folded, is_printed)
            blocks += own if self.only else [part]
        return [Section("Habits for and against", blocks, "habits")] if explained else []

    def _label(self, case: Verification) -> str:
        name = self.names[case.document]
        if len(self.result.authors) == 1 or self.result.claimed:
            return name
        return f"{name}, {case.author}" if len(self.names) > 1 else case.author


def _gist(reason: str) -> str:
    """For a table's cell. The whole reason stands below the table."""
    return re.split(r", so |: |(?<=\w{3})\. ", reason)[0].removesuffix(".")


def _reason(case: Verification) -> str | None:
    return phrases.unnamed(case.reason, case.document)
