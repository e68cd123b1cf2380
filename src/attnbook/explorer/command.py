"""`attnbook inspect`. Whatever is slow to import is imported when the command runs."""

import io
import re
import sys
from itertools import pairwise
from pathlib import Path

import click

from attnbook.book import LANGUAGES
from attnbook.models.limits import CHARACTER_LIMIT

DASHED_TEXT = re.compile(r"-(?!-?[A-Za-z][\w-]*(=|$))")  # "-5 degrees", but not "--tokn"


class SentenceCommand(click.Command):
    """Takes a sentence that starts with a dash as the sentence, and explains missing quotes."""

    allow_extra_args = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = (option for option in self.params if isinstance(option, click.Option))
        valued = {name for option in options if not option.is_flag for name in option.opts}
        for place, (before, argument) in enumerate(pairwise(["", *args])):
            if DASHED_TEXT.match(argument) and before not in valued and "--" not in args:
                args = [*args[:place], *args[place + 1 :], "--", argument]
        if super().parse_args(ctx, args):
            ctx.fail('put the sentence in quotes, as in: attnbook inspect "The dog buried it."')
        return []


def _file(_context: click.Context, _option: click.Parameter, name: str | None) -> Path | None:
    """As a path, "slides/" would become a file named slides, and "-" a file named -."""
    if name is not None and (name in ("", "-") or name.endswith(("/", "\\"))):
        raise ValueError(f"{name!r} is a folder or a stream; give the name of a file")
    return Path(name) if name else None


def _standard_input() -> str:
    """Without the line break that ends it, which a model would read as one more token."""
    most = 4 * CHARACTER_LIMIT + 1024  # bytes; a stream may never end
    content = sys.stdin.buffer.read(most) if sys.stdin else b""
    if len(content) == most:
        raise ValueError(f"standard input is longer than the limit, {CHARACTER_LIMIT:,} characters")
    try:
        return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read().strip("\n")
    except UnicodeDecodeError:
        raise ValueError("standard input is not UTF-8 text; save it as UTF-8") from None


@click.command(
    "inspect", cls=SentenceCommand, short_help="See what a model attends to in your sentence."
)
@click.argument("sentence")
@click.option("--token", metavar="WORD", help="Show where this word looks, and in which heads.")
@click.option(
    "--head", metavar="LAYER.HEAD", help="Show this head, such as 9.3, and open the explorer on it."
)
@click.option(
    "--html", callback=_file, metavar="FILE", help="Write the explorer as one offline page."
)
@click.option(
    "--json",
    callback=_file,
    metavar="FILE",
    help='Write {"tokens": [...], "attention": [layer][head][query][key]}.',
)
@click.option(
    "--model",
    metavar="NAME|FOLDER",
    help="pochi is built in. Any model but a BERT or a Llama needs transformers.  "
    "[default: google-bert/bert-base-multilingual-cased]",
)
@click.option("--chat", is_flag=True, help="Wrap the sentence in the model's chat template.")
@click.option(
    "--generate",
    type=int,
    default=0,
    metavar="N",
    help="Let the model write up to N more tokens, always the likeliest.",
)
@click.option(
    "--hide",
    metavar="WORD",
    multiple=True,
    help="Hide this word from all later tokens, in a Llama.",
)
@click.option(
    "--hide-at",
    type=int,
    metavar="INDEX",
    multiple=True,
    help="Likewise hide one token, counted from 0. It may be one that the model writes.",
)
@click.option(
    "--off",
    metavar="LAYER.HEAD",
    multiple=True,
    help="Switch off these heads of a Llama, such as 5.2,6.2. These three may be repeated.",
)
@click.option(
    "--language",
    type=click.Choice(LANGUAGES),
    help="The language of the explorer's controls.  [default: the sentence's]",
)
def inspect_command(
    sentence: str,
    token: str | None,
    head: str | None,
    html: Path | None,
    json: Path | None,
    model: str | None,
    chat: bool,
    generate: int,
    hide: tuple[str, ...],
    hide_at: tuple[int, ...],
    off: tuple[str, ...],
    language: str | None,
) -> None:
    """Run a model on SENTENCE and say where its attention heads look. - reads standard input.

    The limits are 256 tokens, chat template and generated tokens included, and 2 billion
    parameters. The model is downloaded on first use. An existing file is replaced only if this
    command wrote it and it has not been edited since.

    \b
    attnbook inspect "The dog picked up a bone and buried it." --token it
    attnbook inspect "犬が骨をくわえて、それを埋めた。" --html dog.html
    attnbook inspect "Name a fruit." --chat --generate 20 \\
        --model HuggingFaceTB/SmolLM2-135M-Instruct
    """
    from attnbook.explorer.files import targets
    from attnbook.explorer.result import inspect, write_files
    from attnbook.models.bert import DEFAULT_MODEL

    targets(filter(None, (html, json)))  # refused now, and not after the download
    result = inspect(
        _standard_input() if sentence == "-" else sentence,
        DEFAULT_MODEL if model is None else model,
        token=token,
        head=head,
        chat=chat,
        generate=generate,
        hide=[*hide, *hide_at],
        off=off,
    )
    write_files(result, html, json, language)
    click.echo(result.summary())
    for path in filter(None, (html, json)):
        click.echo(f"Wrote {path}", err=True)
