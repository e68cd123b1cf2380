"""`inspect`, `explore`, and the result that both return."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attnbook.explorer import files, page, report
from attnbook.explorer.experiment import listed
from attnbook.explorer.reading import Reading
from attnbook.explorer.running import read
from attnbook.explorer.tensors import reading_of
from attnbook.maths import Array, share_heads
from attnbook.models.attentions import heads_named
from attnbook.models.bert import DEFAULT_MODEL
from attnbook.models.choosing import open_model
from attnbook.models.limits import CHARACTER_LIMIT, TOKEN_LIMIT
from attnbook.models.loading.hub import model_name
from attnbook.models.loading.words import composed, locate
from attnbook.models.other import OtherModel

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Inspection:
    """A model's attention on one sentence. In a notebook it displays itself as the explorer.

    Attributes:
        model: The model's name or folder. It is empty after `explore`.
        tokens: The tokenizer's own tokens, special and generated ones included.
        key_tokens: The tokens that are looked at. They are `tokens`, except in cross-attention.
        attention: The weights, of shape (layers, heads, queries, keys). Each row sums to 1.
        queries: Each head's query vectors, of shape (layers, heads, tokens, d_k). It is None
            unless `inspect` ran a BERT or a Llama on the book's own code.
        keys: The key vectors, likewise. A Llama's queries and keys are already turned by their
            positions, and heads that share their keys and values each have a copy.
        values: The value vectors, likewise, so `attention @ values` gives the context vectors.
        next_tokens: The likeliest tokens to follow the sentence, as (text, probability). It is
            empty for a model that writes nothing.
        generated: The text that the model wrote.
    """

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self.model, self.attention = reading.model, reading.attention
        self.tokens, self.key_tokens = reading.queries.pieces, reading.keys.pieces
        self.next_tokens = reading.choices[0] if reading.choices else []
        self.generated = reading.generated
        self.queries = reading.query_vectors

    @cached_property
    def keys(self) -> Array | None:
        return self._for_each_head(self._reading.key_vectors)

    @cached_property
    def values(self) -> Array | None:
        return self._for_each_head(self._reading.values)

    def _for_each_head(self, vectors: Array | None) -> Array | None:
        return None if vectors is None else share_heads(vectors, self.attention.shape[1])

    def summary(self, token: str | None = None) -> str:
        """A few lines of text on the sentence, or on where one word looks and in which heads.

        Args:
            token: A word of the sentence, as you would type it.
        """
        return report.summary(_starting_at(self._reading, token, None))

    def plot_hull(
        self,
        token: str | int | None = None,
        head: str | None = None,
        *,
        language: str = "en",
        ax: "Axes | None" = None,
    ) -> "Axes":
        """Draw one head's values, their convex hull, and a word's context vector as a star.

        The plane is the one in which the head's values vary most, as in the explorer. Tokens that
        a mask hides from the word are left out.

        Args:
            token: A word of the sentence, or a token's index, which tells apart two occurrences
                of a word. The default is the one given to `inspect`.
            head: "layer.head", as text and counted from 1. The default is the one given to
                `inspect`.
            language: "en" or "ja", for the panel's own words.
            ax: Where to draw. The default is a new figure.
        """
        from attnbook.explorer import hull  # Matplotlib is slow to import

        return hull.draw(_starting_at(self._reading, None, head), token, language, ax)

    def write_html(self, path: str | Path, language: str | None = None) -> None:
        """Write the explorer as one file that opens offline.

        Args:
            path: A new file, or an earlier result that has not been edited.
            language: `"ja"` or `"en"`, for the controls. By default it follows the sentence.
        """
        write_files(self, html=Path(path), language=language)

    def write_json(self, path: str | Path) -> None:
        """Write `tokens` and `attention` as one JSON object, at full precision.

        Args:
            path: A new file, or an earlier result that has not been edited.
        """
        write_files(self, json=Path(path))

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        return page.framed(page.render(self._reading), title=self._reading.title)


def write_files(
    result: Inspection,
    html: Path | None = None,
    json: Path | None = None,
    language: str | None = None,
) -> None:
    contents: dict[Path, Iterable[bytes]] = {}
    if html:
        contents[html] = [page.render(result._reading, language).encode()]
    if json:
        contents[json] = files.json_chunks(result._reading)
    files.write(contents)


def _starting_at(reading: Reading, word: str | None, head: str | None) -> Reading:
    """A word or a head that is not there is refused now, and not when the result is displayed."""
    if word is not None:
        locate(word, reading.queries)
        reading = replace(reading, word=word)
    if head is not None:
        reading = replace(reading, head=_one_head(head, *reading.attention.shape[:2]))
    return reading


def _one_head(name: str, layers: int, heads: int) -> tuple[int, int]:
    first, *more = heads_named(name, layers, heads)
    if more:
        raise ValueError(f'{name!r} is a whole layer: name one head, as in "{first[0] + 1}.1"')
    return first


def inspect(
    sentence: str,
    model: str | Path = DEFAULT_MODEL,
    *,
    token: str | None = None,
    head: str | None = None,
    chat: bool = False,
    generate: int = 0,
    hide: str | int | Sequence[str | int] = (),
    off: str | Sequence[str] = (),
) -> Inspection:
    """Run a model on a sentence and return the attention weights of all its heads.

    Args:
        sentence: The text to read. One past the limits is refused, never cut.
        model: `"pochi"`, a name on Hugging Face, downloaded on first use, or a folder. Any model
            but a BERT or a Llama needs transformers.
        token: The word to start from, in the summary and in the explorer.
        head: The head to start from, as "layer.head" counted from 1.
        chat: Whether to wrap the sentence in the model's chat template, as a user's message.
        generate: How many tokens the model writes, always the likeliest, unless it ends sooner.
        hide: Words of the sentence, or tokens' indices from 0, that no later token may see. A word
            is hidden wherever it stands. Only for a Llama.
        off: Heads whose context vectors are set to zero, each as "layer.head", or "layer" for all
            of one. Only for a Llama.
    """
    if not isinstance(sentence, str):
        raise ValueError(f"the sentence must be one string, not {type(sentence).__name__}")
    sentence = composed(sentence)
    if not sentence.strip():
        raise ValueError("the sentence is empty")
    if len(sentence) > CHARACTER_LIMIT:
        raise ValueError(
            f"the sentence has {len(sentence):,} characters, and the limit is {CHARACTER_LIMIT:,} "
            f"(or {TOKEN_LIMIT} tokens, if that comes first)"
        )
    if not isinstance(generate, Integral) or not 0 <= generate < TOKEN_LIMIT:
        raise ValueError(
            f"cannot generate {generate!r} tokens: give a whole number from 0 that, with the "
            f"sentence, stays within the limit of {TOKEN_LIMIT}"
        )
    if not isinstance(model, str | Path):
        raise ValueError(
            "the model must be a name or a folder; for one that you have loaded, pass its "
            "attention to attnbook.explore"
        )
    opened = open_model(model_name(model))
    if head is not None and not isinstance(opened, OtherModel):  # before the weights are fetched
        _one_head(head, opened.depth, opened.heads)
    reading = read(opened, sentence, token, bool(chat), int(generate), listed(hide), listed(off))
    return Inspection(_starting_at(reading, token, head))


def explore(
    attention: Any,
    tokens: Sequence[str],
    key_tokens: Sequence[str] | None = None,
    *,
    token: str | None = None,
    head: str | None = None,
) -> Inspection:
    """Open the attention weights of a model that you ran yourself. Padding is left out.

    Args:
        attention: One sentence's weights: `outputs.attentions` as transformers returns it, or an
            array of shape (layers, heads, queries, keys), whose first axes may be missing. A
            tensor with four axes may be a batch, so pass `tensor[0]` or `list(tensor)`.
        tokens: A string for each query, in the tokenizer's own spelling or as plain words.
        key_tokens: A string for each key, if the keys are another text, as in cross-attention.
        token: The word to start from, in the summary and in the explorer.
        head: The head to start from, as "layer.head" counted from 1.
    """
    return Inspection(_starting_at(reading_of(attention, tokens, key_tokens), token, head))
