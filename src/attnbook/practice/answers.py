"""Decide which numbers count as the answer, and which show a slip."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from importlib.resources import files
from itertools import combinations, product

from attnbook.practice.draw import Unsuitable, require
from attnbook.practice.paper import Rounding, exact, mean, printed, to_places
from attnbook.practice.problem import Field, Rule, Slip, Text
from attnbook.rounding import fixed

# A working passes each result that a person would write down through the rounding that it is given.
Working = Callable[[Rounding], float] | float

MARGIN = 0.0099  # the last decimal may be rounded either way, or cut off
HASTY = to_places(2)
SLIPS = {
    id: Slip(id, *map(Text, words["en"], words["ja"]))
    for id, words in tomllib.loads((files(__package__) / "slips.toml").read_text("utf-8")).items()
}


def decimal(
    name: str, label: Text, working: Working, slips: Mapping[str, Working], units: str = ""
) -> Field:
    """An answer to two decimal places, however honestly it was rounded on the way."""
    value = _result(working, exact)
    solved = _result(working, printed)
    # The solution must end on the key's answer, even for a reader who rounds its three places.
    require(len({fixed(x, 2) for x in (value, solved, *printed([solved]))}) == 1)
    require(abs(value) >= 0.05)
    right = _around(_honest_results(working))
    require(right[1] - right[0] < max(0.1, 0.04 * abs(value)))
    field = _field(name, label, value, right, slips, 2, units)
    _add_if_apart(field, "one-decimal", [float(fixed(value, 1))] * 2)
    if abs(value) >= 10:
        _add_if_apart(field, "no-decimals", [float(fixed(value, 0))] * 2)
    if 0 < value < 1:
        _add_if_apart(field, "percent-sign", [round(100 * end, 2) for end in right])
    return field


def whole(
    name: str, label: Text, value: float, slips: Mapping[str, Working], units: str = ""
) -> Field:
    """An answer that is a whole number, and must be exact."""
    require(value != 0)  # which too many wrong methods, and guesses, would reach
    return _field(name, label, value, [value, value], slips, 0, units)


def _field(
    name: str,
    label: Text,
    value: float,
    right: list[float],
    slips: Mapping[str, Working],
    decimals: int,
    units: str,
) -> Field:
    wrong = {id: [_result(w, r) for r in (exact, HASTY)] for id, w in slips.items()}
    intervals = {id: _around(results) for id, results in wrong.items()}
    for a, b in combinations([right, *intervals.values()], 2):
        require(a[1] + MARGIN < b[0] or b[1] + MARGIN < a[0])
    rule = Rule(decimals=decimals, units=units.split(), right=right, slips=intervals)
    return Field(name, label, value, {SLIPS[id]: results[0] for id, results in wrong.items()}, rule)


def _add_if_apart(field: Field, slip: str, interval: list[float]) -> None:
    """A right sum that was written down badly, which is no reason to draw again."""
    taken = [field.rule["right"], *field.rule["slips"].values()]
    if all(high < interval[0] or interval[1] < low for low, high in taken):
        field.rule["slips"][slip], field.slips[SLIPS[slip]] = interval, mean(interval)


def _result(working: Working, rounding: Rounding) -> float:
    try:
        return float(working(rounding) if callable(working) else working)
    except (ZeroDivisionError, OverflowError) as error:
        raise Unsuitable from error


def _honest_results(working: Working) -> list[float]:
    """With each line of the working kept whole or rounded to two places, and as printed."""
    lines: list[object] = []

    def counting(numbers: Iterable[float]) -> list[float]:
        lines.append(numbers)
        return exact(numbers)

    def in_turn(roundings: Iterable[Rounding]) -> Rounding:
        waiting = iter(roundings)
        return lambda numbers: next(waiting)(numbers)

    _result(working, counting)
    ways = map(in_turn, product((exact, HASTY), repeat=len(lines)))
    return [_result(working, rounding) for rounding in (printed, *ways)]


def _around(results: list[float]) -> list[float]:
    return [round(min(results) - MARGIN, 4), round(max(results) + MARGIN, 4)]
