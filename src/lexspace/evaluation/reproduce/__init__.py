"""The experiment of Salawa et al. 2019: two kinds of graph, three methods, and text vectors."""

from lexspace.evaluation.reproduce.experiment import reproduce
from lexspace.evaluation.reproduce.report import Reproduction

__all__ = ["Reproduction", "reproduce"]
