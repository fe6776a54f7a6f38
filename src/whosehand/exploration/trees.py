"""A dendrogram, and the majority-rule consensus of many."""

from collections import Counter
from collections.abc import Iterable

from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from whosehand.arrays import Array
from whosehand.results.exploration import Fork, Tree


def dendrogram(distances: Array, method: str = "ward.D2") -> Tree:
    """`method` is named as in R's hclust."""
    # SciPy's "ward" is ward.D2, which squares the distances that ward.D takes as they are.
    power = 2 if method == "ward.D" else 1
    condensed = squareform(distances, checks=False) ** (1 / power)
    merges = linkage(condensed, method.partition(".")[0]).tolist()
    forks = (Fork((int(left), int(right)), height**power) for left, right, height, _ in merges)
    return Tree(len(distances), tuple(forks))


def consensus(trees: Iterable[Tree], order: list[int]) -> Tree:
    """The branches that over half of the trees have, laid out as near to `order` as they allow.

    Any two such branches share a tree, so they are nested or apart.
    """
    votes: Counter[frozenset[int]] = Counter()
    for tree in trees:
        votes.update(_branches(tree))
    total = votes[frozenset(order)]
    place = {text: index for index, text in enumerate(order)}
    top = {text: text for text in order}  # the highest node so far above each text
    heights = [0.0] * len(order)
    forks = []
    for branch in sorted((b for b, number in votes.items() if 2 * number > total), key=len):
        children = tuple(dict.fromkeys(top[text] for text in sorted(branch, key=place.__getitem__)))
        top.update(dict.fromkeys(branch, len(heights)))
        heights.append(1 + max(heights[child] for child in children))
        forks.append(Fork(children, heights[-1], votes[branch] / total))
    return Tree(len(order), tuple(forks))


def _branches(tree: Tree) -> list[frozenset[int]]:
    under = [frozenset([text]) for text in range(tree.texts)]
    for fork in tree.forks:
        under.append(frozenset().union(*(under[child] for child in fork.children)))
    return under[tree.texts :]
