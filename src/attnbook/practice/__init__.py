"""Problems with fresh numbers, for the end of each chapter, for homework and for slides."""

from attnbook.practice.answers import SLIPS
from attnbook.practice.judging import Verdict, judge
from attnbook.practice.kind import Kind, kinds
from attnbook.practice.problem import Field, Problem, Slip, Table, Text

__all__ = [
    "SLIPS",
    "Field",
    "Kind",
    "Problem",
    "Slip",
    "Table",
    "Text",
    "Verdict",
    "judge",
    "kinds",
]
