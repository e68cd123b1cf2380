"""Notices a section that was edited in one language only.

docs/.translated/<page>.json holds a fingerprint of each section in each language, from when the
two last agreed. A section that has changed in both counts as translated. Its new fingerprints
must then be recorded, or it would stay "changed in both" and hide every later edit.
"""

import json
import unicodedata
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from attnbook.book import Book
from attnbook.prose.faults import Fault, Kind
from attnbook.prose.numbers.literals import Literal
from attnbook.prose.pages import ONE_LANGUAGE, Page, Pages
from attnbook.prose.text.markup import Span, blank

Pair = tuple[Page, Page]
Record = dict[str, str]  # section id to its fingerprints, one for each language


def check_translations(pages: Pages) -> Iterator[Fault]:
    for pair in pages.pairs():
        accept = f"`make accept PAGE={_stem(pair[0].name)}`"
        if (record := _load(pages.book, pair)) is None:
            message = f"no record of this page's translation: once the two agree, run {accept}"
            yield pair[0].fault(0, message, Kind.TRANSLATION)
            continue
        for section, (edited, other) in _one_sided(pair, record, _fingerprints(pair)).items():
            start = next((h.start() for h in edited.markup.headings if h["id"] == section), 0)
            message = f"#{section} changed here but not in {other.location}: translate it, or run"
            yield edited.fault(start, f"{message} {accept}", Kind.TRANSLATION)


def record_translations(pages: Pages) -> None:
    """Record the sections that changed in both languages. One-sided edits stay pending."""
    for pair in pages.pairs():
        # A broken reference blurs which numbers are computed, and so the fingerprint.
        sound = not any(claim.error for page in pair for claim in page.claims)
        if sound and (record := _load(pages.book, pair)) is not None:
            now = _fingerprints(pair)
            pending = {section: record[section] for section in _one_sided(pair, record, now)}
            # A section that one language lacks, say through a mistyped id, keeps its record.
            kept = {s: record[s] for s in record if any(s in page.anchors for page in pair)}
            if (updated := kept | now | pending) != record:
                _save(pages.book, pair, updated)


def accept_translations(book: Book, pages: Iterable[str | Path] = ()) -> list[str]:
    """Declare that the languages agree on these pages, or on all. Returns those that changed.

    A page is given by its name, as `basics`, or by its path, as `docs/ja/basics.md`.
    """
    read = Pages(book)
    pairs = {_stem(pair[0].name): pair for pair in read.pairs()}
    alone = [_stem(page.name) for page in read if page.says(ONE_LANGUAGE)]  # nothing to record
    chosen = [_find(str(page), [*pairs, *alone]) for page in pages]
    if not chosen:
        for path in set(_folder(book).rglob("*.json")) - {_file(book, p) for p in pairs.values()}:
            path.unlink()
    changed = []
    for name in chosen or pairs:
        if name in pairs and (now := _fingerprints(pairs[name])) != _load(book, pairs[name]):
            _save(book, pairs[name], now)
            changed.append(name)
    return changed


def _find(given: str, names: list[str]) -> str:
    wanted = f"/{_stem(given)}"
    found = [name for name in names if wanted.endswith(f"/{name}")]
    found = found or [name for name in names if name.endswith(wanted)]
    if not found:
        raise ValueError(f"no page {given} exists in both languages; try {', '.join(names)}")
    return max(found, key=len)


def _one_sided(pair: Pair, record: Record, now: Record) -> dict[str, Pair]:
    """Section id to the page that was edited and the page that was not."""
    pending = {}
    for section in now.keys() & record.keys():
        first, second = (mark not in record[section].split() for mark in now[section].split())
        if first != second:
            pending[section] = pair if first else (pair[1], pair[0])
    return pending


def _fingerprints(pair: Pair) -> Record:
    first, second = map(_sections, pair)
    return {name: f"{first[name]} {second[name]}" for name in first if name in second}


def _sections(page: Page) -> dict[str, str]:
    """Only wording counts: not spacing, comments or computed numbers, which have their checks."""
    markup = page.markup
    computed = [_figures(literal) for claim in page.claims for literal, _ in claim.ties]
    text = blank(markup.text, [*computed, *(match.span() for match in markup.comments)], " ")
    starts = [0, *(heading.start() for heading in markup.headings[1:])]
    sections = {}
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        wording = "".join(unicodedata.normalize("NFKC", text[start:end]).split())
        sections[markup.section(start)] = f"{page.language}:{fingerprint(wording)[:10]}"
    return sections


def _figures(literal: Literal) -> Span:
    """A word such as "million" is wording."""
    words = len(unit) if (unit := literal.numeral.unit).strip() != "%" else 0
    return literal.start, literal.spans[-1 - words][1]


def _load(book: Book, pair: Pair) -> Record | None:
    """None also for a record that a merge has mangled: accepting writes it afresh."""
    try:
        saved = json.loads(_file(book, pair).read_text("utf-8-sig"))
        return {section: str(marks) for section, marks in saved.items()}
    except (FileNotFoundError, ValueError, AttributeError):
        return None


def _save(book: Book, pair: Pair, record: Record) -> None:
    path = _file(book, pair)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(record, indent=2) + "\n", "utf-8")


def _folder(book: Book) -> Path:
    return book.docs / ".translated"


def _file(book: Book, pair: Pair) -> Path:
    return _folder(book) / f"{_stem(pair[0].name)}.json"


def _stem(name: str) -> str:
    return Path(name).as_posix().removesuffix(".md").removesuffix(".ipynb")


def fingerprint(text: str) -> str:
    """Stored beside translations, so it must never change."""
    return sha256(sha256(text.encode()).digest()).hexdigest()
