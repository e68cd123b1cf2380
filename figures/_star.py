"""The lab's picture: a sentence, and under it a real head's values, their hull and the star."""

from collections.abc import Callable, Collection

import numpy as np
from matplotlib.colors import to_rgba

from attnbook.examples.lab import lab_model
from attnbook.measurements.explorer.recordings import Recording
from attnbook.models.loading.tokens import SPACE_MARK
from attnbook.plot.axes import frame_points
from attnbook.plot.layout import Place
from attnbook.plot.marks import FADED, box, dot, line, rubber_band, star
from attnbook.plot.panels.geometry import weight_discs
from attnbook.plot.placement import Placer
from attnbook.plot.sheet import Sheet
from attnbook.plot.sheet.diagram import words, wrapped
from attnbook.plot.text import NORMAL, SMALL, number
from attnbook.plot.theme import colour

WORDS = {
    "en": {
        "title": "A real model: head {}",
        "star": '★ the context vector of "{}"',
        "kept": "This plane keeps {}% of the values' variance",
    },
    "ja": {
        "title": "実際のモデルのヘッド{}",
        "star": "★「{}」の文脈ベクトル",
        "kept": "この平面に残るバリューの分散は{}%",
    },
}
PLANE_HEIGHT = 190
HEAVY = 0.05  # a token with this much weight gets a larger label, and a line to the star


def star_panel(
    sheet: Sheet, recording: Recording, pickable: Collection[int] = ()
) -> tuple[Callable[[int], None], dict[int, Place]]:
    """Adds the panel, and returns the function that draws a query on it, and each token's place."""
    head, text, labels = lab_model().opening, WORDS[sheet.language], recording.tokens.labels
    points, attention = recording.plane.points[head.at], recording.attention[head.at]
    page = sheet.stack(text["title"].format(head.name))
    own = [i for i, label in enumerate(labels[1:-1], 1) if label != SPACE_MARK]
    chips = dict(zip(own, wrapped(page, [labels[i] for i in own], NORMAL), strict=True))
    page.take(4)
    heading, plane = page.take(18), sheet.axes(page.take(PLANE_HEIGHT))
    kept = number(100 * recording.plane.kept[head.at], 0)
    words(page, text["kept"].format(kept), colour.muted, "right", SMALL)
    frame_points(plane, points, room=34)
    plane.set_axis_off()
    rubber_band(plane, points)
    dot(plane, points, colour.value, 5)

    def show(query: int) -> None:
        weights = attention[query]
        for token, chip in chips.items():
            fill = to_rgba(colour.heat, 0.05 + 0.95 * np.sqrt(weights[token]))
            edge = colour.query if token == query or token in pickable else None
            width = 2.2 if token == query else 0.7
            box(page.ax, chip.centre, chip.size, labels[token], edge, fill=fill, linewidth=width)
        words(heading, text["star"].format(labels[query]), colour.context, "left", SMALL)

        context, placer = weights @ points, Placer(plane)
        radii = np.maximum(weight_discs(plane, points, weights), 3.5)
        star(plane, context, size=21)
        placer.keep_clear(points, radii)
        placer.keep_clear(context, 9)
        placer.keep_outline_clear(points)
        for token in np.argsort(-weights):
            heavy = weights[token] >= HEAVY
            if heavy:
                spoke = [points[token], context]
                line(plane, spoke, colour.weight, 0.4 + 6 * weights[token], alpha=FADED)
            size = NORMAL if heavy else SMALL
            placer.label(points[token], labels[token], colour.value, radii[token], (0, 0), size)

    return show, chips
