"""The measures of `score`: their columns, and the note that describes them for a paper."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from lexspace.api.options import ScoreOptions
from lexspace.api.sources import open_lexicons, own_lexicon
from lexspace.core.lexicon import Lexicon
from lexspace.core.merge import merge_lexicons
from lexspace.core.provenance import Provenance, Source
from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import UNKNOWN
from lexspace.queries.lookup import Lookup
from lexspace.queries.measures import DAT_WORDS, DENSITY_NEIGHBORS, densities, neighbor_ranks
from lexspace.runtime.arrays import Floats, Ints
from lexspace.runtime.errors import OptionError
from lexspace.runtime.messages import option
from lexspace.runtime.version import __version__
from lexspace.text.folding import is_sense_name

DEFINITIONS = {
    "cosine": "Similarity is the cosine of the two vectors.",
    "forward": "Forward strength is the share of responses to the first word that are the second "
    "(Nelson, McEvoy & Schreiber 2004).",
    "backward": "Backward strength is the share of responses to the second word that are the first "
    "(Nelson, McEvoy & Schreiber 2004).",
    "rank": "Neighbour rank is the second word's place among all words by cosine to the first "
    "(Lapesa & Evert 2013).",
    "density": f"Neighbourhood density is a word's mean cosine to its {DENSITY_NEIGHBORS} nearest "
    "words (Marelli & Baroni 2015).",
    "path": "Path length is the fewest links between any senses of the two words "
    "(Rada, Mili, Bicknell & Blettner 1989).",
    "lists": "Mean distance is 1 - cosine over all pairs of a list's distinct words, and the DAT "
    f"score 100 times that for the first {DAT_WORDS} (Olson et al. 2021). Consecutive similarity "
    "is the mean cosine of successive words, and a switch is a cosine below those on either side "
    "of it (Hills, Jones & Todd 2012). Words without a vector were left out first.",
}
WHOLE_NUMBERS = ("neighbor_rank", "path_length")
_MATCHING = {
    "lemma": "by spelling, and then by lemma",
    "loose": "in any case",
    "exact": "exactly as written",
}
_RECIPE_OPTIONS = ("preset", "seed", "text_model", "aim")


class PairMeasures:
    """Opens the lexicons that the chosen measures need, and refuses those that none needs."""

    def __init__(self, vectors: Vectors, options: ScoreOptions) -> None:
        self._vectors, self._options, chosen = vectors, options, set(options["measures"])
        self.norms = self._open("norms", bool(chosen & {"forward", "backward"}), None)
        fallback = ("path" in chosen and own_lexicon(vectors)) or self.norms
        self.lexicon = self._open("lexicon", "path" in chosen, fallback)

    def columns(
        self, found: Lookup, pairs: Ints, sides: Sequence[str]
    ) -> Iterator[tuple[str, Floats]]:
        """Each heading, and its values or NaN. `pairs` is (2 x pairs) rows of `found`."""
        words, targets, (first, second) = found.vectors.keys, found.vectors.matrix, pairs
        for measure in dict.fromkeys(self._options["measures"]):
            if measure == "cosine":
                yield self._options["name"], found.vectors.similarities(first, second)
            elif measure in ("rank", "density"):
                own = self._vectors.vocabulary.rows(words, self._options["match"])
                if measure == "rank":
                    yield (
                        "neighbor_rank",
                        neighbor_ranks(self._vectors, targets, own, first, second),
                    )
                else:
                    values = np.append(densities(self._vectors, targets, own), np.nan)[pairs]
                    yield from zip((f"{side}_density" for side in sides), values, strict=True)
            else:
                yield self._from_lexicon(measure, words, pairs)

    def _from_lexicon(self, measure: str, words: Sequence[str], pairs: Ints) -> tuple[str, Floats]:
        from lexspace.browse.measures import association_strengths, path_lengths  # imports SciPy

        lexicon = self.lexicon if measure == "path" else self.norms
        assert lexicon is not None
        # Norms count `dogs` apart from `dog`, so there a word is never taken for its lemma.
        match = self._options["match"] if measure == "path" else "loose"
        if measure == "path" and any(map(is_sense_name, words)):
            entries = lexicon.entries
            words = [entries.ids[e] if (e := entries.find_sense(w)) >= 0 else w for w in words]
        first, second = np.append(lexicon.vocabulary.rows(words, match), UNKNOWN)[pairs]
        if measure == "path":
            distinct, same = np.unique([first, second], axis=1, return_inverse=True)
            return "path_length", path_lengths(lexicon, *distinct)[same.ravel()]
        ends = (first, second) if measure == "forward" else (second, first)
        values = association_strengths(lexicon, *ends)
        return f"{measure}_strength", np.where((pairs == UNKNOWN).any(axis=0), np.nan, values)

    def _open(self, name: str, is_needed: bool, fallback: Any) -> Lexicon | None:
        source = self._options.get(name)
        if not is_needed:
            if source is not None:
                raise OptionError(
                    f"no measure uses {option(name)}: add one with {option('measures')}"
                )
            return None
        if source is None and not fallback:
            example = "usf" if name == "norms" else "wordnet"
            raise OptionError(f"these measures need {option(name)}, as in {option(name, example)}")
        return merge_lexicons(open_lexicons([fallback if source is None else source], {}))


def methods_note(
    vectors: Vectors,
    options: ScoreOptions,
    measures: Sequence[str],
    lexicons: Mapping[str, Lexicon | None],
    coverage: str,
) -> str:
    """A paragraph for a methods section: version, sources, options, definitions and coverage."""
    history = vectors.provenance
    sentences = [
        f"Measures were computed with lexspace {__version__}, from {len(vectors):,} vectors of "
        f"{vectors.dim:,} dimensions{_origin(history)}.",
        *(f"{use} came from {_credits(each.sources)}." for use, each in lexicons.items() if each),
        f"Words were matched {_MATCHING[options['match']]} (unlisted phrases: "
        f"{options['phrases']}; unlisted words: {options['unknown']}).",
        *["Each word had its likeliest sense in its sentence."] * (options["within"] is not None),
        *(DEFINITIONS[name] for name in dict.fromkeys(measures)),
        coverage,
    ]
    return " ".join(sentences)


def _origin(history: Provenance) -> str:
    steps = []
    for step in history.steps:
        settings = [f"{n} {step.options[n]}" for n in _RECIPE_OPTIONS if n in step.options]
        steps.append(f"{step.operation} ({', '.join([*settings, f'lexspace {step.version}'])})")
    made = f" by {', '.join(dict.fromkeys(steps))}" * bool(steps)
    return f", made from {_credits(history.sources)}{made}" if history.sources else ""


def _credits(sources: Sequence[Source]) -> str:
    return " and ".join(
        f"{each.name} [{each.credit}]" if each.credit else each.name for each in sources
    )
