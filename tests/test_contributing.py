"""A newcomer who follows CONTRIBUTING.md, with its own snippets, gets a sound chapter."""

import re

import pytest

from attnbook.book import LANGUAGES, own_book
from attnbook.practice import judge

GUIDE = (own_book().root / "CONTRIBUTING.md").read_text("utf-8")
SNIPPETS = re.findall(r"```\w+\n(.*?)```", GUIDE, re.DOTALL)
EXAMPLE = "src/attnbook/examples/coins.py"


@pytest.fixture
def book(book):
    """With all the files that the guide says to write."""
    example, number, script, figure, chapter, _ = SNIPPETS
    for path, code in ((EXAMPLE, example), ("figures/coin_bars.py", script)):
        assert f"`{path}`" in GUIDE
        book.write(path, code)
    for language in LANGUAGES:
        book.write(f"docs/{language}/coins.md", "\n".join([chapter, number, figure]))
        book.edit(f"docs/{language}/index.md", "See", "See [coins](coins.md), [a](apple.md) and")
    book.edit("docs/ja/zebra.md", "**「重み」**", "「**重み**」")  # the small book's one slip
    return book


def test_the_snippets_make_a_chapter_with_a_checked_number_and_a_figure(book):
    assert "run `make accept PAGE=coins`" in book.check(code=1)
    book.run("accept")
    book.check()
    assert "warning" not in book.run("build")
    page = book.read("site/ja/coins/index.html")
    assert all(part in page for part in ("図12.1", "ゆがんだ硬貨", 'data-value="0.731059"'))
    assert book.run("coin-bars", module="attnbook.plot.preview").splitlines() == [
        str(book.root / "build/preview/coin-bars.png")
    ]


def test_the_snippet_makes_a_kind_of_problem():
    exec(SNIPPETS[-1], module := {"__name__": "coins"})
    [field] = module["bent_coin"].problem(1).fields
    assert module["bent_coin"].chapter == "coins"
    assert judge(field.shown, field.rule).outcome == "right"


def test_a_slip_in_the_example_is_one_fault_at_its_line(book):
    book.edit(EXAMPLE, "import softmax", "import (softmax")
    for output in (book.check(code=1), book.run("build", code=1)):
        [fault] = re.findall(r"^\S+:\d+: .*", output, re.MULTILINE)
        assert fault.startswith(f"{EXAMPLE}:2: SyntaxError")


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "NUMBERS.md"])
def test_every_command_link_and_path_in_the_guide_exists(page):
    root = own_book().root
    guide = re.sub(r"(?s)```.*?```", "", (root / page).read_text("utf-8"))
    targets = re.findall(r"^([\w-]+):", (root / "Makefile").read_text("utf-8"), re.MULTILINE)
    assert set(re.findall(r"`make ([\w-]+)", guide)) <= set(targets)
    paths = re.findall(r"[`(]((?:src|tests|docs/assets)/[\w./-]+|[A-Z]+\.md)", guide)
    assert {path for path in paths if not (root / path).exists()} <= {EXAMPLE}


def test_the_map_of_the_lab_names_real_scripts():
    lab = own_book().docs / "assets/lab"
    section = GUIDE.partition("## The lab\n")[2].partition("\n## ")[0]
    scripts = {path.relative_to(lab).as_posix() for path in lab.rglob("*.js")}
    assert {"lab.js"} <= set(re.findall(r"`([\w/]+\.js)`", section)) <= scripts
