"""The commands and the files that the page for teachers names are real."""

import re
import shlex

import click
import pytest

from attnbook.book import LANGUAGES, own_book
from attnbook.cli import main
from attnbook.course.decks.offer import PAGE, SLOT
from attnbook.site.edition import Edition
from attnbook.site.pages.chapters import chosen_chapters, chosen_figures


def understood(command, language):
    """Parsed and resolved, but not run: each command's own tests do that."""
    _, name, *arguments = shlex.split(command)
    given = main.commands[name].make_context(name, arguments).params
    edition = Edition(own_book(), language)
    chosen_chapters(edition, given.get("chapters") or given.get("only") or ())
    chosen_figures(edition, given.get("names", ()))
    return name


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_commands_are_real(language, tmp_path, monkeypatch):
    page = (own_book().docs / language / "teaching.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "homework/week1").mkdir(parents=True)
    for name in re.findall(r" (\S+\.csv)", page):
        (tmp_path / name).touch()
    commands = re.findall(r"^\$ (attnbook .*)", page, re.MULTILINE)
    names = [understood(command, language) for command in commands]
    assert names == ["slides", "pdf", "figures", "homework", "mark"]


@pytest.mark.parametrize(
    "command", ["slides --chapter 2", "slides 99", "pdf --only x", "figures 2.9"]
)
def test_a_command_that_is_not_real_is_found(command):
    with pytest.raises((click.UsageError, ValueError)):
        understood(f"attnbook {command}", "en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_has_a_place_for_the_decks_and_links_every_assignment(built_site, language):
    page = (built_site / language / PAGE).read_text("utf-8")
    assert SLOT in page or 'href="../decks/basics' in page
    linked = set(re.findall(r'href="\.\./(notebooks/[\w-]+\.ipynb)"', page))
    folder = built_site / language
    made = [
        path for kind in ("exercise", "source") for path in folder.glob(f"notebooks/*-{kind}.ipynb")
    ]
    assert linked == {path.relative_to(folder).as_posix() for path in made} != set()
