"""The reader's controls, and their HTML."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from attnbook.plot.text import Point, scripts_as, text_width

WORDS = {
    "en": {
        "reset": "Reset",
        "rounded": "Numbers are rounded.",
        "cue": "drag",
        "drag": "{}: drag, or use the arrow keys",
    },
    "ja": {
        "reset": "元に戻す",
        "rounded": "数値は丸めています。",
        "cue": "ドラッグ",
        "drag": "{}：ドラッグか矢印キーで動かせます",
    },
}


@dataclass
class Choice:
    """One of several states that Python has drawn."""

    style: str
    label: str
    options: Sequence[str]
    show: Callable[[int], object]
    start: int
    on_use: bool
    spots: list[tuple[int, Axes, Point]] = field(default_factory=list)
    named: list[Axes] = field(default_factory=list)
    spoken: Sequence[str] = ()

    def say(self, sentences: Sequence[str]) -> None:
        """What a screen reader says for each state, in place of the labels that changed."""
        self.spoken = [sentence for sentence, _ in zip(sentences, self.options, strict=True)]

    def tap(self, option: int, ax: Axes, *points: Point) -> None:
        """Let a tap at a point of `ax`, or between two corners, choose this option too."""
        self.spots.append((option, ax, points))

    def tap_names(self, ax: Axes) -> None:
        """Let a tap on an option's name, or on its box or row, choose it on the panel of `ax`."""
        self.named.append(ax)

    def __post_init__(self) -> None:
        if len(self.options) < 2 or self.start not in range(len(self.options)):
            raise ValueError(f"a {self.style} needs two options or more, and starts at one of them")

    def html(self, group: str) -> str:
        if self.style == "slider":
            limits = {"min": 0, "max": len(self.options) - 1, "value": self.start}
            return slider(
                self.label, self.options[self.start], self.options, name="state", **limits
            )
        buttons = "".join(
            f'<label><input type="radio" name="state" value="{i}"{" checked" * (i == self.start)}>'
            f"<span>{escape(option)}</span></label>"
            for i, option in enumerate(self.options)
        )
        return (
            f'<div class="picker" role="radiogroup" aria-labelledby="{group}">'
            f'<span id="{group}">{_rich(self.label)}</span>{buttons}</div>'
        )


@dataclass
class Widget:
    """A view that JavaScript draws, loaded when the reader asks for it."""

    name: str
    label: str
    config: dict[str, Any]
    files: dict[str, Any]

    def html(self) -> str:
        return f'<div class="widget"><button type="button">{escape(self.label)}</button></div>'


def form(fields: Sequence[str], sliders: Sequence[str], language: str, rounded: bool) -> str:
    """`sliders` are the sliders' labels, which get one width so that the tracks line up."""
    words = WORDS[language]
    note = f'<p class="rounded">{words["rounded"]}</p>' * rounded
    reset = f'<button type="reset">{words["reset"]}</button>'
    style = f' style="--label:{_ems(sliders)}"' if len(sliders) > 1 else ""
    content = f'{"".join(fields)}{reset}<span class="loading" role="status"></span>'
    return f'{note}<form class="controls" autocomplete="off"{style}>{content}</form>'


def slider(label: str, shown: str, others: Sequence[str], **attributes: object) -> str:
    """`shown` is the value in words, with room for `others`, so that the track never shifts.

    A `_` in an attribute's name stands for `-`.
    """
    listed = "".join(f' {k.replace("_", "-")}="{escape(str(v))}"' for k, v in attributes.items())
    return (
        f'<label class="slider"><span>{_rich(label)}</span><span class="shown" aria-hidden="true" '
        f'style="min-width:{_ems(others)}">{escape(shown)}</span>'
        f'<input type="range"{listed}></label>'
    )


def switch(label: str, name: str, on: bool) -> str:
    box = f'<input type="checkbox" name="{name}"{" checked" * on}>'
    return f'<label class="switch">{box}<span>{_rich(label)}</span></label>'


def as_json(content: Any) -> str:
    text = json.dumps(
        content, ensure_ascii=False, separators=(",", ":"), default=lambda a: np.asarray(a).tolist()
    )
    return text.replace("</", r"<\/").replace("<!", r"\u003c!")  # safe inside <script>


def _ems(texts: Sequence[str]) -> str:
    return f"{max(text_width(text, 1) for text in texts):.1f}em"


def _rich(label: str) -> str:
    return scripts_as(label, "<sub>{}</sub>{}", "<sup>{}</sup>{}")
