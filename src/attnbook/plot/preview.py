"""`python -m attnbook.plot.preview ID...`: audit figures and draw them for a quick look."""

import tempfile
from itertools import cycle
from pathlib import Path

import click
from PIL import Image

from attnbook.book import figure_languages, own_book
from attnbook.plot.render.audit import audit
from attnbook.plot.render.files import render_figure


@click.command(help=__doc__)
@click.argument("ids", nargs=-1, required=True, type=click.Choice([*own_book().figure_scripts()]))
def main(ids: tuple[str, ...]) -> None:
    book, legible = own_book(), True
    for name in ids:
        script, views = book.figure_scripts()[name], []
        for language, theme in zip(cycle(figure_languages(script)), ("light", "dark")):
            for fault in audit(script, language):
                click.echo(f"{name} ({language}): {fault}")
                legible = False
            with tempfile.TemporaryDirectory() as scratch:
                render_figure(script, language, Path(scratch), theme=theme, formats=["png"])
                views.append(Image.open(Path(scratch, f"{name}.png")).reduce(2))
        sheet = Image.new("RGB", (views[0].width, sum(view.height for view in views)))
        sheet.paste(views[0])
        sheet.paste(views[1], (0, views[0].height))
        path = book.root / "build" / "preview" / f"{name}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        sheet.save(path)
        click.echo(path)
    raise SystemExit(0 if legible else 1)


if __name__ == "__main__":
    main()
