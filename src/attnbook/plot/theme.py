"""One colour per role, in light and dark, and the book's matplotlib settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

PALETTES = {
    "light": {
        "paper": "#ffffff",
        "faint": "#f0f2f5",
        "rule": "#d3d8df",
        "muted": "#5b6270",
        "ink": "#1f2430",
        "query": "#0a6fd1",
        "key": "#008272",
        "value": "#6a2c91",
        "weight": "#9a6200",  # as text or a thin line
        "share": "#f0a21c",  # weight as a bar
        "heat": "#f5ae2e",  # weight as a cell or a disc, with ink still legible on it
        "context": "#bd1542",
    },
    "dark": {
        "paper": "#1b1d23",
        "faint": "#282b34",
        "rule": "#434957",
        "muted": "#a3aab8",
        "ink": "#e8eaf0",
        "query": "#4aa8ff",
        "key": "#4fd1b0",
        "value": "#dcc2ff",
        "weight": "#f5bf4f",
        "share": "#d6952a",
        "heat": "#915e08",
        "context": "#ff7088",
    },
}

chosen_theme: ContextVar[str | None] = ContextVar("theme", default=None)


def _palette() -> dict[str, str]:
    return PALETTES[chosen_theme.get() or "light"]


class _Colours:
    def __getattr__(self, role: str) -> str:
        try:
            return _palette()[role]
        except KeyError:
            raise AttributeError(f"the palette has no colour named {role}") from None


colour = _Colours()


@contextmanager
def use_theme(name: str) -> Iterator[None]:
    """Draw in the "light" or the "dark" palette inside a `with` block.

    Elsewhere a panel takes the palette that suits its figure's background.

    Args:
        name: "light" or "dark".
    """
    if name not in PALETTES:
        raise ValueError(f"the theme is light or dark, not {name!r}")
    previous = chosen_theme.set(name)
    try:
        yield
    finally:
        chosen_theme.reset(previous)


def role_of(code: str) -> str:
    """The name of a colour in the current palette."""
    for role, value in _palette().items():
        if value == code:
            return role
    raise ValueError(f"{code} is not in the palette, so it cannot follow the theme")


def stylesheet() -> str:
    """The palettes as CSS variables, which recolour a figure that was drawn once."""

    def rule(selector: str, theme: str) -> str:
        variables = ";".join(f"--fig-{role}:{value}" for role, value in PALETTES[theme].items())
        # A value for `display`, to choose between two drawings of what cannot be recoloured.
        shown = (f"--fig-if-{name}:{'inline' if name == theme else 'none'}" for name in PALETTES)
        return f"{selector}{{{variables};{';'.join(shown)}}}"

    # The system's scheme holds until the reader uses the site's switch. Paper is always light.
    by_system = rule(":root:not([data-scheme=light])", "dark")
    by_switch = rule(":root[data-scheme=dark]", "dark")
    return (
        f"{rule(':root', 'light')}\n"
        f"@media screen and (prefers-color-scheme:dark){{{by_system}}}\n"
        f"@media screen{{{by_switch}}}\n"
    )


def settings() -> dict[Any, Any]:
    """rcParams for the book's own figures, where a script uses matplotlib directly."""
    return {
        "text.color": colour.ink,
        "text.hinting": "no_hinting",
        "mathtext.default": "regular",
        "axes.facecolor": "none",
        "lines.linewidth": 1.8,
        "lines.markersize": 5,
        "patch.edgecolor": colour.ink,
        "svg.hashsalt": "attnbook",
    }
