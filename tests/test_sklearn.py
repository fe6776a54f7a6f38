import pickle

import numpy as np
import pytest
from invented import invented_corpus
from matplotlib.figure import Figure
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import RocCurveDisplay
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV, cross_val_predict
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import whosehand
from whosehand.sklearn import AuthorClassifier, NgramVectorizer

KNOWN = invented_corpus("CAB", works=4, words=300)
X = [text for texts in KNOWN.values() for text in texts]
Y = np.repeat(list(KNOWN), 4)


def test_cross_validated_probabilities():
    chances = cross_val_predict(AuthorClassifier(), X, Y, cv=2, method="predict_proba")
    assert chances.sum(axis=1) == pytest.approx(1)
    assert (np.array(list("ABC"))[chances.argmax(axis=1)] == Y).all()


def test_a_grid_search_over_a_pipeline():
    pipeline = make_pipeline(FunctionTransformer(list), AuthorClassifier("cng"))
    search = GridSearchCV(
        pipeline, {"authorclassifier__L": [1, 200]}, cv=2, error_score="raise"
    ).fit(X, Y)
    assert (search.best_params_, search.best_score_) == ({"authorclassifier__L": 200}, 1)
    assert not hasattr(search, "predict_proba")


def test_scores_are_the_librarys_and_survive_cloning_and_pickling():
    fitted = pickle.loads(pickle.dumps(clone(AuthorClassifier("delta", L=50)).fit(X, Y)))
    [answer] = whosehand.attribute(KNOWN, X[:1], method="delta", L=50).results
    expected = {candidate.author: candidate.score for candidate in answer.candidates}
    assert dict(
        zip(fitted.classes_, fitted.decision_function(X[:1])[0], strict=True)
    ) == pytest.approx(expected)


def test_two_numbered_classes():
    fitted = AuthorClassifier("cng").fit(X[:8], [7] * 4 + [3] * 4, works=[0, 0, 1, 1] * 2)
    assert fitted.predict(X[:8:4]).tolist() == [7, 3]
    assert (fitted.decision_function(X[:8:4]) > 0).tolist() == [True, False]


def test_the_vectorizer_counts_like_scikit_learns():
    ours = NgramVectorizer(n=3, L=10**6, relative=False)
    theirs = CountVectorizer(analyzer="char", ngram_range=(3, 3), lowercase=False)
    assert (ours.fit_transform(X[:6]) != theirs.fit_transform(X[:6])).nnz == 0
    assert (ours.transform(X[6:]) != theirs.transform(X[6:])).nnz == 0
    assert ours.get_feature_names_out().tolist() == theirs.get_feature_names_out().tolist()
    pipeline = make_pipeline(NgramVectorizer(unit="word", relative=False), MultinomialNB())
    assert (cross_val_predict(pipeline, X, Y, cv=2) == Y).all()


def test_misuse_is_named():
    with pytest.raises(NotFittedError):
        AuthorClassifier().predict(X)
    with pytest.raises(ValueError, match="list, or one column"):
        NgramVectorizer().fit(X[0])


def test_scikit_learn_dispatches_on_predict_proba():
    texts, authors = X[:8], Y[:8]
    fitted = AuthorClassifier().fit(texts, authors)
    assert fitted.predict_proba.__name__ == "predict_proba"
    axes = Figure().add_subplot()
    assert RocCurveDisplay.from_estimator(fitted, texts, authors, ax=axes).roc_auc == 1
    fixed = FixedThresholdClassifier(AuthorClassifier(), threshold=0.5).fit(texts, authors)
    assert fixed.predict(texts).tolist() == authors.tolist()


def test_a_frame_of_one_column_serves_and_a_missing_text_is_named():
    frame = pytest.importorskip("pandas").DataFrame({"text": ["some words", "other words", None]})
    assert NgramVectorizer(n=2, L=5).fit_transform(frame[:2]).shape == (2, 5)
    with pytest.raises(whosehand.InputError, match=r"X\[2\] is"):
        NgramVectorizer().fit(frame)
