"""Runs a model on a text, whichever kind of model it is."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from attnbook.explorer.experiment import Experiment, plan
from attnbook.explorer.reading import Choice, Reading
from attnbook.explorer.tensors import stacked
from attnbook.maths import Array, share_heads, softmax
from attnbook.measurements.probes import without
from attnbook.models import llama
from attnbook.models.bert import Bert
from attnbook.models.chat_model import CHAT_MODEL, ChatModel
from attnbook.models.limits import TOKEN_LIMIT
from attnbook.models.loading.hub import ModelError
from attnbook.models.loading.spelling import spell
from attnbook.models.loading.tokens import Tokens
from attnbook.models.loading.words import locate
from attnbook.models.other import OtherModel

CHOICES = 5  # next tokens kept at each step
WRITES_NONE = (
    f"{{}} reads text but writes none; to chat or generate, choose a model such as {CHAT_MODEL}"
)


def read(
    model: Bert | ChatModel | OtherModel,
    text: str,
    word: str | None,
    chat: bool,
    generate: int,
    hide: Sequence[str | int] = (),
    off: Sequence[str] = (),
) -> Reading:
    """Whatever can be refused is refused before the weights are downloaded."""
    writes = isinstance(model, ChatModel) or (isinstance(model, OtherModel) and model.writes)
    if (chat or generate) and not writes:
        raise ValueError(WRITES_NONE.format(model.name))
    if (hide or off) and not isinstance(model, ChatModel):
        raise ValueError(
            f"cannot hide tokens or switch heads off in {model.name}: that takes a Llama that runs "
            f"on the book's own code, such as pochi or {CHAT_MODEL}"
        )
    tokens = _prompt(model, text, chat, generate)
    if word is not None and not generate:  # otherwise it may be a word that is yet to be written
        locate(word, tokens)

    if isinstance(model, Bert):
        reading = _read_bert(model, tokens)
    elif isinstance(model, ChatModel):
        experiment = plan(model, tokens, len(tokens) + generate, hide, off)
        reading = _read_llama(model, tokens, generate, experiment)
    else:
        reading = _read_other(model, tokens, generate)
    return replace(reading, prompt=text)


def _prompt(model: Bert | ChatModel | OtherModel, text: str, chat: bool, generate: int) -> Tokens:
    # What the tokenizer puts around any text, as it does [CLS] and [SEP], comes on top.
    around = 0 if chat else sum(model.tokenize("a", model.limit).special)
    limit = min(TOKEN_LIMIT + around, model.limit)
    tokens = model.tokenize(text, limit)
    if chat and not isinstance(model, Bert):
        tokens = model.chat(text)
    if len(tokens) + generate > limit:
        wrapped, more = (
            " in its chat template" * chat,
            f" and {generate:,} to come" * (generate > 0),
        )
        raise ValueError(
            f"the sentence has {len(tokens) - around:,} tokens{wrapped}{more}, "
            f"and the limit is {limit - around:,} in all"
        )
    return tokens


def _read_bert(model: Bert, tokens: Tokens) -> Reading:
    kept = ((x.weights, x.queries, x.keys, x.values) for x in model.layers(tokens))
    return _with_vectors(model.name, tokens, *map(np.stack, zip(*kept, strict=True)))


def _read_llama(model: ChatModel, prompt: Tokens, generate: int, experiment: Experiment) -> Reading:
    """The passes that write the reply also give its attention, so no token is read twice."""
    if generate and not model.has_output_layer:
        raise ValueError(WRITES_NONE.format(model.name))
    network = model.network if generate else model.streamed
    most = len(prompt) + generate
    attention = np.zeros((model.depth, model.heads, most, most), np.float32)
    queries = np.zeros((*attention.shape[:-1], 2 * len(network.frequencies)), np.float32)
    layers: list[llama.Layer] = []
    mask, gates = experiment.mask(most), without(model, experiment.off)

    def keep(latest: list[llama.Layer]) -> None:
        layers[:] = latest
        for index, layer in enumerate(latest):
            new, end = layer.weights.shape[-2:]
            attention[index, :, end - new : end, :end] = layer.weights
            queries[index, :, end - new : end] = layer.queries

    def steps() -> Iterator[Array]:
        for step in llama.generate(network, prompt.ids, mask=mask, gates=gates):
            keep(step.layers)
            yield step.logits

    ids, choices = _write(model, prompt, steps() if model.has_output_layer else [], generate)
    if unread := (ids[-1:] if choices else prompt.ids):  # the last token written is not yet read
        keep(llama.forward(network, unread, layers, mask, gates))
    tokens = prompt.followed_by(model.spellings(ids), ids)
    n = len(tokens)
    attention = np.ascontiguousarray(attention[..., :n, :n])
    keys, values = np.stack([x.keys for x in layers]), np.stack([x.values for x in layers])
    reading = _with_vectors(model.name, tokens, attention, queries[..., :n, :], keys, values)
    if late := [index for index in experiment.hidden if index >= n]:
        raise ValueError(f"cannot hide token {late[0]}: the reply ended at token {n - 1}")
    return replace(reading, written=len(ids), choices=choices, experiment=experiment)


def _with_vectors(
    name: str, tokens: Tokens, attention: Array, queries: Array, keys: Array, values: Array
) -> Reading:
    shared = (share_heads(layer, queries.shape[1]) for layer in keys)
    return Reading(
        name,
        attention,
        tokens,
        tokens,
        query_vectors=queries,
        key_vectors=keys,
        values=values,
        top_scores=np.stack([*map(_top_scores, queries, shared, attention)]),
    )


def _read_other(model: OtherModel, prompt: Tokens, generate: int) -> Reading:
    steps = model.generate(prompt.ids, max(generate, 1)) if model.writes else []
    ids, choices = _write(model, prompt, steps, generate)
    if model.translates and ids:
        start = Tokens.from_spellings(model.spellings(model.opening), model.opening)
        queries, keys = start.followed_by(model.spellings(ids), ids), prompt
        layers = model.attentions(prompt.ids, queries.ids)
    else:
        queries = keys = prompt.followed_by(model.spellings(ids), ids)
        layers = model.attentions(keys.ids)
    attention = stacked(layers)
    if attention.shape[-2:] != (len(queries), len(keys)):
        raise ModelError(f"{model.name} gives no weight for each pair of tokens")
    if not np.isfinite(attention.sum()):
        raise ModelError(f"{model.name} gives NaN attention weights")
    return Reading(model.name, attention, queries, keys, written=len(ids), choices=choices)


def _write(
    model: ChatModel | OtherModel, prompt: Tokens, steps: Iterable[Array], count: int
) -> tuple[list[int], list[list[Choice]]]:
    """Up to `count` tokens, and the likeliest few at each step. With 0, one step is still seen."""
    ranked, shares = [], []
    for logits in islice(steps, max(count, 1)):
        probabilities = softmax(logits.astype(float))
        ranked.append(_likeliest(logits))
        shares.append(probabilities[ranked[-1]].tolist())
        if ranked[-1][0] in model.stops:
            break
    pieces = [piece for best in ranked for piece in model.spellings(best)]
    parts = spell([*prompt.pieces, *pieces])[len(prompt) :]
    # A token may hold a part of a character, and then its bytes are all that there is to show.
    texts = (p.decode(errors="backslashreplace") or t for p, t in zip(parts, pieces, strict=True))
    choices = [[Choice(next(texts), share) for share in step] for step in shares]
    return [best[0] for best in ranked[:count]], choices


def _likeliest(logits: Array) -> list[int]:
    """Ties go to the lower id, as they do in argmax."""
    contenders = np.flatnonzero(logits >= np.partition(logits, -CHOICES)[-CHOICES])
    return sorted(contenders.tolist(), key=lambda token: -logits[token])[:CHOICES]


def _top_scores(queries: Array, keys: Array, weights: Array) -> Array:
    """[heads, n]: the score behind each row's largest weight."""
    best = keys[np.arange(len(keys))[:, None], weights.argmax(axis=-1)]
    return np.asarray((queries * best).sum(axis=-1) / math.sqrt(keys.shape[-1]))
