"""The students of a class, from a list as an office or a learning system exports it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from attnbook.course.homework.spreadsheet import Row, plain, read_table

ID = re.compile(
    r"(学籍|学生|学修|学生証|受講者|生徒) ?(番号|no|id|コード)"
    r"|\b(student|matriculation|matric|enrol+ment|roll)[ _.-]*(id|number|no\b|#)|\bid ?number"
)
BARE_ID = re.compile(r"id|(user|login|ユーザー?) ?id")
# Microsoft Forms numbers its responses in a column called ID.
RESPONSE_LOG = {"start time", "開始時刻"}
NAME = re.compile(
    r"(学生|受講者|生徒|漢字)?(氏名|お?名前)(\(漢字\))?|学生名|student|(student|full)?[ _]?name"
)
NAME_PART = re.compile(r"[姓氏名]|(first|last|given|family|sur|fore)[ _]?name")
FOOT = re.compile(r"([合総]?計|以上|total)([: ]+\d+)?|([合総]?計|全)?[: ]*\d+ ?[名人件]|[※*].*")
SHORTENED = re.compile(r"\d[.,]\d+e\+\d+")  # how Excel shows, and saves, a long number
LONGEST_ID = 64
MOST_FAULTS = 20  # listed at once
NO_ID = "no column of ids was found: give it the heading “Student ID” or 「学籍番号」"


@dataclass(frozen=True)
class Student:
    id: str
    name: str


def identity(student_id: str) -> str:
    """Width, case, spaces and the kind of dash do not tell two ids apart. Leading zeros do."""
    return re.sub("[‐‑–—―−ー]", "-", plain(student_id).replace(" ", ""))


def without_zeros(student_id: str) -> str:
    return identity(student_id).lstrip("0")


def id_columns(row: Row) -> list[int]:
    """Where this row, taken as headings, has the student's id."""
    headings = [*map(plain, row.cells)]
    found = [i for i, heading in enumerate(headings) if ID.search(heading)]
    if not found and RESPONSE_LOG.isdisjoint(headings):
        return [i for i, heading in enumerate(headings) if BARE_ID.fullmatch(heading)]
    return [i for i in found if ID.fullmatch(headings[i].rstrip("."))] or found


def id_column(headings: Row, path: Path) -> int:
    found = id_columns(headings)
    if len(found) > 1:
        both = " and ".join(f"“{headings[column]}”" for column in found)
        raise ValueError(f"{path}:{headings.number}: {both} could each be the id: rename one")
    if not found:
        raise ValueError(f"{path}: {NO_ID}")
    return found[0]


def is_foot(row: Row) -> bool:
    """A total or a note, below the list."""
    return bool(FOOT.fullmatch(plain(next(filter(None, row.cells)))))


def read_roster(path: Path) -> list[Student]:
    """Every row is a student, apart from titles, totals and notes, or else the file is refused."""
    headings, *rows = read_table(path, _likeness) or [Row(0, [])]
    column, names = id_column(headings, path), _name_columns(headings)
    students, seen, faults = [], dict[str, int](), []
    for row in rows:
        written = unicodedata.normalize("NFKC", row[column])
        name = " ".join(filter(None, (re.sub(r"[\r\n\t]+", " ", row[i]) for i in names)))
        if is_foot(row) or not (written or name):
            continue
        first = seen.setdefault(identity(written), row.number)
        if fault := _fault(written, first, row):
            faults.append(f"{path}:{row.number}: {fault}")
        students.append(Student(written, name))
    refuse(faults)
    if not students:
        raise ValueError(f"{path} lists no students below its headings")
    return students


def refuse(faults: Sequence[str]) -> None:
    if faults:
        more = len(faults) - MOST_FAULTS
        raise ValueError("\n".join([*faults[:MOST_FAULTS], *[f"and {more:,} more"] * (more > 0)]))


def _fault(written: str, first: int, row: Row) -> str | None:
    if not written:
        return "this student has no id"
    if SHORTENED.fullmatch(plain(written)):
        return f"a spreadsheet has shortened this id to {written}: export the list again"
    is_a_sentence = len(written) > LONGEST_ID or len(written.split()) > 2
    if is_a_sentence or not re.search("[0-9A-Za-z]", written):
        return f"“{written[:LONGEST_ID]}” is not an id"
    return f"the id {written} is also in row {first}" if first != row.number else None


def _likeness(row: Row) -> int:
    """A title may mention the ids too, but stands alone in its row."""
    if not id_columns(row):
        return 0
    exact = any(ID.fullmatch(h) or BARE_ID.fullmatch(h) for h in map(plain, row.cells))
    return 1 + exact + 2 * bool(_name_columns(row))


def _name_columns(row: Row) -> list[int]:
    # 氏　名 is spaced out to fill its cell.
    headings = [re.sub(r" (?![a-z])", "", plain(cell)) for cell in row.cells]
    parts = [i for i, heading in enumerate(headings) if NAME_PART.fullmatch(heading)]
    return [i for i, heading in enumerate(headings) if NAME.fullmatch(heading)][:1] or parts
