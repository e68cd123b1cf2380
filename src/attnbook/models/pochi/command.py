"""`attnbook train`: corpus, training, the finished folder, and a first look at it."""

import json
import tempfile
from importlib.util import find_spec
from pathlib import Path

import click

from attnbook.paths import replace_folders, resolved

NEEDS = ("torch", "transformers", "pypi_simple", "sacrebleu")
LITTER = {".DS_Store", "Thumbs.db"}  # from looking at a folder
FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("train")
@click.option(
    "--pairs",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Your own pairs of sentences, in two columns (TSV or CSV), in place of Tatoeba's.",
)
@click.option(
    "--out", type=FOLDER, default="build/model", show_default=True, help="The model's folder."
)
@click.option(
    "--checkpoints",
    type=FOLDER,
    default="build/training",
    show_default=True,
    help="Where a run saves its progress, and the model at steps along the way.",
)
@click.option("--steps", type=click.IntRange(2), help="A shorter or longer run than the usual.")
def train_command(pairs: Path | None, out: Path, checkpoints: Path, steps: int | None) -> None:
    """Train a small model to continue and translate sentences, as Pochi was trained.

    If it stops, run the same command again, and it goes on from its last save. --out is written
    only at the end, and never over your own files, or a model trained for longer or on other pairs.
    """
    if missing := [name for name in NEEDS if not find_spec(name)]:
        raise ValueError(
            f"training needs {', '.join(missing)}: run `make model`, or "
            '`pip install ".[train]" torch transformers`'
        )
    from attnbook.models.pochi import corpus, own_pairs

    out, checkpoints = resolved(out), resolved(checkpoints)
    if checkpoints.is_relative_to(out) or out.is_relative_to(checkpoints):
        raise ValueError("--out and --checkpoints must be apart, with neither inside the other")
    data = corpus.split(own_pairs.read_pairs(pairs)) if pairs else corpus.split_tatoeba()
    click.echo(f"Training on {len(data.training):,} pairs; the rest are held out", err=True)

    from attnbook.models.pochi import training

    run = training.prepare(data.training, checkpoints, steps)
    _require_replaceable(out, run.corpus, sum(run.plan))
    click.echo(f"Saving progress in {run.folder}", err=True)
    finished = training.train(run)
    _require_replaceable(out, run.corpus, sum(run.plan))  # hours have passed
    out.parent.mkdir(parents=True, exist_ok=True)
    replace_folders({out: finished}, out.parent)
    if data.test:
        _report(out, data.test)
    click.echo(
        f"Wrote {out}; try it with `attnbook inspect TEXT --chat --generate 20 --model {out}`"
    )


def _require_replaceable(out: Path, corpus: str, steps: int) -> None:
    from attnbook.models.pochi.export import FILES, RECORD

    nearest = next(filter(Path.exists, out.parents))
    try:
        tempfile.TemporaryDirectory(dir=nearest).cleanup()
    except OSError as error:
        raise ValueError(f"cannot write {out}: {nearest}: {error.strerror}") from error
    if not (present := {path.name for path in out.glob("*")} - LITTER):
        return
    if strangers := present - FILES:
        raise ValueError(
            f"will not replace {out}, which holds {min(strangers)}; give another --out"
        )
    try:
        record = json.loads((out / RECORD).read_bytes())
        same_pairs, longer = record["corpus"] == corpus, record["step"] > steps
    except (OSError, ValueError, KeyError, TypeError):
        raise ValueError(f"will not replace {out}, which attnbook did not train") from None
    if longer or not same_pairs:
        how = f"for {record['step']:,} steps, not {steps:,}" if same_pairs else "on other pairs"
        raise ValueError(
            f"will not replace {out}, which was trained {how}; remove it, or give another --out"
        )


def _report(folder: Path, test: list[tuple[str, str]]) -> None:
    from attnbook.models.chat_model import load
    from attnbook.models.pochi.translating import chrf, translate

    model, (first, second) = load(folder), zip(*test, strict=True)
    for name, given, wanted in (("second", first, second), ("first", second, first)):
        written = translate(model, given)
        click.echo(
            f"Into the {name} column, chrF {chrf(written, wanted):.1f} on {len(test):,} pairs:"
        )
        for request, reply in zip(given[:3], written, strict=False):
            click.echo(f"  {request} → {reply}")
