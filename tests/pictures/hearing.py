"""Each number that a screen reader speaks comes with the words that the picture gives it.

The picture is read as an eye would, and not by `spoken`'s own search: a number goes by the other
words of its label, by the word before it in its row, and by those over and under it.
"""

import re
from itertools import permutations
from typing import NamedTuple

from matplotlib.axis import Axis
from pictures.naming import is_bar

from attnbook.plot.render.recorder import Label, extents_of
from attnbook.plot.render.spoken import named, plain, sentences

NUMBER = re.compile(r"(?<![\d.,A-Za-z])−?(?:\d+(?:,\d{3})*(?:\.\d+)?|∞)(?![\dA-Za-z])")
CLAUSE_END = re.compile(r"; |\. |。")
WORD = re.compile(r"[^\W\d_]")


class Printed(NamedTuple):
    number: str
    names: dict  # by the way in which each is found: (panel, "row"), and so on


def spoken_states(sheet, pictures):
    """A live figure has one, as each of its numbers keeps its words wherever the controls go."""
    if sheet.choice:
        return sentences(sheet.choice, pictures)
    phrases = [f"{name} {plain(drawn.mark.text)}".strip() for drawn, name in live_names(pictures)]
    return ["; ".join(phrases)]


def live_names(pictures):
    found = (named(picture.states[0], picture.panel.heading) for picture in pictures)
    return [(drawn, name) for panel in found for drawn, name in panel if "text" in drawn.tie]


def mispaired(sentence, panels):
    """`panels` are the marks of each, in the state of which `sentence` is spoken."""
    printed = [each for panel, marks in enumerate(panels) for each in _printed(panel, marks)]
    kin = {}
    for each in printed:
        for way, name in each.names.items():
            kin.setdefault(way, set()).add(name)
    vocabulary = _any_of(set().union(*kin.values()))
    labels = {plain(label.text) for marks in panels for label in _labels(marks)}
    sums = _any_of(label for label in labels if re.search(".[=≈]", label))
    heard = []
    for clause in CLAUSE_END.split(sentence):
        if NUMBER.search(clause) and not re.search(r"[^\W\d_]|[=≈]", clause):
            yield f"{clause!r} is spoken with no word"
        own_words = "" if clause in labels else sums.sub("", clause)  # not read out as printed
        for words, number in _numbers_in(own_words, vocabulary):
            shown = [each for each in printed if each.number == number]
            if words and shown and not any(_fits(each.names, words, kin) for each in shown):
                yield f"in {clause!r}, {number} goes with other words in the picture"
            elif words and not shown and "." in number:
                yield f"in {clause!r}, {number} is not in the picture"
        if len(numbers := NUMBER.findall(clause)) == 1:
            heard.append((clause, f" {NUMBER.sub('', clause)}", numbers))
    for (one, words, number), (other, more_words, other_number) in permutations(heard, 2):
        if more_words.endswith(words) and number != other_number:
            yield f"{one!r} cannot be told from {other!r}"


def _any_of(texts):
    """A pattern for the longest that is there, and is no part of another word."""
    either = "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"
    return re.compile(f"(?<![A-Za-z])(?:{either})(?![A-Za-z])")


def _numbers_in(clause, vocabulary):
    """Each number, with the picture's names that are spoken since the number before."""
    words = set()
    for found in re.finditer(f"({vocabulary.pattern})|{NUMBER.pattern}", clause):
        if found[1]:
            words.add(found[1])
        else:
            yield words, found[0]
            words = set()


def _fits(names, words, kin):
    """One of its own names is spoken, and no neighbour's is spoken in place of its own."""
    own = set(names.values())
    wrong = [way for way, name in names.items() if name not in words and (words - own) & kin[way]]
    return bool(own & words) and not wrong


def _labels(marks):
    return [d.mark for d in marks if isinstance(d.mark, Label) and not isinstance(d.artist, Axis)]


def _printed(panel, marks):
    labels = _labels(marks)
    worded = [label for label in labels if WORD.search(label.text)]
    bars = [extents_of(drawn.mark) for drawn in marks if is_bar(drawn)]
    for label in (label for label in labels if NUMBER.search(label.text)):
        text, (left, top, right, bottom) = plain(label.text), label.ink
        level = [o for o in labels if abs(o.start[1] - label.start[1]) < 2 and o.ink[2] <= left]
        after = max((other.ink[2] for other in level), default=0)
        tracks = [bar for bar in bars if top < bar[1] < bottom and after < bar[2] < left]
        left = max(tracks, key=lambda bar: bar[2])[0] if tracks else left  # a bar's heading counts
        row = sorted((o for o in level if WORD.search(o.text)), key=lambda other: other.ink[2])
        upright = [o for o in worded if o.ink[0] < right and left < o.ink[2]]
        nearest = {
            "row": row[-1:],
            "start of row": row,
            "column": sorted((o for o in upright if o.ink[3] <= top), key=lambda o: -o.start[1]),
            "caption": [o for o in upright if 0 < o.ink[1] - bottom < 1.5 * label.size],
        }
        names = {way: plain(found[0].text).strip("… ") for way, found in nearest.items() if found}
        if WORD.search(own := NUMBER.split(text)[0].strip(" =≈(:：")):
            names["row"] = own
        for number in NUMBER.findall(text):
            yield Printed(number, {(panel, way): name for way, name in names.items()})
