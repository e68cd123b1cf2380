"""What the figures that open the explorer share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from attnbook.explorer.data import pack_recording
from attnbook.maths import Array
from attnbook.measurements.explorer.recordings import Recording
from attnbook.plot.marks import FADED, line
from attnbook.plot.panels.bars import row_names
from attnbook.plot.sheet import Sheet
from attnbook.plot.text import SMALL, write
from attnbook.plot.theme import colour

HEIGHT = 262
FAINTEST_LINE = 0.05


def connect(
    ax: Axes,
    centre: float,
    tokens: list[str],
    weights: Array,
    queries: Sequence[int],
    half: float = 21,
) -> None:
    """The sentence twice, with a line as thick as each visible weight of these queries."""
    ys = np.linspace(30, HEIGHT - 9, len(tokens))
    row_names(ax, centre - half - 4, ys[queries], [tokens[i] for i in queries], colour.query, SMALL)
    for y, token in zip(ys, tokens, strict=True):
        write(ax, (centre + half + 4, y), token, colour.key, ha="left", size=SMALL)
    for query in queries:
        for key in np.flatnonzero(weights[query] > FAINTEST_LINE):
            ends = [(centre - half, ys[query]), (centre + half, ys[key])]
            width = 2.6 * float(weights[query, key])
            line(ax, ends, colour.weight, width, solid_capstyle="round", alpha=FADED)


def explorer(
    sheet: Sheet,
    label: str,
    recordings: Sequence[Recording],
    choices: Sequence[dict[str, Any]],
    named: dict[str, str],
) -> None:
    """A button that opens the explorer on each recording, with its `choices` and these heads."""
    config = {
        "language": sheet.language,
        "named": [{"head": head, "label": name} for head, name in named.items()],
        "sentences": [
            {"text": recording.tokens.text, "choices": {"token": recording.query, **own}}
            for recording, own in zip(recordings, choices, strict=True)
        ],
    }
    files = {str(i): pack_recording(recording) for i, recording in enumerate(recordings)}
    sheet.widget("explorer", label, config, files)
