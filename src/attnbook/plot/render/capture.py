"""What each panel of a sheet shows, in each state."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.transforms import Transform

from attnbook.plot.live import Tie, read
from attnbook.plot.render.recorder import Mark, Recorder
from attnbook.plot.render.svg import element
from attnbook.plot.sheet import Panel, Sheet
from attnbook.plot.sheet.sheet import ONLY_ADDS


@dataclass(eq=False)
class Drawn:
    """One mark, and where it came from."""

    mark: Mark
    artist: Artist
    tie: Tie = field(default_factory=Tie)
    opacity: float = 1  # at first, if that is tied
    axes: Any = None  # which the artist forgets when its state is taken off

    @cached_property
    def markup(self) -> str:
        return element(self.mark, f' opacity="{self.opacity:.2g}"' * (self.opacity != 1))


@dataclass
class Picture:
    panel: Panel
    to_panel: Transform  # from matplotlib's display coordinates
    states: dict[int, list[Drawn]] = field(default_factory=dict)


def capture(sheet: Sheet, states: Iterable[int] | None = None) -> list[Picture]:
    """Every state, or those named. The marks that all states share are recorded once for all."""
    chosen = [
        *(range(len(sheet.choice.options) if sheet.choice else 1) if states is None else states)
    ]
    recorders = [Recorder(panel) for panel in sheet.panels]
    pictures = [Picture(p, r.to_panel) for p, r in zip(sheet.panels, recorders, strict=True)]
    known: dict[Artist, list[Drawn]] = {}

    def record() -> list[list[Drawn]]:
        panels = []
        for axes, recorder in zip(sheet.axes_by_panel(), recorders, strict=True):
            artists = [artist for ax in axes for artist in _painting_order(ax, recorder)]
            for artist in artists:
                if artist not in known:
                    known[artist] = _recorded(artist, recorder, sheet)
            panels.append([drawn for artist in artists for drawn in known[artist]])
        return panels

    shared = record()
    for state in chosen:
        with sheet.showing(state):
            for picture, marks in zip(pictures, record(), strict=True):
                picture.states[state] = marks
    known.clear()
    if sheet.choice and _markups(record()) != _markups(shared):
        raise ValueError(ONLY_ADDS)
    if len(chosen) > 1 and not any(_varies(picture) for picture in pictures):
        raise ValueError("every state shows the same picture, so the control would do nothing")
    return pictures


def _recorded(artist: Artist, recorder: Recorder, sheet: Sheet) -> list[Drawn]:
    tie = sheet.figure.ties.get(artist, Tie()) if sheet.live else Tie()
    marks = recorder.marks_of(artist, moving=bool(tie.keys() & {"at", "path", "outline"}))
    if tie and not marks:
        raise ValueError(
            f"a mark cannot follow {tie}: nothing is drawn; tie its opacity to hide it"
        )
    opacity = read(sheet.live.state({}), tie["opacity"]) if sheet.live and "opacity" in tie else 1
    return [Drawn(mark, artist, tie, float(np.clip(opacity, 0, 1)), artist.axes) for mark in marks]


def _painting_order(ax: Axes, recorder: Recorder) -> Iterator[Artist]:
    """The artists that `Axes.draw` would paint."""
    if not ax.get_visible():
        return
    ax.get_xlim()  # limits are worked out from the data only when asked for
    locator: Any = ax.get_axes_locator()
    ax.apply_aspect(locator(ax, recorder) if locator else None)
    framed = ax.axison and ax.get_frame_on()
    hidden = {
        ax.patch,
        *[ax.xaxis, ax.yaxis] * (not ax.axison),
        *[*ax.spines.values()] * (not framed),
    }
    yield from [ax.patch] * framed
    for child in sorted(ax.get_children(), key=Artist.get_zorder):
        if isinstance(child, Axes):
            yield from _painting_order(child, recorder)
        elif child not in hidden:
            yield child


def _markups(panels: Iterable[list[Drawn]]) -> list[list[str]]:
    return [[drawn.markup for drawn in marks] for marks in panels]


def _varies(picture: Picture) -> bool:
    first, *others = _markups(picture.states.values())
    return any(other != first for other in others)
