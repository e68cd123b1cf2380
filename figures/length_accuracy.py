"""Exact translations by sentence length, and where in a long sentence they go wrong."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from attnbook.examples.translation import by_length, translation_setup
from attnbook.maths import Array
from attnbook.plot.marks import DASHED, dot, line
from attnbook.plot.sheet import Labels, Sheet
from attnbook.plot.text import SMALL, write
from attnbook.plot.theme import colour

KIND = "measured"
LABELS = {
    "en": {
        "title": "Accuracy by sentence length",
        "exact": "Sentences exactly right (%)",
        "length": "tokens in the English sentence",
        "clauses": "Clauses right, in {}-token sentences (%)",
        "place": "place of the clause in the sentence",
        "unseen": "longer\nthan in\ntraining",
        "attention": "attention",
        "fixed": "no\nattention",
        "longer": "no attention,\ntrained {}×\nas long",
    },
    "ja": {
        "title": "文の長さと正解率",
        "exact": "完全に正しく訳せた文（%）",
        "length": "英文のトークン数",
        "clauses": "{}トークンの文で正しく訳せた節（%）",
        "place": "文の中で何番目の節か",
        "unseen": "学習時より\n長い文",
        "attention": "Attentionあり",
        "fixed": "なし",
        "longer": "なし\n（学習{}倍）",
    },
}


def draw(sheet: Sheet, text: Labels) -> None:
    scores, setup = by_length(), translation_setup()
    longest, times = setup.trained_lengths[-1], f"{setup.longer_steps / setup.steps:g}"
    lengths = np.array(scores.lengths)
    styles: dict[str, Any] = {
        "fixed": (colour.ink, "s", "-"),
        "longer": (colour.muted, "^", DASHED),
        "attention": (colour.context, "o", "-"),
    }
    whole = sheet.chart(206, text.exact, text.length)
    whole.set(xlim=(5, lengths[-1] + 2), ylim=(-4, 112), xticks=lengths, yticks=(0, 50, 100))
    whole.axvspan(longest + 1.5, lengths[-1] + 2, color=colour.faint, linewidth=0, zorder=0)
    write(
        whole, (lengths[-1] + 1.3, 108), text.unseen, colour.muted, ha="right", va="top", size=SMALL
    )

    parts = sheet.chart(206, text.clauses.format(longest), text.place)
    places = 1 + np.arange(scores.attention.by_clause[longest].shape[1])
    parts.set(xlim=(0.75, places[-1] + 0.25), ylim=(-4, 112), xticks=places, yticks=(0, 50, 100))

    # Each label sits beside its line: how many points along, and the offset from there.
    on_whole = {"fixed": (1.5, (-25, -4)), "longer": (2, (47, -16)), "attention": (2, (0, 11))}
    on_parts = {"fixed": (0.5, (-16, -13)), "longer": (1, (42, 2)), "attention": (1, (0, 11))}
    for name, style in styles.items():
        runs, label = getattr(scores, name), getattr(text, name).format(times)
        _series(whole, lengths, 100 * runs.exact, style, label, on_whole[name])
        _series(parts, places, 100 * runs.by_clause[longest], style, label, on_parts[name])


def _series(ax: Axes, xs: Any, by_seed: Array, style: Any, label: str, beside: Any) -> None:
    """The mean over the seeds, in a band from the worst seed to the best."""
    (ink, marker, dashes), (index, offset) = style, beside
    means = np.c_[xs, by_seed.mean(axis=0)]
    ax.fill_between(xs, by_seed.min(axis=0), by_seed.max(axis=0), fc=to_rgba(ink, 0.16), lw=0)
    line(ax, means, ink, 1.6, linestyle=dashes)
    dot(ax, means, ink, 5.5, marker)
    at = [np.interp(index, range(len(means)), axis) for axis in means.T]
    write(ax, at, label, ink, size=SMALL, offset=offset)
