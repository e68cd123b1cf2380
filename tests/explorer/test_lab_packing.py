import json

import numpy as np
import pytest
from tiny_lab import PIECES, write_tiny_unigram_bert
from tiny_llama import update_json, write_tiny_llama

from attnbook.explorer.lab import chat
from attnbook.explorer.lab.model import write_model
from attnbook.explorer.lab.rounding import rounded
from attnbook.models.loading.hub import ModelFiles


def restored(parts):
    weight, rest = (
        tiles.swapaxes(1, 2).reshape(-1, len(parts["columns"]))
        for tiles in (parts["weight"], parts["rest"])
    )
    matrix = weight * parts["scale"][:, None]
    matrix[parts["finer"]] += (rest * parts["step"][:, None])[: len(parts["finer"])]
    return matrix * parts["columns"]


def test_an_outlier_costs_the_rest_of_its_row_no_precision():
    matrix = np.random.default_rng(0).normal(size=(1001, 400)).astype(np.float32)
    matrix[1, 7] = 30
    parts = rounded(matrix, 20)
    assert parts["finer"].tolist() == [1]
    assert np.abs(restored(parts)[:1001] - matrix).max() < 1 / 20


def test_a_column_of_small_numbers_keeps_its_precision():
    matrix = np.random.default_rng(0).normal(size=(64, 64)).astype(np.float32)
    matrix[:, 3] /= 1000
    matrix[:, 4] = matrix[5] = 0
    assert np.abs(restored(rounded(matrix, 40)) - matrix)[:, 3:5].max() < 1 / 40_000


def test_the_same_model_packs_to_the_same_names_and_another_to_others(tmp_path):
    """A reader who has the parts is sent none again, and never keeps an old one."""
    files = ModelFiles(str(write_tiny_unigram_bert(tmp_path / "model")))
    manifests = []
    for name, count in [("a", len(PIECES)), ("b", len(PIECES)), ("c", 20)]:
        write_model(files, range(count), tmp_path / name)
        manifests.append(json.loads((tmp_path / name / "manifest.json").read_bytes()))
    assert manifests[0] == manifests[1]
    assert manifests[0]["parts"][0]["name"] != manifests[2]["parts"][0]["name"]


def test_a_llama_that_the_browser_would_run_wrongly_is_refused(tmp_path):
    def pack(folder):
        chat.write_model(ModelFiles(str(folder)), "k_proj", tmp_path / "packed")

    with pytest.raises(ValueError, match="tied embeddings"):
        pack(write_tiny_llama(tmp_path / "untied", vocab_size=272))
    with pytest.raises(ValueError, match="8 divides"):
        pack(write_tiny_llama(tmp_path / "odd", tie_word_embeddings=True))
    folder = write_tiny_llama(tmp_path / "lower", vocab_size=272, tie_word_embeddings=True)
    update_json(folder / "tokenizer.json", normalizer={"type": "Lowercase"})
    with pytest.raises(ValueError, match="Lowercase"):
        pack(folder)
