"""What a page's HTML becomes, before it is put on slides."""

import pytest
from bs4 import BeautifulSoup
from markdown import markdown

from attnbook.book import Book
from attnbook.course.decks.outline import Line, Topic, outline
from attnbook.course.decks.picks import Picks, picks_for
from attnbook.course.decks.words import plain, words_of
from attnbook.site.markdown.formulas import Formulas

FIGURE = '<figure id="fig-a"><svg aria-label="Alt"></svg><figcaption>Caption.</figcaption></figure>'


def html(text):
    return BeautifulSoup(
        markdown(text, extensions=[Formulas(print), "tables", "attr_list"]), "html.parser"
    )


def shown(text, **picks):
    return [
        [b.words.text if isinstance(b, Line) else type(b).__name__ for b in part.blocks]
        if isinstance(part, Topic)
        else part.id
        for part in outline(html(text), Picks(**picks), plain("Opening"), plain("Vote"))
    ]


@pytest.mark.parametrize(
    "sentences",
    [
        [
            "Cho et al. (2014) got 0.5 of it. ",
            "It said “No. Never.” ",
            "Why? ",
            "So (see it. Here).",
        ],
        ["「犬が走る。」と書きます。", "なぜ？", "重み（図1。左）です。"],
    ],
)
def test_a_sentence_ends_outside_citations_brackets_and_quotations(sentences):
    assert [each.text for each in plain("".join(sentences)).sentences()] == sentences


@pytest.mark.parametrize(
    ("tex", "typed"),
    [
        (r"\sqrt{d_k}", "√d_k"),
        (r"e^{-x} - 1", "e^(−x) − 1"),
        (r"\frac{a + b}{c}", "(a + b)/c"),
        (r"QK^\top", "QK^T"),
        (r"x' = (1, -2)", "x′ = (1, −2)"),
        (r"\ln p", "ln p"),
    ],
)
def test_maths_in_a_line_stays_text(tex, typed):
    assert words_of(html(f"${tex}$")).typed().replace("\u00a0", " ") == typed


def test_variables_are_italic_and_names_and_numbers_are_not():
    assert words_of(html(r"$2 \mathrm{softmax}(x_i)$ so")).only("italic") == "xi"


def test_slides_show_what_is_bold_or_displayed_and_the_notes_have_the_rest():
    text = "# T\n\nHello. Why so?\n\n## A\n\nOne. **Two** is bold. Three. Then see:\n\n$$x$$\n\n"
    text += f"Four. This is **five**.\n\n{FIGURE}\n\nSix.\n\n| a |\n|---|\n| b |"
    points = ["Two is bold. Three. Then see:", "Formula", "Four. This is five."]
    assert shown(text) == [["Why so?"], points, "a", ["Table"]]
    _, topic, figure, _ = outline(html(text), Picks(), plain(""), plain(""))
    assert topic.notes[0].text == "One. Two is bold. Three. Then see:"
    assert (figure.alt, figure.notes[0].text) == ("Alt", "Caption.")


def test_a_section_with_nothing_in_bold_is_skimmed_and_one_of_exercises_is_passed_over():
    text = '## A\n\nAsk.\n\n<details class="answer"></details>\n\n## B\n\nOne. Two.\n\nThree. Four.'
    assert shown(text) == [["One.", "Three."]]


def test_a_sentence_loses_a_connective_to_one_that_is_not_shown():
    text = "## A\n\nOne. Two. So a **three**.\n\n一。二。しかし、**三**です。"
    assert shown(text) == [["Two. So a three.", "二。しかし、三です。"]]
    assert shown(text, drop=["Two", "二"]) == [["A three.", "三です。"]]


def test_picks_reword_a_sentence_and_a_title_and_ask_the_class_first():
    text = f"## A {{#a}}\n\nOne. That is two. Three **it** is.\n\n{FIGURE}"
    worded = {key: {"a": plain(key)} for key in ("titles", "ask", "figures")}
    picks = Picks(say={"is two": plain("Two.")}, **worded)
    vote, topic, figure = outline(html(text), picks, plain(""), plain("Vote"))
    assert (vote.title.text, vote.blocks[0].words.text) == ("Vote", "ask")
    assert (topic.title.text, figure.sentence.text) == ("titles", "figures")
    assert [line.words.text for line in topic.blocks] == ["Two. Three it is."]


def test_picks_add_and_drop_sentences_and_a_lone_point_gets_no_slide_of_its_own():
    text = f"## A\n\nSay “one” here. A **bold** one. Plain.\n\n{FIGURE}\n\nThe **end** of it."
    assert shown(text, add=['"one"'], drop=["bold"]) == [["Say “one” here.", "The end of it."], "a"]


@pytest.mark.parametrize(
    "toml",
    [
        "[a",
        "a = 1",
        "[a.en]\nkeep = []",
        "[a.en]\nadd = 'word'",
        "[a.en]\nproblem = 'x'",
        "[a.en]\nsay.x = 1",
    ],
)
def test_bad_picks_name_their_file(tmp_path, toml):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/decks.toml").write_text(toml)
    with pytest.raises(ValueError, match=r"decks\.toml: "):
        picks_for(Book(tmp_path), "en", "a")
