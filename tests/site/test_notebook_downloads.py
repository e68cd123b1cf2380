"""The book's own notebooks, as a reader who downloads them would run them."""

import ast
import functools
import itertools
import json
import os
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import nbformat
import numpy as np
import pytest
from notebook_exercises import CAUSAL, EXERCISES, SCORES, SCORES_BACKWARD, SOFTMAX_BACKWARD, hurried
from packaging.requirements import Requirement

from attnbook.book import own_book
from attnbook.examples import all_examples
from attnbook.prose import check_notebook_outputs
from attnbook.site.notebooks.notebook import Notebook

NOTEBOOKS = sorted(own_book().docs.glob("*/notebooks/*.ipynb"))
GPT, TRAINING = "tiny-gpt-from-scratch", "train(P, seen, steps)"
# The prose's numbers are tied to examples, so each notebook's variables must agree with those.
AGREES = {
    "context-vector-by-hand": {
        "scores": ("worked", "scores"),
        "weights": ("worked", "weights"),
        "c": ("worked", "context"),
        "values": ("hull", "values"),
        "context": ("hull", "context"),
        "contexts": ("hull_samples", "contexts"),
    },
    "attention-from-scratch": {
        "weights": ("sentence", "scaled", "weights"),
        "contexts": ("sentence", "scaled", "context"),
    },
    "kv-cache-from-scratch": {
        "key": ("one_hand", "key"),
        "count": ("tiny_cache", "count"),
        "kept": ("tiny_cache", "kept"),
    },
    GPT: {
        "len(animals)": ("tiny_gpt", "animals"),
        "len(set(stories))": ("tiny_gpt", "stories"),
        "len(set(map(bytes, unseen)) - set(map(bytes, seen)))": ("tiny_gpt", "held_out"),
        "steps": ("tiny_gpt", "steps"),
        "a": ("score_nudge", "weights"),
        "da": ("score_nudge", "gradients"),
    },
}
NAMES = sorted({path.stem for path in NOTEBOOKS})
READER = Path(__file__).parents[1] / "notebook_reader.py"
# The middle of 2024. Matplotlib of that time uses names that a later pyparsing warns about.
OLD = ["numpy==1.26.4", "scipy==1.13.1", "matplotlib==3.9.0", "pyparsing==3.1.2"]
OLD_PYTHON = "3.11" if sys.version_info >= (3, 13) else sys.executable  # that has their wheels


def with_dependencies(*names):
    found = [metadata.distribution(name) for name in names]
    needs = [Requirement(line) for package in found for line in package.requires or []]
    needed = [r.name for r in needs if not r.marker or r.marker.evaluate({"extra": ""})]
    return found + (with_dependencies(*needed) if needed else [])


def link_current(packages):
    installed = with_dependencies("numpy", "scipy", "matplotlib")
    tops = {f.parts[0]: p.locate_file(f.parts[0]) for p in installed for f in p.files}
    for name in tops.keys() - {"..", "__pycache__"}:
        (packages / name).symlink_to(tops[name])
    return [sys.executable, "-S"]


def install_old(folder):
    uv, python = [sys.executable, "-m", "uv", "--quiet"], folder / "old" / "bin" / "python"
    subprocess.run([*uv, "venv", "--python", OLD_PYTHON, folder / "old"], check=True)
    subprocess.run([*uv, "pip", "install", "--python", python, *OLD], cwd=folder, check=True)
    return [python]


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(link_current, id="current"),
        pytest.param(install_old, id="old", marks=pytest.mark.install),
    ],
)
def read(request, tmp_path_factory):
    """Runs lists of cells, each afresh, with NumPy, SciPy, Matplotlib and nothing else."""
    folder = tmp_path_factory.mktemp("packages")
    command = [*request.param(folder), READER]
    # Tests run side by side, and threads that wait for a core slow training many times over.
    usual = {"PYTHONPATH": str(folder), "MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"}

    def read(*sessions, report=(), plots="listed"):
        work = json.dumps([{"cells": c, "report": list(report), "plots": plots} for c in sessions])
        env, empty = os.environ | usual, tmp_path_factory.mktemp("empty")
        done = subprocess.run(command, input=work.encode(), env=env, cwd=empty, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return json.loads(done.stdout)

    return read


def download(path, version="solved"):
    return Notebook(own_book(), path).download(None, version)


def downloads(name, kind, version="solved"):
    """The sources of one kind of cell, for each language."""
    files = [json.loads(download(p, version)) for p in NOTEBOOKS if p.stem == name]
    return [[c["source"] for c in file["cells"] if c["cell_type"] == kind] for file in files]


def programs(name, version="solved"):
    """The notebook's code: once if the languages share it, or else for each."""
    return list(dict.fromkeys(map(tuple, downloads(name, "code", version))))


def without_words(cells):
    """The code but for its comments and strings."""
    tree = ast.parse("\n".join(cells))
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            node.values = [part for part in node.values if isinstance(part, ast.FormattedValue)]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


def errors(session):
    return {i: run["error"] for i, run in enumerate(session["runs"]) if run["error"]}


def spoiled_reruns(read, cells):
    """The cells that fail, or show something else, when run again after any from there on."""
    pairs = itertools.combinations_with_replacement(range(len(cells)), 2)
    order = [*range(len(cells)), *(i for pair in pairs for i in pair[::-1])]
    [session] = read([cells[i] for i in order])
    runs = session["runs"]
    return {i for i, run in zip(order, runs, strict=True) if run != runs[i] or run["error"]}


def edited(cells, old, new):
    assert not old or sum(cell.count(old) for cell in cells) == 1, old
    return [cell.replace(old, new) if old else cell for cell in cells]


def test_the_reader_has_no_other_package_and_notices_a_warning(read):
    [session] = read(["import attnbook", "import IPython", "import numpy; numpy.log(0)"])
    kinds = [error.partition(":")[0] for error in errors(session).values()]
    assert kinds == ["ModuleNotFoundError", "ModuleNotFoundError", "RuntimeWarning"]


@pytest.mark.parametrize("name", NAMES)
def test_a_download_runs_alone_and_agrees_with_the_prose(request, read, name):
    cells = programs(name)
    if name == GPT and "current" in request.node.name:  # with which the build trains it in full
        cells = [edited(c, TRAINING, f"itertools.islice({TRAINING}, 50)") for c in cells]
    for session in read(*cells, report=AGREES[name], plots="drawn"):
        assert not errors(session)
        for value, (example, *path) in zip(session["values"], AGREES[name].values(), strict=True):
            expected = functools.reduce(getattr, path, all_examples()[example]())
            np.testing.assert_allclose(value, expected)


def test_an_assignment_that_is_filled_in_runs_alone(read):
    assignments = [hurried(cells) for name in NAMES for cells in programs(name, "source")]
    assert not any(map(errors, read(*assignments)))


@pytest.mark.parametrize("version", ["solved", "source"])
@pytest.mark.parametrize("name", NAMES)
def test_the_languages_code_differs_only_in_its_words(name, version):
    assert len(set(map(without_words, programs(name, version)))) == 1


def test_a_number_is_not_a_word():
    assert without_words(["f('a', f'{x} b')  # c"]) == without_words(["f('あ', f'い{x}')"])
    assert without_words(["f(f'{x + 1}')"]) != without_words(["f(f'{x + 2}')"])


@pytest.mark.parametrize("name", NAMES)
def test_any_cell_can_be_run_again_after_any_later_one(read, name):
    assert not spoiled_reruns(read, hurried(programs(name)[-1]))


def test_a_name_that_a_later_cell_reuses_is_noticed(read):
    plot = "import matplotlib.pyplot as plt; plt.plot(a); plt.show()"
    assert spoiled_reruns(read, ["a = [1]", "print(a)", plot, "a = [2]"]) == {1, 2}


@pytest.mark.parametrize("name", NAMES)
def test_the_exercises_tested_are_those_that_the_reader_is_set(name):
    for cells in downloads(name, "markdown"):
        _, *asked = re.split(r"^\*\*問?\d", cells[-1], flags=re.MULTILINE)
        for text, exercise in zip(asked, EXERCISES[name], strict=True):
            assert f"`{exercise.typed}`" in text


@pytest.mark.parametrize(
    ("name", "language"),
    # Only the tiny GPT differs by language, and its English stories take longer to learn.
    [*((name, -1) for name in NAMES), pytest.param(GPT, 0, marks=pytest.mark.models)],
)
def test_every_exercise_turns_out_as_its_answer_says(read, name, language):
    """The reader has run the notebook once, makes the change, and runs on from that cell."""
    original, sessions = programs(name)[language], []
    for exercise in EXERCISES[name]:
        cells = edited(edited(original, exercise.replaces, exercise.typed), *exercise.also)
        changed = [i for i, cell in enumerate(cells) if cell != original[i]]
        rerun = cells[changed[0] :] if changed else [exercise.typed]
        start = hurried(original)
        if exercise.trains:  # the first cell sets how many stories are held out
            start += original[: changed[0]]
        then = f"assert {exercise.then}"
        sessions.append((start, [*(rerun if exercise.trains else hurried(rerun)), then]))

    results = read(*(start + rerun for start, rerun in sessions), plots="made")
    for exercise, (start, rerun), session in zip(EXERCISES[name], sessions, results, strict=True):
        check = exercise.caught_by
        caught = [i for i, cell in enumerate(rerun, len(start)) if check and check in cell]
        kinds = {i: error.partition(":")[0] for i, error in errors(session).items()}
        assert bool(caught) == bool(check)
        assert kinds == dict.fromkeys(caught, "AssertionError"), exercise.typed


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parts[-3]}/{path.stem}")
def test_a_notebook_is_valid_and_stored_without_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    for version in Notebook(own_book(), path).versions:
        nbformat.validate(json.loads(text := download(path, version)))
        assert not any(mark in text for mark in ("<!--", "{#", ".md", "???", '-only"'))
        assert ("SOLUTION" in text) <= (version == "source")


# A mistake, and what the first check to fail then says in English and in Japanese.
MISTAKES = [
    (SCORES, "S = Q @ T(K)", "score is 4,", "ではなく4です"),
    (SCORES, "S = Q @ T(K) / d_k", "score is 1,", "ではなく1です"),
    ("np.where(mask, S, -np.inf)", "S", "must hide", "マスクされていません"),
    ("softmax(np.where(mask, S, -np.inf))", "softmax(S) * mask", "sum to 1", "合計が1"),
    (CAUSAL, "mask = np.tri(n, k=1, dtype=bool)", "see a later", "見えています"),
    (SOFTMAX_BACKWARD, "dS = A * dA", *[r"\nQ: .*\nK: .*$"] * 2),
    (SOFTMAX_BACKWARD, "dS = A * (1 - A) * dA", *[r"\nQ: .*\nK: .*$"] * 2),
    (SCORES_BACKWARD, "dS @ K, T(dS) @ Q", *[r"\nQ: .*\nK: .*$"] * 2),
    ("T(dS) @ Q", "dS @ Q", *[r"^.*\nK: .*$"] * 2),
    ("T(A) @ dC", "A @ dC", *[r"^.*\nV: .*$"] * 2),
    ("return dQ, dK, dV", "return dQ, T(dK), dV", r"K: \(3, 5\) should", r"K: 勾配の形"),
    ("dH * (H > 0)", "dH", *[r"\nW_1: "] * 2),
    ('np.add.at(dP["E"], ids, dX)', 'dP["E"][ids] += dX', *[r"^.*\nE: .*$"] * 2),
]


def test_the_tiny_gpts_checks_say_what_is_wrong(read):
    for language, cells in enumerate(programs(GPT)):
        untrained = list(itertools.takewhile(lambda cell: "def write" not in cell, hurried(cells)))
        sessions = read(*(edited(untrained, old, new) for old, new, *_ in MISTAKES))
        for (_, new, *said), session in zip(MISTAKES, sessions, strict=True):
            first = next(iter(errors(session).values()), "")
            assert first.startswith("AssertionError"), new
            assert re.search(said[language], first), first


def on_own_text(data, call):
    return f"Path('mine.txt').write_bytes({data!r})\nmine, letters = train_on('mine.txt', {call})"


@pytest.mark.parametrize(
    ("language", "line"), [(0, "The fox ran, and 1 hen hid."), (1, "これは犬です。１２匹います🐕")]
)
def test_the_tiny_gpt_learns_a_file_as_people_save_it(read, language, line):
    text, small = f"{line}\r\n" * 50, "steps=150, n=12, d=32"
    program = hurried(programs(GPT)[language])
    last = edited(program[-1:], "my_file = None", "my_file = 'mine.txt'")
    cells = [
        on_own_text(text.encode("utf-8-sig"), small),
        f"assert set(letters) == set({line!r}) | {{'\\n'}}",
        f"print(write(mine, letters, {line[:3]!r}, {2 * len(line) - 2}, temperature=0))",
        *edited(last, "train_on(my_file)", "train_on(my_file, steps=1)"),
    ]
    [session] = read(program + cells)
    assert not errors(session)
    assert session["runs"][-2]["shown"] == f"{line}\n" * 2
    assert len(session["runs"][-1]["shown"]) > 300


def test_the_tiny_gpt_says_why_it_cannot_use_a_text(read):
    shift_jis = ("犬が走る。" * 130).encode("cp932")
    said = {
        on_own_text(b"", ""): "mine.txt.*650",
        on_own_text(b"a" * 649, ""): "mine.txt.*649.*650",
        on_own_text(shift_jis, ""): "mine.txt.*UTF-8.*encoding",
        on_own_text(shift_jis, "encoding='cp932', d=30"): "d.*4",
        on_own_text(shift_jis, "encoding='cp932', steps=1"): None,  # just long enough
        "write(mine, letters, '猫が', 5)": r"\['猫'\]",
        "write(mine, letters, '', 5)": "prompt|プロンプト",
    }
    for session in read(*([*hurried(cells), *said] for cells in programs(GPT))):
        for run, pattern in zip(session["runs"][-len(said) :], said.values(), strict=True):
            error = run["error"]
            assert re.match(f"ValueError: .*({pattern})", error) if pattern else not error


@pytest.mark.models
@pytest.mark.parametrize("seed", range(10, 14))
@pytest.mark.parametrize("path", [p for p in NOTEBOOKS if p.stem == GPT], ids=["en", "ja"])
def test_what_the_tiny_gpt_prints_is_no_luck_of_its_seeds(read, path, seed):
    """Another CPU's rounding changes the course of training far less than this does."""
    cells = Notebook(own_book(), path).run.arguments["code"]
    cells = [re.sub(r"default_rng\((\d)\)", rf"default_rng([\1, {seed}])", c) for c in cells]
    [session] = read(cells, plots="made")
    assert not errors(session)
    assert not check_notebook_outputs(own_book(), path, [run["shown"] for run in session["runs"]])
