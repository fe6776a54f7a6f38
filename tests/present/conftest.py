import pytest
from invented import invented_corpus, invented_text

import whosehand

NAMES = ["<script>alert(1)</script>", "=$x^{$ \\$ & _", '\x1b[31m"\u202eأحمد 夏目']
KINDS = {
    "attribute": lambda known, texts: whosehand.attribute(known, texts[:1], explain=True),
    "attribute several": lambda known, texts: whosehand.attribute(
        known, [*texts, "12"], method="cng-vote", explain=True
    ),
    "check": lambda known, texts: whosehand.check(known),
    "compare": lambda known, texts: whosehand.compare(known),
    "evaluate": lambda known, texts: whosehand.evaluate(known, method="delta", calibrate=True),
    "evaluate verify": lambda known, texts: whosehand.evaluate(
        known, task="verify", method="threshold"
    ),
    "explore": lambda known, texts: whosehand.explore(known, zeta=NAMES[1:]),
    "grid": lambda known, texts: whosehand.grid(known, n=[2, 3], L=[50, 99], by_authors=True),
    "grid delta": lambda known, texts: whosehand.grid(known, method="delta", L=[50, 999]),
    "grid verify": lambda known, texts: whosehand.grid(known, method="threshold", n=2, L=50),
    "link": lambda known, texts: whosehand.link(known, explain=True),
    "model": lambda known, texts: whosehand.train(known, method="cng").describe(),
    "profile": lambda known, texts: whosehand.profile(texts),
    "robustness": lambda known, texts: whosehand.robustness(known, [*texts, "12"], L=50),
    "robustness of one": lambda known, texts: whosehand.robustness(known, texts[:1], L=50),
    "rolling": lambda known, texts: whosehand.rolling(known, ["".join(texts)], method="delta"),
    "threshold": lambda known, texts: whosehand.verify(known, texts, method="threshold"),
    "verify": lambda known, texts: whosehand.verify(
        known, texts[:1], author=NAMES[0], explain=True
    ),
    "verify claimed": lambda known, texts: whosehand.verify(
        known, dict(zip(NAMES, [*texts, "12"], strict=True)), claimed=True, explain=True
    ),
}


@pytest.fixture(scope="session", params=KINDS)
def any_result(request):
    """Each kind of result, with markup, dollars and escapes in its names and texts."""
    known = invented_corpus([*NAMES[:1], "Ana", "Bo", "Cy", *NAMES[1:]], words=500)
    texts = [f"<img src=x> $^$ \x1b[0m {invented_text(writer, 9)} </div>" for writer in (0, 5)]
    return KINDS[request.param](known, texts)
