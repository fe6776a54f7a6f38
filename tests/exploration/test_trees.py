import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score, silhouette_score

from whosehand.exploration.groups import Cuts, adjusted_rand_index
from whosehand.exploration.trees import consensus, dendrogram
from whosehand.results.exploration import Fork, Tree


def tree_of(*pairs):
    return Tree(len(pairs) + 1, tuple(Fork(pair, height) for height, pair in enumerate(pairs, 1)))


@pytest.mark.parametrize("seed", range(5))
def test_cuts_agree_with_scipy_and_scikit_learn(seed):
    random = np.random.default_rng(seed)
    distances = pdist(random.normal(size=(25, 3)))
    square = squareform(distances)
    cuts, authors = Cuts(dendrogram(square), square), list(random.choice(list("abcd"), 25))
    for groups in (2, 5, 24):
        labels = cuts.labels(groups)
        expected = fcluster(linkage(distances, "ward"), groups, "maxclust")
        assert adjusted_rand_score(labels, expected) == 1
        silhouette = silhouette_score(square, labels, metric="precomputed")
        assert cuts.silhouette(groups) == pytest.approx(silhouette)
        index = adjusted_rand_index(authors, labels)
        assert index == pytest.approx(adjusted_rand_score(authors, labels))


def test_unlabelled_texts_do_not_count_in_the_index():
    assert adjusted_rand_index(["a", "a", None, "b", "b"], [1, 1, 1, 2, 2]) == 1


def test_the_consensus_keeps_only_branches_of_a_majority():
    trees = [
        tree_of((0, 1), (2, 3), (4, 5)),
        tree_of((0, 1), (2, 3), (4, 5)),
        tree_of((0, 1), (4, 2), (5, 3)),
        tree_of((0, 2), (4, 3), (5, 1)),
    ]
    assert consensus(trees, [0, 1, 2, 3]).newick("abcd") == "(('a','b')75,'c','d')100;"


def test_newick_has_branch_lengths_and_quotes_names():
    newick = tree_of((0, 1), (2, 3)).newick(["O'Neil", "a (b)", "c:;"])
    assert newick == "('c:;':2,('O''Neil':1,'a (b)':1):1);"


def test_a_tree_as_deep_as_the_largest_corpus_needs_no_recursion():
    chain = tree_of((0, 1), *((5000 + place, place + 2) for place in range(4998)))
    assert chain.leaves() == list(range(5000))
    assert chain.newick(["x"] * 5000).count("(") == 4999
