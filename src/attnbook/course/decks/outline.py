"""Chooses what goes on a chapter's slides. All of a section's prose is in the speaker's notes.

A slide has the sentences with something in bold, and what the page displays: lists, formulas,
tables, quotations and figures. Boxes that fold away are left out. `Picks` overrule the choice.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bs4 import Tag

from attnbook.course.decks.picks import Picks, naming
from attnbook.course.decks.words import Words, words_of
from attnbook.site.print.pages import section, text_of

INTRODUCED = ".formula, blockquote"  # by the sentence before them
# A sentence that begins like this cannot be read without the one before it.
LEANING = re.compile(
    r"(This|That|These|Those|It|Its|They|Their|Such|So|But|Yet|Then)\b"
    r"|これ|この|それ|その|こう|そう|そこ|つまり|しかし|ところが|すると"
)
CONNECTIVE = re.compile(
    r"(But|Yet|And|So(?! far| much| as)) (?=.)"
    r"|(しかし|けれども|ところが|そこで|一方で?|しかも|そして)、?(?=.)"
)
QUESTION = re.compile(r"(\?|？|か。) ?$")
BRIEF = 150  # bytes: neighbours that come to no more make one point
RUN_IN = 48  # bytes: a bold opening this short is a heading for the sentence after it


@dataclass
class Line:
    words: Words
    kind: str = "bullet"  # or "plain", or "quotation"
    follows: bool = False  # another line of the same paragraph


@dataclass
class Formula:
    math: Tag


@dataclass
class Table:
    rows: list[list[Words]]  # the header first
    numeric: list[bool]  # for each column


Block = Line | Formula | Table


@dataclass
class Topic:
    """What goes under one title, on as many slides as it takes."""

    title: Words
    blocks: list[Block]
    notes: list[Words] = field(default_factory=list)


@dataclass
class Figure:
    id: str
    label: str  # "Figure 2.1 · illustration"
    alt: str
    notes: list[Words]  # the caption first
    sentence: Words  # what to see, if it has no states that say so


def outline(article: Tag, picks: Picks, opening: Words, vote: Words) -> Iterator[Topic | Figure]:
    """The chapter's first paragraphs under the title `opening`, and each section's, in order.

    `vote` is the title of a question to the class.
    """
    for heading, tags in sections(article):
        name = str(heading.get("id"))
        title = picks.titles.get(name, opening if heading.name == "h1" else words_of(heading))
        if name in picks.ask:
            yield Topic(vote, [Line(picks.ask[name], "plain")])
        if name == "summary":
            listed = in_full([tag for tag in tags if tag.name != "p"] or tags)
            yield Topic(title, listed, [*prose(tags)])
        else:
            parts = _section(title, tags, picks, asking=heading.name == "h1")
            yield from parts or _section(title, tags, picks, skimming=True)


def sections(article: Tag) -> Iterator[tuple[Tag, list[Tag]]]:
    """Each heading with its blocks, apart from those of exercises."""
    for heading in article.find_all(["h1", "h2", "h3"], recursive=False):
        tags = section(heading, ("h1", "h2", "h3"))
        if not any(tag.css.match("details.answer, :has(details.answer)") for tag in tags):
            yield heading, tags


def prose(tags: Sequence[Tag]) -> Iterator[Words]:
    """Each paragraph, and each item of a list."""
    for tag in tags:
        if tag.name in ("p", "ul", "ol"):
            yield from filter(None, map(words_of, tag.find_all("li", recursive=False) or [tag]))


def in_full(tags: Sequence[Tag]) -> list[Block]:
    blocks: list[Block] = []
    for tag in tags:
        kind = "plain" if tag.name == "p" else "bullet"
        if tag.name == "p" and tag.math and text_of(tag) == text_of(tag.math):  # a step of a sum
            blocks.append(Formula(tag.math))
        else:
            blocks += [*(Line(words, kind) for words in prose([tag])), *_displayed(tag)]
    return blocks


def _section(
    title: Words, tags: list[Tag], picks: Picks, *, asking: bool = False, skimming: bool = False
) -> list[Topic | Figure]:
    """`asking` keeps the questions too, and `skimming` each paragraph's first sentence."""
    parts: list[Topic | Figure] = [topic := Topic(title, [])]
    for tag in tags:
        if tag.css.match("figure[id^=fig-]"):
            parts += [_figure(tag, picks), topic := Topic(title, [])]
        following = tag.find_next_sibling()
        for words in prose([tag]):
            displays = INTRODUCED + ", .table, ul, ol" * words.text.endswith(":")
            introduces = following is not None and following.css.match(displays)
            sentences = [*words.sentences()]
            kept = {
                n
                for n, sentence in enumerate(sentences)
                if sentence.only("bold")
                or (asking and QUESTION.search(sentence.text))
                or (n == 0 and (skimming or tag.name != "p"))
                or (n == len(sentences) - 1 and introduces)
            }
            topic.blocks += _points(sentences, kept, picks)
            topic.notes.append(words)
        topic.blocks += _displayed(tag)
    return _without_scraps(parts)


def _points(sentences: Sequence[Words], kept: set[int], picks: Picks) -> list[Line]:
    """A line for each kept sentence, joined to the neighbour that it needs."""
    added, dropped, said = (
        {n: found[0] for n, each in enumerate(sentences) if (found := naming(each, fragments))}
        for fragments in (picks.add, picks.drop, picks.say)
    )
    kept = (kept | added.keys()) - dropped.keys() | said.keys()
    leaning = {n for n in kept - said.keys() if n and LEANING.match(sentences[n].text)}
    kept |= {n - 1 for n in leaning} - dropped.keys()
    joined = {n for n in leaning if n - 1 in kept}
    if 0 in kept and sentences[1:] and _is_run_in(sentences[0]):
        joined |= {*sorted((kept | {1}) - {0} - dropped.keys())[:1]}
    lines: list[Words] = []
    for n in sorted(kept := kept | joined):
        words = sentences[n] if n - 1 in kept or not n else _alone(sentences[n])
        if n in said:
            words = picks.say[said[n]] + sentences[n][len(sentences[n].text.rstrip()) :]
        is_brief = n - 1 in kept and len((lines[-1].text + words.text).encode()) <= BRIEF
        lines.append(lines.pop() + words if n in joined or is_brief else words)
    return [Line(words.stripped(), follows=n > 0) for n, words in enumerate(lines)]


def _alone(sentence: Words) -> Words:
    """Without a "but" or a "so" that answers a sentence which is not shown."""
    if not (found := CONNECTIVE.match(sentence.text)):
        return sentence
    rest = sentence[found.end() :]
    is_word = "maths" not in rest.styles[0] and found[0].isascii()
    return replace(rest, text=rest.text[0].upper() + rest.text[1:]) if is_word else rest


def _is_run_in(sentence: Words) -> bool:
    text = sentence.text.rstrip(" .。")
    return sentence.only("bold").rstrip(" .。") == text and len(text.encode()) <= RUN_IN


def _without_scraps(parts: list[Topic | Figure]) -> list[Topic | Figure]:
    """A lone point after a figure joins those before it, and notes with no slide join a figure."""
    kept: list[Topic | Figure] = []
    for part in parts:
        earlier = [each for each in kept if isinstance(each, Topic)]
        if isinstance(part, Topic) and earlier and [*map(type, part.blocks)] == [Line]:
            earlier[-1].blocks.append(part.blocks.pop())
        if isinstance(part, Figure) or part.blocks:
            kept.append(part)
        elif kept:
            kept[-1].notes += part.notes
    return kept


def _figure(tag: Tag, picks: Picks) -> Figure:
    label = " · ".join(text_of(s.extract()) for s in tag.select(".figure-number, .figure-kind"))
    alt = "".join(str(svg["aria-label"]) for svg in tag.select("svg[aria-label]", limit=1))
    caption = words_of(tag.select("figcaption")[0])
    name = str(tag["id"]).removeprefix("fig-")
    return Figure(name, label, alt, [caption], picks.figures.get(name, Words()))


def _displayed(tag: Tag) -> list[Block]:
    if tag.name == "blockquote":
        return [Line(words_of(paragraph), "quotation") for paragraph in tag.select("p")]
    if tag.css.match(".formula") and tag.math:
        return [Formula(tag.math)]
    if tag.css.match(".table, table"):
        rows = [[words_of(cell) for cell in row.select("th, td")] for row in tag.select("tr")]
        return [Table(rows, ["right" in str(cell.get("style")) for cell in tag.select("th")])]
    return []
