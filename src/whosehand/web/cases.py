"""One browser's texts, settings and answers."""

import secrets
import shutil
from collections import defaultdict
from pathlib import Path
from tempfile import mkdtemp

import whosehand
from whosehand.corpus import Corpus, Finding
from whosehand.web import settings
from whosehand.web.additions import additions_in
from whosehand.web.answers import Answer
from whosehand.web.arguments import Arguments
from whosehand.web.listings import Listing
from whosehand.web.models import Models
from whosehand.web.problems import Problem
from whosehand.web.questions import Form
from whosehand.web.shelves import Shelf
lazy from whosehand.api.demo import SAMPLE

_FEW_TEXTS = 200
_FEW_CHARACTERS = 2_000_000


class Case:
    def __init__(self, folder: Path) -> None:
        self.key = secrets.token_hex(8)
        """Tells a tab that was opened before the user started again."""
        self.folder = folder
        self.known = Shelf("known", "known")
        self.questioned = Shelf("questioned", "questioned")
        self.reference = Shelf("reference", "any")
        self.shelves = {s.name: s for s in (self.known, self.questioned, self.reference)}
        self.form: Form = {}
        self.listings: dict[str, Listing] = defaultdict(Listing)
        self.arguments = Arguments(folder)
        self.models = Models()
        self.answers: dict[int, Answer] = {}
        self.findings: tuple[Finding, ...] = ()
        """Of the last check on the known texts."""
        self._checked_as: object = None
        self._checked_texts = 0

    @property
    def is_checked(self) -> bool:
        return self._checked_as == (self.known.version, settings.cleaning_options(self.form))

    def add(self, shelf: Shelf, staging: Path) -> None:
        """Read an upload. The user's own texts replace the sample."""
        repeated = []
        try:
            for addition in additions_in(staging, shelf.role):
                self.drop_sample(shelf, *([self.questioned] if shelf is self.known else []))
                repeated += [] if shelf.add(addition) else [addition.name]
        finally:
            shutil.rmtree(staging)
        if repeated:
            message = f"Already here, and not added again: {', '.join(repeated)}."
            raise Problem(shelf.name, message, is_note=True)

    def load_sample(self) -> None:
        if self.known.additions and not self.known.is_sample:
            raise Problem("known", "Remove your own known texts before loading the sample.")
        for shelf in (self.known, self.questioned):
            if not shelf.additions:
                staging = Path(mkdtemp(dir=self.folder))
                shutil.copytree(SAMPLE / shelf.name, staging / shelf.name)
                for addition in additions_in(staging, shelf.role):
                    addition.is_sample = True
                    shelf.add(addition)
                staging.rmdir()

    def drop_sample(self, *shelves: Shelf) -> None:
        for shelf in shelves:
            if shelf.is_sample:
                shelf.remove(shelf.additions)

    def check(self) -> None:
        known, cleaning = self.known, settings.cleaning_options(self.form)
        if not self.is_checked:
            corpus = Corpus(tuple(row.document() for row in known.used))
            self._checked_texts = len(known.used)
            self.findings = whosehand.check(corpus, **cleaning).findings if known.used else ()
            self._checked_as = known.version, cleaning

    def check_if_cheap(self) -> None:
        """The check reads every text, so a small change to a large corpus leaves it for later."""
        used = self.known.used
        if len(used) >= 2 * self._checked_texts or (
            len(used) <= _FEW_TEXTS
            and sum(len(row.text.document.text) for row in used) <= _FEW_CHARACTERS
        ):
            self.check()
