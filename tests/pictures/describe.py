"""What a figure shows, as text: every mark of every state, and the data that loads on use.

Positions are whole points from a panel's top left corner, and `z` is the layer. Whatever is in
square brackets may be off by one on another CPU; everything else is exact.
"""

import base64
import functools
import html
import json
import re
import zlib

import numpy as np
from matplotlib.path import Path

from attnbook.plot.render.recorder import Label
from attnbook.plot.render.spoken import sentences
from attnbook.plot.sheet.controls import as_json
from attnbook.plot.sheet.ties import resolved

MARKERS = {"*": "star", "o": "disc", "s": "square"}
PER_LINE = 8
NUDGE = 0.0137  # keeps the many exact halves from rounding by their last bit
PACKED = {"weights": "<u2", "tops": "<i4", "points": "<i2"}  # by attnbook/explorer/data.py
SLACK = 25  # so many of a packed table's numbers may round the other way


def sections(sheet, pictures, about, files):
    """(place, state) to lines. The state is "" for what all states share."""
    found = {("figure", ""): [f"{about['kind']}: {about['title']}", *controls(sheet, files)]}
    described = functools.cache(entry)  # most marks are in every state
    for number, picture in enumerate(pictures, 1):
        place, states = f"panel {number}", [*picture.states.values()]
        entries = [[described(drawn) for drawn in marks] for marks in states]
        shared = set(entries[0]).intersection(*entries[1:])
        fixed = [each for each in entries[0] if each in shared]
        found[place, ""] = [f"height [{whole(picture.panel.height)}]", *lines(fixed)]
        for state, own in enumerate(entries, 1):
            found[place, f"state {state}"] = lines([each for each in own if each not in shared])
    if sheet.choice:
        spoken = sentences(sheet.choice, pictures)
        found["spoken", ""] = [f"{i}: {said}" for i, said in enumerate(spoken, 1)]
    if live := sheet.live:
        found["inputs", ""] = [f"{live.computation.__name__} of", *data(live.quantities)]
        found["moved", ""] = [moved(sheet, setting) for setting in [*live.settings(mixed=3)][-3:]]
    if widget := sheet.script:
        found["widget", ""] = [f"{widget.name}: {widget.label}", *data(widget.config)]
        for part, content in widget.files.items():
            found[f"file {part}", ""] = [*data(content)]
    return found


def controls(sheet, files):
    page = next(text for name, text in files.items() if re.fullmatch(r"[^.]+\.html", name))
    for attributes in re.findall(r'<input type="(?!radio)([^>]*)>', page):
        yield html.unescape(attributes).replace('"', "")
    if choice := sheet.choice:
        options = ", ".join(f"{i} {option}" for i, option in enumerate(choice.options, 1))
        yield f"{choice.style} {choice.label}, from state {choice.start + 1}: {options}"
        for option, _, corners in choice.spots:
            yield f"a tap chooses {option + 1} at hundredths [{points(100 * np.array(corners))}]"
        yield from ["a tap on its name chooses an option"] * bool(choice.named)
        yield from ["its states load on use"] * choice.on_use
    for control in sheet.live.controls if sheet.live else ():
        yield f"{control.label} sets {control.source}" + f" by {control.by}" * bool(control.by)


def entry(drawn):
    """What kind of mark it is, and what tells it from others of that kind."""
    mark = drawn.mark
    kind, own = label(mark) if isinstance(mark, Label) else shape(mark, drawn.artist)
    kind = f"z{drawn.artist.get_zorder():g} {kind}"
    if mark.clip:
        kind += f" clipped to [{points(np.reshape(mark.clip, (2, 2)))}]"
    if drawn.opacity != 1:
        own += f" faded to [{whole(100 * drawn.opacity)}]%"
    if drawn.tie:
        sources = re.findall(r'"([a-z_][\w.]*)"(?!:)', as_json({**drawn.tie, "text": 0}))
        own += f" follows {' '.join(dict.fromkeys(sources))}"
    return kind, own


def label(mark):
    turned = f" turned {mark.angle:g}" if mark.angle else ""
    kind = f"{mark.paint.role} text {mark.size:g} {mark.align}{turned}"
    return kind, f'"{mark.text}" [{points([mark.anchor])}]{tint(mark.paint)}'


def shape(mark, artist):
    corners = mark.path.vertices[mark.path.codes != Path.CLOSEPOLY]
    low, high = corners.min(axis=0), corners.max(axis=0)
    paints = [f"{mark.fill.role} fill"] if mark.fill else []
    if stroke := mark.stroke:
        paints.append(f"{stroke.paint.role} {'dashes' if stroke.dashes else 'line'}")
        paints.append(f"[{whole(10 * stroke.width)}]/10")
    tints = tint(mark.fill) + tint(stroke and stroke.paint)
    marker = getattr(artist, "get_marker", str)()
    upright = (corners - low < 0.01) | (high - corners < 0.01)
    if mark.fill and isinstance(marker, str) and marker in MARKERS:
        name = MARKERS[marker]
    elif hasattr(artist, "get_boxstyle") or (mark.fill and len(corners) > 3 and upright.all()):
        name = "box"
    else:
        return " ".join(paints), f"[{points(corners)}]{tints}"
    size = "×".join(map(str, whole(high - low)))
    return f"{' '.join(paints)} {name} [{size}]", f"[{points([(low + high) / 2])}]{tints}"


def lines(entries):
    """Marks of one kind go together, in the order in which the kinds are first painted."""
    kinds = {}
    for kind, own in entries:
        kinds.setdefault(kind, []).append(own)
    return [
        f"{kind}: {'; '.join(owns[i : i + PER_LINE])}"
        for kind, owns in kinds.items()
        for i in range(0, len(owns), PER_LINE)
    ]


def moved(sheet, setting):
    """The live labels at one setting of the controls, and a checksum of where the marks go."""
    state = sheet.live.state(setting)
    marks = [resolved(tie, state) for tie in sheet.figure.ties.values()]
    texts = "; ".join(mark["text"] for mark in marks if "text" in mark)
    places = [mark[way] for mark in marks for way in sorted(mark.keys() - {"text", "of"})]
    numbers = np.hstack([np.ravel(place) for place in [0, *places]])
    return f"{as_json(setting)}: {texts} marks {checksum(numbers)}"


def data(content, name=""):
    """Small values in full. A table of numbers is its shape, and a checksum for each outer row."""
    content = json.loads(as_json(content))
    if isinstance(content, dict):
        for key, value in content.items():
            yield from data(value, f"{name}.{key}".lstrip("."))
    elif (table := numeric(content)) is not None and table.size > 16:
        rows = table if table.ndim > 2 else [table]
        yield f"{name} {'×'.join(map(str, table.shape))}: {' '.join(map(checksum, rows))}"
    elif table is not None and table.dtype.kind == "f":
        yield f"{name} in thousandths: [{' '.join(map(str, whole(1000 * table.ravel())))}]"
    elif isinstance(content, list) and any(isinstance(each, dict | list) for each in content):
        if all(isinstance(each, dict) and each.keys() == content[0].keys() for each in content):
            yield from data({key: [each[key] for each in content] for key in content[0]}, name)
        else:
            yield from data(dict(enumerate(content)), name)
    elif (kind := PACKED.get(name.rpartition(".")[2])) and np.array(content).dtype.kind == "U":
        yield f"{name}: {'; '.join(packed(text, kind) for text in np.ravel(content))}"
    else:
        yield f"{name}: {as_json(content)}"


def packed(text, kind):
    """How many numbers, and four checksums. Their bytes differ with the CPU and its threads."""
    planes = np.frombuffer(zlib.decompress(base64.b64decode(text)), np.uint8)
    numbers = planes.reshape(np.dtype(kind).itemsize, -1).T.copy().view(kind).ravel()
    mixers = np.cos(np.outer([1, 2, 3, 4], np.arange(numbers.size) ** 2))
    return f"{numbers.size} packed [{' '.join(map(str, whole(mixers @ numbers / SLACK)))}]"


def numeric(content):
    try:
        table = np.array(content)
    except ValueError:  # ragged
        return None
    return table if table.dtype.kind in "if" else None


def checksum(numbers):
    """Changes with any number or with their order, but not with noise in their last digits."""
    flat = np.ravel(numbers).astype(float)
    scale = np.abs(flat).max() or 1
    mixed = np.cos(np.arange(flat.size) ** 2) @ flat / scale
    return f"[{whole(1000 * mixed)} {whole(100 * np.log(scale))}]"


def tint(paint):
    return f" [{whole(100 * paint.opacity)}]%" if paint and paint.opacity < 0.995 else ""


def points(positions):
    return " ".join(f"{x},{y}" for x, y in whole(positions))


def whole(numbers):
    return np.floor(np.add(numbers, 0.5 + NUDGE)).astype(int).tolist()
