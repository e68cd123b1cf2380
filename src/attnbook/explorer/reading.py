"""What a model did with a text, as the terminal and the page both show it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from attnbook.explorer.experiment import Experiment
from attnbook.maths import Array
from attnbook.models.loading.tokens import Tokens
from attnbook.models.loading.words import Word, group, locate


class Choice(NamedTuple):
    """A token that could come next."""

    text: str
    probability: float


@dataclass(frozen=True, eq=False)
class Reading:
    model: str  # empty for weights that someone brought
    attention: Array  # [layers, heads, queries, keys]
    queries: Tokens
    keys: Tokens  # the same object, unless one text attends to another
    word: str | None = None  # as someone typed it, to start from
    head: tuple[int, int] | None = None  # the layer and the place in it, from 0, to start from
    # Known only from our own NumPy models:
    query_vectors: Array | None = None  # [layers, heads, queries, d_k]
    key_vectors: Array | None = None  # [layers, groups, keys, d_k]; neighbouring heads share one
    values: Array | None = None  # as the keys
    top_scores: Array | None = None  # [layers, heads, queries]: each row's largest scaled score
    # From a model that writes:
    written: int = 0  # how many of the last queries are its own
    choices: list[list[Choice]] = field(default_factory=list)  # the likeliest tokens at each step
    prompt: str = ""  # as it was typed, without the chat template or the reply
    experiment: Experiment = field(default_factory=Experiment)

    @property
    def title(self) -> str:
        return self.prompt or self.queries.text.strip()

    @property
    def crossed(self) -> bool:
        return self.keys is not self.queries

    @cached_property
    def causal(self) -> bool:
        """No token sees a later one."""
        return not self.crossed and len(self.keys) > 1 and not np.triu(self.seen, 1).any()

    @cached_property
    def seen(self) -> Array:
        """[queries, keys]: the most that any head gives. It is 0 where a mask hides the key."""
        return np.asarray(self.attention.max(axis=(0, 1)))

    @cached_property
    def sinks(self) -> list[bool]:
        """The keys on which heads leave spare weight: special tokens, and a decoder's first."""
        return [special or (self.causal and i == 0) for i, special in enumerate(self.keys.special)]

    @cached_property
    def occurrences(self) -> list[range]:
        """The queries of `word`, for each place where it stands."""
        return [] if self.word is None else locate(self.word, self.queries)

    @cached_property
    def query_words(self) -> list[Word]:
        """As a query, a word has the mean of its tokens' rows."""
        # A decoder's first token stands alone, or its spare weight would be read as its word's.
        return group(self.queries, self.occurrences + [range(1)] * self.causal)

    @cached_property
    def key_words(self) -> list[Word]:
        """As a key, a word has the sum of its tokens' columns."""
        return group(self.keys) if self.crossed else self.query_words

    @property
    def generated(self) -> str:
        """What the model wrote, without the token that ends it."""
        own = self.queries.offsets[len(self.queries) - self.written :]
        starts = [start for start, end in own if end > start]
        return self.queries.text[starts[0] :] if starts else ""
