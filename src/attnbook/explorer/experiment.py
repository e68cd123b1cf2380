"""Reaching into a Llama: tokens hidden from all later ones, and heads switched off."""

import re
from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from attnbook.maths import Mask
from attnbook.measurements.probes import Head, hiding
from attnbook.models.attentions import heads_named
from attnbook.models.chat_model import ChatModel
from attnbook.models.loading.tokens import Tokens
from attnbook.models.loading.words import locate


class Experiment(NamedTuple):
    hidden: tuple[int, ...] = ()
    off: tuple[Head, ...] = ()

    def mask(self, length: int) -> Mask:
        visible = np.ones((length, length), bool)
        for key in self.hidden:
            visible &= hiding(length, key)
        return visible


def listed(given: Any) -> list[Any]:
    """One name stands for a list of one, and not for its letters."""
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def plan(
    model: ChatModel, prompt: Tokens, most: int, hide: Sequence[Any], off: Sequence[Any]
) -> Experiment:
    """`hide` has words of the prompt, and indices among the `most` tokens that there may be."""
    hidden: set[int] = set()
    for token in hide:
        if isinstance(token, str):
            hidden.update(index for run in locate(token, prompt) for index in run)
        elif isinstance(token, Integral) and not isinstance(token, bool) and 0 <= int(token) < most:
            hidden.add(int(token))
        else:
            raise ValueError(
                f"cannot hide {token!r}: give a word, or an index from 0 to {most - 1}"
            )
    names = [
        n for one in off for n in (re.split("[,，、]", one) if isinstance(one, str) else [one])
    ]
    heads = {head for name in names for head in heads_named(name, model.depth, model.heads)}
    return Experiment(tuple(sorted(hidden)), tuple(sorted(heads)))
