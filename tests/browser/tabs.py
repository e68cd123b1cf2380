"""Chromium's tabs that outlast a test: a page loads in a used tab in under half the time.

A test module that sets `visit = tabs.visit` gets them, with a warm cache and empty storage. A test
that adds a route or an init script, weighs a page or needs two at once takes `open_page`.
"""

import contextlib
import functools
from urllib.parse import urlsplit

import pytest

from browser.audits import Traffic


@functools.cache
def _tab(chromium, origin, **options):
    # A route would turn the cache off. So another host's requests go to our server, and fail there.
    proxy = {"server": origin, "bypass": "<-loopback>,127.0.0.1"}
    page = chromium.new_context(proxy=proxy, **options).new_page()
    page.traffic, page.devtools = Traffic(page, origin), page.context.new_cdp_session(page)
    page.unroute_all()

    def check(request):
        if request.url.startswith("http") and not request.url.startswith(f"{origin}/"):
            page.traffic.faults.append(f"another host: {request.url}")

    page.on("request", check)
    return page


@contextlib.contextmanager
def visiting(chromium, site_url):
    """`visit` for one test, which fails if a page called another host or had any fault."""
    origin, used = f"http://{urlsplit(site_url).netloc}", set()

    def visit(path, *, width=1280, height=800, color_scheme="light", **options):
        page = _tab(chromium, origin, **options)
        if page in used:
            page.goto("about:blank")  # or a change of fragment alone would load nothing
        else:
            used.add(page)
            page.traffic.faults.clear()
        page.traffic.responses.clear()
        page.traffic.pending.clear()
        stored = {"origin": origin, "storageTypes": "local_storage,indexeddb"}
        page.devtools.send("Storage.clearDataForOrigin", stored)
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(media="null", color_scheme=color_scheme)
        page.goto(site_url + path)
        return page

    yield visit
    faults = [fault for page in used for fault in page.traffic.faults]
    for page in used:
        page.goto("about:blank")
        page.mouse.move(0, 0)
    assert faults == [], faults


@pytest.fixture
def visit(chromium, site_url):
    with visiting(chromium, site_url) as visit:
        yield visit
