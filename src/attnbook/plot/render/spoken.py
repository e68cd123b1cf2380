"""What a screen reader says when a figure changes: each number with the words that name it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from matplotlib.axis import Axis

from attnbook.plot.render.capture import Drawn, Picture
from attnbook.plot.render.recorder import Label
from attnbook.plot.sheet.controls import Choice

LONGEST = 12  # phrases
FARTHEST = 36  # points, from one row of a table to the next


def sentences(choice: Choice, pictures: Sequence[Picture]) -> list[str]:
    """For each state, the script's own sentence, or else what not all states say."""
    if choice.spoken:
        return [plain(sentence) for sentence in choice.spoken]
    said = []
    for state in pictures[0].states:
        panels = [(picture.states[state], picture.panel.heading) for picture in pictures]
        lines = [line for marks, _ in panels for line in _lines(_labels(marks))]
        numbers = [
            f"{name} {drawn.mark.text}"
            for panel in panels
            for drawn, name in named(*panel)
            if name and isinstance(drawn.mark, Label)
        ]
        alone = [line for line in lines if not any(n.startswith(f"{line} ") for n in numbers)]
        said.append(dict.fromkeys(alone + numbers))
    shared = set(said[0]).intersection(*said)
    return ["; ".join([p for p in phrases if p not in shared][:LONGEST]) for phrases in said]


def named(marks: Sequence[Drawn], heading: float) -> Iterator[tuple[Drawn, str]]:
    """Each label that has words, with "", and each bare number that a row or a column names."""
    labels = [label for label in _labels(marks) if label.ink[3] > heading]
    for drawn in marks:
        if not isinstance(label := drawn.mark, Label) or isinstance(drawn.artist, Axis):
            continue
        if _has_words(label):
            yield drawn, ""
        elif _is_result(label) and (name := _name_of(label, labels)):
            yield drawn, name


def plain(label: str) -> str:
    return re.sub(r"\$[_^]\{?([^$}]*)\}?\$", r" \1", label).replace(r"\$", "$")


def _labels(marks: Sequence[Drawn]) -> list[Label]:
    """All but the axes' own."""
    return [d.mark for d in marks if isinstance(d.mark, Label) and not isinstance(d.artist, Axis)]


def _lines(labels: list[Label]) -> Iterator[str]:
    """The words, read along each row. A lone symbol only points at a mark, and is left out."""
    level = sorted((label for label in labels if _has_words(label)), key=_reading_order)
    for _, row in groupby(level, key=lambda label: _reading_order(label)[0]):
        if len(line := " ".join(plain(label.text) for label in row)) > 2:
            yield line


def _reading_order(label: Label) -> tuple[int, float]:
    return round(label.start[1] + 0.01), label.start[0]


def _name_of(number: Label, labels: list[Label]) -> str:
    """The word before it in its row, and the heading over it, or over its bar."""

    def before(label: Label) -> list[Label]:
        level = [other for other in labels if abs(other.start[1] - label.start[1]) < 2]
        return sorted((o for o in level if o.ink[2] <= label.ink[0]), key=lambda o: o.ink[2])

    left = before(number)[-1].ink[2] if before(number) else number.ink[0]
    names = [*filter(_has_words, before(number))][-1:]
    column = [
        other
        for other in labels
        if other.ink[3] <= number.ink[1]
        and left <= _middle(other) <= number.ink[2]
        and other.paint.role != "muted"
    ]
    below = number
    # Upwards, and of the words in one line, the one right above the number first.
    column.sort(
        key=lambda other: (-_reading_order(other)[0], abs(_middle(other) - _middle(number)))
    )
    for above in column:
        if below.start[1] - above.start[1] > FARTHEST:
            break
        below = above
        if _has_words(above):
            names.append(above)
        if _has_words(above) or not any(map(_has_words, before(above))):  # then the table has ended
            break
    return " ".join(plain(name.text) for name in names)


def _middle(label: Label) -> float:
    return (label.ink[0] + label.ink[2]) / 2


def _has_words(label: Label) -> bool:
    """A sum is spoken as it stands."""
    return bool(re.search(r"[^\W\d_]|.[=≈]", label.text))


def _is_result(label: Label) -> bool:
    """A muted number belongs to a scale."""
    return bool(re.search(r"[\d∞]", label.text)) and label.paint.role != "muted"
