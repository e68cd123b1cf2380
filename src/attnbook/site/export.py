"""The figures as files: as the book has them, or laid out as slides."""

import re
from collections.abc import Sequence
from itertools import chain, product
from pathlib import Path

from attnbook.book import Book, figure_languages
from attnbook.site.cache import Task, prune
from attnbook.site.edition import Edition, figure_task
from attnbook.site.pages.chapters import chosen_figures
from attnbook.site.prepare import run_tasks
from attnbook.site.publish import publish, require_outside_sources
from attnbook.site.workers import pool

SLIDE = re.compile(r"-slide(s|-\d+)(?=(-dark)?\.\w+$)")  # the part of a file's name that says so


def export_figures(
    book: Book,
    out: Path,
    names: Sequence[str],
    languages: Sequence[str],
    formats: Sequence[str],
    themes: Sequence[str],
    *,
    slides: bool = False,
) -> int:
    """Write the chosen figures, or all if `names` is empty, and return the number of files."""
    require_outside_sources(book, out)
    known = book.figure_scripts()
    ids = chosen_figures(Edition(book, languages[0]), names)
    tasks = {
        (name, language, theme): _task(book, known[name], language, theme, formats, slides)
        for name, language, theme in product(ids, languages, themes)
        if language in figure_languages(known[name])
    }
    if ids and not tasks:
        raise ValueError(f"{ids[0]} has no LABELS in {languages[0]}: choose another --language")
    with pool() as workers:
        if faults := sorted(set(chain(*run_tasks(workers, tasks.values(), "Figures")))):
            raise ValueError("\n".join(faults))
    files = {}
    for (name, language, theme), task in tasks.items():
        for file, source in task.files().items():
            stem, _, kind = file.partition(".")
            if kind in formats and (stem != name) == slides:
                files[f"{language}/{stem}{'' if theme == 'light' else f'-{theme}'}.{kind}"] = source
    redrawn = {SLIDE.sub("", path) for path in files}

    def deleted(path: str) -> bool:
        """Other selections' files stay, unless their figure, or that slide of it, is no more."""
        whole = Path(SLIDE.sub("", path) if slides else path)
        named = {whole.stem, whole.stem.removesuffix("-dark")}
        return not named & set(known) or whole.as_posix() in redrawn

    publish(files, out, "slides" if slides else "figures", obsolete=deleted)
    prune()
    return len(files)


def _task(
    book: Book, script: Path, language: str, theme: str, formats: Sequence[str], slides: bool
) -> Task:
    """What the site has drawn serves as it is; the rest is drawn in the chosen formats alone."""
    site, wanted = figure_task(book, script, language), sorted({*formats})
    if theme == "light" and (not slides or wanted == ["pdf"]) and site.stored():
        return site
    kinds = {"formats": [] if slides else wanted, "slides": wanted if slides else []}
    return figure_task(book, script, language, theme=theme, **kinds)
