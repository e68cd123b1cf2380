"""A slide has no controls, so a figure that has one is shown in each of the states that teach."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from attnbook.maths import hull_outline
from attnbook.plot.render.capture import Drawn, Picture, capture
from attnbook.plot.render.recorder import Label
from attnbook.plot.sheet import Sheet
from attnbook.plot.sheet.ties import resolved
from attnbook.plot.slides.lettering import anchored
from attnbook.plot.text import literal

Quantities = Mapping[str, Any]


class Lesson(NamedTuple):
    sentence: str  # written as a label is; empty if the figure has no control
    pictures: Sequence[Picture]
    state: int


def lessons(sheet: Sheet) -> list[Lesson]:
    """Those that the script names with `sheet.teach`, or else the figure as it starts."""
    if sheet.live and sheet.taught:
        pictures, start = capture(sheet), sheet.live.state({})
        return [
            Lesson(sentence, [_set(p, start, sheet.live.state(setting)) for p in pictures], 0)
            for sentence, setting in sheet.taught
        ]
    states = [state for _, state in sheet.taught] or [sheet.start]
    pictures = capture(sheet, states)
    return [Lesson(sentence_for(sheet, state), pictures, state) for state in states]


def sentence_for(sheet: Sheet, state: int) -> str:
    """What a choice's state shows. Where the script does not say, the control has to."""
    if not sheet.choice:
        return ""
    colon = "：" if sheet.language == "ja" else ": "
    taught = (sentence for sentence, each in sheet.taught if each == state)
    sentence = next(taught, sheet.choice.label + colon + "{}")
    return sentence.replace("{}", literal(sheet.choice.options[state]))


def _set(picture: Picture, start: Quantities, now: Quantities) -> Picture:
    marks = [_moved(d, picture, start, now) if d.tie else d for d in picture.states[0]]
    return replace(picture, states={0: marks})


def _moved(drawn: Drawn, picture: Picture, start: Quantities, now: Quantities) -> Drawn:
    """The mark where a browser would put it."""
    artist: Any = drawn.artist
    own = artist.get_transform() if isinstance(artist, Line2D) else artist.axes.transData
    place = (own + picture.to_panel).transform
    mark, before, after = drawn.mark, resolved(drawn.tie, start), resolved(drawn.tie, now)
    carry = Affine2D()
    if "at" in after:
        carry.translate(*-place(before["at"]))
        if "area" in after:
            carry.scale(np.sqrt(after["area"] / before["area"]))
        if "tail" in after:
            was, to = (complex(*place(tie["at"]) - place(tie["tail"])) for tie in (before, after))
            carry.rotate(float(np.angle(to / was)))
        carry.translate(*place(after["at"]))
    if isinstance(mark, Label):
        x, y = carry.transform(mark.anchor)
        label = mark._replace(anchor=(x, y), text=after.get("text", mark.text))
        mark = anchored(label)
    elif "outline" in after:
        corners = place(hull_outline(after["outline"]))
        mark = mark._replace(path=Path([*corners, corners[0]], closed=True))
    else:
        path = Path(place(after["path"])) if "path" in after else mark.path.transformed(carry)
        mark = mark._replace(path=path)
    return replace(drawn, mark=mark, opacity=float(np.clip(after.get("opacity", 1), 0, 1)))
