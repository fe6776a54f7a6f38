"""`explore` in words."""

from collections import Counter
from dataclasses import astuple

from whosehand.present.blocks import Chart, KeyFigures, Section, View
from whosehand.present.colours import MOST_SYMBOLS, OTHER, PALETTE, UNLABELLED, Colours, Symbol
from whosehand.present.table import Cell, Table
from whosehand.results.exploration import ExplorationResult, Zeta
from whosehand.wording import bare_names, counted, listed, number

_NAMED_MEMBERS = 6
_SHOWN_MARKERS = 15
_SHOWN_NEAREST = 30
_MOST_TIPS, _CLOSED_TIPS = 200, 60
_MOST_UNFOLDED = 15
_FIRM = 0.25
"""The customary least silhouette of a substantial structure."""


class ExplorationView(View[ExplorationResult]):
    subject = "Corpus exploration"

    def __init__(self, result: ExplorationResult, short: bool = False) -> None:
        super().__init__(result, short)
        self.names = bare_names([text.document for text in result.texts])
        self.is_cut = result.is_grouped or "groups" in result.run.options
        self.classes = [text.author for text in result.texts]
        self.is_labelled = any(self.classes)
        if self.is_cut and not self.is_labelled:
            self.classes = [f"Group {t.group:{len(str(result.groups))}}" for t in result.texts]
        sizes = Counter(filter(None, self.classes))
        self.is_crowded = len(sizes) > MOST_SYMBOLS
        commonest = [name for name, _ in sizes.most_common(len(PALETTE) * self.is_crowded)]
        self.colours = Colours(self.classes, commonest)
        keyed = enumerate(sorted(commonest or sizes))
        self.key = {kind: Symbol.numbered(number, self.colours(kind)) for number, kind in keyed}

    def headline(self) -> str:
        if not self.is_cut:
            return f"The {len(self.names):,} texts fall into no clear groups"
        return f"{len(self.names):,} texts in {counted(self.result.groups, 'group')}"

    def summary(self) -> list[str]:
        result = self.result
        compared = f"The {len(result.texts):,} texts were compared by {result.measure}"
        choice = "as asked" if "groups" in result.run.options else "where they stand furthest apart"
        cut = f"{counted(result.groups, 'group')}, {choice} (silhouette {result.silhouette:.2f})"
        sentences = [f"{compared}, and their tree was cut into {cut}."]
        if not self.is_cut:
            sentences = [
                f"{compared}. No grouping is clear: the best cut of their tree has a silhouette of "
                f"only {result.silhouette:.2f}. Near neighbours may still be telling."
            ]
        elif result.groups > 1 and not result.is_grouped:
            sentences[0] += " The groups are barely distinct."
        elif result.groups > 1 and result.silhouette < _FIRM:
            sentences[0] += f" Under {_FIRM} a grouping is weak, and other settings may change it."
        if agreed := result.agreement:
            index = f"{result.adjusted_rand_index:.2f}"
            if agreed.authors != result.groups:
                as_many = f"{agreed.adjusted_rand_index:.2f} for {agreed.authors:,} groups"
                index = f"{index}, or {as_many}" if self.is_cut else as_many
            sentences.append(
                f"The labels played no part. The adjusted Rand index between the groups and the "
                f"{agreed.authors:,} authors is {index} (1 is a perfect match, 0 is chance). For "
                f"{agreed.nearest_same_author:.0%} of the texts, the nearest is by the same author."
            )
        caution = "Any texts can be drawn as a tree, and topic, genre or date may group them too."
        return [*sentences, f"{caution} A group is not an attribution."]

    def key_figures(self) -> KeyFigures:
        agreed = self.result.agreement
        index = self.result.adjusted_rand_index if self.is_cut else None
        return {
            "adjusted Rand index": number(index, ".2f"),
            "authors": f"{agreed.authors:,}" if agreed else None,
            "silhouette": f"{self.result.silhouette:.2f}",
        }

    def flat_table(self) -> Table:
        return Table.of_fields(self.result.texts)

    def tables(self) -> list[Table]:
        first = self._groups() if self.is_cut else self._nearest().cut(_SHOWN_NEAREST)
        if not (zeta := self.result.zeta):
            return [first]
        shares = [f"in {author}" for author in zeta.authors]
        rows = [*map(astuple, zeta.preferred[:_SHOWN_MARKERS] + zeta.avoided[:_SHOWN_MARKERS])]
        formats = {"zeta": "+.2f"} | dict.fromkeys(shares, ".0%")
        return [first, Table(["feature", "zeta", *shares], rows, *_about(zeta), formats)]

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
        caption = "In the order of the dendrogram. Darker is nearer, so a group is a dark block."
        arguments = result.distances, result.dendrogram.leaves(), self._labels()
        sections = [
            *[Section("The groups", [self._groups()], folded=is_long, printed=False)] * self.is_cut,
            *self._trees(),
            Section("Map", [self._map()]),
            Section("Distances", [Chart("distances", "matrices.distances", arguments, caption)]),
        ]
        if zeta := result.zeta:
            title, note = _about(zeta)
            caption = f"What one author uses steadily and the other seldom. Zeta is the gap. {note}"
            pair = self.colours.pair(*zeta.authors)
            sections.append(Section(title, [Chart("zeta", "zeta.zeta", (zeta, pair), caption)]))
        nearest = Section("Each text's nearest", [self._nearest()], folded=True, printed=False)
        return [*sections, nearest]

    def _trees(self) -> list[Section]:
        result, tree = self.result, self.result.dendrogram
        key = f"Symbols are {'authors' if self.is_labelled else 'groups'}." * bool(self.key)
        caption = f"Texts that join further to the right are more alike. {key}"
        nodes = tree.leaves()
        if len(nodes) > _MOST_TIPS:
            nodes = tree.leaves(lowest=tree.root + 2 - _CLOSED_TIPS)
            caption += f" The {len(nodes)} main branches are shown, each with its commonest label."
        groups = result.groups if self.is_cut else 1
        if 1 < groups < len(nodes):
            caption += f" The dashed line cuts the tree into {result.groups:,} groups."
        tips = list(map(self._tip, nodes))
        arguments = tree, tips, groups, result.run.settings["linkage"]
        chart = Chart("dendrogram", "trees.dendrogram", arguments, caption)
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

    def _tip(self, node: int) -> tuple[int, str, Symbol]:
        """A text, or a closed branch of the dendrogram, with its name and its point."""
        members = self.result.dendrogram.leaves(node)
        kind, size = Counter(self.classes[text] for text in members).most_common(1)[0]
        if len(members) == 1:
            return node, self._label(node), self._symbol(kind)
        words = f"{len(members):,} texts: {size / len(members):.0%} {kind or 'unlabelled'}"
        return node, words, self._symbol(kind) if 2 * size > len(members) else OTHER

    def _label(self, text: int) -> str:
        name, author = self.names[text], self.result.texts[text].author
        if self.is_labelled and not author:
            return f"{name} (unlabelled)"
        return f"{author}: {name}" if author and author not in name else name

    def _labels(self) -> list[str]:
        return list(map(self._label, range(len(self.names))))

    def _symbol(self, kind: str | None) -> Symbol:
        return self.key.get(kind, OTHER) if kind else UNLABELLED

    def _map(self) -> Chart:
        points, shares = [(text.x, text.y) for text in self.result.texts], self.result.map_shares
        caption = (
            f"Classical multidimensional scaling. The two axes hold {sum(shares):.0%} "
            "of the variation, so texts that are close here may differ in the rest."
        )
        symbols = list(map(self._symbol, self.classes))
        rest = {"(rarer labels)": OTHER, "(unlabelled)": UNLABELLED} if self.key else {}
        key = self.key | {name: symbol for name, symbol in rest.items() if symbol in symbols}
        arguments = points, self._labels(), self.names, symbols, key, shares
        return Chart("map", "maps.text_map", arguments, caption)

    def _nearest(self) -> Table:
        named = list(zip(self.names, self.result.texts, strict=True))
        described = {text.document: (name, text.author) for name, text in named}
        rows = []
        for name, text in sorted(named, key=lambda pair: pair[1].author is not None):
            group = text.group if self.is_cut else None
            rows.append((name, text.author, group, *described[text.nearest], text.distance))
        columns = ["text", "author", "group", "nearest", "by", "distance"]
        return Table(columns, rows, formats={"distance": ".4g"}).without_empty_columns()


def _about(zeta: Zeta) -> tuple[str, str]:
    """A title and a note."""
    return "Craig's Zeta: {} against {}".format(*zeta.authors), (
        f"Shares are of {zeta.segments[0]:,} and {zeta.segments[1]:,} segments of "
        f"{zeta.segment_characters:,} characters. Zeta finds subject matter as well as habit."
    )
