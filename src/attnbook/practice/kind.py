"""A kind of problem is one function, from random choices to a problem."""

import importlib
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from attnbook.practice.draw import Draw, Unsuitable
from attnbook.practice.problem import Problem, Text

PUBLISHED = 12  # of each kind, on the site
ATTEMPTS = 5000

Make = Callable[[Draw], Problem]


@dataclass(frozen=True)
class Kind:
    name: str
    chapter: str  # the page's name
    section: str  # the id of the heading that teaches it
    title: Text
    make: Make

    def problem(self, seed: int | str) -> Problem:
        """The same problem for the same seed, and never one that the site shows."""
        shown = {problem.fingerprint for problem in self.published}
        return next(p for p in self._suitable(f"seed {seed}") if p.fingerprint not in shown)

    @cached_property
    def published(self) -> list[Problem]:
        """The problems that the site shows, with their solutions."""
        problems = self._suitable("site")
        found: dict[str, Problem] = {}
        while len(found) < PUBLISHED:
            problem = next(problems)
            found.setdefault(problem.fields[-1].shown, problem)  # so that no two feel alike
        return list(found.values())

    def _suitable(self, seed: str) -> Iterator[Problem]:
        draw = Draw(f"{self.name} {seed}")
        for _ in range(ATTEMPTS):
            try:
                yield self.make(draw)
            except Unsuitable:
                continue
        raise ValueError(f"{self.name} made too few suitable problems in {ATTEMPTS} attempts")


def kind(section: str, en: str, ja: str) -> Callable[[Make], Kind]:
    """Make a function a kind with this title, of the chapter that its module is named after."""

    def named(make: Make) -> Kind:
        chapter = make.__module__.rpartition(".")[2].replace("_", "-")
        return Kind(make.__name__.replace("_", "-"), chapter, section, Text(en, ja), make)

    return named


@cache
def kinds(chapter: str | None = None) -> tuple[Kind, ...]:
    """A chapter's kinds in the order in which they are set, or every chapter's."""
    modules = (
        importlib.import_module(f"{__package__}.chapters.{module.name}")
        for module in pkgutil.iter_modules([str(Path(__file__).with_name("chapters"))])
    )
    found = (x for module in modules for x in vars(module).values() if isinstance(x, Kind))
    return tuple(x for x in found if chapter in (None, x.chapter))
