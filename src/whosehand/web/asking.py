"""From a case and its form to a question that is ready to be answered."""

from dataclasses import replace
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from whosehand.corpus import Corpus
from whosehand.reading import Role
from whosehand.reading.labels import marks_questioned
from whosehand.reading.names import stem_of
from whosehand.reading.plays import divided
from whosehand.web import settings
from whosehand.web.additions import Addition
from whosehand.web.answers import Asking
from whosehand.web.arguments import Wanted, free_name
from whosehand.web.cases import Case
from whosehand.web.claims import with_claims
from whosehand.web.problems import Problem
from whosehand.web.questions import Form, question_of
from whosehand.web.shelves import Shelf
from whosehand.wording import counted


def basis(case: Case, form: Form) -> object:
    """A value that changes with whatever an answer to this form depends on."""
    shelves = _shelves(case, form)
    pasted = form.get("pasted", "") if case.questioned in shelves else ""
    versions = [shelf.version for shelf in shelves]
    return question_of(form), _options(case, form), pasted, versions


def prepared(case: Case, form: Form) -> Asking:
    question, options = question_of(form), _options(case, form)
    shelves, pasted = _shelves(case, form), form.get("pasted", "")
    pasted = pasted if case.questioned in shelves and pasted.strip() else ""
    if pasted:
        case.drop_sample(case.questioned)
    saved = case.known.model
    if saved and len(case.known.additions) > 1:
        raise Problem("known", "A saved model takes the place of known texts. Remove one or other.")
    if saved and not question.takes_model:
        raise Problem("known", "This question needs the texts themselves, not a saved model.")
    roles = question.roles
    is_pair = question.compares_documents and case.known.is_one_unnamed_text
    for shelf in shelves:
        _require_ready(shelf, "any" if is_pair else roles[shelf.name], bool(pasted))
    wanted = {
        s.name: Wanted(
            *(s.name, roles[s.name], s.additions, [row.document() for row in s.used]),
            is_one_word=s is case.known,
        )
        for s in shelves
    }
    if is_pair:  # As the command does, which makes the answer speak of "the writer of" the file.
        (first,) = wanted["known"].documents
        named = replace(first, author=stem_of(PurePath(first.id).name))
        wanted["known"] = replace(wanted["known"], documents=[named])
    if question.checks_claims:
        wanted["questioned"] = replace(wanted["questioned"], documents=with_claims(case))
    files = {}
    with TemporaryDirectory(dir=case.folder) as folder:
        if pasted:
            taken = [path for shelf in shelves for one in shelf.additions for path in one.paths]
            name = free_name("Pasted text.txt", taken)
            files[name] = pasted.encode("utf-8", "replace")
            Path(folder, name).write_bytes(files[name])
            wanted["questioned"] = _with_pasted(wanted["questioned"], Path(folder))
        if question.takes_one_text and (many := len(wanted["questioned"].documents)) > 1:
            message = f"This question takes one long text, not {many:,}."
            raise Problem("questioned", f"{message} Remove the others, or join them in one file.")
        arguments, reading = case.arguments.of([w for w in wanted.values() if w.documents])
        asked = wanted.get("questioned", wanted["known"])
        if "by" in options and arguments[asked.name].table and not question.takes_one_text:
            # A table does not mark acts, so it must list them.
            parts = divided(Corpus(tuple(asked.documents)), options.pop("by")).documents
            wanted[asked.name] = replace(asked, documents=parts)
            arguments, reading = case.arguments.of([w for w in wanted.values() if w.documents])
    case.check()
    return Asking(
        question=question,
        options=options | reading,
        arguments=arguments,
        saved=(saved.name, saved.model) if saved and saved.model else None,
        pasted=files,
        left_out=[row.text.fault for s in shelves for row in s.bad if row.text.fault],
        checks=case.findings,
        is_sample=any(shelf.is_sample for shelf in shelves),
        basis=basis(case, form),
    )


def _shelves(case: Case, form: Form) -> list[Shelf]:
    """Those that the question reads."""
    shelves = [case.shelves[name] for name in question_of(form).roles]
    has_reference = case.reference.additions and not case.known.model
    return [shelf for shelf in shelves if shelf is not case.reference or has_reference]


def _options(case: Case, form: Form) -> dict[str, Any]:
    heirs = {name: case.known.heir(form.get(name, "")) for name in settings.NAMING_AUTHORS}
    options = settings.analysis_options({**form, **heirs}, bool(case.known.model))
    if case.known.model and question_of(form).command == "verify":
        del options["explain"]  # habits are counted in the texts, which a model lacks
    return options


def _require_ready(shelf: Shelf, role: Role, is_pasted: bool) -> None:
    """Nothing is analysed while the page has a question open about it."""
    place = shelf.name
    if shelf.waiting or shelf.doubtful:
        name = [*shelf.waiting, *shelf.doubtful][0].name
        raise Problem(place, f"First answer the question about {name} below.")
    if shelf.bad and shelf.role == "known":
        raise Problem(place, "First decide what to do about the bad files below.")
    if role == "known" and (bare := shelf.authors[None]):
        otherwise = ", or go on without" if bare < len(shelf.used) else ""
        raise Problem(place, f"Name the author of {counted(bare, 'text')} below{otherwise}.")
    if role == "known" and (mark := next(filter(marks_questioned, shelf.names), None)):
        message = f"“{mark}” is no author. Name the real one, or move those texts to step 2."
        raise Problem(place, message)
    if shelf.used or shelf.model or (is_pasted and shelf.role == "questioned"):
        return
    if shelf.bad:
        raise Problem(place, "Nothing here can be read. Mend or remove the bad files below.")
    if shelf.role != "any":
        verb = "Paste or add" if shelf.role == "questioned" else "Add"
        raise Problem(place, f"{verb} the {shelf.name} texts first.")


def _with_pasted(wanted: Wanted, folder: Path) -> Wanted:
    pasted = Addition(folder, "questioned")
    pasted.read({})
    if fault := next((text.fault for text in pasted.texts if text.fault), None):
        raise Problem("questioned", str(fault))
    documents = [*wanted.documents, *(text.document for text in pasted.texts)]
    additions = [*wanted.additions, pasted]
    return replace(wanted, additions=additions, documents=documents, last=pasted.name)
