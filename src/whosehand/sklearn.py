"""The attribution methods and the counting engine as scikit-learn estimators."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from whosehand.arrays import Array, locate
from whosehand.checks.screening import KnownTexts
from whosehand.cleaning.own_words import Sieve, or_whole
from whosehand.corpus import Corpus, Document
from whosehand.decisions.attribute import Attributor
from whosehand.errors import InputError, OptionError
from whosehand.features.counting import Counts, readable
from whosehand.features.frequencies import count_each, most_frequent
from whosehand.features.letters import visible_length
from whosehand.parallel import workers
from whosehand.reading import normalised
from whosehand.scorers.cng import Cng
from whosehand.scorers.methods import chosen_method, entry_of
from whosehand.trials.training import Training

__all__ = ["AuthorClassifier", "NgramVectorizer"]


class _TakesTexts(BaseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


class AuthorClassifier(ClassifierMixin, _TakesTexts):  # type: ignore[misc]
    """Closed-set attribution of raw texts. The parameters mean what they do in `train`.

    `predict` always names the best candidate. For verdicts that allow for doubt and for an
    outsider, use `whosehand.attribute`.
    """

    def __init__(
        self,
        method: str = "auto",
        *,
        n: int | None = None,
        L: int | None = None,
        unit: str | None = None,
        position: str | None = None,
        distance: str | None = None,
        topic_masked: bool = False,
        calibrate: bool = False,
        jobs: int | None = None,
    ) -> None:
        self.method = method
        self.n = n
        self.L = L
        self.unit = unit
        self.position = position
        self.distance = distance
        self.topic_masked = topic_masked
        self.calibrate = calibrate
        self.jobs = jobs

    def fit(self, X: Iterable[str], y: Any, works: Any = None) -> Self:
        """`works` labels the texts that belong to one work, such as the chapters of a book."""
        options = {k: v for k, v in self.get_params().items() if v is not None and v is not False}
        method = chosen_method({k: v for k, v in options.items() if k not in ("calibrate", "jobs")})
        texts = _texts(X)
        self.classes_, labels = np.unique(column_or_1d(y), return_inverse=True)
        groups = np.arange(len(texts)) if works is None else column_or_1d(works)
        check_consistent_length(texts, labels, groups)
        names = list(map(str, self.classes_))
        rows = enumerate(zip(texts, labels, groups, strict=True))
        corpus = Corpus(tuple(Document(str(i), t, names[a], str(work)) for i, (t, a, work) in rows))
        self.sieve_ = None
        if entry_of(options).own_words:
            self.sieve_, sifted = Sieve.learn(corpus)
            corpus = or_whole(sifted, corpus)
        training = Training(corpus.texts, labels, KnownTexts.of(corpus).works(corpus), names)
        with workers(self.jobs):
            self.attributor_ = Attributor.fit(method, training, self._calibrated())
        return self

    def decision_function(self, X: Iterable[str]) -> Array:
        """A score for each class; with two classes, the second's lead."""
        scores = self._scores(self._own_words(X))
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Iterable[str]) -> Array:
        best = self._scores(self._own_words(X)).argmax(axis=1)
        predicted: Array = self.classes_[best]
        return predicted

    def _gives_probabilities(self) -> bool:
        if not self._calibrated():
            raise AttributeError(
                f"With method={self.method!r}, predict_proba needs calibrate=True."
            )
        return True

    @available_if(_gives_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Iterable[str]) -> Array:
        """Each class's probability, assuming that one of them wrote the text."""
        texts = self._own_words(X)
        scores = self._scores(texts)
        if self.attributor_.calibration is None:
            raise OptionError("This classifier was fitted without calibrate=True. Fit it again.")
        return self.attributor_.probabilities(scores, np.array(list(map(visible_length, texts))))

    def _calibrated(self) -> bool:
        return self.calibrate or entry_of({"method": self.method}).calibrated

    def _own_words(self, X: Iterable[str]) -> list[str]:
        check_is_fitted(self)
        corpus = Corpus(tuple(Document("", text, None, "") for text in _texts(X)))
        return (or_whole(self.sieve_.apply(corpus), corpus) if self.sieve_ else corpus).texts

    def _scores(self, texts: list[str]) -> Array:
        with workers(self.jobs):
            scores = self.attributor_.scorer.scores(texts)
        if len(short := np.flatnonzero(np.isnan(scores).any(axis=1))):
            raise InputError(f"X[{short[0]}] holds nothing that the method counts. Leave it out.")
        return scores


class NgramVectorizer(TransformerMixin, _TakesTexts):  # type: ignore[misc]
    """Raw texts to a sparse matrix of the L commonest n-grams of the training texts.

    Values are relative frequencies, or counts with `relative=False`. Columns are in n-gram order.
    """

    def __init__(
        self,
        *,
        n: int | None = None,
        L: int = 5000,
        unit: str = "char",
        position: str = "any",
        relative: bool = True,
        jobs: int | None = None,
    ) -> None:
        self.n = n
        self.L = L
        self.unit = unit
        self.position = position
        self.relative = relative
        self.jobs = jobs

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> Any:
        self.spec_ = Cng(n=self.n, L=self.L, unit=self.unit, position=self.position).spec
        counted = self._counted(X)
        self.keys_ = np.sort(most_frequent(counted, self.L))
        return self._matrix(counted)

    def transform(self, X: Iterable[str]) -> Any:
        check_is_fitted(self)
        return self._matrix(self._counted(X))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        check_is_fitted(self)
        return np.array(readable(self.keys_, self.spec_), object)

    def _counted(self, X: Iterable[str]) -> list[Counts]:
        with workers(self.jobs):
            return count_each(_texts(X), self.spec_)

    def _matrix(self, counted: list[Counts]) -> Any:
        found, columns = zip(*(locate(self.keys_, counts.keys) for counts in counted), strict=True)
        values = [
            (counts.frequencies if self.relative else counts.counts)[own]
            for counts, own in zip(counted, found, strict=True)
        ]
        parts = (np.concatenate(values), np.concatenate(columns), np.cumsum([0, *map(len, found)]))
        return csr_matrix(parts, (len(counted), len(self.keys_)))


def _texts(X: Iterable[str]) -> list[str]:
    if getattr(X, "shape", ())[1:] == (1,):
        X = np.asarray(X, object).ravel()
    texts = [] if isinstance(X, str) or hasattr(X, "columns") else list(X)
    if strays := [row for row, text in enumerate(texts) if not isinstance(text, str)]:
        found = f"X[{strays[0]}] is {texts[strays[0]]!r:.40}"
        raise InputError(f"X must be a list, or one column, of texts, but {found}.")
    if not texts:
        raise InputError("X must be a list, or one column, of texts.")
    return list(map(normalised, texts))
