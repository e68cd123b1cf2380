"""Where a book's sources are."""

import ast
import os
from dataclasses import dataclass
from pathlib import Path

LANGUAGES = ("ja", "en")
FORMATS = ("svg", "png", "pdf")  # of a figure's downloads
# A notebook with tasks also downloads as `<name>-<version>.ipynb`: for students, and for nbgrader.
ASSIGNMENT_VERSIONS = ("exercise", "source")
PACKAGE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Book:
    """A folder that holds `docs/`, `figures/` and `mkdocs.yml`."""

    root: Path

    @property
    def docs(self) -> Path:
        return self.root / "docs"

    @property
    def figures(self) -> Path:
        return self.root / "figures"

    @property
    def config(self) -> Path:
        return self.root / "mkdocs.yml"

    @property
    def other_package(self) -> Path | None:
        """The book's own copy of attnbook, with its examples, if that is not the one running."""
        package = self.root / "src" / PACKAGE.name
        return package if package.is_dir() and not package.samefile(PACKAGE) else None

    def pages(self, language: str) -> list[Path]:
        """The Markdown pages and notebooks of one edition, without editors' hidden copies."""
        return [p for p in files_under(self.docs / language) if p.suffix in (".md", ".ipynb")]

    def figure_scripts(self) -> dict[str, Path]:
        """Figure id to script. `_x.py` is a helper."""
        scripts = sorted(self.figures.glob("[a-z]*.py"))
        return {figure_id(script): script for script in scripts}


def figure_id(script: Path) -> str:
    """`hull_samples.py` is the figure `hull-samples`."""
    return script.stem.replace("_", "-")


def figure_languages(script: Path) -> list[str]:
    """Those that its `LABELS` has. The script is not run, so where they are computed, all."""
    try:
        statements = ast.parse(script.read_bytes()).body
    except SyntaxError:  # drawing it reports that
        statements = []
    for statement in statements:
        match statement:
            case ast.Assign([ast.Name("LABELS")], ast.Dict(keys)):
                named = [key.value for key in keys if isinstance(key, ast.Constant)]
                if len(named) == len(keys):
                    return [language for language in LANGUAGES if language in named]
    return [*LANGUAGES]


def own_book() -> Book:
    """The book that the wheel carries or, in a checkout, the checkout."""
    packaged = PACKAGE / "_book"
    return Book(packaged if packaged.is_dir() else PACKAGE.parents[1])


def is_source(name: str) -> bool:
    """Not bytecode, nor one of the hidden copies that editors make."""
    return not name.startswith((".", "__pycache__")) and not name.endswith("~")


def files_under(folder: Path) -> list[Path]:
    found = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = filter(is_source, folders)
        found += [Path(parent, name) for name in filter(is_source, names)]
    return sorted(found)
