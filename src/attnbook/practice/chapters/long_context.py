"""Chapter 10: positions, the cache, and running sums."""

import math

from attnbook.practice.answers import decimal, whole
from attnbook.practice.draw import Draw, require
from attnbook.practice.kind import kind
from attnbook.practice.paper import (
    Rounding,
    column,
    dot,
    mean,
    mix,
    noted,
    printed,
    shares,
    softmax,
)
from attnbook.practice.problem import Problem, Text
from attnbook.practice.words import NOUNS
from attnbook.practice.writing import (
    KEY,
    QUERY,
    SCORE,
    VALUE,
    WORD,
    comes_to,
    component_of,
    dot_sum,
    line,
    n,
    quotient,
    table,
    term,
    vec,
)


@kind("rope", "Rotate, then score", "回してからスコアを付ける")
def rotary_score(draw: Draw) -> Problem:
    step, start = draw.choice([10, 15, 20, 25, 30]), draw.integer(2, 18) * 5
    key_at, gap, lengths = draw.integer(20, 900), draw.integer(1, 9), draw.vector(2, 2, 6)
    between, size = step * gap - start, math.prod(lengths)
    require(0 < between < 180)
    cosine = math.cos(math.radians(between))

    def score(angle: float, r: Rounding) -> float:
        return size * noted(math.cos(math.radians(angle)), r)

    return Problem(
        Text(
            f"RoPE turns each arrow anticlockwise, by {step}° for each position. The table gives "
            f"the angles before turning. Without scaling, what is the score?",
            f"RoPEで、位置が1つ進むごとに矢印を反時計回りに{step}°回します。表の向きは、回す前の"
            f"ものです。スコアを求めてください。平方根での割り算は省きます。",
        ),
        [
            table(
                [
                    Text("Arrow", "矢印"),
                    Text("Position", "位置"),
                    Text("Length", "長さ"),
                    Text("Angle", "向き"),
                ],
                [QUERY, KEY],
                [key_at + gap, key_at],
                lengths,
                ["0°", f"{start}°"],
            )
        ],
        [
            decimal(
                "score",
                SCORE,
                lambda r: score(between, r),
                {
                    "head-start-ignored": lambda r: score(step * gap, r),
                    "turned-back": lambda r: score(step * gap + start, r),
                    "lengths-left-out": cosine,
                    "radians": lambda r: score(math.degrees(between), r),
                },
            )
        ],
        [
            Text(
                f"Only the gap between the positions matters, which is {gap}. The query turns that "
                f"many steps further than the key, and the key had a head start. That leaves this "
                f"angle between them.",
                f"効くのは位置の差の{gap}だけです。クエリは、その分だけキーより多く回ります。"
                f"そこからキーの元の向きを引くと、間の角度になります。",
            ),
            line(rf"{gap} \times {step}^\circ - {start}^\circ = {n(between)}^\circ"),
            Text(
                "Turning keeps the lengths, so the score is both lengths times the cosine.",
                "回しても長さは変わりません。2本の長さの積に、間の角のcosを掛けた値がスコアです。",
            ),
            line(
                rf"{lengths[0]} \times {lengths[1]} \times \cos {term(between)}^\circ "
                rf"{comes_to(size * cosine)}"
            ),
        ],
    )


@kind("kv-cache", "The size of the cache", "キャッシュの大きさ")
def cache_size(draw: Draw) -> Problem:
    layers, shared, d_k = draw.integer(6, 40), draw.choice([3, 4, 6, 8]), draw.choice([32, 64, 128])
    heads, tokens = shared * draw.integer(2, 6), draw.integer(1, 16) * 1000
    factors = [2, layers, shared, d_k, 2]
    each = math.prod(factors)
    slips = {"half-the-cache": 1 / 2, "query-heads": heads / shared, "one-layer": 1 / layers}
    megabytes = each * tokens / 1e6
    return Problem(
        Text(
            f"A model has {layers} layers, each with {heads} heads that share {shared} KV heads. A "
            f"key or a value has {d_k} components, and a number takes 2 bytes. How many bytes does "
            f"one token add to the KV cache? How many MB, or millions of bytes, do {n(tokens)} "
            f"tokens take?",
            f"{layers}層のモデルがあり、各層で{heads}個のヘッドが{shared}個のKVヘッドを"
            f"共有しています。キーとバリューは{d_k}次元で、1要素は2バイトです。KVキャッシュは、"
            f"1トークンにつき何バイト増えますか。また、{n(tokens)}トークンでは何MB（百万バイト）に"
            f"なりますか。",
        ),
        [],
        [
            whole(
                "bytes",
                Text("Bytes for one token", "1トークンのバイト数"),
                each,
                {slip: each * factor for slip, factor in slips.items()},
                "バイト bytes B",
            ),
            decimal(
                "megabytes",
                Text("MB for them all", "全体のMB数"),
                megabytes,
                {
                    slip: megabytes * factor
                    for slip, factor in (slips | {"mebibytes": 1e6 / 2**20}).items()
                },
                "MB メガバイト",
            ),
        ],
        [
            Text(
                f"In every layer, each KV head keeps two vectors, a key and a value. Queries are "
                f"not kept, so the {heads} query heads do not come into it.",
                f"どの層でも、KVヘッドごとにキーとバリューの2本を保存します。クエリは保存しないので"
                f"、クエリのヘッド数の{heads}は使いません。",
            ),
            line(r" \times ".join(map(n, factors)) + f" = {n(each)}"),
            Text(
                "The cache grows in proportion to the length.",
                "キャッシュの大きさは、トークン数に比例します。",
            ),
            line(rf"{n(each)} \times {n(tokens)} \div 10^6 {comes_to(megabytes)}"),
        ],
    )


@kind("running-average", "Update the running average", "平均を更新する")
def running_average(draw: Draw) -> Problem:
    word, total, score = (
        draw.choice(draw.choice(NOUNS)),
        draw.integer(3, 30),
        draw.integer(2, 7) / 2,
    )
    star, value = draw.tenths(2, 0.5, 4), draw.vector(2, 0, 6)
    way, power = value[0] - star[0], noted(math.exp(score), printed)

    def share(r: Rounding, mass: float = math.exp(score)) -> float:
        mass = noted(mass, r)
        return noted(mass / (total + mass), r)

    return Problem(
        Text(
            f"Online softmax has so far reached the total $Z = {total}$ and the star "
            f"$c = {vec(star)}$, with no maximum subtracted. Now “{word.en}” arrives, with the "
            f"score {n(score)} and the value ${vec(value)}$. Find the first component of the new "
            f"$c$.",
            f"オンラインsoftmaxの途中で、合計は$Z = {total}$、星印は$c = {vec(star)}$です。最大値は"
            f"引いていません。そこへ、スコアが{n(score)}、バリューが${vec(value)}$の「{word.ja}」が"
            f"加わります。更新後の$c$の第1成分を求めてください。",
        ),
        [],
        [
            decimal(
                "c1",
                component_of("c"),
                lambda r: star[0] + share(r) * way,
                {
                    "old-total": lambda r: star[0] + noted(power / total, r) * way,
                    "no-exponential": lambda r: star[0] + share(r, score) * way,
                    "star-not-subtracted": lambda r: star[0] + share(r) * value[0],
                    "plain-mean": star[0] + way / 2,
                },
            )
        ],
        [
            Text(
                f"Add $e^{{{n(score)}}} {comes_to(math.exp(score), 3)}$ to the total, and find its "
                f"share of the new total.",
                f"$e^{{{n(score)}}} {comes_to(math.exp(score), 3)}$を合計に加え、新しい合計に"
                f"占める割合を求めます。",
            ),
            line(rf"{n(power)} \div ({total} + {n(power)}) {comes_to(power / (total + power), 3)}"),
            Text(
                "Move the star that share of the way toward the new value.",
                "その割合だけ、星印を新しいバリューへ近づけます。",
            ),
            line(
                rf"{n(star[0])} + {n(share(printed))} \times ({value[0]} - {n(star[0])}) "
                rf"{comes_to(star[0] + share(printed) * way)}"
            ),
        ],
    )


@kind("fixed-state", "Read from a fixed state", "状態から読み出す")
def linear_attention(draw: Draw) -> Problem:
    names, query = draw.choice(NOUNS), draw.sample(range(1, 4), 2)
    keys, values = [draw.vector(2, 0, 3) for _ in names], draw.sample(range(1, 10), 3)
    parts = [[k * value for k in key] for key, value in zip(keys, values, strict=True)]
    state, summed = mix([1, 1, 1], parts), mix([1, 1, 1], keys)
    read, total, scores = dot(query, state), dot(query, summed), [dot(query, key) for key in keys]
    return Problem(
        Text(
            f"Linear attention has read these three words, whose values are single numbers. What "
            f"context vector does the query $q = {vec(query)}$ get?",
            f"線形注意で、表の3語を読み終えました。バリューは1次元です。クエリ$q = {vec(query)}$が"
            f"受け取る文脈ベクトルを求めてください。",
        ),
        [table([WORD, KEY, VALUE], names, keys, values)],
        [
            decimal(
                "context",
                Text("Context vector", "文脈ベクトル"),
                lambda r: dot(shares(scores, r), values),  # or word by word
                {
                    "softmax-kept": lambda r: dot(softmax(scores, r).weights, values),
                    "total-score-left-out": read,
                    "plain-mean": mean(values),
                },
            )
        ],
        [
            Text(
                "The sums in the last row do not depend on the query. They are the state, and all "
                "that needs to be kept.",
                "最後の行の合計は、クエリによりません。これが状態で、残しておくのはこの行だけです。"
                "",
            ),
            table(
                [WORD, "$k$", "$k_1 v$", "$k_2 v$"],
                [*names, Text("sum", "合計")],
                [*keys, summed],
                *(column([*parts, state], i) for i in range(2)),
            ),
            Text(
                "The query reads two things from it: the values weighted by their scores, and the "
                "total score. Divide one by the other.",
                "クエリは状態から、スコアを掛けたバリューの和と、スコアの合計を読み出します。前者を"
                "後者で割ります。",
            ),
            line(dot_sum(query, state)),
            line(dot_sum(query, summed)),
            line(quotient(read, total)),
        ],
    )
