"""Chapters and figures, as a command names them."""

import pytest

from attnbook.book import LANGUAGES, Book, own_book
from attnbook.site.edition import Edition
from attnbook.site.pages.chapters import chapters_by_language, chosen_chapters, chosen_figures


@pytest.fixture(scope="module")
def edition():
    return Edition(own_book(), "ja")


def test_a_chapter_goes_by_its_name_or_its_number(edition):
    names = ["3", "basics", "２", "03", "basics.md"]
    assert chosen_chapters(edition, names) == ["context-vector", "basics", "attention-formula"]
    assert len(chosen_chapters(edition, [])) == len(edition.chapters) > 10


@pytest.mark.parametrize("name", ["0", "99", "2.4", "glossary", "basic", "", "²x"])
def test_an_unknown_chapter_is_named_beside_the_choices(edition, name):
    with pytest.raises(ValueError, match=f"no chapter {name}; .* 1 basics, 2 attention-formula"):
        chosen_chapters(edition, ["1", name])


def test_a_chapter_of_one_language_is_taken_in_that_one(tmp_path):
    for page, number in (("ja/a", 1), ("en/a", 1), ("ja/補講", 2)):
        (tmp_path / "docs" / page).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / f"docs/{page}.md").write_text(f"---\nchapter: {number}\n---\n", "utf-8")
    editions = [Edition(Book(tmp_path), language) for language in LANGUAGES]
    assert chapters_by_language(editions, ["2"]) == {"ja": ["補講"]}
    assert chapters_by_language(editions, []) == {"ja": ["a", "補講"], "en": ["a"]}
    with pytest.raises(ValueError, match="no chapter 3"):
        chapters_by_language(editions, ["2", "3"])


def test_a_figure_goes_by_its_id_its_number_or_its_chapter(edition):
    assert chosen_figures(edition, ["2.4", "２．１", "hull"]) == ["formula-steps", "lookup", "hull"]
    assert chosen_figures(edition, ["1", "basics"]) == ["dot-product", "sigmoid-softmax"]
    assert chosen_figures(edition, ["3.10"]) != chosen_figures(edition, ["3.1"])
    assert chosen_figures(edition, []) == [*own_book().figure_scripts()]


def test_an_id_comes_before_a_chapter_of_the_same_name(edition):
    assert chosen_figures(edition, ["next-token"]) == ["next-token"]
    assert len(chosen_figures(edition, ["8"])) > 1


@pytest.mark.parametrize(
    ("name", "advice"),
    [("1.9", "basics has 1.1 dot-product, 1.2 sigmoid-softmax"), ("hul", "choose from .*hull")],
)
def test_an_unknown_figure_is_named_beside_the_choices(edition, name, advice):
    with pytest.raises(ValueError, match=f"no figure {name}; .*{advice}"):
        chosen_figures(edition, [name])
