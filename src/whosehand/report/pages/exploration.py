"""The report on `explore`."""

from collections import Counter

from whosehand.report.blocks import Block, Chart, Page, Section
from whosehand.report.colours import GREY, PALETTE, Colours
from whosehand.results.exploration import ExplorationResult, Tree
from whosehand.results.table import Table
from whosehand.wording import counted

_MOST_TIPS, _CLOSED_TIPS = 200, 60
_MOST_UNFOLDED = 15
_MOST_KEYED = 3 * len(PALETTE)  # with three shapes of point


def page(result: ExplorationResult) -> Page:
    names, texts = result.names, result.texts
    classes = [text.author for text in texts]
    if not (is_labelled := any(classes)):
        classes = [f"Group {text.group:{len(str(result.groups))}}" for text in texts]
    sizes = Counter(filter(None, classes))
    keyed = sorted(sizes)
    if is_crowded := len(sizes) > _MOST_KEYED:
        keyed = [name for name, _ in sizes.most_common(len(PALETTE))]
    colours = Colours(classes, keyed if is_crowded else ())
    key = f"Colours are {'authors' if is_labelled else 'groups'}."
    tips = [
        (
            index,
            name if not text.author or text.author in name else f"{text.author}: {name}",
            colour,
        )
        for index, (name, text, colour) in enumerate(
            zip(names, texts, map(colours, classes), strict=True)
        )
    ]
    order = result.dendrogram.leaves()
    caption = f"Texts that join further to the right are more alike. {key}"
    shown = [tips[text] for text in order]
    if len(texts) > _MOST_TIPS:
        shown = _closed_tips(result.dendrogram, tips, classes, colours)
        caption += f" The {len(shown)} main branches are shown, each with its commonest label."
    if 1 < result.groups < len(shown):
        caption += f" The dashed line cuts the tree into {result.groups:,} groups."
    tree = Chart(
        "dendrogram", "trees.dendrogram", (result.dendrogram, shown, result.groups), caption
    )
    groups = Section(
        "The groups", [result.group_table()], folded=result.groups > _MOST_UNFOLDED, printed=False
    )
    sections = [groups, Section("Dendrogram", [tree])]
    if result.consensus:
        caption = (
            f"The branches found in most of the trees for {result.resampling}, each with the "
            "percentage of trees that have it. A branch of the dendrogram that is missing here "
            "should not be relied on."
        )
        arguments = (result.consensus, [tips[text] for text in result.consensus.leaves()])
        chart = Chart("consensus", "trees.consensus", arguments, caption)
        sections.append(Section("Consensus tree", [chart]))
    points = [(text.x, text.y) for text in texts]
    pictures: list[Block] = [
        Chart(
            "map",
            "exploration.text_map",
            (points, names, classes, keyed, colours, result.map_shares),
            f"Classical multidimensional scaling. The two axes hold {sum(result.map_shares):.0%} "
            "of the variation, so texts that are close here may differ in the rest."
            + (" The commonest labels are in colour." if is_crowded else ""),
        ),
        Chart(
            "distances",
            "matrices.distances",
            (result.distances, order, names),
            "In the order of the dendrogram. Darker is nearer, so a group is a dark square.",
        ),
    ]
    sections += [Section("Map", pictures[:1]), Section("Distances", pictures[1:])]
    if zeta := result.zeta:
        caption = (
            f"What one author uses steadily and the other seldom. Zeta is the gap. {zeta.note()}"
        )
        chart = Chart("zeta", "exploration.zeta", (zeta, colours.pair(*zeta.authors)), caption)
        sections.append(Section("Craig's Zeta: {} against {}".format(*zeta.authors), [chart]))
    sections.append(Section("Each text's nearest", [_nearest(result)], folded=True, printed=False))
    index = result.adjusted_rand_index
    return Page(
        "Corpus exploration",
        f"{len(texts):,} texts in {counted(result.groups, 'group')}",
        result.summary(),
        sections,
        [
            (None if index is None else f"{index:.2f}", "adjusted Rand index"),
            (f"{result.agreement.authors:,}" if result.agreement else None, "authors"),
            (f"{result.silhouette:.2f}", "silhouette"),
        ],
    )


def _closed_tips(
    tree: Tree, tips: list[tuple[int, str, str]], classes: list[str | None], colours: Colours
) -> list[tuple[int, str, str]]:
    closed = []
    for node in tree.leaves(lowest=tree.root + 2 - _CLOSED_TIPS):
        members = tree.leaves(node)
        name, number = Counter(classes[text] for text in members).most_common(1)[0]
        words = f"{len(members):,} texts: {number / len(members):.0%} {name or 'unlabelled'}"
        colour = colours(name) if 2 * number > len(members) else GREY
        closed.append((node, words, colour) if len(members) > 1 else tips[node])
    return closed


def _nearest(result: ExplorationResult) -> Table:
    short = dict(zip((text.document for text in result.texts), result.names, strict=True))
    rows = [
        [short[t.document], t.author, t.group, short[t.nearest], t.distance] for t in result.texts
    ]
    columns = ["text", "author", "group", "nearest", "distance"]
    return Table(columns, rows, formats={"distance": ".4g"}).without_empty_columns()
