"""Each page on a slow phone: its weight, its layout shift, and how fast its figures answer."""

import statistics
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

from attnbook.book import LANGUAGES, own_book
from attnbook.site.print.chromium import find_chromium, launch
from benchmarks.timing import BIN, Table, run
from tests.browser.audits import Traffic, scroll_to_end
from tests.browser.server import serving

WATCH_SHIFTS = """
window.shift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) if (!entry.hadRecentInput) window.shift += entry.value;
}).observe({ type: "layout-shift", buffered: true });
"""
LIMIT_MS = 50
# From the input to the end of style and layout. Nothing is left for later, on the screen or off it.
ANSWER = """async (control, step) => {
  const choices = control.type === "radio" && [...control.form.elements[control.name]];
  await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
  const start = performance.now();
  if (control.type === "range") {
    control.value = step % 2 ? control.min : control.max;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (choices) {
    choices[step % choices.length].click();
  } else if (control.type === "button") {
    control.click();
  } else if (control.options) {
    control.selectedIndex = step % control.length;
    control.dispatchEvent(new Event("change"));
  } else {
    const key = step % 2 ? "ArrowUp" : "ArrowDown";
    control.dispatchEvent(new KeyboardEvent("keydown", { key }));
  }
  for (const svg of control.closest("figure").querySelectorAll("svg")) svg.getBBox();
  document.body.offsetHeight;
  return performance.now() - start;
}"""
EXPLORER_CONTROLS = {
    "heads": "another head",
    "query": "another query",
    "temperature": "temperature",
    "head": "a head in the overview",
}
CHAT_CONTROLS = {
    "[name=token-0]": "another token",
    ".chat-prompt [value='2']": "hiding a word",
    "#chat-control": "a control",
}


def in_chromium(scratch: Path, runs: int) -> Table:
    run(BIN / "attnbook", "build", "--out", scratch)
    book = own_book()
    yield "Page", "KB gzipped (ja / en)", "Layout shift", f"Slowest response (limit {LIMIT_MS} ms)"
    with serving(scratch) as site, sync_playwright() as playwright:
        browser = launch(playwright, find_chromium())
        for source in book.pages("en"):
            name = source.relative_to(book.docs / "en").with_suffix("").as_posix()
            weights, shifts, answers = [], [], []
            for language in LANGUAGES:
                with browser.new_context(viewport={"width": 360, "height": 740}) as context:
                    page = context.new_page()
                    traffic = page.traffic = Traffic(page, site)
                    _open_slowly(page, f"{site}{language}/{name}/".replace("/index/", "/"))
                    weights.append(f"{traffic.gzipped_bytes() / 1000:.0f}")
                    shifts.append(page.evaluate("shift"))
                    answers += _answers(page, runs)
            slowest = "{:.1f} ms ({})".format(*max(answers)) if answers else ""
            slowest += ", over the limit" * any(time > LIMIT_MS for time, _ in answers)
            yield name, " / ".join(weights), f"{max(shifts):.3f}", slowest


def _open_slowly(page: Page, url: str) -> None:
    """With a quarter of the CPU and a line slow enough for late fonts to shift the page."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    line = {"offline": False, "latency": 100, "downloadThroughput": 500_000, "uploadThroughput": -1}
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", line)
    page.add_init_script(WATCH_SHIFTS)
    page.goto(url)
    scroll_to_end(page)


def _answers(page: Page, runs: int) -> Iterator[tuple[float, str]]:
    """Milliseconds and a name, for each figure that responds."""
    for figure in page.locator("figure:has(.controls)").all():
        control = figure.locator("[type=range], [type=radio]:checked, .handle").first
        control.press("ArrowLeft")  # fetches the states, where they load on use
        figure.locator(".status:not(:empty)").wait_for(state="attached")
        yield _median_answer(control, runs), figure.get_attribute("id").removeprefix("fig-")
    for widget in page.locator(".widget").all():
        for opener in widget.locator(":scope > button").all():  # the lab opens by itself
            opener.click()
        widget.locator("#chat-run, .ex-frame").first.wait_for()
        if widget.locator("#chat-run").count():
            yield from _chat_answers(widget, runs)
        for name, about in EXPLORER_CONTROLS.items():
            control = widget.locator(f"form.ex-mixing [name={name}]").first
            control.scroll_into_view_if_needed()
            yield _median_answer(control, runs), f"explorer, {about}"


def _chat_answers(widget: Locator, runs: int) -> Iterator[tuple[float, str]]:
    """With Pochi loaded. It leaves a head open in the explorer."""
    widget.locator("#chat-run").click()
    widget.locator(".chat-prompt [value='1']").click()
    for selector, about in CHAT_CONTROLS.items():
        widget.locator("#chat-json:enabled").wait_for(timeout=120_000)
        yield _median_answer(widget.locator(selector).first, runs), about
    widget.locator("#chat-json:enabled").wait_for()
    widget.locator("[name=reason][value=heads]").click()
    widget.locator("[aria-busy=false] .chat-open").first.click()


def _median_answer(control: Locator, runs: int) -> float:
    return statistics.median(control.evaluate(ANSWER, step) for step in range(5 * runs))
