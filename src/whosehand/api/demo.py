"""`demo`: a first run, on the bundled sample."""

from dataclasses import replace
from pathlib import Path

from whosehand.api.attribution import attribute
from whosehand.corpus import Finding
from whosehand.files import StrPath, writing_folder
from whosehand.reading import read_corpus
from whosehand.results.attribution import AttributionResult
from whosehand.results.base import Run

SAMPLE = Path(__file__).parent.parent / "sample"


def demo(*, copy_to: StrPath | None = None, explain: bool = False) -> AttributionResult:
    """Attribute the sample's three questioned texts, and copy the sample to `copy_to` if given."""
    if copy_to is not None:
        _copy_sample(Path(copy_to))
    known = read_corpus(SAMPLE / "known", role="known", confine_to=SAMPLE)
    questioned = read_corpus(SAMPLE / "questioned", role="questioned", confine_to=SAMPLE)
    result = attribute(known, questioned, explain=explain)
    note = Finding(
        "sample",
        "note",
        "The sample is model-written: six invented voices are known, and one of the questioned "
        "texts is in a seventh.",
        "For your own texts, run: whosehand attribute KNOWN QUESTIONED",
    )
    run = Run("demo", settings=result.run.settings, inputs=result.run.inputs)
    # Formal's Latinate words stand out among so few plain ones, and are known to be no fault.
    findings = (finding for finding in result.findings if finding.code != "noisy_author")
    return replace(result, findings=(note, *findings), run=run)


def _copy_sample(folder: Path) -> None:
    with writing_folder(folder) as draft:
        for path in SAMPLE.rglob("*.*"):
            name, data = path.relative_to(SAMPLE), path.read_bytes()
            if not (folder / name).is_file() or (folder / name).read_bytes() != data:
                with draft.open(name) as stream:
                    stream.write(data)
