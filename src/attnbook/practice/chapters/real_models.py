"""Chapter 7: reading the numbers of a real model."""

import math
import operator

from attnbook.practice.answers import decimal
from attnbook.practice.draw import Draw, require
from attnbook.practice.kind import kind
from attnbook.practice.paper import (
    divided,
    noted,
    printed,
    shares,
)
from attnbook.practice.problem import Problem, Text
from attnbook.practice.words import NOUNS
from attnbook.practice.writing import (
    PROBABILITY,
    TOKEN,
    WEIGHT,
    WORD,
    comes_to,
    dot_sum,
    line,
    n,
    quotient,
    table,
)


@kind("variance", "From a gap to a ratio", "内積の差から重みの比へ")
def gap_to_ratio(draw: Draw) -> Problem:
    ahead, behind = names = draw.sample(draw.choice(NOUNS), 2)
    root, low = draw.choice([4, 8, 10]), draw.integer(5, 60)
    gap = draw.integer(root // 2, 3 * root)
    lead = noted(gap / root, printed)
    return Problem(
        Text(
            f"In a head with $d_k = {root**2}$, a pronoun’s query has these dot products with two "
            f"keys, before scaling. The sentence has other tokens too. How many times as much "
            f"weight does “{ahead.en}” get as “{behind.en}”?",
            f"$d_k = {root**2}$のヘッドで、代名詞のクエリと2本のキーの内積は表のとおりでした。"
            f"平方根で割る前の値で、文にはほかのトークンもあります。「{ahead.ja}」の重みは、"
            f"「{behind.ja}」の何倍ですか。",
        ),
        [table([WORD, r"$q \cdot k$"], names, [low + gap, low])],
        [
            decimal(
                "ratio",
                Text("Ratio of the weights", "重みの比"),
                lambda r: math.exp(operator.sub(*divided([low + gap, low], root, r))),
                {
                    "not-scaled": math.exp(gap),
                    "no-root": lambda r: math.exp(noted(gap / root**2, r)),
                    "ratio-of-scores": (low + gap) / low,
                    "gap-for-ratio": gap / root,
                },
                "倍 times × x",
            )
        ],
        [
            Text(
                rf"Both weights have the same denominator, so only the gap between the scores "
                rf"matters. Scaling divides it by $\sqrt{{d_k}}$, which is {root}.",
                rf"どちらの重みも分母は同じなので、比はスコアの差だけで決まります。内積の差を"
                rf"$\sqrt{{d_k}}$、つまり{root}で割ります。",
            ),
            line(rf"({n(low + gap)} - {low}) \div {root} {comes_to(gap / root, 3)}"),
            Text("Softmax turns a gap into a ratio.", "softmaxは、差を比に変えます。"),
            line(f"e^{{{n(lead)}}} {comes_to(math.exp(lead))}"),
        ],
    )


@kind("test", "The best of many heads", "まぐれで合格するヘッド")
def best_of_many(draw: Draw) -> Problem:
    layers, heads, p = (
        draw.integer(3, 24),
        draw.choice([4, 6, 8, 12, 16]),
        draw.integer(2, 40) / 1000,
    )
    count = layers * heads
    none = (1 - p) ** count
    require(none > 0.05)
    return Problem(
        Text(
            f"A model has {layers} layers of {heads} heads. A head that only guesses passes your "
            f"test with probability {n(p)}. If all of them guess, independently, what is the "
            f"probability that at least one passes?",
            f"{layers}層のモデルに、各層{heads}個のヘッドがあります。当てずっぽうのヘッドがテストに"
            f"合格する確率は{n(p)}です。全ヘッドが独立に当てずっぽうで答えるとき、少なくとも1つが"
            f"合格する確率を求めてください。",
        ),
        [],
        [
            decimal(
                "chance",
                PROBABILITY,
                lambda r: 1 - noted(none, r),
                {
                    "passes-added": count * p,
                    "none-for-some": none,
                    "one-layer": 1 - (1 - p) ** heads,
                },
            )
        ],
        [
            Text(
                rf"There are ${layers} \times {heads} = {count}$ heads. First find the chance that "
                rf"every one fails, and then subtract it from 1.",
                rf"ヘッドは全部で${layers} \times {heads} = {count}$個です。すべてが不合格に"
                rf"なる確率を求め、1から引きます。",
            ),
            line(f"(1 - {n(p)})^{{{count}}} {comes_to(none, 3)}"),
            line(f"1 - {n(none, 3)} {comes_to(1 - noted(none, printed))}"),
            Text(
                "That is why a head must be tested on sentences that did not choose it.",
                "だからこそ、ヘッドは選ぶのに使っていない文で検証する必要があります。",
            ),
        ],
    )


@kind("special", "Heavy but quiet", "重みは大きく、中身は小さい")
def share_by_length(draw: Draw) -> Problem:
    tokens = [Text("[SEP]", "[SEP]"), *draw.sample(draw.choice(NOUNS), 2)]
    weights = sorted(draw.shares(3), reverse=True)
    lengths = [draw.integer(1, 4) / 2, *draw.sample(range(3, 10), 2)]
    handed = [a * length for a, length in zip(weights, lengths, strict=True)]
    return Problem(
        Text(
            "A head gives most weight to the special token [SEP]. Leaving out $W_O$, a token hands "
            "over its weight times the length of its value. What share of the total comes from "
            "[SEP]?",
            "あるヘッドは、特殊トークン[SEP]に最大の重みを置いています。$W_O$は省き、各トークンが"
            "渡す量を、バリューの長さに重みを掛けた値で測ります。その合計のうち、[SEP]が"
            "占める割合を求めてください。",
        ),
        [
            table(
                [TOKEN, WEIGHT, Text("Length of value", "バリューの長さ")], tokens, weights, lengths
            )
        ],
        [
            decimal(
                "share",
                Text("Share of [SEP]", "[SEP]の割合"),
                lambda r: shares(r(handed))[0],
                {
                    "weight-alone": weights[0],
                    "weight-left-out": shares(lengths)[0],
                    "not-normalized": handed[0],
                },
            )
        ],
        [
            Text(
                "A weight shrinks its value without turning it, so multiply it by the length.",
                "重みを掛けてもバリューの向きは変わらないので、重みと長さを掛ければ求まります。",
            ),
            table(
                [TOKEN, Text("Handed over", "渡す量")],
                tokens,
                [f"${dot_sum([a], [b], 3)}$" for a, b in zip(weights, lengths, strict=True)],
            ),
            Text(
                f"Divide by the total, {n(sum(handed))}. The share is less than the "
                f"{n(weights[0])} that a heatmap would show.",
                f"合計の{n(sum(handed))}で割ります。ヒートマップに現れる{n(weights[0])}より、"
                f"小さな割合です。",
            ),
            line(quotient(handed[0], sum(handed))),
        ],
    )
