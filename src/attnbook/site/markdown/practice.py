"""A chapter's practice: one problem in the page, and the rest in files that load on use."""

import contextlib
import functools
import html
import json
from collections.abc import Iterator
from pathlib import Path

from markdown import Markdown

from attnbook.book import PACKAGE
from attnbook.practice import Field, Kind, Problem, kinds
from attnbook.site.cache import Files, Task, read
from attnbook.site.edition import Edition
from attnbook.site.markdown.font import formula_characters
from attnbook.site.markdown.formulas import Formulas
from attnbook.site.markdown.typesetting import bind_punctuation, box_tables

WORDS = {
    "en": {
        "title": "<strong>{}.</strong> ",
        "slip": "<strong>{}?</strong> ",
        "kind": "Kind of problem",
        "all": "Every kind, in turn",
        "sign": "Change the sign",
        "check": "Check",
        "another": "Another one",
        "solution": "Worked solution",
        "reread": "Read the section again",
    },
    "ja": {
        "title": "<strong>{}</strong>　",
        "slip": "<strong>{}？</strong>　",
        "kind": "問題の種類",
        "all": "すべてを順番に",
        "sign": "符号を変える",
        "check": "答え合わせ",
        "another": "もう1問",
        "solution": "解き方",
        "reread": "本文を読み返す",
    },
}


def practice_task(chapter: str, language: str) -> Task:
    return Task(f"{__name__}:write_practice", PACKAGE, chapter=chapter, language=language)


def practice_box(chapter: str, language: str) -> str:
    """What `![](practice:chapter)` becomes."""
    return read(practice_task(chapter, language).files()["box.html"])


def practice_files(edition: Edition) -> Iterator[tuple[str, Path]]:
    """The address of each kind's problems, and their file."""
    for _, made in _made(edition):
        yield from ((f"assets/practice/{n}", file) for n, file in made.items() if ".json" in n)


def practice_characters(edition: Edition) -> dict[str, set[str]]:
    """What the problems that load on use will ask of the maths font."""
    return {f"practice:{name}": set(read(made["characters.txt"])) for name, made in _made(edition)}


def _made(edition: Edition) -> Iterator[tuple[str, Files]]:
    for chapter in edition.practice:
        with contextlib.suppress(ValueError):  # its page reports it
            yield chapter, practice_task(chapter, edition.language).files()


def write_practice(out: Path, chapter: str, language: str) -> None:
    if not (found := kinds(chapter)):
        module = f"attnbook/practice/chapters/{chapter.replace('-', '_')}.py"
        raise ValueError(f"there is no kind of problem in {module}")
    characters: set[str] = set()
    for kind in found:
        parts = [_parts(kind, problem, language) for problem in kind.published]
        problems = [[bind_punctuation(box_tables(part)) for part in both] for both in parts]
        characters |= formula_characters("".join(map("".join, problems)))
        (out / f"{kind.name}.json").write_text(json.dumps(problems, ensure_ascii=False), "utf-8")
    (out / "box.html").write_text(_box(found, language), "utf-8")
    (out / "characters.txt").write_text("".join(sorted(characters)), "utf-8")


def _box(found: tuple[Kind, ...], language: str) -> str:
    """Without its `on-screen` parts, it is an exercise like the others."""
    say = WORDS[language]
    question, solution = _parts(found[0], found[0].published[0], language)
    options = (f'<option value="{k.name}">{html.escape(k.title[language])}</option>' for k in found)
    # With this method, a form whose script has not come goes nowhere.
    return f"""<div class="practice">
<label class="on-screen kind">{say["kind"]} <select autocomplete="off">
<option value="">{say["all"]}</option>{"".join(options)}</select></label>
{question}
<form id="practice-form" class="on-screen" method="dialog">
<button>{say["check"]}</button> <button type="button" class="another">{say["another"]}</button>
<div role="status"></div></form>
<details class="answer"><summary>{say["solution"]}</summary>{solution}</details></div>"""


def _parts(kind: Kind, problem: Problem, language: str) -> tuple[str, str]:
    """The question with its fields, and the worked solution."""
    say = WORDS[language]
    title = say["title"].format(html.escape(kind.title[language]))
    asked = _inline(problem.question[language])
    tables = "".join(_html(table[language]) for table in problem.tables)
    fields = "".join(_field(field, language) for field in problem.fields)
    steps = (step[language] for step in problem.solution)
    solution = "".join(_html(f"${s}$" if _is_formula(s) else s) for s in steps)
    return (
        f'<p class="question" tabindex="-1">{title}{asked}</p>{tables}'
        f'<p class="on-screen precision">{problem.precision[language]}</p>'
        f'<div class="on-screen fields">{fields}</div>',
        f'{solution}<p class="on-screen"><a href="#{kind.section}">{say["reread"]}</a></p>',
    )


def _field(field: Field, language: str) -> str:
    say, name = WORDS[language], f"practice-{field.name}"
    slips = "".join(
        f'<template data-slip="{slip.id}">{say["slip"].format(html.escape(slip.name[language]))}'
        f"{_inline(slip.advice[language])}</template>"
        for slip in field.slips
    )
    # A phone's keypad for decimals has no minus, hence the button.
    return (
        f'<div class="field" aria-live="polite" aria-atomic="true">'
        f'<label for="{name}">{_inline(field.label[language])}</label>'
        f'<input id="{name}" form="practice-form" inputmode="decimal" autocomplete="off" '
        f"aria-describedby=\"{name}-verdict\" data-rule='{json.dumps(field.rule)}'>"
        f'<button type="button" class="sign" aria-label="{say["sign"]}">±</button>'
        f'<div id="{name}-verdict" class="verdict"></div>{slips}</div>'
    )


def _is_formula(step: str) -> bool:
    return step[0] == step[-1] == "$" and step.count("$") == 2


def _inline(paragraph: str) -> str:
    return _html(paragraph).removeprefix("<p>").removesuffix("</p>")


@functools.cache  # most of a solution's paragraphs are the same in every problem
def _html(block: str) -> str:
    return _markdown().reset().convert(block)


@functools.cache
def _markdown() -> Markdown:
    def refuse(snippet: str, message: str) -> None:
        raise ValueError(f"{snippet}: {message}")

    return Markdown(extensions=["tables", Formulas(refuse)])
