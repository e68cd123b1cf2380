"""Two word orders give "dog" one context vector, until positions are added."""

import numpy as np
from matplotlib.axes import Axes

from attnbook.examples import Results
from attnbook.examples.transformer_block import word_order
from attnbook.maths import Array
from attnbook.plot.marks import arrow, dot, line, readout, star
from attnbook.plot.panels.geometry import value_points
from attnbook.plot.placement import Placer
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.text import SMALL, write
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "Word order needs positions",
        "tokens": {"dog": "dog", "link": "chases", "cat": "cat"},
        "plain": "① No positions: the same in either order",
        "clock": "② An arrow for each position",
        "hands": ["fast hand", "slow hand"],
        "speed": "{:g} radian per token",
        "placed": ['③ Arrows added: "{} {} {}"', '④ Arrows added: "{} {} {}"'],
    },
    "ja": {
        "title": "語順を伝えるには位置が要る",
        "tokens": {"dog": "犬", "link": "より", "cat": "猫"},
        "plain": "① 位置なし：どちらの語順でも同じ",
        "clock": "② 位置ごとの矢印",
        "hands": ["速い針", "遅い針"],
        "speed": "1つ進むと{:g}ラジアン",
        "placed": ["③ 矢印を足した「{}{}{}」", "④ 矢印を足した「{}{}{}」"],
    },
}
LIMITS = (-3.1, 3.7), (-1.6, 3.2)
RADIUS = 42  # of a dial, in points
SHOWN = [0, 1, 2], [0, 100, 200]  # the positions on the fast dial and on the slow one


def draw(sheet: Sheet, text: Labels) -> None:
    example = word_order()
    plane = sheet.plane(*LIMITS, text.plain)
    _sentence(plane, Placer(plane), example.plain[0], text)

    dials = sheet.panel(172, text.clock)
    for hand, (x, color) in enumerate([(62, colour.ink), (206, colour.muted)]):
        _dial(dials, np.array([x, 74]), example.clock[:, hand], SHOWN[hand], color)
        write(dials, (x + 6, 138), text.hands[hand], color)
        write(dials, (x + 6, 156), text.speed.format(example.speeds[hand]), color, size=SMALL)

    for title, plain, placed in zip(text.placed, example.plain, example.placed, strict=True):
        plane = sheet.plane(*LIMITS, title.format(*map(text.tokens.get, plain.tokens)))
        placer = Placer(plane)
        placer.keep_line_clear(plain.values, placed.values)
        _sentence(plane, placer, placed, text)
        dot(plane, plain.values, colour.ink, 3)
        for t, (start, end) in enumerate(zip(plain.values, placed.values, strict=True)):
            arrow(plane, [start, start + 0.84 * (end - start)], colour.ink, 0.9)  # short of the dot
            placer.label(0.7 * start + 0.3 * end, f"p$_{t}$", colour.ink, 1, placed.dog)


def _sentence(ax: Axes, placer: Placer, read: Results, text: Labels) -> None:
    placer.keep_outline_clear(read.values)
    placer.keep_corner_clear(90)
    value_points(ax, read.values, [text.tokens[token] for token in read.tokens], placer)
    star(ax, read.dog)
    write(ax, read.dog, "c", colour.context, offset=(12, 0))
    corner = LIMITS[0][1], LIMITS[1][0] + 0.2
    readout(ax, corner, "c = ", read.dog, colour.context, ha="right", size=SMALL)


def _dial(ax: Axes, centre: Array, tips: Array, positions: list[int], color: str) -> None:
    turn = np.linspace(0, 2 * np.pi, 73)
    line(ax, centre + RADIUS * np.column_stack([np.sin(turn), np.cos(turn)]), colour.muted, 0.6)
    dot(ax, centre, color, 4)
    for t in positions:
        out = tips[t] * (1, -1)  # a canvas counts downwards
        arrow(ax, [centre, centre + (RADIUS - 3) * out], color, 0.9)
        write(ax, centre + (RADIUS + np.array([17, 12])) * out, f"p$_{{{t}}}$", color)
