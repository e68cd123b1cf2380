"""Sets a homework: draws the sheets, prints them, and puts them in a folder with their key."""

import re
import secrets
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from attnbook.book import own_book
from attnbook.course.homework.drawing import kinds_of, picked, with_students
from attnbook.course.homework.key import KEY, PRIVATE, Key, read_key
from attnbook.course.homework.privacy import require_unpublished
from attnbook.course.homework.roster import read_roster
from attnbook.course.homework.spreadsheet import workbook
from attnbook.course.homework.words import WORDS
from attnbook.site.edition import Edition
from attnbook.site.pages.chapters import chosen_chapters
from attnbook.site.print.chromium import printing, require_tools
from attnbook.site.publish import HOMEWORK, published, publishing

HAND_OUT = "hand-out"
ALL_SHEETS = f"{HAND_OUT}/all-sheets.pdf"
EACH_SHEET = f"{HAND_OUT}/by-student"
SOLUTIONS = f"{PRIVATE}/KEY-do-not-hand-out.pdf"
EACH_SOLUTION = f"{PRIVATE}/solutions-by-student"
TEMPLATE = f"{PRIVATE}/answers.xlsx"


def set_homework(
    names: Sequence[str],
    roster: Path,
    out: Path,
    *,
    seed: int | None,
    language: str | None,
    problems: Sequence[int],
    title: str | None,
) -> Iterator[str]:
    """Gives what to tell the user. A setting that is not given is that of the key in `out`."""
    require_unpublished(out)
    students, stored = read_roster(roster), _stored(out)
    before = None if stored is None else read_key(out / KEY)
    edition = Edition(own_book(), language or (before.language if before else "ja"))
    numbers = {name: edition.chapters[f"{name}.md"] for name in chosen_chapters(edition, names)}
    chapters = dict(sorted(numbers.items(), key=lambda chapter: chapter[1]))
    if before:
        _require_same(before, [*chapters], seed, edition.language, out)
    seed = secrets.randbelow(10**12) if seed is None else seed
    require_tools()
    drawing = tqdm(students, desc="drawing", unit="sheet", leave=False, delay=1)
    key = before or Key(seed, edition.language, [*chapters], {}, [])
    chosen = picked(kinds_of(chapters), problems, before)
    key = with_students(key if title is None else replace(key, title=title), chosen, drawing)
    listed, gone = key.sheets[: len(students)], key.sheets[len(students) :]

    template = out / TEMPLATE
    is_filled_in = before and template.exists() and template.read_bytes() != _template(before)
    contents = {KEY: key.as_json()} | ({} if is_filled_in else {TEMPLATE: _template(key)})
    contents |= {f"{folder}/.gitignore": b"*\n" for folder in (HAND_OUT, PRIVATE, ".attnbook")}
    titles = {
        number: _title(edition, name) for name, number in chapters.items() if number in dict(chosen)
    }
    with tempfile.TemporaryDirectory(prefix="attnbook-") as scratch:
        files = _print(key, len(listed), titles, Path(scratch))
        for number, (name, content) in enumerate(contents.items()):
            files[name] = Path(scratch, str(number))
            files[name].write_bytes(content)
        with publishing(files, out, HOMEWORK, obsolete=lambda path: False):
            if _stored(out) != stored:
                raise ValueError(f"another run has just written {out / KEY}: run this one again")
            (out / PRIVATE).mkdir(mode=0o700, exist_ok=True)

    new = f", {len(key.sheets) - len(before.sheets)} of them new" if before else ""
    yield f"Wrote {len(listed)} sheet{'s' * (len(listed) > 1)}{new}, with the seed {key.seed}"
    yield f"  To print, on one side or both: {out / ALL_SHEETS}"
    yield f"  To send one by one:            {out / EACH_SHEET}"
    yield f"  For you alone, the key:        {out / SOLUTIONS}"
    yield f"  To return after the deadline:  {out / EACH_SOLUTION}"
    yield f"  To type answers into:          {template}{' (left as it was)' * bool(is_filled_in)}"
    if before and is_filled_in and len(key.sheets) > len(before.sheets):
        added = {sheet.id for sheet in key.sheets} - {sheet.id for sheet in before.sheets}
        yield f"    Add a row to it for {', '.join(sorted(added))}"
    yield f"Title a form's questions {WORDS[key.language]['id']}, {', '.join(key.numbers)}"
    if not any(student.name for student in students):
        yield "The roster has no names under Name or 氏名, so students will write their own"
    if gone:
        ids = ", ".join(sheet.id for sheet in gone)
        yield f"Off the roster, so not in all-sheets.pdf, but still in the key: {ids}"


def _stored(out: Path) -> bytes | None:
    if (out / KEY).exists():
        return (out / KEY).read_bytes()
    if any(path.endswith(".pdf") for path in published(out, HOMEWORK)):
        raise ValueError(
            f"{out} holds homework without its {KEY}: put it back, or use another --out"
        )
    return None


def _require_same(
    key: Key, chapters: list[str], seed: int | None, language: str, out: Path
) -> None:
    if (key.chapters, key.language) != (chapters, language) or seed not in (None, key.seed):
        raise ValueError(
            f"{out} holds the key to other homework ({' '.join(key.chapters)} --seed {key.seed} "
            f"--language {key.language}), whose sheets may be handed out: choose another --out"
        )


def _title(edition: Edition, chapter: str) -> str:
    page = edition.sources[f"{chapter}.md"].read_text("utf-8-sig")
    return str(re.findall(r"(?m)^# ([^{\n]*)", page)[0].strip())


def _template(key: Key) -> bytes:
    say = WORDS[key.language]
    rows = [[sheet.id, sheet.name, *[""] * len(key.numbers)] for sheet in key.sheets]
    return workbook({say["tabs"]["answers"]: [[say["id"], say["name"], *key.numbers], *rows]})


def _print(key: Key, listed: int, chapters: dict[int, str], scratch: Path) -> dict[str, Path]:
    """The first `listed` sheets are the roster's. No name reaches `scratch` until the end."""
    from attnbook.course.homework.printing import open_tab, print_sheets, write_pdf

    with printing() as browser:
        pages = print_sheets(open_tab(browser, scratch), key, chapters)
        printed = [*tqdm(pages, desc="printing", total=len(key.sheets), unit="sheet", leave=False)]
    say = WORDS[key.language]
    documents = {
        ALL_SHEETS: (say["homework"], [(p.sheet, p.questions) for p in printed[:listed]]),
        SOLUTIONS: (say["key"], [(p.sheet, p.solutions) for p in printed]),
    }
    for sheet, questions, solutions in printed:
        file = f"{_file_name(sheet.id)}.pdf"
        documents[f"{EACH_SHEET}/{file}"] = f"{say['homework']} {sheet.id}", [(sheet, questions)]
        documents[f"{EACH_SOLUTION}/KEY-{file}"] = say["key"], [(sheet, solutions)]
    files = {name: scratch / f"{number}.pdf" for number, name in enumerate(documents)}
    for name in tqdm(documents, desc="saving", unit="file", leave=False, delay=1):
        write_pdf(files[name], *documents[name])
    return files


def _file_name(student_id: str) -> str:
    """Neither a path nor hidden, and different for each id."""
    return re.sub(r"^\.|[^\w.@-]", lambda sign: f"%{ord(sign[0]):02X}", student_id)
