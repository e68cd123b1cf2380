"""Packs a Llama with a byte-level BPE tokenizer, for the chat lab."""

import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from attnbook.explorer.lab.parts import Part, is_cached, write_apache_licence, write_parts
from attnbook.explorer.lab.rounding import TILE, rounded
from attnbook.models.chat_model import CHAT_MODEL, MATRICES, ChatModel
from attnbook.models.limits import TOKEN_LIMIT
from attnbook.models.llama import Llama
from attnbook.models.loading.chat import GENERATION, render_chat
from attnbook.models.loading.hub import WEIGHTS, ModelFiles, model_name
from attnbook.models.loading.spelling import SPECIAL
from attnbook.models.loading.tokenizer import SETTINGS, read_tokenizer
from attnbook.models.revisions import REVISIONS

DOWNLOAD_BYTES = 271_169_865  # of SmolLM2's files on the hub
HUB_FILES = ("config.json", GENERATION, SETTINGS, "tokenizer.json", WEIGHTS)

# All of 8 bits, and a second row only for one with a number far out, since that doubles its time.
FINENESS, SLACK = 42, 1.5
# More, for the few matrices whose rounding we measured to move SmolLM2's attention most.
FINER, SMOLLM2_FINER = 150, r"(1[2-9]|2\d)\.self_attn\.k|\.(1|2|11|28)\.mlp\.down"
POCHI_FINER = "[qk]_proj"
POCHI_NOTICE = """\
The files in this folder are Pochi, attnbook's own model, with its matrices rounded to about 8 bits.
attnbook is under the MIT licence.

Pochi was trained on the Japanese and English sentences of Tatoeba (https://tatoeba.org), by its
contributors, under CC BY 2.0 FR (https://creativecommons.org/licenses/by/2.0/fr/).
"""
# How the ByteLevel step of `tokenizers` finds words, where it is asked to.
GPT2_WORD = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"


def is_downloaded() -> bool:
    """Whether `pack` can run without the network."""
    return is_cached(CHAT_MODEL, REVISIONS[CHAT_MODEL], HUB_FILES)


def pack(out: Path) -> None:
    """Write `lab-model/smollm2/`, downloading the model if need be."""
    write_model(files := ModelFiles(CHAT_MODEL), SMOLLM2_FINER, out)
    write_apache_licence(out, files, "Hugging Face", "its matrices are rounded to about 8 bits")


def pack_pochi(out: Path) -> None:
    """Write `lab-model/pochi/`."""
    write_model(ModelFiles(model_name("pochi")), POCHI_FINER, out)
    (out / "LICENSE.txt").write_text(POCHI_NOTICE, encoding="utf-8")


def write_model(files: ModelFiles, finer: str, out: Path) -> None:
    """`finer` is a pattern for the names of the matrices that get more bits."""
    model = ChatModel(files)
    network, config = model.streamed, model.config
    sizes = ("vocab_size", "hidden_size", "intermediate_size", "head_dim")
    if not config.get("tie_word_embeddings") or any(config[size] % TILE for size in sizes):
        raise ValueError(f"the chat lab needs tied embeddings, and sizes that {TILE} divides")
    tokenizer = read_tokenizer(files)
    steps = json.loads(tokenizer.to_str())
    pieces = model.spellings(range(config["vocab_size"]))
    ids = steps["model"]["vocab"]
    merges = np.array([[ids[a], ids[b]] for a, b in steps["model"]["merges"]], np.int32)
    shape = {"layers": model.depth, "heads": model.heads, "limit": min(TOKEN_LIMIT, model.limit)}
    settings = {
        **shape,
        "groups": network.groups,
        "frequencies": network.frequencies.tolist(),
        "eps": network.eps,
        "pieces": pieces,
        "special": [i for i, piece in enumerate(pieces) if SPECIAL.fullmatch(piece)],
        "opening": tokenizer.encode("").ids,
        "template": _template(files),
        **_cutting(steps),
    }
    parts = [("pieces", {"merges": merges}), *_parts(network, finer)]
    write_parts(out, parts, settings, **shape, vocabulary=len(pieces), stops=sorted(model.stops))


def _parts(network: Llama, finer: str) -> Iterator[Part]:
    table = network.weight("embed_tokens").T
    yield "embed_tokens", {"mean": table.mean(axis=0), **rounded(table, FINENESS, SLACK)}
    yield "norm", {"weight": network.weight("norm")}
    for layer in range(network.depth):
        for norm in ("input_layernorm", "post_attention_layernorm"):
            yield (name := f"layers.{layer}.{norm}"), {"weight": network.weight(name)}
        for part in MATRICES:
            name = f"layers.{layer}.{part}_proj"
            fineness = FINER if re.search(finer, name) else FINENESS
            yield name, rounded(network.weight(name).T, fineness, SLACK)


def _template(files: ModelFiles) -> dict[str, str]:
    """What stands around a user's message, and the characters that are trimmed off its ends."""
    before, after = render_chat(files, "\0").split("\0")
    trims = render_chat(files, " \0 ") == render_chat(files, "\0")
    return {
        "before": before,
        "after": after,
        "trimmed": "".join(filter(str.isspace, _all())) * trims,
    }


def _cutting(steps: dict[str, Any]) -> dict[str, Any]:
    """The tokenizer's steps before its merges. Any that workers/bpe.js cannot take is refused."""
    found: dict[str, Any] = {"nfkc": False, "unchanged": "", "replacements": []}
    for step in [*_listed(steps["normalizer"]), *_listed(steps["pre_tokenizer"])]:
        match step:
            case {"type": "NFKC"} if not found["replacements"]:
                found |= {"nfkc": True, "unchanged": _newer_than_nfkc()}
            case {"type": "Replace", "pattern": {"Regex": regex}, "content": by} if len(by) == 1:
                found["replacements"].append([_for_javascript(regex), by])
            case {"type": "Split", "pattern": {"Regex": regex}, "behavior": "Isolated"}:
                found["word"] = _for_javascript(regex)
            case {"type": "ByteLevel", "add_prefix_space": False, "use_regex": own} if own != (
                "word" in found
            ):
                found.setdefault("word", _for_javascript(GPT2_WORD))
            case _:
                raise ValueError(f"the chat lab's tokenizer cannot take the step {step}")
    return found | {"markers": [token["content"] for token in steps["added_tokens"]]}


def _listed(step: dict[str, Any] | None) -> list[dict[str, Any]]:
    return [] if step is None else step.get("normalizers") or step.get("pretokenizers") or [step]


def _for_javascript(regex: str) -> str:
    """JavaScript names a script in full, and its \\s is not quite Unicode's white space."""
    regex = re.sub(r"\\p\{(\w{3,})\}", r"\\p{Script=\1}", regex)
    return regex.replace(r"\s", r"\p{White_Space}").replace(r"\S", r"\P{White_Space}")


def _newer_than_nfkc() -> str:
    """Characters such as ㋿, which a browser's NFKC changes and that of `tokenizers` does not."""
    from tokenizers.normalizers import NFKC

    changed = (c for c in _all() if not unicodedata.is_normalized("NFKC", c))
    return "".join(c for c in changed if NFKC().normalize_str(c) == c)


def _all() -> Iterator[str]:
    """The characters of Unicode's first two planes; the rest are ideographs, or unassigned."""
    return map(chr, range(0x20000))
