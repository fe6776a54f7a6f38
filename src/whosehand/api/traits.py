"""Telling the user which typography was kept from deciding an answer."""

from collections.abc import Sequence

from whosehand.corpus import Finding
from whosehand.scorers.base import Trait
from whosehand.wording import listed

_MOST_FINDINGS = 10


def trait_findings(
    traits: Sequence[Trait | None], names: Sequence[str], authors: Sequence[str]
) -> list[Finding]:
    """One for each trait and author, the commonest first. `names` are the texts'."""
    sharing: dict[Trait, list[str]] = {}
    for name, trait in zip(names, traits, strict=False):
        if trait:
            sharing.setdefault(trait, []).append(name)
    ranked = sorted(sharing.items(), key=lambda item: -len(item[1]))
    said = [
        (f"{trait.name}, shared with {authors[trait.author]}", texts) for trait, texts in ranked
    ]
    if rest := [name for _, texts in said[_MOST_FINDINGS:] for name in texts]:
        said[_MOST_FINDINGS:] = [("other traits", rest)]
    return [
        Finding(
            "typography",
            "warning",
            f"A likeness in typing alone was not counted: {trait}. See {listed(texts)}.",
            "An edition, a keyboard or a scanner can cause this. Compare the sources.",
            tuple(texts),
        )
        for trait, texts in said
    ]
