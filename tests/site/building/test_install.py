"""The package as a user gets it: installed in a clean environment, away from the checkout."""

import os
import socket
import subprocess
import sys
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest
from small_book import snapshot, wait_until

from attnbook.book import own_book

pytestmark = pytest.mark.install

CHECKOUT = own_book().root
UV = [sys.executable, "-m", "uv", "--quiet"]
# ATTNBOOK_PYTHONS="3.11 3.12 3.13" tries the wheel on each.
PYTHONS = os.environ.get("ATTNBOOK_PYTHONS", "").split() or [sys.executable]


class User:
    def __init__(self, home, python, cache):
        self.home, self.bin, self.cache = home, home / "環境 venv" / "bin", cache
        ours = ("ATTNBOOK_", "PYTHON", "XDG_CACHE")
        self.settings = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        subprocess.run([*UV, "venv", "--python", python, self.bin.parent], check=True)

    def install(self, requirement):
        options = "--python", self.bin / "python", "--constraint"
        # By name, from the checkout: uv would split a path that has spaces.
        command = [*UV, "pip", "install", *options, "requirements.lock", requirement]
        subprocess.run(command, cwd=CHECKOUT, env=self.settings, check=True)
        [self.package] = self.bin.parent.glob("lib/*/site-packages/attnbook")
        # So that Python's own bytecode is no change to it. Compiling every library takes too long.
        subprocess.run([self.bin / "python", "-m", "compileall", "-q", self.package], check=True)

    def start(self, *arguments):
        settings = self.settings | {"XDG_CACHE_HOME": str(self.cache)}
        command = [self.bin / "attnbook", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.Popen(command, cwd=self.home, env=settings, **pipes)

    def run(self, *arguments, code=0):
        process = self.start(*arguments)
        output, _ = process.communicate()
        assert process.returncode == code, output
        return output

    def serves(self, page):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]

        def answers():
            assert server.poll() is None, server.stdout.read()
            try:
                with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{page}"):
                    return True
            except URLError:
                return False

        server = self.start("serve", "--port", str(port))
        try:
            wait_until(answers)
        finally:
            server.terminate()
            server.communicate()


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    out = tmp_path_factory.mktemp("dist")
    subprocess.run([*UV, "build", "--out-dir", out, CHECKOUT], check=True)  # by way of the sdist
    return next(out.glob("*.whl"))


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """It goes by content, so a second install draws again only if it differs from the first."""
    return tmp_path_factory.mktemp("cache")


@pytest.mark.parametrize("python", PYTHONS)
def test_the_wheel_builds_serves_and_exports_without_writing_into_itself(
    wheel, python, cache, tmp_path
):
    user = User(tmp_path, python, cache)
    user.install(wheel)
    before = snapshot(user.package)

    assert wheel.name.split("-")[1] in user.run("--version")
    user.run("build", "--out", "私の site")
    for language in ("ja", "en"):
        built = tmp_path / "私の site" / language
        for source in own_book().pages(language):
            name = source.relative_to(own_book().docs / language).with_suffix("").as_posix()
            assert (built / name.removesuffix("index") / "index.html").is_file()
    user.run("figures", "--out", "slides")
    assert {p.stem for p in tmp_path.glob("slides/ja/*.pdf")} == set(own_book().figure_scripts())
    user.serves("en/context-vector/")
    for command in ("measure", "accept", "rewrite-numbers"):
        assert "checkout" in user.run(command, code=1)

    assert snapshot(user.package) == before


def test_an_install_from_git_carries_the_book(cache, tmp_path):
    user = User(tmp_path, sys.executable, cache)
    user.install(f"attnbook @ git+{CHECKOUT.as_uri()}")
    user.run("figures", "hull", "--out", "slides")
    assert (tmp_path / "slides/en/hull.svg").is_file()
    assert "warning" not in user.run("build", "--only", "basics", "--out", "site")
    assert 'id="fig-dot-product"' in (tmp_path / "site/ja/basics/index.html").read_text("utf-8")
