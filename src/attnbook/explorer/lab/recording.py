"""The reply on which the chat lab opens. `recordedReply` in chat-model.js reads it."""

from typing import Any, SupportsFloat

import numpy as np

from attnbook.explorer.data import pack_recording
from attnbook.explorer.running import CHOICES, read
from attnbook.maths import Array, attention, causal_mask, softmax
from attnbook.maths.plane import principal_plane
from attnbook.measurements.explorer.recordings import Recording
from attnbook.measurements.probes import logit_effects
from attnbook.models import llama
from attnbook.models.chat_model import load
from attnbook.models.loading.spelling import SPECIAL
from attnbook.models.loading.words import composed


def record(prompt: str, *, chat: bool = True, most: int = 48) -> dict[str, Any]:
    """Pochi's likeliest reply, with all that the chat lab's worker would say of it. For JSON."""
    model, prompt = load("pochi"), composed(prompt)
    reading = read(model, prompt, None, chat, most)
    tokens, network = reading.queries, model.network
    start = len(tokens) - reading.written
    text = tokens.text.removesuffix(reading.generated)
    first = text.index(prompt.strip(), tokens.offsets[0][1])  # after the opening marker
    layers = llama.forward(network, tokens.ids)
    visible = causal_mask(len(tokens))
    scores = np.stack([attention(x.queries, x.keys, x.values)[0] for x in layers])
    scores, values = np.where(visible, scores, -np.inf), np.stack([x.values for x in layers])

    def token(i: int) -> dict[str, Any]:
        (piece,) = model.spellings([i])
        return {"id": int(i), "piece": piece, "special": bool(SPECIAL.fullmatch(piece))}

    def rated(i: int, probabilities: Array) -> dict[str, Any]:
        return token(i) | {"probability": _short(probabilities[i])}

    def given(place: int) -> dict[str, Any]:
        span = tokens.offsets[place]
        begin, end = (len(text[:edge].encode("utf-16-le")) // 2 for edge in span)
        typed = span[1] > first and span[0] < first + len(prompt.strip())
        return token(tokens.ids[place]) | {"from": begin, "to": end, "typed": typed}

    def explained(place: int) -> dict[str, Any]:
        own, outputs = tokens.ids[place], np.stack([layer.output[place - 1] for layer in layers])
        by_layer = softmax(llama.logits(network, outputs))
        return {
            "rivals": [rated(i, by_layer[-1]) for i in np.argsort(-by_layer[-1])[:CHOICES]],
            "layers": [rated(p.argmax(), p) | {"own": _short(p[own])} for p in by_layer],
            "effects": [*map(_short, logit_effects(model, layers, own, place - 1).ravel())],
        }

    explanations = [explained(place) for place in range(start, len(tokens))]
    return {
        "model": "pochi",
        "request": {"prompt": prompt, "chat": chat, "most": most},
        "prompt": {"text": text, "tokens": [given(place) for place in range(start)]},
        "written": [explanation["rivals"][0] for explanation in explanations],
        "ended": "end" if tokens.ids[-1] in model.stops else "length",
        "explanations": explanations,
        "attention": pack_recording(Recording(tokens, [], scores, principal_plane(values))),
    }


def _short(number: SupportsFloat) -> float:
    return float(f"{float(number):.4g}")
