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

# Four tokens, in the same order in both languages.
SENTENCES = [
    words("Ken’s old dog barks", "ケンの 老いた 犬が 吠える"),
    words("my small cat sleeps", "私の 小さな 猫が 眠る"),
    words("this blue bird sings", "この 青い 鳥が 鳴く"),
    words("that white horse runs", "あの 白い 馬が 走る"),
]

# The opening of a sentence, and five tokens that might come next.
OPENINGS = [
    (
        Text("The dog buried a", "犬が埋めたのは"),
        words("bone ball sock stick shoe", "骨 ボール 靴下 枝 靴"),
    ),
    (
        Text("The cat chased a", "猫が追いかけたのは"),
        words("mouse bird lizard leaf fly", "ねずみ 鳥 とかげ 落ち葉 はえ"),
    ),
    (
        Text("The child drew a", "子どもが描いたのは"),
        words("house flower car boat cat", "家 花 車 船 猫"),
    ),
]
