"""Which additions the page must ask about, since their names could mean several things."""

from collections import Counter
from collections.abc import Sequence

from whosehand.reading import Role
from whosehand.web.additions import Addition
from whosehand.web.texts import Correction


def doubtful(additions: Sequence[Addition], role: Role) -> list[Addition]:
    """Other additions can raise a question about one, but never change what it means."""
    named = Counter(author for one in additions for author in one.meaning.authors)
    nested = sum(addition.layout.may_be_one_author for addition in additions)
    # One folder of other people's texts is seldom one writer's.
    is_lone = role == "any" and len(additions) == 1

    def is_ambiguous(addition: Addition) -> bool:
        layout, own = addition.layout, addition.meaning.authors
        others = (m for key, m in layout.meanings.items() if key not in ("file", "name"))
        rivals = (author for meaning in others for author in meaning.authors - own)
        return (
            layout.is_doubtful
            or (layout.may_be_one_author and nested > 1)
            or (bool(own) and any(named[author] for author in rivals))
            or (is_lone and layout.assumed == "folder-0" and len(addition.texts) > 1)
        )

    return [addition for addition in additions if is_ambiguous(addition) and _is_open(addition)]


def _is_open(addition: Addition) -> bool:
    """Whether some text still takes its author from a meaning that nobody chose."""
    is_chosen = addition.chosen in addition.layout.meanings
    return not is_chosen and any(
        not t.fault and t.correction == Correction() for t in addition.texts
    )
