"""Each check on the pages can fail: here it meets a page with just that fault."""

import random

import pytest

from browser.audits import (
    faults_in_every_view,
    inaccessible,
    layout_shift,
    misplaced_formulas,
    overweight,
    scroll_to_end,
    settle,
)
from browser.server import serving

pytestmark = pytest.mark.browser

PAGE = """<!doctype html><html lang="en"><title>Test</title><link rel="icon" href="data:,">
<style>html { overflow-x: hidden; background: white }</style><main><p>Some text</p>%s</main>"""


@pytest.fixture
def page_with(open_page, tmp_path):
    with serving(tmp_path) as address:

        def page_with(markup):
            (tmp_path / "index.html").write_text(PAGE % markup)
            return open_page(address)

        yield page_with


def test_a_sound_page_passes(page_with):
    page = page_with("")
    assert page.traffic.faults + overweight(page, 1000) + faults_in_every_view(page) == []


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ('<img src="missing.png" alt="">', "failed: "),
        ("<script>console.error('oops')</script>", "console: oops"),
        ("<script>throw new Error('oops')</script>", "uncaught: oops"),
    ],
)
def test_errors_are_caught(page_with, markup, fault):
    assert any(found.startswith(fault) for found in page_with(markup).traffic.faults)


def test_another_host_is_caught(page_with, tmp_path):
    (tmp_path / "library.js").write_text("")
    with serving(tmp_path) as elsewhere:
        page = page_with(f'<script src="{elsewhere}library.js"></script>')
    assert f"another host: {elsewhere}library.js" in page.traffic.faults


def test_weight_counts_what_loads_on_scrolling(page_with, tmp_path):
    noise = random.Random(0).randbytes(30_000).hex()
    (tmp_path / "big.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" id="{noise}"/>')
    page = page_with('<p style="height: 9000px"></p><img src="big.svg" loading="lazy" alt="">')
    assert overweight(page, 20_000) == []
    scroll_to_end(page)
    assert overweight(page, 20_000)
    assert overweight(page, 50_000) == []  # 60,000 bytes before compression


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            '<p style="width: 400px">Wide</p>',
            ["360 px, light: scrolls sideways", "360 px, dark: scrolls sideways"],
        ),
        ('<img src="data:,">', ["1280 px, light: image-alt", "360 px, light: image-alt"]),
        (
            "<style>@media (prefers-color-scheme: dark) { i { color: #ccc } }</style>"
            "<details><summary>Answer</summary><i>Faint</i></details>",
            ["1280 px, dark: color-contrast", "360 px, dark: color-contrast"],
        ),
        (
            "<style>button { all: unset; display: block; width: 9px; height: 9px }</style>"
            + '<button aria-label="Tiny"></button>' * 2,
            ["1280 px, light: target-size", "360 px, light: target-size"],
        ),
    ],
)
def test_a_fault_is_caught_in_the_views_that_have_it(page_with, markup, expected):
    faults = faults_in_every_view(page_with(markup))
    assert len(faults) == len(expected), faults
    assert all(map(str.startswith, faults, expected)), faults


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("margin-inline: 200px auto", "x is off centre"),
        ("margin-inline: auto", None),
        ("margin-left: 1500px", "x scrolls needlessly"),
    ],
)
def test_a_misplaced_formula_is_caught(page_with, style, fault):
    math = f'<math display="block" style="width: max-content; {style}"><mi>x</mi></math>'
    page = page_with(f'<div class="formula" style="overflow: auto">{math}</div>')
    assert misplaced_formulas(page) == ([fault] if fault else [])


def test_a_layout_shift_is_caught(page_with):
    page = page_with("<p>Pushed down</p>" * 20)
    settle(page)
    assert layout_shift(page) == []
    page.evaluate("document.querySelector('p').style.height = '300px'")
    settle(page)
    assert layout_shift(page)


@pytest.mark.parametrize(
    "odd",
    [
        '<p style="color: #ccc">Faint</p>',
        '<div style="background: #222"><p>Dark on dark</p></div>',
        '<p style="opacity: 0.2">Faded</p>',
        "<math>" + "<mi>ab</mi>" * 3 + '<mrow style="color: #ccc"><mi>ab</mi></mrow></math>',
        "<style>p:nth-of-type(21) { color: #ccc }</style>",
        '<div style="color: #ccc">' + "<p hidden>No</p><p>+</p>" * 2 + "<p>Faint</p></div>",
    ],
)
def test_one_faint_text_among_many_is_caught(page_with, odd):
    page = page_with("<p>Plain</p>" * 10 + odd + "<p>Plain</p>" * 20)
    assert inaccessible(page, ["color-contrast"])
