import inspect
import json
import re

import markdown
import pytest
from bs4 import BeautifulSoup

from attnbook.maths import attend
from attnbook.practice import kinds
from attnbook.site.markdown.embeds import Embeds


@pytest.fixture
def samples(tmp_path):
    (folder := tmp_path / "docs/samples").mkdir(parents=True)
    return folder


def convert(text, samples):
    faults = []
    embeds = Embeds(samples, lambda snippet, message: faults.append(message), "en")
    return BeautifulSoup(markdown.markdown(text, extensions=[embeds]), "html.parser"), faults


def test_a_picture_is_what_its_sample_draws_now(samples):
    pictures = []
    for weights in ([1, 0], [0, 1]):
        code = f"from attnbook.plot import token_arcs\ntoken_arcs([1, 2], {weights}, 0)"
        (samples / "drawn.py").write_text(code)
        page, faults = convert('![A "table".](picture:drawn)', samples)
        assert faults == []
        assert page.find(role="img")["aria-label"] == 'A "table".'
        pictures.append(str(page.svg))
    assert pictures[0] != pictures[1]
    assert "var(--fig-heat)" in pictures[0]
    assert not re.search(r": #[0-9a-f]{6}", pictures[0])  # which would not follow the dark scheme
    assert all(element["id"].startswith("drawn-") for element in page.select("[id]"))


def test_a_picture_that_cannot_be_recoloured_is_drawn_for_each_scheme(samples):
    code = "from attnbook.plot import heatmap\nheatmap([[0.3, 0.7]]).plot(9, 9, 'o', c='#123456')"
    (samples / "shaded.py").write_text(code)
    page, _ = convert("![A table.](picture:shaded)", samples)
    light, dark = page.svg.find_all("g", recursive=False)
    assert ("if-light" in light["style"], "if-dark" in dark["style"]) == (True, True)
    assert "var(--fig-ink)" in str(dark)
    ids = [element["id"] for element in page.select("[id]")]
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize(("code", "fault"), [("1 / 0", "ZeroDivisionError"), ("", "no figure")])
def test_a_sample_that_gives_no_picture_is_a_fault(samples, code, fault):
    (samples / "broken.py").write_text(code)
    assert fault in convert("![Nothing.](picture:broken)", samples)[1][0]


@pytest.mark.parametrize("text", ["![](picture:a)", "![Alt.](sample:a)"])
def test_alt_text_goes_with_a_picture_alone(samples, text):
    assert "needs alt text" in convert(text, samples)[1][0]


def test_a_function_is_shown_as_it_stands_in_the_package(samples):
    page, faults = convert("![](code:attnbook.maths.attend)", samples)
    assert (page.code.text.strip(), faults) == (inspect.getsource(attend).strip(), [])
    assert "there is no function" in convert("![](code:attnbook.maths.hardmax)", samples)[1][0]


def test_practice_is_the_first_problem_of_the_chapter_with_a_choice_of_its_kinds(samples):
    page, faults = convert("![](practice:translation)", samples)
    first, *_ = found = kinds("translation")
    assert faults == []
    assert [option["value"] for option in page("option")] == ["", *(kind.name for kind in found)]
    rules = [json.loads(field["data-rule"]) for field in page("input")]
    assert rules == [field.rule for field in first.published[0].fields]
    assert page.select(".practice > details.answer .formula math")
    assert "$" not in str(page)


def test_practice_of_a_chapter_with_no_kinds_says_where_they_go(samples):
    _, [fault] = convert("![](practice:bent-coins)", samples)
    assert "practice/chapters/bent_coins.py" in fault
