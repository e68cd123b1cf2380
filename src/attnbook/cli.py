"""The `attnbook` command. Each command imports what it needs, so that `--help` starts at once."""

import io
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from attnbook.book import FORMATS, LANGUAGES, PACKAGE, Book, own_book
from attnbook.course.homework.command import homework_command, mark_command
from attnbook.explorer.command import inspect_command
from attnbook.models.pochi.command import train_command
from attnbook.paths import STOP_SIGNALS, resolved


class Folder(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(resolved(value), param, ctx)


FOLDER = Folder(file_okay=False, path_type=Path)


class Commands(click.Group):
    """Reports bad input in one line, with exit code 1."""

    def main(self, *arguments: Any, **settings: Any) -> Any:
        # Spell out what the locale cannot print, such as Japanese in Latin-1 or emoji in Shift JIS.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        # On Windows click would expand ~, * and $NAME, in a sentence too.
        return super().main(*arguments, windows_expand_args=False, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        for kind in STOP_SIGNALS:
            if signal.getsignal(kind) == signal.SIG_DFL:  # and not ignored, as under nohup
                signal.signal(kind, _stop)
        try:
            return super().invoke(ctx)
        except (ValueError, OSError) as error:
            if isinstance(error, BrokenPipeError) or os.environ.get("ATTNBOOK_DEBUG"):
                raise
            raise click.ClickException(str(error)) from error


def _stop(kind: int, _frame: object) -> None:
    """Tidy up as for Ctrl-C, undisturbed by the second signal that a shell or make passes on."""
    signal.signal(kind, signal.SIG_IGN)
    raise KeyboardInterrupt


def _open_book(_context: click.Context, _option: click.Parameter, root: Path | None) -> Book:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers fill the cores already
    book = Book(root) if root else own_book()
    if not book.config.is_file():
        raise click.BadParameter(f"{book.root} is not a book: it has no mkdocs.yml")
    if book.other_package:  # a clone's numbers come from its own examples
        paths = filter(None, [str(book.other_package.parent), os.environ.get("PYTHONPATH")])
        command = [sys.executable, "-P", "-m", "attnbook", *sys.argv[1:]]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
        if sys.platform == "win32":  # where execve splits arguments at spaces, and does not wait
            sys.exit(subprocess.call(command, env=environment))
        os.execve(sys.executable, command, environment)
    return book


def _writable(_context: click.Context, _option: click.Parameter, out: Path) -> Path:
    """Fail now, not after all the drawing."""
    from attnbook.site.publish import require_writable

    require_writable(out)
    return out


def _require_checkout(book: Book) -> None:
    if book.root.is_relative_to(PACKAGE):
        raise ValueError("this command edits the book's sources, so it runs only in a checkout")


def _build(*arguments: Any, **settings: Any) -> None:
    from attnbook.course.decks.offer import deck_files
    from attnbook.site.build import build_site

    _warn(build_site(*arguments, **settings, extras=[deck_files]))


def _write_chapters(book: Book, out: Path, *arguments: Any, **settings: Any) -> None:
    from attnbook.site.build import write_chapters

    names, warnings = write_chapters(book, out, *arguments, **settings)
    _warn(warnings)
    click.echo("\n".join(f"Wrote {out / name}" for name in names))


def _warn(faults: list[str]) -> None:
    for fault in faults:
        click.echo(f"warning: {fault}", err=True)


out_option = partial(
    click.option,
    "--out",
    type=FOLDER,
    callback=_writable,
    show_default=True,
    help="Where to write.",
)
book_option = click.option(
    "--book",
    type=FOLDER,
    callback=_open_book,
    help="Another folder with docs/, figures/ and mkdocs.yml.",
)
language_option = click.option(
    "--language",
    "languages",
    type=click.Choice(LANGUAGES),
    multiple=True,
    default=LANGUAGES,
    help="This language alone.",
)
draft_option = click.option(
    "--draft", is_flag=True, help="Report faults as warnings and write anyway."
)
lab_model_option = click.option(
    "--lab-model",
    type=click.Choice(["local", "download", "required", "none"]),
    default="local",
    envvar="ATTNBOOK_LAB_MODEL",
    show_default=True,
    help="Include the lab's model and the chat lab's SmolLM2 if they are on this computer; or "
    "download them if need be; or also fail without them; or leave them out.",
)
only_option = click.option(
    "--only",
    metavar="PAGE",
    multiple=True,
    help="This page alone, such as context-vector, and its figures. May be repeated.",
)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="attnbook")
def main() -> None:
    """Attention and the context vector: build the book, export its figures, inspect a model.

    Exit codes: 0 done, 1 bad input or a fault in the book, 2 wrong usage.
    """


@main.command()
@out_option(default="site")
@draft_option
@lab_model_option
@only_option
@language_option
@book_option
def build(
    out: Path,
    draft: bool,
    lab_model: str,
    only: tuple[str, ...],
    languages: tuple[str, ...],
    book: Book,
) -> None:
    """Build the site in Japanese and English.

    A fault, such as a wrong number, stops the build and leaves the previous site as it was.
    Files in --out that attnbook did not write are never touched. --only makes a quick draft,
    unless --out holds the whole site, which then stays whole.

    Set ATTNBOOK_SITE_URL to the site's public address, and ATTNBOOK_REPO_URL to its repository's.
    """
    _build(book, out, languages, only, draft=draft, lab_model=lab_model)
    click.echo(f"Wrote {out / 'index.html'}")


@main.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@only_option
@language_option
@book_option
def serve(port: int, only: tuple[str, ...], languages: tuple[str, ...], book: Book) -> None:
    """Preview the site on localhost, reloading on every edit."""
    from attnbook.site.serve import serve_site

    serve_site(book, port, languages, only)


@main.command()
@click.argument("names", metavar="[FIGURE]...", nargs=-1)
@out_option(default="build/figures")
@language_option
@click.option(
    "--format",
    "formats",
    type=click.Choice(FORMATS, case_sensitive=False),
    multiple=True,
    default=FORMATS,
    help="This format alone. May be repeated.",
)
@click.option(
    "--theme",
    "themes",
    type=click.Choice(["light", "dark"]),
    multiple=True,
    default=["light"],
    help="Light unless chosen. May be repeated.",
)
@click.option("--slides", is_flag=True, help="Lay them out for 16:9, with no text under 18 pt.")
@book_option
def figures(
    names: tuple[str, ...],
    out: Path,
    languages: tuple[str, ...],
    formats: tuple[str, ...],
    themes: tuple[str, ...],
    slides: bool,
    book: Book,
) -> None:
    """Export the figures: all of them, or those named.

    A FIGURE is an id such as hull, a printed number such as 2.4, or a chapter's name or number.

    Writes OUT/<language>/<id>.<format>, and <id>-dark.<format> for the dark theme. Slides are
    <id>-slide-1.svg or .png onward, and <id>-slides.pdf, which has a page for each.
    """
    from attnbook.site.export import export_figures

    count = export_figures(book, out, names, languages, formats, themes, slides=slides)
    click.echo(f"Wrote {count} file{'s' * (count != 1)} to {out}")


@main.command()
@out_option(default="build/pdf")
@click.option(
    "--site",
    type=FOLDER,
    callback=_writable,
    default="site",
    show_default=True,
    help="Where the site is built.",
)
@click.option(
    "--only",
    metavar="CHAPTER",
    multiple=True,
    help="A handout of this chapter, by name or number, and no site. May be repeated.",
)
@draft_option
@lab_model_option
@language_option
@book_option
def pdf(
    out: Path,
    site: Path,
    only: tuple[str, ...],
    draft: bool,
    lab_model: str,
    languages: tuple[str, ...],
    book: Book,
) -> None:
    """Print each edition as a book, and its exercises as a worksheet. Needs Chromium.

    Brings the site up to date first. It then holds the PDFs and the decks too, linked from its
    pages, until a page changes.
    """
    from attnbook.site.print.chromium import require_tools
    from attnbook.site.print.offer import handout_task

    if only:
        require_tools()
        also = ["index", "references"]
        _write_chapters(book, out, "pdf", handout_task, only, languages, draft=draft, also=also)
    else:
        _build(book, site, languages, draft=draft, lab_model=lab_model, pdfs=out)
        click.echo(f"Wrote {2 * len({*languages})} PDFs to {out}")


@main.command()
@click.argument("chapters", metavar="[CHAPTER]...", nargs=-1)
@out_option(default="build/slides")
@draft_option
@language_option
@book_option
def slides(
    chapters: tuple[str, ...], out: Path, draft: bool, languages: tuple[str, ...], book: Book
) -> None:
    """Write each chapter, or those named, as a PowerPoint deck.

    A CHAPTER is a page's name, such as context-vector, or its number. Writes
    OUT/<chapter>-<language>.pptx, and never over a deck that you have edited.
    """
    from attnbook.course.decks.offer import deck_task

    _write_chapters(book, out, "decks", deck_task, chapters, languages, draft=draft)


@main.command()
@click.argument("pages", metavar="[PAGE]...", nargs=-1)
@book_option
def accept(pages: tuple[str, ...], book: Book) -> None:
    """Record that both languages of these pages, or of all, say the same."""
    _require_checkout(book)
    from attnbook.prose import accept_translations

    accepted = accept_translations(book, pages)
    click.echo(f"Accepted {', '.join(accepted)}" if accepted else "Nothing has changed")


@main.command("rewrite-numbers")
@book_option
def rewrite_numbers(book: Book) -> None:
    """Rewrite the numbers in the prose to match what is now computed."""
    _require_checkout(book)
    from attnbook import prose

    changes = prose.rewrite_numbers(book)
    advice = "Read the diff: the words around a changed number may need to change too."
    click.echo("\n".join([*changes, advice]) if changes else "Every number is up to date")


@main.command()
def clean() -> None:
    """Remove what attnbook wrote into site/ and build/ here, and the cache. Your copies stay."""
    from attnbook.site.cache import prune
    from attnbook.site.publish import withdraw

    for folder in ("site", "build"):
        withdraw(folder)
    prune(budget=0, grace=0)


@main.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def measure(arguments: tuple[str, ...]) -> None:
    """Remake the recorded measurements, in a checkout."""
    _require_checkout(own_book())
    from attnbook.measurements.command import main as command

    command(arguments, prog_name="attnbook measure")


main.add_command(inspect_command)
main.add_command(train_command)
main.add_command(homework_command)
main.add_command(mark_command)
