"""The figures that respond: by mouse, touch and keyboard, and with Python's numbers."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from matplotlib.path import Path as Outline
from matplotlib.transforms import Affine2D
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from attnbook import maths
from attnbook.book import LANGUAGES, own_book
from attnbook.examples import context_vector
from attnbook.plot.live import filled
from attnbook.plot.render.recorder import Paint, Shape
from attnbook.plot.render.svg import element
from attnbook.plot.text import vector
from browser import tabs

pytestmark = pytest.mark.browser
visit = tabs.visit

BOOK = own_book()
CONTROLLED = [
    name
    for name, script in BOOK.figure_scripts().items()
    if re.search(r"sheet\.(picker|slider|inputs)\(", script.read_text("utf-8"))
]
PAGES = [  # each that has such a figure, by its address
    "" if page.stem == "index" else f"{page.stem}/"
    for page in BOOK.pages("en")
    if any(f"](figure:{name})" in page.read_text("utf-8") for name in CONTROLLED)
]
CHAPTER = "en/context-vector/"
# A slider that is short, or controls that are not on the screen with the whole of each panel.
CRAMPED = """() => [...document.querySelectorAll("figure:has(.controls input)")].flatMap(f => {
    const box = (element) => element.getBoundingClientRect();
    const short = [...f.querySelectorAll("[type=range]")].filter(s => box(s).width < 190);
    const apart = [...f.querySelectorAll(".panel")].filter(panel => {
        scrollBy({ top: box(panel).top - 56, behavior: "instant" });
        const form = box(f.querySelector(".controls"));
        return form.bottom > innerHeight + 1 || form.top < box(panel).bottom;
    });
    return [...short.map(() => f.id + " short"), ...apart.map(() => f.id + " apart")];
})"""
TAPS = Path(__file__).with_name("taps.js").read_text("utf-8")
WRONG_TAPS = """async ([source, selector]) => {
    const { wrongTaps } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    return [...document.querySelectorAll(selector)].map(wrongTaps);
}"""
# Each figure's marks: their text and place. As text, which Playwright passes on far faster.
DRAWINGS = """() => JSON.stringify([...document.querySelectorAll("figure:has(.controls)")].map(
    figure => [...figure.querySelectorAll(".panel > svg > *")].map(mark => {
        const [box, frame] = [mark, mark.parentNode].map(e => e.getBoundingClientRect());
        return [mark.textContent, box.x - frame.x, box.y - frame.y, box.width, box.height];
    })))"""
# Focuses the figure's last control, and returns a key that will move it.
FOCUS = """(id) => {
    const kinds = "[type=range], [type=radio]:checked, .handle[aria-label]";
    const control = [...document.getElementById(id).querySelectorAll(kinds)].at(-1);
    control.focus({ preventScroll: true });
    return control.value === control.min ? "ArrowRight" : "ArrowLeft";
}"""
EACH = "(read) => [...document.querySelectorAll('figure:has(.controls)')].map(eval(read))"
WORDS = "f => [...f.querySelectorAll('.panel text')].map(text => text.textContent)"
UNSCRIPTED = """async (names) => {
    const sent = new DOMParser().parseFromString(await (await fetch(".")).text(), "text/html");
    return names.map((name) => [...sent.querySelectorAll(`#${name} svg text`)]
        .map((text) => text.textContent));
}"""


def words_of(figure):
    return figure.locator("svg text").all_text_contents()


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)
    moves = [("Move", [point]) for point in np.linspace(start, end, 9)[1:].tolist()]
    for kind, points in (("Start", [start]), *moves, ("End", [])):
        at = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at})


def same(a, b):
    texts_agree = [mark[0] for mark in a] == [mark[0] for mark in b]
    return texts_agree and np.allclose([m[1:] for m in a], [m[1:] for m in b], atol=0.5)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("path", PAGES)
def test_each_answers_the_keyboard_and_taps_resets_and_fits_a_phone(visit, language, path):
    page = visit(f"{language}/{path}", width=360, height=1600)
    names, start = page.evaluate(EACH, "f => f.id"), json.loads(page.evaluate(DRAWINGS))
    assert page.evaluate(EACH, WORDS) == page.evaluate(UNSCRIPTED, names) != []

    for name in names:
        page.keyboard.press(page.evaluate(FOCUS, name))
    page.wait_for_function("!document.querySelector('figure > .status:empty')")
    said = page.evaluate(EACH, "f => f.querySelector('.status').textContent")
    phrases = [phrase for sentence in said for phrase in sentence.split("; ")]
    assert [phrase for phrase in phrases if not re.search(r"[^\W\d]|[=≈]", phrase)] == []
    assert not any(map(same, json.loads(page.evaluate(DRAWINGS)), start))
    for name in names:
        page.evaluate(f"document.querySelector('#{name} [type=reset]').focus()")
        page.keyboard.press("Enter")
    assert all(map(same, json.loads(page.evaluate(DRAWINGS)), start))

    for taps in page.evaluate(WRONG_TAPS, [TAPS, "figure:has([name=state])"]):
        assert taps["faults"] == []
        assert taps["others"]
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate(CRAMPED) == []


def test_without_scripts_the_pictures_show_and_no_control_does(visit):
    page = visit(CHAPTER, java_script_enabled=False)
    assert page.locator("figure :is([type=range], [type=radio], .handle)").count() > 20
    assert page.locator("figure :is(.controls, .handle):visible").count() == 0
    assert page.locator(".panel:visible").count() == page.locator(".panel").count()


def test_wrong_tap_targets_are_found(visit):
    page = visit(CHAPTER, width=360, height=1600)
    # A copy of the figure, woken with other targets.
    rewire = """async ([id, change]) => {
        const script = document.querySelector("script[src$='figures/figures.js']").src;
        const { mountChoice } = await import(new URL("choice.js", script).href);
        const old = document.getElementById(id);
        old.dataset.sent ??= old.querySelector("script").textContent;
        const [figure, { choice }] = [old.cloneNode(true), JSON.parse(old.dataset.sent)];
        const claim = () => (figure.querySelector("script").text = JSON.stringify({ choice }));
        old.replaceWith(figure);
        claim();
        eval(change);
        mountChoice(figure, choice, { say() {} });
    }"""
    for change, fault in [
        ("choice.spots[0].pop(); claim()", 'not leave "barks"'),  # a dead word
        ("choice.spots[1].pop(); claim()", 'not leave "barks"'),  # a dead star
        ("choice.spots[0][0][0] = 1; claim()", 'not leave "Ken\'s"'),  # another's word
        ("choice.spots[0].push([1, 0, 0, 288, 30])", "not leave"),  # the title
        ("choice.spots[1].push([1, 0, 0, 288, 70]); claim()", '"dog" picks "old"'),
    ]:
        page.evaluate(rewire, ["fig-self-attention", change])
        [taps] = page.evaluate(WRONG_TAPS, [TAPS, "#fig-self-attention"])
        assert fault in " ".join(taps["faults"]), change


def test_the_browsers_arithmetic_is_pythons(visit):
    page, rng = visit("en/references/"), np.random.default_rng(0)
    script = page.locator("script[src$='figures.js']").evaluate("script => script.src")
    call = "([url, name, args]) => import(url).then(module => module[name](...JSON.parse(args)))"

    def run(name, *args, module="arithmetic.js"):
        text = json.dumps(args, default=np.ndarray.tolist)
        return page.evaluate(call, [script.replace("figures.js", module), name, text])

    for size in (0.1, 1, 1e4):
        for scaled in (False, True):
            q, k, v = rng.normal(size=3) * size, rng.normal(size=(7, 3)), rng.normal(size=(7, 2))
            inputs = {"query": q, "keys": k, "values": v, "scaled": scaled}
            got = run("default", inputs, module="computations/attend.js")
            for step, expected in maths.attention(q, k, v, scaled=scaled)._asdict().items():
                assert_allclose(got[step], expected, atol=1e-9)
            assert sorted(run("outline", v)) == sorted(maths.hull_outline(v).tolist())
    assert run("reweigh", [0.5, 0.3, 0.2], 0, 0.9) == [0.9, 0.06, 0.04]
    assert run("reweigh", [1, 0, 0], 0, 0.4) == [0.4, 0.3, 0.3]
    assert run("reweigh", [0.5, 0.3, 0.2], 1, 0.8, [0]) == [0.2, 0.8, 0]


def test_the_browser_prints_every_number_as_python_does(browse):
    halves = np.arange(-2000, 2001, 5) / 2000
    noisy = [*halves, *np.nextafter(halves, 0), *(7.3 * halves), 1.005, 12.5, 100_000.125]
    cases = [
        ["a = {} {}", [value, other], digits]
        for value in noisy
        for other, digits in ((1 / 3, 0), (1 / 3, 1), (1 / 3, 2), (1 / 3, 3), (0.5, 1), (0.5, 2))
    ]
    shown = browse("").evaluate(
        """async (cases) => {
            const { filled } = await import(new URL("en/assets/figures/marks.js", location).href);
            return JSON.parse(cases).map((each) => filled(...each)).join(";");
        }""",
        json.dumps(cases),
    )
    assert shown.split(";") == [filled(*case) for case in cases]


def test_the_star_cannot_be_made_to_leave_the_hull(visit):
    page, rng = visit(CHAPTER), np.random.default_rng(1)
    figure, seen = page.locator("#fig-hull"), set()
    for _ in range(12):
        x, y = centre(figure.locator(".handle").nth(int(rng.integers(4))))
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + rng.uniform(-250, 250), y + rng.uniform(-150, 150))
        page.mouse.up()
        weight = rng.choice(["0", "1", "0.37", "0.99"])
        figure.locator("[type=range]").nth(int(rng.integers(4))).fill(str(weight))
        marks = figure.evaluate(
            """figure => ["value", "context"].map(role =>
                [...figure.querySelector("svg").children]
                .filter(mark => mark.matches(`path[style^="fill:var(--fig-${role})"]`))
                .filter(path => !path.style.fillOpacity)
                .map(path => path.getBoundingClientRect())
                .map(box => [box.x + box.width / 2, box.y + box.height / 2]))"""
        )
        values, [star] = marks
        assert len(values) == 4
        assert maths.hull_distance(star, values) < 1.5  # px: a star's centre is off its box's
        seen.add(tuple(star))
    assert len(seen) > 8


def test_a_finger_drags_the_query_and_the_page_stays_put(visit):
    page = visit(CHAPTER, width=360, has_touch=True)
    figure, example = page.locator("#fig-queries"), context_vector.queries()
    x, y = centre(handle := figure.locator(".handle").first)
    drag = json.loads(handle.get_attribute("data-drag"))
    unit = drag["frame"][0] * figure.locator("svg").first.bounding_box()["width"] / 288
    dx, dy = (example.queries[1] - example.free_query) * unit
    scrolled = page.evaluate("scrollY")
    swipe(page, (x, y), (x + dx, y - dy))
    expect(figure.locator(".status")).to_contain_text(f"c ≈ {vector(example.context[1])}")
    assert {f"{weight:.2f}" for weight in example.weights[1]} < set(words_of(figure))
    assert page.evaluate("scrollY") == scrolled


def test_the_switch_gives_the_scaled_worked_example(visit):
    figure = visit(CHAPTER, has_touch=True).locator("#fig-worked-example")
    figure.get_by_role("checkbox").tap()
    expect(figure.locator(".status")).not_to_be_empty()
    assert f"c ≈ {vector(context_vector.worked().scaled.context, 3)}" in words_of(figure)


def test_a_word_is_picked_by_its_button_or_in_the_picture(visit):
    figure = visit(CHAPTER, width=360, has_touch=True).locator("#fig-heatmap")
    contexts = context_vector.alignment().context
    figure.get_by_role("radio", name="私").tap()
    assert vector(contexts[0]) in "".join(words_of(figure))
    figure.locator("svg text", has_text="見た").click()
    assert vector(contexts[4]) in "".join(words_of(figure))
    expect(figure.get_by_role("radio", name="見た")).to_be_checked()


def test_print_shows_the_figure_that_the_caption_describes(visit):
    page = visit(CHAPTER)
    figure = page.locator("#fig-temperature")
    start = words_of(figure)
    figure.get_by_role("slider").press("End")
    assert words_of(figure) != start
    page.pdf()
    page.emulate_media(media="print")
    assert words_of(figure) == start
    expect(figure.locator(".controls")).to_be_hidden()


def test_a_scroll_that_starts_on_a_slider_leaves_it_but_a_slide_or_a_tap_sets_it(visit):
    page = visit(CHAPTER, width=360, has_touch=True, is_mobile=True)
    figure = page.locator("#fig-hull")
    slider, start = figure.get_by_role("slider").nth(1), words_of(figure)
    x, y = centre(slider)
    scrolled = page.evaluate("scrollY")
    swipe(page, (x + 40, y), (x + 43, y - 120))
    assert page.evaluate("scrollY") > scrolled
    assert (slider.input_value(), words_of(figure)) == ("0.1", start)

    slider.tap()
    expect(slider).to_have_value("0.5")
    assert "0.50" in words_of(figure)
    x, y = centre(slider)
    swipe(page, (x, y), (x + 150, y + 4))
    expect(slider).to_have_value("1")
    assert "c = (6.00, 3.00)" in words_of(figure)


def test_picking_a_part_brings_it_into_view(browse):
    page = browse("en/attention-formula/", width=360)
    page.set_viewport_size({"width": 360, "height": 640})
    page.evaluate("document.querySelector('#fig-formula-steps').scrollIntoView()")
    in_view = """(part) => {
        const box = (selector, i = 0) =>
            document.querySelectorAll("#fig-formula-steps " + selector)[i].getBoundingClientRect();
        const { top, bottom } = box(".panel", part);
        return top > 0 && bottom <= box(".controls").top + 2;
    }"""
    for part in (3, 0):
        assert not page.evaluate(in_view, part)
        page.click(f"#fig-formula-steps [value='{part}']")
        page.wait_for_function(in_view, arg=part)
    for part in (3, 1):  # of which the top is showing
        page.evaluate(
            """(part) => {
                const panel = document.querySelectorAll("#fig-formula-steps .panel")[part];
                scrollBy(0, panel.getBoundingClientRect().top - innerHeight + 200);
            }""",
            part,
        )
        assert not page.evaluate(in_view, part)
        page.click(f"#fig-formula-steps [value='{part}']")
        page.wait_for_function(in_view, arg=part)


def test_what_the_reader_set_lasts_over_back_and_reload_but_not_a_new_visit(browse):
    page = browse(CHAPTER)
    shown = """() => ["hull", "worked-example", "heatmap"].map((name) => {
        const figure = document.getElementById(`fig-${name}`);
        const inputs = [...figure.querySelectorAll("input")].map((i) => [i.value, i.checked]);
        return figure.querySelector(".panels").textContent + inputs;
    }).join()"""
    start = page.evaluate(shown)
    page.fill("#fig-hull [type=range]", "0.3")
    page.click("#fig-worked-example [type=checkbox]")
    page.click("#fig-heatmap [value='0']")
    for name in ("hull", "worked-example"):
        page.wait_for_selector(f"#fig-{name} > .status:not(:empty)", state="attached")
    left = page.evaluate(shown)
    assert left != start
    browse("").go_back()
    page.wait_for_function(f"(left) => ({shown})() === left", arg=left)
    page.reload()
    page.wait_for_function(f"(left) => ({shown})() === left", arg=left)
    browse("")
    assert browse(CHAPTER).evaluate(shown) == start


@pytest.mark.parametrize("lost", ["*/widget.js", "*/load.js"])
def test_a_button_whose_script_never_came_says_so_and_tries_again(browse, host, lost):
    host.cut(lost)
    page = browse("en/real-models/", width=600)
    page.click("#fig-bert-heads .widget > button")
    page.wait_for_selector("#fig-bert-heads [data-load=failed]")
    host.mend()
    page.click("#fig-bert-heads .retry")
    page.wait_for_selector("#fig-bert-heads .ex-star")


def test_a_tap_near_a_faint_star_picks_it(browse):
    page = browse(CHAPTER, width=360)
    beside_the_first = """(figure) => {
        const star = document.querySelector(`${figure} [style*='context);fill-opacity']`);
        star.closest(".panel").scrollIntoView({ block: "center", behavior: "instant" });
        const box = star.getBoundingClientRect();
        return [box.right + 3, box.bottom];  // on its left is a value, which is no choice
    }"""
    for figure in ("#fig-self-attention", "#fig-heatmap"):
        page.mouse.click(*page.evaluate(beside_the_first, figure))
        page.wait_for_function(f"document.querySelector('{figure} :checked').value === '0'")


def test_a_clipped_mark_stops_at_its_limits(browse):
    page = browse("en/", width=360)
    block = Shape(
        Outline.unit_rectangle().transformed(Affine2D().scale(200)), Paint("key", 1), None, None
    )
    hits = """(markup) => {
        const svg = document.querySelector(".panel > svg");
        svg.innerHTML = markup;
        svg.scrollIntoView({ block: "center", behavior: "instant" });
        const { left, top, width } = svg.getBoundingClientRect();
        return [[60, 45], [60, 75], [60, 105], [105, 75]]
            .map(([x, y]) => [left + (x * width) / 288, top + (y * width) / 288])
            .map((point) => document.elementFromPoint(...point).matches("path"));
    }"""
    clipped = block._replace(clip=(50, 50, 100, 100))
    assert page.evaluate(hits, element(block)) == [True] * 4
    assert page.evaluate(hits, element(clipped)) == [False, True, False, False]


@pytest.mark.parametrize(
    ("fault", "path", "name"),
    [("stall", "learning-qkv", "training"), ("cut", "translation", "learned-alignment")],
)
def test_on_a_poor_connection_the_control_names_the_picture_and_a_retry_works(
    browse, host, fault, path, name
):
    page, figure = browse(f"en/{path}/"), f"#fig-{name}"

    def seen():
        named = "f => f.querySelector('.shown')?.textContent ?? f.querySelector(':checked').value"
        return page.text_content(f"{figure} .panels"), page.evaluate(
            f"({named})(document.querySelector('{figure}'))"
        )

    start = seen()
    assert not [request for request in host.requests if "states" in str(request)]
    getattr(host, fault)("*.states.json")
    page.evaluate(
        "{ const t = setTimeout; setTimeout = (f, ms, ...a) => t(f, ms / 15, ...a); null }"
    )
    page.focus(f"{figure} :is([type=range], :checked)")
    page.keyboard.press("ArrowLeft")
    assert seen() == start
    page.wait_for_selector(f"{figure} [data-load=failed] .retry")
    assert seen() == start
    host.mend()
    page.click(f"{figure} .retry")
    page.wait_for_function(f"!document.querySelector('{figure} [data-load]')")
    assert all(now != before for now, before in zip(seen(), start, strict=True))


@pytest.mark.parametrize("language", LANGUAGES)
def test_labels_are_legible_on_a_phone_in_the_readers_own_font(visit, language):
    page = visit(f"{language}/figures/", width=360)
    faults = """() => [...document.querySelectorAll(".panel > svg")].flatMap(svg => {
        const labels = [...svg.querySelectorAll("text")];
        const scale = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
        const small = labels.filter(t => parseFloat(getComputedStyle(t).fontSize) * scale < 11);
        const boxes = labels.map(t => t.getBoundingClientRect());
        const cut = labels.filter((_, i) => boxes[i].left < 0 || boxes[i].right > innerWidth);
        const touching = labels.filter((_, i) => boxes.some((b, j) => j > i
            && Math.min(b.right, boxes[i].right) - Math.max(b.left, boxes[i].left) > 1
            && Math.min(b.bottom, boxes[i].bottom) - Math.max(b.top, boxes[i].top) > 7));
        return [...small, ...cut, ...touching].map(t => t.textContent);
    })"""
    assert page.locator(".panel > svg").count() >= 30
    assert page.evaluate(faults) == []
    page.add_style_tag(content=".panel text { letter-spacing: 1em }")
    assert page.evaluate(faults)
