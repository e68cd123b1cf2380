"""Chapter 1: the dot product and softmax."""

import math

from attnbook.maths import sigmoid
from attnbook.practice.answers import decimal, whole
from attnbook.practice.draw import Draw, require
from attnbook.practice.kind import kind
from attnbook.practice.paper import (
    Rounding,
    dot,
    noted,
    printed,
    shares,
    softmax,
    weight,
)
from attnbook.practice.problem import Problem, Text
from attnbook.practice.words import NOUNS
from attnbook.practice.writing import (
    EMBEDDING,
    SCORE,
    WORD,
    comes_to,
    dot_sum,
    line,
    n,
    quotient,
    share_step,
    softmax_steps,
    table,
)

SHARE = Text("Share", "割合")


def _share_of(word: Text) -> Text:
    return Text(f"Share of “{word.en}”", f"「{word.ja}」の割合")


@kind("dot-product", "Dot product and cosine", "内積とコサイン類似度")
def dot_and_cosine(draw: Draw) -> Problem:
    names = draw.sample(draw.choice(NOUNS), 2)
    u, w = draw.vector(3, 1, 5), draw.vector(3, -4, 5)
    product, squares = dot(u, w), [dot(u, u), dot(w, w)]
    unsigned = sum(abs(a * b) for a, b in zip(u, w, strict=True))

    def lengths(r: Rounding) -> list[float]:
        return r(map(math.sqrt, squares))

    a, b = lengths(printed)
    roots = [
        rf"\sqrt{{{' + '.join(n(x * x) for x in vector)}}} {comes_to(math.sqrt(square), 3)}"
        for vector, square in zip((u, w), squares, strict=True)
    ]
    return Problem(
        Text(
            "Find the dot product of these two embeddings, and their cosine similarity.",
            "2つの埋め込みの内積と、コサイン類似度を求めてください。",
        ),
        [table([WORD, EMBEDDING], names, [u, w])],
        [
            whole("dot", Text("Dot product", "内積"), product, {"minus-lost": unsigned}),
            decimal(
                "cosine",
                Text("Cosine similarity", "コサイン類似度"),
                lambda r: product / math.prod(lengths(r)),
                {
                    "root-forgotten": product / math.prod(squares),
                    "lengths-added": lambda r: product / sum(lengths(r)),
                    "minus-lost": lambda r: unsigned / math.prod(lengths(r)),
                },
            ),
        ],
        [
            Text(
                "Multiply the matching components, and add up.", "対応する成分を掛けて、足します。"
            ),
            line(dot_sum(u, w)),
            Text(
                "A length is the square root of the sum of the squares.",
                "長さは、成分の2乗を足して平方根を取った値です。",
            ),
            *map(line, roots),
            Text(
                "Divide by both lengths, and only the agreement of direction is left.",
                "内積を両方の長さで割ると、向きの一致の度合いだけが残ります。",
            ),
            line(rf"{n(product)} \div ({n(a)} \times {n(b)}) {comes_to(product / (a * b))}"),
        ],
    )


@kind("softmax", "From scores to shares", "スコアを割合に変える")
def softmax_shares(draw: Draw) -> Problem:
    names, scores, asked = draw.choice(NOUNS), draw.tenths(3, -1, 2.5), draw.integer(0, 2)
    word, doubled, header = names[asked], [2 * s for s in scores], (WORD, SCORE, SHARE)
    return Problem(
        Text(
            f"What share does softmax give “{word.en}”? And what if every score is doubled?",
            f"softmaxに通すと、「{word.ja}」の割合はいくつになりますか。スコアをすべて2倍に"
            f"した場合も求めてください。",
        ),
        [table([WORD, SCORE], names, scores)],
        [
            decimal(
                "share",
                _share_of(word),
                lambda r: weight(scores, asked, r),
                {
                    "no-exponential": lambda _: shares(scores)[asked],
                    "not-normalized": math.exp(scores[asked]),
                },
            ),
            decimal(
                "doubled",
                Text("With the scores doubled", "スコアが2倍のとき"),
                lambda r: weight(doubled, asked, r),
                {
                    "scale-ignored": lambda r: weight(scores, asked, r),
                    "share-doubled": lambda r: 2 * softmax(scores, r).weights[asked],
                },
            ),
        ],
        [
            Text("Start from the scores as they are.", "まず、元のスコアで計算します。"),
            *softmax_steps(names, scores, header),
            share_step(word, scores, asked, SHARE),
            Text(
                "Doubling the scores doubles their differences, so the leader pulls further ahead.",
                "スコアを2倍にすると差も2倍になるので、1位の割合がさらに増えます。",
            ),
            *softmax_steps(names, doubled, header),
            share_step(word, doubled, asked, SHARE),
        ],
    )


@kind("sigmoid", "Only the lead matters", "効くのは点差だけ")
def winning_margin(draw: Draw) -> Problem:
    names, level = draw.sample(draw.choice(NOUNS), 2), draw.integer(3, 9) * 100
    first, second = (level + s for s in draw.tenths(2, 0, 3))
    word, lead, wanted = names[0], first - second, draw.integer(60, 97) / 100
    power, odds = noted(math.exp(-lead), printed), wanted / (1 - wanted)
    ratio = noted(odds, printed)
    require(abs(lead) > 0.45)
    return Problem(
        Text(
            f"There are only two options. What share does softmax give “{word.en}”? By how much "
            f"would it have to lead, to get a share of {n(wanted)}?",
            f"選択肢は2つだけです。softmaxに通すと、「{word.ja}」の割合はいくつになりますか。また、"
            f"その割合を{n(wanted)}にするには、スコアが相手よりどれだけ高ければよいでしょうか。",
        ),
        [table([WORD, SCORE], names, [first, second])],
        [
            decimal(
                "share",
                _share_of(word),
                lambda r: 1 / (1 + noted(math.exp(-lead), r)),
                {"other-option": float(sigmoid(-lead)), "no-exponential": first / (first + second)},
            ),
            decimal(
                "lead",
                Text("Lead needed", "必要な点差"),
                lambda r: math.log(noted(odds, r)),
                {"common-logarithm": math.log10(odds), "no-logarithm": odds},
            ),
        ],
        [
            Text(
                f"Such large powers of $e$ would overflow a calculator, but only the lead matters. "
                f"It is $d = {n(lead)}$, and the share is its sigmoid, $1 / (1 + e^{{-d}})$.",
                f"このままでは電卓の桁があふれますが、効くのは点差$d = {n(lead)}$だけです。割合は、"
                f"シグモイド関数$1 / (1 + e^{{-d}})$で求まります。",
            ),
            line(f"e^{{{n(-lead)}}} {comes_to(math.exp(-lead), 3)}"),
            line(rf"1 \div (1 + {n(power)}) {comes_to(1 / (1 + power))}"),
            Text(
                "To go the other way, find the ratio of the two shares, and take its natural "
                "logarithm.",
                "逆に点差を求めるには、2つの割合の比を出して、その自然対数を取ります。",
            ),
            line(quotient(wanted, 1 - wanted, 3)),
            line(rf"\ln {n(ratio)} {comes_to(math.log(ratio))}"),
        ],
    )
