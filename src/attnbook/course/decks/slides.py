"""Puts a cover, topics and figures on slides."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from attnbook.course.decks import template
from attnbook.course.decks.flow import ABOVE, PADDING, Sized, paginate, stretches
from attnbook.course.decks.outline import Figure, Formula, Line, Table, Topic
from attnbook.course.decks.paragraphs import LOCALES, height_of, width_of, write
from attnbook.course.decks.template import BODY_BOX, CELL, SENTENCE_BOX, TITLE_BOX, Box
from attnbook.course.decks.words import Words, plain, words_of
from attnbook.plot.render.files import drawn
from attnbook.plot.slides.lessons import lessons
from attnbook.plot.slides.stills import Still, stills
from attnbook.plot.text import scripts_as

SLIDE_NUMBER = "{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}"  # a field needs some GUID


class Deck:
    def __init__(self, language: str, title: str) -> None:
        self.language, self.title, self.file = language, title, template.empty_deck()
        about = self.file.core_properties
        about.title, about.language = title, LOCALES[language]
        about.author = about.last_modified_by = "attnbook"
        about.comments = ""

    def add_cover(self, label: str, title: Words, question: Words, book: str) -> None:
        slide = self._slide("Cover", title, [], book)
        self._fill(slide.placeholders[1], question)
        self._fill(slide.placeholders[2], plain(label))

    def add_topic(self, topic: Topic) -> None:
        pages = paginate(topic.blocks)
        for number, page in enumerate(pages, start=1):
            runs = stretches(page)
            layout = "Points" if len(runs) == 1 and page[0].is_text else "Points and displays"
            slide = self._slide(layout, _counted(topic.title, number, len(pages)), topic.notes)
            free, top = [p for p in slide.placeholders if _is_body(p)], BODY_BOX.top
            for run in runs:
                box = BODY_BOX._replace(top=top, height=sum(part.height for part in run))
                top = box.bottom
                if run[0].is_text:
                    self._text(free.pop(0), run, None if layout == "Points" else box)
                else:
                    self._display(slide, run[0], box)
            for unused in free:
                unused.element.getparent().remove(unused.element)

    def add_figure(self, figure: Figure, script: Path) -> None:
        """A slide for each state that teaches, and for each pair of panels."""
        with drawn(script, self.language) as (sheet, about):
            taught = lessons(sheet)
            sentences = [_label(lesson.sentence) or figure.sentence for lesson in taught]
            lines = [Line(sentence, "plain") for sentence in sentences if sentence]
            heights = (height_of(line, template.SENTENCE, SENTENCE_BOX.width) for line in lines)
            head = SENTENCE_BOX._replace(height=max(heights, default=0))
            room = head._replace(top=head.bottom + 8, height=BODY_BOX.bottom - head.bottom - 4)
            pictures = [*stills(taught, room.width, room.height)]
        # The page's alt text is of the state that the figure starts in.
        start = next((n for n, lesson in enumerate(taught) if lesson.state == sheet.start), 0)
        for index, (sentence, pairs) in enumerate(zip(sentences, pictures, strict=True)):
            for number, picture in enumerate(pairs, start=1):
                title = _counted(_label(about["title"]), number, len(pairs))
                layout = "Figure" if sentence else "Title only"
                slide = self._slide(layout, title, figure.notes, figure.label)
                if sentence:
                    self._fill(slide.placeholders[1], sentence)
                    _place(slide.placeholders[1], head)
                alt = figure.alt if index == start else f"{title.text}: {sentence.text}"
                above = (room.height - picture.height) / 3
                _picture(slide, picture, room.top + above, figure.id, alt)

    def save(self, path: Path) -> None:
        for slide in self.file.slides:  # a screen reader goes in the order of the shapes
            feet = slide.element.xpath("//p:sp[.//p:ph[@type='ftr' or @type='sldNum']]")
            slide.element.cSld.spTree.extend(feet)
        self.file.save(str(path))

    def _slide(self, layout: str, title: Words, notes: Sequence[Words], footer: str = "") -> Any:
        chosen: Any = self.file.slide_layouts.get_by_name(layout)
        slide: Any = self.file.slides.add_slide(chosen)
        self._fill(slide.shapes.title, title)
        over = width_of(plain(title.text, "bold"), template.TITLE.size) / TITLE_BOX.width
        if over > 1 and layout != "Cover":
            for run in slide.shapes.title.text_frame.paragraphs[0].runs:
                run.font.size = Pt(int(template.TITLE.size / over))
        # Each has its own box, without which LibreOffice drops its style.
        foot = template.placeholder(*template.FOOTER, 2000, template.FOOTER_BOX)
        write(foot.txBody, [Line(plain(footer or self.title))], self.language)
        number = template.placeholder(*template.NUMBER, 2001, template.NUMBER_BOX)
        field = (
            f'<a:fld id="{SLIDE_NUMBER}" type="slidenum"><a:t>{len(self.file.slides)}</a:t></a:fld>'
        )
        number.txBody.p_lst[0].append(template.xml(field))
        slide.element.cSld.spTree.extend([foot, number])
        if notes:
            body = slide.notes_slide.notes_placeholder.element.txBody
            write(body, [Line(words) for words in notes], self.language)
        return slide

    def _fill(self, shape: Any, words: Words) -> None:
        write(shape.element.txBody, [Line(words)], self.language)

    def _text(self, shape: Any, run: Sequence[Sized], box: Box | None) -> None:
        lines = [part.block for part in run if isinstance(part.block, Line)]
        write(shape.element.txBody, lines, self.language)
        if box:
            _place(shape, box._replace(height=box.height - template.BODY.after))
            shape.element.getparent().append(shape.element)  # after the display above it

    def _display(self, slide: Any, part: Sized, box: Box) -> None:
        if isinstance(part.block, Formula) and part.picture:
            _picture(
                slide, part.picture, box.top + ABOVE, "formula", words_of(part.block.math).typed()
            )
        elif isinstance(part.block, Table):
            self._table(slide, part.block, part, box.top + ABOVE)

    def _table(self, slide: Any, content: Table, part: Sized, top: float) -> None:
        width = sum(part.columns)
        box = Box(BODY_BOX.left + (BODY_BOX.width - width) / 2, top, width, sum(part.rows))
        frame = slide.shapes.add_table(len(part.rows), len(part.columns), *map(Pt, box))
        frame.table.horz_banding = False
        for column, each in zip(frame.table.columns, part.columns, strict=True):
            column.width = Pt(each)
        bodies = iter(frame.element.xpath(".//a:txBody"))
        for row, height, cells in zip(frame.table.rows, part.rows, content.rows, strict=True):
            row.height = Pt(height)
            for cell, words, numeric in zip(row.cells, cells, content.numeric, strict=True):
                write(next(bodies), [Line(words)], self.language)
                cell.margin_left = cell.margin_right = Pt(PADDING[0])
                cell.margin_top = cell.margin_bottom = Pt(PADDING[1])
                cell.vertical_anchor = MSO_ANCHOR.MIDDLE
                [paragraph] = cell.text_frame.paragraphs
                paragraph.alignment = PP_ALIGN.RIGHT if numeric else PP_ALIGN.LEFT
                paragraph.line_spacing = Pt(CELL.line)
                for run in paragraph.runs:
                    run.font.size = Pt(CELL.size)


def _is_body(shape: Any) -> bool:
    return bool(1 <= shape.placeholder_format.idx <= template.MOST_TEXTS)


def _place(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = map(Pt, box)


def _picture(slide: Any, still: Still, top: float, name: str, alt: str) -> None:
    box = Box(BODY_BOX.left + (BODY_BOX.width - still.width) / 2, top, still.width, still.height)
    picture = slide.shapes.add_picture(io.BytesIO(still.png), *map(Pt, box))
    picture.name = name
    picture.element.nvPicPr.cNvPr.set("descr", alt)


def _counted(title: Words, number: int, count: int) -> Words:
    return title + plain(f" ({number}/{count})" * (count > 1))


def _label(text: str) -> Words:
    """A figure's words, in which `$_k$` is a subscript."""
    return words_of(
        BeautifulSoup(scripts_as(text, "<sub>{}</sub>{}", "<sup>{}</sup>{}"), "html.parser")
    )
