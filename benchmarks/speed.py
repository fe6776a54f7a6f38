"""Wall time and peak memory of whole processes beside the peers, as Markdown tables.

Usage: speed.py PEERS_PYTHON [suites] [novels] [start] [engine] [scale] [features]; by default, all.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from corpora import SUITES, data_folder, print_table, suite_paths, whole_novels
from timing import COMMAND, HERE, timed

HEADER = ["Job", "Command", "Python", "Peak", "Beside", "Its time", "Its peak", "Times as fast"]


def ours(command, *paths, **options):
    """A job through the command, printing JSON, and through a Python script."""
    flags = [
        word for k, v in options.items() for word in ("-" * min(len(k), 2) + k.replace("_", "-"), v)
    ]
    lists = {k: str(v) if isinstance(v, Path) else v for k, v in options.items()}
    script = f"import whosehand; whosehand.{command}(*{list(map(str, paths))}, **{lists})"
    return timed(COMMAND, command, *paths, *flags, "--format", "json"), timed(
        sys.executable, "-c", script
    )


def row(job, timings, name="", peer=None):
    command, python = timings
    own = [
        job,
        f"{command.seconds:.2f} s",
        f"{python.seconds:.2f} s",
        f"{command.megabytes:,.0f} MB",
    ]
    if peer is None:
        return own
    return [
        *own,
        name,
        f"{peer.seconds:.2f} s",
        f"{peer.megabytes:,.0f} MB",
        peer.seconds / command.seconds,
    ]


def suites(peers, scratch):
    rows = []
    for name in (*SUITES, "spooky"):
        paths = suite_paths(name)
        baseline = timed(peers, HERE / "sklearn_baseline.py", *paths)
        for method in ("cng", "auto"):
            timings = ours("attribute", *paths, method=method)
            rows.append(row(f"`{name}`, {method}", timings, "scikit-learn", baseline))
    paths = scratch / "novels.jsonl", suite_paths("english")[1]
    lines = (json.dumps({"author": author, "text": text}) for author, text in whole_novels())
    paths[0].write_text("\n".join(lines), "ascii")
    baseline = timed(peers, HERE / "sklearn_baseline.py", *paths)
    rows.append(row("`english`, novels whole", ours("attribute", *paths), "scikit-learn", baseline))
    print_table(HEADER, rows)


def novels(peers, scratch):
    known, questioned = scratch / "known", scratch / "questioned"
    for number, path in enumerate(sorted((data_folder() / "english-novels").iterdir())):
        folder = questioned if number % 3 == 2 else known
        folder.mkdir(exist_ok=True)
        shutil.copyfile(path, folder / path.name)
    rivals = {
        name: timed(peers, HERE / "delta_peers.py", name, known, questioned)
        for name in ("faststylometry", "bitig")
    }
    rows = []
    for method in ("cng", "delta", "auto"):
        timings = ours("attribute", known, questioned, method=method)
        rows += [row(f"75 novels, {method}", timings, *rival) for rival in rivals.items()]
    print_table(HEADER, rows)


def start(peers, scratch):
    known, questioned = suite_paths("ccat50")
    letter, model = scratch / "letter.jsonl", scratch / "model.whm"
    letter.write_bytes(questioned.read_bytes().split(b"\n")[0])
    jobs = {"`--help`": ["--help"]}
    for method in ("auto", "cng"):
        saved = model.with_stem(method)
        timed(COMMAND, "train", known, "-o", saved, "--method", method)
        jobs[f"One text, a saved {method} model of 50 authors"] = ["attribute", saved, letter]
    numpy = timed(sys.executable, "-c", "import numpy").seconds
    times = {job: timed(COMMAND, *words).seconds for job, words in jobs.items()}
    rows = [[job, f"{seconds:.3f} s", seconds / numpy] for job, seconds in times.items()]
    print_table(["Job", "Time", f"Times `import numpy` ({numpy:.3f} s)"], rows)


def engine(peers, scratch):
    known, questioned = suite_paths("serbian")
    books, plain = data_folder() / "english-novels", HERE / "plain_python.py"
    grid = (
        ours("grid", known, test=questioned),
        "plain Python",
        timed(sys.executable, plain, "grid", known, questioned),
    )
    initials = (
        ours("profile", books, position="initial", n=3, L=200),
        "regex and Counter",
        timed(sys.executable, plain, "initials", books),
    )
    print_table(
        HEADER, [row("The 390-cell grid", *grid), row("Initial trigrams of 75 novels", *initials)]
    )
    # In a process of its own: a child's peak memory starts from its parent's.
    subprocess.run([sys.executable, HERE / "counting.py"], check=True)


def scale(peers, scratch):
    subprocess.run([sys.executable, HERE / "generated.py", scratch], check=True)
    corpora = {f"`{name}`": suite_paths(name) for name in ("blogs100", "blogs1000")}
    for authors in (1000, 10_000):
        label = f"{10 * authors:,} generated texts by {authors:,} authors"
        corpora[label] = [scratch / f"{part}-{authors}.jsonl" for part in ("known", "questioned")]
    jobs = {
        f"{label}, {method}": ["attribute", *paths, "--method", method]
        for label, paths in corpora.items()
        for method in ("cng", "auto")
    }
    jobs["One text of 500 MB, profiled"] = ["profile", scratch / "long.txt"]
    timings = {job: timed(COMMAND, *words, "--format", "json") for job, words in jobs.items()}
    rows = [[job, f"{t.seconds:.2f} s", f"{t.megabytes:,.0f} MB"] for job, t in timings.items()]
    print_table(["Job", "Command", "Peak"], rows)


def features(peers, scratch):
    """The other commands, on a small corpus and a large one."""
    data = data_folder()
    small, large = data / "federalist/known", data / "english-novels"
    paper, novel = data / "federalist/disputed/fp49.txt", max(large.iterdir())
    rows = []
    for size, corpus, text in (("Federalist", small, paper), ("75 novels", large, novel)):
        jobs = {
            "verify": ("verify", corpus, text),
            "rolling": ("rolling", corpus, text),
            **{
                name: (name, corpus)
                for name in ("evaluate", "train", "explore", "compare", "profile", "check")
            },
        }
        for name, words in jobs.items():
            options = {"output": scratch / "model.whm"} if name == "train" else {}
            rows.append(row(f"`{name}`, {size}", ours(*words, **options)))
        report = timed(COMMAND, "attribute", corpus, text, "--report", scratch / "report.html")
        call = f"w.attribute({str(corpus)!r}, {str(text)!r}, explain=True)"
        script = f"import whosehand as w; w.report_html({call})"
        rows.append(
            row(f"`attribute --report`, {size}", (report, timed(sys.executable, "-c", script)))
        )
    rows.append(row("`evaluate`, `ccat50`", ours("evaluate", suite_paths("ccat50")[0])))
    print_table(HEADER[:4], rows)


if __name__ == "__main__":
    tables = {f.__name__: f for f in (suites, novels, start, engine, scale, features)}
    for table in sys.argv[2:] or tables:
        with tempfile.TemporaryDirectory() as folder:
            tables[table](sys.argv[1], Path(folder))
