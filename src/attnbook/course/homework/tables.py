"""Tables of the functions that a simple calculator lacks.

They are the same on every sheet: a table of only the values needed would give the steps away.
"""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from attnbook.rounding import fixed


class Table(NamedTuple):
    """An entry's x is its row's number plus its column's."""

    used_by: str  # a pattern in the TeX of a worked solution
    function: Callable[[float], float]
    rows: list[float]
    step: float  # from column to column

    def cells(self) -> list[list[str]]:
        """The headings first, and each row's number first in it."""
        places = round(-math.log10(self.step))
        columns = [self.step * count for count in range(10)]
        body = [
            [fixed(row, places - 1), *(_entry(self.function(row + x)) for x in columns)]
            for row in self.rows
        ]
        return [["", *(f"+{fixed(x, places)}" for x in columns)], *body]


def _entry(value: float) -> str:
    if not math.isfinite(value):
        return ""
    return fixed(value, 3 if abs(value) < 100 else 2).replace("-", "−")


def _log(x: float) -> float:
    return math.log(x) if x else -math.inf


TABLES = {
    "exp": Table(r"\be\^", math.exp, [*range(6)], 0.1),
    "exp_negative": Table(r"\be\^", lambda x: math.exp(-x), [*range(4)], 0.1),
    "exp_small": Table(r"\be\^", math.exp, [0], 0.01),
    "log": Table(r"\\(ln|log)\b", lambda x: -_log(x), [n / 10 for n in range(10)], 0.01),
}


def tables_for(solution: str) -> list[str]:
    return [name for name, table in TABLES.items() if re.search(table.used_by, solution)]
