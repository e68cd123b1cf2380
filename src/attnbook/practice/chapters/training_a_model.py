"""Chapter 11: merges and losses."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from attnbook.practice.answers import decimal, whole
from attnbook.practice.draw import Draw, require
from attnbook.practice.kind import kind
from attnbook.practice.paper import (
    Rounding,
    Vector,
    exact,
    mean,
    noted,
    printed,
)
from attnbook.practice.problem import Cell, Problem, Table, Text
from attnbook.practice.words import SENTENCES, words
from attnbook.practice.writing import (
    PROBABILITY,
    TOKEN,
    WORD,
    comes_to,
    line,
    n,
    quotient,
    table,
)

# Four words for each language, whose letters correspond one to one.
TINY_TEXTS = [
    words("dog log lot dot", "かける まける まけた かけた"),
    words("cap map mat cat", "あける つける つけた あけた"),
    words("pin win wig pig", "たべる のべる のべた たべた"),
]
# A request of three tokens, and a reply of two.
CONVERSATIONS = [
    (words("Name a pet", "好きな 動物 は"), words("A dog", "犬 です")),
    (words("Name a fruit", "好きな 果物 は"), words("An apple", "りんご です")),
    (words("Name a flower", "好きな 花 は"), words("A rose", "桜 です")),
]
MEAN_LOSS = Text("Mean loss", "損失の平均")

Pair = tuple[str, str]


def _pairs(spellings: list[list[str]], counts: list[int]) -> list[tuple[Pair, int]]:
    """Neighbouring tokens with how often they occur, the commonest first."""
    found: Counter[Pair] = Counter()
    for tokens, count in zip(spellings, counts, strict=True):
        found.update(dict.fromkeys(pairwise(tokens), count))
    ranked = found.most_common()
    require(ranked[0][1] > ranked[1][1])
    return ranked


@kind("tokens", "Merge the commonest pair", "最も多い組を結合する")
def merge_pairs(draw: Draw) -> Problem:
    text, counts = draw.choice(TINY_TEXTS), draw.sample(range(1, 16), 4)
    kana = str.maketrans("".join(word.en for word in text), "".join(word.ja for word in text))
    before = _pairs([list(word.en) for word in text], counts)
    (first, saved), letters = before[0], 3 * sum(counts)
    merged = [" ".join(word.en).replace(" ".join(first), "".join(first)).split() for word in text]
    after = _pairs(merged, counts)
    left = letters - saved - after[0][1]

    def counted(pairs: list[tuple[Pair, int]]) -> Table:
        names = [Text(name := " + ".join(pair), name.translate(kana)) for pair, _ in pairs]
        return table([Text("Pair", "組"), Text("Count", "回数")], names, [x for _, x in pairs])

    return Problem(
        Text(
            "A tiny text holds these words. Start from single letters, and run byte-pair encoding, "
            "counting pairs only inside a word. How often does the first pair to be merged occur? "
            "How many tokens does the text have after two merges?",
            "小さなテキストに、表の語が出てきます。1文字ずつの状態からバイトペア符号化を行い、組は"
            "語の中だけで数えます。最初に結合する組は、何回出てきますか。また、2回結合した後、"
            "テキストは何トークンになりますか。",
        ),
        [table([WORD, Text("Occurrences", "出てくる回数")], text, counts)],
        [
            whole(
                "count",
                Text("Count of the first pair", "最初の組の回数"),
                saved,
                {"words-counted-once": 2},
                "回 times",
            ),
            whole(
                "tokens",
                Text("Tokens after two merges", "結合後のトークン数"),
                left,
                {
                    "not-recounted": letters - saved - before[1][1],
                    "two-saved": letters - 2 * (saved + after[0][1]),
                },
                "トークン 個 tokens",
            ),
        ],
        [
            Text(
                "Count each pair as often as its words occur.",
                "隣り合う組を、語が出てくる回数の分だけ数えます。",
            ),
            counted(before),
            Text(
                f"Merge the top pair, which occurs {saved} times, and count again.",
                f"最も多い{saved}回の組を結合し、数え直します。",
            ),
            counted(after),
            Text(
                f"The text began with {letters} letters, and each merge saves as many tokens as "
                f"its pair’s count.",
                f"テキストは初め{letters}文字で、結合するたびに、その組の回数だけトークンが"
                f"減ります。",
            ),
            line(f"{letters} - {saved} - {after[0][1]} = {left}"),
        ],
    )


def _chances(draw: Draw, count: int) -> list[float]:
    return [x / 20 for x in draw.sample(range(1, 20), count)]


def _losses(chances: Vector, r: Rounding) -> list[float]:
    return r(-math.log(p) for p in chances)


def _mean_loss(chances: Vector, r: Rounding) -> float:
    return noted(mean(_losses(chances, r)), r)


def _loss_steps(tokens: Sequence[Cell], chances: Vector) -> list[Text | Table]:
    losses = _losses(chances, printed)
    return [
        table([TOKEN, "$p$", r"$-\ln p$"], tokens, chances, [n(x, 3) for x in losses]),
        Text(
            f"The last column adds up to {n(sum(losses), 3)}. Divide by the number of predictions.",
            f"右端の列の合計は{n(sum(losses), 3)}です。これを予測の数で割ります。",
        ),
        line(quotient(sum(losses), len(losses), 3)),
    ]


@kind("answer-key", "The loss of a sentence", "文を採点する")
def sentence_loss(draw: Draw) -> Problem:
    tokens, chances = draw.choice(SENTENCES), _chances(draw, 4)
    loss, of_mean = _mean_loss(chances, printed), -math.log(mean(chances))
    return Problem(
        Text(
            "At each position, a model gave the true token this probability. Find the mean loss, "
            "and the perplexity.",
            "モデルは、各位置で正解のトークンに表の確率を付けました。損失の平均と、"
            "パープレキシティを求めてください。",
        ),
        [table([TOKEN, PROBABILITY], tokens, chances)],
        [
            decimal(
                "loss",
                MEAN_LOSS,
                lambda r: _mean_loss(chances, r),
                {
                    "sum-for-mean": lambda r: sum(_losses(chances, r)),
                    "common-logarithm": loss / math.log(10),
                    "probabilities-averaged": of_mean,
                    "negative-loss": -loss,
                },
            ),
            decimal(
                "perplexity",
                Text("Perplexity", "パープレキシティ"),
                lambda r: math.exp(_mean_loss(chances, r)),
                {
                    "sum-for-mean": lambda r: math.exp(sum(_losses(chances, r))),
                    "probabilities-averaged": lambda r: math.exp(noted(of_mean, r)),
                },
            ),
        ],
        [
            Text(r"The loss at each position is $-\ln p$.", r"各位置の損失は$-\ln p$です。"),
            *_loss_steps(tokens, chances),
            Text(
                "Raise $e$ to that power. The model is as unsure as if it were choosing evenly "
                "among that many tokens.",
                "これを指数関数に通します。モデルの迷いは、その値と同じ個数の候補から均等に選ぶの"
                "と同程度です。",
            ),
            line(f"e^{{{n(loss)}}} {comes_to(math.exp(loss))}"),
        ],
    )


@kind("tuning", "Only the reply counts", "採点するのは返事だけ")
def tuning_loss(draw: Draw) -> Problem:
    request, reply = draw.choice(CONVERSATIONS)
    end = Text("end marker", "終わりの目印")
    chances = _chances(draw, 6)
    parts = [Text("request", "依頼")] * 3 + [Text("reply", "返事")] * 3
    counted = chances[3:]
    return Problem(
        Text(
            "In instruction tuning, a model gave the true tokens of one conversation these "
            "probabilities. The speakers’ markers are not shown. What is the mean loss that tuning "
            "lowers?",
            "指示チューニング中のモデルが、ある会話の正解のトークンに表の確率を付けました。話し手の"
            "目印は省いてあります。チューニングで最小化する損失（平均）を求めてください。",
        ),
        [
            table(
                [TOKEN, Text("Part", "部分"), PROBABILITY], [*request, *reply, end], parts, chances
            )
        ],
        [
            decimal(
                "loss",
                MEAN_LOSS,
                lambda r: _mean_loss(counted, r),
                {
                    "request-counted": lambda r: _mean_loss(chances, r),
                    "end-marker-left-out": lambda r: _mean_loss(counted[:-1], r),
                    "sum-for-mean": lambda r: sum(_losses(counted, r)),
                    "common-logarithm": _mean_loss(counted, exact) / math.log(10),
                },
            )
        ],
        [
            Text(
                "The model is to write replies and then stop, so only the reply and its end marker "
                "count.",
                "学ばせたいのは、返事を書いて止まることです。そのため、返事と終わりの目印だけを"
                "採点します。",
            ),
            *_loss_steps([*reply, end], counted),
        ],
    )
