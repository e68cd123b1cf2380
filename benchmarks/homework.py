"""`attnbook homework` and `attnbook mark`, for a class and for one ten times its size."""

import csv
import shutil
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from attnbook.course.homework.key import KEY, read_key
from benchmarks.timing import BIN, Cost, Table, median, run

SIZES = 80, 800
CHAPTERS = "1", "2", "3"  # a week's reading


def by_class_size(scratch: Path, runs: int) -> Table:
    yield "Work", *(f"{size} students" for size in SIZES), "Growth"
    for work, measure in {"`homework 1 2 3`": _set, "`mark`": _mark}.items():
        small, large = (median(partial(measure, scratch, size), runs) for size in SIZES)
        yield work, str(small), str(large), f"{large.seconds / small.seconds:.1f}×"


def _set(scratch: Path, size: int) -> Cost:
    students = ([f"{number:07}", f"学生 {number}"] for number in range(size))
    roster, out = _saved(scratch, ["学籍番号", "氏名"], students), scratch / str(size)
    shutil.rmtree(out, ignore_errors=True)
    return run(
        BIN / "attnbook", "homework", *CHAPTERS, "--roster", roster, "--seed=1", "--out", out
    )


def _mark(scratch: Path, size: int) -> Cost:
    key = read_key(path := scratch / str(size) / KEY)
    rows = ([sheet.id, *(box.answer for box in sheet.boxes)] for sheet in key.sheets)
    answers = _saved(scratch, ["学籍番号", *key.numbers], rows)
    return run(BIN / "attnbook", "mark", answers, "--key", path, XDG_STATE_HOME=scratch)


def _saved(scratch: Path, headings: list[str], rows: Iterable[list[str]]) -> Path:
    with (path := scratch / "list.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([headings, *rows])
    return path
