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


def test_rates_and_examples_of_a_planted_word():
    known = KNOWN | {"B": [text.replace(".", " whilst.") for text in KNOWN["B"]]}
    text = invented_text(1, 9, 240).replace("s", "š").replace(".", " whilst.")
    [answer] = whosehand.attribute(known, [text], explain=True).results
    word = next(f for f in answer.explanation.features if f.feature == "whilst .")
    # Each sentence is twelve words, the planted one, and a full stop.
    assert (word.rate, word.rival_rate) == (pytest.approx(1000 / 14, rel=0.01), 0)
    assert word.favoured_rate == pytest.approx(1000 / 14, rel=0.03)
    assert [example.match for example in word.examples] == ["whilst."] * 3
