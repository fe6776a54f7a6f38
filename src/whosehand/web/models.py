"""The models that a case has trained, kept for its next question."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import whosehand
from whosehand.api.model import Model
from whosehand.corpus import Corpus
from whosehand.errors import InputError
from whosehand.options import OPTIONS
from whosehand.web.settings import is_trained
from whosehand.web.worker import interruptibly
lazy from whosehand.checks.overlap import Fingerprints

_KEPT = 3


class Models:
    def __init__(self) -> None:
        self._models: dict[str, Model] = {}

    def get(self, key: str) -> Model | None:
        return self._models.get(key)

    def train(
        self, known: Corpus, task: str, options: Mapping[str, Any]
    ) -> tuple[str, dict[str, Any]]:
        """The key of a model for these options, and the options that are left for the question."""
        fixed = [option.name for option in OPTIONS if is_trained(option)]
        # The default model of several authors serves both tasks, and any author.
        is_alone = len(known.by_author()) == 1
        if task == "verify" and (is_alone or options.keys() & {"method", "reference"}):
            fixed += ["task", "author"]
        elif "method" in options:
            fixed += ["task"]
        training = {k: v for k, v in {**options, "task": task}.items() if k in fixed}
        # The files and the way they were read tell the texts, without going through them again.
        given = sorted({"known": known, **training}.items())
        key = repr([(k, v.sources if isinstance(v, Corpus) else v) for k, v in given])
        key = sha256(key.encode("utf-8", "backslashreplace")).hexdigest()
        # Attribution can do without the likelihood ratios, which very short texts cannot give.
        try:
            model = self.get(key) or interruptibly(whosehand.train, known, **training)
        except InputError:
            return "", dict(options)
        others = [(other, kept) for other, kept in self._models.items() if other != key]
        self._models = dict([*others, (key, model)][-_KEPT:])
        return key, {k: v for k, v in options.items() if k not in fixed or k == "author"}


def for_verifying(model: Model, asked: Corpus) -> Model | None:
    """The model, as far as it answers just as the known texts themselves would."""
    if model.background and any(model.background.copies(Fingerprints.of(asked.texts))):
        return None  # Only a new fit can leave the overlapping reference text out.
    return model
