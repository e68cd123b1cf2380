"""`attnbook homework`: what is drawn and what is kept. Chromium is in test_printing.py."""

import functools
import random
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from attnbook.book import LANGUAGES, own_book
from attnbook.course.homework import drawing, setting
from attnbook.course.homework.key import Key, read_key
from attnbook.course.homework.roster import Student
from attnbook.practice import kinds
from attnbook.site.edition import Edition
from attnbook.site.publish import publish

KEY, TEMPLATE = Path("homework/private/key.json"), Path("homework/private/answers.xlsx")
CHOSEN = drawing.kinds_of({"attention-formula": 2})
EMPTY = Key(1, "en", ["attention-formula"], {}, [])
edition_once = functools.cache(Edition)


@pytest.fixture
def homework(run, saved, monkeypatch):
    def print_ids(key, listed, chapters, scratch):
        (scratch / "ids").write_text(" ".join(sheet.id for sheet in key.sheets[:listed]))
        return {setting.ALL_SHEETS: scratch / "ids"}

    def homework(ids, *options, chapter="2", code=0):
        roster = saved([["id", "name"], *([each, f"Name {each}"] for each in ids.split())])
        return run("homework", chapter, "--roster", roster, *options, code=code)

    monkeypatch.setattr(setting, "_print", print_ids)
    monkeypatch.setattr(setting, "require_tools", lambda: None)
    monkeypatch.setattr(setting, "Edition", edition_once)
    return homework


def sheets(ids, key=EMPTY, chosen=CHOSEN):
    drawn = drawing.with_students(key, chosen, [Student(str(each), "") for each in ids])
    return {sheet.id: sheet for sheet in drawn.sheets}


def files():
    return {path: path.read_bytes() for path in Path("homework").rglob("*") if path.is_file()}


def test_a_sheet_follows_from_the_seed_and_the_id_alone():
    few, more = sheets("ac"), sheets("cba")
    assert few == {each: more[each] for each in "ac"}
    assert few["a"].questions != few["c"].questions
    assert few["a"] != sheets("a", replace(EMPTY, seed=2))["a"]
    japanese = sheets("a", replace(EMPTY, language="ja"))["a"]
    assert [box.rule for box in japanese.boxes] == [box.rule for box in few["a"].boxes]


def test_a_sheet_that_someone_has_already_is_drawn_again():
    class Few:
        name, title = "few", CHOSEN[0][1].title

        def problem(self, seed):
            return random.Random(seed).choice(CHOSEN[0][1].published[:5])

    drawn = sheets("abcde", chosen=[(2, Few())]).values()
    assert len({sheet.questions[0].solution for sheet in drawn}) == 5
    with pytest.raises(ValueError, match="too few problems"):
        sheets("abcdef", chosen=[(2, Few())])


def test_the_template_once_filled_in_is_marked(homework, run):
    said = homework("007 008", "--language", "en")
    key, book = read_key(KEY), openpyxl.load_workbook(TEMPLATE)
    assert f"Student ID, {', '.join(key.numbers)}" in said
    assert [cell.value for cell in book.active[1]] == ["Student ID", "Name", *key.numbers]
    for row, sheet in zip(book.active.iter_rows(min_row=2), key.sheets, strict=True):
        for cell, box in zip(row[2:], sheet.boxes, strict=True):
            assert cell.number_format == "@"  # so 1/2 does not become a date
            cell.value = box.answer
    book.save(TEMPLATE)
    full = f"mean {len(key.numbers)}.0 of {len(key.numbers)}"
    assert f"Marked 2 of 2 students: {full}" in run("mark", TEMPLATE)

    filled_in = TEMPLATE.read_bytes()
    assert "(left as it was)\n    Add a row to it for 009" in homework("007 008 009")
    assert TEMPLATE.read_bytes() == filled_in


def test_running_again_keeps_every_sheet_though_the_kinds_change(homework, monkeypatch):
    homework("1 2")
    before = {sheet.id: sheet for sheet in read_key(KEY).sheets}
    changed = [replace(k, make=lambda d, k=k: (d.integer(0, 1), k.make(d))[1]) for _, k in CHOSEN]
    monkeypatch.setattr(drawing, "kinds", lambda chapter: changed)
    said = homework("3 2")
    assert "1 of them new" in said
    assert "still in the key: 1" in said
    assert read_key(KEY).sheets[1:] == [before["2"], before["1"]]
    assert Path("homework", setting.ALL_SHEETS).read_text() == "3 2"
    assert openpyxl.load_workbook(TEMPLATE).active.max_row == 4

    changed.pop()
    assert "the problems have changed" in homework("4", code=1)


def test_the_problems_and_the_title_chosen_hold_for_a_late_student(homework):
    assert "must be among 1 " in homework("1", "--problems", "9", code=1)
    assert "such as 1,4,5" in homework("1", "--problems", "a", code=2)
    homework("1", "--problems", "３、1", "--title", "Week 1")
    homework("1 2")
    key, wanted = read_key(KEY), [CHOSEN[0][1].name, CHOSEN[2][1].name]
    assert [[question.kind for question in s.questions] for s in key.sheets] == [wanted] * 2
    assert key.title == "Week 1"
    assert "set with other problems" in homework("1", "--problems", "2", code=1)


def test_a_key_is_never_replaced_by_another(homework, run):
    homework("007", "--seed", "5", "--out", "homework")
    before = files()
    for options in (["--seed", "6"], ["--language", "en"], ["3"]):
        assert "attention-formula --seed 5 --language ja" in homework("007", *options, code=1)
    assert "the roster has 7 where the key has 007" in homework("7", code=1)
    homework("007", "--seed", "5", chapter="attention-formula")
    assert files() == before
    KEY.unlink()
    assert "without its private/key.json" in homework("007", code=1)


def test_a_key_that_another_run_wrote_meanwhile_stays(homework, monkeypatch):
    print_ids = setting._print

    def overtaken(*arguments):
        monkeypatch.setattr(setting, "_print", print_ids)
        homework("2", "--seed", "2")
        return print_ids(*arguments)

    monkeypatch.setattr(setting, "_print", overtaken)
    assert "another run" in homework("1", "--seed", "1", code=1)
    assert read_key(KEY).seed == 2


def test_clean_leaves_the_key(homework, run, monkeypatch):
    monkeypatch.setattr("attnbook.site.cache.prune", lambda **_: None)
    homework("1", "--out", "build/homework")
    run("clean")
    assert ("build" / KEY).exists()


def test_a_user_s_file_is_never_replaced(homework):
    TEMPLATE.parent.mkdir(parents=True)
    TEMPLATE.write_text("mine")
    assert "would overwrite" in homework("1", code=1)
    assert files() == {TEMPLATE: b"mine"}


def test_seeds_that_are_not_given_cannot_be_guessed(homework):
    homework("1")
    homework("1", "--out", "other")
    assert read_key(KEY).seed != read_key(Path("other/private/key.json")).seed


def test_names_stay_out_of_git_and_the_site(homework, tmp_path):
    homework("1")
    subprocess.run(["git", "init", "-q"], check=True)
    status = subprocess.run(["git", "status", "-s", "-uall"], capture_output=True, text=True)
    assert status.stdout.split() == ["??", "list.csv"]
    assert KEY.parent.stat().st_mode & 0o077 == 0

    publish({"index.html": tmp_path / "list.csv"}, tmp_path / "public", "site")
    assert "is the site" in homework("1", "--out", "public/ja/homework", code=1)
    assert "is the site" in homework("1", "--out", own_book().root / "site/homework", code=1)
    assert "the book's sources" in homework("1", "--out", own_book().docs / "homework", code=1)


def test_chapters_without_problems_are_named(homework, monkeypatch):
    assert "there is no chapter 99" in homework("1", chapter="99", code=1)
    monkeypatch.setattr(drawing, "kinds", lambda chapter: kinds("none"))
    assert "no problems to set from basics" in homework("1", chapter="1", code=1)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_commands_of_the_toolkit_page_run(homework, run, saved, language):
    page = (own_book().docs / language / "toolkit.md").read_text("utf-8")
    set_it, mark_it = (c.split() for c in re.findall(r"\$ attnbook ((?:homework|mark) .*)", page))
    saved("Student ID\n007\n", set_it[set_it.index("--roster") + 1])
    run(*set_it)
    key = read_key(Path(set_it[-1], "private/key.json"))
    answers = [box.answer for box in key.sheets[0].boxes]
    saved([["Student ID", *key.numbers], ["007", *answers]], mark_it[1])
    assert f"mean {len(answers)}.0 of {len(answers)}" in run(*mark_it)
