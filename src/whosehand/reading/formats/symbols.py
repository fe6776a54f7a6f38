"""Symbol fonts, in which the code of a letter shows some other character."""

# Adobe's Symbol encoding from 0x20 and from 0xA0. A space stands for a piece of a large bracket.
_SYMBOL = {
    **dict(enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾", 0x20)),
    **dict(enumerate("αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x61)),
    **dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈… —↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉", 0xA0)),
    **dict(enumerate("∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑           ⟩∫", 0xD0)),
}
# What Word makes of :) and --> as they are typed, and the usual ticks and bullets.
_WINGDINGS = dict(zip(b" JKL\xdf\xe0\xe7\xe8\xf3\xfb\xfc\xa7", " ☺😐☹←→⇐⇒⇔✗✓▪", strict=True))
_FONTS = {"symbol": _SYMBOL, "wingdings": _WINGDINGS}
_PRIVATE_USE = 0xF000
"""Where Windows puts a symbol font's characters. Those with no equivalent here stay there."""


def shown(text: str, font: str | None) -> str:
    """The characters that `text` shows in `font`."""
    table = _FONTS.get((font or "").strip("'\" ").lower())
    if table is None:
        return text
    codes = (code & 0xFF if code >> 8 == _PRIVATE_USE >> 8 else code for code in map(ord, text))
    return "".join(
        table.get(code) or chr(code + _PRIVATE_USE * (0x20 < code < 0x100)) for code in codes
    )
