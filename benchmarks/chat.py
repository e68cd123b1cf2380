"""The chat lab's SmolLM2 beside onnxruntime-web, on one thread of the same browser; its memory."""

import shutil
import statistics
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from attnbook.book import own_book
from attnbook.measurements.in_context.sentences import PASSAGES
from attnbook.measurements.next_token.sentences import QUESTION
from attnbook.models.chat_model import CHAT_MODEL
from attnbook.site.print.chromium import find_chromium, launch
from benchmarks.lab import largest_tab
from benchmarks.timing import BIN, Table, run
from tests.browser.server import serving

HERE = Path(__file__).parent
BASELINE = own_book().root / "build" / "benchmarks"  # nothing else needs these packages
PACKAGES = "onnx==1.24.0", "onnxruntime==1.32.0"
RUNTIME = "onnxruntime-web@1.31.1"
RUNTIME_FILES = ("ort.wasm.min.mjs", "ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm")
SHORT, LONG = (" ".join(PASSAGES[:n]) for n in (2, 7))
WRITTEN = 24
# The first tokens of neighbouring prompts differ, so that the KV cache spares no work.
OPENINGS = (chr(ord("A") + number % 26) for number in count())


def against_onnxruntime(scratch: Path, runs: int) -> Table:
    build = "build", "--only", "chat-lab", "--language", "en", "--lab-model", "required"
    run(BIN / "attnbook", *build, "--out", scratch)
    shutil.copytree(_baseline(), scratch / "bench")
    shutil.copy(HERE / "chat.js", scratch / "bench")
    yield "Work", "The chat lab", "onnxruntime-web", "Faster by"
    sizes = (_megabytes(scratch / folder) for folder in ("lab-model/smollm2", "bench"))
    yield "SmolLM2 and its runtime", *sizes, ""
    yield "Pochi", _megabytes(scratch / "lab-model/pochi"), "", ""
    with serving(scratch) as site, sync_playwright() as playwright:
        browser = launch(playwright, find_chromium())
        context = browser.new_context(viewport={"width": 360, "height": 740})
        context.set_default_timeout(120_000)
        for rows in (_speed, _memory_of_the_page, _memory_at_the_limit):
            with context.new_page() as page:
                page.goto(f"{site}en/chat-lab/")
                page.evaluate(
                    "async (at) => { window.bench = await import(`${at}bench/chat.js`) }", site
                )
                yield from rows(browser, page, runs)


def _baseline() -> Path:
    """A folder with the runtime and the model, which are made on the first run."""
    served = BASELINE / "served"
    if not (served / "smollm2.onnx").exists():
        served.mkdir(parents=True, exist_ok=True)
        run("npm", "install", "--prefix", BASELINE, "--ignore-scripts", RUNTIME)
        for name in RUNTIME_FILES:
            shutil.copy(BASELINE / "node_modules/onnxruntime-web/dist" / name, served)
        python = BASELINE / "python"
        run(BIN / "uv", "pip", "install", "--python", sys.executable, "--target", python, *PACKAGES)
        run(
            sys.executable,
            "-m",
            "benchmarks.onnx_export",
            served / "smollm2.onnx",
            PYTHONPATH=python,
        )
    return served


def _megabytes(folder: Path) -> str:
    return f"{sum(path.stat().st_size for path in folder.iterdir()) / 1e6:.1f} MB"


def _call(page: Page, name: str, *arguments: object) -> Any:
    return page.evaluate(f"(all) => bench.{name}(...all)", arguments)


def _speed(_: Browser, page: Page, runs: int) -> Table:
    def both(text: str, most: int) -> tuple[int, dict[str, float], dict[str, float]]:
        request = {"prompt": f"{next(OPENINGS)} {text}", "most": most}
        ids = _call(page, "tokenize", request)
        return len(ids), _call(page, "ours", request), _call(page, "theirs", ids, most)

    def row(work: str, text: str, most: int, time: str) -> tuple[str, ...]:
        lengths, *sides = zip(*(both(text, most) for _ in range(runs + 2)), strict=True)
        ours, theirs = (statistics.median(each[time] for each in side) for side in sides)
        return (
            work.format(lengths[0]),
            f"{ours:.1f} ms",
            f"{theirs:.1f} ms",
            f"{theirs / ours:.2f}×",
        )

    def alone(work: str, times: Iterator[float]) -> tuple[str, ...]:
        return work, f"{statistics.median(times):.1f} ms", "", ""

    _call(page, "loadTheirs")
    for _turn in range(2):  # the download, and the browser's optimising compiler
        both(SHORT, WRITTEN)
    yield row("A prompt of {} tokens", SHORT, 1, "first")
    yield row("A prompt of {} tokens", LONG, 1, "first")
    yield row("Each written token, after {}", SHORT, WRITTEN, "each")
    yield row("Each written token, after {}", LONG, WRITTEN, "each")

    question, turns = {"prompt": QUESTION, "chat": True}, range(runs)
    changes = {"a token hidden": ("hide", 29), "a head off": ("off", 214)}
    for name, (field, number) in changes.items():
        reruns = (_call(page, "rerun", question, {field: [number]}) for _ in turns)
        yield alone(f"Chapter 8's reply again, with {name}", reruns)
    asked = [_call(page, "examined", question) for _ in turns]
    yield alone("A token's rivals, layers and heads", (each["explain"] for each in asked))
    yield alone("Every head's weights, for the explorer", (each["open"] for each in asked))
    pochi = {"prompt": PASSAGES[0], "chat": True}
    replies = [_call(page, "ours", pochi, "pochi") for _ in range(runs + 2)]
    yield alone("Each written token of Pochi's", (each["each"] for each in replies))


def _memory_of_the_page(browser: Browser, page: Page, _: int) -> Table:
    """This tab reads the model from the device, since the debugger keeps all that is fetched."""
    held = []
    for number in range(50):
        page.fill("#chat-prompt", f"{number}. {PASSAGES[number % len(PASSAGES)]}")
        if not number:
            page.select_option("#chat-model", CHAT_MODEL)
        page.click("#chat-run")
        page.wait_for_selector("#chat-json:enabled", state="attached")
        held.append(_held(browser))
    for first in (0, 25):
        yield f"Memory, prompts {first + 1} to {first + 25}", _span(held[first:][:25]), "", ""


def _memory_at_the_limit(browser: Browser, page: Page, _: int) -> Table:
    held = []
    for _turn in range(8):
        _call(page, "examined", {"prompt": f"{next(OPENINGS)} {LONG}", "most": 32})
        held.append(_held(browser))
    yield "Memory, 8 replies at the limit with every head's weights", _span(held), "", ""


def _held(browser: Browser) -> float:
    return largest_tab(browser).memory_full_info().uss / 1e6


def _span(held: list[float]) -> str:
    return f"{min(held):.0f} to {max(held):.0f} MB"
