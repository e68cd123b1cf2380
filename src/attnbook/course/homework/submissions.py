"""What students handed in, from a form's export or from the answer template."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from attnbook.course.homework.roster import id_column, id_columns, is_foot
from attnbook.course.homework.spreadsheet import Row, plain, read_table

# "2b", "Q2(b)", "問2-b" or "[2b]", and then perhaps the question's own words.
BEFORE = r"(?:q|question|problem|box|answer|問題?|設問|解答欄?|[\W_])*"
BOX = re.compile(rf"{BEFORE}(\d+)(?:[.-]| ?\()?([a-z])(?![a-z0-9])")
# A form that is a quiz adds these columns beside each question's.
EXTRA = "score|points|feedback|スコア|点数|フィードバック"
BESIDE_A_QUESTION = re.compile(rf"\[({EXTRA})\]$|^({EXTRA}) - ")
SENDER = re.compile(r"e-?mail( address)?|username|メール(アドレス)?|ユーザー名")


@dataclass(frozen=True)
class Submission:
    place: str  # "late.csv:2"
    id: str
    sender: str  # the e-mail address, if the form took one
    answers: dict[str, str]  # by the box's number


def read_submissions(path: Path, numbers: Sequence[str]) -> list[Submission]:
    """The columns may be in any order, among others, but each box needs exactly one."""
    headings, *rows = read_table(path, _likeness) or [Row(0, [])]
    titles = ["" if BESIDE_A_QUESTION.search(plain(cell)) else cell for cell in headings.cells]
    headings = Row(headings.number, titles)
    who, columns = id_column(headings, path), _columns(headings, numbers, path)
    senders = (i for i, cell in enumerate(headings.cells) if SENDER.fullmatch(plain(cell)))
    sender, found = next(senders, None), []
    for row in rows:
        if any(row.cells[len(headings.cells) :]):
            raise ValueError(
                f"{path}:{row.number}: this row has more cells than there are headings, so its "
                "answers may have shifted; put an answer that has a comma in quotation marks"
            )
        answers = {number: row[column] for number, column in columns.items()}
        if any(answers.values()) and not is_foot(row):
            found.append(Submission(f"{path}:{row.number}", row[who], plain(row[sender]), answers))
    if not found:
        raise ValueError(f"{path} has no answers below its headings")
    return found


def _columns(headings: Row, numbers: Sequence[str], path: Path) -> dict[str, int]:
    where, columns = f"{path}:{headings.number}", dict[str, int]()
    for column, heading in enumerate(headings.cells):
        if (number := _number(heading)) and columns.setdefault(number, column) != column:
            both = f"“{headings[columns[number]]}” and “{heading}”"
            raise ValueError(f"{where}: {both} are both box {number}: rename or remove one")
    for number in numbers:  # a problem's only box may go by the problem's number
        if number[-1] == "a" and number not in columns and f"{number[:-1]}b" not in numbers:
            bare = re.compile(rf"{BEFORE}{number[:-1]}(?![a-z\d])")
            titles = enumerate(headings.cells)
            found = [i for i, title in titles if bare.match(plain(title)) and not _number(title)]
            columns |= {number: found[0]} if len(found) == 1 else {}
    if unknown := [number for number in columns if number not in numbers]:
        raise ValueError(
            f"{where}: these sheets have no box {', '.join(unknown)}. "
            "Is --key that of another homework?"
        )
    if missing := [number for number in numbers if number not in columns]:
        raise ValueError(
            f"{where}: there is no column for box {', '.join(missing)}. "
            f"A heading begins with its box's number, as in “{missing[0]}” or “{missing[0]} Weight”"
        )
    return columns


def _number(heading: str) -> str | None:
    found = BOX.match(plain(heading))
    return f"{int(found[1])}{found[2]}" if found else None


def _likeness(row: Row) -> int:
    return 1 + sum(map(bool, map(_number, row.cells))) if id_columns(row) else 0
