"""The candidates for one text, and the evidence between two of them."""

from collections.abc import Sequence
from dataclasses import replace

from whosehand.present.blocks import Caution, Chart, Section
from whosehand.present.colours import GREY, Colours
from whosehand.present.table import Mark, Table, decimals
from whosehand.present.views.explanation import evidence
from whosehand.results.attribution import Attribution, AttributionResult
from whosehand.wording import bare_names, counted, percent

_SHOWN = 10
_ONE_MUST_LEAD = Caution(
    "No author is named for this text. What follows compares two candidates with "
    "each other only. One of any two is bound to lead, so it is not evidence that either "
    "wrote the text."
)


class Candidates:
    def __init__(self, answer: Attribution, result: AttributionResult, colours: Colours) -> None:
        self.answer, self.colours, self.shown = answer, colours, answer.candidates[:_SHOWN]
        if answer.may_be_genre:
            self.shown = [replace(candidate, probability=None) for candidate in self.shown]
        self.unlisted = len(result.authors) - len(self.shown)
        inside = 1 - (answer.outsider_probability or 0)
        self.standings: list[tuple[str, float | None, float | None, str]] = [
            (c.author, c.probability and c.probability * inside, c.score, colours(c.author))
            for c in self.shown
        ]
        """Names, probabilities that allow for an outsider, scores and colours."""
        if (outsider := outsider_chance(answer, result)) is not None:
            self.standings.append(("None of these", outsider, None, GREY))
        self.standings.sort(key=lambda standing: -(standing[1] or 0))

    def table(self) -> Table:
        answer, standings = self.answer, self.standings
        is_telling = answer.outsider_probability and answer.verdict != "none_of_these"
        conditional = {c.author: c.probability for c in self.shown if is_telling}
        note = "A higher score means more alike."
        if self.shown[0].probability is not None:
            note += " Probabilities are rounded down."
        if self.unlisted:
            note += f" Not shown: {counted(self.unlisted, 'candidate')} with lower scores."
        table = Table(
            ["candidate", "probability", "if a candidate wrote it", "score"],
            [[name, percent(p), percent(conditional.get(name)), s] for name, p, s, _ in standings],
            note=note,
            formats=score_format([answer]),
        ).without_empty_columns()
        marks = [Mark(colour, probability) for _, probability, _, colour in standings]
        return table.marked(marks, "candidate", "probability")

    def sections(self, suffix: str, room: int, unfolded: bool) -> list[Section]:
        """The arguments are those of `evidence`."""
        if not (answer := self.answer).candidates:
            return []
        arguments = self.standings, bare_names([answer.document])[0]
        chart = Chart(f"candidates{suffix}", "attribution.candidates", arguments)
        candidates = Section("Candidates", [self.table(), chart])
        if (why := answer.explanation) is None:
            return [candidates]
        parts = evidence(why, self.colours, suffix, room, unfolded)
        if answer.author:
            return [candidates, *parts]
        is_next = why.rival in answer.candidates.authors[:2]
        title = f"How {'the two nearest' if is_next else 'two of the'} candidates differ"
        is_moot = answer.verdict == "none_of_these"
        return [candidates, Section(title, [_ONE_MUST_LEAD, *parts], folded=is_moot, printed=False)]


def outsider_chance(answer: Attribution, result: AttributionResult) -> float | None:
    return None if result.closed_set or answer.may_be_genre else answer.outsider_probability


def score_format(answers: Sequence[Attribution]) -> dict[str, str]:
    sizes = (abs(score) for answer in answers for score in answer.candidates.scores[:2])
    return {"score": f",.{decimals(max(sizes, default=0), 4)}f"}
