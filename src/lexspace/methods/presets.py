"""Presets: values for the ordinary options of `embed`, by method and kind of lexicon."""

from typing import Any

_WORDNET_60K = {"glosses": False, "max_words": 60_000, "weighting": "plain"}
_CUES = {"glosses": False, "cues_only": True, "weighting": "plain"}

# (preset, method, whether the lexicon is association norms) -> options
PRESETS: dict[tuple[str, str, bool], dict[str, Any]] = {
    ("paper", "katz", False): {
        **_WORDNET_60K, "words_only": True, "relations": ("all",),
        "decay": 0.75, "smoothing": 1.0, "whitening": 0.0, "fit_on_all": True,
    },
    ("paper", "katz", True): {
        **_CUES, "weighting": "pmi",
        "decay": 0.75, "smoothing": 1.0, "whitening": 0.0, "fit_on_all": True,
    },
}  # fmt: skip


def preset_options(preset: str, method: str, is_norms: bool) -> dict[str, Any]:
    """The values that differ from the defaults of GraphOptions and the method's Options."""
    return PRESETS.get((preset, method, is_norms), {})
