"""Chapters and figures, as a command names them."""

import pytest

from attnbook.book import own_book
from attnbook.site.edition import Edition
from attnbook.site.pages.chapters import chosen_chapters, chosen_figures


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
