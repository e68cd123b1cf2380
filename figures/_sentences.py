"""The words of the sentences that several figures share, keyed as in `examples`."""

from collections.abc import Sequence

from attnbook.maths import Array
from attnbook.plot.text import number

BONE = {
    "en": {"dog": "dog", "bone": "bone", "picked": "picked up", "buried": "buried", "it": "it"},
    "ja": {"dog": "犬", "bone": "骨", "picked": "くわえて", "buried": "埋めた", "it": "それ"},
}
FIVE_WORDS = {
    "en": ["Ken's", "old", "dog", "often", "barks"],
    "ja": ["私", "は", "犬", "を", "見た"],
}
# What the Japanese output words mean, for readers of the English edition.
GLOSSES = {"私": "I", "は": "topic", "犬": "dog", "を": "object", "見た": "saw"}


def weighed(words: Sequence[str], weights: Array) -> str:
    """For a screen reader: each word with its weight. An exact 0 is not a rounded 0.00."""
    pairs = zip(words, weights, strict=True)
    return "; ".join(f"{word} {number(weight, 2 if weight else 0)}" for word, weight in pairs)
