"""Runs everything whose output a reader sees, twice, to find what does not reproduce."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
from hashlib import sha256

from attnbook.book import LANGUAGES, own_book
from attnbook.examples import all_examples
from attnbook.prose import run_sample
from attnbook.site.notebooks.notebook import Notebook


def unrepeatable(checkout):
    """The examples, samples and notebooks whose results differ between two processes.

    The first takes the notebooks' outputs from the build, if it has run them. The second cannot.
    """
    with tempfile.TemporaryDirectory() as empty:
        runs = [
            subprocess.Popen(
                [sys.executable, __file__],
                env=os.environ | {"PYTHONPATH": str(checkout / "src")} | settings,
                stdout=subprocess.PIPE,
            )
            for settings in (
                {"PYTHONHASHSEED": "1"},
                {"PYTHONHASHSEED": "2", "ATTNBOOK_CACHE": empty},
            )
        ]
        first, second = (json.loads(run.communicate()[0]) for run in runs)
    return [name for name in first if first[name] != second[name]]


def fingerprints(book):
    for name, compute in all_examples().items():
        yield f"the example {name}", sha256(pickle.dumps(compute())).hexdigest()
    for path in sorted(book.docs.glob("samples/[!_.]*.py")):
        yield f"the sample {path.stem}", run_sample(path)
    for language in LANGUAGES:
        for path in book.pages(language):
            if path.suffix == ".ipynb":
                yield f"the notebook {language}/{path.stem}", Notebook(book, path).outputs()


if __name__ == "__main__":
    print(json.dumps(dict(fingerprints(own_book()))))
