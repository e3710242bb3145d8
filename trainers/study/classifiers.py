"""The ten classical classifiers."""

import warnings
from typing import Any

import numpy as np
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

from poetstudio.trainers.settings import StudySettings
from poetstudio.trainers.study.features import Encoded


def fitted(table: Encoded, labels: list[int], settings: StudySettings) -> dict[str, Any]:
    """Labels count from 0, and each occurs."""
    trees, seeded = settings.trees, {"random_state": settings.seed}
    scaled = {
        "logistic regression": LogisticRegression(max_iter=300),
        "Gaussian naive Bayes": GaussianNB(var_smoothing=0.03),
        "k nearest neighbours": KNeighborsClassifier(min(7, len(labels)), weights="distance"),
        "perceptron network": MLPClassifier((128,), alpha=0.1, max_iter=150, **seeded),
        "linear SVM": SVC(kernel="linear", C=0.1),
        "kernel SVM": SVC(C=5),
    }
    classifiers = {name: make_pipeline(StandardScaler(), each) for name, each in scaled.items()} | {
        "decision tree": DecisionTreeClassifier(min_samples_leaf=2, **seeded),
        "XGBoost": XGBClassifier(
            objective="multi:softprob", num_class=max(labels) + 1, n_estimators=trees,
            learning_rate=0.15, colsample_bytree=0.5, max_bin=32, n_jobs=settings.threads,
            random_state=settings.seed,
        ),
        "gradient boosting": GradientBoostingClassifier(
            n_estimators=trees, learning_rate=0.05, max_features="sqrt", **seeded
        ),
        "AdaBoost": AdaBoostClassifier(
            DecisionTreeClassifier(max_depth=8, max_features="sqrt"), n_estimators=trees, **seeded
        ),
    }  # fmt: skip
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return {name: classifier.fit(table, labels) for name, classifier in classifiers.items()}


def scores(classifier: Any, table: Encoded) -> Encoded:
    """[line, meter], such that the two lines of a couplet can be added."""
    if hasattr(classifier, "predict_proba"):
        return np.asarray(np.log(classifier.predict_proba(table) + 1e-4))
    margins = classifier.decision_function(table)
    return np.asarray(margins if margins.ndim == 2 else np.stack([-margins, margins], 1))


def votes(all_scores: list[Encoded]) -> Encoded:
    """How many classifiers name each meter."""
    each = np.eye(all_scores[0].shape[1], dtype=np.float32)
    return np.asarray(sum(each[own.argmax(1)] for own in all_scores))
