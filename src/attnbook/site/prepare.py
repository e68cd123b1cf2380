"""The two steps that come before MkDocs: check the prose, and draw what the pages show."""

import contextlib
import errno
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from pathlib import Path

from tqdm import tqdm

from attnbook.book import LANGUAGES, Book, files_under
from attnbook.prose import check_book, check_notebook_outputs
from attnbook.prose.faults import describe, origin
from attnbook.site.cache import CacheError, Task, read
from attnbook.site.edition import Edition
from attnbook.site.markdown.api import entry
from attnbook.site.markdown.practice import practice_task
from attnbook.site.markdown.samples import sample_task
from attnbook.site.notebooks.notebook import Notebook
from attnbook.site.pages.source import source_tasks
from attnbook.site.sources import PAGES, SCRIPTS, THEME, declared

tqdm.monitor_interval = 0  # its thread would make a later fork unsafe


def check(book: Book, only: Sequence[str] = ()) -> tuple[list[str], list[str]]:
    """The faults that stop a build, and those that only mean that the book is unfinished."""
    reads = declared(book.root, PAGES, SCRIPTS, THEME) + files_under(book.docs / ".translated")
    task = Task(f"{__name__}:write_faults", book.root, reads, book=book, only=only)
    stopping, advice = json.loads(read(task.files()["json"]))
    return stopping, advice


def draw(workers: Executor, editions: Sequence[Edition]) -> Iterator[list[str]]:
    """Fill the cache with what these editions will ask of it, and yield each task's faults."""
    tasks, book = [], editions[0].book  # the slowest first
    for path in (path for edition in editions for path in edition.notebooks.values()):
        with contextlib.suppress(ValueError):  # its page reports a file that is no notebook
            tasks.append(Notebook(book, path).run)
    tasks += [] if editions[0].only else source_tasks(book)
    for scheme, name in (sample for edition in editions for sample in edition.samples):
        if (script := book.docs / "samples" / f"{name}.py").is_file():  # else its page says so
            tasks.append(sample_task(scheme, script))
    tasks += [drawing.task for edition in editions for drawing in edition.drawings.values()]
    tasks += [practice_task(name, each.language) for each in editions for name in each.practice]
    return run_tasks(workers, {task.key: task for task in tasks}.values(), "Figures and notebooks")


def run_tasks(workers: Executor, tasks: Iterable[Task], label: str) -> Iterator[list[str]]:
    """Run those that are not stored, with a bar or lines for a log, and yield as each ends."""
    futures = [workers.submit(_attempt, task) for task in tasks if task.stored() is None]
    terminal = sys.stderr.isatty()
    with tqdm(total=len(futures), desc=label, leave=False, disable=not terminal) as bar:
        for count, future in enumerate(as_completed(futures), start=1):
            bar.update()
            if not terminal and (count % 10 == 0 or count == len(futures)):
                print(f"{label}: {count}/{len(futures)}", file=sys.stderr, flush=True)
            yield future.result()


def write_faults(out: Path, book: Book, only: Sequence[str]) -> bool:
    pages = {Path(name).stem for name in only}
    faults = [
        fault for fault in check_book(book, entry) if not pages or Path(fault.path).stem in pages
    ]
    complete = True
    for path in (page for language in LANGUAGES for page in book.pages(language)):
        if path.suffix == ".ipynb" and (not pages or path.stem in pages):
            try:
                faults += check_notebook_outputs(book, path, Notebook(book, path).printed())
            except ValueError:  # its page reports a run that fails
                complete = False
    found = [[str(f) for f in faults if f.stops_build == stops] for stops in (True, False)]
    (out / "json").write_text(json.dumps(found))
    return bool(found[0]) or not complete  # not kept, as the cause may pass


def _attempt(task: Task) -> list[str]:
    """A figure's fault. Any other is for the check or its page to report."""
    try:
        task.files()
    except Exception as error:  # an author's script may raise anything
        if isinstance(error, CacheError) or getattr(error, "errno", None) == errno.ENOSPC:
            raise
        if isinstance(script := task.arguments.get("script"), Path):
            path, line = origin(error, script)
            return [f"{path.relative_to(task.root).as_posix()}:{line}: {describe(error)}"]
    return []
