"""What was left out of texts, struck through."""

from collections.abc import Mapping, Sequence

from whosehand.checks.left_out import REASONS
from whosehand.corpus import Omission
from whosehand.present.blocks import Block, Partial, Section
from whosehand.wording import counted, short_names

_MOST_TEXTS, _MOST_PASSAGES, _MOST_UNFOLDED = 25, 20, 3
_LONGEST = 3000
"""Characters shown of one passage."""


def left_out_sections(left_out: Mapping[str, Sequence[Omission]]) -> list[Section]:
    if not left_out:
        return []
    blocks: list[Block] = ["These are not the writer's own words, and count in no default answer."]
    shown = list(left_out)[:_MOST_TEXTS]
    for document, name in zip(shown, short_names(shown), strict=True):
        omissions = left_out[document]
        passages = [(_why(o), _shortened(o.text.strip())) for o in omissions[:_MOST_PASSAGES]]
        parts: list[Block] = [Partial("left_out.html", {"passages": passages})]
        if unshown := len(omissions) - len(passages):
            parts.append(f"And {counted(unshown, 'more passage')}.")
        size = counted(sum(o.end - o.start for o in omissions), "character")
        blocks.append(Section(name, parts, aside=size, folded=len(shown) > _MOST_UNFOLDED))
    if unshown := len(left_out) - len(shown):
        blocks.append(f"--format json lists {counted(unshown, 'more text')}.")
    return [Section("Left out", blocks, "left-out")]


def _why(omission: Omission) -> str:
    source = f", {omission.source}" if omission.source else ""
    return (
        f"Characters {omission.start + 1:,} to {omission.end:,}: {REASONS[omission.reason]}{source}"
    )


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 500]} […] {text[-500:]}"
