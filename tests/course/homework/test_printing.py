"""The PDFs, printed once: a sheet in each language with every kind of problem."""

import math
import os
import re
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from pypdf import PdfReader

from attnbook.book import LANGUAGES
from attnbook.course.homework import drawing, printing, setting
from attnbook.course.homework.key import Key, read_key
from attnbook.course.homework.roster import Student
from attnbook.course.homework.tables import TABLES, tables_for
from attnbook.practice import kinds
from attnbook.site.print import chromium

needs_chromium = pytest.mark.skipif(
    not (chromium.find_chromium() or os.environ.get("CI")), reason="needs Chromium"
)
OVERFLOWING = """() => [...document.querySelectorAll("main, main *")]
    .filter((part) => {
        const [own, page] = [part, part.closest("main")].map((e) => e.getBoundingClientRect());
        return own.right > page.right + 1 || own.bottom > page.bottom + 1;
    })
    .map((part) => part.textContent)"""


def words(pages):
    return "".join("".join(page.extract_text().split()) for page in pages)


@pytest.mark.browser
@needs_chromium
def test_each_student_has_whole_sheets_of_paper_and_no_one_else_s(run, saved, monkeypatch):
    Path("scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(Path("scratch").absolute()))
    monkeypatch.setenv("ATTNBOOK_CACHE", "cache")
    monkeypatch.setattr(printing, "PROBLEMS_AT_ONCE", 2 * len(kinds("attention-formula")))
    names = {"0012345": "髙橋さくら", "../B/7": "<b>$x$</b>{{1}}", "経21-0001": "Zoë"}
    roster = saved([["学籍番号", "氏名"], *names.items()])
    assert "printing" in run("homework", "２", "--roster", roster, "--title", "<第1週>", "--seed=1")
    assert not [*Path("scratch").iterdir(), *Path().glob("cache")]

    out = Path("homework")
    together, key = PdfReader(out / setting.ALL_SHEETS), read_key(out / "private/key.json")
    starts = [together.get_destination_page_number(mark) for mark in together.outline]
    assert [start % 2 for start in [*starts, len(together.pages)]] == [0] * 4
    files = "0012345.pdf", "%2E.%2FB%2F7.pdf", "経21-0001.pdf"
    assert {path.name for path in (out / setting.EACH_SHEET).iterdir()} == {*files}
    for sheet, file, start in zip(key.sheets, files, starts, strict=True):
        pages = PdfReader(out / setting.EACH_SHEET / file).pages
        text = words(pages)
        assert text == words(together.pages[start : start + len(pages)])
        assert [name for name in names.values() if name in text] == [sheet.name]
        assert all(sheet.id in words([page]) for page in pages)
        assert all(number in text for number in key.numbers)
        assert "数表" in text
        assert "<第1週>" in text
        solved = words(PdfReader(out / setting.EACH_SOLUTION / f"KEY-{file}").pages)
        assert [name for name in names.values() if name in solved] == [sheet.name]
        assert "配布禁止" not in text
    solutions = [words([page]) for page in PdfReader(out / setting.SOLUTIONS).pages]
    assert all("配布禁止" in page for page in solutions)
    for sheet in key.sheets:
        first = next(page for page in solutions if sheet.id in page)
        assert all(box.number + box.answer in first for box in sheet.boxes)

    run("homework", "2", "--roster", saved([["学籍番号"], ["late"]]))
    assert "0012345" not in words(PdfReader(out / setting.ALL_SHEETS).pages)
    assert len(PdfReader(out / setting.SOLUTIONS).outline) == 4


def whole_book(language):
    key, chosen = Key(1, language, [], {}, []), [(1, kind) for kind in kinds()]
    return drawing.with_students(key, chosen, [Student("1", "A long name " * 6)]).sheets[0]


@pytest.mark.browser
@needs_chromium
def test_every_kind_fits_its_page_and_what_does_not_is_found(tmp_path):
    def overflowing(sheet, template, language):
        html = printing.render(template, language, sheets=[sheet], chapters={1: "A chapter"})
        [count] = tab.evaluate("(html) => makePages(html)", html)
        assert template == "solutions" or count % 2 == 0
        return tab.evaluate(OVERFLOWING)

    with chromium.printing() as browser:
        tab = printing.open_tab(browser, tmp_path)
        for language in LANGUAGES:
            sheet = whole_book(language)
            assert overflowing(sheet, "questions", language) == []
            assert overflowing(sheet, "solutions", language) == []
        for text in ("Too tall.\n\n" * 99, f"${'1' * 200}$"):
            unfit = replace(sheet, questions=[replace(sheet.questions[0], text=text, tables=[])])
            assert overflowing(unfit, "questions", "en")


def test_a_sheet_shows_nothing_of_its_answers():
    sheet = whole_book("en")
    secret = [
        replace(
            q, title="?", solution="?", boxes=[replace(b, answer="?", rule={}) for b in q.boxes]
        )
        for q in sheet.questions
    ]
    shown = [
        printing.render("questions", "en", sheets=[each], chapters={})
        for each in (sheet, replace(sheet, questions=secret))
    ]
    assert shown[0] == shown[1]


def looked_up(group, place, x):
    """As a student would: the row's number plus the column's."""
    table = TABLES[group][place]
    for row, *entries in table.body():
        for column, entry in zip(table.headings(), entries, strict=True):
            if math.isclose(float(row) + float(column), x):
                return float(entry.replace("−", "-"))
    return None


@pytest.mark.parametrize(
    ("group", "place", "x", "value"),
    [
        ("exp", 0, 2.3, 9.9742),
        ("exp", 1, 1.2, 0.3012),
        ("exp", 2, 0.05, 1.0513),
        ("log", 0, 35, 3.5553),
        ("radians", 0, 4.0, -0.7568),
        ("radians", 1, 7.2, 0.6084),
        ("degrees", 0, 240, -0.5),
        ("exp", 0, 6, None),
    ],
)
def test_the_tables_are_read_as_the_sheet_says(group, place, x, value):
    assert looked_up(group, place, x) == value


def test_the_tables_reach_the_numbers_of_the_worked_solutions():
    patterns = {
        ("exp", 0): r"\be\^\{([\d.]+)",
        ("exp", 1): r"\be\^\{−([\d.]+)",
        ("radians", 0): r"\\sin ([\d.]+)",
        ("degrees", 0): r"\\cos \(?−?(\d+)\)?\^",
    }
    used = set()
    for problem in (problem for kind in kinds() for problem in kind.published):
        solution = "\n".join(step["en"] for step in problem.solution)
        assert not re.search(r"\\(exp|tanh?)\b", solution)  # which have no table
        for (group, place), pattern in patterns.items():
            for x in re.findall(pattern, solution):
                used.add(group)
                assert group in tables_for(solution)
                assert looked_up(group, place, round(float(x), 1)) is not None
    assert used == {"exp", "radians", "degrees"}
