"""Tables 1 to 3 of Salawa et al. 2019, with the coverages of its footnotes 8 and 10."""

from collections.abc import Sequence
from typing import NamedTuple

# In the order of `development.TEST_SETS`.
SET_TITLES = ("SimLex-999", "WS-353 sim", "RG-65", "WS-353 rel", "MEN", "MTurk-771")
METHOD_TITLES: dict[str, str] = {"sme": "SME", "katz": "Katz", "walk": "Walks"}


class Published(NamedTuple):
    """One column: Spearman x 100, and the deviation over three runs where the paper gives one."""

    scores: Sequence[float]
    deviations: Sequence[float] | None = None


GRAPHS = {
    "wordnet": {
        "sme": Published(
            (39.63, 54.93, 57.70, 26.20, 39.67, 42.40), (1.55, 2.31, 4.84, 4.10, 2.55, 1.25)
        ),
        "katz": Published((49.90, 50.80, 57.00, 30.90, 45.00, 52.80)),
        "walk": Published(
            (50.93, 67.40, 77.50, 28.43, 52.17, 52.90), (0.15, 0.30, 0.95, 0.76, 0.70, 0.50)
        ),
    },
    "swow": {
        "sme": Published(
            (54.13, 77.07, 83.50, 70.70, 78.50, 74.77), (6.20, 4.76, 4.50, 3.68, 3.90, 4.21)
        ),
        "katz": Published((67.80, 85.00, 92.90, 79.30, 87.20, 80.90)),
        "walk": Published(
            (69.33, 84.53, 90.23, 77.73, 84.27, 81.10), (0.06, 0.06, 0.49, 0.23, 0.06, 0.17)
        ),
    },
}
COVERAGES = {
    "wordnet": (1.0, 1.0, 0.98, 0.976, 0.834, 0.999),
    "swow": (0.996, 0.831, 0.906, 0.873, 0.894, 0.932),
}
TEXT = {
    "GloVe": Published((37.52, 62.98, 65.77, 57.09, 67.65, 63.07)),
    "word2vec": Published((43.61, 74.08, 74.77, 60.97, 69.89, 65.69)),
    "fastText": Published((49.24, 79.74, 81.31, 71.33, 80.87, 76.13)),
}
