"""Turned by their positions, a query and a key have a score that depends only on their gap."""

from typing import Any

import numpy as np

from attnbook.examples.chat.long_on_paper import one_hand, turned
from attnbook.maths import Array
from attnbook.plot.live import follow
from attnbook.plot.marks import arrow, dot, line, readout
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.text import SMALL, write
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "Only the gap matters",
        "dial": "Each position turns the arrow by {}°",
        "chart": "The score q · k at each gap",
        "key": "key",
        "query": "query",
        "gap": "gap, in tokens",
        "score": "score = ",
        "sliders": ["Move both", "Gap"],
        "lessons": [
            "Each arrow is turned by its token’s position.",
            "Move both tokens along: the arrows turn together, and the score holds.",
            "Change the gap, and the score changes.",
        ],
    },
    "ja": {
        "title": "効くのは間隔だけ",
        "dial": "位置が進むごとに{}°回す",
        "chart": "間隔ごとのスコア q · k",
        "key": "キー",
        "query": "クエリ",
        "gap": "間隔（トークン数）",
        "score": "スコア = ",
        "sliders": ["両方を動かす", "間隔"],
        "lessons": [
            "矢印は、それぞれのトークンの位置の分だけ回ります。",
            "両方をずらすと、矢印は一緒に回り、スコアは変わりません。",
            "間隔を変えると、スコアが変わります。",
        ],
    },
}


def dial(query: Array, key: Array, step: float, position: int, gap: int) -> dict[str, Any]:
    now = turned(query, key, step, position, gap)
    return vars(now) | {"q_name": 1.2 * now.q, "k_name": 1.2 * now.k}


def draw(sheet: Sheet, text: Labels) -> None:
    hand = one_hand()
    later, earlier = hand.cases[1].places.tolist()
    vectors = {"query": hand.query, "key": hand.key, "step": hand.step}
    live = sheet.inputs(dial, **vectors, position=earlier, gap=later - earlier)
    now, last = live.start, hand.period

    page = sheet.stack(text.dial.format(hand.step))
    strip = sheet.axes(page.take(52))
    strip.set(xlim=(-2, 2 * last + 2), ylim=(-1, 1))
    strip.set_axis_off()
    dot(strip, [(x, 0) for x in range(2 * last + 1)], colour.muted, 3)
    for i, (name, ink, side) in enumerate(
        [(text.query, colour.query, 1), (text.key, colour.key, -1)]
    ):
        source, x = f"places.{i}", now.places[i]
        follow(dot(strip, (x, 0), ink, 10 - 3 * i), (source, 0))
        name_at = readout(
            strip, (x, 0), f"{name} ", x, ink, source, 0, size=SMALL, offset=(0, 15 * side)
        )
        follow(name_at, (source, 0))

    face, beside = page.take(140).columns([140, 100], gap=4)
    clock, reach = sheet.axes(face.narrowed(140)), 1.36 * hand.length
    clock.set(xlim=(-reach, reach), ylim=(-reach, reach))
    clock.set_axis_off()
    around = np.radians(np.arange(0, 361, 5))
    circle = hand.length * np.c_[np.cos(around), np.sin(around)]
    line(clock, circle, colour.muted, 0.6)
    line(clock, [(0, 0), circle[0]], colour.muted, 0.6, zorder=0)
    write(clock, 0.72 * circle[0], "0°", colour.muted, size=SMALL, offset=(0, -9))
    dot(clock, circle[:: hand.step // 5], colour.muted, 3, zorder=1)
    for name, ink, width in (("q", colour.query, 2.6), ("k", colour.key, 1.4)):
        arrow(clock, [(0, 0), getattr(now, name)], ink, width, name)
        follow(write(clock, getattr(now, f"{name}_name"), name, ink), f"{name}_name")
    rows = beside.take(66).rows(3)
    for i, (name, ink) in enumerate([(text.query, colour.query), (text.key, colour.key)]):
        angle = write(page.ax, rows[i].edge("left"), f"{name} {now.angles[i]:.0f}°", ink, ha="left")
        follow(angle, text=f"{name} {{}}°", of=f"angles.{i}", digits=0)
    readout(page.ax, rows[2].edge("left"), text.score, now.score, source="score", ha="left")

    chart, most = sheet.chart(150, text.chart, text.gap), hand.length**2
    chart.set(xlim=(-0.5, last + 0.5), ylim=(-1.2 * most, 1.2 * most), yticks=(-most, 0, most))
    points = np.c_[np.arange(last + 1), hand.by_gap[: last + 1]]
    line(chart, points, colour.muted, 0.6)
    dot(chart, points, colour.muted, 4)
    follow(dot(chart, (now.gap, now.score), colour.ink, 10), ("gap", "score"))

    for name, source in zip(text.sliders, ("position", "gap"), strict=True):
        live.slider(name, source, (0, last), 1)
    sheet.teach(text.lessons, {}, {"position": earlier + 2}, {"gap": last // 2})
