"""`TextVectorizer`: `encode` as a step of a scikit-learn pipeline."""

from collections.abc import Iterable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from lexspace.api.sources import VectorSource, open_vectors
from lexspace.runtime.arrays import Floats
from lexspace.runtime.errors import InputError
from lexspace.runtime.imports import import_extra

if TYPE_CHECKING or find_spec("sklearn") is None:  # the name must exist without the extra

    class _Transformer:
        def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
            import_extra("sklearn", "sklearn")
            return super().__new__(cls)

else:
    from sklearn.base import BaseEstimator, TransformerMixin

    class _Transformer(TransformerMixin, BaseEstimator):
        def __sklearn_tags__(self):
            tags = super().__sklearn_tags__()
            tags.input_tags.string, tags.input_tags.two_d_array = True, False
            tags.requires_fit = False
            return tags


class TextVectorizer(_Transformer):
    """Turns texts into the rows of `vectors.encode`. It learns nothing from the data.

    `vectors` is a `Vectors` or a path. Clones share them, so a grid search copies no matrix.

    >>> from lexspace import Vectors
    >>> TextVectorizer(Vectors(["red", "car"], [[2, 0], [0, 2]])).fit_transform(["cars"]).tolist()
    [[0.0, 1.0]]
    """

    def __init__(self, vectors: VectorSource) -> None:
        self.vectors = vectors

    def fit(self, texts: Iterable[str] | None = None, y: object = None) -> Self:
        """Read the vectors, if they are in a file."""
        self.vectors_ = open_vectors(self.vectors, {})
        return self

    def transform(self, texts: Iterable[str]) -> Floats:
        if isinstance(texts, str):
            raise InputError("give a list of texts, not one text")
        return self._fitted().vectors_.encode(texts)

    def fit_transform(self, texts: Iterable[str], y: object = None) -> Floats:
        return self.fit().transform(texts)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        return np.array([f"lexspace{n}" for n in range(self._fitted().vectors_.dim)], object)

    def _fitted(self) -> Self:
        return self if hasattr(self, "vectors_") else self.fit()

    def __sklearn_clone__(self) -> Self:
        clone = type(self)(self.vectors)
        if config := getattr(self, "_sklearn_output_config", None):  # from `set_output`
            vars(clone)["_sklearn_output_config"] = dict(config)
        return clone
