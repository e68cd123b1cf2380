"""Runs a figure script and writes its files."""

import json
import logging
import runpy
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.rcsetup import cycler

from attnbook.book import FORMATS, Book, figure_id
from attnbook.plot.fonts import fixed_fonts
from attnbook.plot.render.capture import capture
from attnbook.plot.render.downloads import save, side_by_side
from attnbook.plot.render.typed import refuse_typed_data
from attnbook.plot.render.web import page_files
from attnbook.plot.sheet import Labels, Sheet, ties
from attnbook.plot.slides.files import write_slides
from attnbook.plot.text import NORMAL, SMALL, font_family
from attnbook.plot.theme import colour, settings, use_theme

KINDS = {
    "illustration": {"en": "illustration", "ja": "説明用の例"},
    "measured": {"en": "measured", "ja": "実測"},
}


def render_figure(
    script: Path,
    language: str,
    out: Path,
    *,
    theme: str = "light",
    formats: Sequence[str] = ("html", *FORMATS),
    slides: Sequence[str] = ("pdf",),
) -> None:
    """Write `<id>.<format>` into `out`, and the figure's slides in the formats of `slides`.

    "html" is for the page, and brings its data files.
    """
    name = figure_id(script)
    with drawn(script, language, theme) as (sheet, about):
        pictures = capture(sheet, None if "html" in formats else [sheet.start])
        if "html" in formats:
            files = {**page_files(sheet, pictures, name), f"{name}.json": json.dumps(about)}
            for file, content in files.items():
                (out / file).write_text(content, encoding="utf-8")
        figure = side_by_side(pictures, sheet.start, f"{about['kind_label']} | attnbook")
        for suffix in formats:
            if suffix != "html":
                save(figure, out / f"{name}.{suffix}")
        if slides:
            write_slides(sheet, pictures, about, out / name, slides)


@contextmanager
def drawn(
    script: Path, language: str, theme: str = "light"
) -> Iterator[tuple[Sheet, dict[str, str]]]:
    """The script's sheet, kind and title, with the book's settings in force."""
    with (
        fixed_fonts(),
        use_theme(theme),
        matplotlib.style.context(["default", settings(), _furniture()]),
        _complaints_as_errors(script),
    ):
        module = _load(script)
        if (kind := module["KIND"]) not in KINDS:
            raise ValueError(f"{script.name}: KIND must be {' or '.join(KINDS)}")
        if language not in module["LABELS"]:
            raise ValueError(f'{script.name} needs "{language}" in LABELS, to be shown in it')
        text = Labels(**module["LABELS"][language])
        sheet = Sheet(language, lambda blank: module["draw"](blank, text))
        _check_live(sheet, Book(script.parent.parent))
        yield sheet, {"title": text.title, "kind": kind, "kind_label": KINDS[kind][language]}


def _load(script: Path) -> dict[str, Any]:
    """Run the script afresh, and its `_helpers` too, so that an edit is never missed."""
    writing, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    sys.path.append(str(script.parent))
    helpers = sorted(script.parent.glob("_*.py"))
    try:
        module = runpy.run_path(str(script))
        for path in (script, *(helper for helper in helpers if helper.stem in sys.modules)):
            refuse_typed_data(path)
    finally:
        sys.path.pop()
        sys.dont_write_bytecode = writing
        for helper in helpers:
            sys.modules.pop(helper.stem, None)
    if missing := [name for name in ("KIND", "LABELS", "draw") if name not in module]:
        raise ValueError(f"{script.name}: a figure script must define {' and '.join(missing)}")
    return module


def _furniture() -> dict[Any, Any]:
    """rcParams that put what matplotlib adds by itself in the book's font, sizes and colours."""
    muted = ("axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color")
    small = ("axes.labelsize", "xtick.labelsize", "ytick.labelsize", "legend.fontsize")
    series = ("ink", "query", "weight", "key", "context", "value")
    return {
        **dict.fromkeys(muted, colour.muted),
        **dict.fromkeys(small, SMALL),
        **dict.fromkeys(("grid.color", "legend.edgecolor"), colour.rule),
        "legend.facecolor": colour.paper,
        "axes.prop_cycle": cycler(color=[getattr(colour, role) for role in series]),
        "axes.titley": 1,
        "font.family": font_family(),
        "font.size": NORMAL,
    }


def _check_live(sheet: Sheet, book: Book) -> None:
    if not sheet.live:
        return
    twin = f"assets/figures/computations/{sheet.live.computation.__name__}.js"
    path = book.docs / twin
    if not path.exists() or "export default" not in path.read_text("utf-8"):
        raise ValueError(f"the browser needs the computation as the default export of docs/{twin}")
    ties.check(sheet.live, sheet.figure)


@contextmanager
def _complaints_as_errors(script: Path) -> Iterator[None]:
    """matplotlib only warns of a missing glyph, or even only logs it."""

    class Refuse(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            raise UserWarning(record.getMessage())

    log, handler = logging.getLogger("matplotlib"), Refuse(logging.WARNING)
    log.addHandler(handler)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", UserWarning)
            warnings.simplefilter("error", RuntimeWarning)
            yield
    except (UserWarning, RuntimeWarning) as complaint:
        raise ValueError(f"{script.name}: {complaint}") from complaint
    finally:
        log.removeHandler(handler)
