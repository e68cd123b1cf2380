import gc
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from small_book import SmallBook

from attnbook.paths import STOP_SIGNALS

BUILDS = {"built_site", "built_book"}
# Slow without a build: they draw every figure, run every notebook or import transformers.
SLOW = (
    "tests/pictures/",
    "tests/plot/test_slides.py",
    "tests/site/test_notebook",
    "tests/examples/test_reproducible.py",
    "tests/models/test_against_transformers.py",
)


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of make test-fast")
    # Under nohup or a shell's &, the commands that tests interrupt would ignore these too.
    for kind in STOP_SIGNALS:
        if signal.getsignal(kind) == signal.SIG_IGN:
            signal.signal(kind, lambda *_: None)


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    """Mark the slow tests. Their files go first, so that xdist's workers end together."""
    for item in items:
        builds = BUILDS & {*getattr(item, "fixturenames", ())}
        if builds or item.get_closest_marker("browser") or item.nodeid.startswith(SLOW):
            item.add_marker("slow")
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow)


def pytest_collection_finish():
    """As the build's workers do. pypdf and Beautiful Soup make objects by the million."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def made_once(tmp_path_factory):
    """Gives a folder that is filled by whichever of xdist's workers asks for it first."""
    own = tmp_path_factory.getbasetemp()
    common = own.parent if os.environ.get("PYTEST_XDIST_WORKER") else own

    def made_once(name, fill):
        folder, done = common / name, common / f"{name}.done"
        with FileLock(common / f"{name}.lock"):
            if not done.exists():
                shutil.rmtree(folder, ignore_errors=True)  # of a worker that failed
                fill(folder)
                done.touch()
        return folder

    return made_once


@pytest.fixture(scope="session")
def built_site(made_once):
    """The real book, built once. ATTNBOOK_BUILT_SITE names a build to use instead."""
    if ready := os.environ.get("ATTNBOOK_BUILT_SITE"):
        return Path(ready)

    def build(site):
        # A process of its own: the build forks, which is unsafe beside a browser's threads.
        command = [sys.executable, "-m", "attnbook", "build", "--out", site, "--lab-model", "none"]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            pytest.fail(done.stderr, pytrace=False)

    return made_once("real site", build)


@pytest.fixture(scope="session")
def built_book(made_once):
    """The small book after one build. Not to be edited."""
    return SmallBook(made_once("小さな book", lambda root: SmallBook.create(root).run("build")))


@pytest.fixture
def book(built_book, tmp_path):
    return built_book.copy(tmp_path)
