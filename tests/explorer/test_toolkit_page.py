"""The commands on the toolkit page do what it says."""

import re
import runpy
import shlex
import tomllib

import pytest
from click.testing import CliRunner

from attnbook.book import LANGUAGES, own_book
from attnbook.cli import main
from attnbook.examples.toolkit import inspect_limits
from attnbook.models.bert import DEFAULT_MODEL
from attnbook.models.chat_model import CHAT_MODEL
from attnbook.models.loading.hub import WEIGHTS, ModelFiles
from attnbook.site.markdown.repository import with_repository

PAGES = [(own_book().docs / language / "toolkit.md").read_text("utf-8") for language in LANGUAGES]
TYPED = "".join(PAGES).replace("\\\n", "")
SHOWN = dict(re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", TYPED, re.MULTILINE))


def commands(*starts):
    return [command for command in SHOWN if command.startswith(starts)]


def run(command, *more):
    result = CliRunner().invoke(main, [*shlex.split(command)[1:], *more])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_no_command_escapes_these_tests():
    tested = [f"attnbook {name}" for name in ("--help", "inspect", "figures", "build", "serve")]
    tested += ["attnbook homework", "attnbook mark"]  # in tests/course/homework/
    assert commands("git clone", "cd attnbook", "pip install", *tested) == list(SHOWN)


def test_installation_names_this_version():
    project = tomllib.loads((own_book().root / "pyproject.toml").read_text("utf-8"))["project"]
    wheel = f"./{project['name']}-{project['version']}-py3-none-any.whl"
    assert commands("pip install .") == ["pip install .", f"pip install {wheel}"]
    assert all(f"`{project['requires-python'].removeprefix('>=')}`" in page for page in PAGES)
    assert "inspect" in run(*commands("attnbook --help"))


@pytest.mark.parametrize("page", PAGES, ids=LANGUAGES)
def test_the_clone_command_has_the_address_or_says_that_there_is_none(page):
    assert "\n`REPOSITORY`" in with_repository(page, "")
    addressed = with_repository(page, "https://example.org/book/")
    assert "$ git clone https://example.org/book attnbook\n" in addressed
    assert "REPOSITORY" not in addressed


@pytest.mark.parametrize("command", commands("attnbook inspect"))
def test_inspect_runs(command, chat_model, tmp_path):
    assert " tokens: " in run(command, "--model", str(chat_model))
    assert [path.name for path in tmp_path.iterdir()] == re.findall(r"dog\.\w+", command)


@pytest.mark.parametrize("command", commands("attnbook figures"))
def test_figures_writes_what_was_chosen(command, tmp_path):
    run(command)
    written = sorted(path.name for path in tmp_path.glob("slides/[a-z]*/*"))
    assert written == ["hull-dark.png", "temperature-dark.png"]


def test_build_writes_the_page(tmp_path, monkeypatch):
    monkeypatch.setenv("ATTNBOOK_REPO_URL", "https://example.org/book")
    run(*commands("attnbook build"), "--only", "toolkit")
    for language in LANGUAGES:
        page = (tmp_path / "my-site" / language / "toolkit" / "index.html").read_text("utf-8")
        assert page.count('class="picture"') == PAGES[0].count("(picture:") > 0
        assert "REPOSITORY" not in page


def test_serve_understands_its_command():
    # Parsed and not run, as that port may be in use. tests/site runs the server.
    (command,) = commands("attnbook serve")
    port = main.commands["serve"].make_context("serve", shlex.split(command)[2:]).params["port"]
    assert all(f"http://localhost:{port}" in page for page in PAGES)


@pytest.mark.models
@pytest.mark.parametrize("command", commands("attnbook inspect"))
def test_the_output_shown_is_the_real_models(command):
    output = run(command)
    assert SHOWN[command] or "--token" not in command or "--html" in command
    parts = (SHOWN[command] or "…\n").split("…\n")  # which stands for any lines
    assert re.fullmatch(".+".join(map(re.escape, parts)), output, re.DOTALL)


@pytest.mark.models
def test_the_downloads_are_as_large_as_stated():
    sizes = [ModelFiles(name).size(WEIGHTS) for name in (DEFAULT_MODEL, CHAT_MODEL)]
    limits = inspect_limits()
    assert [round(size / 1e6) for size in sizes] == [limits.download_mb, limits.chat_download_mb]


@pytest.mark.models
@pytest.mark.parametrize(
    ("sample", "written"), [("inspect", ["dog.html", "head.png"]), ("explore", ["dog.html"])]
)
def test_the_samples_that_need_a_model_run(tmp_path, capsys, sample, written):
    runpy.run_path(str(own_book().docs / "samples" / f"model_{sample}.py"))
    assert 'Where "it" looks' in capsys.readouterr().out
    assert sorted(path.name for path in tmp_path.iterdir()) == written


@pytest.mark.models
def test_the_sample_of_a_real_hull_writes_its_picture(tmp_path):
    ax = runpy.run_path(str(own_book().docs / "samples" / "model_hull.py"))["ax"]
    assert {"dog", "bone"} <= {text.get_text() for text in ax.texts}
    assert (tmp_path / "hull.pdf").read_bytes().startswith(b"%PDF")
