"""A build that meets a fault, a signal or another build."""

import os
import signal

import psutil
import pytest
from small_book import shown, snapshot, wait_until

FAULTS = {
    "number": ("docs/ja/zebra.md", "Half is 0.5<!-- =small.half -->,", "0.6<!-- =small.half -->,"),
    "tex": ("docs/en/apple.md", "Plain text.", r"Plain $\foo$."),
    "glyph": ("docs/en/apple.md", "Plain text.", r"Plain $\text{犬}$."),
    "figure": ("figures/first.py", "sheet.panel(40", "sheet.panel(forty"),
}
REPORTS = {
    "number": ("docs/ja/zebra.md:7: ", "0.6"),
    "tex": ("docs/en/apple.md:7: ", "bad TeX"),
    "glyph": ("docs/en/apple.md:7: ", "the maths font has no 犬"),
    "figure": ("figures/first.py:12: ", "NameError"),
}
HOLD = """
import os, time
open(".drawing", "w").close()
while os.path.exists(".hold"):
    time.sleep(0.05)
"""


def reports(output, fault):
    return any(all(part in line for part in REPORTS[fault]) for line in output.splitlines())


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_located_and_leaves_the_previous_site(book, fault):
    before = snapshot(book.site)
    book.edit(*FAULTS[fault])
    assert reports(book.run("build", code=1), fault)
    assert snapshot(book.site) == before


def test_a_draft_warns_of_every_fault_and_carries_on(book):
    for fault in ("number", "tex", "figure"):
        book.edit(*FAULTS[fault])
    output = book.run("build", "--draft")
    assert [reports(output, fault) for fault in ("number", "tex", "figure")] == [True] * 3
    assert "0.6" in book.read("site/ja/zebra/index.html")


def test_what_would_misnumber_or_lose_a_figure_is_a_fault(book):
    book.edit("docs/en/apple.md", "chapter: 2", "chapter: 1")
    book.edit("docs/en/apple.md", "Plain text.", "Text ![Alt.](figure:first) and [](#fig-none)")
    output = book.run("build", "--draft", "--language", "en")
    assert "docs/en/apple.md:3: `chapter` must be" in output
    assert "docs/en/apple.md:7: figure:first needs a paragraph of its own" in output
    assert "docs/en/apple.md:7: apple.md has no numbered figure none" in output


def test_a_figure_that_the_numbering_cannot_see_is_a_fault(book):
    book.edit("docs/en/zebra.md", 'A "word" & a [number].](figure:first)', "$5](figure:first) $")
    assert "first gets no number" in book.run("build", "--draft", "--language", "en")


def test_a_page_saved_with_a_bom_and_crlf_is_the_same_page(book):
    before = snapshot(book.site)
    text = "\ufeff" + book.read("docs/ja/zebra.md").replace("\n", "\r\n")
    (book.root / "docs/ja/zebra.md").write_bytes(text.encode())
    book.run("build")
    assert snapshot(book.site) == before


def test_a_preview_of_one_page_draws_no_other_figure(book):
    book.edit(*FAULTS["figure"])
    output = book.run("build", "--only", "apple", "--language", "en", "--out", "preview")
    assert "first" not in output
    assert [page.parent.name for page in book.root.glob("preview/*/*/index.html")] == ["apple"]


def test_plain_mkdocs_builds_one_edition_and_stops_at_a_wrong_number(book):
    book.run("build", "--strict", "-d", "alone", module="mkdocs", ATTNBOOK_LANGUAGE="en")
    assert snapshot(book.root / "alone") == snapshot(book.site / "en")
    book.edit(*FAULTS["number"])
    assert reports(book.run("build", module="mkdocs", code=1), "number")
    assert not (book.root / "build/mkdocs").exists()


def test_no_page_escapes_the_check(book):
    book.write("elsewhere/extra.md", "# Extra {#top}\n\n0.9<!-- =small.half -->\n")
    (book.root / "docs/en/linked").symlink_to(book.root / "elsewhere")
    book.write("docs/en/odd.markdown", "0.9")
    output = book.run("build", "--draft", "--language", "en")
    assert "docs/en/linked/extra.md:3: " in output
    assert "odd.markdown would go unchecked" in output


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("how", "send"),
    [("SIGKILL", os.kill), ("SIGTERM", os.kill), ("SIGINT", os.killpg), ("SIGHUP", os.killpg)],
)
def test_a_build_stopped_while_drawing_leaves_nothing_behind(book, built_book, tmp_path, how, send):
    (temporary := tmp_path / "temporary").mkdir()
    before = snapshot(book.site)
    # The edit changes no picture, but holds the drawing up for as long as `.hold` exists.
    book.write(".hold", "")
    book.edit("figures/first.py", "KIND =", f"{HOLD}\nKIND =")
    build = book.start("build", TMPDIR=str(temporary))
    wait_until((book.root / ".drawing").exists)
    workers = psutil.Process(build.pid).children(recursive=True)
    send(build.pid, getattr(signal, how))
    wait_until(lambda: build.poll() is not None and not any(map(is_running, workers)))
    assert build.returncode != 0
    assert "Traceback" not in build.communicate()[0]
    assert snapshot(book.site) == before
    assert [path for path in (book.root / ".cache/store").iterdir() if path.is_dir()] == []
    if how == "SIGKILL":  # which nothing can tidy up after
        (book.root / ".hold").unlink()
        book.run("build")
        assert shown(book.site / "ja/figures") == shown(built_book.site / "ja/figures")
    else:
        assert list(temporary.iterdir()) == []


def test_two_cold_builds_at_once_give_the_bytes_of_one(book, built_book, tmp_path):
    settings = {"ATTNBOOK_CACHE": str(tmp_path / "cold")}
    builds = [book.start("build", "--out", tmp_path / "out", **settings) for _ in range(2)]
    outputs = [build.communicate()[0] for build in builds]
    assert [build.returncode for build in builds] == [0, 0], outputs
    assert shown(tmp_path / "out") == shown(built_book.site)
