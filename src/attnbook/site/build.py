"""The build: check, draw, run MkDocs for each language, and publish if nothing is wrong."""

import contextlib
import json
import logging
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from itertools import chain
from logging.handlers import BufferingHandler
from pathlib import Path

from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config
from mkdocs.exceptions import ConfigurationError, PluginError
from mkdocs.utils.yaml import yaml_load

from attnbook.book import LANGUAGES, Book
from attnbook.prose.faults import describe
from attnbook.prose.pages import GLOSSARY, HOME
from attnbook.site import prepare
from attnbook.site.cache import Files, Task, prune, read, require_cache
from attnbook.site.edition import Edition
from attnbook.site.pages.chapters import chapters_by_language
from attnbook.site.pages.entrance import write_entrance
from attnbook.site.pages.lab import lab_files
from attnbook.site.pages.sitemap import write_sitemap
from attnbook.site.print.chromium import require_tools
from attnbook.site.print.offer import edition_of, pdf_names, printed_files
from attnbook.site.publish import publish, published, publishing, require_outside_sources
from attnbook.site.sources import PAGES, SCRIPTS, THEME, declared
from attnbook.site.workers import pool

Extras = Callable[[Book, Files, Executor | None], Files]  # as `printed_files` is
ChapterTask = Callable[[Book, str, str, Files], Task]  # from a language, a chapter and its edition


def build_site(
    book: Book,
    out: Path,
    languages: Sequence[str] = LANGUAGES,
    only: Sequence[str] = (),
    *,
    draft: bool = False,
    lab_model: str = "local",
    pdfs: Path | None = None,
    extras: Sequence[Extras] = (),
) -> list[str]:
    """Write the site and return the warnings; a fault raises ValueError, unless `draft`.

    A part of the book never takes the place of more: the other language stays, and a folder that
    holds other pages than `only` is brought up to date as a whole. With `pdfs` the editions are
    printed, into that folder too; without, the site has PDFs only if no page has changed since.
    `extras` add other files on the same terms.
    """
    require_pages(book, only)
    require_outside_sources(book, out)
    if pdfs:
        require_outside_sources(book, pdfs)
        require_tools()
    require_cache()
    present = published(out, "site")
    if any(path.split("/")[1:2] == ["source"] for path in present):  # a preview has no sources
        only = ()
    kept = {path for path in present if path.split("/")[0] in set(LANGUAGES) - set(languages)}
    with pool() as workers:
        stop = None if draft or only else out
        files, warnings = _checked(workers, book, languages, only, stop, lab_model, kept)
        for added in [
            extra(book, files, workers if pdfs else None) for extra in (printed_files, *extras)
        ]:
            files |= added

    if kept:  # the other edition may be using a model that this build lacks
        models = (path for path in present if path.startswith("lab-model/"))
        kept |= {path for path in models if f"{path.rpartition('/')[0]}/manifest.json" not in files}
    with contextlib.ExitStack() as folders:  # if one refuses, neither changes
        folders.enter_context(publishing(files, out, "site", lambda path: path not in kept))
        if pdfs:
            printed = {name: files[f"{x}/{name}"] for x in languages for name in pdf_names(x)}
            folders.enter_context(publishing(printed, pdfs, "pdf", lambda path: False))
    prune()
    return warnings


def write_chapters(
    book: Book,
    out: Path,
    kind: str,
    task_for: ChapterTask,
    names: Sequence[str],
    languages: Sequence[str],
    *,
    draft: bool = False,
    also: Sequence[str] = (),
) -> tuple[list[str], list[str]]:
    """Make a file of each chapter's page, and return the files' names and the warnings.

    Only those pages are built, with the pages in `also`. No site is written.
    """
    require_outside_sources(book, out)
    chosen = chapters_by_language([Edition(book, x) for x in languages], names)
    if not (only := sorted({*chain(*chosen.values())})):
        raise ValueError("this book has no chapter: no page has `chapter` in its front matter")
    require_cache()
    with pool() as workers:
        site, warnings = _checked(workers, book, [*chosen], [*only, *also], None if draft else out)
        tasks = [task_for(book, x, name, edition_of(site, x)) for x in chosen for name in chosen[x]]
        deque(prepare.run_tasks(workers, tasks, "Chapters"))  # one that fails raises below
    files = {name: file for task in tasks for name, file in task.files().items()}
    publish(files, out, kind, obsolete=lambda path: False)
    prune()
    return [*files], warnings


def _checked(
    workers: Executor,
    book: Book,
    languages: Sequence[str],
    only: Sequence[str],
    out: Path | None,
    lab_model: str = "none",
    kept: Iterable[str] = (),
) -> tuple[Files, list[str]]:
    """The site's files and the warnings. If they are meant for an `out`, a fault raises."""
    faults: dict[str, None] = {}  # both editions may find the same fault

    def report(found: Iterable[str]) -> None:
        faults.update(dict.fromkeys([*found, *(check.result()[0] if check.done() else [])]))
        if faults and out:
            raise ValueError("\n".join([f"nothing was written to {out}:", *faults]))

    check = workers.submit(prepare.check, book, only)  # beside the next two steps
    for found in prepare.draw(workers, [Edition(book, name, only) for name in languages]):
        report(found)
    files = assemble(book, languages, only, report, lab_model, kept, workers)
    report(check.result()[0])
    return files, [*faults, *check.result()[1]]


def assemble(
    book: Book,
    languages: Sequence[str],
    only: Sequence[str],
    report: Callable[[list[str]], None],
    lab_model: str,
    kept: Iterable[str] = (),
    workers: Executor | None = None,
) -> Files:
    """Every file of the site. `kept` are those already there that the sitemap must list too."""
    tasks = [_edition_task(book, language, only) for language in languages]
    files: Files = {}
    for edition in (workers.map if workers else map)(Task.files, tasks):
        address, warnings = json.loads(read(edition.pop("report.json")))
        report(warnings)
        files |= edition
    models = lab_files(book, lab_model, only)
    built = {"lab-model", *(path.split("/")[0] for path in [*files, *kept])}
    files |= {path: file for path, file in models.items() if path.split("/")[0] in built}
    pages = sorted(path for path in {*files, *kept} if path.endswith("/index.html"))
    reads = declared(book.root, THEME, f"docs/[^/]*/{HOME}")
    root = Task(f"{__name__}:write_root", book.root, reads, book=book, pages=pages, address=address)
    return files | root.files()


def require_pages(book: Book, only: Sequence[str]) -> None:
    names = sorted({page.stem for language in LANGUAGES for page in book.pages(language)})
    if unknown := [name for name in only if Path(name).stem not in names]:
        raise ValueError(f"there is no page {unknown[0]}; choose from {', '.join(names)}")


def _edition_task(book: Book, language: str, only: Sequence[str]) -> Task:
    """Of the other language it reads only the glossary, whose terms its search knows."""
    others = {page for other in LANGUAGES if other != language for page in book.pages(other)}
    files = declared(book.root, PAGES, SCRIPTS, THEME)
    reads = [file for file in files if file not in others or file.name == GLOSSARY]
    try:
        with book.config.open("rb") as file:
            settings = yaml_load(file)  # with the values of the variables that it names
    except ConfigurationError as error:
        raise ValueError(" ".join(error.message.split())) from error
    arguments = {"book": book, "language": language, "only": only, "settings": settings}
    return Task(f"{__name__}:write_edition", book.root, reads, **arguments)


def write_edition(
    out: Path, book: Book, language: str, only: Sequence[str], settings: object = None
) -> bool:
    """Run MkDocs. `settings` are only for the key, and an edition with warnings is not kept."""
    logger, log = logging.getLogger("mkdocs"), BufferingHandler(capacity=10**9)
    log.setLevel(logging.WARNING)
    logger.addHandler(log)
    try:
        config = load_config(str(book.config), site_dir=str(out / language))
        if "attnbook" not in config.plugins:
            raise PluginError(f"{book.config} must list attnbook among its plugins")
        config.plugins["attnbook"].config.update(language=language, only=only)
        address = config.plugins["attnbook"].config["address"] or config.site_url or ""
        mkdocs_build(config)
    except Exception as error:  # a setting, a template or a plugin; MkDocs logs which
        logged = [record.getMessage() for record in log.buffer if record.levelno >= logging.ERROR]
        cause = logged[0] if logged else getattr(error, "message", None) or describe(error)
        raise ValueError(" ".join(cause.split())) from error
    finally:
        logger.removeHandler(log)
    warnings = [r.getMessage().replace("file '", f"file 'docs/{language}/") for r in log.buffer]
    (out / "report.json").write_text(json.dumps([address, warnings]))
    return bool(warnings)


def write_root(out: Path, book: Book, pages: Sequence[str], address: str) -> None:
    """The files that stand above both editions."""
    write_entrance(book, out, address)
    write_sitemap(out, pages, address)
