"""The students' versions of the book's notebooks, and what their checks say."""

import ast
import contextlib
import csv
import functools
import io
import itertools
import json
import os
import re
import subprocess
import sys
from unittest.mock import Mock

import nbformat
import numpy as np
import pytest
import scipy.special
from notebook_exercises import hurried
from notebook_solutions import RIGHT, WRONG

from attnbook.book import LANGUAGES, own_book
from attnbook.site.notebooks.notebook import Notebook

SOLUTION = re.compile(r" *### BEGIN SOLUTION\n(.*)\n *### END SOLUTION", re.DOTALL)
JAPANESE = re.compile("[ぁ-ん]")
every_notebook = pytest.mark.parametrize("name", WRONG)
both_languages = pytest.mark.parametrize("language", LANGUAGES)


@functools.cache
def download(name, language, version):
    path = own_book().docs / language / "notebooks" / f"{name}.ipynb"
    return Notebook(own_book(), path).download(None, version)


def code(name, language, version):
    """Each code cell's source by its id, which is nbgrader's too where it has one."""
    cells = json.loads(download(name, language, version))["cells"]
    return {cell["id"]: cell["source"] for cell in cells if cell["cell_type"] == "code"}


@functools.cache
def compiled(source):
    return compile(source.replace("import matplotlib.pyplot as plt", ""), "cell", "exec")


class Session:
    """Runs cells in this process, drawing nothing and hardly training."""

    def __init__(self, cells):
        self.names = {"plt": Mock(subplots=lambda **_: (None, Mock())), "scipy": scipy}
        sources = zip(cells, hurried(cells.values()), strict=True)
        self.errors = {id: error for id, source in sources if (error := self.run(source))}

    def run(self, source):
        with np.printoptions(), contextlib.redirect_stdout(io.StringIO()):
            try:
                exec(compiled(source), self.names)
            except Exception as error:
                return error
        return None


def edited(source, edits):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def phrases(name, language):
    """The messages that stand in one piece, in an order that both languages share."""
    checks = [s for id, s in code(name, language, "source").items() if id.startswith("check-")]
    nodes = ast.walk(ast.parse("\n".join(checks)))
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


def test_each_of_the_four_notebooks_is_an_assignment():
    assert len(WRONG) == 4
    for name, checks in WRONG.items():
        cells = json.loads(download(name, "en", "source"))["cells"]
        marks = {c["id"]: c["metadata"].get("nbgrader", {}) for c in cells}
        assert [id for id in marks if marks[id].get("grade")] == [f"check-{id}" for id in checks]
        assert [id for id in marks if marks[id].get("solution")] == [*RIGHT[name]]
        assert sum(mark.get("points", 0) for mark in marks.values()) == 10


@every_notebook
@both_languages
def test_a_check_says_what_is_wrong_in_the_students_language(name, language):
    cells = code(name, language, "source")
    session = Session(cells)
    assert not session.errors
    translations = dict(zip(phrases(name, "en"), phrases(name, "ja"), strict=True))
    for check, mistakes in WRONG[name].items():
        task = cells[check]
        for words, *edits in mistakes:
            assert not session.run(edited(task, edits))
            error = session.run(cells[f"check-{check}"])
            assert isinstance(error, AssertionError), (edits, error)
            assert bool(JAPANESE.search(str(error))) == (language == "ja"), error
            assert re.match("(The input was|入力：)\n\\w+(, of shape|、形は| = )", str(error)), (
                error
            )
            if language == "en":
                assert words in str(error), edits
            elif twins := [ja for en, ja in translations.items() if words in en]:
                assert any(twin in str(error) for twin in twins), edits
        session.run(task)
        assert not session.run(cells[f"check-{check}"]), "a slip has left something spoiled"


@both_languages
def test_a_failure_shows_its_input_and_as_many_decimals_as_are_tested(language):
    cells = code("attention-from-scratch", language, "source")
    cells["softmax"] = edited(cells["softmax"], ["return powers", "return 1.004 * powers"])
    said = str(Session(cells).errors["check-softmax"])
    assert re.search(r"(?s)\(3, 3\).*\[ 2\. +-1\. +0\.5\].*\[0\.789 .*\[0\.786 ", said)


@pytest.mark.parametrize(
    ("name", "earlier", "edits", "later"),
    [
        ("attention-from-scratch", "softmax", ["axis=-1", "axis=0"], "attention"),
        ("attention-from-scratch", "mask", ["mask is not None", "True"], "multi_head"),
        ("kv-cache-from-scratch", "rotate", ["cos - b", "cos + b"], "step"),
        ("kv-cache-from-scratch", "rotate", ["turned, axis=-1", "turned"], "step"),
    ],
)
def test_a_right_solution_is_not_blamed_for_an_earlier_task(name, earlier, edits, later):
    cells = code(name, "en", "source")
    with np.errstate(invalid="ignore"):
        errors = Session(cells | {earlier: edited(cells[earlier], edits)}).errors
    assert next(iter(errors)) == f"check-{earlier}"
    assert str(errors[f"check-{later}"]).endswith(f"Mend that first: {earlier}")


@both_languages
def test_the_notebooks_share_one_checker(language):
    assert len({code(name, language, "source")["check"] for name in WRONG}) == 1


@every_notebook
@both_languages
def test_an_exercise_shows_its_points_folds_its_checks_and_asks_for_a_name(name, language):
    cells = {c["id"]: c for c in json.loads(download(name, language, "exercise"))["cells"]}
    for task in WRONG[name]:
        points = cells[f"check-{task}"]["metadata"]["nbgrader"]["points"]
        assert re.search(rf"\({points} point|（{points}点）", cells[f"task-{task}"]["source"])
    folded = [id for id in cells if cells[id]["metadata"].get("jupyter", {}).get("source_hidden")]
    assert folded == ["check", *(f"check-{task}" for task in WRONG[name])]
    assert re.search("Student ID|学籍番号", cells["student"]["source"])


def named_but_absent(prose, cells):
    """The names in the prose that no cell has, the checks apart."""
    shown = "\n".join(source for id, source in cells.items() if not id.startswith("check"))
    known = {*re.findall(r"\w+", shown), "nan", "True", "d_k"}
    return set(re.findall(r"`([A-Za-z_]\w*)`", prose)) - known


@every_notebook
@both_languages
def test_the_students_prose_describes_no_code_that_was_taken_out(name, language):
    cells = json.loads(download(name, language, "exercise"))["cells"]
    texts = [c for c in cells if c["cell_type"] == "markdown" and not c["id"].startswith("task-")]
    prose = "\n".join(cell["source"] for cell in texts)
    assert not named_but_absent(prose, code(name, language, "exercise"))


def test_prose_about_a_solution_is_noticed():
    cells = code("attention-from-scratch", "en", "exercise")
    assert named_but_absent("`swapaxes` transposes `K`.", cells) == {"swapaxes"}


@every_notebook
@pytest.mark.parametrize("style", [0, -1])
def test_right_solutions_written_otherwise_pass_and_serve_the_later_cells(name, style):
    cells = code(name, "en", "source")
    for task, bodies in RIGHT[name].items():
        cells[task], count = SOLUTION.subn(f"    {bodies[style].strip()}", cells[task])
        assert count == 1
    assert Session(cells).errors == {}


@every_notebook
@both_languages
def test_every_check_of_an_untouched_exercise_says_that_it_is_not_written(name, language):
    cells = code(name, language, "exercise")
    errors = Session(cells).errors
    for check in WRONG[name]:
        assert re.search("not written yet|まだ書かれていません", str(errors[f"check-{check}"]))


def given_away(source, exercise):
    """The solutions' expressions that the student can read, whatever the variables are called."""

    def expressions(code):
        found = {}
        for node in ast.walk(ast.parse(code)):
            steps = sum(isinstance(n, ast.BinOp | ast.Call | ast.Compare) for n in ast.walk(node))
            if isinstance(node, ast.expr) and steps > 2:
                found[re.sub(r"Name\(id='\w+'", "", ast.dump(node))] = ast.unparse(node)
        return found

    solutions = [found[1] for cell in source["cells"] if (found := SOLUTION.search(cell["source"]))]
    written = expressions("".join(f"def f():\n{body}\n" for body in solutions))
    texts = {"code": "", "markdown": ""}
    for cell in exercise["cells"]:
        texts[cell["cell_type"]] += cell["source"] + "\n"
    lines = {line.strip() for body in solutions for line in body.splitlines() if len(line) > 20}
    shown = expressions(texts["code"])
    return {written[e] for e in written if e in shown} | {
        x for x in lines if x in texts["markdown"]
    }


@every_notebook
@both_languages
def test_the_exercise_gives_no_answer_away(name, language):
    source, exercise, solved = (
        json.loads(download(name, language, version))
        for version in ("source", "exercise", "solved")
    )
    assert not given_away(source, exercise)
    assert given_away(source, solved)
    assert "<details>" not in download(name, language, "exercise")
    assert not any(cell.get("outputs") for cell in exercise["cells"])


@every_notebook
@both_languages
def test_each_task_says_what_its_function_takes_and_returns(name, language):
    cells = json.loads(download(name, language, "exercise"))["cells"]
    for before, cell in itertools.pairwise(cells):
        if cell["metadata"].get("nbgrader", {}).get("solution"):
            function = ast.parse(cell["source"]).body[-1]
            names = [function.name, *(argument.arg for argument in function.args.args)]
            assert all(re.search(rf"`[^`]*\b{name}\b", before["source"]) for name in names)
            assert re.search("Return|返", before["source"])


@pytest.mark.parametrize("scale", ["", " / d_k", " / -np.sqrt(d_k)"])
def test_the_solved_notebook_notices_a_wrong_scale_too(scale):
    cells = code("attention-from-scratch", "en", "solved")
    cells["attention"] = edited(cells["attention"], [" / np.sqrt(d_k)", scale])
    assert [*map(type, Session(cells).errors.values())] == [AssertionError]


@pytest.mark.install
def test_nbgrader_releases_the_same_exercises_and_marks_the_sites_own_files(tmp_path):
    # In an environment of its own: what it brings would slow every import of jsonschema.
    uv, tools = [sys.executable, "-m", "uv", "--quiet"], tmp_path / ".nbgrader" / "bin"
    packages = ["nbgrader==0.9.6", "numpy", "matplotlib"]
    subprocess.run([*uv, "venv", "--python", sys.executable, tools.parent], check=True)
    install = [*uv, "pip", "install", "--python", tools / "python", *packages]
    subprocess.run(install, cwd=tmp_path, check=True)

    def write(path, text):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text, "utf-8")

    def nbgrader(*arguments):
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        env = os.environ | dict.fromkeys(folders, str(tmp_path / ".settings"))
        env["PATH"] = os.pathsep.join([str(tools), env["PATH"]])
        command = [tools / "nbgrader", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    notebooks = [(name, language) for name in WRONG for language in LANGUAGES]
    for name, language in notebooks:
        write(f"source/all/{language}-{name}.ipynb", download(name, language, "source"))
    nbgrader("generate_assignment", "all")
    for name, language in notebooks:
        theirs = nbformat.read(tmp_path / f"release/all/{language}-{name}.ipynb", 4).cells
        ours = download(name, language, "exercise")
        ours = nbformat.reads(
            ours.replace("ここにコードを書いてください", "YOUR CODE HERE"), 4
        ).cells
        for cell in theirs:
            for added in ("checksum", "cell_type"):
                cell.metadata.get("nbgrader", {}).pop(added, None)
        assert theirs == ours

    name, file = "attention-from-scratch", "week1/attention-from-scratch-exercise.ipynb"
    write(f"source/{file}", download(name, "ja", "source"))
    right = {task: code(name, "ja", "source")[task] for task in RIGHT[name]}
    unmasked = {"mask": edited(right["mask"], ["mask is not None", "True"])}
    cheat = {"check-softmax": "pass"}
    for student, answers in {"right": right, "wrong": right | unmasked, "empty": cheat}.items():
        notebook = json.loads(download(name, "ja", "exercise"))
        for cell in notebook["cells"]:
            cell["source"] = answers.get(cell["id"], cell["source"])
        write(f"submitted/{student}/{file}", json.dumps(notebook))
    nbgrader("generate_assignment", "week1")
    nbgrader("autograde", "week1")
    nbgrader("export")
    rows = csv.DictReader((tmp_path / "grades.csv").read_text("utf-8").splitlines())
    scores = {r["student_id"]: float(r["score"]) for r in rows if r["assignment"] == "week1"}
    assert scores == {"right": 10, "wrong": 5, "empty": 0}
