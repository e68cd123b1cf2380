"""What is checked on a page. Each audit gives a list of faults, empty if there is none."""

import gzip
import re
import time
from importlib.resources import files
from urllib.parse import urlsplit

AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
PAGE_BYTES, LAB_BYTES = 200_000, 250_000  # gzipped
# Contrast is most of axe's time, and a page has hundreds of texts that are painted alike. So it is
# given the first two of each look: the same tags, classes and paint, from the text up to <html>.
SAMPLE_FOR_CONTRAST = """() => {
    const PAINT = ["color", "fill", "background", "opacity", "filter", "font", "textShadow"];
    const [looks, ids, counts] = [new Map([[null, 0]]), new Map(), new Map()];
    function lookOf(element) {
        if (!looks.has(element)) {
            const style = getComputedStyle(element);
            const paint = [...element.classList, ...PAINT.map((name) => style[name])];
            // A formula's parts nest in endless ways, and have no backgrounds of their own.
            const formula = element.parentElement?.closest("math");
            const look = [lookOf(formula ?? element.parentElement), element.tagName, paint].join();
            if (!ids.has(look)) ids.set(look, ids.size + 1);
            looks.set(element, ids.get(look));
        }
        return looks.get(element);
    }
    const chosen = new Set([...document.querySelectorAll("body *")].filter((element) => {
        const own = [...element.childNodes].map((node) => node.nodeType === 3 ? node.data : "");
        if (!own.join("").trim() && !element.matches("input, select, textarea")) return false;
        if (!element.checkVisibility()) return false;
        // axe passes no verdict on a lone character or on punctuation, so those count apart.
        const kind = `${lookOf(element)} ${/[\\p{L}\\p{N}].*[\\p{L}\\p{N}]/u.test(own.join(""))}`;
        return counts.set(kind, (counts.get(kind) ?? 0) + 1).get(kind) <= 2;
    }));
    for (const element of document.querySelectorAll("body *")) {
        element.toggleAttribute("data-contrast", chosen.has(element));
    }
    axe.configure({ rules: [{ id: "color-contrast", selector: "[data-contrast]" }] });
}"""
# A lab works for a while between the requests with which it opens.
OPENING = """() => [...document.querySelectorAll("figure:has(.widget > button) > script")]
    .some((script) => JSON.parse(script.textContent).widget.config.open)"""


class Traffic:
    """What a page fetched, and what went wrong. A request to another host is never sent."""

    def __init__(self, page, address):
        self.faults, self.responses, self.pending = [], [], set()
        host = urlsplit(address).netloc
        # A pattern, unlike a function, spares every other request the trip through Python.
        page.route(re.compile(rf"^(?!\w+://{re.escape(host)}/)"), self._refuse)
        page.on("request", lambda request: self.pending.add(request))
        page.on("requestfinished", lambda request: self.pending.discard(request))
        page.on("response", self._record)
        page.on("requestfailed", self._failed)
        page.on("pageerror", lambda error: self.faults.append(f"uncaught: {error.message}"))
        page.on("console", self._logged)

    def gzipped_bytes(self):
        return sum(len(gzip.compress(response.body(), 6)) for response in self.responses)

    def fetched(self, name):
        return any(name in response.url for response in self.responses)

    def _refuse(self, route):
        self.faults.append(f"another host: {route.request.url}")
        route.abort()

    def _record(self, response):
        if response.status >= 400:
            self.faults.append(f"failed: {response.url} ({response.status})")
        elif response.status == 200 and response.request.method == "GET":
            self.responses.append(response)

    def _failed(self, request):
        self.pending.discard(request)
        if request.failure != "net::ERR_ABORTED":  # as when the reader leaves the page
            self.faults.append(f"failed: {request.url} ({request.failure})")

    def _logged(self, message):
        if message.type == "error":
            self.faults.append(f"console: {message.text}")


def settle(page):
    """Wait for fonts, observers, and colours that are changing."""
    page.evaluate("""async () => {
        await document.fonts.ready;
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        for (const animation of document.getAnimations()) {
            if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
        }
    }""")


def idle(page):
    """Wait until no request is under way. Playwright's "networkidle" is slower, and can hang."""
    limit, quiet = time.monotonic() + 30, 0
    while quiet < 2:
        assert time.monotonic() < limit, page.traffic.pending
        answered = len(page.traffic.responses)
        settle(page)
        busy = page.traffic.pending or len(page.traffic.responses) > answered
        quiet = 0 if busy or page.evaluate(OPENING) else quiet + 1


def scroll_to_end(page):
    """A screen at a time, so that whatever loads on sight does load."""
    page.evaluate("""async () => {
        for (let y = 0; y < document.documentElement.scrollHeight; y += innerHeight) {
            scrollTo(0, y);
            await new Promise(requestAnimationFrame);
        }
    }""")
    idle(page)


def overweight(page, limit):
    size = page.traffic.gzipped_bytes()
    return [f"weighs {size:,} bytes gzipped, over {limit:,}"] if size > limit else []


def sideways_scroll(page):
    extra = page.evaluate("""() => {
        const { scrollWidth, clientWidth } = document.documentElement;
        return Math.max(scrollWidth, document.body.scrollWidth) - clientWidth;
    }""")
    return [f"scrolls sideways by {extra} px"] if extra > 0 else []


def misplaced_formulas(page):
    """A display formula is centred, and scrolls only if it is wider than its box."""
    return page.evaluate("""() => [...document.querySelectorAll(".formula")].flatMap((box) => {
        const { left, right } = box.getBoundingClientRect();
        const ink = [...box.querySelectorAll("math > *")].map((e) => e.getBoundingClientRect());
        const before = Math.min(...ink.map((part) => part.left)) - left;
        const after = right - Math.max(...ink.map((part) => part.right));
        const scrolls = box.scrollWidth > box.clientWidth + 1;
        const fault = before + after < 8 ? before < -1 && "is cut off"
            : scrolls ? "scrolls needlessly" : Math.abs(before - after) > 24 && "is off centre";
        return fault ? `${box.textContent} ${fault}` : [];
    })""")


def layout_shift(page):
    """Chromium's sum of everything that has moved since the page opened."""
    shift = page.evaluate("""() => {
        const observer = new PerformanceObserver(() => {});
        observer.observe({ type: "layout-shift", buffered: true });
        return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
    }""")
    return [f"the layout shifts by {shift:.4f}"] if shift > 0.02 else []


def inaccessible(page, rules=None):
    """axe-core's violations of WCAG 2.2 AA, or of the named rules alone."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    page.evaluate(SAMPLE_FOR_CONTRAST)
    only = {"type": "rule", "values": rules} if rules else {"type": "tag", "values": WCAG_22_AA}
    return page.evaluate(
        """async (runOnly) => {
            const options = { runOnly, resultTypes: ["violations"], preload: false };
            const { violations } = await axe.run(options);
            return violations.map(({ id, nodes: [{ html, failureSummary }] }) =>
                `${id}: ${html.slice(0, 120)} ${failureSummary}`);
        }""",
        only,
    )


def faults_in_every_view(page):
    """On a phone and a desktop, in light and dark, with the answers unfolded."""
    page.evaluate("""() => {
        for (const details of document.querySelectorAll("details")) details.open = true;
        scrollTo(0, 0);
    }""")
    faults = []
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 800})
        # The scheme changes colours alone, so in the dark only the rules on colour can differ.
        for scheme, rules in [("light", None), ("dark", ["color-contrast", "link-in-text-block"])]:
            page.emulate_media(color_scheme=scheme)
            settle(page)
            found = sideways_scroll(page) + inaccessible(page, rules)
            faults += [f"{width} px, {scheme}: {fault}" for fault in found]
    return faults
