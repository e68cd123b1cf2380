"""The text that `attnbook inspect` prints."""

import re
from collections.abc import Sequence
from unicodedata import category, east_asian_width

import numpy as np

from attnbook.explorer.habits import by_word, head_habits, head_name, offers, strongest_heads
from attnbook.explorer.reading import Choice, Reading
from attnbook.maths import Array
from attnbook.models.loading.spelling import UNKNOWN
from attnbook.models.loading.tokens import LINE_MARKS, Tokens
from attnbook.models.loading.words import fold
from attnbook.rounding import fixed

MOST_LISTED = 64  # tokens in the opening
MOST_TARGETS = 20  # rows in a word's table
MOST_STEPS = 40  # rows in the table of what was written
LONGEST_LABEL = 24  # an unknown word is one token, however long
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

Row = tuple[str, Array]  # a target, and the weight that it gets in each [layer, head]


def summary(reading: Reading) -> str:
    if reading.word is None:
        looks = [_habits(reading)]
    else:
        looks = [part for run in reading.occurrences for part in _word(reading, run)]
    return "\n\n".join(filter(None, [_opening(reading), *looks, *_next_tokens(reading)]))


def _opening(reading: Reading) -> str:
    layers, heads, *_ = reading.attention.shape
    size = f"{_count(layers, 'layer')} of {_count(heads, 'head')}"
    lines = [f"{reading.model}: {size}" if reading.model else size]
    sides = {"query token": reading.queries, "key token": reading.keys}
    for name, tokens in (sides if reading.crossed else {"token": reading.keys}).items():
        labels = [_short(label) for label in tokens.labels]
        cut = [*labels[: MOST_LISTED // 2], "…", *labels[1 - MOST_LISTED // 2 :]]
        listed = " | ".join(labels if len(labels) <= MOST_LISTED else cut)
        lines.append(f"{_count(len(labels), name)}: {listed}")
    for mark in UNKNOWN:
        pairs = zip(reading.keys.labels, reading.keys.pieces, strict=True)
        if unknown := [_short(label) for label, piece in pairs if label != piece == mark]:
            words = " ".join(dict.fromkeys(unknown))
            lines.append(f"Not in the vocabulary, so read as {mark}: {words}")
    hidden, off = reading.experiment
    if hidden:
        names = (f"{_short(reading.keys.labels[index])} (token {index})" for index in hidden)
        lines.append(f"Hidden from all later tokens: {', '.join(names)}")
    if off:
        lines.append(f"Switched off: {', '.join(map(head_name, off))}")
    return "\n".join(lines)


def _habits(reading: Reading) -> str:
    if reading.crossed:
        rows = _targets(reading.attention.mean(axis=2), reading)
    else:
        rows = list(head_habits(reading.keys, reading.attention, reading.causal).items())
    title = "Where a token looks, on average over the sentence:"
    return _table(title, rows, reading.head) if rows else ""


def _word(reading: Reading, run: range) -> list[str]:
    """Where one occurrence of the word looks, and in which heads."""
    typed, count = reading.word or "", len(reading.occurrences)
    which = f", occurrence {reading.occurrences.index(run) + 1} of {count}" * (count > 1)
    title = f'Where "{_plain(typed)}" looks ({_place(typed, run, reading.queries)}{which}):'
    weights = reading.attention[:, :, run.start : run.stop].mean(axis=2)
    names = _names(reading)
    offered = [
        (names[reading.key_words.index(offer.word)], f"{offer.head:>5} ({fixed(offer.weight, 3)})")
        for offer in offers(reading, run)
    ]
    heading = f'Heads in which "{_plain(typed)}" singles out a word:'
    return [
        _table(title, _targets(weights, reading), reading.head),
        _aligned(heading, offered) if offered else "",
    ]


def _next_tokens(reading: Reading) -> list[str]:
    def cell(choice: Choice) -> str:
        return f'{fixed(choice.probability, 3)} "{_plain(choice.text.translate(LINE_MARKS))}"'

    if not reading.written:
        rows = [[cell(choice)] for step in reading.choices for choice in step]
        return [_aligned("The likeliest next tokens:", rows)] if rows else []
    steps = [[str(n), *map(cell, step[:3])] for n, step in enumerate(reading.choices, 1)]
    which = "each step" if len(steps) <= MOST_STEPS else f"the first {MOST_STEPS} steps"
    lines = (f"  {_plain(line.expandtabs())}" for line in reading.generated.strip().split("\n"))
    return [
        _aligned(f"The likeliest next tokens at {which}:", steps[:MOST_STEPS]),
        "\n".join(
            [f"The model wrote {_count(reading.written, 'token')}, always the likeliest:", *lines]
        ),
    ]


def _table(title: str, rows: list[Row], head: tuple[int, int] | None) -> str:
    chosen = [head] if head else []
    cells = [
        ["to", *(f"head {head_name(h)}" for h in chosen), "mean   strongest heads (layer.head)"]
    ]
    for target, by_head in rows:
        heads = (f"{name:>5} ({fixed(weight, 3)})" for name, weight in strongest_heads(by_head)[:3])
        overall = "  ".join([fixed(by_head.mean(dtype=float), 3), *heads])
        cells.append([target, *(fixed(by_head[h], 3) for h in chosen), overall])
    return _aligned(title, cells)


def _aligned(title: str, rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(_columns, column)) for column in zip(*rows, strict=True)]
    padded = (
        [cell + " " * (width - _columns(cell)) for cell, width in zip(row, widths, strict=True)]
        for row in rows
    )
    return "\n".join([title, *("  ".join(["", *row]).rstrip() for row in padded)])


def _columns(text: str) -> int:
    """A terminal gives kanji, kana and emoji two columns each, and an accent none."""
    return sum(1 + (east_asian_width(c) in ("W", "F")) for c in text if category(c) != "Mn")


def _targets(weights: Array, reading: Reading) -> list[Row]:
    """The words that get the most of `weights` [layer, head, key], and then all the rest."""
    totals, names = by_word(weights, reading.key_words), _names(reading)
    means = totals.mean(axis=(0, 1))
    order = np.argsort(-(totals[reading.head] if reading.head else means), kind="stable")
    ranked = [key for key in order if means[key]]  # 0 is masked
    rows = [(names[key], totals[..., key]) for key in ranked[:MOST_TARGETS]]
    if rest := ranked[MOST_TARGETS:]:
        rows.append((f"the other {len(rest)}", totals[..., rest].sum(axis=-1)))
    return rows


def _names(reading: Reading) -> list[str]:
    texts = [_short(word.text) for word in reading.key_words]
    names = [
        text + f" (token {word.tokens.start})" * (texts.count(text) > 1)
        for text, word in zip(texts, reading.key_words, strict=True)
    ]
    return [f"{texts[0]} (first token)", *names[1:]] if reading.causal else names


def _place(typed: str, run: range, tokens: Tokens) -> str:
    spelt = " | ".join(_short(tokens.shown[index].text) for index in run)
    if len(run) > 1:
        return f"the mean of tokens {run[0]} to {run[-1]}, {spelt}"
    whole = typed == tokens.pieces[run[0]] or fold(typed.strip()) == fold(spelt)
    return f"token {run[0]}" if whole else f"part of token {run[0]}, {spelt}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _short(label: str) -> str:
    text = _plain(label)
    return text if len(text) <= LONGEST_LABEL else f"{text[:LONGEST_LABEL]}…"


def _plain(text: str) -> str:
    """Control characters and direction marks are spelt out, or the terminal would obey them."""
    return CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
