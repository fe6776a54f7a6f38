"""Models saved by earlier releases must open, and give the results that they gave then.

To add the models of a new method or format version, run this file. It never replaces one.
"""

import json
from pathlib import Path

import pandas
import pytest

import whosehand
from whosehand.api.demo import SAMPLE
from whosehand.scorers.methods import METHODS
from whosehand.storage.container import FORMAT_VERSION

FOLDER = Path(__file__).parent / "fixtures/models"
WITHDRAWN = {
    "attributed": "uncertain",
    "none_of_these": "uncertain",
    "same": "inconclusive",
    "different": "inconclusive",
}
ASKED = FOLDER / "questioned.json"


def figures(model):
    texts, found = json.loads(ASKED.read_text("utf-8")), []
    if model.attributor:
        for answer in model.attribute(texts).results:
            found += [answer.verdict, answer.outsider_probability, answer.held_out_accuracy]
            found += [v for c in answer.candidates for v in (c.author, c.score, c.probability)]
    if model.verifier or model.suspects:
        for answer in model.verify(texts).results:
            found += [answer.author, answer.verdict, answer.score, answer.log10_lr]
    return found


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.whm")), ids=lambda path: path.stem)
def test_a_saved_model_gives_its_results(path):
    expected = json.loads(path.with_suffix(".json").read_text("utf-8"))
    close = [pytest.approx(v, rel=1e-4, abs=1e-4) if isinstance(v, float) else v for v in expected]
    found = figures(whosehand.load(path))
    # A verdict may have grown more cautious.
    pairs = zip(found, expected, close, strict=True)
    assert found == [now if now and now == WITHDRAWN.get(then) else v for now, then, v in pairs]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.whm")), ids=lambda path: path.stem)
def test_an_old_model_saved_anew_keeps_its_results(path, tmp_path):
    whosehand.load(path).save(tmp_path / "new.whm")
    assert figures(whosehand.load(tmp_path / "new.whm")) == figures(whosehand.load(path))


def test_every_method_has_a_model_in_the_present_format():
    models = map(whosehand.load, FOLDER.glob(f"v{FORMAT_VERSION}-*.whm"))
    assert {model.settings["method"] for model in models} == set(METHODS)


def small_corpus(characters):
    return {
        folder.name: [path.read_text("utf-8")[:characters] for path in sorted(folder.iterdir())[:3]]
        for folder in sorted((SAMPLE / "known").iterdir())[:3]
    }


def recipes():
    """For each name, the known texts and the options."""
    known = small_corpus(800)
    for method in ("auto", "cng", "cng-vote", "delta", "impostors"):
        own = small_corpus(140) if method == "cng-vote" else known  # voting keeps six profiles
        yield f"attribute-{method}", own, {"method": method, "task": "attribute", "calibrate": True}
    for method in ("auto", "threshold", "impostors"):
        yield f"verify-{method}", known, {"method": method, "task": "verify"}
    yield "attribute-topic-masked", known, {"topic_masked": True}
    (first, texts), *others = known.items()
    misread = [text.replace("e", "c").replace(". ", ". <x> ") for text in texts]
    yield "attribute-quirks", known | {first: misread}, {}
    yield "verify-reference", {first: texts}, {"reference": dict(others)}
    paths = sorted((SAMPLE / "known").glob("*/*.txt"))[5:]
    cuts = [
        [path.read_text("utf-8")[at : at + 160] for at in (0, 400, 800, 1200)] for path in paths
    ]
    pairs = [
        {
            "known": own[2 * same],
            "questioned": cuts[2 * n - 5 + 5 * same][2 * same + 1],
            "same": same,
        }
        for n, own in enumerate(cuts[:12:2])
        for same in (False, True)
    ]
    yield "verify-pairs", {first: texts}, {"pairs": pandas.DataFrame(pairs)}


if __name__ == "__main__":
    if not ASKED.exists():
        texts = [path.read_text("utf-8") for path in sorted((SAMPLE / "questioned").iterdir())]
        ASKED.write_text(json.dumps(texts, indent=0), "utf-8")
    for name, known, options in recipes():
        path = FOLDER / f"v{FORMAT_VERSION}-{name}.whm"
        if not path.exists():
            model = whosehand.train(known, path, clean="default", **options)
            path.with_suffix(".json").write_text(json.dumps(figures(model)), "utf-8")
