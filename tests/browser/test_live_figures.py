"""Every live figure, moved in each browser, shows Python's numbers and stays legible."""

import functools
import json
import re
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pictures.hearing import live_names
from pictures.naming import Layout, middles

from attnbook.book import own_book
from attnbook.examples import context_vector
from attnbook.examples.exercises.context_vector import other_weights
from attnbook.plot.render.capture import capture
from attnbook.plot.render.files import drawn
from attnbook.plot.render.recorder import Label
from attnbook.plot.render.spoken import plain
from attnbook.plot.sheet.controls import as_json
from attnbook.plot.sheet.ties import resolved
from browser import tabs

pytestmark = pytest.mark.browser
visit = tabs.visit

BOOK = own_book()
LIVE = [name for name, script in BOOK.figure_scripts().items() if ".inputs(" in script.read_text()]
HOMES = {
    page.stem: names
    for page in BOOK.pages("en")
    if (names := [name for name in LIVE if f"(figure:{name})" in page.read_text("utf-8")])
}
VIEWS = [
    ("chromium", "en", 1280),
    ("chromium", "ja", 360),
    ("firefox", "en", 360),
    ("webkit", "ja", 360),
]
MIXED = 12  # seeded settings of all the controls at once, after each control's two ends
CHAPTER = "en/context-vector/"

# Works the figure's own controls, from where they start.
SET = """([id, settings]) => {
    const figure = document.getElementById(id);
    const fill = (field, value) => {
        const stops = JSON.parse(field.dataset.stops ?? "null");
        field.value = stops ? stops.findIndex(([stop]) => stop === value) : value;
        field.checked = value;
        field.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const drag = (handle, point) => {
        const { frame } = JSON.parse(handle.dataset.drag);
        const at = new DOMPoint(...point.map((x, i) => frame[2 * i] * x + frame[2 * i + 1]))
            .matrixTransform(handle.parentNode.firstChild.getScreenCTM());
        handle.hasPointerCapture = () => true;  // which only a real pointer can give it
        handle.dispatchEvent(new PointerEvent("pointermove", { clientX: at.x, clientY: at.y }));
        delete handle.hasPointerCapture;
    };
    figure.querySelector("form").reset();
    for (const [source, value] of Object.entries(settings)) {
        const handle = figure.querySelector(`[data-drag*='"source":"${source}"']`);
        const field = (name) => figure.querySelector(`[name="${name}"]`);
        if (handle) drag(handle, value);
        else if (Array.isArray(value)) value.forEach((x, i) => fill(field(`${source}.${i}`), x));
        else fill(field(source), value);
    }
    return [...figure.querySelectorAll("text")].map((text) => text.textContent);
}"""
# For each setting: the labels, and each panel's marks and handles in its units.
SURVEY = f"""([id, settings]) => JSON.stringify(JSON.parse(settings).map((setting) => {{
    const words = ({SET})([id, setting]);
    const panels = [...document.querySelectorAll(`#${{id}} .panel > svg`)].map((svg) => {{
        const {{ x, y, width }} = svg.getBoundingClientRect();
        const edges = (element) => {{
            const {{ left, top, right, bottom }} = element.getBoundingClientRect();
            return [left - x, top - y, right - x, bottom - y].map((n) => (n * 288) / width);
        }};
        const marks = [...svg.children].map((e) => edges(e.matches("svg") ? e.firstChild : e));
        return {{ marks, handles: [...svg.parentNode.querySelectorAll(".handle")].map(edges) }};
    }});
    return {{ words, panels }};
}}))"""
SAYS = """([status, phrases]) => {
    const said = document.querySelector(status).textContent.replaceAll(" ", "").split(";");
    return `${said.sort()}` === `${phrases.sort()}`;
}"""
COMPUTE = """async ([name, inputs]) => {
    const script = document.querySelector("script[src$='figures/figures.js']").src;
    const module = await import(new URL(`computations/${name}.js`, script).href);
    return JSON.stringify(JSON.parse(inputs).map((each) => module.default(each)));
}"""


def opened(browse, path, *names, width=360):
    """The page, once the figures' computations have arrived."""
    page = browse(path, width=width)
    page.wait_for_function(
        """(names) => names.every((name) => {
            const figure = document.querySelector(`#fig-${name}`);
            figure.querySelector("form").reset();
            return !!figure.querySelector("[aria-valuetext], [transform*=scale]");
        })""",
        arg=names,
    )
    return page


@functools.cache
def in_python(name, language):
    with drawn(BOOK.figure_scripts()[name], language) as (sheet, _):
        pictures = capture(sheet)
        return sheet, [Layout(picture, 0) for picture in pictures], live_names(pictures)


def survey(page, name, settings):
    """The figure as it starts, and then at each setting."""
    return json.loads(page.evaluate(SURVEY, [f"fig-{name}", as_json([{}, *settings])]))


def misplaced(layouts, start, now):
    """Labels that collide or have left their marks, and handles that are off theirs."""
    for layout, first, panel in zip(layouts, start["panels"], now["panels"], strict=True):
        shown = np.array(panel["marks"])
        labels = [i for i, drawn in enumerate(layout.marks) if isinstance(drawn.mark, Label)]
        for i, j in combinations((i for i in labels if layout.marks[i].opacity), 2):
            shared = np.minimum(shown[i, 2:], shown[j, 2:]) - np.maximum(shown[i, :2], shown[j, :2])
            if (shared > (0.9, 4.4)).all():  # a browser's box has room above and below the letters
                yield f"{layout.marks[i].mark.text!r} is on {layout.marks[j].mark.text!r}"
        boxes = layout.boxes + shown - first["marks"]
        yield from layout.strays(boxes)
        for handle in middles(np.reshape(panel["handles"], (-1, 4))):
            if np.hypot(*(middles(boxes[layout.points]) - handle).T).min() > 2:
                yield "a handle is on no mark"


@pytest.mark.parametrize(("engine", "language", "width"), VIEWS)
@pytest.mark.parametrize("home", HOMES)
def test_each_shows_and_speaks_pythons_numbers_with_labels_by_their_marks(
    browse, engine, language, width, home
):
    page, faults = opened(browse, f"{language}/{home}/", *HOMES[home], width=width), []
    for name in HOMES[home]:
        sheet, layouts, spoken = in_python(name, language)
        live, settings = sheet.live, [*sheet.live.settings(mixed=MIXED)]
        settings = settings if engine == "chromium" else settings[-3:]
        inputs = as_json([live.inputs(setting) for setting in settings])
        computed = json.loads(page.evaluate(COMPUTE, [live.computation.__name__, inputs]))
        start, *views = survey(page, name, settings)
        for setting, results, view in zip(settings, computed, views, strict=True):
            state = live.state(setting)
            assert state.keys() <= results.keys() | live.quantities.keys()
            for key in results.keys() & state.keys():
                if np.asarray(state[key]).dtype.kind == "U":
                    assert results[key] == np.asarray(state[key]).tolist()
                else:
                    assert_allclose(results[key], state[key], rtol=1e-6, atol=1e-9, err_msg=key)
            wanted = [resolved(tie, state).get("text") for tie in sheet.figure.ties.values()]
            assert {squeezed(plain(t)) for t in wanted if t} <= {*map(squeezed, view["words"])}
            faults += [f"{name}: {fault} at {setting}" for fault in misplaced(layouts, start, view)]

        phrases = {words + plain(resolved(mark.tie, state)["text"]) for mark, words in spoken}
        page.wait_for_function(SAYS, arg=[f"#fig-{name} > .status", [*map(squeezed, phrases)]])
    assert faults == []


def test_a_label_or_a_handle_that_lags_behind_its_mark_is_found(visit):
    page, (_, layouts, _) = opened(visit, CHAPTER, "hull"), in_python("hull", "en")
    start, moved = survey(page, "hull", [{"values.0": [5.4, 3.8]}])
    assert [*misplaced(layouts, start, moved)] == []
    page.add_style_tag(content="text { transform: none } .handle { left: 0 !important }")
    start, moved = survey(page, "hull", [{"values.0": [5.4, 3.8]}])
    found = {*misplaced(layouts, start, moved)}
    assert {"'v₁' is far from its mark", "a handle is on no mark"} <= found


def test_of_two_points_close_together_the_one_under_the_pointer_is_dragged(visit):
    page = opened(visit, CHAPTER, "hull")
    page.evaluate(SET, ["fig-hull", {"values.0": [5.7, 3]}])
    handle = page.locator("#fig-hull .handle").first
    handle.hover(force=True)
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] - 60, box["y"] + 22)
    page.mouse.up()
    shown = page.text_content("#fig-hull .panels")
    assert "(6.0, 3.0)" in shown
    assert "(5.7, 3.0)" not in shown


def squeezed(label):
    return label.replace(" ", "")


@pytest.mark.parametrize(("language", "name"), [("en", "query"), ("ja", "クエリ")])
def test_a_label_that_has_room_stays_where_it_was_drawn_beside_its_mark(visit, language, name):
    page = opened(visit, f"{language}/long-context/", "rope")
    label = page.locator("#fig-rope text").get_by_text("q", exact=True)
    start = label.bounding_box()
    page.evaluate(SET, ["fig-rope", {"position": 0, "gap": 5}])  # only the key moves
    assert re.search("(key|キー) 0", page.text_content("#fig-rope .panels"))
    assert label.bounding_box() == pytest.approx(start, abs=0.5)

    _, *views = survey(page, "rope", [{"position": position} for position in range(13)])
    marks = in_python("rope", language)[1][0].marks
    [i] = [i for i, each in enumerate(marks) if getattr(each.mark, "text", "") == f"{name} 5"]
    centres = middles(np.array([view["panels"][0]["marks"][i] for view in views]))
    assert np.ptp(np.diff(centres, axis=0), axis=0) == pytest.approx(0, abs=1.5)


def test_keys_move_the_query_and_dragging_the_star_finds_the_query_that_puts_it_there(browse):
    page, example = opened(browse, CHAPTER, "queries"), context_vector.queries()
    page.focus("#fig-queries .handle")
    for key in ("ArrowLeft", "ArrowUp", "Shift+ArrowRight", "Shift+ArrowDown"):
        page.keyboard.press(key)
    assert "q = (0.8, 0.2)" in page.text_content("#fig-queries .panel")
    star, small = page.evaluate(
        """() => {
            const figure = document.querySelector("#fig-queries .panel + .panel");
            figure.scrollIntoView({ block: "center", behavior: "instant" });
            return [".handle[aria-hidden]", "[style*='context);fill-opacity']"]
                .map(selector => figure.querySelector(selector).getBoundingClientRect())
                .map(box => [box.x + box.width / 2, box.y + box.height / 2]);
        }"""
    )
    page.mouse.move(*star)
    page.mouse.down()
    page.mouse.move(*small)
    page.mouse.up()
    query = re.search(r"q = \((.*?)\)", page.text_content("#fig-queries .panel"))[1]
    assert_allclose(json.loads(f"[{query.replace('−', '-')}]"), example.queries[0], atol=0.11)


def numbers_in(labels):
    found = re.findall(r"−?\d+\.\d+", " ".join(labels))
    return np.array([float(number.replace("−", "-")) for number in found])


def test_the_hulls_table_agrees_on_a_calculator_whatever_the_weights(visit):
    page = opened(visit, CHAPTER, "hull")
    for weight in (0.7, 0.33, 0.99):
        setting = {"weights.0": weight, "values.1": [5.7, 2.9]}
        shown = page.evaluate(SET, ["fig-hull", setting])
        table = numbers_in(shown[shown.index("weight a") :])
        weights, rows, total = table[:4], table[4:20].reshape(4, 2, 2), table[20:]
        assert_allclose([weights[0], weights.sum()], [weight, 1])
        assert_allclose(weights[:, None] * rows[:, 0], rows[:, 1])
        assert_allclose(rows[:, 1].sum(axis=0), total)


def test_the_first_exercises_weights_can_be_set_in_any_order(visit):
    page, weights = opened(visit, CHAPTER, "hull"), other_weights().weights
    for order in ([0, 1, 2, 3], [3, 1, 0, 2], [2, 3, 1]):
        setting = {f"weights.{i}": weights[i] for i in order}
        shown = page.evaluate(SET, ["fig-hull", setting])
        assert_allclose(numbers_in(shown[shown.index("weight a") :])[:4], weights)


def test_scores_are_shown_whole_so_that_the_weights_follow_from_them(visit):
    page = opened(visit, CHAPTER, "queries")
    shown = page.evaluate(SET, ["fig-queries", {"query": [0.5, 0.2]}])
    scores, weights = numbers_in(shown[shown.index("score") :])[:8].reshape(2, 4)
    assert_allclose((np.exp(scores) / np.exp(scores).sum()).round(2), weights)
    assert page.text_content("#fig-queries .rounded")
    assert not page.evaluate("document.querySelector('#fig-hull .rounded')")


def test_a_computation_that_did_not_arrive_says_so_and_is_tried_again(browse, host):
    host.cut("*/computations/*")
    page, slider = browse(CHAPTER), "#fig-hull [type=range]"
    page.focus(slider)
    page.keyboard.press("ArrowRight")
    page.wait_for_selector("#fig-hull [data-load=failed]")
    assert page.input_value(slider) == "0.55"
    host.mend()
    page.click("#fig-hull .retry")
    page.wait_for_function("!document.querySelector('#fig-hull [data-load]')")
    assert page.input_value(slider) == "0.56"
    assert "0.56" in page.text_content("#fig-hull .panels")
