"""What a figure script draws on: panels side by side, and the reader's controls.

A script defines `KIND` ("illustration" or "measured"), `LABELS` (its words in "ja" and "en",
with a "title") and `draw(sheet, text)`, where `text.title` and the rest are in one language.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.transforms import IdentityTransform, Transform

from attnbook.plot.axes import as_canvas, as_chart, as_plane, plain_log_ticks
from attnbook.plot.layout import Place
from attnbook.plot.live import Page
from attnbook.plot.sheet import controls
from attnbook.plot.sheet.inputs import Computation, Live, Setting, attend
from attnbook.plot.text import LARGE, Point, write

WIDTH = 288  # of a panel, in points: 4 inches
GUTTER = 24
TITLE = 24
# Panels go two to a row from the top of a fixed page.
PAGE = (2 * WIDTH + GUTTER, 2000)
ONLY_ADDS = "a state can only add marks: draw what differs in `show`, and set limits outside it"

Labels = SimpleNamespace


@dataclass
class Panel:
    left: float
    top: float
    height: float
    heading: float  # the part of the height that the title takes
    axes: list[Axes] = field(default_factory=list)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.left <= WIDTH and 0 <= y - self.top <= self.height


class _QuickAxes(Axes):
    """matplotlib works out where the ground is for each mark that it adds: a tenth of the time."""

    class Ground(Rectangle):
        def get_patch_transform(self) -> Transform:
            return IdentityTransform()

    def _gen_axes_patch(self) -> Rectangle:
        return self.Ground((0, 0), 1, 1)


@dataclass
class Stack(Place):
    """A panel that grows as it is filled from the top."""

    grow: Callable[[float], None]

    def take(self, height: float) -> Place:
        """The next rows. Left empty, they are a gap."""
        taken = Place(self.ax, self.left, self.bottom, self.width, height)
        self.height += height
        self.grow(self.bottom + self.top)
        return taken


class Sheet:
    def __init__(self, language: str, draw: Callable[["Sheet"], object]) -> None:
        self.language = language
        self.figure = Page(figsize=(PAGE[0] / 72, PAGE[1] / 72), dpi=72)
        self.panels: list[Panel] = []
        self.choice: controls.Choice | None = None
        self.live: Live | None = None
        self.script: controls.Widget | None = None
        self.taught: list[tuple[str, Any]] = []
        self._in_state = False
        draw(self)
        self._finish()

    def panel(self, height: float, title: str = "") -> Axes:
        """A new panel, as a canvas: x from 0 to WIDTH, y from 0 at the top down to `height`."""
        if self._in_state:
            raise ValueError("a state cannot add a panel: make it outside `show`")
        index, heading = len(self.panels), TITLE if title else 0
        left = index % 2 * (WIDTH + GUTTER)
        self.panels.append(Panel(left, self._top_of(index), heading + height, heading))
        canvas = self.area(0, 0, WIDTH, height)
        as_canvas(canvas)
        write(canvas, (1, 9 - TITLE), title, ha="left", size=LARGE)
        return canvas

    def stack(self, title: str = "") -> Stack:
        """A new panel for `diagram`, as high as what is put in it. Its canvas is `.ax`."""
        ax, panel = self.panel(2, title), self.panels[-1]

        def grow(height: float) -> None:
            if self._in_state:
                raise ValueError("a state cannot grow its panel: take its room outside `show`")
            panel.height = panel.heading + height
            ax.set(position=_on_page(panel, 0, 0, WIDTH, height), ylim=(height, 0))
            for index, other in enumerate(self.panels):
                drop, other.top = self._top_of(index) - other.top, self._top_of(index)
                for each in other.axes if drop else ():
                    each.set_position(each.get_position(True).translated(0, -drop / PAGE[1]))

        return Stack(ax, 1, 1, WIDTH - 2, 0, grow)

    def axes(self, place: Place) -> Axes:
        """Plain axes in a place on any panel."""
        panel = next(panel for panel in self.panels if place.ax in panel.axes)
        return self._add_axes(panel, place.left, place.top, place.width, place.height)

    def area(self, x: float, y: float, width: float, height: float) -> Axes:
        """Plain axes on the latest panel, placed by their top left corner on its canvas."""
        return self._add_axes(self.panels[-1], x, y, width, height)

    def plane(self, xlim: Point, ylim: Point, title: str = "") -> Axes:
        """A new panel with equal axes, as high as the limits make it."""
        width = WIDTH - 26
        height = width * (ylim[1] - ylim[0]) / (xlim[1] - xlim[0])
        self.panel(height + 22, title)
        ax = self.area(22, 4, width, height)
        as_plane(ax, xlim, ylim)
        return ax

    def chart(self, height: float, title: str, xlabel: str, right: float = 10) -> Axes:
        """A new panel with ordinary axes. The title names the y axis; `right` is for labels."""
        self.panel(height, title)
        ax = self.area(32, 8, WIDTH - 32 - right, height - 44)
        as_chart(ax)
        ax.set_xlabel(xlabel)
        return ax

    def picker(
        self,
        label: str,
        options: Sequence[str],
        show: Callable[[int], object],
        start: int = 0,
        *,
        on_use: bool = False,
    ) -> controls.Choice:
        """Buttons that choose a state. `show(i)` adds the marks of state i, and changes none.

        With `on_use`, the other states are fetched only when the reader reaches for the control.
        """
        self._require_no_control()
        self.choice = controls.Choice("picker", label, options, show, start, on_use)
        return self.choice

    def slider(
        self,
        label: str,
        options: Sequence[str],
        show: Callable[[int], object],
        start: int = 0,
        *,
        on_use: bool = False,
    ) -> controls.Choice:
        """Like `picker`, for states that have an order."""
        self._require_no_control()
        self.choice = controls.Choice("slider", label, options, show, start, on_use)
        return self.choice

    def inputs(self, computation: Computation = attend, /, **quantities: Any) -> Live:
        """Continuous input. Marks `follow` the quantities, and what `computation` makes of them."""
        self._require_no_control()
        self.live = Live(computation, quantities)
        return self.live

    def teach(self, sentences: Sequence[str], *states: int | Setting) -> None:
        """The states that a deck shows, in order, each under a sentence that says what to see.

        A state is an option's index, whose name fills a `{}`, or the inputs that differ at it.
        """
        if len(sentences) != len(states):
            raise ValueError(f"{len(states)} states to teach have {len(sentences)} sentences")
        options = range(len(self.choice.options) if self.choice else 0)
        for state in states:
            if not (self.live if isinstance(state, dict) else state in options):
                raise ValueError(f"the figure's control, made before `teach`, has no state {state}")
        self.taught = [*zip(sentences, states, strict=True)]

    def widget(self, name: str, label: str, config: dict[str, Any], files: dict[str, Any]) -> None:
        """A button that loads docs/assets/<name>/<name>.js and calls `mount(element, config)`.

        Each of `files` is published as JSON, at the URL `config.files[its name]`.
        """
        self.script = controls.Widget(name, label, config, files)

    @contextmanager
    def showing(self, state: int) -> Iterator[None]:
        """The sheet in one state, whose marks are taken off again afterwards."""
        before = {artist for ax in self.figure.axes for artist in ax.get_children()}
        if self.choice:
            self._in_state = True
            self.choice.show(state)
            self._finish()
        yield
        try:
            for artist in {each for ax in self.figure.axes for each in ax.get_children()} - before:
                artist.remove()
        except NotImplementedError:  # a part of new or cleared axes
            raise ValueError(ONLY_ADDS) from None

    @property
    def start(self) -> int:
        """The state that a reader first sees."""
        return self.choice.start if self.choice else 0

    def axes_by_panel(self) -> list[list[Axes]]:
        """In painting order. Axes that matplotlib added, such as twins, go by where they lie."""
        found: list[list[Axes]] = [[] for _ in self.panels]
        for ax in sorted(self.figure.axes, key=Axes.get_zorder):
            x, y = ax.get_position().get_points().mean(axis=0) * PAGE
            own = [i for i, panel in enumerate(self.panels) if ax in panel.axes]
            under = [i for i, panel in enumerate(self.panels) if panel.holds(x, PAGE[1] - y)]
            if not own + under:
                raise ValueError("some axes lie on no panel: make them with sheet.area")
            found[(own + under)[0]].append(ax)
        return found

    def _finish(self) -> None:
        if not self.panels:
            raise ValueError("a figure needs a panel")
        resized = tuple(map(round, self.figure.bbox.size)) != PAGE
        if resized or set(self.figure.get_children()) - {self.figure.patch, *self.figure.axes}:
            raise ValueError("the page shows panels, not the figure: draw on a panel's axes")
        for ax in self.figure.axes:
            plain_log_ticks(ax)

    def _require_no_control(self) -> None:
        if self.choice or self.live:
            raise ValueError("a sheet has one picker, one slider or one set of inputs")

    def _top_of(self, index: int) -> float:
        above = self.panels[: index - index % 2]
        return max((panel.top + panel.height + GUTTER / 2 for panel in above), default=0)

    def _add_axes(self, panel: Panel, *place: float) -> Axes:
        panel.axes.append(self.figure.add_axes(_on_page(panel, *place), axes_class=_QuickAxes))
        return panel.axes[-1]


def _on_page(panel: Panel, x: float, y: float, width: float, height: float) -> Any:
    """A rectangle of a panel's canvas, as shares of the page from its bottom left."""
    left, bottom = panel.left + x, PAGE[1] - panel.top - panel.heading - y - height
    return left / PAGE[0], bottom / PAGE[1], width / PAGE[0], height / PAGE[1]
