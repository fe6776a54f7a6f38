"""`profile` and `compare` in words."""

from whosehand.present.blocks import Block, Chart, Section, View
from whosehand.present.colours import GREY
from whosehand.present.table import Cell, Mark, Table
from whosehand.results.profiles import ComparisonResult, Profile, ProfileResult
from whosehand.wording import bare_names, counted, short_names

_SHOWN_NGRAMS, _REPORTED_NGRAMS = 30, 100
_MOST_PROFILES = 100
_WIDEST_MATRIX = 8


class ProfileView(View[ProfileResult]):
    subject = "N-gram profiles"

    def headline(self) -> str:
        names = self.named([profile.document for profile in self.result.profiles])
        return f"The commonest n-grams of {counted(len(names), 'text') if names[1:] else names[0]}"

    def lead(self) -> list[str]:
        lead = "A profile lists a text's commonest n-grams, with their shares of all its n-grams."
        if len(self.result.profiles) > _MOST_PROFILES:
            lead += f" The first {_MOST_PROFILES} texts are shown, and --format csv gives all."
        return [lead]

    def flat_table(self) -> Table:
        profiles = self.result.profiles
        rows = [(p.document, g.ngram, g.count, g.frequency) for p in profiles for g in p.ngrams]
        return Table(["document", "ngram", "count", "frequency"], rows)

    def tables(self) -> list[Table]:
        most = None if "L" in self.result.run.options else _SHOWN_NGRAMS
        return [_ngrams(profile, most, profile.document) for profile in self.result.profiles]

    def sections(self) -> list[Section]:
        profiles, sections = self.result.profiles, []
        names = short_names([profile.document for profile in profiles])
        for index, profile in enumerate(profiles[:_MOST_PROFILES]):
            blocks: list[Block] = [_ngrams(profile, _REPORTED_NGRAMS)]
            if bars := [(f"‹{g.ngram}›", g.count, GREY) for g in profile.ngrams[:_SHOWN_NGRAMS]]:
                blocks.append(Chart(f"profile-{index + 1}", "bars.amounts", (bars, "Count")))
            sections.append(Section(names[index], blocks, folded=len(profiles) > 3))
        return sections


def _ngrams(profile: Profile, most: int | None, title: str = "") -> Table:
    shown = profile.ngrams[:most]
    note = (
        f"{len(shown):,} of the profile's {len(profile.ngrams):,}; {profile.total:,} were counted."
    )
    note += " For more, give -L or --format csv." * (len(shown) < len(profile.ngrams))
    rows = [(f"‹{ngram.ngram}›", ngram.count, ngram.frequency) for ngram in shown]
    table = Table(["n-gram", "count", "frequency"], rows, title, note, {"frequency": ".6f"})
    return table.marked([Mark(GREY, g.count / shown[0].count) for g in shown], bar="frequency")


class ComparisonView(View[ComparisonResult]):
    subject = "Comparison"

    def headline(self) -> str:
        return f"The distances between {len(self.result.documents):,} texts"

    def summary(self) -> list[str]:
        return [
            f"A smaller {self.result.run.settings.get('distance')} distance means more alike.",
            "A distance alone does not show that two texts share an author.",
        ]

    def flat_table(self) -> Table:
        rows = zip(self.result.documents, self.result.distances, strict=True)
        return Table(["document", *self.result.documents], [[name, *row] for name, row in rows])

    def tables(self) -> list[Table]:
        names, distances = self.named(self.result.documents), self.result.distances
        rows: list[list[Cell]] = []
        if len(names) <= _WIDEST_MATRIX:
            numbers = [str(number) for number in range(1, len(names) + 1)]
            rows = [[f"{text + 1} {names[text]}", *row] for text, row in enumerate(distances)]
            return [Table(["from \\ to", *numbers], rows, formats=dict.fromkeys(numbers, ".5g"))]
        for text, row in enumerate(distances):
            distance, other = min((d, other) for other, d in enumerate(row) if other != text)
            rows.append([names[text], names[other], distance])
        note = "--format csv gives every distance."
        return [Table(["document", "nearest", "distance"], rows, "", note, {"distance": ".5g"})]

    def sections(self) -> list[Section]:
        names, tables = bare_names(self.result.documents), self.tables()
        caption = "The distance from the text of each row to that of each column. Darker is nearer."
        arguments = self.result.distances, range(len(names)), names
        heat = Chart("distances", "matrices.distances", arguments, caption)
        return [Section("Distances", [heat, *tables] if len(names) > 2 else tables)]
