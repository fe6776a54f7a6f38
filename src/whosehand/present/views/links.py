"""`link` in words."""

from collections import Counter

from whosehand.present import phrases
from whosehand.present.blocks import Block, Caution, KeyFigures, Section, View
from whosehand.present.headlines import accounted
from whosehand.present.table import Table
from whosehand.present.views import statement
from whosehand.present.views.habits import NOT_THE_RATIO, Sides, habit_blocks, habit_tables
from whosehand.results.links import LINKED, POSSIBLE, Link, LinkResult
from whosehand.wording import bare_names, counted, joined, percent, rounded

_FEWEST_ROWS, _MOST_ROWS, _MOST_UNFOLDED = 10, 200, 3
_COLUMNS = ("first", "second", "score", "log10_lr", "probability", "bounded", "reason")
_LIMITS = {
    "Close circles": "Friends, relatives and colleagues who write on one subject can be as alike "
    "as one person's accounts. Read the habits and the texts before you rely on a link.",
    "No link": "A pair that is not linked is not shown to be two people. Short accounts, disguise "
    "and a change of genre hide links, and so does a writer who has many of the accounts.",
    "Groups": "A group is joined by its linked pairs. Two of its accounts may be tied only "
    "through a third.",
}


class LinkView(View[LinkResult]):
    subject = "Linking accounts"

    def __init__(self, result: LinkResult, short: bool = False) -> None:
        super().__init__(result, short)
        names = bare_names(result.accounts) if short else result.accounts
        self.names = dict(zip(result.accounts, names, strict=True))
        self.likely = [pair for pair in result.pairs if pair.probability >= POSSIBLE]
        self.doubted = sorted((p for p in result.pairs if p.reason), key=lambda p: -p.score)
        self.searched = len(result.accounts) * (len(result.accounts) - 1) // 2
        self.group_of = {a: n for n, group in enumerate(result.groups, 1) for a in group}

    def headline(self) -> str:
        groups, accounts = self.result.groups, len(self.names)
        possible = {a for p in self.likely for a in (p.first, p.second)} - self.group_of.keys()
        grouped = f"is linked in {counted(len(groups), 'group')}"
        numbers = {grouped: len(self.group_of), "is possibly linked": len(possible)}
        if not any(numbers.values()):
            return f"No two of the {accounts:,} accounts can be linked"
        # Pairs past the end of the list may be possible too.
        is_cut = len(self.likely) == len(self.result.pairs) < self.searched
        rest = "is not in the pairs listed" if is_cut else "is not linked"
        return accounted("accounts", Counter(numbers | {rest: accounts - sum(numbers.values())}))

    def summary(self) -> list[str]:
        habits = [NOT_THE_RATIO] * any(pair.explanation for pair in self.result.pairs)
        return [f"{self.headline()}.", *self.lead(), *habits]

    def lead(self) -> list[str]:
        foremost = [p for p in self.doubted[:1] if p.score >= self.result.pairs[0].score]
        return [
            *self._reasons(foremost),
            f"A pair is 'linked' if the probability that one person wrote both is {LINKED:.0%} or "
            f"more, and 'possible' from {POSSIBLE:.0%}. To allow for a search of "
            f"{counted(self.searched, 'pair')}, each starts from odds of "
            f"{phrases.odds(self.result.prior_odds, 2)}, before style is considered.",
            phrases.ratio_meaning("one person wrote both accounts", "two people did"),
            "People who share a subject or a circle can write alike, and one person's accounts "
            f"can go unlinked. {phrases.NOT_PROOF}",
        ]

    def _reasons(self, pairs: list[Link]) -> list[str]:
        return phrases.reasons((self._title(pair), pair.reason) for pair in pairs)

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
        tables = [self._pairs(), *self._groups()]
        for pair in self.result.pairs:
            if pair.explanation:
                tables += habit_tables(pair.explanation, self._sides(pair), self._title(pair))
        return tables

    def _pairs(self) -> Table:
        pairs = self.result.pairs
        shown = pairs[: min(len(self.likely) + _FEWEST_ROWS, _MOST_ROWS)]
        rows = [
            {
                "first": self.names[pair.first],
                "second": self.names[pair.second],
                "answer": _answer(pair),
                "probability": percent(pair.probability),
                "likelihood ratio": phrases.ratio(pair.log10_lr),
                "group": self._group(pair),
            }
            for pair in shown
        ]
        note = f"The likeliest {len(shown):,} of {counted(self.searched, 'pair')}."
        note += f" --format csv gives {len(pairs):,}." * (len(shown) < len(pairs))
        return Table.of(rows, note=note, formats={"likelihood ratio": ""})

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
            Section("The likeliest pairs", [self._pairs(), *self._reasons(self.doubted)]),
            *self._habits(),
            Section("The two hypotheses", [statement.statements(hypotheses)]),
            statement.material(result, result.material),
            Section("How the figures were reached", self._method()),
            Section("Limits", [statement.statements(_LIMITS.items())], "limits"),
        ]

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
        highest = rounded(10 ** self.result.bounds[1])
        return [
            "Each account was set aside in turn, and compared with all the others. A pair counts "
            "by how far each stands out for the other, and by whether they are as alike as each "
            "account's earlier and later halves are.",
            "Trials on other collections, where the true pairs are known, turned those measures "
            f"into likelihood ratios. Among this many accounts they justify at most {highest}. "
            "The starting odds expect one true pair for every twenty accounts or four single "
            "texts, or one at least, and rise with the likely pairs that were found.",
            f"On this material, {self.result.recognised:.0%} of the accounts had two halves that "
            "were more alike than the account was to any other. The lower that is, the more links "
            "will be missed.",
        ]


def _answer(pair: Link) -> str:
    if pair.probability >= POSSIBLE:
        return "linked" if pair.probability >= LINKED else "possible"
    return "not linked"
