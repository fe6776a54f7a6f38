"""Each browser's texts, settings and answers."""

import logging
import secrets
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

import whosehand
from whosehand.errors import OptionError, WhosehandError
from whosehand.report.public import report_html
from whosehand.web import settings, views
from whosehand.web.answers import Answer, answer
from whosehand.web.known import KnownShelf
from whosehand.web.models import Models
from whosehand.web.problems import Problem
from whosehand.web.shelves import Shelf
from whosehand.web.worker import Cancelled, Worker

_ANSWERS_KEPT = 30
_log = logging.getLogger(__name__)


class Case:
    """Only its worker changes the shelves, models and answers, so they need no lock."""

    def __init__(self, folder: Path, ready: threading.Event) -> None:
        self.folder = folder
        self.worker = Worker(ready)
        self.known = KnownShelf(folder)
        self.questioned = Shelf("questioned", "questioned", folder)
        self.reference = Shelf("reference", "any", folder)
        self.shelves = {s.name: s for s in (self.known, self.questioned, self.reference)}
        self.form: settings.Form = {}
        self.models = Models()
        self.answers: dict[int, Answer] = {}
        self.problem: Problem | None = None
        """What went wrong with the last job."""
        self.was_cancelled = False
        self._numbers = count(1)
        self.parts = views.parts(self)

    @property
    def texts(self) -> object:
        """A value that changes whenever the texts, their labels or cleaning do."""
        return [self.known.checked_as, *(shelf.version for shelf in self.shelves.values())]

    def change(self, edit: Callable[[], None]) -> None:
        """Queue `edit`, and the reading and checking that it calls for."""
        form = self.form

        def job() -> None:
            edit()
            self._refresh(form)

        self.worker.submit(lambda: self._run(job, form), "Reading and checking")

    def ask(self, form: settings.Form) -> int:
        """Queue the question in `form`, and give the number that its answer will have."""
        number = next(self._numbers)

        def job() -> None:
            if form.get("pasted", "").strip():
                self.questioned.drop_sample()
            self._refresh(form)
            answers = [*self.answers.items(), (number, answer(self, form, number))]
            self.answers = dict(answers[-_ANSWERS_KEPT:])

        self.worker.submit(lambda: self._run(job, form), "Working")
        return number

    def add(self, shelf: Shelf, staging: Path) -> None:
        if shelf is self.known:
            self.questioned.drop_sample()
        shelf.take(staging)

    def load_sample(self) -> None:
        from whosehand.api.demo import SAMPLE

        if self.known.entries and not self.known.is_sample:
            raise Problem("known", "Remove your own known texts before loading the sample.")
        for shelf in (self.known, self.questioned):
            if not shelf.entries:
                staging = Path(mkdtemp(dir=self.folder))
                shutil.copytree(SAMPLE / shelf.name, staging / shelf.name)
                shelf.take(staging)
                shelf.is_sample = True

    def clear(self) -> None:
        for shelf in self.shelves.values():
            shelf.remove(list(shelf.entries))
        self.models, self.answers = Models(), {}
        for file in filter(Path.is_file, list(self.folder.iterdir())):
            file.unlink()

    def _refresh(self, form: settings.Form) -> None:
        for shelf in self.shelves.values():
            shelf.refresh(settings.reading_options(form))
        self.known.check(settings.cleaning_options(form))

    def _run(self, job: Callable[[], None], form: settings.Form) -> None:
        self.problem, self.was_cancelled = None, False
        try:
            self.folder.mkdir(exist_ok=True)
            job()
        except Cancelled:
            self.was_cancelled = True
        except Problem as problem:
            self.problem = problem
        except WhosehandError as error:
            place = settings.place_of(error, form) if isinstance(error, OptionError) else "ask"
            self.problem = Problem(place, str(error))
        except MemoryError:
            self.problem = Problem("ask", "There is not enough memory. Try fewer texts at once.")
        except Exception:
            _log.exception("whosehand failed")
            message = "whosehand met a fault of its own, and its terminal shows the details."
            self.problem = Problem("ask", f"{message} Your texts are still here.")
        self.parts = views.parts(self)


class Cases:
    """The cases of one run of the server, each under the secret in its browser's cookie."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._cases: dict[str, Case] = {}
        self._ready = threading.Event()
        self._warming = threading.Thread(target=self._warm_up, daemon=True)

    def warm_up(self) -> None:
        """Load the numerical and drawing libraries while the user is choosing files."""
        self._warming.start()

    def get(self, secret: str) -> Case | None:
        return self._cases.get(secret)

    def open(self) -> str:
        """Begin a case, and give its secret."""
        secret = secrets.token_urlsafe(32)
        self._cases[secret] = Case(self._folder / str(len(self._cases)), self._ready)
        return secret

    def close(self, seconds: float) -> None:
        """Stop all work, waiting up to `seconds` for each case's."""
        workers = [case.worker for case in list(self._cases.values())]
        for worker in workers:
            worker.cancel()
        for worker in workers:
            worker.wait(seconds)

    def _warm_up(self) -> None:
        # Jobs wait for this: two threads importing one package can each see it half made.
        with suppress(Exception):  # A real question will meet the same fault, and report it.
            report_html(whosehand.demo(explain=True))
            for question in settings.QUESTIONS.values():
                getattr(whosehand, question.command)
        self._ready.set()
