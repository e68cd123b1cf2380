"""Every number is computed or cited, and every claim holds."""

import re
from collections.abc import Iterator

from attnbook.prose.faults import Fault, Kind
from attnbook.prose.numbers.claims import CITATION, CONSTANT, IN_WORDS, Claim
from attnbook.prose.numbers.expressions import idle_parts
from attnbook.prose.pages import REFERENCES, UNTIED_NUMBERS, Page, Pages


def check_claim(pages: Pages, page: Page, claim: Claim) -> Iterator[Fault]:
    if claim.error and _follows_an_unread_number(page, claim):
        return  # it is meant for that number, whose own fault says what to do
    for problem in claim.problems():
        yield page.fault(*problem)
    if claim.comment.mark == CITATION:
        references = pages.get(page.language, REFERENCES)
        if not references or claim.comment.body not in references.anchors:
            message = f"{REFERENCES} has no entry #{claim.comment.body}"
            yield page.fault(claim.comment.start, message, Kind.NUMBER)


def check_claims(pages: Pages) -> Iterator[Fault]:
    for page in pages:
        for claim in page.claims:
            yield from check_claim(pages, page, claim)


def check_untied_numbers(pages: Pages) -> Iterator[Fault]:
    for page in pages:
        paragraph = page.markup.paragraph
        tried = {paragraph(comment.start) for comment in page.comments if comment.mark == CONSTANT}
        for offset, message in untied_numbers(page):
            if paragraph(offset) in tried:
                message += f", as `{CONSTANT}` is only for one-digit integers"
            yield page.fault(offset, message + page.way_out(UNTIED_NUMBERS), Kind.NUMBER)


def untied_numbers(page: Page) -> Iterator[tuple[int, str]]:
    """Offset and message for each, but for one-digit integers, which have a check of their own."""
    for literal in page.untied:
        if not (literal.numeral.is_small_integer or _in_entry(page, literal.start)):
            remedy = "add <!-- =example.result --> or <!-- @source -->"
            yield literal.start, f"{literal.text} is neither computed nor cited: {remedy}"
    for offset, text in page.unread:
        if not _in_entry(page, offset):
            yield offset, f'"{text}" cannot be checked: write it in digits, and tie it'


def check_tautologies(pages: Pages) -> Iterator[Fault]:
    for page in pages:
        for claim in page.claims:
            start, _, mark, body = claim.comment
            if mark != CITATION and not claim.error and (idle := idle_parts(body)):
                message = "computes nothing: put the value in an example, and name that"
                yield page.fault(start, f"`{', '.join(idle)}` {message}", Kind.TAUTOLOGY)


def _follows_an_unread_number(page: Page, claim: Claim) -> bool:
    block, (start, _, mark, _) = page.markup.block, claim.comment
    before = (at for at, _ in page.unread if at < start and block(at) == block(start))
    return mark != IN_WORDS and any(not _in_entry(page, at) for at in before)


def _in_entry(page: Page, offset: int) -> bool:
    """An entry in the references is the source of its own volume and page numbers."""
    if page.name != REFERENCES:
        return False
    block = page.markup.block
    ids = [anchor for start, anchor in page.markup.anchors if block(start) == block(offset)]
    return any(re.search(r"\d{4}", anchor) for anchor in [*ids, page.markup.section(offset)])
