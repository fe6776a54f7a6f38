"""Why a file cannot be read, and the limits past which it is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from whosehand.corpus import Finding
from whosehand.errors import InputError, WhosehandError

MB = 1_000_000
MAX_FILE_BYTES = 1000 * MB
MAX_UNPACKED_BYTES = 1000 * MB
MAX_MARKUP_BYTES = 50 * MB
"""For HTML, XML and the like, whose trees take many times their size in memory."""
MAX_PACKING_RATIO = 100
"""Prose packs about 3 to 1 and office XML up to 40 to 1; a zip bomb, 1,000 to 1."""
MAX_FILES = 500_000
MAX_FOLDER_DEPTH = 20
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


class Unreadable(InputError):
    """A problem and its fix. The problem reads on from the file's name, which the catcher adds."""

    def __init__(self, problem: str, remedy: str, missing_file: str = "") -> None:
        super().__init__(problem)
        self.args = problem, remedy
        self.problem = problem
        self.remedy = remedy
        self.missing_file = missing_file

    def naming(self, name: str) -> InputError:
        return InputError(f"{name} {self.problem}. {self.remedy}", file=name)


class BadFiles(InputError):
    """One message on all the files that stopped a reading, and a finding for each."""

    def __init__(self, message: str, failures: tuple[Finding, ...] = ()) -> None:
        files = [document for failure in failures for document in failure.documents]
        super().__init__(message, file=files[0] if files else None)
        self.failures = failures


def encrypted() -> Unreadable:
    return Unreadable("is encrypted", "Save a copy without the password.")


def too_deep() -> Unreadable:
    return Unreadable("is nested too deeply", "Save it as plain text.")


def only_pictures() -> Unreadable:
    return Unreadable(
        "holds only pictures, text boxes or embedded files",
        "Put its text in the body, with text recognition (OCR) if it is a scan.",
    )


def refuse_locked_office_file(data: bytes) -> None:
    """With a password, a docx or xlsx file is wrapped in the container of the old formats."""
    if data.startswith(OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise encrypted()


def refuse_above(limit: int, size: int, measure: str = "holds") -> None:
    if size > limit:
        raise Unreadable(
            f"{measure} more than the limit of {limit // MB:,} MB", "Split it into smaller files."
        )


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Turn whatever a parser raises on a damaged file into one plain message."""
    try:
        yield
    except WhosehandError, ImportError:
        raise
    except RecursionError as error:
        raise too_deep() from error
    except MemoryError as error:
        raise Unreadable("does not fit in memory", "Split it into smaller files.") from error
    except Exception as error:
        raise Unreadable(
            f"is damaged, cut off or not {kind}",
            "Get a whole copy, or open it and save it again.",
        ) from error
