"""Accuracy on analogies, by section."""

from collections.abc import Sequence
from dataclasses import replace

from lexspace.core.sets import AnalogySet
from lexspace.core.table import Table
from lexspace.core.vectors import Vectors
from lexspace.evaluation.options import Scoring
from lexspace.evaluation.scores import ALL_SECTIONS, Comparison, Score, as_score
from lexspace.evaluation.statistics import proportion
from lexspace.evaluation.tables import score_table
from lexspace.evaluation.task import Task
from lexspace.queries.analogy import solve_analogies
from lexspace.runtime.messages import option


def _score(
    name: str, vectors: Vectors, sets: Sequence[AnalogySet], options: Scoring
) -> list[Score]:
    return [score for each in sets for score in _score_set(name, vectors, each, options)]


def _score_set(name: str, vectors: Vectors, analogies: AnalogySet, options: Scoring) -> list[Score]:
    """A score for each section, then one for all the questions together."""
    questions = [question for section in analogies.sections.values() for question in section]
    answers = solve_analogies(
        vectors, questions, restrict_vocab=options["restrict_vocab"], match=options["match"]
    )

    def score(section: str, part: slice) -> Score:
        covered, correct = int(answers.covered[part].sum()), int(answers.correct[part].sum())
        accuracy = proportion(correct, covered)
        plain = as_score(name, analogies.name, accuracy, covered, part.stop - part.start)
        return replace(plain, section=section, correct=correct)

    scores, start = [], 0
    for section, asked in analogies.sections.items():
        scores.append(score(section, slice(start, start + len(asked))))
        start += len(asked)
    return [*scores, replace(score(ALL_SECTIONS, slice(0, start)), unknown=answers.unknown)]


def _tables(
    scores: Sequence[Score], comparisons: Sequence[Comparison], options: Scoring
) -> list[Table]:
    policy = f"Questions with an unknown word, or one past {option('restrict_vocab')}, are skipped."
    sets = {
        name: [s for s in scores if s.set == name] for name in dict.fromkeys(s.set for s in scores)
    }
    return [
        score_table(
            sections, "section", f"Analogies: percentage right in {name}", policy, "questions"
        )
        for name, sections in sets.items()
    ]


def _measure(score: Score) -> str:
    return f"{score.set}: % right"


ANALOGIES = Task("analogies", AnalogySet, _score, _tables, _measure)
