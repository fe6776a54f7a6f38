"""`explore` in words."""

from collections import Counter
from dataclasses import astuple

from whosehand.present.blocks import Chart, KeyFigures, Section, View
from whosehand.present.colours import GREY, PALETTE, Colours
from whosehand.present.table import Cell, Table
from whosehand.results.exploration import ExplorationResult, Zeta
from whosehand.wording import counted, listed, number, short_names

_NAMED_MEMBERS = 6
_SHOWN_MARKERS = 15
_FAINT_SILHOUETTE = 0.1
_MOST_TIPS, _CLOSED_TIPS = 200, 60
_MOST_UNFOLDED = 15
_MOST_KEYED = 3 * len(PALETTE)  # with three shapes of point


class ExplorationView(View[ExplorationResult]):
    subject = "Corpus exploration"

    def __init__(self, result: ExplorationResult, short: bool = False) -> None:
        super().__init__(result, short)
        self.names = short_names([text.document for text in result.texts])
        self.classes = [text.author for text in result.texts]
        self.is_labelled = any(self.classes)
        if not self.is_labelled:
            self.classes = [f"Group {t.group:{len(str(result.groups))}}" for t in result.texts]
        sizes = Counter(filter(None, self.classes))
        self.is_crowded = len(sizes) > _MOST_KEYED
        commonest = [name for name, _ in sizes.most_common(len(PALETTE) * self.is_crowded)]
        self.keyed = commonest or sorted(sizes)
        self.colours = Colours(self.classes, commonest)

    def headline(self) -> str:
        return f"{len(self.names):,} texts in {counted(self.result.groups, 'group')}"

    def summary(self) -> list[str]:
        result = self.result
        choice = "as asked" if "groups" in result.run.options else "where they stand furthest apart"
        sentences = [
            f"The {len(result.texts):,} texts were compared by {result.measure}, and their tree "
            f"was cut into {counted(result.groups, 'group')}, {choice} "
            f"(silhouette {result.silhouette:.2f})."
        ]
        if result.groups > 1 and result.silhouette < _FAINT_SILHOUETTE:
            sentences[0] += " The groups are barely distinct."
        if agreed := result.agreement:
            index = f"{result.adjusted_rand_index:.2f}"
            if agreed.authors != result.groups:
                index += f", or {agreed.adjusted_rand_index:.2f} for {agreed.authors:,} groups"
            sentences.append(
                f"The labels played no part. The adjusted Rand index between the groups and the "
                f"{agreed.authors:,} authors is {index} (1 is a perfect match, 0 is chance). For "
                f"{agreed.nearest_same_author:.0%} of the texts, the nearest is by the same author."
            )
        caution = "Any texts can be drawn as a tree, and topic, genre or date may group them too."
        return [*sentences, f"{caution} A group is not an attribution."]

    def key_figures(self) -> KeyFigures:
        agreed = self.result.agreement
        return {
            "adjusted Rand index": number(self.result.adjusted_rand_index, ".2f"),
            "authors": f"{agreed.authors:,}" if agreed else None,
            "silhouette": f"{self.result.silhouette:.2f}",
        }

    def flat_table(self) -> Table:
        return Table.of_fields(self.result.texts)

    def tables(self) -> list[Table]:
        if not (zeta := self.result.zeta):
            return [self._groups()]
        shares = [f"in {author}" for author in zeta.authors]
        rows = [*map(astuple, zeta.preferred[:_SHOWN_MARKERS] + zeta.avoided[:_SHOWN_MARKERS])]
        formats = {"zeta": "+.2f"} | dict.fromkeys(shares, ".0%")
        return [self._groups(), Table(["feature", "zeta", *shares], rows, *_about(zeta), formats)]

    def _groups(self) -> Table:
        members: list[list[tuple[str, str | None]]] = [[] for _ in range(self.result.groups)]
        for name, text in zip(self.names, self.result.texts, strict=True):
            members[text.group - 1].append((name, text.author))
        rows: list[list[Cell]] = []
        for group, own in enumerate(members, 1):
            sizes = Counter(author for _, author in own if author).most_common()
            authors = [f"{author} ({size:,})" for author, size in sizes]
            unlabelled = [name for name, author in own if not author]
            cells = [listed(some, _NAMED_MEMBERS) or None for some in (authors, unlabelled)]
            rows.append([group, len(own), *cells])
        table = Table(["group", "texts", "authors", "unlabelled texts"], rows)
        return table.without_empty_columns()

    def sections(self) -> list[Section]:
        result, is_long = self.result, self.result.groups > _MOST_UNFOLDED
        caption = "In the order of the dendrogram. Darker is nearer, so a group is a dark square."
        arguments = result.distances, result.dendrogram.leaves(), self.names
        sections = [
            Section("The groups", [self._groups()], folded=is_long, printed=False),
            *self._trees(),
            Section("Map", [self._map()]),
            Section("Distances", [Chart("distances", "matrices.distances", arguments, caption)]),
        ]
        if zeta := result.zeta:
            title, note = _about(zeta)
            caption = f"What one author uses steadily and the other seldom. Zeta is the gap. {note}"
            pair = self.colours.pair(*zeta.authors)
            sections.append(
                Section(title, [Chart("zeta", "exploration.zeta", (zeta, pair), caption)])
            )
        nearest = Section("Each text's nearest", [self._nearest()], folded=True, printed=False)
        return [*sections, nearest]

    def _trees(self) -> list[Section]:
        result, tree = self.result, self.result.dendrogram
        key = f"Colours are {'authors' if self.is_labelled else 'groups'}."
        caption, nodes = (
            f"Texts that join further to the right are more alike. {key}",
            tree.leaves(),
        )
        if len(nodes) > _MOST_TIPS:
            nodes = tree.leaves(lowest=tree.root + 2 - _CLOSED_TIPS)
            caption += f" The {len(nodes)} main branches are shown, each with its commonest label."
        if 1 < result.groups < len(nodes):
            caption += f" The dashed line cuts the tree into {result.groups:,} groups."
        tips = list(map(self._tip, nodes))
        chart = Chart("dendrogram", "trees.dendrogram", (tree, tips, result.groups), caption)
        sections = [Section("Dendrogram", [chart])]
        if result.consensus:
            caption = (
                f"The branches found in most of the trees for {result.resampling}, each with the "
                "percentage of trees that have it. A branch of the dendrogram that is missing here "
                "should not be relied on."
            )
            tips = list(map(self._tip, result.consensus.leaves()))
            chart = Chart("consensus", "trees.consensus", (result.consensus, tips), caption)
            sections.append(Section("Consensus tree", [chart]))
        return sections

    def _tip(self, node: int) -> tuple[int, str, str]:
        """A text, or a closed branch of the dendrogram, with its name and colour."""
        members = self.result.dendrogram.leaves(node)
        kind, size = Counter(self.classes[text] for text in members).most_common(1)[0]
        if len(members) > 1:
            words = f"{len(members):,} texts: {size / len(members):.0%} {kind or 'unlabelled'}"
            return node, words, self.colours(kind) if 2 * size > len(members) else GREY
        name, author = self.names[node], self.result.texts[node].author
        return (
            node,
            f"{author}: {name}" if author and author not in name else name,
            self.colours(kind),
        )

    def _map(self) -> Chart:
        points, shares = [(text.x, text.y) for text in self.result.texts], self.result.map_shares
        caption = (
            f"Classical multidimensional scaling. The two axes hold {sum(shares):.0%} "
            "of the variation, so texts that are close here may differ in the rest."
        ) + " The commonest labels are in colour." * self.is_crowded
        arguments = points, self.names, self.classes, self.keyed, self.colours, shares
        return Chart("map", "exploration.text_map", arguments, caption)

    def _nearest(self) -> Table:
        texts = self.result.texts
        short = dict(zip((text.document for text in texts), self.names, strict=True))
        rows = [(short[t.document], t.author, t.group, short[t.nearest], t.distance) for t in texts]
        columns = ["text", "author", "group", "nearest", "distance"]
        return Table(columns, rows, formats={"distance": ".4g"}).without_empty_columns()


def _about(zeta: Zeta) -> tuple[str, str]:
    """A title and a note."""
    return "Craig's Zeta: {} against {}".format(*zeta.authors), (
        f"Shares are of {zeta.segments[0]:,} and {zeta.segments[1]:,} segments of "
        f"{zeta.segment_characters:,} characters. Zeta finds subject matter as well as habit."
    )
