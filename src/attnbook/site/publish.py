"""Moves finished output into a folder that may also hold the user's own files.

A manifest records what we wrote. Nothing else is ever replaced or deleted, and a file of ours
that has since been edited is the user's.
"""

import contextlib
import json
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from filelock import FileLock

from attnbook.book import PACKAGE, Book
from attnbook.paths import resolved, uninterrupted
from attnbook.site.sources import checksum

Manifest = dict[str, list[str]]  # path to the checksums that count as ours

VERSION = 2  # version 1 was a bare Manifest, which did not say what folder it was written for
USUAL_FOLDERS = ("site", "build/figures", "build/pdf")
HOMEWORK = "homework"  # never withdrawn: its key cannot be made again, and sheets may be out


def require_outside_sources(book: Book, out: Path) -> None:
    """Output among the sources would be taken for a source by the next build."""
    if any(out.resolve().is_relative_to(s.resolve()) for s in (book.docs, book.figures, PACKAGE)):
        raise ValueError(f"{out} is among the book's sources: choose another --out")


def publish(
    files: Mapping[str, Path],
    out: Path,
    name: str,
    obsolete: Callable[[str], bool] = lambda path: True,
) -> None:
    """Copy `files` to their paths under `out`, and remove our other files if `obsolete`."""
    with publishing(files, out, name, obsolete):
        pass


@contextlib.contextmanager
def publishing(
    files: Mapping[str, Path], out: Path, name: str, obsolete: Callable[[str], bool]
) -> Iterator[None]:
    """Refuse or copy on entry, and change `out` only if the block ends well."""
    manifest = _manifest(out, name)
    new = {path: checksum(source) for path, source in files.items()}
    with _staging(manifest) as staging:
        old, _ = _load(manifest)
        present = {path: checksum(out / path) for path in {*old, *new} if _is_plain(out, path)}
        ours = {path: [now] for path, now in present.items() if now in old.get(path, [])}
        changed = sorted(path for path in new if present.get(path) != new[path])
        if blocked := [path for path in changed if path not in ours and _is_taken(out, path)]:
            more = f" (and {len(blocked) - 1} more)" if len(blocked) > 1 else ""
            raise ValueError(
                f"{out / blocked[0]}{more} would overwrite something that attnbook did not write"
                " or that has been edited since: move it, or choose another --out"
            )
        # Where the disk ignores case, Logo.png renamed to logo.png is still the one file.
        staying = {path.casefold(): path for path in new if path in present}
        gone = [
            path
            for path in ours
            if path not in new and obsolete(path)
            if not ((twin := staying.get(path.casefold())) and (out / twin).samefile(out / path))
        ]
        for folder in {(out / path).parent for path in [*changed, *gone]}:
            require_writable(folder)

        # All writing, which can fail or take time, ends before the first visible change.
        for number, path in enumerate(changed):
            shutil.copyfile(files[path], staging / str(number))
        # Both versions are ours meanwhile, so the next build can finish after a power cut.
        meanwhile = ours | {path: [*ours.get(path, []), new[path]] for path in changed}
        _save(staging / "meanwhile", out, meanwhile)
        after = ours | {path: [new[path]] for path in changed}
        _save(staging / "after", out, {path: after[path] for path in after.keys() - gone})
        yield
        with uninterrupted():
            (staging / "meanwhile").replace(manifest)
            for number, path in enumerate(changed):
                (out / path).parent.mkdir(parents=True, exist_ok=True)
                (staging / str(number)).replace(out / path)
            for path in gone:
                (out / path).unlink()
                _remove_empty(out / folder for folder in Path(path).parents[:-1])
            (staging / "after").replace(manifest)


def published(out: Path, name: str) -> list[str]:
    """The files that we put in `out` under this name, and that are still there."""
    return [path for path in _load(_manifest(out, name))[0] if (out / path).exists()]


def withdraw(top: str) -> None:
    """Remove what is still ours in this folder and below it, and the folders that this empties.

    A manifest that was written for another folder came with a copy, which is the user's.
    """
    place = resolved(top)
    for records in sorted(place.rglob(".attnbook"), reverse=True):
        out, here = records.parent, Path(top, records.parent.relative_to(place)).as_posix()
        for manifest in records.glob("*.json"):
            if manifest.stem != HOMEWORK and here in (*USUAL_FOLDERS, _load(manifest)[1]):
                publish({}, out, manifest.stem)
                manifest.unlink()
        _remove_unused(records, [f for f in records.parents if f.is_relative_to(place)])


def require_writable(folder: Path) -> None:
    nearest = next(place for place in (folder, *folder.parents) if place.exists())
    if not nearest.is_dir():
        raise ValueError(f"cannot write to {folder}: {nearest} is a file, not a folder")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise ValueError(f"cannot write to {folder}: {nearest} is read-only")


def _manifest(out: Path, name: str) -> Path:
    return out / ".attnbook" / f"{name}.json"


@contextlib.contextmanager
def _staging(manifest: Path) -> Iterator[Path]:
    """An empty folder on the same disk, under a lock. A failure leaves no trace of either."""
    records, staging = manifest.parent, manifest.with_suffix(".staging")
    created = [folder for folder in records.parents if not folder.exists()]
    try:
        records.mkdir(parents=True, exist_ok=True)
        with FileLock(records / "lock", is_singleton=True):  # the PDFs may share the site's folder
            try:
                shutil.rmtree(staging, ignore_errors=True)
                staging.mkdir()
                yield staging
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise ValueError(f"cannot write to {records.parent}: {error.strerror or error}") from error
    finally:
        _remove_unused(records, created)


def _remove_unused(records: Path, above: Iterable[Path]) -> None:
    with contextlib.suppress(OSError):
        if {path.name for path in records.iterdir()} == {"lock"}:
            (records / "lock").unlink()
    _remove_empty([records, *above])


def _remove_empty(folders: Iterable[Path]) -> None:
    with contextlib.suppress(OSError):  # a folder that is not empty stays, and those after it
        for folder in folders:
            folder.rmdir()


def _is_plain(out: Path, path: str) -> bool:
    """A file that really is inside `out`, and not reached through a link."""
    target = out.resolve() / path
    return target.is_file() and target.resolve() == target and not Path(path).is_absolute()


def _is_taken(out: Path, path: str) -> bool:
    """Something is there already, or stands where one of its folders must be."""
    target, *folders = (out / part for part in [Path(path), *Path(path).parents[:-1]])
    return (
        target.exists()
        or any(place.is_symlink() for place in [target, *folders])
        or any(folder.is_file() for folder in folders)
    )


def _load(path: Path) -> tuple[Manifest, str | None]:
    """The files, and the folder that they were written to."""
    try:
        saved = dict(json.loads(path.read_bytes())) if path.exists() else {}
        if not isinstance(saved.get("version"), int):
            return saved, None
        if saved["version"] == VERSION:
            return dict(saved["files"]), saved["folder"]
    except (ValueError, TypeError, KeyError) as error:
        raise ValueError(f"{path} is damaged: choose another --out, or empty this one") from error
    raise ValueError(f"{path} is from a later attnbook: upgrade, or choose another --out")


def _save(path: Path, out: Path, files: Manifest) -> None:
    # From the working folder, as `clean` goes by that, and as the manifest may be published.
    here = Path.cwd()
    folder = out.relative_to(here).as_posix() if out.is_relative_to(here) else None
    saved = {"version": VERSION, "folder": folder, "files": files}
    path.write_text(json.dumps(saved, indent=0, sort_keys=True), "utf-8")
