"""Finds and starts the user's own Chromium. Playwright downloads no browser here."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

OLDEST_CHROMIUM = 131  # the first that prints in the margins of a page
NAMES = (
    "chromium-headless-shell",  # opens a page in half the time, as it draws no window around it
    *("chromium", "chromium-browser", "google-chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
# This list takes the place of Playwright's own. The first line stops calls to other hosts; the
# last, a second of work for each new window, on an address bar that no one will see.
UNUSED_FEATURES = (
    "AimEnabled,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,HttpsUpgrades,LensOverlay,PaintHolding,"
    "SuppressFullscreenFromUnfocusedView,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
)
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    f"--disable-features={UNUSED_FEATURES}",
]
NO_CHROMIUM = (
    "this needs Chromium: install it (for example `apt install chromium`), "
    "or put the path of Chromium or Chrome in ATTNBOOK_CHROMIUM"
)


def find_chromium() -> str | None:
    named = os.environ.get("ATTNBOOK_CHROMIUM")
    return next(filter(None, map(shutil.which, [named] if named else NAMES)), None)


def launch(playwright: Any, path: str | None) -> Any:
    return playwright.chromium.launch(executable_path=path, args=QUIET)


def require_tools() -> None:
    if not (find_spec("playwright") and find_spec("pypdf")):
        raise ValueError("the PDFs need two more packages: pip install playwright pypdf")
    if not find_chromium():
        raise ValueError(NO_CHROMIUM)


@contextmanager
def printing() -> Iterator[Any]:
    """A browser to print with. Whatever goes wrong in it is reported in one line."""
    from playwright.sync_api import Error, sync_playwright

    try:
        with sync_playwright() as playwright:
            browser = launch(playwright, find_chromium())
            if int(browser.version.split(".")[0]) < OLDEST_CHROMIUM:
                raise ValueError(f"the PDFs need Chromium {OLDEST_CHROMIUM} or later")
            yield browser
    except Error as error:
        raise ValueError(f"Chromium could not print: {error.message.splitlines()[0]}") from error
