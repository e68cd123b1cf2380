"""Remakes the recorded measurements: `attnbook measure [NAME]...`."""

import importlib
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import click

from attnbook.measurements.store import MEASUREMENTS
from attnbook.paths import replace_folders

Recorder = Callable[[Path], None]
UNCHANGED = "The recorded files are as they were."
ONLY_BY_NAME = {"pochi"}  # it reads the checkpoints of a long run, so `make model` calls it


def recorder_names() -> list[str]:
    return sorted(path.parent.name for path in MEASUREMENTS.glob("*/recorder.py"))


def measure(chosen: Mapping[str, Recorder], root: Path) -> None:
    """Run every recorder, and replace their results under `root` only if all succeed."""
    with tempfile.TemporaryDirectory(prefix="attnbook-") as scratch:
        for count, (name, record) in enumerate(chosen.items(), start=1):
            click.echo(f"[{count}/{len(chosen)}] {name}", err=True)
            started, out = time.monotonic(), Path(scratch, name)
            out.mkdir()
            try:
                record(out)
            except (OSError, ValueError, ImportError) as error:
                cause = " ".join(str(error).split()).rstrip(".")
                raise click.ClickException(f"{name} failed: {cause}. {UNCHANGED}") from error
            size = sum(path.stat().st_size for path in out.rglob("*"))
            if not size:
                raise click.ClickException(f"{name} wrote nothing. {UNCHANGED}")
            click.echo(f"{size / 1000:.0f} KB in {time.monotonic() - started:.0f} s", err=True)
        replace_folders({root / name / "recorded": Path(scratch, name) for name in chosen}, root)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(recorder_names()))
def main(names: tuple[str, ...]) -> None:
    """Remake the recorded measurements: the named ones, or all but Pochi's."""
    try:
        chosen = {
            name: importlib.import_module(f"{__package__}.{name}.recorder").record
            for name in names or sorted({*recorder_names()} - ONLY_BY_NAME)
        }
        measure(chosen, MEASUREMENTS)
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f"{error.name} is missing; `make measurements` installs it. {UNCHANGED}"
        ) from error
    except OSError as error:
        raise click.ClickException(f"{error}. {UNCHANGED}") from error
    except KeyboardInterrupt:
        click.echo(f"\nInterrupted. {UNCHANGED}", err=True)
        raise SystemExit(130) from None
    click.echo("Recorded. `make check` lists the numbers that changed.", err=True)
