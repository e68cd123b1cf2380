"""The front matter can be read, and each chapter has a number of its own."""

from collections import Counter
from collections.abc import Iterator

from attnbook.prose.faults import Fault, Kind
from attnbook.prose.pages import ONE_LANGUAGE, UNTIED_NUMBERS, Page, Pages


def check_settings(pages: Pages) -> Iterator[Fault]:
    holders = Counter((page.language, page.chapter) for page in pages)
    for page in pages:
        is_own = page.chapter is not None and holders[page.language, page.chapter] == 1
        if page.settings is None:
            message = 'the front matter is not YAML: write `name: value`, and quote a ": " in it'
            yield page.fault(0, message, Kind.SYNTAX)
        elif "chapter" in page.settings and not is_own:
            message = "`chapter` must be a whole number that no other page has"
            yield _fault(page, "chapter", message)
        for setting in (ONE_LANGUAGE, UNTIED_NUMBERS):
            if not isinstance((page.settings or {}).get(setting, False), bool):
                yield _fault(page, setting, f"`{setting}` must be true or false, with no quotes")


def _fault(page: Page, setting: str, message: str) -> Fault:
    return page.fault(page.markup.front_matter.find(f"\n{setting}") + 1, message, Kind.SYNTAX)
