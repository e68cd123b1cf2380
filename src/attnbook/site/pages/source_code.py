"""Highlights a Python file, cut into its top-level definitions, with links on imported names."""

import ast
import functools
import html
from collections.abc import Mapping
from typing import Any, NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, is_token_subtype

STYLES = {
    Keyword: "keyword",
    Operator.Word: "keyword",
    String: "string",
    Number: "number",
    Comment: "comment",
    Name.Function: "function",
    Name.Class: "function",
    Name.Decorator: "function",
}


class Block(NamedTuple):
    name: str  # empty between definitions
    lines: list[str]


def definitions(tree: ast.Module) -> list[ast.FunctionDef | ast.ClassDef]:
    return [node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]


def blocks(code: str, links: Mapping[str, str]) -> list[Block]:
    lines, found, done = _highlight(code, links), [], 0
    # By name, so that of several overloads only the last, the implementation, is an anchor.
    named = {node.name: node for node in definitions(ast.parse(code))}
    for node in sorted(named.values(), key=lambda node: node.lineno):
        start = min(part.lineno for part in [node, *node.decorator_list]) - 1
        found += [Block("", lines[done:start]), Block(node.name, lines[start : node.end_lineno])]
        done = node.end_lineno or start
    return [block for block in [*found, Block("", lines[done:])] if block.lines]


def _highlight(code: str, links: Mapping[str, str]) -> list[str]:
    markup, previous = [], ""
    for kind, text in PythonLexer(stripnl=False).get_tokens(code):
        if kind is Name and text in links and previous != ".":
            markup.append(f'<a href="{links[text]}">{text}</a>')
        elif style := _style(kind):
            parts = html.escape(text, quote=False).split("\n")
            markup.append("\n".join(f'<span class="{style}">{part}</span>' for part in parts))
        else:
            markup.append(html.escape(text, quote=False))
        previous = text
    return "".join(markup).split("\n")[:-1]


@functools.cache
def _style(kind: Any) -> str | None:
    return next((name for family, name in STYLES.items() if is_token_subtype(kind, family)), None)
