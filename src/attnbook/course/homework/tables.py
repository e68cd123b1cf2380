"""Tables of the functions that a simple calculator lacks.

They are the same on every sheet: a table of only the values needed would give the steps away.
"""

import math
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from attnbook.rounding import fixed

COLUMNS = 10


class Table(NamedTuple):
    """An entry's x is its row's number plus its column's."""

    title: str
    function: Callable[[float], float]
    step: float
    rows: int

    def headings(self) -> list[str]:
        return [f"+{self.step * column:g}" for column in range(COLUMNS)]

    def body(self) -> Iterator[list[str]]:
        """Each row's number, and then its entries."""
        for first in range(0, self.rows * COLUMNS, COLUMNS):
            entries = (self._entry(self.step * count) for count in range(first, first + COLUMNS))
            yield [f"{self.step * first:g}", *entries]

    def _entry(self, x: float) -> str:
        try:
            return fixed(self.function(x), 4).replace("-", "−")
        except ValueError:  # ln 0
            return ""


TABLES = {
    "exp": [
        Table("$e^x$", math.exp, 0.1, 6),
        Table("$e^{-x}$", lambda x: math.exp(-x), 0.1, 4),
        Table("$e^x$", math.exp, 0.01, 1),
    ],
    "log": [Table(r"$\ln x$", math.log, 1, 10)],
    "radians": [Table(r"$\sin x$", math.sin, 0.1, 9), Table(r"$\cos x$", math.cos, 0.1, 9)],
    "degrees": [Table(r"$\cos x^\circ$", lambda x: math.cos(math.radians(x)), 5, 6)],
}
USED_BY = {"exp": r"\be\^", "log": r"\\ln\b", "radians": r"\\sin\b", "degrees": r"\\cos[^$]*\\circ"}


def tables_for(solution: str) -> list[str]:
    """Going by the TeX of a worked solution."""
    return [name for name, pattern in USED_BY.items() if re.search(pattern, solution)]
