"""Sums as they are done on paper, where each line may be rounded before the next."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from attnbook.rounding import fixed

Rounding = Callable[[Iterable[float]], list[float]]  # takes one line of a working
Vector = Sequence[float]


def to_places(places: int) -> Rounding:
    return lambda numbers: [float(fixed(x, places)) for x in numbers]


exact: Rounding = list
printed = to_places(3)  # as a worked solution shows its steps


def noted(x: float, r: Rounding) -> float:
    """A line of a working that is one number."""
    return r([x])[0]


def mean(numbers: Vector) -> float:
    return math.fsum(numbers) / len(numbers)


def dot(u: Vector, w: Vector) -> float:
    return math.fsum(a * b for a, b in zip(u, w, strict=True))


def column(rows: Sequence[Vector], index: int) -> list[float]:
    return [row[index] for row in rows]


def mix(weights: Vector, rows: Sequence[Vector]) -> list[float]:
    """The weighted sum of the rows, which is also a row vector times a matrix."""
    return [dot(weights, numbers) for numbers in zip(*rows, strict=True)]


def minus(u: Vector, w: Vector) -> list[float]:
    return [a - b for a, b in zip(u, w, strict=True)]


def top(numbers: Vector) -> int:
    """Where the largest is."""
    return numbers.index(max(numbers))


def divided(numbers: Vector, divisor: float, r: Rounding = exact) -> list[float]:
    return r(x / divisor for x in numbers)


def shares(numbers: Vector, r: Rounding = exact) -> list[float]:
    """Each number's part of the total."""
    return divided(numbers, math.fsum(numbers), r)


class Softmax(NamedTuple):
    powers: list[float]
    total: float
    weights: list[float]


def softmax(scores: Vector, r: Rounding) -> Softmax:
    powers = r(map(math.exp, scores))
    return Softmax(powers, math.fsum(powers), shares(powers, r))


def weight(scores: Vector, index: int, r: Rounding) -> float:
    """One weight, as the last line of a working."""
    return shares(r(map(math.exp, scores)))[index]
