"""Installed fonts for the scripts that matplotlib's own font lacks."""

from functools import cache

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

FONT = "DejaVu Sans"


def families_for(text: str, language: str = "") -> list[str]:
    """The usual font, and then as many others as the text needs."""
    families = [FONT]
    for character in sorted(set(text)):
        if character > "~" and not any(_covers(family, character) for family in families):
            families += _family_with(character, language)
    return families


@cache
def _family_with(character: str, language: str) -> list[str]:
    # Last Resort claims every character, and draws a box for each.
    names = {font.name for font in fontManager.ttflist if font.weight == 400}
    # Kana sort before Han characters, which so get their Japanese shapes in a Japanese text.
    region = " JP" if language == "ja" or "ぁ" <= character <= "ヿ" else " SC"
    ordered = sorted(names, key=lambda n: ("Sans" not in n, region not in n, len(n), n))
    usable = (name for name in ordered if not name.startswith(("Last Resort", ".")))
    return next(([name] for name in usable if _covers(name, character)), [])


def _covers(family: str, character: str) -> bool:
    return ord(character) in _characters(family)


@cache
def _characters(family: str) -> frozenset[int]:
    return frozenset(get_font(findfont(FontProperties(family=[family]))).get_charmap())
