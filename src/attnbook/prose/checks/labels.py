"""A figure takes every number that it writes from an example. Nothing is run."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from attnbook.book import figure_id
from attnbook.prose.faults import Fault, Kind
from attnbook.prose.numbers.literals import Literal, find_literals
from attnbook.prose.pages import Pages
from attnbook.prose.text.markup import HIDDEN, Markup

_FIELD = re.compile(r"(?<![_^A-Za-z}])\{[\w.\[\]]*(?:![rsa])?(?::[^{}]*)?\}|\{[\w.]*:[^{}]*\}|\{\}")
# A colour, a format, a box style, the dotted name of a part, or digits to go through.
_SETTING = re.compile(
    r"01\d*|#[0-9a-fA-F]{3,8}|[z+,]*\.\d+[efg%]|[a-z]+,(?:\w+=[\d.]+,?)+|[a-z_]+\.\d"
)
_FORMATTERS = ("format", "number", "percent", "str", "repr")
_ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)


def check_labels(pages: Pages) -> Iterator[Fault]:
    untied = pages.untied_embeds("figure")
    for location, script in pages.figure_scripts.items():
        if isinstance(script, SyntaxError):
            yield Fault(location, script.lineno or 1, f"not Python: {script.msg}", Kind.SYNTAX)
            continue
        if figure_id(Path(location)) in untied:
            continue
        for line, text in _written(script, _named_numbers(script)):
            if re.search(r"\d", text) and not _SETTING.fullmatch(text):
                label = Markup(HIDDEN + _FIELD.sub(HIDDEN, text).replace("\n", " "))
                for literal in filter(_is_a_result, find_literals(label)):
                    message = f"{literal.text} is typed into a label: format it from an example"
                    yield Fault(location, line, message, Kind.NUMBER)


def _is_a_result(literal: Literal) -> bool:
    return not (literal.text in ("0", "1") or literal.is_label or literal.is_count)


def _written(node: ast.AST, names: dict[str, str]) -> Iterator[tuple[int, str]]:
    """Line and text of each string that could be drawn, and of each number made into one."""
    children: list[ast.AST] = list(ast.iter_child_nodes(node))
    formatted: list[ast.expr] = []
    match node:
        case ast.Constant(value=str(text)):
            yield node.lineno, text
        case ast.Expr(value=ast.Constant()) | ast.Compare() | ast.Raise() | ast.Assert():
            return
        case ast.Call(func=ast.Attribute(value=value, attr="index" | "get")):
            children = [value]
        case ast.Subscript(value=value):
            children = [value]
        case ast.JoinedStr(values=values):
            words = (str(v.value) if isinstance(v, ast.Constant) else "{}" for v in values)
            yield node.lineno, "".join(words)
            formatted = [v.value for v in values if isinstance(v, ast.FormattedValue)]
            children = list(formatted)
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name in _FORMATTERS:
            is_template = name == "format" and isinstance(node.func, ast.Attribute)
            formatted = (
                [*node.args, *(k.value for k in node.keywords)] if is_template else node.args[:1]
            )
        case ast.Assign(targets=[ast.Name(id="LABELS")]):
            constants = (n for n in ast.walk(node) if isinstance(n, ast.Constant))
            formatted = [n for n in constants if len(str(n.value)) > 1]  # a digit is an index
    for value in formatted:
        if number := names.get(value.id) if isinstance(value, ast.Name) else _typed_number(value):
            yield value.lineno, number
    for child in children:
        yield from _written(child, names)


def _named_numbers(script: ast.Module) -> dict[str, str]:
    """The variables that are only ever given a typed number."""
    stored = [
        n.id for n in ast.walk(script) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store
    ]
    return {
        target.id: number
        for node in ast.walk(script)
        if isinstance(node, ast.Assign) and (number := _typed_number(node.value))
        for target in node.targets
        if isinstance(target, ast.Name) and stored.count(target.id) == 1
    }


def _typed_number(node: ast.expr) -> str:
    """The source of a number, or of arithmetic on numbers alone."""
    leaves = (n for n in ast.walk(node) if not isinstance(n, _ARITHMETIC))
    is_number = all(isinstance(n, ast.Constant) and type(n.value) in (int, float) for n in leaves)
    return ast.unparse(node) if is_number else ""
