"""`attnbook homework` and `attnbook mark`. What is slow to import is imported when they run."""

import re
from pathlib import Path
from typing import Any

import click

from attnbook.book import LANGUAGES
from attnbook.paths import resolved

FOLDER = "homework"  # not under build/, which people delete without a thought
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _numbers(_context: click.Context, _option: click.Parameter, text: str) -> list[int]:
    try:
        return [int(number) for number in re.split("[,，、]", text) if text]
    except ValueError:
        raise click.BadParameter("give numbers with commas between them, such as 1,4,5") from None


@click.command("homework")
@click.argument("chapters", metavar="CHAPTER...", nargs=-1, required=True)
@click.option("--roster", type=FILE, required=True, help="The class, as CSV or .xlsx.")
@click.option(
    "--problems",
    metavar="N,N,...",
    default="",
    callback=_numbers,
    help="Only these, as numbered on the whole sheet.",
)
@click.option("--title", help="A line for the top, such as the course and the deadline.")
@click.option("--seed", type=int, help="Fixes the numbers; keep it secret.  [default: at random]")
@click.option("--language", type=click.Choice(LANGUAGES), help="Of the sheets.  [default: ja]")
@click.option(
    "--out",
    type=click.Path(file_okay=False),
    default=FOLDER,
    show_default=True,
    help="A folder for this homework alone.",
)
def homework_command(chapters: tuple[str, ...], roster: Path, out: str, **settings: Any) -> None:
    """Print a different sheet of problems for each student, and a private key. Needs Chromium.

    A CHAPTER is a number or a page's name. The roster needs a column headed Student ID or
    学籍番号, and may have one of names.

    Run it again with a longer roster to add students. Nobody else's sheet changes.
    """
    from attnbook.course.homework.setting import set_homework

    for line in set_homework(chapters, roster, resolved(out), **settings):
        click.echo(line)


@click.command("mark")
@click.argument("answers", type=FILE, nargs=-1, required=True)
@click.option(
    "--key",
    "key_path",
    type=click.Path(),
    default=FOLDER,
    show_default=True,
    help="The homework's folder, or its key.json.",
)
@click.option(
    "--resubmission",
    type=click.Choice(["first", "last"]),
    help="Which row counts, where a student has several that differ.",
)
@click.option("--restore-zeros", is_flag=True, help="Take 123 for 00123, if only one student fits.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False),
    help="The workbook to write.  [default: marks.xlsx, beside the key]",
)
def mark_command(
    answers: tuple[Path, ...],
    key_path: str,
    resubmission: str | None,
    restore_zeros: bool,
    out: str | None,
) -> None:
    """Mark homework, and count the class's commonest slips.

    ANSWERS are forms' exports or the filled-in answers.xlsx, as CSV or .xlsx. Each has a column of
    ids, and one for each box, whose heading begins with the box's number, such as 1a.

    An unknown or repeated id, or an answer that a spreadsheet turned into a date, is named and
    gets no mark. Everyone else's marks are written, and the exit code is then 1.
    """
    from attnbook.course.homework import report
    from attnbook.course.homework.key import find_key, read_key
    from attnbook.course.homework.marking import mark
    from attnbook.course.homework.privacy import require_unpublished
    from attnbook.course.homework.submissions import read_submissions
    from attnbook.explorer.files import write

    key = read_key(found := find_key(resolved(key_path)))
    target = resolved(out) if out else found.with_name("marks.xlsx")
    if target.suffix.lower() != ".xlsx":
        raise ValueError(f"--out must end in .xlsx: Excel would drop the zeros of an id in {out}")
    require_unpublished(target.parent)
    rows = [row for path in answers for row in read_submissions(path, key.numbers)]
    marks = mark(key, rows, resubmission, restore_zeros=restore_zeros)
    report.require_no_mark_lost(marks, target)
    write({target: [report.marks_workbook(marks)]})
    click.echo("\n".join([*report.summary(marks), f"Wrote {target}"]))
    if doubts := report.doubts_in_words(marks):
        raise ValueError("\n".join(doubts))
