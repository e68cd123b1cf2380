"""Chapter 3: where the star lands."""

from attnbook.practice.answers import decimal, whole
from attnbook.practice.draw import Draw, require
from attnbook.practice.kind import kind
from attnbook.practice.paper import (
    column,
    dot,
    mean,
    mix,
    top,
    weight,
)
from attnbook.practice.problem import Field, Problem, Text
from attnbook.practice.words import NOUNS
from attnbook.practice.writing import (
    KEY,
    SCORE,
    VALUE,
    WEIGHT,
    WORD,
    comes_to,
    component_of,
    dot_products,
    dot_sum,
    line,
    matrix,
    mix_steps,
    n,
    share_step,
    softmax_steps,
    table,
    vec,
    weight_of,
)


@kind("definition", "Place the star", "星印の位置を求める")
def weighted_sum(draw: Draw) -> Problem:
    names, weights = draw.choice(NOUNS), draw.shares(3, 10)
    keys, values = ([draw.vector(2, -2, 6) for _ in names] for _ in range(2))
    star = mix(weights, values)

    def component(i: int) -> Field:
        slips = {
            "keys-mixed": mix(weights, keys)[i],
            "plain-mean": mean(column(values, i)),
            "averaged-twice": star[i] / 3,
            "top-only": values[top(weights)][i],
        }
        return decimal(f"c{i + 1}", component_of("c", i), star[i], slips)

    return Problem(
        Text(
            "A query has given three words these weights. Find its context vector $c$.",
            "あるクエリが、3つの語に表の重みを付けました。文脈ベクトル$c$を求めてください。",
        ),
        [table([WORD, KEY, VALUE, WEIGHT], names, keys, values, weights)],
        [component(0), component(1)],
        [
            Text(
                "The weights are already known, so the keys have done their job.",
                "重みはもう決まっているので、キーは使いません。",
            ),
            *mix_steps(weights, values),
            Text(
                f"The star is at {vec(star)}, inside the hull of the values.",
                f"星印の位置は{vec(star)}で、バリューの凸包の中にあります。",
            ),
        ],
    )


@kind("temperature", "Turn the temperature", "温度を変える")
def temperature(draw: Draw) -> Problem:
    names, heat = draw.choice(NOUNS), draw.choice([0.25, 0.5, 2, 4])
    cooled = draw.tenths(3, -1, 3)
    scores, values = [s * heat for s in cooled], [draw.vector(2, 0, 6) for _ in names]
    require(all(n(s) == n(round(s, 1)) for s in scores))
    best, firsts = top(scores), column(values, 0)
    word = names[best]
    return Problem(
        Text(
            f"Find the weight of “{word.en}” at the temperature $T = {heat}$. Then let $T$ rise "
            f"without limit. What does the first component of the context vector tend to?",
            f"温度が$T = {heat}$のとき、「{word.ja}」の重みを求めてください。また、$T$を"
            f"限りなく上げると、文脈ベクトルの第1成分はいくつに近づきますか。",
        ),
        [table([WORD, SCORE, VALUE], names, scores, values)],
        [
            decimal(
                "weight",
                weight_of(word),
                lambda r: weight(cooled, best, r),
                {
                    "no-temperature": lambda r: weight(scores, best, r),
                    "times-temperature": lambda r: weight(r(s * heat for s in scores), best, r),
                },
            ),
            decimal(
                "hot",
                Text("First component, when hot", "高温での第1成分"),
                mean(firsts),
                {"hot-for-cold": firsts[best], "all-added": sum(firsts)},
            ),
        ],
        [
            Text(
                f"First divide every score by {heat}.", f"まず、すべてのスコアを{heat}で割ります。"
            ),
            *softmax_steps(names, cooled, (WORD, Text("Score ÷ $T$", "スコア÷$T$"), WEIGHT)),
            share_step(word, cooled, best),
            Text(
                "As $T$ rises, the differences vanish and the weights become equal. The star tends "
                "to the plain mean of the values.",
                "$T$を上げていくとスコアの差が消え、重みは均等になります。星印は、バリューの"
                "単純な平均に近づきます。",
            ),
            line(rf"({' + '.join(map(n, firsts))}) \div 3 {comes_to(mean(firsts))}"),
        ],
    )


@kind("always", "As far as the star can go", "星印はどこまで届くか")
def edge_of_hull(draw: Draw) -> Problem:
    names, u = draw.choice(NOUNS), [draw.integer(1, 3), draw.choice([-2, -1, 1, 2, 3])]
    values = [draw.vector(2, -2, 6) for _ in names]
    reach = [dot(u, value) for value in values]
    require(len(set(reach)) == 3)
    word, furthest = names[top(reach)], max(reach)
    corner = sum(max(u[i] * x for x in column(values, i)) for i in range(2))
    return Problem(
        Text(
            rf"You may choose any weights that are not negative and sum to 1. With $u = {vec(u)}$, "
            rf"how large can you make $u \cdot c$, where $c$ is the context vector?",
            rf"負でなく合計が1であれば、重みを自由に選べるとします。$u = {vec(u)}$のとき、"
            rf"文脈ベクトル$c$との内積$u \cdot c$は、最大でいくつになりますか。",
        ),
        [table([WORD, VALUE], names, values)],
        [
            whole(
                "reach",
                Text(r"Largest $u \cdot c$", r"$u \cdot c$の最大値"),
                furthest,
                {"corner-of-box": corner, "all-added": sum(reach)},
            )
        ],
        [
            Text(
                "See how far each value lies in the direction of $u$.",
                "各バリューが、$u$の向きにどこまで出ているかを調べます。",
            ),
            dot_products(names, u, values, (WORD, r"$u \cdot v$")),
            Text(
                rf"$u \cdot c$ is a weighted average of these numbers, so it cannot pass the "
                rf"largest, {n(furthest)}. It gets there when “{word.en}” has all the weight, at a "
                rf"corner of the hull.",
                rf"$u \cdot c$はこれらの重み付き平均なので、最大の{n(furthest)}を超えられません。"
                rf"この値になるのは、重みをすべて「{word.ja}」に置き、星印が凸包の頂点に来たときで"
                rf"す。",
            ),
        ],
    )


@kind("multi-head", "Join two heads", "2つのヘッドをまとめる")
def join_heads(draw: Draw) -> Problem:
    names = draw.sample(draw.choice(NOUNS), 2)
    weights = [draw.shares(2, 10) for _ in range(2)]
    values = [draw.sample(range(7), 2) for _ in range(2)]
    w_o = [draw.vector(2, -1, 3) for _ in range(2)]
    joined = list(map(dot, weights, values))
    heads = [Text(f"Head {i}", f"ヘッド{i}") for i in (1, 2)]
    return Problem(
        Text(
            f"Two heads look at the same words, and each value is a single number. Concatenate "
            f"their context vectors, and multiply on the right by $W_O = {matrix(w_o)}$. What is "
            f"the first "
            f"component of the output?",
            f"2つのヘッドが同じ語を見ていて、バリューはどれも1次元です。両方の文脈ベクトルを"
            f"連結し、$W_O = {matrix(w_o)}$を右から掛けます。出力の第1成分を求めてください。",
        ),
        [
            table([head, WEIGHT, VALUE], names, a, v)
            for head, a, v in zip(heads, weights, values, strict=True)
        ],
        [
            decimal(
                "output",
                Text("First component of the output", "出力の第1成分"),
                mix(joined, w_o)[0],
                {
                    "heads-averaged": mix([mean(joined)] * 2, w_o)[0],
                    "rows-for-columns": dot(joined, w_o[0]),
                },
            )
        ],
        [
            Text(
                "Each head mixes its own values by its own weights.",
                "各ヘッドは、自分のバリューを自分の重みで混ぜます。",
            ),
            *(line(f"c^{{({i + 1})}} = {dot_sum(weights[i], values[i])}") for i in range(2)),
            Text(
                f"Concatenated, they make {vec(joined)}. Take its dot product with the first "
                f"column of $W_O$.",
                f"連結すると{vec(joined)}です。これと$W_O$の第1列の内積を取ります。",
            ),
            line(dot_sum(joined, column(w_o, 0))),
        ],
    )
