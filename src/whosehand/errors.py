"""The errors that a user can cause and mend. Each message names the cause and the fix."""


class WhosehandError(ValueError):
    """Bad input or usage. The command prints the message and exits with status 2."""


class InputError(WhosehandError):
    """A file, a table or a text cannot be used."""


class OptionError(WhosehandError):
    """An option has a nonsensical value, or the chosen method would ignore it."""


class ModelError(WhosehandError):
    """A model file is damaged, is newer than this release, or cannot do what was asked."""
