"""Presets: values for the ordinary options of `embed`, by method and kind of lexicon."""

from typing import Any

_WORDNET_60K = {"glosses": False, "max_words": 60_000, "weighting": "plain"}
_CUES = {"glosses": False, "cues_only": True, "weighting": "plain"}
_GENSIM = {"window": 5, "negatives": 5, "epochs": 5, "rate": 0.025, "subsample": 0.001}
_UKB = {"decay": 0.85, "optimizer": "sgd", "add_contexts": False, **_GENSIM}
_BORDES = {
    "form": "linear", "loss": "margin", "negatives": 1, "optimizer": "sgd", "two_hop": 0.0,
    "epochs": 500, "batches": 200, "validation": 0.05,
}  # fmt: skip

# (preset, method, whether the lexicon is association norms) -> options
PRESETS: dict[tuple[str, str, bool], dict[str, Any]] = {
    ("paper", "katz", False): {
        **_WORDNET_60K, "words_only": True, "relations": ("all",),
        "decay": 0.75, "pmi": "plain", "anchors": "all", "blend": 0.0,
    },
    ("paper", "katz", True): {
        **_CUES, "weighting": "pmi",
        "decay": 0.75, "pmi": "plain", "anchors": "all", "blend": 0.0, "exact": True,
    },
    # Norms link each word to so many others that less of its surroundings is needed.
    ("default", "katz", True): {"decay": 0.7},
    ("default", "walk", True): {"window": 2, "negatives": 5, "rate": 1.2},
    ("default", "sme", True): {"two_hop": 0.3, "rate": 1.0},
    # Pertainyms are of the kind "derivation"; antonyms are left out unless asked for.
    ("paper", "walk", False): {**_WORDNET_60K, "relations": ("-derivation",), **_UKB},
    ("paper", "walk", True): {**_CUES, **_UKB},
    ("paper", "sme", False): {
        **_WORDNET_60K, "words_only": True, "relations": ("all",),
        **_BORDES, "rate": 0.01, "check_every": 10,
    },
    ("paper", "sme", True): {**_CUES, **_BORDES, "rate": 0.001, "check_every": 5},
}  # fmt: skip


def preset_options(preset: str, method: str, is_norms: bool) -> dict[str, Any]:
    """The values that differ from the defaults of GraphOptions and the method's Options."""
    return PRESETS.get((preset, method, is_norms), {})
