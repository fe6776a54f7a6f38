"""The leading features, and the questioned text shaded by whom each passage favours."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup, escape

from whosehand.present.blocks import Block, Chart, Partial, Section
from whosehand.present.colours import Colours, tint
from whosehand.present.views.features import feature_layout
from whosehand.results.explanation import Explanation, Passage
from whosehand.wording import language_tag, printable

TEXT_BYTES = 3_000_000
"""The room for questioned texts in one report."""
_LONGEST_UNFOLDED = 25_000
_EXCERPTS, _EXCERPT_LENGTH = 2, 600
_AROUND = 50
_DEEPEST_TINT = 0.27


@dataclass(frozen=True)
class Shade:
    passage: Passage
    strength: float
    """From -1 for the rival to 1 for the favoured author."""
    colour: str

    @property
    def tint(self) -> str:
        return tint(self.colour, _DEEPEST_TINT * abs(self.strength))


def evidence(
    explanation: Explanation, colours: Colours, suffix: str, room: int, unfolded: bool
) -> list[Section]:
    """`suffix` ends the names of the charts, and `room` is the bytes that the text may take."""
    pair = colours.pair(explanation.favoured, explanation.rival)
    shared = {
        "explanation": explanation,
        "pair": pair,
        "language": language_tag([explanation.text]),
    }
    is_sample = sum(p.end - p.start for p in explanation.passages) < len(explanation.text)
    shared["is_sample"] = is_sample
    leading: list[Block] = [
        Partial("features.html", shared | feature_layout(explanation)),
        Chart(f"features{suffix}", "attribution.features", (explanation, pair)),
    ]
    shades = shades_of(explanation.passages, pair)
    passages: list[Block] = [
        Partial("leanings.html", shared | {"shades": shades}),
        Chart(f"passages{suffix}", "attribution.passages", (explanation, pair)),
    ]
    whole = _fitted(explanation.text, shades, room)
    cut = shades[len(whole)].passage.start if len(whole) < len(shades) else None
    text = Partial("text.html", shared | {"pieces": whole, "cut": cut, "excerpts": False})
    if unfolded and len(explanation.text) <= _LONGEST_UNFOLDED:
        passages.append(text)
    else:
        excerpts = {"pieces": _excerpts(explanation.text, shades), "cut": None, "excerpts": True}
        passages.append(Partial("text.html", shared | excerpts))
        title = "The sampled passages, shaded" if is_sample else "The whole text, shaded"
        passages.append(Section(title, [text], folded=True, printed=False))
    sections = [Section("Leading features", leading), Section("Passage by passage", passages)]
    return sections if explanation.features or explanation.against else sections[1:]


def shades_of(passages: Sequence[Passage], pair: tuple[str, str]) -> list[Shade]:
    """Scaled to the ninth decile, so that one extreme passage does not bleach the others."""
    sizes = sorted(abs(passage.lean) for passage in passages)
    full = sizes[len(sizes) * 9 // 10] or sizes[-1] or 1
    return [Shade(p, max(-1, min(1, p.lean / full)), pair[p.lean < 0]) for p in passages]


def _fitted(text: str, shades: list[Shade], room: int) -> list[tuple[Shade, Markup]]:
    pieces, is_wrapped = [], _is_wrapped(text)
    for shade in shades:
        start, end = shade.passage.start, shade.passage.end
        piece = _prose(_unwrapped(text, start, end) if is_wrapped else text[start:end])
        room -= len(piece.encode())
        if room < 0:
            break
        pieces.append((shade, piece))
    return pieces


def _excerpts(text: str, shades: list[Shade]) -> list[tuple[Shade, Markup]]:
    """The passages that lean furthest each way."""
    ranked = sorted(shades, key=lambda shade: -shade.passage.lean)
    chosen = [shade for shade in ranked[:_EXCERPTS] if shade.strength > 0]
    chosen += [shade for shade in ranked[::-1][:_EXCERPTS] if shade.strength < 0]
    excerpts = []
    for shade in chosen:
        words = " ".join(text[shade.passage.start : shade.passage.end].split())
        if len(words) > _EXCERPT_LENGTH:
            words = words[: max(words.rfind(" ", 0, _EXCERPT_LENGTH), _EXCERPT_LENGTH - 30)] + " …"
        excerpts.append((shade, _prose(words)))
    return excerpts


def _is_wrapped(text: str) -> bool:
    lines = [line.strip() for line in text[:20_000].split("\n") if line.strip()]
    return 2 * sum(55 <= len(line) <= 100 and " " in line for line in lines) > len(lines)


def _unwrapped(text: str, start: int, end: int) -> str:
    """A passage with spaces for its hard breaks, which the lines around it help to tell."""
    before = min(start, _AROUND)
    stretch = text[start - before : end + _AROUND]
    return re.sub(r"(?m)^(.{45,})\n(?![ \t]*\n)", r"\1 ", stretch)[before : before + end - start]


def _prose(text: str) -> Markup:
    """Escaped, with its line breaks and at most one empty line in a row."""
    lines = re.sub(r"\n\s*\n", "\n\n", text).replace("\t", " ").split("\n")
    return escape("\n".join(map(printable, lines)))
