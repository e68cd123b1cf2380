import os
import re
import subprocess
import sys
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner
from small_book import snapshot

from attnbook.cli import main


def exported(book):
    return {path for path in snapshot(book.root / "build/figures") if not path.startswith(".")}


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "attnbook", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert all(name in done.stdout for name in ("build", "serve", "figures", "inspect", "measure"))
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "matplotlib", "mkdocs", "markdown"}


def test_figures_are_chosen_by_id_language_format_and_theme(book):
    book.add_figure("second")
    choice = "--language", "ja", "--format", "svg", "--theme", "dark", "--theme", "light"
    assert "2/2" in book.run("figures", "second", *choice)
    assert exported(book) == {"ja/second.svg", "ja/second-dark.svg"}
    assert book.read("build/figures/ja/second.svg") != book.read("build/figures/ja/second-dark.svg")

    book.run("figures", "first", "--format", "png")
    assert exported(book) == {"ja/second.svg", "ja/second-dark.svg", "ja/first.png", "en/first.png"}

    (book.root / "figures/second.py").unlink()
    book.run("figures")
    formats = ("svg", "png", "pdf")
    assert exported(book) == {f"{lang}/first.{kind}" for lang in ("ja", "en") for kind in formats}


def test_only_the_chosen_format_is_drawn(book):
    book.add_figure("second")
    book.run("figures", "second", "--format", "PNG")
    records = "".join(path.read_text() for path in (book.root / ".cache").rglob("*.json"))
    assert set(re.findall(r'"second\.(\w+)"', records)) == {"png"}


def test_a_read_only_place_is_refused_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, mode: path != tmp_path)  # root may write anywhere
    result = CliRunner().invoke(main, ["figures", "--out", str(tmp_path / "new")])
    assert result.exit_code == 1
    assert result.stderr.endswith(f"{tmp_path} is read-only\n")


@pytest.mark.parametrize(
    "option",
    [
        *("build --out", "figures --out", "pdf --out", "pdf --site"),
        *(f"{name} --book" for name in ("build", "serve", "figures", "pdf", "accept")),
    ],
)
@pytest.mark.parametrize(
    ("path", "cause"),
    [("loop", "in a loop"), ("loop/x", "in a loop"), ("~nouser/x", "no home folder ~nouser")],
)
def test_a_path_that_leads_nowhere_gets_one_line(tmp_path, monkeypatch, option, path, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loop").symlink_to("loop")
    result = CliRunner().invoke(main, [*option.split(), path])
    [line] = result.stderr.splitlines()
    assert (result.exit_code, cause in line) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["loop"]


def test_a_tilde_that_the_shell_left_is_the_home_folder(built_book, tmp_path):
    built_book.run("figures", "--out=~/talk", HOME=str(tmp_path))
    assert (tmp_path / "talk/en/first.svg").exists()


@pytest.mark.parametrize("command", ["build", "serve", "figures", "mkdocs"])
def test_a_cache_that_cannot_be_written_is_named(built_book, tmp_path, command):
    (tmp_path / "file").touch()  # as root may write to a read-only folder
    module, arguments = (
        ("mkdocs", ["build", "-q"]) if command == "mkdocs" else ("attnbook", [command])
    )
    cache = str(tmp_path / "file/cache")
    output = built_book.run(*arguments, module=module, code=1, ATTNBOOK_CACHE=cache)
    assert f"cannot write to the cache, {cache}" in output
    assert "figures/" not in output


def test_on_windows_a_sentence_arrives_as_typed(monkeypatch):
    sentence, seen = "~5 dogs ran. $PATH *", []
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(main.commands["inspect"], "callback", lambda **given: seen.append(given))
    monkeypatch.setattr(sys, "argv", ["attnbook", "inspect", sentence])
    main(standalone_mode=False)
    assert seen[0]["sentence"] == sentence


def test_on_windows_a_clone_is_built_by_a_child_with_the_arguments_whole(tmp_path, monkeypatch):
    clone, calls = tmp_path / "my book", []
    (clone / "src/attnbook").mkdir(parents=True)
    (clone / "mkdocs.yml").touch()
    arguments = ["accept", "--book", str(clone)]
    monkeypatch.setattr(sys, "argv", ["attnbook", *arguments])
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "execve", None)
    monkeypatch.setattr(subprocess, "call", lambda command, env: calls.append(command) or 3)
    with pytest.raises(SystemExit, match="3"):
        main(arguments)
    assert calls[0][-3:] == arguments


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["figures", "frist"], "there is no figure frist; choose from first"),
        (["build", "--only", "pear"], "there is no page pear"),
        (["build", "--out", "docs/site"], "among the book's sources"),
        (["figures", "--out", "figures"], "among the book's sources"),
        (["build", "--out", "mkdocs.yml/site"], "mkdocs.yml is a file"),
        (["accept", "pear"], "pear"),
    ],
)
def test_bad_input_gets_one_line(built_book, arguments, cause):
    [line] = built_book.run(*arguments, code=1).splitlines()
    assert cause in line


def test_an_address_needs_its_scheme(built_book):
    [line] = built_book.run("build", code=1, ATTNBOOK_SITE_URL="example.org").splitlines()
    assert "'address'" in line
    assert "should include the http://" in line


def test_a_folder_that_is_no_book_is_wrong_usage(built_book):
    assert "no mkdocs.yml" in built_book.run("build", "--book", "docs", code=2)


def test_another_book_folder_can_be_built(built_book, book):
    book.edit("docs/en/apple.md", "Plain text", "Another book")
    cache = str(book.root / ".cache")
    built_book.run("build", "--book", book.root, "--out", book.site, ATTNBOOK_CACHE=cache)
    assert "Another book" in book.read("site/en/apple/index.html")


def test_a_clones_figures_show_the_clones_numbers(built_book, book):
    book.edit("src/attnbook/examples/small.py", "measured=", "measured=1 + ")
    elsewhere = {"PYTHONPATH": str(built_book.root / "src")}
    book.write("src/attnbook/maths/word.py", "WORD = 'apricot'")
    book.add_notebook("from attnbook.maths.word import WORD\nprint(WORD)")
    book.run("build", "--book", ".", "--language", "en", **elsewhere)
    assert "<samp>apricot" in book.read("site/en/notebooks/notes/index.html")
    assert "old mark 112" in book.read("site/en/zebra/index.html")
    assert "pip install -e" in book.run("build", module="mkdocs", code=1, **elsewhere)


def test_a_book_without_the_plugin_is_told_so(book):
    book.write("mkdocs.yml", "site_name: Old")
    assert "must list attnbook among its plugins" in book.run("build", code=1)


def test_numbers_are_rewritten_and_translations_accepted(book):
    book.edit("src/attnbook/examples/small.py", "1 / 2", "3 / 10")
    assert "docs/ja/zebra.md:7" in book.run("rewrite-numbers")
    assert "Half is 0.3<!--" in book.read("docs/en/zebra.md")
    assert "zebra" in book.run("accept", "zebra")
    assert (book.root / "docs/.translated/zebra.json").exists()
