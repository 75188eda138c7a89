"""The baseline of the tasks with texts: scikit-learn's TF-IDF."""

from collections.abc import Sequence

from lexspace.runtime.arrays import Sparse
from lexspace.runtime.errors import InputError
from lexspace.runtime.imports import import_extra


def tfidf(
    fitted: Sequence[str], others: Sequence[str], grams: bool = False
) -> tuple[Sparse, Sparse]:
    """Unit rows for both lists, over the words or the character 3- and 4-grams of the first."""
    module = import_extra("sklearn.feature_extraction.text", "sklearn")
    model = module.TfidfVectorizer(
        **{"analyzer": "char_wb", "ngram_range": (3, 4)} if grams else {}
    )
    try:
        rows = model.fit_transform(fitted)
    except ValueError as error:
        raise InputError("the texts hold no word of two letters or more") from error
    return rows, model.transform(others) if others else rows[:0]
