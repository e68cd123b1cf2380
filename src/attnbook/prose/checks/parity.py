"""Section by section, both languages show the same things, but for declared differences."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from attnbook.book import LANGUAGES
from attnbook.prose.faults import Fault, Kind
from attnbook.prose.numbers.claims import DIFFERS, IN_WORDS
from attnbook.prose.numbers.exemptions import COUNTER
from attnbook.prose.numbers.literals import Literal
from attnbook.prose.numbers.numerals import Numeral
from attnbook.prose.pages import ONE_LANGUAGE, Page, Pages
from attnbook.prose.text.markup import EMBEDS

_TYPESETTING = re.compile(r"\\[,;:! ]|\\(?:q?quad|left|right)\b|[\s$]|[.,。、](?=\s*\$+$)")
_STYLE_OR_SCRIPT = re.compile(
    r"[_^](?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[A-Za-z]+|.)|\\(?:math[a-z]+|boldsymbol|sqrt|hat|bar)"
)
_SYMBOL = re.compile(r"\\(?:text|operatorname)\{[^}]*\}|\\[A-Za-z]+|[A-Za-z]+")


class Item(NamedTuple):
    offset: int
    noun: str
    shown: str
    identity: object
    needs_no_twin: bool = False


def check_parity(pages: Pages) -> Iterator[Fault]:
    for page in pages:
        for twin in (f"docs/{other}/{page.name}" for other in LANGUAGES if other != page.language):
            exists, is_alone = (pages.book.root / twin).exists(), page.says(ONE_LANGUAGE)
            if exists and is_alone:
                message = f"the page says `{ONE_LANGUAGE}`, but {twin} exists: remove one of them"
                yield page.fault(0, message, Kind.PARITY)
            elif not (exists or is_alone):
                yield page.fault(0, f"there is no {twin}{page.way_out(ONE_LANGUAGE)}", Kind.PARITY)
    for first, second in pages.pairs():
        if first.chapter != second.chapter:
            message = f"chapter is {second.chapter}, but {first.chapter} in {first.location}"
            yield second.fault(0, message, Kind.PARITY)
        ours, theirs = _items(first), _items(second)
        yield from _unmatched(first, ours, second, theirs)
        yield from _unmatched(second, theirs, first, ours)
        for noun in ("heading", "figure", "code cell"):
            yield from _out_of_order(noun, second, theirs, first, ours)


def _unmatched(page: Page, items: list[Item], twin: Page, theirs: list[Item]) -> Iterator[Fault]:
    markup = page.markup
    settled = {(twin.markup.section(item.offset), item.noun, item.identity) for item in theirs}
    sections = {heading["id"] for heading in twin.markup.headings} | {""}
    declared = {markup.paragraph(c.start) for c in page.comments if c.mark == DIFFERS}
    for offset, noun, shown, identity, needs_no_twin in items:
        section = markup.section(offset)
        excused = needs_no_twin or (noun != "code cell" and markup.paragraph(offset) in declared)
        # A missing section is one fault, not one for each thing in it.
        if (
            (section, noun, identity) in settled
            or excused
            or (section not in sections and noun != "heading")
        ):
            continue
        settled.add((section, noun, identity))
        place = twin.location + (f"#{section}" if section and noun != "heading" else "")
        remedy = "the cell tag `differs`" if noun == "code cell" else "<!-- differs: why -->"
        message = f"the {noun} {shown} is not in {place}: add it there, or {remedy} here"
        yield page.fault(offset, message, Kind.PARITY)


def _out_of_order(
    noun: str, page: Page, items: list[Item], twin: Page, theirs: list[Item]
) -> Iterator[Fault]:
    expected = dict.fromkeys(item.identity for item in theirs if item.noun == noun)
    shared = {i.identity: i for i in reversed(items) if i.noun == noun and i.identity in expected}
    in_order = sorted(shared.values(), key=lambda item: item.offset)
    for item, identity in zip(in_order, (i for i in expected if i in shared), strict=True):
        if item.identity != identity:
            message = f"the {noun} {item.shown} comes later in {twin.location}"
            yield page.fault(item.offset, message, Kind.PARITY)
            return


def _items(page: Page) -> list[Item]:
    markup = page.markup
    items = [Item(h.start(), "heading", f"#{h['id']}", h["id"]) for h in markup.headings if h["id"]]
    for scheme in EMBEDS:
        items += [Item(link.start(), scheme, name, name) for link, name in markup.embeds(scheme)]
    items += [
        Item(formula.start(), "formula", _short(formula[0]), _TYPESETTING.sub("", formula[0]))
        for formula in markup.formulas
        if _relates_symbols(formula[0])
    ]
    items += [
        Item(cell.start, "code cell", f"`{_short(cell.code)}`", _canonical(cell.code))
        for cell in page.source.code_cells
        if cell.code and "differs" not in cell.tags
    ]
    for claim in page.claims:
        start, _, mark, body = claim.comment
        if mark == IN_WORDS:
            items.append(Item(start, "claim", f"`{body}`", _canonical(body)))
        # A wrong number is reported as that. Here it stands for what it should be.
        due = {
            n: n.numeral.restyle(computed.value)
            for n, computed in claim.ties
            if not n.numeral.matches(computed.value)
        }
        items += [
            Item(n.start, "number", n.text, _quantity(due.get(n, n.numeral)), _is_wording(n))
            for n in claim.literals
        ]
    return items


def _quantity(numeral: Numeral) -> object:
    """110 million and 1.1億 are one number."""
    try:
        return numeral.amount
    except ArithmeticError:  # a name, such as 1.2.3
        return str(numeral)


def _is_wording(literal: Literal) -> bool:
    """Japanese has a digit in 4つ and 2倍, where English says "four" and "twice"."""
    return literal.numeral.is_small_integer and bool(re.match(f"{COUNTER}|倍|分の", literal.after))


def _relates_symbols(formula: str) -> bool:
    """Each language names a lone symbol, and sets numbers as maths, where its grammar likes."""
    bare = _TYPESETTING.sub(" ", _STYLE_OR_SCRIPT.sub(" ", formula))
    symbols = _SYMBOL.findall(re.sub(r"\\(?:[lc]?dots|times|approx)", " ", bare))
    operates = re.search(r"[-+=<>/]", bare)
    is_list = not re.sub(r"[\s,{}]", "", _SYMBOL.sub("", bare)) and "," in bare
    return not is_list and len("".join(s[0] if s[0] == "\\" else s for s in symbols)) > (
        not operates
    )


def _canonical(code: str) -> str:
    """Python without its comments, spacing and choice of quotes."""
    try:
        return ast.unparse(ast.parse(code))
    except SyntaxError:
        return code.strip()


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 60 else f"{line[:59]}…"
