import csv
import io

import pytest
from click.testing import CliRunner

from attnbook.cli import main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / ".state"))
    monkeypatch.setattr("attnbook.cli.STOP_SIGNALS", [])


@pytest.fixture
def saved(tmp_path):
    """Writes text, or rows, as a file."""

    def saved(content, name="list.csv", encoding="utf-8"):
        if not isinstance(content, str):
            csv.writer(text := io.StringIO()).writerows(content)
            content = text.getvalue()
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return saved


@pytest.fixture
def run():
    def run(*arguments, code=0):
        result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run
