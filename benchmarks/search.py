"""The search box on a slow phone: what it loads, how fast it answers, and how often rightly."""

import gzip
import json
import statistics
from pathlib import Path

from playwright.sync_api import sync_playwright

from attnbook.book import LANGUAGES
from attnbook.site.print.chromium import find_chromium, launch
from benchmarks.pages import LIMIT_MS
from benchmarks.timing import BIN, Table, run
from tests.browser.server import serving

QUERIES = Path(__file__).parents[1] / "tests/browser/queries/held_out.json"
# Types a query letter by letter. Each time runs from the event to the end of style and layout.
TYPE = """async (query) => {
  const input = document.querySelector(".md-search__input");
  const times = [];
  for (let length = 1; length <= query.length; length++) {
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const start = performance.now();
    input.value = query.slice(0, length);
    input.dispatchEvent(new Event("input"));
    for (let step = 0; step < 9; step++) await null; // the list is filled in a promise
    document.body.offsetHeight;
    times.push(performance.now() - start);
  }
  const links = [...document.querySelectorAll(".md-search ol a")];
  const page = ({ pathname }) => pathname.split(/\\/(?:ja|en)\\//).at(-1).slice(0, -1) || "index";
  return { times, found: links.map((link) => page(link) + link.hash) };
}"""


def typing_questions(scratch: Path, runs: int) -> Table:
    run(BIN / "attnbook", "build", "--out", scratch)
    yield from measure(scratch)


def measure(site: Path) -> Table:
    keystroke = f"A keystroke: median, 99th percentile (limit {LIMIT_MS} ms)"
    yield "Edition", "Index, KB gzipped", "Right at first place", "In the first three", keystroke
    with serving(site) as address, sync_playwright() as playwright:
        browser = launch(playwright, find_chromium())
        for language in LANGUAGES:
            page = browser.new_page(viewport={"width": 360, "height": 740})
            page.goto(f"{address}{language}/references/")
            page.click(".open-search")
            page.fill(".md-search__input", "softmax")
            page.wait_for_selector(".md-search-result__link")
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            cases = json.loads(QUERIES.read_text("utf-8"))[language]
            typed = [page.evaluate(TYPE, case["query"]) for case in cases]
            pairs = list(zip(cases, typed, strict=True))
            right = (
                sum(not set(case["answers"]).isdisjoint(got["found"][:n]) for case, got in pairs)
                for n in (1, 3)
            )
            times = statistics.quantiles((time for got in typed for time in got["times"]), n=100)
            size = len(gzip.compress((site / language / "search.json").read_bytes(), 6))
            yield (
                language,
                f"{size / 1000:.0f}",
                *(f"{count} of {len(cases)}" for count in right),
                f"{times[49]:.1f} ms, {times[98]:.1f} ms",
            )
