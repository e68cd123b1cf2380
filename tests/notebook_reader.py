"""Works through a notebook as a reader would, in a Python that has only what they have.

Standard input is a JSON list of sessions, each with its "cells", the expressions to "report", and
whether its "plots" are "drawn", only "made", or, which is quickest, "listed" call by call.
As in Jupyter, a session goes on after an error.
"""

import contextlib
import io
import json
import sys
import warnings

import numpy as np


class Lister:
    """Stands in for pyplot and prints each call, so that a changed picture is a changed output."""

    def subplots(self, **options):
        return self, self

    def __getattr__(self, name):
        return lambda *data, **options: print(name, [np.ravel(part).tolist() for part in data])


def pyplot(plots):
    if plots == "listed":
        return Lister()
    import matplotlib.pyplot as plt

    def show():
        if plots == "drawn":
            plt.savefig(io.BytesIO(), format="png")
        plt.close()

    plt.show = show
    return plt


def run(code, names):
    with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            exec(code, names)
        except Exception as error:
            return {"shown": printed.getvalue(), "error": f"{type(error).__name__}: {error}"}
    return {"shown": printed.getvalue(), "error": None}


results = []
for session in json.load(sys.stdin):
    names = {"pyplot": pyplot(session["plots"])}
    cells = [c.replace("import matplotlib.pyplot as plt", "plt = pyplot") for c in session["cells"]]
    runs = [run(code, names) for code in cells]
    values = [np.array(eval(value, names)).tolist() for value in session["report"]]
    results.append({"runs": runs, "values": values})
json.dump(results, sys.stdout)
