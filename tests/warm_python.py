"""`python -m` without the wait for the libraries, whose import is most of a small build's time.

One process imports them and forks for each command. It never imports attnbook, so each command
runs the package that its own PYTHONPATH names, as that is now.
"""

import atexit
import functools
import gc
import importlib
import json
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

LIBRARIES = """
    bs4 click filelock fontTools.subset jinja2 material.plugins.search.plugin
    matplotlib.backends.backend_agg matplotlib.backends.backend_pdf matplotlib.backends.backend_svg
    matplotlib.figure matplotlib.style mkdocs.commands.build mkdocs_jupyter.plugin nbclient
    mkdocs.config.defaults pygments.lexers.python pymdownx.superfences pytest
    scipy.optimize scipy.spatial tqdm
"""


def run(module, arguments, folder, environment):
    """The exit code, and all that the command printed."""
    with tempfile.NamedTemporaryFile() as output:
        command = [module, arguments, str(folder), environment, output.name]
        server = _server()
        try:
            print(json.dumps(command), file=server.stdin, flush=True)
            code = int(server.stdout.readline())
        except BaseException:  # or the next command would get this one's answer
            _server.cache_clear()
            raise
        return code, Path(output.name).read_text("utf-8")


@functools.cache
def _server():
    environment = os.environ | {"PYTHONPATH": "", "OPENBLAS_NUM_THREADS": "1"}  # no threads to fork
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    server = subprocess.Popen([sys.executable, __file__], env=environment, **pipes)
    atexit.register(server.communicate)
    return server


def _serve():
    for name in LIBRARIES.split():
        importlib.import_module(name)
    assert "attnbook" not in sys.modules
    gc.freeze()
    for line in sys.stdin:
        if not (child := os.fork()):
            return _become(*json.loads(line))
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


def _become(module, arguments, folder, environment, output):
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND), 1)
    os.dup2(1, 2)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:1] = [folder, *environment["PYTHONPATH"].split(os.pathsep)]
    sys.argv[1:] = arguments
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    _serve()
