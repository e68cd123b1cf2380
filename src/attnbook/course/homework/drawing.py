"""Draws each student's problems. A sheet that is in the key already stays as it is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from string import ascii_lowercase

from attnbook.course.homework.key import Box, Key, Question, Sheet
from attnbook.course.homework.roster import Student, identity, refuse, without_zeros
from attnbook.course.homework.tables import tables_for
from attnbook.practice import Kind, Problem, kinds

ATTEMPTS = 100  # at a sheet that no one else has

Chosen = Sequence[tuple[int, Kind]]  # each with its chapter's number


def kinds_of(chapters: Mapping[str, int]) -> Chosen:
    if bare := [chapter for chapter in chapters if not kinds(chapter)]:
        raise ValueError(f"there are no problems to set from {', '.join(bare)}")
    return [(number, kind) for chapter, number in chapters.items() for kind in kinds(chapter)]


def picked(chosen: Chosen, numbers: Sequence[int], before: Key | None) -> Chosen:
    """The problems with these numbers on the whole sheet; without any, those already set."""
    if not all(1 <= number <= len(chosen) for number in numbers):
        listed = ", ".join(f"{n} {kind.title.en}" for n, (_, kind) in enumerate(chosen, start=1))
        raise ValueError(f"--problems must be among {listed}")
    wanted = [chosen[number - 1] for number in sorted({*numbers})]
    if not before:
        return wanted or chosen
    already = [question.kind for question in before.sheets[0].questions]
    if wanted and [kind.name for _, kind in wanted] != already:
        raise ValueError("this homework was set with other problems: choose another --out")
    return [(chapter, kind) for chapter, kind in chosen if kind.name in already]


def with_students(key: Key, chosen: Chosen, students: Iterable[Student]) -> Key:
    """These students first, in order, and then any who have left the roster."""
    earlier = {identity(sheet.id): sheet for sheet in key.sheets}
    taken, slips, sheets = {*map(_sums, key.sheets)}, dict(key.slips), []
    for student in students:
        if sheet := earlier.pop(identity(student.id), None):
            sheets.append(replace(sheet, name=student.name))
            continue
        sheet, problems = _new_sheet(student, key, chosen, taken)
        if key.sheets and _layout(sheet) != _layout(key.sheets[0]):
            raise ValueError(
                f"the problems have changed since this homework was set, so a sheet for "
                f"{student.id} would have other boxes: set theirs apart, with another --out"
            )
        taken.add(_sums(sheet))
        made = (slip for problem in problems for field in problem.fields for slip in field.slips)
        slips = {slip.id: slip.name[key.language] for slip in made} | slips
        sheets.append(sheet)
    _require_zeros_kept(sheets, earlier.values(), key)
    return replace(key, slips=dict(sorted(slips.items())), sheets=[*sheets, *earlier.values()])


def _new_sheet(
    student: Student, key: Key, chosen: Chosen, taken: set[str]
) -> tuple[Sheet, list[Problem]]:
    for attempt in range(ATTEMPTS):
        seed = f"{key.seed} {identity(student.id)} {attempt}"
        problems = [kind.problem(seed) for _, kind in chosen]
        questions = [
            _question(place + 1, *chosen[place], problem, key.language)
            for place, problem in enumerate(problems)
        ]
        if _sums(sheet := Sheet(student.id, student.name, questions)) not in taken:
            return sheet, problems
    raise ValueError("there are too few problems for everyone's to differ: add a chapter")


def _question(number: int, chapter: int, kind: Kind, problem: Problem, language: str) -> Question:
    question = (problem.question + problem.precision)[language]
    text = "\n\n".join([question, *(table[language] for table in problem.tables)])
    solution = "\n\n".join(step[language] for step in problem.solution)
    boxes = [
        Box(f"{number}{letter}", field.label[language], field.shown, field.rule)
        for letter, field in zip(ascii_lowercase, problem.fields, strict=False)
    ]
    title = kind.title[language]
    return Question(kind.name, title, chapter, text, solution, tables_for(solution), boxes)


def _sums(sheet: Sheet) -> str:
    """Equal for two sheets that ask the same sums, in whatever words."""
    return repr([box.rule for box in sheet.boxes])


def _layout(sheet: Sheet) -> list[tuple[str, int]]:
    return [(question.kind, len(question.boxes)) for question in sheet.questions]


def _require_zeros_kept(listed: Iterable[Sheet], gone: Iterable[Sheet], key: Key) -> None:
    """Else a roster that Excel has saved again would give everyone a second sheet."""
    missing = {without_zeros(sheet.id): sheet.id for sheet in gone}
    known = {sheet.id for sheet in key.sheets}
    refuse(
        [
            f"the roster has {sheet.id} where the key has {was}: restore the leading zeros, "
            "or start again with another --out"
            for sheet in listed
            if sheet.id not in known and (was := missing.get(without_zeros(sheet.id)))
        ]
    )
