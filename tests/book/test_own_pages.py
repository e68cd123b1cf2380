"""The book's own pages keep every rule. A page that a teacher adds need not."""

from pathlib import PurePosixPath

import pytest

from attnbook.book import Book
from attnbook.prose import Kind
from attnbook.prose.pages import ONE_LANGUAGE, UNTIED_NUMBERS, Pages

OWN = {
    *("basics", "attention-formula", "context-vector", "learning-qkv", "translation"),
    *("transformer-block", "real-models", "next-token", "in-context", "long-context"),
    *("training-a-model", "context-vector-by-hand", "attention-from-scratch"),
    *("kv-cache-from-scratch", "tiny-gpt-from-scratch", "index", "lab", "chat-lab", "questions"),
    *("teaching", "toolkit", "api", "figures", "glossary", "references"),
}


def freed(pages):
    return [
        str(page.fault(0, f"the book's own pages may not say `{setting}`", Kind.SYNTAX))
        for page in pages
        for setting in (ONE_LANGUAGE, UNTIED_NUMBERS)
        if PurePosixPath(page.name).stem in OWN and page.says(setting)
    ]


def test_no_page_of_the_book_is_freed_from_a_rule(real_pages):
    if faults := freed(real_pages):
        pytest.fail("\n".join(faults), pytrace=False)


def test_one_that_is_would_be_found_and_a_teachers_would_not(tmp_path):
    (folder := tmp_path / "docs/ja").mkdir(parents=True)
    for name in ("basics", "notice"):
        (folder / f"{name}.md").write_text("---\none_language: true\nuntied_numbers: true\n---\n")
    assert [fault.partition(":")[0] for fault in freed(Pages(Book(tmp_path)))] == [
        "docs/ja/basics.md"
    ] * 2
