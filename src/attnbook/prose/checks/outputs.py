"""What a sample or a notebook prints is tied to the examples, as the prose around it is."""

import io
import math
import re
import tokenize
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from attnbook.book import Book
from attnbook.prose.faults import Fault, Kind
from attnbook.prose.numbers.expressions import Computed, compute_printed
from attnbook.prose.numbers.literals import find_literals
from attnbook.prose.pages import UNTIED_NUMBERS, Page
from attnbook.prose.text.markup import Markup

_PRINTED = re.compile(
    r"(?P<number>(?:(?<![\w)\]])[-−])?(?<![\w.])(?:\d{1,3}(?:,\d{3})+\b|\d+|(?=\.\d))(?:\.\d*)?"
    r"(?:e[-+]?\d+)?%?|(?<=[A-Za-z])\d+\.\d+)|-?\b(?:True|False|nan|inf)\b",
    re.ASCII,
)
_ARRAY = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]")
_COARSEST = Decimal("0.1")
_LINE_STARTS = (tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT)


class Printed(NamedTuple):
    text: str
    amount: Decimal | None  # None for a word, such as True
    step: Decimal = _COARSEST

    def matches(self, value: float | str) -> bool:
        if self.amount is None or isinstance(value, str) or not math.isfinite(value):
            return self.text == str(value)
        return abs(Decimal(value) - self.amount) <= self.step * Decimal("0.500001")


def check_notebook_outputs(book: Book, path: Path, printed: Sequence[str]) -> list[Fault]:
    """The faults of docs/<language>/…/<name>.ipynb, given what each code cell printed."""
    page = Page(book, path.relative_to(book.docs).parts[0], path)
    faults = []
    for number, (cell, output) in enumerate(zip(page.source.code_cells, printed, strict=True), 1):
        remedy = '"prints": "{}" to its metadata'
        messages = [*disagreements(page, cell.start, output, cell.prints, remedy)]
        if not page.says(UNTIED_NUMBERS):
            messages += [message for _, message in stray_comments(cell.code, output)]
        faults += [page.fault(cell.start, f"code cell {number} {m}", Kind.SAMPLE) for m in messages]
    return faults


def disagreements(page: Page, at: int, output: str, reference: str, remedy: str) -> Iterator[str]:
    """How the output that is shown at this place differs from its reference."""
    printed = list(_read(output))
    listed = ", ".join(number.text for number in printed[:12]) + ", …" * (len(printed) > 12)
    try:
        values = compute_printed(reference) if reference else ()
    except ValueError as error:
        yield f"cannot be checked: {error}"
        return
    if printed and not values:
        if not page.says(UNTIED_NUMBERS):
            remedy = remedy.format("example.result, …") + page.way_out(UNTIED_NUMBERS)
            yield f"prints [{listed}], tied to nothing: add {remedy}"
    elif len(printed) != len(values):
        yield f"prints {len(printed)} value(s) [{listed}], but is tied to {len(values)}"
    else:
        pairs = list(zip(printed, values, strict=True))
        wrong = (
            f"prints {number.text}, but `{value.expression}` is {value}"
            for number, value in pairs
            if not number.matches(value.value)
        )
        typed = (
            f"prints {number.text}, which the prose takes from `{quoted.expression}`: name that"
            for number, value in pairs
            if not value.examples and (quoted := _quoted(page, at, number))
        )
        if first := next(wrong, None) or next(typed, None):
            yield first


def stray_comments(code: str, output: str) -> Iterator[tuple[int, str]]:
    """Line and message for each number in a comment that the code neither has nor prints."""
    remarks, known = [], [number.amount for number in _read(output)]
    previous = tokenize.NEWLINE
    with suppress(tokenize.TokenError, SyntaxError):  # running the code reports these
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            is_docstring = token.type == tokenize.STRING and previous in _LINE_STARTS
            if token.type == tokenize.COMMENT or is_docstring:
                remarks.append(token)
            elif token.type != tokenize.NL:
                known += [number.amount for number in _read(token.string)]
                previous = token.type
    for remark in remarks:
        for literal in find_literals(Markup(remark.string.replace("`", " "))):
            numeral = literal.numeral
            sizes = (float(sign * n) for n in known if n is not None for sign in (1, -1))
            if not numeral.is_small_integer and not any(map(numeral.matches, sizes)):
                yield remark.start[0], f"has {numeral} in a comment, but not in its code or output"


def _read(output: str) -> Iterator[Printed]:
    arrays = [array.span() for array in _ARRAY.finditer(output)]
    found = [(match, _amount(match)) for match in _PRINTED.finditer(output)]
    for match, amount in found:
        # NumPy drops trailing zeros, so a number is as precise as the finest in its array.
        start, end = next(((a, b) for a, b in arrays if a < match.start() < b), match.span())
        peers = [amount] if "e" in match[0] else (n for m, n in found if start <= m.start() < end)
        steps = [Decimal(1).scaleb(int(n.as_tuple().exponent)) for n in peers if n is not None]
        yield Printed(match[0], amount, min(steps if "e+" in match[0] else [*steps, _COARSEST]))


def _amount(match: re.Match[str]) -> Decimal | None:
    if not match["number"]:
        return None
    digits = match[0].replace("−", "-").replace(",", "")
    return Decimal(digits.removesuffix("%")).scaleb(-2 if digits.endswith("%") else 0)


def _quoted(page: Page, at: int, number: Printed) -> Computed | None:
    """The result in this section that is the same number. One digit may be so by chance."""
    if number.amount is None or len(number.amount.normalize().as_tuple().digits) < 2:
        return None
    section = page.markup.section
    ties = (tie for claim in page.claims for tie in claim.ties)
    nearby = (computed for literal, computed in ties if section(literal.start) == section(at))
    return next((computed for computed in nearby if number.matches(computed.value)), None)
