"""The states of a figure that a deck shows."""

import re

import numpy as np
import pytest
from matplotlib.patches import Rectangle
from matplotlib.path import Path

from attnbook.book import own_book
from attnbook.plot.fonts import fixed_fonts
from attnbook.plot.live import follow
from attnbook.plot.marks import arrow, dot, readout
from attnbook.plot.render.audit import illegible
from attnbook.plot.render.capture import capture
from attnbook.plot.render.files import drawn
from attnbook.plot.render.recorder import Label
from attnbook.plot.sheet import Sheet
from attnbook.plot.slides.lessons import lessons
from attnbook.plot.slides.stills import stills
from attnbook.plot.text import SMALL, write
from attnbook.plot.theme import colour

SCRIPTS = {name: path.read_text("utf-8") for name, path in own_book().figure_scripts().items()}


@pytest.fixture(autouse=True)
def _fonts():
    with fixed_fonts():
        yield


def labels(lesson):
    marks = (drawn.mark for picture in lesson.pictures for drawn in picture.states[lesson.state])
    return [mark.text for mark in marks if isinstance(mark, Label) and mark.text]


def test_every_figure_with_a_control_says_which_states_teach():
    controlled = [
        n for n, code in SCRIPTS.items() if re.search(r"sheet\.(picker|slider|inputs)\(", code)
    ]
    assert len(controlled) > 30
    assert [name for name in controlled if "sheet.teach(" not in SCRIPTS[name]] == []


def picked(*taught):
    def draw(sheet):
        panel = sheet.panel(60)
        sheet.picker("Pick", "abc", lambda i: write(panel, (99, 30), f"state {i}"), start=1)
        if taught:
            sheet.teach(*taught)

    return Sheet("en", draw)


def test_the_states_come_in_the_scripts_order_or_else_the_first_alone():
    found = lessons(picked(["Hot {}", "Cold {}"], 2, 0))
    assert [(x.sentence, labels(x)) for x in found] == [
        ("Hot c", ["state 2"]),
        ("Cold a", ["state 0"]),
    ]
    assert [(x.sentence, labels(x)) for x in lessons(picked())] == [("Pick: b", ["state 1"])]


@pytest.mark.parametrize("taught", [(["a"], 3), (["a"], {}), (["a", "b"], 0)])
def test_a_state_that_the_figure_lacks_is_refused(taught):
    with pytest.raises(ValueError, match="state"):
        picked(*taught)


def moving(point, weight, *settings):
    def draw(sheet):
        plane = sheet.plane((-3, 3), (-3, 3))
        corners = np.array([(0, 0), (2, 0), point], float)
        arrow(plane, [(0, 0), point], colour.query, source="point")
        follow(dot(plane, point, colour.share, 20 * weight**0.5), "point")
        follow(plane.lines[-1], at="point", area="weight")
        follow(write(plane, point, "tip", offset=(9, 9)), "point")
        follow(plane.fill(*corners.T, color=colour.faint)[0], outline="corners")
        readout(plane, (2, -2), "w = ", weight, source="weight", ha="right")
        sheet.inputs(
            lambda point, weight: {"corners": [(0, 0), (2, 0), point]}, point=point, weight=weight
        )
        sheet.teach(["sentence"] * len(settings), *settings)

    return Sheet("en", draw)


def test_a_setting_moves_each_mark_to_where_it_would_have_been_drawn():
    [lesson] = lessons(moving((1, 1), 1, {"point": (-1, 2), "weight": 0.25}))
    [moved], [fresh], [still] = (
        lesson.pictures,
        capture(moving((-1, 2), 0.25)),
        capture(moving((1, 1), 1)),
    )

    def places(picture):
        def place(mark):
            if isinstance(mark, Label):
                return mark.start
            ends = mark.path.vertices[
                : None
                if mark.path.codes is None
                else np.isin(mark.path.codes, [Path.STOP, Path.CLOSEPOLY], invert=True).sum()
            ]
            return [*ends.min(axis=0), *ends.max(axis=0)]

        return np.concatenate([place(d.mark) for d in picture.states[0] if d.tie])

    assert places(moved) == pytest.approx(places(fresh), abs=0.6)
    assert places(moved) != pytest.approx(places(still), abs=0.6)
    assert "w = 0.25" in labels(lesson)


@pytest.mark.parametrize(
    "name", [name for name, code in SCRIPTS.items() if "sheet.inputs(" in code]
)
def test_the_books_settings_leave_the_labels_legible(name):
    with drawn(own_book().figure_scripts()[name], "en") as (sheet, _):
        assert [fault for lesson in lessons(sheet) for fault in illegible(lesson.pictures)] == []


@pytest.mark.parametrize(
    ("neighbour", "crowds"),
    [
        (lambda panel: None, False),
        (lambda panel: write(panel, (12, 50), "x", size=SMALL, ha="right"), True),
        (lambda panel: panel.add_patch(Rectangle((0, 45), 12, 10, color=colour.share)), True),
    ],
)
def test_a_decks_pictures_keep_pairs_together_and_grow_labels_as_far_as_they_fit(neighbour, crowds):
    def draw(sheet):
        panel = sheet.panel(100)
        write(panel, (100, 50), "a long small label", size=SMALL, ha="right")
        neighbour(panel)
        sheet.panel(100), sheet.panel(100)

    [[pair, last]] = stills(lessons(Sheet("en", draw)), 888, 400)
    assert pair.width == pytest.approx(888)
    assert last.width < 888
    assert 14 < pair.lettering < 18 if crowds else pair.lettering == 18
