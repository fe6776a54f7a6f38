"""The styles of a word processor's document, which inherit from one another."""


class Inherited[Value]:
    """One property of each style: its own value, or else that of the style it is based on."""

    def __init__(self, styles: dict[str, tuple[Value | None, str | None]]) -> None:
        self._styles = styles

    def of(self, name: str | None) -> Value | None:
        value, passed = None, []
        while value is None and name in self._styles:
            assert name is not None
            passed.append(name)
            value, name = self._styles.pop(name)  # so that a circle of styles ends
        self._styles.update(dict.fromkeys(passed, (value, None)))
        return value
