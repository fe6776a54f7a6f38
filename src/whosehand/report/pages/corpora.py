"""The reports on `check`, `profile` and `compare`."""

from dataclasses import replace

from whosehand.report.blocks import Block, Chart, Mark, MarkedTable, Page, Section
from whosehand.report.colours import GREY, Colours
from whosehand.results.corpora import CheckResult
from whosehand.results.profiles import ComparisonResult, ProfileResult
from whosehand.wording import counted, short_names

_MOST_UNFOLDED = 30
_MOST_PROFILES, _MOST_NGRAMS = 100, 100
_CHARTED = 30


def check_page(result: CheckResult) -> Page:
    problems = sum(finding.severity != "note" for finding in result.findings)
    colours = Colours(row.author for row in result.authors)
    most = max(1, *(row.characters for row in result.authors))
    marks = [Mark(colours(row.author), row.characters / most) for row in result.authors]
    largest = sorted(result.authors, key=lambda row: -row.characters)[:_CHARTED]
    bars = [(row.author or "(none)", row.characters, colours(row.author)) for row in largest]
    authors, *duplicates = result.tables()
    blocks: list[Block] = [
        MarkedTable(authors, marks, "author", "characters"),
        Chart("authors", "bars.amounts", (bars, "Characters")),
        *duplicates,
    ]
    texts = replace(result.flat_table(), formats={"characters": ","})
    names = short_names([text.document for text in result.documents])
    texts = replace(texts, rows=[(n, *row[1:]) for n, row in zip(names, texts.rows, strict=True)])
    return Page(
        "Corpus check",
        f"{counted(problems, 'problem')} could bias a result" if problems else "No problem found",
        result.summary()[:1],
        [
            Section("Authors", blocks, folded=len(marks) > _MOST_UNFOLDED),
            Section("Every text", [texts], aside=f"{len(names):,}", folded=True, printed=False),
        ],
        checks_first=True,
    )


def profile_page(result: ProfileResult) -> Page:
    profiles = result.profiles[:_MOST_PROFILES]
    names = short_names([profile.document for profile in result.profiles])
    tables = replace(result, profiles=profiles).tables()
    sections = []
    for number, (name, profile, table) in enumerate(zip(names, profiles, tables, strict=False), 1):
        rows, ngrams = table.rows[:_MOST_NGRAMS], profile.ngrams
        note = f"{len(rows):,} of the profile's {len(ngrams):,}; {profile.total:,} were counted."
        marks = [Mark(GREY, ngram.count / ngrams[0].count) for ngram in ngrams[: len(rows)]]
        bars = [(f"‹{ngram.ngram}›", ngram.count, GREY) for ngram in ngrams[:_CHARTED]]
        blocks: list[Block] = [
            MarkedTable(replace(table, rows=rows, title="", note=note), marks, "", "frequency"),
            *([Chart(f"profile-{number}", "bars.amounts", (bars, "Count"))] if bars else []),
        ]
        sections.append(Section(name, blocks, folded=len(profiles) > 3))
    lead = "A profile lists a text's commonest n-grams. A frequency is a share of all its n-grams."
    if len(names) > len(profiles):
        lead += f" The first {len(profiles)} texts are shown, and --format csv gives all."
    subject = names[0] if len(names) == 1 else counted(len(names), "text")
    return Page("N-gram profiles", f"The commonest n-grams of {subject}", [lead], sections)


def comparison_page(result: ComparisonResult) -> Page:
    names = short_names(result.documents)
    heat = Chart(
        "distances",
        "matrices.distances",
        (result.distances, range(len(names)), names),
        "The distance from the text of each row to that of each column. Darker is nearer.",
    )
    tables = replace(result, documents=tuple(names)).tables()
    return Page(
        "Comparison",
        f"The distances between {len(names):,} texts",
        [*result.summary(), "A distance alone does not show that two texts share an author."],
        [Section("Distances", [heat, *tables] if len(names) > 2 else tables)],
    )
