"""A checkout with the real package and theme, and a book of three pages that builds in seconds."""

import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import nbformat
import warm_python
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from attnbook.book import PACKAGE, own_book

EXAMPLE = """\
from attnbook.examples import Results, example
from attnbook.measurements.store import load_json


@example
def small():
    return Results(half=1 / 2, measured=load_json("small/result.json"))
"""

FIGURE = """\
from _marks import MARK

from attnbook.examples.small import small
from attnbook.plot.text import write
from attnbook.plot.theme import colour

KIND = "{kind}"
LABELS = {{"en": {{"title": "English label"}}, "ja": {{"title": "日本語のラベル"}}}}


def draw(sheet, text):
    panel = sheet.panel(40, text.title)
    write(panel, (100, 20), f"{{MARK}} {{small().measured}}", colour.query)
"""

PAGES = {
    "index": "---\ndescription: Home\n---\n# Home {#top}\n\nSee [](zebra.md#fig-first).\n",
    "zebra": """\
---
description: Half is 0.5<!-- =small.half -->
chapter: 1
---
# Zebra {#top}

Half is 0.5<!-- =small.half -->, or $x = 0.5$<!-- =small.half -->. これは**「重み」**です。

![A "word" & a [number].](figure:first)
What to *see* in [](#fig-first).

$$\\sqrt{y} = 0.5$$<!-- =small.half -->

![](sample:hello)<!-- prints: 42 -->
""",
    "apple": "---\ndescription: Apple\nchapter: 2\n---\n# Apple {#top}\n\nPlain text.\n",
}

# Of the real book's examples, recorders and models, those that a build imports.
KEPT = {
    "examples": {"registry.py", "plotting.py", "context_vector.py"},
    "measurements": {"store.py"},
    "models": {"attentions.py", "limits.py", "loading", "pochi", "small"},
    "models/loading": {"spelling.py", "tokens.py", "words.py"},
    "models/pochi": {"command.py"},
    "models/small": {"parameters.py"},
}


def unused(folder, names):
    """What every build would only copy, read and highlight."""
    kept = KEPT.get(Path(folder).relative_to(PACKAGE).as_posix(), names)
    return {*names} - {"__init__.py", "__pycache__", *kept}


@dataclass
class SmallBook:
    root: Path

    @classmethod
    def create(cls, root):
        real, book = own_book(), cls(root)
        shutil.copytree(PACKAGE, root / "src/attnbook", ignore=unused)
        shutil.copy(real.config, root)
        for folder in ("assets", "theme"):
            shutil.copytree(real.docs / folder, root / "docs" / folder)
        for language in ("ja", "en"):
            for name, text in PAGES.items():
                book.write(f"docs/{language}/{name}.md", text)
        book.write("docs/samples/hello.py", 'print("<b>", 6 * 7)\n')
        book.write("figures/_marks.py", 'MARK = "old mark"\n')
        book.add_figure("first", "measured")
        book.write("src/attnbook/examples/small.py", EXAMPLE)
        book.write("src/attnbook/measurements/small/recorded/result.json", "111")
        return book

    def copy(self, folder):
        """To edit, with its site and a warm cache."""
        return SmallBook(shutil.copytree(self.root, folder / "別の book"))

    @property
    def site(self):
        return self.root / "site"

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, "utf-8")

    def read(self, path):
        return (self.root / path).read_text("utf-8")

    def edit(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))

    def borrow(self, *patterns):
        """Add these files of the real book."""
        real = own_book().root
        for file in (file for pattern in patterns for file in real.glob(pattern)):
            self.write(file.relative_to(real), file.read_text("utf-8"))

    def add_figure(self, name, kind="illustration"):
        self.write(f"figures/{name}.py", FIGURE.format(kind=kind))

    def add_notebook(self, *code, prose="# Notes {#top}", languages=("en",)):
        cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in code]
        notebook = new_notebook(cells=[new_markdown_cell(prose), *cells])
        for language in languages:
            self.write(f"docs/{language}/notebooks/notes.ipynb", nbformat.writes(notebook))

    def environment(self, settings):
        """For this checkout's code, with this checkout's cache."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("ATTNBOOK_")}
        return inherited | {"PYTHONPATH": str(self.root / "src")} | settings

    def start(self, *arguments, module="attnbook", **settings):
        """A new Python, with a hash seed of its own."""
        return subprocess.Popen(
            [sys.executable, "-m", module, *map(str, arguments)],
            cwd=self.root,
            env=self.environment(settings),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            process_group=0,  # so that a test can signal it as a terminal does
            encoding="utf-8",
        )

    def run(self, *arguments, module="attnbook", code=0, fresh=False, **settings):
        """Commands share one hash seed and the libraries' imports, unless `fresh`."""
        if not fresh and sys.platform == "linux":  # where forking is safe
            given = [*map(str, arguments)]
            ended, output = warm_python.run(module, given, self.root, self.environment(settings))
        else:
            process = self.start(*arguments, module=module, **settings)
            output, ended = process.communicate()[0], process.returncode
        assert ended == code, output
        assert "Traceback" not in output
        return output

    def pytest(self, *files, options=(), code):
        """Copy these of the project's own test files here, and run them on this checkout."""
        self.borrow(*files)
        return self.run(*options, "-q", "--tb=no", module="pytest", code=code)

    def check(self, code=0):
        """What `make check` does."""
        files, options = ("conftest.py", "tests/book/test_book.py"), ("docs", "tests/book", "-rN")
        return self.pytest(*files, options=options, code=code)


def run_code(out, code, **names):
    """A recipe for the cache's tests."""
    exec(code, names := {"out": out, **names})
    return names.get("warned")


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def shown(site):
    """Without the manifest, which names its own folder."""
    return {name: file for name, file in snapshot(site).items() if not name.startswith(".attnbook")}


def wait_until(condition):
    """The limit only keeps a failure from hanging the suite."""
    limit = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < limit, "it never happened"
        time.sleep(0.02)
