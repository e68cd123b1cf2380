"""The words that problems are about. They change no number."""

from attnbook.practice.problem import Text


def words(en: str, ja: str) -> list[Text]:
    return [Text(*pair) for pair in zip(en.split(), ja.split(), strict=True)]


# Three things that a pronoun might stand for.
NOUNS = [
    words("dog bone garden", "犬 骨 庭"),
    words("cat fish plate", "猫 魚 皿"),
    words("bird seed nest", "鳥 種 巣"),
    words("horse apple fence", "馬 りんご 柵"),
    words("fox egg hole", "きつね 卵 穴"),
    words("monkey banana tree", "猿 バナナ 木"),
]
