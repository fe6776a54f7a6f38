"""Models saved by earlier releases must open, and give the results that they gave then.

To add the models of a new method or format version, run this file. It never replaces one.
"""

import json
from pathlib import Path

import pytest

import whosehand
from whosehand.api.demo import SAMPLE
from whosehand.storage.container import FORMAT_VERSION

FOLDER = Path(__file__).parent / "fixtures/models"
VERDICTS = ("attributed", "none_of_these")
ASKED = FOLDER / "questioned.json"
MODELS = {
    f"attribute-{m}": {"method": m, "calibrate": True} for m in ("auto", "cng", "cng-vote", "delta")
} | {f"verify-{m}": {"method": m, "task": "verify"} for m in ("auto", "threshold", "impostors")}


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
    withdrawn = [
        now == "uncertain" and then in VERDICTS for now, then in zip(found, expected, strict=True)
    ]
    assert found == ["uncertain" if gone else v for gone, v in zip(withdrawn, close, strict=True)]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.whm")), ids=lambda path: path.stem)
def test_an_old_model_saved_anew_keeps_its_results(path, tmp_path):
    whosehand.load(path).save(tmp_path / "new.whm")
    assert figures(whosehand.load(tmp_path / "new.whm")) == figures(whosehand.load(path))


def small_corpus(characters):
    return {
        folder.name: [path.read_text("utf-8")[:characters] for path in sorted(folder.iterdir())[:3]]
        for folder in sorted((SAMPLE / "known").iterdir())[:3]
    }


if __name__ == "__main__":
    if not ASKED.exists():
        texts = [path.read_text("utf-8") for path in sorted((SAMPLE / "questioned").iterdir())]
        ASKED.write_text(json.dumps(texts, indent=0), "utf-8")
    for name, options in MODELS.items():
        path = FOLDER / f"v{FORMAT_VERSION}-{name}.whm"
        if not path.exists():
            known = small_corpus(140 if "vote" in name else 800)  # voting keeps six profiles
            model = whosehand.train(known, path, clean="default", **options)
            path.with_suffix(".json").write_text(json.dumps(figures(model)), "utf-8")
