"""Writes a figure's slides."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_pdf import PdfPages

from attnbook.plot.render.capture import Picture
from attnbook.plot.render.downloads import SAVE
from attnbook.plot.sheet import Sheet
from attnbook.plot.slides.layout import lay_out
from attnbook.plot.slides.lessons import sentence_for

FULL_HD = 144  # dots an inch, for 1920 by 1080


def write_slides(
    sheet: Sheet,
    pictures: Sequence[Picture],
    about: Mapping[str, str],
    stem: Path,
    formats: Sequence[str],
) -> None:
    """`<stem>-slides.pdf`, with a page for each, and `<stem>-slide-1.svg` or `.png` onward."""
    setting = sentence_for(sheet, sheet.start)
    credit = f"{about['kind_label']} | attnbook"
    slides = lay_out(pictures, sheet.start, about["title"], setting, credit)
    for suffix in formats:
        if suffix == "pdf":
            with PdfPages(f"{stem}-slides.pdf", **SAVE["pdf"]) as pages:
                for slide in slides:
                    pages.savefig(slide)
        else:
            settings: dict[str, Any] = SAVE[suffix] | {"dpi": FULL_HD}
            for number, slide in enumerate(slides, start=1):
                slide.savefig(f"{stem}-slide-{number}.{suffix}", **settings)
