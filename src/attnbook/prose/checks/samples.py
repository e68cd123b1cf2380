"""Runs the code samples, which both languages share."""

import contextlib
import inspect
import io
import pkgutil
import runpy
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from attnbook.prose.checks.outputs import disagreements, stray_comments
from attnbook.prose.faults import Fault, Kind, describe, origin
from attnbook.prose.numbers.claims import PRINTS
from attnbook.prose.numbers.literals import find_literals
from attnbook.prose.pages import Page, Pages, locate
from attnbook.prose.text.markup import Markup


class SampleError(ValueError):
    def __init__(self, path: Path, line: int, reason: str) -> None:
        super().__init__(path, line, reason)
        self.path, self.line, self.reason = path, line, reason

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.reason}"


def run_sample(path: Path) -> str:
    """What a sample prints. Files that it writes are thrown away.

    It runs in this process, which saves importing NumPy for each; so use one thread only.
    A `model_*.py` sample downloads a model, so it is left to `make test-models`.
    """
    if path.name.startswith("model_"):
        return ""
    script, output = path.resolve(), io.StringIO()
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        contextlib.redirect_stdout(output),
        np.printoptions(),  # puts back what the sample sets
    ):
        try:
            runpy.run_path(str(script), run_name="__main__")
        except (Exception, SystemExit) as error:
            if not isinstance(error, SystemExit) or error.code:
                _, line = origin(error, script)
                raise SampleError(path, line, f"the sample raises {describe(error)}") from error
    return output.getvalue()


def check_samples(pages: Pages) -> Iterator[Fault]:
    shown = {name for page in pages for _, name in page.markup.embeds("sample")}
    pictures = {name for page in pages for _, name in page.markup.embeds("picture")}
    outputs, untied = {}, pages.untied_embeds("sample", "picture")
    for path in sorted((pages.book.docs / "samples").glob("[!_.]*.py")):
        location, code = locate(pages.book, path), path.read_text("utf-8-sig")
        if path.stem not in shown | pictures:
            yield Fault(location, 1, f"no page shows ![](sample:{path.stem})", Kind.UNUSED)
        # A picture is slow, so it is drawn and cached by the build, as figures are.
        is_run = path.stem not in pictures or (path.stem in shown and "print(" in code)
        try:
            output = run_sample(path) if is_run else ""
            if is_run and output != run_sample(path):
                yield Fault(location, 1, "the output changes between runs: seed it", Kind.SAMPLE)
                continue
        except SampleError as error:
            yield Fault(location, error.line, error.reason, Kind.SAMPLE)
            continue
        outputs[path.stem] = output
        for line, message in () if path.stem in untied else stray_comments(code, output):
            yield Fault(location, line, f"the sample {message}", Kind.SAMPLE)
    for page in pages:
        yield from _check_ties(page, {"sample": outputs, "api": _docstrings(pages, page)})
        yield from _check_definitions(page)


def _check_definitions(page: Page) -> Iterator[Fault]:
    for image, name in page.markup.embeds("code"):
        try:
            code = inspect.getsource(pkgutil.resolve_name(name))
        except (ImportError, AttributeError, TypeError, ValueError):
            yield page.fault(image.start(), f"there is no function or class {name}", Kind.LINK)
            continue
        for _, message in stray_comments(code, ""):
            yield page.fault(image.start(), f"{name} {message}", Kind.SAMPLE)


def _docstrings(pages: Pages, page: Page) -> dict[str, str]:
    """The numbers that each included docstring states, as if it printed them."""
    stated = {}
    for _, name in page.markup.embeds("api"):
        with contextlib.suppress(ValueError):  # the build reports a docstring that it cannot find
            if pages.docstring:
                literals = find_literals(Markup(pages.docstring(name, page.language)))
                numerals = (n.numeral for n in literals if not n.numeral.is_small_integer)
                stated[name] = " ".join(f"{numeral.amount:f}" for numeral in numerals)
    return stated


def _check_ties(page: Page, outputs: dict[str, dict[str, str]]) -> Iterator[Fault]:
    block = page.markup.block
    ties = {block(comment.start): comment for comment in page.comments if comment.mark == PRINTS}
    for scheme, noun in (("sample", "the sample"), ("api", "the docstring of")):
        for image, name in page.markup.embeds(scheme):
            at, tie = image.start(), ties.pop(block(image.start()), None)
            if (output := outputs[scheme].get(name)) is not None:
                reference, remedy = tie.body if tie else "", "<!-- prints: {} -->"
                for message in disagreements(page, at, output, reference, remedy):
                    yield page.fault(at, f"{noun} {name} {message}", Kind.SAMPLE)
    for tie in ties.values():
        yield page.fault(tie.start, f"`{PRINTS}` belongs right after a sample", Kind.SYNTAX)
