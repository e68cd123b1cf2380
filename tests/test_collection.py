"""pytest passes over some names, such as a folder called `build`, without a word."""

import re
import shutil
import subprocess
import sys

from attnbook.book import own_book

ROOT = own_book().root


def passed_over(names, folder):
    """Those that pytest does not collect, with our settings. Stand-ins spare it the imports."""
    shutil.copy(ROOT / "pyproject.toml", folder)
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("def test_it(): pass")
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", "--disable-plugin-autoload"]
    listed = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    return names - {line.partition("::")[0] for line in listed.splitlines()}


def test_every_file_with_a_test_is_collected(tmp_path):
    names = {
        path.relative_to(ROOT).as_posix()
        for path in ROOT.glob("tests/**/*.py")
        if path.name != "conftest.py"
        and re.search(r"^(def test_|class Test)", path.read_text("utf-8"), re.MULTILINE)
    }
    assert "tests/test_collection.py" in names
    planted = {"tests/planted/build/test_it.py", "tests/planted/misnamed.py"}
    assert passed_over(names | planted, tmp_path) == planted
