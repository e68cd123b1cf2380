"""A sheet as it appears in the page: one SVG per panel, the controls and their data."""

import re
from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.transforms import Transform

from attnbook.plot.live import read
from attnbook.plot.render.capture import Drawn, Picture
from attnbook.plot.render.recorder import Label
from attnbook.plot.render.spoken import named, sentences
from attnbook.plot.render.svg import text_markup
from attnbook.plot.render.taps import spots_on
from attnbook.plot.sheet import WIDTH, Sheet, controls
from attnbook.plot.sheet.controls import as_json
from attnbook.plot.sheet.inputs import Live
from attnbook.plot.sheet.ties import rounds


def page_files(sheet: Sheet, pictures: Sequence[Picture], name: str) -> dict[str, str]:
    """File name to content. `{{alt}}` and `{{files}}` are left for the page to fill in."""
    panels = [_svg(picture, sheet.start, described=i == 0) for i, picture in enumerate(pictures)]
    files = {f"{name}.still.html": _row(panels)}
    data: dict[str, Any] = {}
    below = ""

    def publish(part: str, content: Any) -> str:
        files[f"{name}.{part}.json"] = as_json(content)
        return f"{{{{files}}}}/{name}.{part}.json"

    if choice := sheet.choice:
        states = [_alternatives(picture, choice.start) for picture in pictures]
        held = publish("states", states) if choice.on_use else states
        options, spoken = list(choice.options), sentences(choice, pictures)
        spots = [spots_on(picture, choice) for picture in pictures]
        data["choice"] = {"options": options, "panels": held, "spoken": spoken, "spots": spots}
        rounded = any(re.search(r"\d\.\d\d", said) for said in spoken)
        below += controls.form([choice.html(f"pick-{name}")], (), sheet.language, rounded)
    if live := sheet.live:
        marks = [_moving_marks(picture) for picture in pictures]
        computation = live.computation.__name__
        data["live"] = {"computation": computation, "inputs": live.quantities, "marks": marks}
        panels = [svg + _handles(sheet, live, p) for svg, p in zip(panels, pictures, strict=True)]
        fields = [control.html for control in live.controls]
        sliders = [control.label for control in live.controls if 'type="range"' in control.html]
        below += controls.form(fields, sliders, sheet.language, rounds(live, sheet.figure.ties))
    if widget := sheet.script:
        urls = {part: publish(part, content) for part, content in widget.files.items()}
        data["widget"] = {"name": widget.name, "config": {**widget.config, "files": urls}}
        below += widget.html()
    if sheet.choice or sheet.live:
        below += '<p class="status" role="status"></p>'
    if data:
        below += f'<script type="application/json">{as_json(data)}</script>'
    return {**files, f"{name}.html": _row(panels) + below}


def _svg(picture: Picture, state: int, described: bool) -> str:
    role = 'role="img" aria-label="{{alt}}"' if described else 'aria-hidden="true"'
    size = f'viewBox="0 0 {WIDTH} {picture.panel.height:.0f}"'
    return f"<svg {size} {role}>{''.join(drawn.markup for drawn in picture.states[state])}</svg>"


def _alternatives(picture: Picture, start: int) -> dict[str, Any]:
    """Each state as indices into the starting elements followed by the `extra` ones."""
    index: dict[tuple[str, int], int] = {}

    def indices(marks: list[Drawn]) -> list[int]:
        seen, found = Counter[str](), []
        for drawn in marks:  # a mark that is drawn twice needs two elements
            found.append(index.setdefault((drawn.markup, seen[drawn.markup]), len(index)))
            seen[drawn.markup] += 1
        return found

    present = len(indices(picture.states[start]))
    states = [indices(marks) for marks in picture.states.values()]
    return {"extra": "".join(markup for markup, _ in list(index)[present:]), "states": states}


def _moving_marks(picture: Picture) -> list[dict[str, Any]]:
    marks, names = [], dict(named(picture.states[0], picture.panel.heading))
    for index, drawn in enumerate(picture.states[0]):
        how: dict[str, Any] = {way: it for way, it in drawn.tie.items() if way != "text"}
        if "text" in drawn.tie and isinstance(drawn.mark, Label):  # not the box behind it
            how["text"] = text_markup(drawn.tie["text"])
            how |= {"say": names[drawn]} if drawn in names else {}
        if how.keys() & {"at", "path", "outline"}:
            artist: Any = drawn.artist
            own = artist.get_transform() if isinstance(artist, Line2D) else drawn.axes.transData
            how["frame"] = _frame(own + picture.to_panel)
        if how:
            marks.append({"index": index, **how})
    return marks


def _frame(transform: Transform) -> list[float]:
    """Scale and shift, for x and then y, from data to the SVG; then which are logarithmic."""
    one, two, four, eight = transform.transform([[n, n] for n in (1, 2, 4, 8)])
    linear = np.isclose(eight - one, 7 * (two - one), rtol=1e-4, atol=0)
    if not (linear | np.isclose(eight - four, two - one, rtol=1e-4, atol=0)).all():
        raise ValueError("a mark can move only on linear or logarithmic axes")
    scale = np.where(linear, (eight - one) / 7, two - one)  # per unit, or per doubling
    frame = [float(f"{n:.6g}") for n in np.column_stack([scale, one - scale * linear]).flat]
    return frame if linear.all() else [*frame, *(~linear).astype(int).tolist()]


def _handles(sheet: Sheet, live: Live, picture: Picture) -> str:
    """Buttons laid over the draggable points: bigger than a fingertip, and focusable."""
    buttons, words = "", controls.WORDS[sheet.language]
    for control in live.controls:
        if (ax := control.ax) and ax in picture.panel.axes:
            placed = ax.transData + picture.to_panel
            x, y = placed.transform(read(live.state({}), control.by or control.source))
            limits = [control.reach[0], control.reach[-1]]
            drag = {"source": control.source, "frame": _frame(placed), "limits": limits}
            role = f'aria-label="{escape(words["drag"].format(control.label))}"'
            if control.by:  # for pointers only: the keyboard has the point's own handle
                drag["by"], role = control.by, 'aria-hidden="true" tabindex="-1"'
            elif not buttons:
                role += f' data-cue="{words["cue"]}"'  # on the first alone
            buttons += (
                f'<button type="button" class="handle" data-drag="{escape(as_json(drag))}" '
                f"{role} "
                f'style="left:{x / WIDTH:.2%};top:{y / round(picture.panel.height):.2%}"></button>'
            )
    return buttons


def _row(pictures: list[str]) -> str:
    panels = "".join(f'<div class="panel">{picture}</div>' for picture in pictures)
    return f'<div class="panels{" several" * (len(pictures) > 1)}">{panels}</div>'
