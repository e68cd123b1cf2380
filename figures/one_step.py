"""One step of training moves the context vector toward the values that help."""

import numpy as np
from _sentences import BONE

from attnbook.examples.attention_formula import sentence
from attnbook.examples.exercises.learning_qkv import paper_step
from attnbook.plot.marks import DASHED, FADED, arrow, dot, line, rubber_band, star
from attnbook.plot.panels.geometry import weight_discs
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.text import SMALL, number, vector, write
from attnbook.plot.theme import colour

KIND = "illustration"
LABELS = {
    "en": {
        "title": "One step of training",
        "panels": ["① Before: which values would help?", "② After one step"],
        "help": "{}\nhelp {}",
        "weight": "{}\nweight {}",
        "helps": "helps",
        "hurts": "hurts",
        "axes": ['logit of "dog" →', '↑ logit of "bone"'],
    },
    "ja": {
        "title": "学習の1ステップ",
        "panels": ["① 更新前：どのバリューが役に立つか", "② 1ステップ後"],
        "help": "{}\n効果 {}",
        "weight": "{}\n重み {}",
        "helps": "役に立つ側",
        "hurts": "妨げる側",
        "axes": ["「犬」のロジット →", "↑「骨」のロジット"],
    },
}
LIMITS = (-1.8, 5.6), (-1.5, 5.3)
OFFSETS = [(14, -28), (-36, 0), (42, -15), (-38, -15)]  # of each value's label, in points


def draw(sheet: Sheet, text: Labels) -> None:
    given, step = sentence(), paper_step()
    names = [BONE[sheet.language][token] for token in given.tokens]
    before, after = (sheet.plane(*LIMITS, title) for title in text.panels)
    panels = (
        (before, step.before, text.help, step.helps, 1),
        (after, step.after, text.weight, step.after.weights, 3),
    )
    for ax, state, label, numbers, digits in panels:
        (left, right), (bottom, top) = LIMITS
        write(
            ax, (right, bottom), text.axes[0], colour.muted, ha="right", size=SMALL, offset=(0, 7)
        )
        write(ax, (left, top), text.axes[1], colour.muted, ha="left", size=SMALL, offset=(0, -4))
        rubber_band(ax, given.V)
        weight_discs(ax, given.V, state.weights)
        dot(ax, given.V, colour.value, 6)
        star(ax, state.c)
        for name, value, each, offset in zip(names, given.V, numbers, OFFSETS, strict=True):
            words = label.format(name, number(each, digits))
            write(ax, value, words, colour.value, size=SMALL, offset=offset)

    # Across g, where a value would neither help nor hurt.
    c, across = step.before.c, step.g[::-1] * (1, -1)
    ends = c + np.outer([-4.4, 6.2], across)
    line(before, ends, colour.muted, 0.9, linestyle=DASHED)
    write(before, ends[1], text.helps, colour.muted, ha="right", size=SMALL, offset=(-24, -8))
    write(before, ends[1], text.hurts, colour.muted, ha="left", size=SMALL, offset=(-16, -30))
    arrow(before, [c, c + step.g], colour.ink, 1.8)
    write(before, c + step.g, "g", offset=(2, 10))
    write(before, c, f"c = {vector(c, 1)}", colour.context, ha="left", size=SMALL, offset=(4, -13))

    moved = step.after.c
    star(after, c, size=12, alpha=FADED)
    arrow(after, c + np.outer([0.13, 0.85], moved - c), colour.context)
