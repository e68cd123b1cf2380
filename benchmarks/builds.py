"""Building, checking and previewing the book."""

import contextlib
import os
import socket
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from urllib.request import urlopen

from attnbook.book import LANGUAGES, Book, own_book
from benchmarks.books import copy_of_book, edit_figure, edit_paragraph, enlarged
from benchmarks.timing import BIN, Cost, Table, median, run

SERVED_WITHIN, BUILT_WITHIN = 2, 5  # seconds, after a paragraph is edited
LARGER = 3  # times the book


def building(scratch: Path, runs: int) -> Table:
    """A cold build takes long enough to be run once."""
    book, place = copy_of_book(scratch / "book"), scratch / "warm"

    def after(edit: Callable[[Book], object]) -> Cost:
        edit(book)
        return _build(book, place)

    yield "Work", "Time and memory", "Limit"
    cold = _build(book, place)
    yield f"`make site`, cold: {_size(book)}", str(cold), ""
    large = enlarged(scratch / "large", LARGER)
    cost = _build(large, scratch / "cold")
    yield f"The same for {_size(large)}", str(cost), _limit(cost.seconds, LARGER * cold.seconds)
    yield "`make site` with nothing changed", str(median(lambda: _build(book, place), runs)), ""
    cost = median(lambda: after(edit_paragraph), runs)
    yield "After editing a paragraph", str(cost), _limit(cost.seconds, BUILT_WITHIN)
    yield "After editing a figure", str(median(lambda: after(edit_figure), runs)), ""
    wait = _served(book, place, runs)
    yield "`make serve`, to serve an edited paragraph", f"{wait:.2f} s", _limit(wait, SERVED_WITHIN)
    yield "`make check`", str(median(lambda: run("make", "check", cwd=own_book().root), runs)), ""
    figures = BIN / "attnbook", "figures", "--out", scratch / "figures"
    yield "`make figures`, cold", str(run(*figures, ATTNBOOK_CACHE=scratch / "empty")), ""
    slides = BIN / "attnbook", "slides", "--out", scratch / "slides"
    cost = run(*slides, "2", "--language", "ja", ATTNBOOK_CACHE=scratch / "one deck")
    yield "`attnbook slides 2 --language ja`, cold", str(cost), ""
    yield (
        "`make slides`, after `make site`",
        str(run(*slides, "--book", book.root, ATTNBOOK_CACHE=place)),
        "",
    )


def _limit(seconds: float, limit: float) -> str:
    return f"{limit:.0f} s" if seconds <= limit else f"**over {limit:.0f} s**"


def _size(book: Book) -> str:
    pages = sum(len(book.pages(language)) for language in LANGUAGES)
    return f"{pages} pages and {len(book.figure_scripts())} figures"


def _build(book: Book, place: Path) -> Cost:
    command = BIN / "attnbook", "build", "--book", book.root, "--out", place / "site"
    return run(*command, "--lab-model", "required", ATTNBOOK_CACHE=place)


def _served(book: Book, cache: Path, runs: int) -> float:
    """From saving a paragraph until the server returns it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [BIN / "attnbook", "serve", "--book", book.root, "--port", str(port)]
    env = os.environ | {"ATTNBOOK_CACHE": str(cache)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, **quiet) as server:
        try:
            url, waits = f"http://127.0.0.1:{port}/en/context-vector/", []
            _wait_for(url, "<h1")
            for _ in range(2 * runs + 1):
                time.sleep(3)  # an author reads before typing again
                waits.append(_wait_for(url, edit_paragraph(book)))
        finally:
            server.terminate()
    return statistics.median(waits)


def _wait_for(url: str, text: str) -> float:
    start = time.perf_counter()
    while (waited := time.perf_counter() - start) < 120:
        with contextlib.suppress(OSError), urlopen(url, timeout=120) as response:
            if text in response.read().decode():
                return time.perf_counter() - start
        time.sleep(0.03)
    raise TimeoutError(f"{url} did not show {text!r} in {waited:.0f} s")
