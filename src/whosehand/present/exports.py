"""An exploration in the formats of other tools: spreadsheets, tree viewers, Gephi and stylo."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from whosehand.arrays import Array
from whosehand.files import Output, writing_folder
from whosehand.present.record import record
from whosehand.present.table import Table
from whosehand.results.exploration import ExplorationResult
from whosehand.wording import bare_names, printable, short_names

_NEIGHBOURS = 3
_EXPORT = Output(
    "export",
    rb"document,[^\n]*(\n[^\n]*?,0[,\n]|\Z)|Source,Target,Weight,Type\n|Id,Label,author,group\n"
    rb'|\{\n "program": "whosehand |\([^\n]*(;\n)?\Z|"[^\n]*(\n"[^\n]*" \d|\Z)',
)


def write_exports(
    result: ExplorationResult, features: Sequence[str], table: Array, folder: Path
) -> None:
    names = short_names([text.document for text in result.texts])
    nodes = [[name, name, t.author, t.group] for name, t in zip(names, result.texts, strict=True)]
    files = {
        "distances.csv": _distance_lines(names, result.distances),
        "dendrogram.nwk": [result.dendrogram.newick(names), "\n"],
        "edges.csv": [_edges(names, result.distances).to_csv()],
        "nodes.csv": [Table(["Id", "Label", "author", "group"], nodes).to_csv()],
        "table_with_frequencies.txt": _stylo_lines(_stylo_names(names, result), features, table),
        "settings.json": [json.dumps(record(result.run), indent=1), "\n"],
    }
    if result.consensus:
        files["consensus.nwk"] = [result.consensus.newick(names), "\n"]
    with writing_folder(folder, result.run.inputs) as draft:
        for name, lines in files.items():
            with draft.open(name, _EXPORT) as stream:
                stream.writelines(line.encode() for line in lines)


def _distance_lines(names: Sequence[str], distances: Array) -> Iterator[str]:
    """Line by line, since there may be millions of numbers."""
    yield Table(["document", *names], []).to_csv()
    numbers = ",%.6g" * len(names) + "\n"
    for name, row in zip(names, distances, strict=True):
        yield Table([name], []).to_csv().removesuffix("\n") + numbers % tuple(row.tolist())


def _edges(names: Sequence[str], distances: Array) -> Table:
    """Each text gives 3, 2 and 1 to its three nearest, as in stylo's networks (Eder 2017)."""
    weights: Counter[tuple[int, int]] = Counter()
    for text, row in enumerate(distances):
        nearest = np.argsort(row, kind="stable")[: _NEIGHBOURS + 1].tolist()
        for rank, other in enumerate([o for o in nearest if o != text][:_NEIGHBOURS]):
            weights[min(text, other), max(text, other)] += _NEIGHBOURS - rank
    rows = [(names[a], names[b], weight, "undirected") for (a, b), weight in weights.items()]
    return Table(["Source", "Target", "Weight", "Type"], rows)


def _stylo_names(short: Sequence[str], result: ExplorationResult) -> list[str]:
    """stylo takes whatever precedes the first underscore for the author."""
    names = []
    for name, text in zip(bare_names(short), result.texts, strict=True):
        if author := text.author:
            is_prefixed = name.startswith(tuple(author + separator for separator in "_/\\"))
            name = f"{author.replace('_', '-')}_{name[len(author) + 1 :] if is_prefixed else name}"
        names.append(name)
    return names


def _stylo_lines(names: Sequence[str], features: Sequence[str], table: Array) -> Iterator[str]:
    """Features in rows, in percent, under a header that is one field short."""
    yield " ".join(map(_quoted, names)) + "\n"
    numbers = " %.9g" * len(names) + "\n"
    for feature, row in zip(features, table.T, strict=True):
        yield _quoted(feature) + numbers % tuple((100 * row).tolist())


def _quoted(name: str) -> str:
    return '"' + printable(name).replace("\\", "\\\\").replace('"', '\\"') + '"'
