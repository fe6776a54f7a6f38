"""Doing each case's work away from the server's thread, and keeping what went wrong."""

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
from whosehand.errors import WhosehandError
from whosehand.report.public import report_html
from whosehand.web import settings
from whosehand.web.answers import answer
from whosehand.web.asking import prepared
from whosehand.web.cases import Case
from whosehand.web.problems import Problem
from whosehand.web.questions import QUESTIONS, Form
from whosehand.web.worker import Cancelled, Worker

_ANSWERS_KEPT = 30
_log = logging.getLogger(__name__)


class Runner:
    """One worker alone changes the shelves, and the other the models and answers.

    So neither needs a lock, and texts can be looked through while an analysis runs.
    """

    def __init__(self, folder: Path, ready: threading.Event) -> None:
        self.case = Case(folder)
        self.editing, self.answering = Worker(ready), Worker(ready)
        self.problem: Problem | None = None
        """What went wrong since the user last did something."""
        self.was_cancelled = False
        self.revision = 0
        """Changes whenever what the page shows may have."""
        self._revisions, self._numbers = count(1), count(1)
        self._awaited = 0
        self._asked: Form | None = None
        """The form of the awaited answer, unless the texts have changed since."""
        self._is_closed = False

    @property
    def is_busy(self) -> bool:
        # In this order, since editing hands a question on before it ends.
        return self.editing.is_busy or self.answering.is_busy

    def keep(self, fields: Form) -> None:
        self.case.form = {**self.case.form, **fields}
        self.revision = next(self._revisions)

    def change(self, edit: Callable[[], None]) -> None:
        def job() -> None:
            try:
                edit()
            finally:
                self.case.check_if_cheap()

        self._asked = None
        self._submit(job, "Reading and checking")

    def ask(self, form: Form) -> int:
        """Ask in place of any earlier question, and give the number that the answer will have."""
        if self.is_busy and form == self._asked:
            return self._awaited
        self.case.form = self._asked = form
        self._awaited = number = next(self._numbers)
        self.answering.cancel()
        case = self.case

        def prepare() -> None:
            if number == self._awaited:
                asking = prepared(case, form)

                def job() -> None:
                    if number == self._awaited:
                        answers = [*case.answers.items(), (number, answer(asking, case.models))]
                        case.answers = dict(answers[-_ANSWERS_KEPT:])

                self.answering.submit(lambda: self._run(job), "Working")

        self._submit(prepare, "Working")
        return number

    def cancel(self) -> None:
        self.was_cancelled, self._awaited, self._asked = self.is_busy, 0, None
        self.editing.cancel()
        self.answering.cancel()

    def close(self) -> None:
        """Stop all work, and then delete the files."""
        self._is_closed = True
        self.cancel()
        self._submit(lambda: None, "Removing")

    def _submit(self, job: Callable[[], None], label: str) -> None:
        self.problem, self.was_cancelled = None, False
        if self._is_closed:  # An upload may have been on its way.
            self.editing.submit(lambda: shutil.rmtree(self.case.folder, ignore_errors=True), label)
        else:
            self.editing.submit(lambda: self._run(job), label)

    def _run(self, job: Callable[[], None]) -> None:
        try:
            job()
        except Cancelled:
            pass
        except Problem as problem:
            self.problem = problem
        except WhosehandError as error:
            place = settings.place_of(error, self.case.form, bool(self.case.known.model))
            self.problem = Problem(place or "ask", str(error))
        except MemoryError:
            self.problem = Problem("ask", "There is not enough memory. Try fewer texts at once.")
        except Exception:
            _log.exception("whosehand failed")
            message = "whosehand met a fault of its own, and its terminal shows the details."
            self.problem = Problem("ask", f"{message} Your texts are still here.")
        self.revision = next(self._revisions)


class Runners:
    """The cases of one run of the server, each under the secret in its browser's cookie."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._runners: dict[str, Runner] = {}
        self._ready = threading.Event()
        self._warming = threading.Thread(target=self._warm_up, daemon=True)

    def warm_up(self) -> None:
        """Load the numerical and drawing libraries while the user is choosing files."""
        self._warming.start()

    def get(self, secret: str) -> Runner | None:
        return self._runners.get(secret)

    def open(self, secret: str | None = None) -> str:
        """Begin a case, in place of any that has this secret, and give its secret."""
        secret = secret or secrets.token_urlsafe(32)
        if earlier := self._runners.get(secret):
            earlier.close()
        self._runners[secret] = Runner(Path(mkdtemp(dir=self._folder)), self._ready)
        return secret

    def close(self, seconds: float) -> None:
        """Stop all work, waiting up to `seconds` for each piece."""
        runners = list(self._runners.values())
        for runner in runners:
            runner.cancel()
        for runner in runners:
            runner.editing.wait(seconds)
            runner.answering.wait(seconds)

    def _warm_up(self) -> None:
        # Jobs wait for this: two threads importing one package can each see it half made.
        with suppress(Exception):  # A real question will meet the same fault, and report it.
            report_html(whosehand.demo(explain=True))
            for question in QUESTIONS.values():
                getattr(whosehand, question.command)
        self._ready.set()
