"""A chapter's deck: its question, its sections and figures, its summary, and a problem."""

from collections.abc import Sequence
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from attnbook.book import Book
from attnbook.course.decks.outline import Topic, in_full, outline
from attnbook.course.decks.picks import picks_for
from attnbook.course.decks.slides import Deck
from attnbook.course.decks.words import plain, rendered, words_of
from attnbook.practice import Table, Text, kinds
from attnbook.site.print.exercises import exercises
from attnbook.site.print.pages import SCREEN_PARTS, Page, parsed

WORDS = {
    "en": {
        "opening": "The question",
        "vote": "What do you expect?",
        "problem": "Problem",
        "solution": "Solution",
        "colon": ": ",
        "comma": "; ",
    },
    "ja": {
        "opening": "この章の問い",
        "vote": "予想してみましょう",
        "problem": "問題",
        "solution": "解答",
        "colon": "：",
        "comma": "、",
    },
}


def write_deck(
    out: Path, book: Book, language: str, chapter: str, page: Path, question: str
) -> None:
    """`page` is the chapter's built HTML, and `question` the Markdown to put under its title."""
    document, words = without_screen(page), WORDS[language]
    text = Page(f"{chapter}/", "", document.select("article")[0])
    label, picks = text.label, picks_for(book, language, chapter)
    name, description = (
        "".join(str(tag["content"]) for tag in document.select(f"meta[{which}]"))
        for which in ('property="og:site_name"', 'name="description"')
    )
    deck = Deck(language, f"{label}\u2003{text.title}")
    asked = words_of(rendered([question], language)) or plain(description)
    deck.add_cover(label, words_of(text.article.select("h1")[0]), asked, name)
    parts = outline(text.article, picks, plain(words["opening"]), plain(words["vote"]))
    for part in [*parts, *_problem(text, chapter, language, picks.problem)]:
        if isinstance(part, Topic):
            deck.add_topic(part)
        elif script := book.figure_scripts().get(part.id):  # a draft may name one to come
            deck.add_figure(part, script)
    deck.save(out / f"{Path(chapter).name}-{language}.pptx")


def without_screen(page: Path) -> BeautifulSoup:
    """The page without what is only for a screen."""
    document = parsed(page.read_text("utf-8"))
    for part in document.select("article")[0].select(SCREEN_PARTS):
        part.extract()
    return document


def _problem(page: Page, chapter: str, language: str, picked: str) -> list[Topic]:
    """One of the site's problems, of the kind picked or the first; or else the first exercise."""
    words = WORDS[language]
    if found := [kind for kind in kinds(chapter) if picked in ("", kind.name)]:
        problem, name = found[0].published[0], words["colon"] + found[0].title[language]
        asked: list[Text | Table] = [problem.question + problem.precision, *problem.tables]
        answers = (f"{f.label[language]}{words['colon']}**{f.shown}**" for f in problem.fields)
        steps = [*(step[language] for step in problem.solution), words["comma"].join(answers)]
        halves: list[Sequence[Tag]] = [
            rendered(half, language).find_all(recursive=False)
            for half in ([part[language] for part in asked], steps)
        ]
    elif exercise := next(exercises(page), None):
        following = exercise.question.find_next_siblings()
        asked_in = [exercise.question, *following[: following.index(exercise.answer)]]
        name, halves = "", [asked_in, exercise.answer.find_all(recursive=False)]
    else:
        return []
    titles = (plain(words[half] + name) for half in ("problem", "solution"))
    return [Topic(title, in_full(tags)) for title, tags in zip(titles, halves, strict=True)]
