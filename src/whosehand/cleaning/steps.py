"""The cleaning steps by name, and the presets that group them."""

from collections.abc import Callable
from typing import NamedTuple

from whosehand.cleaning import arabic, boilerplate, layout, markup, serbian


class Step(NamedTuple):
    does: str
    function: Callable[[str], str] | None
    """None for a step that depends on what a recipe has learned."""


# Steps always run in this order: entities may hide letters, and lines must be
# recognised before paragraphs are joined.
STEPS = {
    "credits": Step("removed Project Gutenberg's credits", boilerplate.without_credits),
    "gutenberg": Step("removed Project Gutenberg's wrapping", boilerplate.without_gutenberg),
    "tags": Step("removed tags", markup.without_tags),
    "entities": Step("decoded entities", markup.with_entities_decoded),
    "serbian": Step("turned Serbian Cyrillic into Latin", serbian.serbian_to_latin),
    "arabic-marks": Step("removed Arabic marks", arabic.without_arabic_marks),
    "arabic-digits": Step("replaced Arabic digits", arabic.with_ascii_digits),
    "arabic-punctuation": Step("replaced Arabic punctuation", arabic.with_ascii_punctuation),
    "zwnj": Step("removed zero-width non-joiners", arabic.without_zwnj),
    "arabic-letters": Step("folded Arabic letters", arabic.with_folded_letters),
    "urls": Step("masked URLs", markup.with_urls_masked),
    "quotes": Step("straightened quotation marks", layout.with_plain_quotes),
    "punctuation": Step(
        "removed spaces before punctuation", layout.without_space_before_punctuation
    ),
    "signatures": Step("removed signatures", boilerplate.without_signature),
    "repeated-lines": Step("removed repeated lines", None),
    "names": Step("removed authors' names", None),
    "paragraphs": Step("evened out paragraphs and spaces", layout.as_paragraphs),
}

_GUTENBERG = ("credits", "gutenberg")
_BOILERPLATE = (*_GUTENBERG, "signatures", "repeated-lines", "names")
_DEFAULT = ("tags", "entities", "urls", "paragraphs", *_BOILERPLATE)

PRESETS = {
    "default": _DEFAULT,
    "paper": ("serbian", *_DEFAULT),
    "boilerplate": _BOILERPLATE,
    "gutenberg": _GUTENBERG,
    "arabic": ("arabic-marks", "arabic-digits", "arabic-punctuation", "zwnj"),
}
