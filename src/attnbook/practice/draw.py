"""A problem's random choices, which a seed fixes for good."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Unsuitable(Exception):
    """These numbers would make a poor problem."""


def require(suitable: object) -> None:
    """Draw the problem again unless its numbers are `suitable`."""
    if not suitable:
        raise Unsuitable


class Draw:
    """Built on `Random.random` alone: Python promises to keep its sequence, and no other."""

    def __init__(self, seed: str) -> None:
        self._random = Random()
        self._random.seed(seed, version=2)

    def integer(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int(self._random.random() * (high - low + 1))

    def vector(self, size: int, low: int, high: int) -> list[int]:
        """Whole components, not all zero."""
        components = [self.integer(low, high) for _ in range(size)]
        return components if any(components) else self.vector(size, low, high)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def sample(self, options: Sequence[T], count: int) -> list[T]:
        """`count` of the options, none twice, in any order."""
        left = list(options)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(count)]

    def tenths(self, count: int, low: float, high: float) -> list[float]:
        """Different numbers with one decimal place."""
        return [n / 10 for n in self.sample(range(round(low * 10), round(high * 10) + 1), count)]

    def shares(self, count: int, parts: int = 20) -> list[float]:
        """Different multiples of 1 / `parts`, which are above 0 and sum to 1."""
        cuts = sorted(self.sample(range(1, parts), count - 1))
        sizes = [b - a for a, b in zip([0, *cuts], [*cuts, parts], strict=True)]
        return [n / parts for n in sizes] if len(set(sizes)) == count else self.shares(count, parts)
