"""`attnbook mark`, by a key that the first version wrote."""

import datetime
import json
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

SAMPLE = Path(__file__).with_name("keys") / "version-1.json"
KEY, MARKS = Path("homework/private/key.json"), Path("homework/private/marks.xlsx")
HEADINGS = ["学籍番号", "1a", "1b", "1c", "2a"]
SAKURA = ["0012345", "0.84", "2.77", "3.62", "0.65"]  # all right
TARO = ["0012346", "０．８７", "0.85", "2.01", "0"]  # right, keys mixed twice, not scaled
ZOE = ["B24-007", "13/15", "", "分からない", "0.09"]  # right, blank, no number, not scaled
CLASS = [SAKURA, TARO, ZOE]
EXPECTED = {"0012345": 4, "0012346": 1, "B24-007": 1}


@pytest.fixture(autouse=True)
def key(in_an_empty_folder):
    KEY.parent.mkdir(parents=True)
    shutil.copyfile(SAMPLE, KEY)


def tab(name):
    return [[*row] for row in openpyxl.load_workbook(MARKS)[name].iter_rows(values_only=True)][1:]


def marks():
    return {row[0]: row[2] for row in tab("得点")}


def as_workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save("answers.xlsx")
    return "answers.xlsx"


def test_marks_and_slips_come_from_the_key_alone(run, saved, monkeypatch):
    monkeypatch.setattr("attnbook.practice.Kind.problem", None)
    said = run("mark", saved([HEADINGS, *CLASS], encoding="cp932"))
    assert "Marked 3 of 3 students: mean 2.0 of 4" in said
    assert "2  平方根での割り忘れ (2a)" in said
    assert tab("得点")[1] == ["0012346", "山﨑 太郎", 1, 4, 1, 0, 0, 0, None]
    assert marks() == EXPECTED
    assert "not numbers, and count as wrong: 1" in said
    assert tab("得点")[2][-1] == "1cは数として読めないため、0点です。"
    assert tab("多い間違い") == [
        ["平方根での割り忘れ", 2, pytest.approx(2 / 3), "2a"],
        ["バリューではなくキーを混ぜている", 1, pytest.approx(1 / 3), "1b, 1c"],
    ]
    assert [row[2:] for row in tab("解答欄別")[1:3]] == [[1, 1, 0, 0, 1], [1, 1, 0, 1, 0]]
    assert tab("解答")[-1][2:] == ["2a", "0.09", "0.19", "典型的な間違い", "平方根での割り忘れ"]


def test_late_answers_join_the_others_and_never_replace_them(run, saved):
    run("mark", first := saved([HEADINGS, SAKURA, TARO]))
    late = saved([[*HEADINGS[:-1], "問2"], ZOE], "late.csv")
    assert "has marks for 0012345, 0012346" in run("mark", late, code=1)
    assert marks() == EXPECTED | {"B24-007": None}
    run("mark", first, late)
    assert marks() == EXPECTED


def test_answers_to_other_sheets_are_suspected(run, saved):
    others = saved([HEADINGS, *([student[0], "5", "6", "7", "8"] for student in CLASS)])
    assert "hardly any answer is right" in run("mark", others, code=1)


def test_zeros_are_restored_on_request_where_one_student_fits(run, saved):
    answers = saved([HEADINGS, *([row[0].lstrip("0"), *row[1:]] for row in CLASS)])
    run("mark", answers, "--restore-zeros")
    assert marks() == EXPECTED
    MARKS.unlink()
    KEY.write_text(KEY.read_text("utf-8").replace("B24-007", "012345"), "utf-8")
    assert "12345 is not on the roster" in run("mark", answers, "--restore-zeros", code=1)
    assert marks() == {"0012345": None, "0012346": 1, "012345": None}


def test_a_google_quiz(run, saved):
    titles = ["問1(a) 重みを答えてください。\n（例：0.25）", "1b. cの第1成分", "【１ｃ】", "Q2-a"]
    headings = [title + end for title in titles for end in ("", " [スコア]", " [フィードバック]")]
    rows = [
        ["タイムスタンプ", "ユーザー名", "合計点数", "学籍番号を半角で入力してください", *headings]
    ]
    for student, *answers in CLASS:
        cells = [cell for answer in answers for cell in (answer, "-- / 0", "")]
        rows.append(["2027/01/04 1:05:18 午後 GMT+9", "a@example.com", "0.00 / 0", student, *cells])
    rows[0].append("6. I agree")
    run("mark", saved(rows))
    assert marks() == EXPECTED


def test_a_microsoft_form_whose_own_ids_are_not_the_students(run):
    log, when = ["ID", "Start time", "Completion time", "Email"], datetime.datetime(2027, 1, 4, 9)
    titles = ["2a", "1c Second\xa0", "1b First", "1a", "What is your student ID?"]
    rows = [[n, when, when, "anonymous", *row[::-1], 0] for n, row in enumerate(CLASS, start=1)]
    rows[0][4] = 0.65
    run("mark", as_workbook([[*log, *titles, f"Points - {titles[-1]}"], *rows]))
    assert marks() == EXPECTED
    anonymous = as_workbook([[*log, *titles[:-1], "Who?", "6. I agree"], *rows])
    assert "no column of ids" in run("mark", anonymous, code=1)


def test_who_handed_in_nothing_has_no_mark(run, saved):
    assert "No answers from 2: 0012346, B24-007" in run("mark", saved([HEADINGS, SAKURA, TARO[:1]]))
    assert tab("得点")[1][2:] == [None, 4, None, None, None, None, "未提出"]


def test_strange_ids_are_named_and_the_rest_are_marked(run, saved):
    rows = [
        HEADINGS,
        ["12345", *SAKURA[1:]],
        ["999", "1"],
        ["", "1"],
        ["ｂ２４ー００７ ", *ZOE[1:]],
    ]
    said = run("mark", answers := saved(rows), code=1)
    assert "list.csv:2: The id 12345 is not on the roster. It differs from 0012345 only" in said
    assert "list.csv:3: The id 999 is not on the roster." in said
    assert "list.csv:4: These answers have no id." in said
    assert "No answers from 1: 0012346" in said
    assert "先頭の0だけが違います" in tab("得点")[0][-1]
    assert marks() == {"0012345": None, "0012346": None, "B24-007": 1}
    assert [row[:2] for row in tab("要確認")] == [
        [f"{answers}:{row}", who] for row, who in ((2, "12345"), (3, "999"), (4, None))
    ]


def test_a_resubmission_counts_only_by_the_lecturer_s_rule(run, saved):
    again = [SAKURA[0], "0", *SAKURA[2:]]
    answers = saved([HEADINGS, SAKURA, TARO, again, TARO, ZOE])
    assert f"0012345 has different answers at {answers}:2, {answers}:4 (marks: 4, 3)" in run(
        "mark", answers, code=1
    )
    assert marks() == EXPECTED | {"0012345": None}
    for which, mark in (("first", 4), ("last", 3)):
        run("mark", answers, "--resubmission", which)
        assert marks() == EXPECTED | {"0012345": mark}
    assert tab("得点")[0][-1] == f"2回の提出のうち、{answers}:4を採点しました。"

    rows = [[*HEADINGS, "Email Address"], [*SAKURA, "a@example.com"], [*again, "b@example.com"]]
    MARKS.unlink()
    assert "different e-mail" in run("mark", saved(rows), "--resubmission", "last", code=1)
    assert marks()["0012345"] is None


@pytest.mark.parametrize(
    "spoiled",
    [
        "2月3日",
        "3-Feb",
        "Feb-03",
        "2027/2/3",
        "03.02.2027",
        "#NAME?",
        datetime.date(2027, 2, 3),
        datetime.time(12),
    ],
)
def test_a_fraction_that_became_a_date_is_named(run, spoiled):
    said = run("mark", as_workbook([HEADINGS, [*SAKURA[:-1], spoiled], TARO, ZOE]), code=1)
    assert f"answers.xlsx:2: Box 2a of 0012345 reads “{spoiled}”" in said
    assert tab("得点")[0][2:8] == [None, 4, 1, 1, 1, None]


def test_nothing_becomes_a_formula_a_link_or_a_number(run, saved):
    KEY.write_text(KEY.read_text("utf-8").replace("Zoë Müller", "=1+1"), "utf-8")
    typed = ["{=A1}", "@SUM(A1)", "https://example.com/", "-1/2\x07"]
    run("mark", saved([HEADINGS, [ZOE[0], *typed]]))
    assert [row[1:4:2] for row in tab("解答")] == [["=1+1", t.strip("\x07")] for t in typed]
    with zipfile.ZipFile(MARKS) as parts:
        xml = b"".join(parts.read(name) for name in parts.namelist() if "worksheets" in name)
    assert b"<f" not in xml
    assert b"hyperlink" not in xml
    first = openpyxl.load_workbook(MARKS)["得点"]["A2"]
    assert (first.value, first.number_format) == ("0012345", "@")


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ([HEADINGS[:-1], SAKURA[:-1]], "no column for box 2a"),
        ([[*HEADINGS, "3a"], SAKURA], "no box 3a. Is --key that of another homework?"),
        ([[*HEADINGS, "1a again"], SAKURA], "“1a” and “1a again” are both box 1a"),
        ([HEADINGS, [*SAKURA, "5"]], "list.csv:2: this row has more cells"),
        ([HEADINGS], "has no answers"),
    ],
)
def test_columns_that_do_not_fit_stop_the_marking(run, saved, rows, fault):
    assert fault in run("mark", saved(rows), code=1)
    assert not MARKS.exists()


def test_marking_again_replaces_only_its_own_unedited_marks(run, saved):
    run("mark", saved([HEADINGS, SAKURA]))
    answers = as_workbook([HEADINGS, *CLASS])
    run("mark", answers, "--key", KEY)
    assert marks() == EXPECTED
    assert "will not overwrite" in run("mark", answers, "--out", answers, code=1)
    assert "must end in .xlsx" in run("mark", answers, "--out", KEY, code=1)
    MARKS.write_text("with my own notes")
    assert "will not overwrite" in run("mark", answers, code=1)
    assert MARKS.read_text() == "with my own notes"


def test_a_key_that_cannot_be_used_is_named(run, saved):
    answers, sample = saved([HEADINGS, SAKURA]), json.loads(SAMPLE.read_bytes())
    assert "there is no key in" in run("mark", answers, "--key", "elsewhere", code=1)
    KEY.write_text(json.dumps(sample | {"version": 2}))
    assert "from a later attnbook" in run("mark", answers, code=1)
    without_a_rule = json.dumps(sample).replace('"right"', '"left"')
    for damaged in ("{", "[]", json.dumps(sample | {"sheets": []}), without_a_rule):
        KEY.write_text(damaged)
        assert "is damaged" in run("mark", answers, code=1)
