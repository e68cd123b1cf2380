"""Class lists as offices and spreadsheets save them."""

import openpyxl
import pytest

from attnbook.course.homework.roster import Student, read_roster

CLASS = [Student("0012345", "髙橋　さくら"), Student("B24-007", "山﨑 太郎")]
ROWS = "0012345,髙橋　さくら\n{}B24-007,山﨑 太郎\n"
PLAIN = "学籍番号,氏名\n" + ROWS.format("")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(saved, encoding, newline):
    assert read_roster(saved(PLAIN.replace("\n", newline), encoding=encoding)) == CLASS


@pytest.mark.parametrize(
    "text",
    [
        "2027年度 履修者名簿（学籍番号順）,\n,\n" + PLAIN + ",\n\n",
        "学籍番号,氏　名\n" + ROWS.format(",\n学籍番号,氏　名\n") + "合計,2名\n",
        "Student ID,Full name\n" + ROWS.format("") + "Total,2\n",
        "id,name\n" + ROWS.format("") + "2名\n※1月4日現在\n",
        PLAIN.replace(",", ";"),
        PLAIN.replace(",", "\t"),
        PLAIN.replace(",", " , "),
        PLAIN.replace("0012345", '"=""0012345"""'),
        PLAIN.replace("0012345", "００１２３４５"),
        "No,ID,氏名（カナ）,氏名,学生番号\n"
        "1,a,タ,髙橋　さくら,0012345\n2,b,ヤ,山﨑 太郎,B24-007\n以上\n",
    ],
)
def test_layouts(saved, text):
    assert read_roster(saved(text)) == CLASS


def test_names_may_be_in_two_columns_or_none(saved):
    moodle = "First name,Last name,ID number\nZoë,Müller,7\n"
    assert read_roster(saved(moodle)) == [Student("7", "Zoë Müller")]
    assert read_roster(saved("学籍番号\n07\n7\n")) == [Student("07", ""), Student("7", "")]


def test_an_id_is_not_taken_for_a_total_nor_a_total_for_an_id(saved):
    assert len(read_roster(saved("id,name\n計21-001,a\nTOTAL-1,b\n計 2名,\n"))) == 2
    assert read_roster(saved("No,id\n1,7\nTotal,1\n")) == [Student("7", "")]


def test_a_workbook_gives_ids_as_it_shows_them(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["A cover"])
    sheet = book.create_sheet("1組")
    for row in (["学籍番号", "氏名"], [12345, CLASS[0].name], ["B24-007", CLASS[1].name]):
        sheet.append(row)
    sheet["A2"].value, sheet["A2"].data_type = "1.2345E4", "n"  # as Google Sheets writes a number
    sheet["A2"].number_format = "0000000"
    book.save(path := tmp_path / "list.xlsx")
    assert read_roster(path) == CLASS
    book.copy_worksheet(sheet).title = "2組"
    book.save(path)
    with pytest.raises(ValueError, match="a list on each of 1組, 2組"):
        read_roster(path)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (PLAIN + "ｂ２４－００７,別人\n", "list.csv:4: the id b24-007 is also in row 3"),
        (PLAIN + ",別人\n", "list.csv:4: this student has no id"),
        (PLAIN + "2.02701E+11,別人\n", "list.csv:4: a spreadsheet has shortened"),
        (PLAIN + "未定,別人\n", "list.csv:4: “未定” is not an id"),
        (PLAIN + "Printed on 4 January\n", "list.csv:4: “Printed on 4 January” is not an id"),
        (PLAIN.replace("髙", '"髙'), "list.csv:2: a quotation mark is amiss"),
        (ROWS.format(""), "no column of ids"),
        ("", "no column of ids"),
        ("学籍番号,氏名\n", "lists no students"),
        ("学籍番号,学生番号\n1,2\n", "could each be the id"),
        ("id\n" + "1\n" * 30, "and 9 more"),
    ],
)
def test_faults_are_named(saved, text, fault):
    with pytest.raises(ValueError, match=fault):
        read_roster(saved(text))


def test_files_of_other_kinds_are_named(saved):
    with pytest.raises(ValueError, match="not UTF-8 or Shift JIS"):
        read_roster(saved("id,name\n1,José\n", encoding="cp1252"))
    with pytest.raises(ValueError, match="not UTF-8 or Shift JIS"):
        read_roster(saved("Student ID,Name\n1,Ann\n", encoding="utf-16"))
    with pytest.raises(ValueError, match="unpack it first"):
        read_roster(saved(PLAIN, "list.csv.zip"))
    with pytest.raises(ValueError, match="not a workbook"):
        read_roster(saved(PLAIN, "list.xlsx"))
