"""The marks as a workbook in the key's language, and in a few lines for the terminal."""

import statistics
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from attnbook.course.homework.marking import Doubt, Marks, Result
from attnbook.course.homework.spreadsheet import Cells, read_table, workbook
from attnbook.course.homework.words import WORDS

SLIPS_SHOWN = 5


def marks_workbook(marks: Marks) -> bytes:
    say = WORDS[marks.key.language]
    sheets = {
        say["tabs"]["marks"]: [*_marks(marks)],
        say["tabs"]["slips"]: [*_slips(marks)],
        say["tabs"]["boxes"]: [*_boxes(marks)],
        say["tabs"]["answers"]: [*_answers(marks)],
    }
    if marks.doubts:
        doubts = [[d.place, d.id, _sentence(d, marks.key.language)] for d in marks.doubts]
        sheets[say["tabs"]["doubts"]] = [[say["row"], say["id"], say["note"]], *doubts]
    return workbook(sheets, percent=say["share"])


def summary(marks: Marks) -> Iterator[str]:
    given = [result.mark for result in marks.results if result.mark is not None]
    mean = f": mean {statistics.mean(given):.1f} of {len(marks.key.numbers)}" if given else ""
    yield f"Marked {len(given)} of {len(marks.results)} students{mean}"
    if absent := _absent(marks):
        yield f"No answers from {len(absent)}: {_some(absent)}"
    if unreadable := sum(len(_unreadable(result)) for result in marks.results):
        yield f"Answers that are not numbers, and count as wrong: {unreadable}"
    if marks.fit_the_key and (slips := _commonest(marks)[:SLIPS_SHOWN]):
        yield "Commonest slips, by students who made them:"
        yield from (f"{count:5}  {name} ({boxes})" for name, count, boxes in slips)


def doubts_in_words(marks: Marks) -> list[str]:
    lines = [f"{doubt.place}: {_sentence(doubt, 'en')}" for doubt in marks.doubts]
    unfit = "hardly any answer is right: is --key that of another homework?"
    return (
        [unfit] * (not marks.fit_the_key) + ["these rows have no mark yet:"] * bool(lines) + lines
    )


def require_no_mark_lost(marks: Marks, path: Path) -> None:
    """Late answers alone must not take the place of the whole class's marks."""
    say = WORDS[marks.key.language]
    headings = [say["id"], say["name"], say["mark"]]
    try:
        marked = {row[0] for row in read_table(path, lambda r: r.cells[:3] == headings) if row[2]}
    except (ValueError, OSError):  # no marks are there, and writing says what is
        return
    if lost := [student for student in _absent(marks) if student in marked]:
        raise ValueError(
            f"{path} has marks for {_some(lost)}, who have no answers this time: "
            "name all the files of answers together, or choose another --out"
        )


def _absent(marks: Marks) -> list[str]:
    return [r.sheet.id for r in marks.results if not (r.submitted or r.doubts)]


def _some(ids: list[str]) -> str:
    return ", ".join(ids[:10]) + ", …" * (len(ids) > 10)


def _sentence(doubt: Doubt, language: str) -> str:
    return str(WORDS[language]["doubts"][doubt.about].format(id=doubt.id, **doubt.details))


def _marks(marks: Marks) -> Iterator[Cells]:
    say, numbers = WORDS[marks.key.language], marks.key.numbers
    yield [say["id"], say["name"], say["mark"], say["out_of"], *numbers, say["note"]]
    for result in marks.results:
        right = {n: int(verdict.outcome == "right") for n, verdict in result.verdicts.items()}
        student = result.sheet.id, result.sheet.name
        note = _note(result, marks.key.language)
        yield [*student, result.mark, len(numbers), *map(right.get, numbers), note]


def _note(result: Result, language: str) -> str:
    say = WORDS[language]
    if result.doubts:
        return " ".join(_sentence(doubt, language) for doubt in result.doubts)
    if not result.submission:
        return str(say["absent"])
    notes = []
    if result.submitted > 1:
        notes.append(say["counted"].format(count=result.submitted, row=result.submission.place))
    if unreadable := _unreadable(result):
        notes.append(say["unreadable"].format(", ".join(unreadable)))
    return " ".join(notes)


def _unreadable(result: Result) -> list[str]:
    return [box for box, verdict in result.verdicts.items() if verdict.outcome == "unreadable"]


def _commonest(marks: Marks) -> list[tuple[str, int, str]]:
    """Each slip's name, the number of students who made it, and the boxes where they did."""
    students = Counter[str]()
    places = set()
    for result in marks.results:
        made = {(v.slip, number) for number, v in result.verdicts.items() if v.slip}
        students.update(sorted({slip for slip, _ in made}))
        places |= made
    key = marks.key
    return [
        (key.slips.get(slip, slip), count, ", ".join(n for n in key.numbers if (slip, n) in places))
        for slip, count in students.most_common()
    ]


def _slips(marks: Marks) -> Iterator[Cells]:
    say = WORDS[marks.key.language]
    answered = sum(bool(result.submission) for result in marks.results)
    yield [say["slip"], say["students"], say["share"], say["box"]]
    for name, count, boxes in _commonest(marks):
        yield name, count, count / answered, boxes


def _boxes(marks: Marks) -> Iterator[Cells]:
    say = WORDS[marks.key.language]
    yield [say["box"], say["topic"], *say["outcomes"].values()]
    for question in marks.key.sheets[0].questions:
        for number in (box.number for box in question.boxes):
            judged = (r.verdicts[number] for r in marks.results if number in r.verdicts)
            counts = Counter[str](verdict.outcome for verdict in judged)
            yield [number, question.title, *(counts[outcome] for outcome in say["outcomes"])]


def _answers(marks: Marks) -> Iterator[Cells]:
    say = WORDS[marks.key.language]
    yield [say[word] for word in ("id", "name", "box", "typed", "answer", "outcome", "slip")]
    for result in marks.results:
        if not result.submission:
            continue
        for box in result.sheet.boxes:
            verdict = result.verdicts.get(box.number)
            outcome = say["outcomes"][verdict.outcome] if verdict else say["tabs"]["doubts"]
            slip = marks.key.slips.get(verdict.slip or "", "") if verdict else ""
            typed = result.submission.answers[box.number]
            yield [result.sheet.id, result.sheet.name, box.number, typed, box.answer, outcome, slip]
