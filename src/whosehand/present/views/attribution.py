"""`attribute` in words. Only an attributed text puts a name or a colour up front."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from whosehand.present import phrases
from whosehand.present.blocks import Block, KeyFigures, Section, View
from whosehand.present.colours import Colours
from whosehand.present.headlines import accounted
from whosehand.present.table import Cell, Mark, Table
from whosehand.present.views.candidates import Candidates, outsider_chance, score_format
from whosehand.present.views.explanation import TEXT_BYTES
from whosehand.present.views.features import feature_table
from whosehand.results.attribution import Attribution, AttributionResult
from whosehand.wording import counted, percent

_SHOWN_AUTHORS = 20
_TOLD_ONE_BY_ONE = 5
_MOST_HEADLINED = 2
_MOST_DETAILED = 25
_MOST_UNFOLDED = 3
_MOST_LISTED = 120


class AttributionView(View[AttributionResult]):
    subject = "Authorship attribution"

    def __init__(self, result: AttributionResult, short: bool = False) -> None:
        super().__init__(result, short)
        self.answers = result.results
        self.only = self.answers[0] if len(self.answers) == 1 else None
        self.names = self.named([answer.document for answer in self.answers])
        self.texts_by = Counter(answer.author for answer in self.answers if answer.author)
        self.shares_reason = len({answer.reason for answer in self.answers}) == 1
        self.verb = "attributed" if result.calibrated else "nearest"

    @cached_property
    def colours(self) -> Colours:
        named = [author for author, _ in self.texts_by.most_common()]
        leaders = [author for answer in self.answers for author in answer.candidates.authors[:2]]
        return Colours(self.result.authors, [*named, *leaders])

    def headline(self) -> str:
        if self.only:
            return f"{self.names[0]} {self._predicate(self.only)}"
        named = {f"is {self.verb} to {author}": n for author, n in self.texts_by.most_common()}
        if len(named) > _MOST_HEADLINED:
            named = {f"is {self.verb} to {len(named):,} different authors": self.texts_by.total()}
        unnamed = Counter(phrases.UNNAMED[a.verdict] for a in self.answers if not a.author)
        return accounted("texts", Counter(named | dict(unnamed.most_common())))

    def summary(self) -> list[str]:
        given = [answer.reason for answer in self.answers if answer.reason]
        if len(self.answers) > _TOLD_ONE_BY_ONE or (
            self._reasons() and len(set(given)) < len(given)
        ):
            return [f"{self.headline()}.", *self._reasons(), *self._trust()]
        return [*map(self._told, self.answers, self.names, strict=True), *self._trust()]

    def lead(self) -> list[str]:
        if not (answer := self.only):
            return [*(self._reasons() if self.shares_reason else []), *self._trust()]
        told = [answer.reason] if answer.reason else []
        if answer.author and (chance := percent(answer.probability)):
            told.insert(0, f"The probability that {answer.author} wrote it is {chance}.")
        return [*told, *self._trust()]

    def _reasons(self) -> list[str]:
        pairs = zip(self.names, self.answers, strict=True)
        return phrases.reasons((name, phrases.unnamed(a.reason, a.document)) for name, a in pairs)

    def _predicate(self, answer: Attribution) -> str:
        if answer.copy_of:
            return f"is a copy of {answer.copy_of}"
        return (
            f"is {self.verb} to {answer.author}"
            if answer.author
            else phrases.UNNAMED[answer.verdict]
        )

    def _told(self, answer: Attribution, name: str = "The text") -> str:
        if answer.copy_of:
            return answer.reason or ""
        words = f"{name} {self._predicate(answer)}"
        if answer.author and answer.probability is not None:
            words += f", with a probability of {percent(answer.probability)}"
        elif answer.author and len(answer.candidates) > 1:
            words += f", and {answer.candidates[1].author} comes second"
        return f"{words}. {answer.reason or ''}".strip()

    def _trust(self) -> list[str]:
        if not any(answer.candidates for answer in self.answers):
            return []
        if not self.result.calibrated:
            advice = "Use the default method, or add --calibrate, to learn how far to trust it."
            return [f"{phrases.UNCALIBRATED} {advice}"]
        sentences = []
        log10_lr = self.only.log10_lr if self.only else None
        # The ratio is against anyone, and so does not stand behind a closed set's probability.
        if self.only and self.only.author and log10_lr is not None and not self.result.closed_set:
            factor = f"about {phrases.times(log10_lr)} times"
            style = phrases.as_likely(factor, self.only.author, "someone else")
            sentences.append(f"{style} That figure is the likelihood ratio.")
        if measured := [a for a in map(_accuracy, self.answers) if a is not None]:
            span = " to ".join(dict.fromkeys([percent(min(measured)), percent(max(measured))]))
            sentences.append(
                f"On held-out known texts of {'this length' if self.only else 'these lengths'}, "
                f"the best candidate was right {span} of the time. {phrases.HELD_OUT}"
            )
        assumption = (
            f"start from a chance of {percent(self.result.outsider_prior)}, before style is "
            "considered, that none of these authors wrote the text"
        )
        if self.result.closed_set:
            assumption = (
                f"assume that one of the {len(self.result.authors):,} candidates wrote each text"
            )
        sentences += phrases.precautions(self.answers, self.result.closed_set)
        return [*sentences, f"Probabilities {assumption}. {phrases.NOT_PROOF}"]

    def colour(self) -> str | None:
        return self.colours(self.only.author) if self.only and self.only.author else None

    def key_figures(self) -> KeyFigures:
        authors = {"candidate authors": f"{len(self.result.authors):,}"}
        if not (answer := self.only):
            verdicts = Counter(map(_verdict, self.answers)).most_common()
            return {verdict: f"{number:,}" for verdict, number in verdicts} | authors
        return {
            "probability": answer.author and percent(answer.probability),
            "that none of them wrote it": percent(outsider_chance(answer, self.result)),
            "right on held-out texts": percent(_accuracy(answer)),
            **authors,
            "characters besides spaces": f"{answer.characters:,}",
        }

    def flat_table(self) -> Table:
        rows = []
        for r in self.answers:
            leaders = [(c.author, c.score, c.probability) for c in r.candidates[:2]]
            best, second = [*leaders, (None,) * 3, (None,) * 3][:2]
            trust = (r.outsider_probability, r.probability, r.held_out_accuracy)
            rows.append(
                [r.document, r.verdict, r.author, *best, *second, *trust, r.characters, r.reason]
            )
        columns = (
            "document verdict author best score probability runner_up runner_up_score "
            "runner_up_probability outsider_probability overall_probability held_out_accuracy "
            "characters reason"
        )
        return Table(columns.split(), rows)

    def tables(self) -> list[Table]:
        explained = [
            feature_table(a.explanation, a.document) for a in self.answers if a.explanation
        ]
        if not self.only:
            return [self._overview(), *explained]
        return [self._candidates(self.only).table(), *explained] if self.only.candidates else []

    def _candidates(self, answer: Attribution) -> Candidates:
        return Candidates(answer, self.result, self.colours)

    def _overview(self, detailed: Sequence[int] = ()) -> Table:
        rows: list[dict[str, Cell]] = []
        marks = []
        for index, (name, answer) in enumerate(zip(self.names, self.answers, strict=True)):
            leaders = [] if answer.verdict == "none_of_these" else answer.candidates.authors[:2]
            best, second = [*leaders, None, None][:2]
            probability = answer.probability if best and not answer.may_be_genre else None
            rows.append(
                {
                    "document": name,
                    "verdict": _verdict(answer),
                    "nearest": best,
                    "probability": percent(probability),
                    "score": answer.candidates.scores[0] if best and probability is None else None,
                    "runner-up": second,
                    "none of these": percent(outsider_chance(answer, self.result)),
                    "held-out accuracy": percent(_accuracy(answer)),
                }
            )
            anchor = f"text-{index + 1}" if index in detailed else None
            marks.append(Mark(self.colours(answer.author) if best else None, probability, anchor))
        table = Table.of(rows, formats=score_format(self.answers))
        return table.marked(marks, "nearest", "probability")

    def sections(self) -> list[Section]:
        answers = self.answers
        if self.only:
            return self._candidates(self.only).sections("", TEXT_BYTES, unfolded=True)
        chosen = [index for index, answer in enumerate(answers) if answer.explanation]
        chosen = chosen or list(range(min(len(answers), _MOST_DETAILED)))
        cases, room, folded = [], TEXT_BYTES // len(chosen), len(chosen) > _MOST_UNFOLDED
        for index in chosen:
            answer = answers[index]
            details = self._candidates(answer).sections(f"-{index + 1}", room, not folded)
            anchor, aside = f"text-{index + 1}", _verdict(answer)
            if answer.author:
                aside = f"{answer.author}, {percent(answer.probability) or aside}"
            cases.append(
                Section(self.names[index], [self._told(answer), *details], anchor, aside, folded)
            )
        is_untold = len(answers) > _MOST_UNFOLDED and not self.shares_reason
        reasons = self._reasons() if is_untold else []
        overview: list[Block] = [self._overview(chosen), *reasons]
        if len(answers) <= _MOST_DETAILED:
            return [Section("Answers", overview), Section("The evidence for each text", cases)]
        return [
            *([Section("Texts for each author", [self._by_author()])] if self.texts_by else []),
            Section("Every answer", overview, folded=len(answers) > _MOST_LISTED, printed=False),
            Section(f"The evidence for the first {len(cases)} texts", cases),
        ]

    def _by_author(self) -> Table:
        rows = self.texts_by.most_common(_SHOWN_AUTHORS)
        more = len(self.texts_by) - len(rows)
        note = f"And {counted(more, 'more author')}." if more else ""
        marks = [Mark(self.colours(author), number / rows[0][1]) for author, number in rows]
        return Table(["author", "texts"], rows, note=note).marked(marks, "author", "texts")


def _verdict(answer: Attribution) -> str:
    return "copy" if answer.copy_of else phrases.verdict_name(answer.verdict, answer.probability)


def _accuracy(answer: Attribution) -> float | None:
    """Beside an answer that names nobody, a high held-out accuracy would point at the nearest."""
    return answer.held_out_accuracy if answer.author else None
