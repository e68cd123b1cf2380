"""The lab from tap to picture, beside `attnbook inspect` on the same model, and its memory."""

import statistics
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from attnbook.measurements.explorer import LAB_MODEL
from attnbook.site.print.chromium import find_chromium, launch
from benchmarks.timing import BIN, Table, median, run
from tests.browser.server import serving

CLAUSE = "The dog picked up a bone in the old garden and then left it there. "  # 16 tokens
SENTENCES = {16: CLAUSE, 64: 4 * CLAUSE}
# From the tap until the frame with the new picture has been drawn.
TAP = """async (text) => {
  const part = (name) => document.getElementById(`lab-${name}`);
  const [box, run, json] = ["sentence", "run", "json"].map(part);
  box.value = text;
  const start = performance.now();
  run.click();
  await new Promise((ready) => {
    const observer = new MutationObserver(() => json.disabled || ready(observer.disconnect()));
    observer.observe(json, { attributes: true });
  });
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  return (performance.now() - start) / 1000;
}"""


def against_inspect(scratch: Path, runs: int) -> Table:
    attnbook = BIN / "attnbook"
    run(attnbook, "build", "--only", "lab", "--lab-model", "required", "--out", scratch)
    sizes = [path.stat().st_size / 1e6 for path in (scratch / "lab-model").iterdir()]
    yield "Work", "The lab", "`attnbook inspect`", "Faster by"
    yield "The model's files", f"{sum(sizes):.1f} MB, the largest {max(sizes):.1f} MB", "", ""
    with serving(scratch) as site, sync_playwright() as playwright:
        browser = launch(playwright, find_chromium())
        page = browser.new_page(viewport={"width": 360, "height": 740})
        for visit in ("First sentence, with the download", "First sentence of a second visit"):
            page.goto("about:blank")
            page.goto(f"{site}en/lab/")
            page.wait_for_selector("#lab-run")
            yield visit, f"{page.evaluate(TAP, CLAUSE):.2f} s", "", ""
        for count, text in SENTENCES.items():
            ours = statistics.median(page.evaluate(TAP, text) for _ in range(3 * runs))
            assert page.locator(".ex-word").count() == count + 2
            theirs = median(lambda t=text: run(attnbook, "inspect", t, "--model", LAB_MODEL), runs)
            times = f"{ours:.2f} s", f"{theirs.seconds:.2f} s"
            yield f"{count} tokens", *times, f"{theirs.seconds / ours:.1f}×"
        yield from _memory(browser, page)


def largest_tab(browser: Browser) -> psutil.Process:
    devtools = browser.new_browser_cdp_session()
    processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
    tabs = [psutil.Process(found["id"]) for found in processes if found["type"] == "renderer"]
    return max(tabs, key=lambda tab: tab.memory_info().rss)


def _memory(browser: Browser, page: Page) -> Table:
    """What the tab's process holds alone, worker included, with no collection forced."""
    tab, held = largest_tab(browser), []
    for number in range(100):
        page.evaluate(TAP, f"{number} {CLAUSE}")
        held.append(tab.memory_full_info().uss / 1e6)
    for first in range(0, 100, 25):
        some = held[first : first + 25]
        span = f"{min(some):.0f} to {max(some):.0f} MB"
        yield f"Memory, sentences {first + 1} to {first + 25}", span, "", ""
