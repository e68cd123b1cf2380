"""Keeps the results of slow work: a record for each task, and its files, named by checksum."""

import contextlib
import json
import os
import pkgutil
import re
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import platformdirs
from filelock import FileLock

from attnbook.book import PACKAGE, files_under, own_book
from attnbook.paths import resolved
from attnbook.site.sources import checksum, contents, digest, shared, shared_now

Files = dict[str, Path]  # a name to the file with its content

BUDGET_BYTES = 400_000_000  # the packed models take 170 MB
GRACE_SECONDS = 3600  # a file used this recently may be in use by another build
OURS = re.compile(r"[0-9a-f]{64}(\.\w+)?")


class CacheError(OSError):
    """The cache cannot be written, which is no fault of the book."""


class Task:
    """A call of `recipe`, "module:function", which writes files into its argument `out`.

    Its key is the call, all that `sources.shared` stands for, and the files in `reads`. The recipe
    goes by name so that it is imported only if it must run. If it returns anything, such as
    warnings, its files are used this once and not kept.
    """

    def __init__(
        self, recipe: str, root: Path, /, reads: Sequence[Path] = (), **arguments: object
    ) -> None:
        self.recipe, self.root, self.reads, self.arguments = recipe, root, reads, arguments
        self.key = self._key(shared(root))
        self._record = cache_folder() / f"{self.key}.json"

    def stored(self) -> Files | None:
        """The files, if every one is whole."""
        with contextlib.suppress(OSError, ValueError, AttributeError, TypeError):
            blobs = json.loads(self._record.read_bytes())
            files = {name: self._record.with_name(blob) for name, blob in blobs.items()}
            if all(checksum(file) == file.name for file in files.values()):
                os.utime(self._record)
                return files
        return None

    def files(self) -> Files:
        """Stored, or made now."""
        if (files := self.stored()) is not None:
            return files
        require_cache()
        with FileLock(self._record.with_suffix(".lock")):  # whoever comes second waits for it
            files = self.stored()
            return self._make() if files is None else files

    def _key(self, common: str) -> str:
        call = repr([self.recipe, self.arguments, self.reads, contents(self.reads)])
        # Without the root, so that a book that is moved or copied keeps its cache.
        return digest(common + call.replace(self.root.as_posix(), ""))

    def _make(self) -> Files:
        store = self._record.parent
        with tempfile.TemporaryDirectory() as scratch:
            out, record = Path(scratch, "out"), Path(scratch, "record")
            out.mkdir()
            provisional = pkgutil.resolve_name(self.recipe)(out=out, **self.arguments)
            blobs = {path.relative_to(out).as_posix(): checksum(path) for path in files_under(out)}
            for name, blob in blobs.items():
                if contents([store / blob]) != [blob]:
                    _put(out / name, store / blob)
            # After an edit meanwhile, the files may be of either version.
            if not provisional and self._key(shared_now(self.root)) == self.key:
                record.write_text(json.dumps(blobs))
                _put(record, self._record)
        return {name: store / blob for name, blob in blobs.items()}


def read(file: Path) -> str:
    return file.read_text("utf-8")


def cache_folder() -> Path:
    """In ATTNBOOK_CACHE, else in the checkout's `.cache/`, else in the user's cache folder."""
    if chosen := os.environ.get("ATTNBOOK_CACHE"):
        return resolved(chosen) / "store"
    root = own_book().root
    if root.is_relative_to(PACKAGE):
        return platformdirs.user_cache_path("attnbook") / "store"
    return root / ".cache" / "store"


def require_cache() -> None:
    with _writing():
        cache_folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache_folder()).close()


def prune(budget: int = BUDGET_BYTES, grace: float = GRACE_SECONDS) -> None:
    """Keep the most recently used results that fit in `budget`, and remove our other files."""
    entries = [path for path in cache_folder().glob("*") if OURS.fullmatch(path.name)]
    with _writing(), contextlib.suppress(FileNotFoundError):  # another build is at work
        found = {path: path.stat() for path in entries}
        if sum(file.st_size for file in found.values()) < budget:
            return
        old = {path for path in entries if time.time() - found[path].st_mtime >= grace}
        records = [path for path in entries if path.suffix == ".json"]
        for record in sorted(records, key=lambda path: -found[path].st_mtime):
            files = {record.with_name(name[0]) for name in OURS.finditer(record.read_text())}
            budget -= sum(found[file].st_size for file in files & old)
            if budget > 0 or record not in old:
                old -= {record, *files}
        for path in old:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _put(file: Path, place: Path) -> None:
    """Whole or not at all, though the temporary folder may be on another disk."""
    draft = place.with_suffix(f".{os.getpid()}")
    with _writing():
        try:
            shutil.move(file, draft)
            draft.replace(place)
        finally:
            draft.unlink(missing_ok=True)


@contextlib.contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CacheError(
            f"cannot write to the cache, {cache_folder()}: {error.strerror}; "
            "ATTNBOOK_CACHE can name another folder"
        ) from error
