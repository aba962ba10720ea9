import numpy as np
import pytest

from spacy_ro_components.medical.questionnaire import comparison
from spacy_ro_components.medical.questionnaire.classifiers import BASELINE, export, make_classifiers
from spacy_ro_components.medical.questionnaire.items import Encoder
from spacy_ro_components.medical.questionnaire.predictors import PREDICTORS
from spacy_ro_components.medical.tables import Table


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("name", [name for name in make_classifiers(0, 60) if name != BASELINE])
def test_a_saved_classifier_predicts_as_scikit_learn_does(name, classes):
    truth = np.arange(60) % classes
    known, new = np.random.default_rng(0).normal(size=(2, 60, 5)) + truth[:, None] / 2
    fitted = make_classifiers(0, 60)[name].fit(known, truth)
    predictor, arrays = export(fitted, known, truth)
    scores = PREDICTORS[predictor](arrays, new)
    np.testing.assert_array_equal(scores.argmax(axis=1), fitted.predict(new))
    if name != "SVM":
        np.testing.assert_allclose(scores, fitted.predict_proba(new), atol=1e-9)


def test_scores():
    confusion = np.array([[8, 2], [1, 4]])
    assert comparison.score(confusion, 1) == pytest.approx((12 / 15, 4 / 6, 4 / 5, 8 / 10))
    assert comparison.score(confusion).precision == pytest.approx((8 / 9 + 4 / 6) / 2)


def test_the_encoder_learns_only_from_what_it_is_fitted_to():
    encoder = Encoder.fit([np.array([1, 3, np.nan, 2]), np.array(["a", "a", "a", "rare"])])
    assert encoder.categories == [[], ["a"]]
    features = encoder.transform([np.array([np.nan, 100]), np.array(["new", "a"])])
    assert features[0, 0] == 0
    assert features[0, 1] < 0 < features[1, 1]


def test_no_fold_is_prepared_with_its_held_out_rows(monkeypatch):
    sizes, fit = [], Encoder.fit
    monkeypatch.setattr(Encoder, "fit", lambda given: sizes.append(len(given[0])) or fit(given))
    rows = [[str(at % 5), "ab"[at % 2]] for at in range(20)]
    comparison.compare(Table("t", ["q", "class"], rows, list(range(20))), "class", folds=2)
    assert sizes == [10, 10, 20]


def test_k_nn_learns_from_a_sample_with_every_class():
    truth = np.r_[np.zeros(30_000, dtype=int), 1, 1, 1, np.full(3, 2)]
    fitted = make_classifiers(0, len(truth))["k-NN"].fit(truth[:, None] / 1, truth)
    assert fitted.n_samples_fit_ < 10_100
    assert fitted.classes_.tolist() == [0, 1, 2]
