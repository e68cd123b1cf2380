"""Markup that would let something escape the other checks, or leak onto the page."""

import re
from collections import Counter
from collections.abc import Iterator

from attnbook.prose.faults import Fault, Kind
from attnbook.prose.numbers.claims import ALSO, AVOID, CONSTANT, DIFFERS, PRINTS
from attnbook.prose.pages import GLOSSARY, ONE_LANGUAGE, Page, Pages

_BROKEN_COMMENT = re.compile(r"[<＜][!！][-—–].*|--[>＞]|—[>＞]")
_MEANT_AS_OURS = re.compile(r"\w\.[A-Za-z_]|[\[=<>?@]|[a-z]\d{4}|^\s*(?i:const|print|differ|avoid)")
_INCLUDE = re.compile(r"^[ \t>]*-+8<-+|\{%-? *include\b", re.MULTILINE)
_FORMS = "=reference, @source, ? claim, constant:, prints:, differs:, avoid: or also:"


def check_syntax(pages: Pages) -> Iterator[Fault]:
    yield from pages.unreadable
    for page in pages:
        for offset, message in (*_comments(page), *_structure(page)):
            yield page.fault(offset, message, Kind.SYNTAX)


def _comments(page: Page) -> Iterator[tuple[int, str]]:
    markup, ours = page.markup, {comment.start for comment in page.comments}
    for broken in _BROKEN_COMMENT.finditer(markup.outline):
        yield broken.start(), "a comment must open with <!-- and close with -->"
    for formula in markup.formulas:
        if "<!--" in formula[0]:
            yield formula.start(), "a comment inside a formula: put it after the closing $"
    for match in markup.comments:
        if markup.image_at(match.start()):
            yield match.start(), "a comment inside alt text: put it after the image"
        if match.start() not in ours and _MEANT_AS_OURS.search(match["body"]):
            yield match.start(), f"the comment `{match['body'].strip()}` is none of: {_FORMS}"
    for comment in page.comments:
        if comment.mark in (CONSTANT, PRINTS, DIFFERS, AVOID, ALSO) and not comment.body:
            yield comment.start, f"nothing follows `{comment.mark}`"
        if comment.mark in (AVOID, ALSO) and page.name != GLOSSARY:
            yield comment.start, f"`{comment.mark}` belongs in {GLOSSARY}"


def _structure(page: Page) -> Iterator[tuple[int, str]]:
    for heading in page.markup.headings:
        if not (heading["id"] or page.says(ONE_LANGUAGE)):
            message = "the heading needs an id, the same in both languages: {#id}"
            yield heading.start(), message + page.way_out(ONE_LANGUAGE)
    seen = Counter[str]()
    for offset, anchor in page.markup.anchors:
        seen[anchor] += 1
        if seen[anchor] > 1:
            yield offset, f"#{anchor} is already on this page"
    for include in _INCLUDE.finditer(page.markup.text):
        yield include.start(), "an included file escapes the checks: write its text in the page"
    for fence in page.markup.fences:
        if fence["language"].lower() in ("python", "python3", "py", "pycon"):
            yield fence.start(), "this code is never run: use docs/samples/ and ![](sample:name)"
