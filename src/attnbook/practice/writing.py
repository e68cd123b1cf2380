"""Numbers and steps as a question or a solution writes them."""

import math
from collections.abc import Sequence

from attnbook.practice.paper import Vector, dot, printed, softmax
from attnbook.practice.problem import Cell, Table, Text
from attnbook.rounding import fixed

WORD = Text("Word", "語")
SCORE = Text("Score", "スコア")
WEIGHT = Text("Weight", "重み")
QUERY = Text("Query", "クエリ")
KEY = Text("Key", "キー")
VALUE = Text("Value", "バリュー")


def n(x: float, places: int | None = None) -> str:
    """A number, for text or TeX: to so many places, or else with the few that it needs."""
    digits = fixed(x, 4).rstrip("0").rstrip(".") if places is None else fixed(x, places)
    return digits.replace("-", "−")


def term(x: float) -> str:
    """A number that follows an operator."""
    return f"({n(x)})" if x < 0 else n(x)


def vec(vector: Vector) -> str:
    return f"({', '.join(map(n, vector))})"


def comes_to(x: float, places: int = 2) -> str:
    """The end of an equation, which says whether `x` was rounded."""
    is_exact = math.isclose(float(fixed(x, places)), x, abs_tol=1e-9)
    return f"= {n(x)}" if is_exact else rf"\approx {n(x, places)}"


def products(u: Vector, w: Vector) -> str:
    return " + ".join(rf"{term(a)} \times {term(b)}" for a, b in zip(u, w, strict=True))


def dot_sum(u: Vector, w: Vector, places: int = 2) -> str:
    """A dot product written out, with its result."""
    return f"{products(u, w)} {comes_to(dot(u, w), places)}"


def table(header: Sequence[Cell], *columns: Sequence[Cell | float | Vector]) -> Table:
    """A table by its columns, of words, numbers or vectors."""

    def cell(x: Cell | float | Vector) -> Cell:
        if isinstance(x, Text | str):
            return x
        return vec(x) if isinstance(x, Sequence) else n(x)

    return Table(header, [[cell(x) for x in row] for row in zip(*columns, strict=True)])


def softmax_steps(
    words: Sequence[Cell], scores: Vector, heading: Text = WORD, score: Text = SCORE
) -> list[Text | Table]:
    powers, total, weights = softmax(scores, printed)
    header = [heading, Text(f"{score.en} $s$", f"{score.ja}$s$"), "$e^s$", WEIGHT]
    return [
        Text(
            f"Raise $e$ to the power of each, and divide by the total, {n(total, 3)}.",
            f"それぞれを指数関数に通し、その合計の{n(total, 3)}で割ります。",
        ),
        table(header, words, scores, [n(x, 3) for x in powers], [n(x, 3) for x in weights]),
    ]


def weight_sum(scores: Vector, index: int) -> str:
    """The last division of a softmax, with its result."""
    powers, total, _ = softmax(scores, printed)
    return rf"{n(powers[index], 3)} \div {n(total, 3)} {comes_to(powers[index] / total)}"
