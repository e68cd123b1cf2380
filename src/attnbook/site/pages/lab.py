"""The models of the lab and the chat lab, which the site carries when they can be had."""

import importlib
import sys
from collections.abc import Sequence
from pathlib import Path

from attnbook.book import LANGUAGES, PACKAGE, Book
from attnbook.site.cache import Files, Task

PACKERS = "attnbook.explorer.lab"


def lab_files(book: Book, source: str, only: Sequence[str] = ()) -> Files:
    """`source` is "none", "local" (if it is on this computer), "download" or "required"."""
    pages = {page.stem for page in book.pages(LANGUAGES[0])}
    pages &= {Path(name).stem for name in only} or pages
    files: Files = {}
    if "lab" in pages:
        lack = "The lab has no model, only recorded sentences"
        files |= _placed(_from_hub("model", source, "the lab's model", lack), "model", "")
    if "chat-lab" in pages:
        files |= _placed(Task(f"{PACKERS}.chat:pack_pochi", PACKAGE).files(), "pochi", "pochi/")
        packed = _from_hub("chat", source, "the chat lab's SmolLM2", "The chat lab has only Pochi")
        files |= _placed(packed, "smollm2", "smollm2/")
    return files


def _from_hub(module: str, source: str, name: str, lack: str) -> Files:
    if source == "none":
        return {}
    task = Task(f"{PACKERS}.{module}:pack", PACKAGE)
    if packed := task.stored():
        return packed
    packer = importlib.import_module(f"{PACKERS}.{module}")
    if not packer.is_downloaded():
        size = f"{packer.DOWNLOAD_BYTES / 1e6:.0f} MB"
        if source == "local":
            _say(f"{lack}: `--lab-model download` fetches {name} ({size}, once)")
            return {}
        _say(f"Downloading {name}: {size}, once.")
    try:
        return task.files()
    except (ValueError, OSError) as error:
        if source == "required":
            raise ValueError(f"{name} is missing: {error}") from None
        _say(f"{lack}: {error}")
        return {}


def _placed(packed: Files, manifest: str, folder: str) -> Files:
    """A page learns of a model from its own edition, so that no request can fail."""
    files = {f"lab-model/{folder}{name}": file for name, file in packed.items()}
    for language in LANGUAGES if packed else ():
        files[f"{language}/assets/lab/{manifest}.json"] = packed["manifest.json"]
    return files


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
