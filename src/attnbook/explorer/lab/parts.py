"""Writes a model for the browser: one safetensors file, cut into gzipped parts, and a manifest."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from attnbook.models.loading.hub import ModelFiles

PART_BYTES = 1_500_000  # the most that a cut connection can lose
APACHE_NOTICE = """\
The files in this folder are derived from {name},
https://huggingface.co/{name}, revision {revision},
by {maker}, under the Apache License 2.0, which follows.

attnbook changed the model: {changes}.

"""

Part = tuple[str, dict[str, NDArray[Any]]]  # a matrix or a norm, and its tensors


def write_parts(out: Path, parts: Iterable[Part], settings: dict[str, Any], **told: Any) -> None:
    """`settings` are for the worker. The page is `told` the rest before any download."""
    from safetensors.numpy import save
    from wasmtime import wat2wasm

    tensors = {f"{part}.{name}": array for part, arrays in parts for name, array in arrays.items()}
    whole = save(tensors, {"settings": json.dumps(settings, ensure_ascii=False)})
    out.mkdir(parents=True, exist_ok=True)
    manifest = told | {
        "kernel": base64.b64encode(wat2wasm(_beside("kernel.wat"))).decode(),
        "bytes": len(whole),
        "parts": [_write_part(whole, start, out) for start in range(0, len(whole), PART_BYTES)],
    }
    (out / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def write_apache_licence(out: Path, files: ModelFiles, maker: str, changes: str) -> None:
    names = {"name": files.name, "revision": files.revision}
    notice = APACHE_NOTICE.format(maker=maker, changes=changes, **names)
    (out / "LICENSE.txt").write_text(notice + _beside("Apache-2.0.txt"), encoding="utf-8")


def is_cached(name: str, revision: str, files: Iterable[str]) -> bool:
    """Whether these files of the hub are on this computer."""
    from huggingface_hub import try_to_load_from_cache

    return all(isinstance(try_to_load_from_cache(name, f, revision=revision), str) for f in files)


def _beside(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _write_part(whole: bytes, start: int, out: Path) -> dict[str, Any]:
    """Named by its content, so that no cache can mix two models. Hosts unpack a name in .gz."""
    # Parameters hold no repeated phrases, and looking for them only makes the file larger.
    gzip = zlib.compressobj(wbits=31, strategy=zlib.Z_FILTERED)
    packed = gzip.compress(whole[start : start + PART_BYTES]) + gzip.flush()
    name = f"{start // PART_BYTES:02}-{hashlib.sha256(packed).hexdigest()[:12]}.bin"
    (out / name).write_bytes(packed)
    return {"name": name, "start": start, "bytes": len(packed)}
