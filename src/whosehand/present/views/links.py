"""`link` in words."""

from collections import Counter

from whosehand.present.blocks import Block, Caution, KeyFigures, Section, View
from whosehand.present.headlines import accounted
from whosehand.present.table import Table
from whosehand.present.views import statement
from whosehand.present.views.habits import NOT_THE_RATIO, Sides, habit_blocks, habit_table
from whosehand.results.links import LINKED, POSSIBLE, Link, LinkResult
from whosehand.wording import counted, joined, percent

_FEWEST_ROWS, _MOST_ROWS, _MOST_UNFOLDED, _MOST_DOUBTS = 10, 200, 3, 5
_COLUMNS = ("first", "second", "score", "log10_lr", "probability", "bounded", "reason")
_LIMITS = {
    "Close circles": "Friends, relatives and colleagues who write on one subject can be as alike "
    "as one person's accounts. Read the habits and the texts before you rely on a link.",
    "No link": "A pair that is not linked is not shown to be two people. Short accounts, disguise "
    "and a change of genre hide links, and so does a writer who has many of the accounts.",
    "Groups": "A group is joined by its linked pairs. Two of its accounts may be tied only "
    "through a third.",
    "Identity": "Style supports a hypothesis. It does not identify a person.",
}


class LinkView(View[LinkResult]):
    subject = "Linking accounts"

    def __init__(self, result: LinkResult, short: bool = False) -> None:
        super().__init__(result, short)
        self.names = dict(zip(result.accounts, self.named(result.accounts), strict=True))
        self.searched = len(result.accounts) * (len(result.accounts) - 1) // 2
        self.group_of = {a: n for n, group in enumerate(result.groups, 1) for a in group}

    def headline(self) -> str:
        groups, accounts = self.result.groups, len(self.names)
        possible = {a for p in self._likely() for a in (p.first, p.second)} - self.group_of.keys()
        grouped = f"is linked in {counted(len(groups), 'group')}"
        numbers = {grouped: len(self.group_of), "is possibly linked": len(possible)}
        if not any(numbers.values()):
            return f"No two of the {accounts:,} accounts can be linked"
        # Pairs past the end of the list may be possible too.
        rest = "is not in the pairs listed" if self._is_cut else "is not linked"
        return accounted("accounts", Counter(numbers | {rest: accounts - sum(numbers.values())}))

    def _likely(self) -> list[Link]:
        return [pair for pair in self.result.pairs if pair.probability >= POSSIBLE]

    @property
    def _is_cut(self) -> bool:
        return len(self._likely()) == len(self.result.pairs) < self.searched

    def summary(self) -> list[str]:
        habits = [NOT_THE_RATIO] * any(pair.explanation for pair in self.result.pairs)
        return [f"{self.headline()}.", *habits, *self.lead()]

    def lead(self) -> list[str]:
        doubted = sorted((p for p in self.result.pairs if p.reason), key=lambda p: -p.score)
        doubts = [
            f"{self._title(p)}: {p.reason}"
            for p in doubted[:1]
            if p.score >= self.result.pairs[0].score
        ]
        return [
            *doubts,
            f"A pair is linked at a probability of {LINKED:.0%} that one person wrote both, and "
            f"possible from {POSSIBLE:.0%}. Probabilities allow for a search of {self.searched:,} "
            f"pairs, with prior odds of 1 to {round(1 / self.result.prior_odds):,} for each.",
            "People who share a subject or a circle can write alike, and one person's accounts "
            "can go unlinked. Style is evidence, not proof.",
        ]

    def key_figures(self) -> KeyFigures:
        return {
            "accounts": f"{len(self.names):,}",
            "pairs searched": f"{self.searched:,}",
            "groups": f"{len(self.result.groups):,}",
            "probability of the likeliest pair": percent(self.result.pairs[0].probability),
        }

    def flat_table(self) -> Table:
        rows = [
            [*(getattr(pair, name) for name in _COLUMNS), self._group(pair)]
            for pair in self.result.pairs
        ]
        return Table([*_COLUMNS, "group"], rows)

    def _group(self, pair: Link) -> int | None:
        group = self.group_of.get(pair.first)
        return group if group == self.group_of.get(pair.second) else None

    def tables(self) -> list[Table]:
        habits = [
            habit_table(p.explanation, self._sides(p), f"{self._title(p)}: habits")
            for p in self.result.pairs
            if p.explanation and (p.explanation.supporting or p.explanation.against)
        ]
        return [self._pairs(), *self._groups(), *habits]

    def _pairs(self) -> Table:
        pairs = self.result.pairs
        shown = pairs[: min(len(self._likely()) + _FEWEST_ROWS, _MOST_ROWS)]
        rows = [
            {
                "first": self.names[pair.first],
                "second": self.names[pair.second],
                "answer": _answer(pair),
                "probability": percent(pair.probability),
                "log10 LR": pair.log10_lr,
                "group": self._group(pair),
            }
            for pair in shown
        ]
        note = f"The likeliest {len(shown):,} of {self.searched:,} pairs." * (
            len(shown) < self.searched
        )
        note += f" --format csv gives {len(pairs):,}." * (len(shown) < len(pairs))
        return Table.of(rows, note=note, formats={"log10 LR": "+.2f"})

    def _groups(self) -> list[Table]:
        rows = [
            (number, joined([self.names[account] for account in group]))
            for number, group in enumerate(self.result.groups, 1)
        ]
        return [Table(["group", "accounts"], rows)] if rows else []

    def _title(self, pair: Link) -> str:
        return f"{self.names[pair.first]} and {self.names[pair.second]}"

    def _sides(self, pair: Link) -> Sides:
        return Sides(self.names[pair.first], self.names[pair.second], "Shared", "Not shared")

    def sections(self) -> list[Section]:
        result = self.result
        hypotheses = [
            ("One person", "The two accounts of a pair have the same writer."),
            ("Two people", "They have different writers, like those of the other accounts."),
        ]
        return [
            *([Section("Groups", self._groups())] if result.groups else []),
            Section("The likeliest pairs", [self._pairs(), *self._doubts()]),
            *self._habits(),
            Section("The two hypotheses", [statement.statements(hypotheses)]),
            statement.material(result, result.material),
            Section("How the figures were reached", self._method()),
            Section("Limits", [statement.statements(_LIMITS.items())], "limits"),
        ]

    def _doubts(self) -> list[str]:
        doubted = sorted((p for p in self.result.pairs if p.reason), key=lambda p: -p.score)
        titles = "; ".join(map(self._title, doubted[:_MOST_DOUBTS]))
        return [f"Ratios were held back for {titles}. {doubted[0].reason}"] if doubted else []

    def _habits(self) -> list[Section]:
        explained = [(pair, pair.explanation) for pair in self.result.pairs if pair.explanation]
        blocks: list[Block] = [Caution(NOT_THE_RATIO)]
        for pair, habits in explained:
            aside = f"{_answer(pair)}, {percent(pair.probability)}"
            is_folded = len(explained) > _MOST_UNFOLDED or pair.probability < POSSIBLE
            own = habit_blocks(habits, self._sides(pair))
            blocks.append(
                Section(self._title(pair), own, "", aside, is_folded, pair.probability >= POSSIBLE)
            )
        return [Section("Habits behind the pairs", blocks, "habits")] if explained else []

    def _method(self) -> list[Block]:
        highest = float(f"{10 ** self.result.bounds[1]:.2g}")
        return [
            "Each account was held out in turn and scored for all the others. A pair counts by how "
            "far each stands out for the other, and by whether they are as alike as each account's "
            "earlier and later halves are.",
            "Those measures became likelihood ratios by a calibration on other corpora, where the "
            f"true pairs are known. Among this many accounts it supports at most {highest:,.0f}. "
            "The prior odds expect one true pair for every twenty accounts or four single texts, "
            "or one at least, and rise with the likely pairs that were found.",
            f"On this material, {self.result.recognised:.0%} of the accounts had two halves that "
            "were more alike than the account was to any other. The lower that is, the more links "
            "will be missed.",
        ]


def _answer(pair: Link) -> str:
    if pair.probability >= POSSIBLE:
        return "linked" if pair.probability >= LINKED else "possible"
    return "not linked"
