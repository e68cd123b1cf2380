"""A few steps of the real training, on a made-up corpus."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from filelock import FileLock

from attnbook.cli import main
from attnbook.models import llama
from attnbook.models.chat_model import load
from attnbook.models.pochi.export import FILES

pytestmark = pytest.mark.models
STEPS = 6


@pytest.fixture(scope="module")
def train(pairs, tmp_path_factory):
    file = tmp_path_factory.mktemp("pairs") / "mine.tsv"
    file.write_text("".join(f"{a}\t{b}\n" for a, b in pairs), encoding="utf-8")

    def train(folder, steps=STEPS, file=file):
        options = {"pairs": file, "out": folder / "model", "checkpoints": folder / "run"}
        arguments = [f"--{name}={value}" for name, value in (options | {"steps": steps}).items()]
        return CliRunner().invoke(main, ["train", *arguments])

    return train


@pytest.fixture(scope="module")
def trained(train, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    result = train(folder)
    assert result.exit_code == 0, result.output
    assert "Tuning: 100%" in result.output
    assert "Into the first column, chrF" in result.output
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_result_is_a_folder_that_transformers_and_our_code_read_alike(trained, pairs):
    from transformers import AutoModelForCausalLM, AutoTokenizer

    folder, request = trained / "model", [{"role": "user", "content": pairs[0][0]}]
    assert set(contents(folder)) == FILES
    inputs = AutoTokenizer.from_pretrained(folder).apply_chat_template(
        request, add_generation_prompt=True, return_tensors="pt"
    )
    theirs = AutoModelForCausalLM.from_pretrained(folder)(**inputs).logits[0].detach().numpy()
    model = load(folder)
    ids = model.chat(request).ids
    assert ids == inputs["input_ids"][0].tolist()
    ours = llama.logits(model.network, llama.forward(model.network, ids)[-1].output)
    np.testing.assert_allclose(ours, theirs, atol=1e-3)


def test_training_lowers_the_loss(trained, pairs):
    from attnbook.measurements.pochi.learning import every_position

    first, last = next(trained.glob("run/*/step-0")), trained / "model"
    before, after = (
        -np.log(every_position(load(folder), pairs[0][0])["probabilities"]).mean()
        for folder in (first, last)
    )
    assert after < before - 0.3


def test_a_stopped_run_keeps_the_old_model_and_resumes_to_the_same_weights(
    train, trained, tmp_path, monkeypatch
):
    from attnbook.models.pochi import training

    shutil.copytree(next(trained.glob("run/*/step-0")), tmp_path / "model")
    old, learn, taken = contents(tmp_path / "model"), training.learn, []

    def counted(*arguments):
        taken.append(learn(*arguments))
        if len(taken) == 4:
            raise KeyboardInterrupt
        return taken[-1]

    monkeypatch.setattr(training, "learn", counted)
    monkeypatch.setattr(training, "SAVE_EVERY", 3)
    assert train(tmp_path).exit_code != 0
    assert contents(tmp_path / "model") == old
    assert train(tmp_path).exit_code == 0
    assert len(taken) == 4 + STEPS - 3
    assert contents(tmp_path / "model") == contents(trained / "model")


def test_a_shorter_run_does_not_replace_a_model(train, trained):
    result = train(trained, steps=2)
    assert f"was trained for {STEPS} steps, not 2" in result.output
    assert json.loads((trained / "model/training.json").read_bytes())["step"] == STEPS


def test_a_model_of_other_pairs_is_not_replaced(train, trained, pairs, tmp_path):
    (other := tmp_path / "other.tsv").write_text("".join(f"{b}\t{a}\n" for a, b in pairs), "utf-8")
    assert "was trained on other pairs" in train(trained, file=other).output


@pytest.mark.parametrize(
    ("name", "message"), [("notes.txt", "holds notes.txt"), ("training.json", "did not train")]
)
def test_someones_own_file_is_refused_before_training(train, trained, tmp_path, name, message):
    shutil.copytree(trained / "model", tmp_path / "model")
    (tmp_path / "model" / name).write_text('{"step": 1}')
    assert message in train(tmp_path).output
    assert (tmp_path / "model" / name).read_text() == '{"step": 1}'
    assert not (tmp_path / "run").exists()


def test_the_old_model_comes_back_if_the_new_cannot_take_its_place(train, trained, monkeypatch):
    before, rename = contents(trained / "model"), Path.rename

    def failing(source, target):
        if source.name.startswith("new"):
            raise OSError("the disk is gone")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing)
    assert "the disk is gone" in train(trained).output
    assert contents(trained / "model") == before


def test_a_run_in_use_and_a_damaged_save_are_named(train, trained, tmp_path):
    (run,) = trained.glob("run/*")
    (copy := tmp_path / "run" / run.name).mkdir(parents=True)
    (copy / "state.pt").write_bytes(b"cut short")
    with FileLock(copy / "lock"):
        assert "another process is already training" in train(tmp_path).output
    assert "state.pt is damaged" in train(tmp_path).output
