"""Chapter 6: what a block does around attention."""

import math

from attnbook.practice.answers import decimal, whole
from attnbook.practice.draw import Draw, require
from attnbook.practice.kind import kind
from attnbook.practice.paper import (
    Vector,
    column,
    dot,
    mean,
    mix,
    noted,
    printed,
    weight,
)
from attnbook.practice.problem import Field, Problem, Text
from attnbook.practice.words import NOUNS, SENTENCES
from attnbook.practice.writing import (
    SCORE,
    TOKEN,
    WEIGHT,
    comes_to,
    component_of,
    dot_sum,
    line,
    matrix,
    n,
    quotient,
    share_step,
    softmax_steps,
    table,
    vec,
    weight_of,
)


@kind("positions", "Add the position", "位置を足す")
def add_position(draw: Draw) -> Problem:
    word, x = draw.choice(draw.choice(NOUNS)), draw.vector(2, -4, 4)
    place, speed = draw.integer(2, 9), draw.integer(2, 10) / 10
    angle = speed * (place - 1)

    def component(i: int) -> Field:
        wave, other = (math.sin, math.cos)[i], (math.cos, math.sin)[i]
        slips = {
            "counted-from-one": x[i] + wave(speed * place),
            "degrees": x[i] + wave(math.radians(angle)),
            "sine-for-cosine": x[i] + other(angle),
        }
        return decimal(f"x{i + 1}", component_of("x + p_t", i), x[i] + wave(angle), slips)

    return Problem(
        Text(
            rf"“{word.en.capitalize()}” has the embedding $x = {vec(x)}$, and is token number "
            rf"{place} of its sentence. The first token has the position $t = 0$. Add the "
            rf"positional encoding $p_t = (\sin \omega t, \cos \omega t)$, with "
            rf"$\omega = {n(speed)}$ in radians.",
            rf"文の{place}番目のトークンは「{word.ja}」で、埋め込みは$x = {vec(x)}$です。先頭の"
            rf"位置を$t = 0$として、位置エンコーディング$p_t = (\sin \omega t, \cos \omega t)$を"
            rf"足してください。$\omega = {n(speed)}$ラジアンとします。",
        ),
        [],
        [component(0), component(1)],
        [
            Text(
                rf"Its position is $t = {place - 1}$, so the hand has turned by "
                rf"${dot_sum([speed], [place - 1])}$ in radians. Add the tip of the hand to the "
                rf"embedding.",
                rf"位置は$t = {place - 1}$なので、針の角度は"
                rf"${dot_sum([speed], [place - 1])}$ラジアンです。針の先の座標を、埋め込みに"
                rf"足します。",
            ),
            line(rf"{n(x[0])} + \sin {n(angle)} {comes_to(x[0] + math.sin(angle))}"),
            line(rf"{n(x[1])} + \cos {n(angle)} {comes_to(x[1] + math.cos(angle))}"),
        ],
    )


@kind("masks", "Under the causal mask", "因果マスクをかける")
def causal_weight(draw: Draw) -> Problem:
    tokens, row = draw.choice(SENTENCES), draw.integer(1, 2)
    scores = [[x / 2 for x in draw.sample(range(-2, 7), 4)] for _ in tokens]
    asked, seen = draw.integer(0, row - 1), scores[row][: row + 1]
    asker, word = tokens[row], tokens[asked]
    return Problem(
        Text(
            f"Each row holds the scores that one token gives, already scaled. With a causal mask, "
            f"what weight does “{asker.en}” give “{word.en}”?",
            f"表の各行は、そのトークンが付けたスコアで、平方根での割り算は済んでいます。"
            f"因果マスクをかけると、「{asker.ja}」が「{word.ja}」に付ける重みはいくつになりますか。"
            f"",
        ),
        [table([TOKEN, *tokens], tokens, *([n(row[i], 1) for row in scores] for i in range(4)))],
        [
            decimal(
                "weight",
                weight_of(word),
                lambda r: weight(seen, asked, r),
                {
                    "not-masked": lambda r: weight(scores[row], asked, r),
                    "masked-with-zero": lambda r: weight([*seen, 0, 0][:4], asked, r),
                    "self-hidden": lambda r: weight(seen[:-1], asked, r),
                    "down-the-column": lambda r: weight(
                        column(scores, asked)[asked:], row - asked, r
                    ),
                },
            )
        ],
        [
            Text(
                rf"Take the row of “{asker.en}”. It sees itself and what came before. Later scores "
                rf"become $-\infty$ and add nothing to the total, so these are left.",
                rf"「{asker.ja}」の行を使います。見えるのは、自分と、自分より前のトークンです。"
                rf"後ろのスコアは$-\infty$になって合計に入らないので、残りだけで計算します。",
            ),
            *softmax_steps(tokens[: row + 1], seen, (TOKEN, SCORE, WEIGHT)),
            share_step(word, seen, asked),
        ],
    )


@kind("layer-norm", "Add and normalize", "足して正規化する")
def add_and_normalize(draw: Draw) -> Problem:
    x, change = draw.vector(4, 0, 7), draw.vector(4, -2, 3)
    z = [a + b for a, b in zip(x, change, strict=True)]
    require(sum(z) % 4 == 0)

    def centred(vector: Vector) -> list[float]:
        return [a - mean(vector) for a in vector]

    def deviation(vector: Vector, count: int = 4) -> float:
        return math.sqrt(dot(centred(vector), centred(vector)) / count)

    offsets, sigma = centred(z), deviation(z)
    squares = " + ".join(n(a * a) for a in offsets)
    return Problem(
        Text(
            rf"A token arrives as $x = {vec(x)}$, and attention outputs ${vec(change)}$. Apply the "
            rf"residual connection and then layer normalization, with $\gamma = 1$ and "
            rf"$\beta = 0$. Find the standard deviation $\sigma$ that it divides by, and the first "
            rf"component of the result $x'$.",
            rf"トークンのベクトルは$x = {vec(x)}$、Attentionの出力は${vec(change)}$です。残差接続の"
            rf"後に、$\gamma = 1$、$\beta = 0$の層正規化を行います。そこで使う標準偏差$\sigma$と、"
            rf"結果$x'$の第1成分を求めてください。",
        ),
        [],
        [
            decimal(
                "sigma",
                Text(r"Standard deviation $\sigma$", r"標準偏差$\sigma$"),
                lambda r: noted(sigma, r),
                {
                    "no-residual": deviation(change),
                    "sample-deviation": deviation(z, 3),
                    "root-forgotten": sigma**2,
                },
            ),
            decimal(
                "x1",
                component_of("x'"),
                lambda r: offsets[0] / noted(sigma, r),
                {
                    "no-residual": lambda r: centred(change)[0] / noted(deviation(change), r),
                    "sample-deviation": lambda r: offsets[0] / noted(deviation(z, 3), r),
                    "root-forgotten": lambda r: offsets[0] / noted(sigma**2, r),
                    "mean-kept": lambda r: z[0] / noted(sigma, r),
                },
            ),
        ],
        [
            Text(
                rf"The sum is $z = {vec(z)}$. Its mean is $\mu = {n(mean(z))}$, and it lies "
                rf"${vec(offsets)}$ from that. Average the squares, and take the square root.",
                rf"足すと$z = {vec(z)}$です。平均は$\mu = {n(mean(z))}$で、平均との差は"
                rf"${vec(offsets)}$になります。差の2乗を平均し、平方根を取ります。",
            ),
            line(rf"\sigma = \sqrt{{({squares}) \div 4}} {comes_to(sigma, 3)}"),
            Text(
                r"Divide the first component of $z - \mu$ by it.",
                r"この値で、$z - \mu$の第1成分を割ります。",
            ),
            line(quotient(offsets[0], noted(sigma, printed))),
        ],
    )


@kind("feed-forward", "Through the feed-forward layer", "フィードフォワード層に通す")
def feed_forward(draw: Draw) -> Problem:
    x, bias = draw.vector(2, 1, 3), draw.vector(3, -4, 2)
    w_1, w_2 = [draw.vector(3, -2, 2) for _ in x], [draw.vector(2, -2, 3) for _ in bias]
    product = mix(x, w_1)
    wide = [a + b for a, b in zip(product, bias, strict=True)]
    active, unbiased = ([max(a, 0) for a in vector] for vector in (wide, product))
    require(sum(a > 0 for a in wide) == 2)
    slips = {"no-activation": mix(wide, w_2)[0], "no-bias": mix(unbiased, w_2)[0]}
    return Problem(
        Text(
            f"A feed-forward layer has $W_1 = {matrix(w_1)}$, $b_1 = {vec(bias)}$, "
            f"$W_2 = {matrix(w_2)}$ and no second bias. In place of GELU it uses ReLU, which turns "
            f"negative numbers into 0. Find the first component of its output for $x' = {vec(x)}$.",
            f"フィードフォワード層のパラメーターは$W_1 = {matrix(w_1)}$、$b_1 = {vec(bias)}$、"
            f"$W_2 = {matrix(w_2)}$で、後段のバイアスはありません。GELUの代わりに、負の数を0に"
            f"するReLUを使います。$x' = {vec(x)}$に対する出力の第1成分を求めてください。",
        ),
        [],
        [
            whole(
                "output",
                Text("First component of the output", "出力の第1成分"),
                mix(active, w_2)[0],
                slips,
            )
        ],
        [
            Text(
                "Widen the vector by its dot products with the columns of $W_1$. Add the bias, and "
                "then apply ReLU.",
                "$W_1$の各列との内積を取って、ベクトルを広げます。バイアスを足してから、ReLUに"
                "通します。",
            ),
            table(
                [Text("Step", "段階"), Text("Wide vector", "広げたベクトル")],
                ["$x'W_1$", "$x'W_1 + b_1$", "ReLU"],
                [product, wide, active],
            ),
            Text(
                "Take the dot product of the result with the first column of $W_2$.",
                "その結果と、$W_2$の第1列の内積を取ります。",
            ),
            line(dot_sum(active, column(w_2, 0))),
        ],
    )
