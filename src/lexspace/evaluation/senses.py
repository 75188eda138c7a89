"""All-words sense disambiguation, beside the first sense (Raganato et al. 2017)."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from lexspace.core.sets import SenseSet
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.evaluation.options import Scoring
from lexspace.evaluation.scores import ALL_SECTIONS, Comparison, Score, as_score
from lexspace.evaluation.statistics import Estimate, proportion
from lexspace.evaluation.tables import score_table
from lexspace.evaluation.task import Task
from lexspace.queries.disambiguation import tagger_of
from lexspace.queries.senses import answer_keys, tag_instances
from lexspace.runtime.errors import InputError
from lexspace.runtime.messages import some_of

_POLICY = (
    "A word that the lexicon lacks gets no answer; coverage is the other words. "
    "Both use the lexicon's sense counts or order; WordNet's come from SemCor."
)


def _score(name: str, vectors: Vectors, sets: Sequence[SenseSet], _: Scoring) -> list[Score]:
    return [score for each in sets for score in _score_set(name, vectors, each)]


def _score_set(name: str, vectors: Vectors, corpus: SenseSet) -> list[Score]:
    entries = tagger_of(vectors).entries
    tagged = [
        each for each in tag_instances(vectors, corpus.documents) if each.word.id in corpus.answers
    ]
    senses = [sense for each in tagged for sense in each.senses]
    keys = dict(zip(senses, answer_keys(entries, senses), strict=True))

    def is_right(id: str, sense: int) -> bool:
        names = {keys[sense].lower(), entries.ids[entries.owners[sense]].lower()}
        return not names.isdisjoint(map(str.lower, corpus.answers[id]))

    if not any(is_right(each.word.id, sense) for each in tagged for sense in each.senses):
        theirs = [answers[0] for answers in corpus.answers.values()][:3]
        raise InputError(
            f"{name} has none of the senses of {corpus.name}, such as {some_of(theirs)}: "
            "embed the wordnet that it was tagged with"
        )
    ours = {each.word.id: is_right(each.word.id, each.senses[0]) for each in tagged}
    first = {t.word.id: is_right(t.word.id, t.word.readings[0].senses[0]) for t in tagged}
    scores = []
    for section, ids in _sections(list(corpus.answers)).items():
        score = as_score(name, corpus.name, _f1(ours, ids), sum(id in ours for id in ids), len(ids))
        scores.append(replace(score, section=section).beside("first sense", _f1(first, ids)))
    return scores


def _sections(ids: list[str]) -> dict[str, list[str]]:
    """IDs such as `senseval2.d000.s000.t000` name the corpus that they are from."""
    sections: dict[str, list[str]] = {}
    for id in ids:
        sections.setdefault(id.partition(".")[0] if id.count(".") > 2 else "other", []).append(id)
    return (sections if len(sections) > 1 else {}) | {ALL_SECTIONS: ids}


def _f1(is_right: Mapping[str, bool], ids: Sequence[str]) -> Estimate:
    """The right answers over the mean of the numbers of answers and of instances."""
    answers = [is_right[id] for id in ids if id in is_right]
    return proportion(sum(answers), (len(answers) + len(ids)) / 2)


def _tables(scores: Sequence[Score], comparisons: Sequence[Comparison], _: Scoring) -> list[Table]:
    return [
        score_table(
            [each for each in scores if each.set == name],
            "corpus",
            f"Word senses: F1 on {name}",
            _POLICY,
            "words",
        )
        for name in dict.fromkeys(each.set for each in scores)
    ]


SENSES = Task("senses", SenseSet, _score, _tables, lambda score: f"{score.set}: F1")
