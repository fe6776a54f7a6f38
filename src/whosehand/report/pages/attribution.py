"""The report on `attribute`. Only an attributed text puts a name or a colour up front."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from whosehand.report.blocks import Block, Caution, Chart, Mark, MarkedTable, Page, Section
from whosehand.report.colours import GREY, Colours
from whosehand.report.pages.explanation import TEXT_BYTES, evidence
from whosehand.report.precision import decimals
from whosehand.results.attribution import Attribution, AttributionResult
from whosehand.results.table import Cell, Table
from whosehand.wording import counted, percent, short_names

NOBODY = "None of these"
_SUBJECT = "Authorship attribution"
_SHOWN_CANDIDATES = 10
_MOST_DETAILED = 25
_MOST_UNFOLDED = 3
_MOST_LISTED = 120
_UNNAMED = {
    "uncertain": "No author can be named for {}",
    "none_of_these": "{} is probably by none of these authors",
    "too_short": "{} is too short to attribute",
}


@dataclass(frozen=True)
class Standing:
    """A row of the table of candidates."""

    name: str
    colour: str
    score: float | None
    probability: float | None
    """Allowing that none of the candidates wrote it."""
    conditional: float | None = None


def page(result: AttributionResult) -> Page:
    answers = result.results
    names = short_names([answer.document for answer in answers])
    tally = Counter(answer.author for answer in answers if answer.author)
    leaders = [author for answer in answers for author in answer.candidates.authors[:2]]
    colours = Colours(result.authors, [*(author for author, _ in tally.most_common()), *leaders])
    if len(answers) == 1:
        return _single_page(result, names[0], colours)
    chosen = [index for index, answer in enumerate(answers) if answer.explanation]
    chosen = chosen or list(range(min(len(answers), _MOST_DETAILED)))
    cases = [
        Section(
            names[index],
            [
                _told(result, answers[index]),
                *_case(result, index, colours, len(chosen)),
            ],
            anchor=f"text-{index + 1}",
            aside=_outcome(answers[index]),
            folded=len(chosen) > _MOST_UNFOLDED,
        )
        for index in chosen
    ]
    verdicts = Counter(answer.verdict for answer in answers)
    overview = _overview(result, names, colours, set(chosen))
    if len(answers) <= _MOST_DETAILED:
        sections = [Section("Answers", [overview]), Section("The evidence for each text", cases)]
    else:
        sections = [
            *([Section("Texts for each author", [_tally(tally, colours)])] if tally else []),
            Section("Every answer", [overview], folded=len(answers) > _MOST_LISTED, printed=False),
            Section(f"The evidence for the first {len(cases)} texts", cases),
        ]
    return Page(
        _SUBJECT,
        _joint_headline(result, tally),
        [*_held_out(result), result.caution()],
        sections,
        [
            *((f"{number:,}", v.replace("_", " ")) for v, number in verdicts.most_common()),
            (f"{len(result.authors):,}", "candidate authors"),
        ],
    )


def _single_page(result: AttributionResult, name: str, colours: Colours) -> Page:
    answer = result.results[0]
    if answer.author is None:
        headline = _UNNAMED[answer.verdict].format(name)
    elif result.calibrated:
        headline = f"{name} is attributed to {answer.author}"
    else:
        headline = f"{name} is nearest to {answer.author}"
    outsider = None if result.closed_set else answer.outsider_probability
    return Page(
        _SUBJECT,
        headline,
        [_told(result, answer), result.caution()],
        _case(result, 0, colours, 1),
        [
            (percent(answer.probability) if answer.author else None, "probability"),
            (percent(outsider), "that none of them wrote it"),
            (answer.author and percent(answer.held_out_accuracy), "right on held-out works"),
            (f"{len(result.authors):,}", "candidate authors"),
            (f"{answer.characters:,}", "characters"),
        ],
        colours(answer.author) if answer.author else None,
    )


def _told(result: AttributionResult, answer: Attribution) -> str:
    if answer.author and not result.calibrated and len(answer.candidates) > 1:
        runner_up = answer.candidates[1].author
        return f"The nearest candidate is {answer.author}, and the next is {runner_up}."
    # Beside an answer that names nobody, a high held-out accuracy would point at the nearest.
    accuracy = answer.held_out_accuracy if answer.author else None
    return replace(answer, document="The text", held_out_accuracy=accuracy).sentence()


def _joint_headline(result: AttributionResult, tally: Counter[str]) -> str:
    texts, named = len(result.results), tally.total()
    if not named:
        return f"No author can be named for any of the {texts:,} texts"
    share = f"All {texts:,}" if named == texts else f"{named:,} of {texts:,}"
    verb = "attributed" if result.calibrated else "nearest"
    if len(tally) > 2:
        return f"{share} texts are matched with {len(tally):,} different authors"
    (first, most), *others = tally.most_common()
    share = f"{most:,} of {texts:,}" if others else share
    rest = "".join(f", and {number:,} to {author}" for author, number in others)
    return f"{share} texts {'is' if most == 1 else 'are'} {verb} to {first}{rest}"


def _held_out(result: AttributionResult) -> list[str]:
    named = (answer for answer in result.results if answer.author)
    measured = [a.held_out_accuracy for a in named if a.held_out_accuracy is not None]
    if not measured:
        return []
    span = " to ".join(dict.fromkeys([percent(min(measured)), percent(max(measured))]))
    return [
        "For held-out works by the candidates, at these lengths, the best candidate was right "
        f"{span} of the time."
    ]


def _outcome(answer: Attribution) -> str:
    if answer.author is None:
        return answer.verdict.replace("_", " ")
    return ", ".join(filter(None, [answer.author, percent(answer.probability)]))


def _tally(tally: Counter[str], colours: Colours) -> MarkedTable:
    rows = tally.most_common(2 * _SHOWN_CANDIDATES)
    more = len(tally) - len(rows)
    note = f"And {counted(more, 'more author')}." if more else ""
    marks = [Mark(colours(author), number / rows[0][1]) for author, number in rows]
    return MarkedTable(Table(["author", "texts"], rows, note=note), marks, "author", "texts")


def _overview(
    result: AttributionResult, names: list[str], colours: Colours, detailed: set[int]
) -> MarkedTable:
    rows: list[list[Cell]] = []
    marks = []
    for index, (name, answer) in enumerate(zip(names, result.results, strict=True)):
        leaders = [] if answer.verdict == "none_of_these" else answer.candidates[:2]
        best, second = [*leaders, None, None][:2]
        probability = answer.probability if best else None
        rows.append(
            [
                *(name, answer.verdict.replace("_", " "), best.author if best else None),
                percent(probability),
                best.score if best and not result.calibrated else None,
                None if result.closed_set else percent(answer.outsider_probability),
                second.author if second else None,
            ]
        )
        anchor = f"text-{index + 1}" if index in detailed else None
        marks.append(Mark(colours(answer.author) if best else None, probability, anchor))
    columns = ["text", "verdict", "nearest", "probability", "score", "none of these", "runner-up"]
    table = Table(columns, rows, formats=_score_format(result.results)).without_empty_columns()
    return MarkedTable(table, marks, "nearest", "probability")


def _score_format(answers: Sequence[Attribution]) -> dict[str, str]:
    sizes = (abs(score) for answer in answers for score in answer.candidates.scores[:2])
    return {"score": f",.{decimals(max(sizes, default=0), 4)}f"}


def _standings(answer: Attribution, colours: Colours) -> list[Standing]:
    inside = 1 - (answer.outsider_probability or 0)
    return [
        Standing(
            c.author,
            colours(c.author),
            c.score,
            None if c.probability is None else c.probability * inside,
            c.probability if answer.verdict != "none_of_these" and inside < 1 else None,
        )
        for c in answer.candidates[:_SHOWN_CANDIDATES]
    ]


def _case(result: AttributionResult, index: int, colours: Colours, cases: int) -> list[Section]:
    answer = result.results[index]
    if not answer.candidates:
        return []
    standings = _standings(answer, colours)
    unlisted = len(result.authors) - len(standings)
    if answer.outsider_probability is not None and not result.closed_set:
        standings.append(Standing(NOBODY, GREY, None, answer.outsider_probability))
        standings.sort(key=lambda standing: -(standing.probability or 0))
    table = Table(
        ["candidate", "probability", "if a candidate wrote it", "score"],
        [[s.name, percent(s.probability), percent(s.conditional), s.score] for s in standings],
        note="A higher score means more alike."
        + (f" Not shown: {counted(unlisted, 'candidate')} with lower scores." if unlisted else ""),
        formats=_score_format([answer]),
    ).without_empty_columns()
    suffix = f"-{index + 1}" if len(result.results) > 1 else ""
    marks = [Mark(standing.colour, standing.probability) for standing in standings]
    blocks: list[Block] = [
        MarkedTable(table, marks, "candidate", "probability"),
        Chart(f"candidates{suffix}", "attribution.candidates", (standings, answer.document)),
    ]
    sections = [Section("Candidates", blocks)]
    if (explanation := answer.explanation) is None:
        return sections
    parts = evidence(explanation, colours, suffix, TEXT_BYTES // cases, cases <= _MOST_UNFOLDED)
    if answer.author is not None:
        return [*sections, *parts]
    caution = Caution(
        "No author is named for this text. What follows compares the two nearest candidates with "
        "each other only. One of any two is bound to lead, so it is not evidence that either "
        "wrote the text."
    )
    title = "How the two nearest candidates differ"
    is_moot = answer.verdict == "none_of_these"
    return [*sections, Section(title, [caution, *parts], folded=is_moot, printed=False)]
