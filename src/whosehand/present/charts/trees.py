"""Dendrograms and consensus trees, with the root on the left."""

from collections.abc import Sequence

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from whosehand.present.charts.canvas import SMALL, TYPE_SIZE, Panel, Plate, label, room_for
from whosehand.present.colours import INK, MUTED, Symbol
from whosehand.results.exploration import Tree

Tip = tuple[int, str, Symbol]
"""A node, its name and its point."""


def dendrogram(tree: Tree, tips: Sequence[Tip], groups: int, linkage: str) -> Plate:
    figure, axes = _drawn(tree, tips, 0.5)
    axes.set_xlabel(f"Height at which branches join ({linkage} linkage)")
    axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    if 1 < groups < len(tips):
        cut = (tree.height(tree.root + 1 - groups) + tree.height(tree.root + 2 - groups)) / 2
        axes.axvline(cut, color=MUTED, linewidth=0.8, linestyle=(0, (4, 3)))
        figure.remark(f"The dashed line cuts the tree into {groups:,} groups.")
    return figure


def consensus(tree: Tree, tips: Sequence[Tip]) -> Plate:
    figure, axes = _drawn(tree, tips, 0.1)
    axes.set_axis_off()
    return figure


def _drawn(tree: Tree, tips: Sequence[Tip], bottom: float) -> tuple[Plate, Panel]:
    pitch = min(max(8 / len(tips), 0.1), 0.22)
    size = float(np.clip(58 * pitch, SMALL, TYPE_SIZE))
    names = [label(name, 44) for _, name, _ in tips]
    figure = Plate(pitch * len(tips) + bottom + 0.1)
    axes = figure.panel(0.15, bottom, room_for(names, size), 0.1)
    places = {node: (0.0, float(row)) for row, (node, _, _) in enumerate(tips)}
    lines = []
    for node, fork in enumerate(tree.forks, tree.texts):
        if fork.children[0] not in places:
            continue  # it lies within a tip
        ends = [places[child] for child in fork.children]
        first, last = ends[0][1], ends[-1][1]
        places[node] = (fork.height, (first + last) / 2)
        lines += [[(fork.height, first), (fork.height, last)]]
        lines += [[(fork.height, row), (height, row)] for height, row in ends]
        if fork.support is not None and node != tree.root:
            support = f"{100 * fork.support:.0f}\u2009"
            x, y = places[node]
            axes.text(x, y - 0.025 / pitch, support, size=SMALL, c=MUTED, ha="right")
    axes.add_collection(LineCollection(lines, colors=INK, lw=0.7, capstyle="projecting"))
    axes.dots(np.array([places[tip[0]] for tip in tips]), [tip[2] for tip in tips], 0.6 * size)
    axes.set_xlim(1.04 * tree.height(tree.root), 0)
    axes.spines["left"].set_visible(False)
    axes.name_rows(names, size, right=True)
    return figure, axes
