"""A page that says that it has one language, or numbers that need no tie."""

import json

import pytest

from attnbook.book import figure_languages
from attnbook.prose import accept_translations, check_book, check_notebook_outputs

BOTH = "one_language: true\nuntied_numbers: true"
NOTICE = """\
# 期末試験のお知らせ

試験は2月15日、301号室です。配点は六十点で、制限時間は去年の3倍です。

## 座席

| 列 | 人数 |
|---|---|
| 前 | 8 |

![座席の図](figure:seats)
301号室の座席です。

![](sample:points)
"""


def faults(book):
    return [str(fault) for fault in check_book(book)]


@pytest.fixture
def notice(book):
    book.write("figures/seats.py", 'LABELS = {"ja": {"title": "301号室"}}')
    book.write("docs/samples/points.py", "print(60)  # 合格は36点")

    def write(settings):
        book.write("docs/ja/notice.md", f"---\n{settings}\n---\n{NOTICE}")
        return faults(book)

    return write


def test_each_fault_of_a_notice_names_the_setting_that_ends_it(notice):
    found = [fault for fault in notice("description: 試験") if fault.startswith("docs/ja/")]
    languages = [fault for fault in found if "`one_language: true` in the front matter" in fault]
    numbers = [fault for fault in found if "`untied_numbers: true` in the front matter" in fault]
    assert (len(languages), len(numbers), len(found)) == (3, 7, 10)
    assert set(notice("untied_numbers: true")) == set(languages)
    assert [f for f in notice("one_language: true") if f.startswith("docs/ja/")] == numbers
    assert notice(BOTH) == []


def test_a_notice_as_notepad_saves_it_passes(book, notice):
    notice(BOTH)
    path = book.docs / "ja/notice.md"
    path.write_text(path.read_text("utf-8").replace("301", "３０１"), "utf-8-sig", newline="\r\n")
    assert faults(book) == []


def test_a_tie_that_is_written_is_still_checked(book):
    book.write("docs/ja/a.md", f"---\n{BOTH}\n---\n# 題\n\n15と0.9<!-- =demo.weights[0] -->")
    [fault] = faults(book)
    assert "written 0.9" in fault


def test_what_another_page_shows_too_keeps_the_rules(book, notice):
    book.page("![a](figure:seats)\nb\n\n![](sample:points)<!-- prints: 60 -->")
    accept_translations(book)
    assert notice(BOTH) == [
        'docs/en/page.md:3: figures/seats.py needs "en" in LABELS, to be shown here',
        "docs/samples/points.py:1: the sample has 36 in a comment, but not in its code or output",
        "figures/seats.py:1: 301 is typed into a label: format it from an example",
    ]


@pytest.mark.parametrize("value", ['"true"', "ja", "はい", "1", ""])
def test_a_setting_that_is_not_true_or_false_is_named(notice, value):
    fault = "docs/ja/notice.md:3: `one_language` must be true or false, with no quotes"
    assert fault in notice(f"untied_numbers: true\none_language: {value}")


def test_a_page_with_a_twin_cannot_have_one_language(book, notice):
    book.write("docs/en/notice.md", "# T {#top}")
    assert any("but docs/en/notice.md exists" in fault for fault in notice(BOTH))


def test_accepting_a_notice_records_nothing_and_leaves_other_pages_pending(book, notice):
    notice(BOTH)
    book.page("一", "one")
    assert accept_translations(book, ["docs/ja/notice.md"]) == []
    assert accept_translations(book) == ["page"]


def test_a_notebook_says_so_in_its_metadata(book):
    path = book.notebook("ja", ("markdown", "301号室"), ("code", "print(60)  # 36点"))
    found = [*faults(book), *map(str, check_notebook_outputs(book, path, ["60"]))]
    assert sum("true` in the notebook's metadata" in fault for fault in found) == 3
    settings = {"metadata": {"one_language": True, "untied_numbers": True}}
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | settings))
    assert [*faults(book), *check_notebook_outputs(book, path, ["60"])] == []


@pytest.mark.parametrize(
    ("script", "languages"),
    [
        ('LABELS = {"en": {}, "ja": {}}', ["ja", "en"]),
        ('LABELS = {"en": {"ja": 1}}', ["en"]),
        ('LABELS = {"ja": {}, **others}', ["ja", "en"]),
        ("from _shared import LABELS", ["ja", "en"]),
        ("LABELS = {", ["ja", "en"]),
    ],
)
def test_a_figure_has_the_languages_of_its_labels(book, script, languages):
    assert figure_languages(book.write("figures/a.py", script)) == languages
