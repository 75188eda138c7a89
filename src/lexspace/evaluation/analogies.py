"""Accuracy on analogies, by section."""

from dataclasses import replace

from lexspace.core.vectors import Vectors
from lexspace.core.vocabulary import Match
from lexspace.evaluation.scores import ALL_SECTIONS, Score
from lexspace.evaluation.statistics import proportion
from lexspace.evaluation.word_pairs import as_score
from lexspace.io.analogies import AnalogySet
from lexspace.search.analogy import solve_analogies


def score_analogies(
    name: str, vectors: Vectors, analogies: AnalogySet, restrict_vocab: int | None, match: Match
) -> list[Score]:
    """A score for each section, then one for all the questions together."""
    questions = [question for section in analogies.sections.values() for question in section]
    answers = solve_analogies(vectors, questions, restrict_vocab=restrict_vocab, match=match)

    def score(section: str, part: slice) -> Score:
        covered, correct = int(answers.covered[part].sum()), int(answers.correct[part].sum())
        accuracy = proportion(correct, covered)
        plain = as_score(name, analogies.name, accuracy, covered, part.stop - part.start)
        return replace(plain, section=section, correct=correct)

    scores, start = [], 0
    for section, asked in analogies.sections.items():
        scores.append(score(section, slice(start, start + len(asked))))
        start += len(asked)
    return [*scores, score(ALL_SECTIONS, slice(0, start))]
