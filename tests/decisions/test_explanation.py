import pytest
from invented import invented_corpus, invented_text

import whosehand

KNOWN = {a: [t.replace("s", "š") for t in texts] for a, texts in invented_corpus("ABC").items()}
METHODS = [
    {},
    {"topic_masked": True},
    *({"method": "cng", "distance": d} for d in ("cng", "cng-union", "euclidean", "bennett")),
    {"method": "cng", "position": "final"},
    {"method": "cng-vote"},
    *({"method": "delta", "distance": d} for d in ("cosine", "burrows", "eder")),
]


@pytest.mark.parametrize("words", [300, 4000])
@pytest.mark.parametrize("options", METHODS, ids=str)
def test_contributions_add_up_to_the_real_margin(options, words):
    model, text = whosehand.train(KNOWN, **options), invented_text(1, 9, words).replace("s", "š")
    [answer] = model.attribute([text], explain=True).results
    best, second = answer.candidates[:2]
    parts = model.attributor.scorer.contributions(
        text, *map("ABC".index, (best.author, second.author))
    )
    margin = pytest.approx(best.score - second.score, rel=1e-4)
    assert sum(part.amounts.sum() for part in parts) == margin
    explanation = answer.explanation
    assert explanation.margin == margin
    assert "".join(text[p.start : p.end] for p in explanation.passages) == text
    assert explanation.features
    for feature in (*explanation.features, *explanation.against):
        assert "\\x" not in feature.feature and "\ufffd" not in feature.feature


def test_rates_and_examples_are_those_of_the_texts(monkeypatch):
    monkeypatch.setattr("whosehand.decisions.explanation._FOR", 100)

    def rate(word, text):
        tokens = text.replace(".", "").replace("š", "s").lower().split()
        return 1000 * tokens.count(word) / len(tokens)

    text = invented_text(1, 9, 240).replace("s", "š")
    explanation = whosehand.attribute(KNOWN, [text], explain=True).results[0].explanation
    word = next(
        f for f in explanation.features if f.kind == "words" and f.feature.isalpha() and f.rate
    )
    assert word.rate == pytest.approx(rate(word.feature, text))
    # Cutting the known texts into pieces splits a few of their words.
    expected = [rate(word.feature, " ".join(KNOWN[a])) for a in ("B", explanation.rival)]
    assert [word.favoured_rate, word.rival_rate] == pytest.approx(expected, abs=0.5)
    assert word.examples
    for example in word.examples:
        assert example.match.replace("š", "s").lower() == word.feature
        assert example.before + example.match + example.after in text


def test_a_pair_of_words_shows_how_many_works_hold_it(monkeypatch, tmp_path):
    monkeypatch.setattr("whosehand.decisions.explanation._FOR", 100)
    known = {a: [invented_text(n, w, 240) for w in range(3 + n)] for n, a in enumerate("ABC")}
    model = whosehand.train(known, tmp_path / "model")
    dropped = model.attributor.scorer.scorers[0].panels[0].reading.folding.dropped
    result = whosehand.attribute(tmp_path / "model", [invented_text(1, 9, 240)], explain=True)
    why = result.results[0].explanation
    pairs = [f for f in why.features if f.kind == "words" and " " in f.feature]
    assert pairs
    for pair in pairs:
        for author, works in (why.favoured, pair.favoured_works), (why.rival, pair.rival_works):
            words = (text.replace(".", "").lower().split() for text in known[author])
            plain = [f" {' '.join(w for w in own if w not in dropped)} " for own in words]
            assert works == (sum(f" {pair.feature} " in text for text in plain), len(plain))


def test_with_much_to_explain_the_same_passages_are_sampled_evenly(monkeypatch):
    model, text = whosehand.train(KNOWN), invented_text(1, 9, 4000).replace("s", "š")
    whole = model.attribute([text], explain=True).results[0].explanation
    monkeypatch.setattr("whosehand.api.attribution._MOST_SHADED", len(text))
    result = model.attribute([text, text + " a"], explain=True)
    sampled = result.results[0].explanation
    assert sampled.passages == whole.passages[:: 2 + len(text) % 2]
    assert (sampled.features, sampled.margin) == (whole.features, whole.margin)
    assert "spread evenly through the text" in whosehand.report_html(result)
