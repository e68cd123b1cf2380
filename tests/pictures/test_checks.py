"""Each check on the pictures can fail, and passes the same picture once it is mended."""

import pytest
from pictures.snapshot import faults_of

from attnbook.plot.fonts import fixed_fonts
from attnbook.plot.marks import DASHED, box, dot, line
from attnbook.plot.placement import Placer
from attnbook.plot.render.capture import capture
from attnbook.plot.sheet import Sheet
from attnbook.plot.sheet.diagram import bars_in, listing
from attnbook.plot.text import write
from attnbook.plot.theme import colour

DOG, BONE = (100, 50), (130, 50)


def faults(draw):
    with fixed_fonts():
        sheet = Sheet("en", draw)
        return faults_of(sheet, capture(sheet))


def two_values(sheet):
    ax = sheet.panel(100)
    dot(ax, [DOG, BONE], colour.value)
    return ax


@pytest.mark.parametrize(
    ("offset", "leader", "found"),
    [
        ((-18, 0), False, []),
        ((-45, 0), False, ["'dog' is far from its mark"]),
        ((-45, 0), True, []),
        ((22, 12), False, ["'dog' is nearer to another mark than to its own"]),
        ((30, 0), True, ["'dog' covers a mark"]),
    ],
)
def test_a_stray_label_is_found(offset, leader, found):
    def draw(sheet):
        ax = two_values(sheet)
        write(ax, DOG, "dog", offset=offset)
        if leader:
            line(ax, [DOG, (DOG[0] + 0.75 * offset[0], DOG[1])], colour.muted)

    assert faults(draw) == found


def test_a_leader_through_a_label_is_found():
    def draw(sheet):
        ax = two_values(sheet)
        write(ax, DOG, "dog", offset=(-18, 0))
        write(ax, BONE, "bone", offset=(-85, 0))
        line(ax, [BONE, (60, 50)], colour.muted)

    assert faults(draw) == ["the leader of 'bone' crosses a label"]


def test_a_label_by_the_wrong_line_is_found_in_a_later_state():
    def draw(sheet):
        ax = sheet.panel(100)
        for y in (40, 60):
            line(ax, [(0, y), (200, y)], colour.ink)
        sheet.slider("", "ab", lambda i: write(ax, (99, 40), "top", offset=(0, 9 - 22 * i)))

    assert faults(draw) == ["'top' is nearer to another mark than to its own"]


def test_the_placer_leaves_no_label_in_doubt_in_a_crowd():
    def draw(sheet):
        ax, points = (
            sheet.plane((0, 9), (0, 6)),
            [(4 + i % 3 / 3, 3 + i // 3 / 3) for i in range(9)],
        )
        dot(ax, points, colour.value, 4)
        placer = Placer(ax)
        placer.keep_clear(points, 2.5)
        for point, name in zip(points, "abcdefgh.", strict=True):
            placer.label(point, name, colour.value, 3, (0, 0))

    assert faults(draw) == []


@pytest.mark.parametrize(
    ("mark", "themes"),
    [
        (lambda ax: line(ax, [DOG, BONE], colour.rule), ""),  # it only rules the paper
        (lambda ax: line(ax, [DOG, BONE], colour.rule, linestyle=DASHED), "light dark"),
        (lambda ax: line(ax, [DOG, (9, 9)], colour.rule), "light dark"),
        (lambda ax: line(ax, [DOG, BONE], colour.share), "light"),
        (lambda ax: dot(ax, DOG, colour.context, alpha=0.45), "light dark"),
        (lambda ax: dot(ax, (20, 20), colour.muted), "dark"),  # on the cell
        (lambda ax: write(ax, (20, 20), "it", colour.query), "light dark"),
        (lambda ax: write(ax, DOG, "it", colour.query), ""),
    ],
)
def test_a_faint_mark_is_found(mark, themes):
    def draw(sheet):
        ax = sheet.panel(100)
        box(ax, (20, 20), (30, 30), fill=colour.heat)
        mark(ax)

    assert [fault.split()[-1] for fault in faults(draw)] == themes.split()


@pytest.mark.parametrize(
    ("sentence", "fault"),
    [
        ("dog before 0.25; bone after 0.90", None),
        ("The bone comes first, with 0.75.", None),
        ("bone before 0.25", "0.25 goes with other words"),
        ("dog after 0.25", "0.25 goes with other words"),
        ("dogの重みは0.75です。", "0.75 goes with other words"),
        ("dog 0.26", "0.26 is not in the picture"),
        ("dog before 0.25; 0.75", "no word"),
        ("dog 0.25; dog 0.10", "cannot be told from"),
    ],
)
def test_a_number_spoken_with_the_wrong_word_is_found(sentence, fault):
    def draw(sheet):
        headings = [("before", colour.ink, 1), ("after", colour.ink, 1)]
        page = sheet.stack()
        before, after = listing(page, ["dog", "bone"], headings)
        bars_in(before, [0.25, 0.75])
        bars_in(after, [0.1, 0.9])
        picker = sheet.picker("", "ab", lambda i: dot(page.ax, (5 + i, 5), colour.ink))
        picker.say(["", sentence])

    found = faults(draw)
    assert fault in found[0] if fault else found == []
