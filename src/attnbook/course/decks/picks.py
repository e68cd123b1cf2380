"""How a chapter's deck departs from its default. The head of docs/decks.toml explains each key."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from attnbook.book import Book
from attnbook.course.decks.words import Words, rendered, words_of
from attnbook.practice import kinds

PLAINLY = str.maketrans("“”‘’\u00a0", "\"\"'' ")
WORDED = ("say", "titles", "ask", "figures")


@dataclass
class Picks:
    add: Sequence[str] = ()
    drop: Sequence[str] = ()
    problem: str = ""
    say: Mapping[str, Words] = field(default_factory=dict)
    titles: Mapping[str, Words] = field(default_factory=dict)
    ask: Mapping[str, Words] = field(default_factory=dict)
    figures: Mapping[str, Words] = field(default_factory=dict)


def picks_for(book: Book, language: str, chapter: str) -> Picks:
    path = book.docs / "decks.toml"
    try:
        chapters = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
        given = chapters.get(chapter, {}).get(language, {})
        for key in given.keys() & WORDED:
            given[key] = {k: words_of(rendered([text], language)) for k, text in given[key].items()}
        picks = Picks(**given)
        for fragments in (picks.add, picks.drop):
            if isinstance(fragments, str) or {*map(type, fragments)} - {str}:
                raise TypeError("`add` and `drop` are lists of strings")
        if picks.problem not in ("", *(kind.name for kind in kinds(chapter))):
            raise ValueError(f"{chapter} has no kind of problem named {picks.problem}")
    except (ValueError, TypeError, AttributeError) as error:
        raise ValueError(f"{path}: {error}") from error
    return picks


def naming(sentence: Words, fragments: Iterable[str]) -> list[str]:
    """The fragments that are in it, whichever way the page has typeset its quotes and spaces."""
    text = sentence.text.translate(PLAINLY)
    return [fragment for fragment in fragments if fragment in text]
