"""What every command that writes files needs: a user's path made plain, and a safe last step."""

import contextlib
import errno
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path

#: Ctrl-C, `kill` and, where there is such a signal, a closed terminal.
STOP_SIGNALS = [kind for kind in signal.Signals if kind.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def resolved(path: str | Path) -> Path:
    """Absolute, with `~` and links followed. It need not exist."""
    try:
        place = Path(os.path.realpath(Path(path).expanduser()))
    except RuntimeError:
        raise ValueError(f"{path}: there is no home folder {Path(path).parts[0]}") from None
    try:
        place.stat()
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise ValueError(f"{path}: its symbolic links go round in a loop") from None
    return place


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold the signals that stop a command back until the block ends."""
    held: list[int] = []
    kinds = STOP_SIGNALS if threading.current_thread() is threading.main_thread() else []
    previous = {kind: signal.signal(kind, lambda number, _: held.append(number)) for kind in kinds}
    try:
        yield
    finally:
        for kind, handler in previous.items():
            signal.signal(kind, handler)
        for number in held:
            signal.raise_signal(number)


def replace_folders(sources: Mapping[Path, Path], near: Path) -> None:
    """Make each folder a copy of its source: all of them, or none. `near` is on the same disk."""
    with tempfile.TemporaryDirectory(dir=near, prefix=".partial-") as staging:
        moves = []
        for number, (folder, source) in enumerate(sources.items()):
            if folder.exists():
                moves.append((folder, Path(staging, f"old-{number}")))
            moves.append((shutil.copytree(source, Path(staging, f"new-{number}")), folder))
        try:
            for here, there in moves:
                here.rename(there)
        except BaseException:
            with uninterrupted():
                for here, there in reversed(moves):
                    if not here.exists():
                        there.rename(here)
            raise
