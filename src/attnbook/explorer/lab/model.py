"""Packs the lab's model, a BERT."""

import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from attnbook.explorer.lab.parts import Part, is_cached, write_apache_licence, write_parts
from attnbook.explorer.lab.rounding import rounded
from attnbook.measurements.explorer import LAB_MODEL, LAB_REVISION, LAB_TOKEN_LIMIT
from attnbook.measurements.store import load_arrays
from attnbook.models.bert import Bert
from attnbook.models.loading.hub import WEIGHTS, ModelFiles
from attnbook.models.loading.tokenizer import read_tokenizer

DOWNLOAD_BYTES = 479_723_763  # of the hub's files
HUB_FILES = ("config.json", "tokenizer.json", WEIGHTS)

# They go as the square root of the squared error in the attention, per parameter, that we measured
# when rounding that part alone.
WORD_FINENESS = 40
FINENESS = {
    "attention.self.query": 100,
    "attention.self.key": 100,
    "attention.self.value": 75,
    "attention.output.dense": 40,
    "intermediate.dense": 80,
    "output.dense": 42,
}
# An error in a late layer has few layers left to disturb.
BY_LAYER = (1, 1, 1, 1, 1, 1, 0.9, 0.8, 0.65, 0.5, 0.4, 0.4)
NORMS = ["attention.output.LayerNorm", "output.LayerNorm"]
CHANGES = """its matrices are rounded to about 8 bits, its vocabulary is cut down to
Japanese and English, and what follows the last layer's attention is left out"""


def is_downloaded() -> bool:
    """Whether `pack` can run without the network."""
    return is_cached(LAB_MODEL, LAB_REVISION, HUB_FILES)


def pack(out: Path) -> None:
    """Write what the site publishes as `lab-model/`, downloading the model if need be."""
    files = ModelFiles(LAB_MODEL, LAB_REVISION)
    write_model(files, load_arrays("explorer/everyday.npz")["pieces"].tolist(), out)


def write_model(files: ModelFiles, wanted: Sequence[int], out: Path) -> None:
    """Any BERT with a Unigram tokenizer. Of its pieces, only the `wanted` ones are kept."""
    bert, tokenizer = Bert(files), read_tokenizer(files)
    unigram = files.read_json("tokenizer.json")["model"]
    pieces, scores = zip(*unigram["vocab"], strict=True)
    first, last = tokenizer.encode("").ids
    special = [first, last, unigram["unk_id"]]
    kept = special + [i for i in wanted if i not in special]
    settings = {
        "layers": bert.depth,
        "heads": bert.heads,
        "eps": files.read_json("config.json")["layer_norm_eps"],
        "limit": LAB_TOKEN_LIMIT,
        "pieces": [pieces[i] for i in kept],  # the first token, the last, the unknown, the rest
        "exceptions": _spelling_exceptions(tokenizer.normalizer),
    }
    parts = [("pieces", {"scores": np.array(scores)[kept].astype(np.float32)}), *_parts(bert, kept)]
    write_parts(out, parts, settings, limit=LAB_TOKEN_LIMIT)
    write_apache_licence(out, files, "the Sentence Transformers project", CHANGES)


def _spelling_exceptions(normalizer: Any) -> dict[str, str]:
    """The characters that the tokenizer does not normalise as a browser's NFKC does."""
    characters = [chr(code) for code in range(0x10000) if not 0xD800 <= code < 0xE000]
    spelt = {character: normalizer.normalize_str(character) for character in characters}
    return {c: text for c, text in spelt.items() if text != unicodedata.normalize("NFKC", c)}


def _parts(bert: Bert, kept: list[int]) -> Iterator[Part]:
    rows, parameters = bert.checkpoint.rows, bert.checkpoint.parameters
    yield "words", rounded(rows("embeddings.word_embeddings.weight", kept), WORD_FINENESS)
    positions = rows("embeddings.position_embeddings.weight", range(LAB_TOKEN_LIMIT + 2))
    yield "positions", {"weight": positions + rows("embeddings.token_type_embeddings.weight", [0])}

    norms = ["embeddings.LayerNorm"]
    for layer in range(bert.depth):
        prefix, last = f"encoder.layer.{layer}.", layer == bert.depth - 1
        norms += [] if last else [prefix + norm for norm in NORMS]
        for part, fineness in FINENESS.items():
            if not last or part.startswith("attention.self"):
                weight, bias = parameters(prefix + part)
                yield prefix + part, {"bias": bias, **rounded(weight, fineness * BY_LAYER[layer])}
    for norm in norms:
        yield norm, dict(zip(("weight", "bias"), parameters(norm), strict=True))
