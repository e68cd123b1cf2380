"""A one-digit integer is tied wherever a result may rest on it. Elsewhere it is only a word."""

import re
from collections import defaultdict
from collections.abc import Iterator

from attnbook.prose.checks.numbers import untied_numbers
from attnbook.prose.faults import Fault, Kind
from attnbook.prose.numbers.claims import CONSTANT, REFERENCE, Comment
from attnbook.prose.numbers.exemptions import MEASURE
from attnbook.prose.numbers.literals import Literal
from attnbook.prose.pages import REFERENCES, UNTIED_NUMBERS, Page, Pages
from attnbook.prose.text.tex import END, SUB, SUBTRACT, SUPER

_ANSWER = re.compile(r"^\?\?\?\+? answer\b.*(?:\n+[ \t].*)*", re.MULTILINE)
_SUMS_TO = re.compile(
    r"(?:\b(?:sums?|summing|adds? up|adding up) to |(?:合計|和)[はがも]?\D{0,3})$"
)
_TUPLE_OPENS, _TUPLE_CLOSES = re.compile(r"[(\[][-−\d.,、 ]*$"), re.compile(r"[-−\d.,、 ]*[)\]]")
# Two digits make a larger or a finer number: 3/4, 4分の3, 3 out of 4, 2⁸.
_JOINS = rf"(?: ?[/⁄∕÷^] ?|{END}?[/⁄]{SUB}?|分の| out of | in |{SUPER})"
_JOINED_BEFORE, _JOINED_AFTER = re.compile(rf"\d{_JOINS}$"), re.compile(rf"{_JOINS}\d(?!\d)")
_ALGEBRA = ("0", "1", "2", "-1")  # as in 1/(1 + x), which is no one example's input


def check_inputs(pages: Pages) -> Iterator[Fault]:
    for page in pages:
        if page.name != REFERENCES and not page.says(UNTIED_NUMBERS):
            yield from _check_page(page)


def _check_page(page: Page) -> Iterator[Fault]:
    block, beside_a_result = page.markup.block, _blocks_with_results(page)
    constants: dict[tuple[int, str], list[Comment]] = defaultdict(list)
    for comment in page.comments:
        if comment.mark == CONSTANT:
            for digit in filter(None, re.split(r"[,、\s]+", comment.body)):
                constants[block(comment.start), digit].append(comment)

    reported = [offset for offset, _ in untied_numbers(page)]
    loose = [literal for literal in page.untied if literal.numeral.is_small_integer]
    for literal in sorted(loose, key=_is_wording):
        here, digit = block(literal.start), str(literal.numeral.amount)
        if declared := constants[here, digit]:
            declared.pop()
        elif not _is_wording(literal) and (here in beside_a_result or _is_data(page, literal)):
            around = literal.before[-10:] + literal.text + literal.after[:10]
            around = re.sub(r"[\0- ξ]+", " ", around).replace(SUBTRACT, "-")
            message = (
                f'the {literal.text} in "{around.strip()}" could change unnoticed: tie it with'
                f" <!-- =example.input -->, or if it is no input, put <!-- constant: {digit} -->"
                f" after it{page.way_out(UNTIED_NUMBERS)}"
            )
            reported.append(literal.start)
            yield page.fault(literal.start, message, Kind.INPUT)
    # A constant that is left over may be meant for a number that is reported: one fault is enough.
    paragraph = page.markup.paragraph
    for (_, digit), comments in constants.items():
        for comment in (c for c in comments if paragraph(c.start) not in map(paragraph, reported)):
            message = f"`{CONSTANT}` lists {digit}, but this paragraph has no such untied digit"
            yield page.fault(comment.start, message, Kind.INPUT)


def _blocks_with_results(page: Page) -> set[int]:
    """Those with a reference, and the questions whose answer has one."""
    markup = page.markup
    references = [comment.start for comment in page.comments if comment.mark == REFERENCE]
    questions = [
        len(markup.outline[: answer.start()].rstrip()) - 1
        for answer in _ANSWER.finditer(markup.outline)
        if any(answer.start() < start < answer.end() for start in references)
    ]
    return set(map(markup.block, [*references, *questions]))


def _is_wording(literal: Literal) -> bool:
    """Each of these holds for a digit or two only, so that a slip in it is noticed as well."""
    return (
        literal.is_label
        or (literal.text in ("1", "2") and literal.is_count and not literal.after.startswith("点"))
        or (literal.text == "1" and bool(_SUMS_TO.search(literal.before) or literal.is_count))
        or (literal.text == "2" and literal.after.startswith("乗"))
    )


def _is_data(page: Page, literal: Literal) -> bool:
    """Whether it stands in a table, a tuple, a formula or a fraction, or has a measure."""
    outline = page.markup.outline
    line = outline[outline.rfind("\n", 0, literal.start) + 1 :].partition("\n")[0]
    opens, closes = _TUPLE_OPENS.search(literal.before), _TUPLE_CLOSES.match(literal.after)
    in_tuple = opens and closes and re.search("[,、]", opens[0] + closes[0])
    if "|" in line or in_tuple:
        return True
    if literal.in_formula:
        return literal.text not in _ALGEBRA
    is_joined = _JOINED_BEFORE.search(literal.before) or _JOINED_AFTER.match(literal.after)
    is_measured = literal.text not in _ALGEBRA and re.match(MEASURE, literal.after)
    return bool(is_joined or is_measured)
