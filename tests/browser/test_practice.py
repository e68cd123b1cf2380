"""The problem at a chapter's end, as a reader uses it."""

import json

import pytest
from fontTools.ttLib import TTFont
from typed_answers import CASES

from attnbook.book import LANGUAGES
from attnbook.practice import judge, kinds
from attnbook.site.markdown.font import formula_characters
from browser import tabs
from browser.audits import inaccessible

pytestmark = pytest.mark.browser
visit = tabs.visit

FIRST, SECOND, THIRD = kinds("basics")
PAGE = "en/basics/#practice"
STATE = """() => {
    const all = (selector) => [...document.querySelectorAll(`.practice ${selector}`)];
    return {
        title: all("strong")[0].textContent,
        rules: all("input").map((input) => JSON.parse(input.dataset.rule)),
        typed: all("input").map((input) => input.value),
        outcomes: all(".field").map((field) => field.dataset.outcome ?? null),
        chosen: all("select")[0].value,
        open: all("details")[0].open,
    };
}"""
JUDGE = """async (cases) => {
    const { judge } = await import(new URL("../assets/practice/judging.js", location));
    return cases.map(([typed, rule]) => judge(typed, rule)).map((v) => [v.outcome, v.slip]);
}"""
# By how much each problem, with its solution, is wider than its box.
OVERFLOW = """(problems) => {
    const box = document.querySelector(".practice");
    box.innerHTML = problems
        .map(([question, steps]) => `${question}<details class="answer" open>${steps}</details>`)
        .join("");
    return [...box.querySelectorAll("p, .table, .formula, .field")]
        .filter((part) => part.scrollWidth > part.clientWidth + 1)
        .map((part) => part.textContent);
}"""


def state(page):
    return page.evaluate(STATE)


def problem_shown(page, kind, language="en"):
    """Waits for a problem of this kind, and gives Python's own."""
    title = "(title) => document.querySelector('.question strong').textContent.startsWith(title)"
    page.wait_for_function(title, arg=kind.title[language])
    rules = state(page)["rules"]
    [problem] = (p for p in kind.published if [field.rule for field in p.fields] == rules)
    return problem


def answer(page, field, typed, outcome):
    page.fill(f"#practice-{field.name}", typed)
    page.focus(f"#practice-{field.name}")
    page.keyboard.press("Enter")
    page.wait_for_selector(f"[data-outcome={outcome}] #practice-{field.name}")
    return page.text_content(f"#practice-{field.name}-verdict")


def published(site, language, kind):
    return json.loads((site / language / f"assets/practice/{kind.name}.json").read_text("utf-8"))


def test_a_reader_is_marked_gets_another_and_finds_it_again(browse, host):
    page = browse(PAGE, width=360)
    assert not [path for path in host.requests if "/assets/practice/" in path]
    product, cosine = problem_shown(page, FIRST).fields
    page.click(".practice form button")
    page.wait_for_selector("[data-outcome=blank]")
    assert answer(page, product, product.shown, "right") == "Right."
    assert state(page)["outcomes"] == ["right", None]
    assert page.evaluate("document.activeElement.id") == "practice-cosine"
    for slip, value in cosine.slips.items():
        assert answer(page, cosine, f"{value:.2f}", "slip").startswith(slip.name.en)
    assert "Type one number" in answer(page, cosine, "<b>", "unreadable")
    page.fill("#practice-cosine", "9")
    assert state(page)["outcomes"] == ["right", None]
    answer(page, cosine, "9", "wrong")

    page.click(".practice summary")
    page.click(".practice .another")
    share, _ = problem_shown(page, SECOND).fields
    assert state(page).items() >= {"typed": ["", ""], "open": False}.items()
    assert page.evaluate("document.activeElement.className") == "question"
    answer(page, share, share.shown, "right")
    page.fill("#practice-doubled", "0.")
    page.click(".practice summary")
    left = state(page)
    browse("en/references/").go_back()
    problem_shown(page, SECOND)
    assert state(page) == left
    page.click(".other-language")
    page.wait_for_function("() => document.documentElement.lang === 'ja'")
    problem_shown(page, SECOND, "ja")
    assert state(page) | {"title": ""} == left | {"title": ""}

    # The browser reads every answer as Python does, and also at the ends of each interval.
    cases = [[typed, rule] for typed, rule, _ in CASES]
    for rule in (field.rule for kind in kinds() for field in kind.published[0].fields):
        ends = [end for interval in (rule["right"], *rule["slips"].values()) for end in interval]
        cases += [[f"{end + step:.4f}", rule] for end in ends for step in (-1e-4, 0, 1e-4)]
    assert page.evaluate(JUDGE, cases) == [[*judge(*case)] for case in cases]


def test_a_lost_connection_is_told_and_loses_nothing(browse, host):
    page = browse(PAGE)
    product, _ = FIRST.published[0].fields
    host.cut("*/practice/*")
    page.fill("#practice-dot", product.shown)
    page.click(".practice form button")
    page.wait_for_selector(".practice [data-load=failed]")
    host.mend()
    page.click(".practice .retry")
    page.wait_for_selector("[data-outcome=right]")
    host.cut("*.json")
    page.select_option(".practice select", THIRD.name)
    page.wait_for_selector(".practice [data-load=failed]")
    assert state(page)["outcomes"] == ["right", None]
    host.mend()
    page.click(".practice .retry")
    problem_shown(page, THIRD)
    assert page.text_content(".practice [role=status]") == ""


@pytest.mark.parametrize("engine", ["chromium"])
def test_if_its_script_never_comes_no_dead_control_is_left(browse, host):
    host.cut("*/scripts/practice.js")
    page = browse(PAGE)
    page.wait_for_selector(".practice form", state="hidden")
    assert page.is_visible(".practice .question")


def test_on_a_phone_it_has_a_minus_is_accessible_and_repeats_nothing(visit):
    page = visit("ja/basics/#practice", width=360, has_touch=True, color_scheme="dark")
    product, cosine = FIRST.published[0].fields
    page.fill("#practice-dot", "３")
    for expected in ("-３", "３"):
        page.tap(".practice .sign")
        page.wait_for_function("(x) => document.activeElement.value === x", arg=expected)
    answer(page, product, product.shown, "right")
    answer(page, cosine, f"{next(iter(cosine.slips.values())):.2f}", "slip")
    page.evaluate(
        "document.querySelector('article').replaceChildren(document.querySelector('.practice'))"
    )
    assert inaccessible(page) == []
    page.select_option(".practice select", THIRD.name)
    seen = {problem_shown(page, THIRD, "ja").fingerprint}
    for _ in THIRD.published[1:]:
        page.locator(".question").evaluate("(old) => old.classList.add('old')")
        page.locator(".practice .another").dispatch_event("click")
        page.wait_for_selector(".question:not(.old)")
        seen.add(problem_shown(page, THIRD, "ja").fingerprint)
    assert len(seen) == len(THIRD.published)


def test_without_scripts_and_on_paper_it_is_an_exercise(visit):
    page = visit(PAGE, java_script_enabled=False)
    controls = page.locator(".practice :is(input, button, select):visible")
    assert controls.count() == 0
    assert "Type" not in page.inner_text("#practice + p")
    page.click(".practice summary")
    assert page.is_visible(".practice details .formula")
    page = visit(PAGE)
    controls = page.locator(".practice :is(input, button, select):visible")
    assert controls.count() > 0
    page.emulate_media(media="print")
    assert controls.count() == 0
    assert page.is_visible(".practice table")
    assert not page.is_visible(".practice summary")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_problem_has_its_glyphs_and_fits_a_phone(visit, built_site, language):
    problems = [problem for kind in kinds() for problem in published(built_site, language, kind)]
    font = TTFont(built_site / language / "assets/maths/maths.woff2").getBestCmap()
    assert formula_characters("".join(map("".join, problems))) <= {*map(chr, font)}
    page = visit(f"{language}/basics/", width=360, has_touch=True)
    page.evaluate("document.fonts.ready")
    too_wide = ['<p style="white-space: pre">' + "wide " * 40 + "</p>", ""]
    assert page.evaluate(OVERFLOW, [*problems[::3], too_wide]) == ["wide " * 40]
