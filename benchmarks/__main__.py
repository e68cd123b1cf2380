"""`python -m benchmarks [GROUP]...` prints a Markdown table for each group, or for all."""

import os
import platform
import tempfile
from pathlib import Path

import click

from benchmarks import builds, chat, commands, homework, lab, pages, search

GROUPS = {
    "builds": builds.building,
    "chat": chat.against_onnxruntime,
    "commands": commands.against_libraries,
    "homework": homework.by_class_size,
    "lab": lab.against_inspect,
    "pages": pages.in_chromium,
    "search": search.typing_questions,
}


@click.command(help=__doc__)
@click.argument("groups", nargs=-1, type=click.Choice([*GROUPS]))
@click.option("--runs", type=click.IntRange(1), default=3, help="Runs behind each median.")
def main(groups: tuple[str, ...], runs: int) -> None:
    click.echo(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for group in groups or GROUPS:
        click.echo(f"\n## {group}\n")
        with tempfile.TemporaryDirectory(prefix="attnbook-bench-") as scratch:
            for count, row in enumerate(GROUPS[group](Path(scratch), runs)):
                click.echo(f"| {' | '.join(row)} |")
                if count == 0:
                    click.echo("|---" * len(row) + "|")


main()
