"""`make pictures [FIGURE="ID..."]`: accept what figures now show, by default all of them."""

import difflib
import functools
import re
import sys
from pathlib import Path
from typing import NamedTuple

from pictures.contrast import faint_marks
from pictures.describe import sections
from pictures.hearing import mispaired, spoken_states
from pictures.naming import Layout

from attnbook.book import figure_languages, own_book
from attnbook.plot.render.audit import illegible
from attnbook.plot.render.capture import capture
from attnbook.plot.render.files import drawn
from attnbook.plot.render.web import page_files

FOLDER = Path(__file__).with_name("snapshots")
LOOSE = re.compile(r'"(?:[^"]*)"|\[([-\d ,×]+)\]')  # brackets, except within a label


class Look(NamedTuple):
    snapshot: str
    faults: list[str]
    leaking: list[int]  # states that differ when drawn alone


@functools.cache
def look_at(script):
    """All that the tests need, from one drawing in each language."""
    shown, faults = {"en": {}, "ja": {}}, []
    for language in sorted(figure_languages(script)):
        with drawn(script, language) as (sheet, about):
            pictures = capture(sheet)
            shown[language] = sections(sheet, pictures, about, page_files(sheet, pictures, "x"))
            faults += [f"{language}: {fault}" for fault in faults_of(sheet, pictures)]
    snapshot = "".join(f"{line}\n" for line in merged(shown["en"], shown["ja"]))
    return Look(snapshot, faults, [*leaking(script, language, pictures)])


def faults_of(sheet, pictures):
    """What a reader could not read, would misread or would mishear, in any state."""
    faults = illegible(pictures)
    for layout in (Layout(picture, state) for picture in pictures for state in picture.states):
        faults += [*layout.strays(), *faint_marks(layout)]
    for state, sentence in enumerate(spoken_states(sheet, pictures)):
        faults += mispaired(sentence, [picture.states[state] for picture in pictures])
    return [*dict.fromkeys(faults)]


def leaking(script, language, pictures):
    """The second state and the last, which follows all the others, against fresh drawings."""

    def markup(panels, state):
        return [[drawn.markup for drawn in picture.states[state]] for picture in panels]

    later = [*pictures[0].states][1:]
    for state in sorted({*later[:1], *later[-1:]}):
        with drawn(script, language) as (sheet, _):
            if markup(capture(sheet, [state]), state) != markup(pictures, state):
                yield state


def merged(english, japanese):
    """Lines that the languages share are written once."""
    for key in english | japanese:
        sides = english.get(key, []), japanese.get(key, [])
        if any(sides):
            yield f"# {', '.join(filter(None, key))}"
        for tag, a, b, c, d in difflib.SequenceMatcher(None, *sides, False).get_opcodes():
            yield from (f"{'  ' if tag == 'equal' else 'en'} {line}" for line in sides[0][a:b])
            yield from (f"ja {line}" for line in sides[1][c:d] if tag != "equal")


def difference(accepted, now):
    """A unified diff, or "" if the two differ only by rounding."""
    old, new = accepted.splitlines(), now.splitlines()
    if len(old) == len(new) and all(map(alike, old, new)):
        return ""
    return "\n".join(difflib.unified_diff(old, new, "accepted", "drawn now", n=1, lineterm=""))


def alike(one, other):
    def split(line):
        loose = " ".join(LOOSE.findall(line))
        exact = LOOSE.sub(lambda found: "[]" if found[1] else found[0], line)
        return exact, [int(number) for number in re.findall(r"-?\d+", loose)]

    (text, numbers), (other_text, others) = split(one), split(other)
    if (text, len(numbers)) != (other_text, len(others)):
        return False
    return all(abs(a - b) <= 1 for a, b in zip(numbers, others, strict=True))


def accepted(name, folder=FOLDER):
    path = folder / f"{name}.txt"
    return path.read_text("utf-8") if path.exists() else ""


def accept(scripts, names=(), folder=FOLDER):
    """Rewrite the snapshots that differ. Accepting all also drops those of deleted figures."""
    if unknown := [name for name in names if name not in scripts]:
        sys.exit(f"there is no figure {unknown[0]}")
    for name in names or scripts:
        if difference(accepted(name, folder), now := look_at(scripts[name]).snapshot):
            (folder / f"{name}.txt").write_text(now, "utf-8", newline="\n")
            print(f"accepted {name}")
    for path in [] if names else folder.glob("*.txt"):
        if path.stem not in scripts:
            path.unlink()


if __name__ == "__main__":
    accept(own_book().figure_scripts(), sys.argv[1:])
