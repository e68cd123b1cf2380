"""The decks of the real book, and the command that writes them."""

import re
from itertools import combinations

import pytest
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.util import Pt
from small_book import snapshot

from attnbook.book import LANGUAGES, own_book
from attnbook.course.decks import template
from attnbook.course.decks.chapter import without_screen, write_deck
from attnbook.course.decks.flow import paginate
from attnbook.course.decks.offer import deck_task
from attnbook.course.decks.outline import (
    Figure,
    Formula,
    Line,
    Table,
    Topic,
    outline,
    prose,
    sections,
)
from attnbook.course.decks.paragraphs import height_of
from attnbook.course.decks.picks import naming, picks_for
from attnbook.course.decks.slides import Deck
from attnbook.course.decks.words import plain, rendered
from attnbook.practice import kinds
from attnbook.site.edition import Edition


def faults(deck):
    """Shapes outside the margins or on each other, and anything left empty."""
    for number, slide in enumerate(deck.slides, start=1):
        boxes = [(s.left, s.top, s.left + s.width, s.top + s.height) for s in slide.shapes]
        for left, top, right, bottom in boxes:
            if min(left, deck.slide_width - right) < Pt(35) or min(
                top, deck.slide_height - bottom
            ) < Pt(23):
                yield f"{number}: in the margin"
        for a, b in combinations(boxes, 2):
            if min(a[2], b[2]) - max(a[0], b[0]) > Pt(1) < min(a[3], b[3]) - max(a[1], b[1]):
                yield f"{number}: shapes overlap"
        for shape in slide.shapes:
            if shape.has_text_frame and not (shape.is_placeholder and shape.text_frame.text):
                yield f"{number}: loose or empty text"
            if shape.shape_type == MSO_SHAPE_TYPE.PICTURE and not alt(shape):
                yield f"{number}: no alt text"


def alt(picture):
    return picture.element.nvPicPr.cNvPr.get("descr")


def text(slide):
    return "\n".join(shape.text_frame.text for shape in slide.shapes if shape.has_text_frame)


def pictures(deck, name):
    return [(slide, s) for slide in deck.slides for s in slide.shapes if s.name == name]


def strange_numbers(worded, article):
    """Those that a deck's own words give, and the chapter does not."""
    number = re.compile(r"\d+(?:[.,]\d+)*")
    known = {*number.findall(article.get_text(" ")), *number.findall(article.get_text())}
    return [n for words in worded for n in number.findall(words.text) if n not in known]


def test_a_number_that_the_chapter_no_longer_has_is_found():
    assert strange_numbers([plain("0.83 and 0.6")], rendered(["0.83, 0.63"], "en")) == ["0.6"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_chapter_has_its_figures_its_formulas_and_the_sentences_picked(built_site, language):
    edition = Edition(own_book(), language)
    for page in edition.chapters:
        name = page.removesuffix(".md")
        article = without_screen(built_site / language / name / "index.html").article
        picks = picks_for(own_book(), language, name)
        blocks = [tags for heading, tags in sections(article) if heading["id"] != "summary"]
        sentences = [s for tags in blocks for words in prose(tags) for s in words.sentences()]
        for words in [*picks.add, *picks.drop, *picks.say]:
            count = sum(len(naming(sentence, [words])) for sentence in sentences)
            assert count == 1, f"docs/decks.toml: {words!r} names {count} sentences of {page}"
        assert {*picks.titles, *picks.ask} <= {heading["id"] for heading, _ in sections(article)}
        worded = [*picks.say.values(), *picks.ask.values(), *picks.figures.values()]
        assert strange_numbers(worded, article) == [], f"docs/decks.toml is behind {page}"
        parts = [*outline(article, picks, plain(""), plain(""))]
        figures = [part for part in parts if isinstance(part, Figure)]
        assert [f.id for f in figures] == [p.id for p in edition.placements if p.page == page]
        assert all(figure.alt and figure.notes[0] and figure.label for figure in figures)
        assert picks.figures.keys() <= {figure.id for figure in figures}
        shown = [block for part in parts if isinstance(part, Topic) for block in part.blocks]
        displayed = [tag for tags in blocks for tag in tags if tag.css.match(".formula")]
        assert sum(isinstance(block, Formula) for block in shown) == len(displayed)
        [kind, *_] = (kind for kind in kinds(name) if picks.problem in ("", kind.name))
        assert "pmatrix" not in kind.published[0].question[language], "a line cannot hold a matrix"
        assert deck_task(own_book(), language, name, {f"{name}/index.html": ""}).arguments[
            "question"
        ]


@pytest.fixture(scope="module")
def deck(built_site, tmp_path_factory):
    out, name = tmp_path_factory.mktemp("deck"), "attention-formula"
    write_deck(out, own_book(), "ja", name, built_site / "ja" / name / "index.html", "**なぜ**？")
    return Presentation(out / f"{name}-ja.pptx")


def test_a_deck_goes_from_the_question_to_a_problem_and_its_solution(deck):
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert [*faults(deck)] == []
    titles = [re.split("：| \\(", slide.shapes.title.text)[0] for slide in deck.slides]
    assert [*dict.fromkeys(titles)][-3:] == ["まとめ", "問題", "解答"]
    assert text(deck.slides[0]).startswith("Attentionの式を読む\nなぜ？\n第2章")
    assert "犬は何を埋めたのでしょうか" in text(deck.slides[1])
    solution = " ".join(
        text(s) for s, title in zip(deck.slides, titles, strict=True) if title == "解答"
    )
    assert kinds("attention-formula")[0].published[0].fields[-1].shown in solution


def test_a_figure_has_a_slide_for_each_state_and_its_caption_in_the_notes(deck):
    slides, shapes = zip(*pictures(deck, "scaling"), strict=True)
    assert [re.search(r"= (\d+)", text(slide))[1] for slide in slides] == ["4", "64", "512"]
    assert len({shape.image.sha1 for shape in shapes}) == len({*map(alt, shapes)}) == 3
    assert len({(shape.left, shape.top, shape.width) for shape in shapes}) == 1
    for slide in slides:
        assert "図2.3" in text(slide)
        notes = slide.notes_slide.notes_text_frame.text
        assert "割" in notes
        assert "ください" not in notes.splitlines()[0]


def test_formulas_are_typeset_and_text_is_japanese_in_a_japanese_font(deck):
    assert alt(pictures(deck, "formula")[0][1]).startswith("Attention(Q,\u00a0K,\u00a0V)")
    for slide in deck.slides:
        assert not re.search(r"[$\\]|\*\*", text(slide))
        for run in slide.element.xpath("//a:r"):
            assert run.rPr.get("lang") == "ja-JP" or not re.search("[ぁ-龥]", run.text)
    theme = deck.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME).blob.decode()
    assert theme.count('<a:ea typeface="Yu Gothic"/>') == 2


def test_a_chapter_with_no_practice_ends_on_its_first_exercise(tmp_path):
    answer = '<details class="answer"><summary>Answer</summary><p>Because.</p></details>'
    exercise = f"<h2>Exercises</h2><p><strong>Ask.</strong> Why?</p><p>Say.</p>{answer}"
    (tmp_path / "page").write_text(f"<article><h1>Mine</h1>{exercise}</article>")
    write_deck(tmp_path, own_book(), "en", "extra/mine", tmp_path / "page", "What?")
    _, problem, solution = map(text, Presentation(tmp_path / "mine-en.pptx").slides)
    assert problem.startswith("Problem\nAsk. Why?\nSay.\n")
    assert solution.startswith("Solution\nBecause.\n")


@pytest.fixture
def empty():
    return Deck("en", "Title")


def test_what_is_too_long_for_a_slide_goes_on_to_the_next_and_nothing_is_lost(empty):
    words = [f"word{n}" for n in range(400)]
    rows = [[plain(f"row{n}"), plain("wide " * 40)] for n in range(12)]
    lines = [Line(plain(" ".join(words))), Line(plain("<b> & 犬" * 30)), Line(plain("Leads in:"))]
    empty.add_topic(Topic(plain("long " * 20), [*lines, Table(rows, [False, True])]))
    slides = [*empty.file.slides]
    assert [*faults(empty.file)] == []
    assert re.findall(r"word\d+", " ".join(map(text, slides))) == words
    assert "<b> & 犬" in " ".join(map(text, slides))
    tables = [shape.table for slide in slides for shape in slide.shapes if shape.has_table]
    assert [row.cells[0].text for t in tables for row in [*t.rows][1:]] == [
        r[0].text for r in rows[1:]
    ]
    assert {table.cell(0, 0).text for table in tables} == {"row0"}
    assert slides[0].shapes.title.text_frame.paragraphs[0].runs[0].font.size < Pt(
        template.TITLE.size
    )


def test_a_slide_ends_between_paragraphs_and_never_before_what_a_line_leads_into():
    def lengths(*blocks):
        return [len(page) for page in paginate(blocks)]

    first, more, table = (
        Line(plain("a")),
        Line(plain("b"), follows=True),
        Table([[plain("c")]] * 2, [False]),
    )
    assert lengths(*[first] * 12) == [6, 6]
    assert lengths(first, *[more] * 4, first, *[more] * 6) == [5, 7]
    assert lengths(*[first] * 7, *[table] * 2) == [6, 3]


def test_a_line_is_measured_by_its_words_and_its_characters():
    def lines(words):
        return height_of(Line(plain(words), "plain"), template.Type(10, 1), 105)

    assert [lines("あ" * 10), lines("あ" * 11), lines("a\nb"), lines("wordy " * 6)] == [1, 2, 2, 2]


def test_a_slide_that_is_wrong_is_found(empty):
    empty.add_topic(Topic(plain("Title"), [Line(plain("Point"))]))
    empty.file.slides[0].shapes.add_textbox(0, 0, Pt(200), Pt(200))
    assert {*faults(empty.file)} == {
        "1: in the margin",
        "1: shapes overlap",
        "1: loose or empty text",
    }


def test_the_command_writes_a_deck_and_never_over_one_that_was_edited(book):
    command = "slides", "１", "--language", "en", "--out", "decks"
    assert "no chapter zebr; choose by number or name from 1 zebra" in book.run(
        "slides", "zebr", code=1
    )
    book.run(*command)
    [path] = (book.root / "decks").glob("*.pptx")
    deck = Presentation(path)
    assert path.name == "zebra-en.pptx"
    assert [*faults(deck)] == []
    assert "Half is 0.5" in text(deck.slides[0])
    assert [alt(shape) for _, shape in pictures(deck, "first")] == ['A "word" & a [number].']

    deck.slides[0].shapes.title.text = "Mine"
    deck.save(path)
    before = snapshot(book.root / "decks")
    assert "zebra-en.pptx would overwrite" in book.run(*command, code=1)
    assert snapshot(book.root / "decks") == before
