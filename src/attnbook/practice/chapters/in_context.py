"""Chapter 9: sinks and induction heads."""

import math
from itertools import pairwise

from attnbook.practice.answers import decimal
from attnbook.practice.draw import Draw, require
from attnbook.practice.kind import kind
from attnbook.practice.paper import (
    Rounding,
    divided,
    mix,
    printed,
    softmax,
)
from attnbook.practice.problem import Problem, Text
from attnbook.practice.words import NOUNS
from attnbook.practice.writing import (
    SCORE,
    TOKEN,
    VALUE,
    WORD,
    component_of,
    line,
    mix_steps,
    n,
    quotient,
    softmax_steps,
    table,
)

SINK = Text("sink", "シンク")
NAMES = [["V", "ur", "pl"], ["Z", "ib", "ok"], ["K", "ul", "em"]]  # each in three pieces


@kind("first-token", "A sink that is built in", "備え付けのシンク")
def built_in_sink(draw: Draw) -> Problem:
    names, sink = draw.sample(draw.choice(NOUNS), 2), draw.integer(2, 6) / 2
    scores, values = draw.tenths(2, -1, 3), [draw.vector(2, 1, 6) for _ in names]
    every = [*scores, sink]
    require(sink not in scores)

    def star(total_with: float, r: Rounding) -> float:
        powers = r(map(math.exp, scores))
        return mix(divided(powers, sum(powers) + total_with, r), values)[0]

    return Problem(
        Text(
            f"A head adds $e^b$ to the denominator of its softmax, with $b = {n(sink)}$. It sees "
            f"only these two words. Find the first component of its context vector $c$.",
            f"softmaxの分母に$e^b$を足すヘッドがあり、$b = {n(sink)}$です。見えているのは、表の"
            f"語だけです。文脈ベクトル$c$の第1成分を求めてください。",
        ),
        [table([WORD, SCORE, VALUE], names, scores, values)],
        [
            decimal(
                "c1",
                component_of("c"),
                lambda r: mix(softmax(every, r).weights[:2], values)[0],
                {"sink-left-out": lambda r: star(0, r), "sink-not-raised": lambda r: star(sink, r)},
            )
        ],
        [
            Text(
                "Treat $b$ as the score of one more token, a sink whose value is at the origin.",
                "$b$を、もう1つのトークンのスコアだと考えます。バリューが原点にあるシンクです。",
            ),
            *softmax_steps([*names, SINK], every),
            *mix_steps(softmax(every, printed).weights[:2], values, 1),
            Text(
                "The sink adds nothing, but the weight that it takes draws the star toward the "
                "origin.",
                "シンクは何も足しません。ただし重みを引き受けるので、その分だけ星印が原点に"
                "寄ります。",
            ),
        ],
    )


@kind("by-hand", "Copy what came next", "続きをコピーする")
def induction_head(draw: Draw) -> Problem:
    pieces = draw.choice(NAMES)
    text = [draw.choice(pieces) for _ in range(draw.integer(5, 9))]
    match, sink = draw.integer(20, 50) / 10, draw.integer(5, 30) / 10
    last, after = text[-1], [b for a, b in pairwise(text) if a == text[-1]]
    require(after and last not in after and match > sink)
    piece, others = after[0], len(text) - len(after)
    matched, unmatched = after.count(piece), text.count(piece) - after.count(piece)

    require(matched > 1)

    def terms(r: Rounding) -> list[float]:
        return r([math.exp(match), math.exp(sink)])

    def share(r: Rounding, *, sinks: int = 1, zeros: int = 1) -> float:
        high, rest = terms(r)
        total = len(after) * high + sinks * rest + zeros * others
        return (matched * high + zeros * unmatched) / total

    high, rest = terms(printed)
    total, mentions = len(after) * high + rest + others, text.count(last)
    alike = text.count(piece) / (mentions * high + rest + len(text) - mentions)
    listed = " / ".join(text)
    return Problem(
        Text(
            f"The tokens are “{listed}”, with a sink in front. An induction head is built like the "
            f"one that this chapter works by hand. A key that matches the query scores {n(match)}, "
            f"the sink scores {n(sink)}, and every other key scores 0. How much weight does the "
            f"last token give to “{piece}”, in total over all its occurrences?",
            f"トークンの列は「{listed}」で、その前にシンクがあります。本文と同じ仕組みの"
            f"誘導ヘッドで、クエリに合うキーのスコアは{n(match)}、シンクは{n(sink)}、それ以外は"
            f"0とします。最後のトークンが「{piece}」に付ける重みは、すべての箇所を合わせていくつで"
            f"すか。",
        ),
        [],
        [
            decimal(
                "weight",
                Text(f"Total weight of “{piece}”", f"「{piece}」の重みの合計"),
                share,
                {
                    "same-token": alike,
                    "one-occurrence": high / total,
                    "sink-left-out": lambda r: share(r, sinks=0),
                    "zeros-left-out": lambda r: share(r, zeros=0),
                },
            )
        ],
        [
            Text(
                f"The last token asks, “who comes after {last}?” Each key says which token came "
                f"just before.",
                f"最後のトークンは「{last}の次はどれ？」と尋ねます。各キーが表すのは、直前の"
                f"トークンです。",
            ),
            table(
                [TOKEN, Text("Comes after", "直前"), SCORE, "$e^s$"],
                [SINK, *text],
                ["–", SINK, *text[:-1]],
                scores := [sink, 0, *(match * (before == last) for before in text[:-1])],
                [n(math.exp(score), 3) for score in scores],
            ),
            Text(
                f"Add up the last column for “{piece}”, and divide by the whole column’s total.",
                f"右端の列で「{piece}」の分を足し、列全体の合計で割ります。",
            ),
            line(quotient(matched * high + unmatched, total)),
        ],
    )
