"""Which n-grams a scorer counts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Use:
    """Of one view."""

    name: str
    weight: float
    sizes: tuple[int, ...]
    """Of the regression's n-grams."""
    modelled: tuple[int, ...] = ()
    """The sizes that get a language model."""


@dataclass(frozen=True)
class Design:
    views: tuple[Use, ...]
    blind: bool = False
    """Whether the text is first folded to its words."""
    unmasked: int = 300
    """How many of the commonest words the masked view keeps."""
