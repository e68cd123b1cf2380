"""Chapter 4: projections, the loss, and one step of training."""

import math

from attnbook.practice.answers import decimal, whole
from attnbook.practice.draw import Draw, require
from attnbook.practice.kind import kind
from attnbook.practice.paper import (
    Rounding,
    column,
    dot,
    minus,
    mix,
    printed,
    softmax,
    top,
    weight,
)
from attnbook.practice.problem import Problem, Text
from attnbook.practice.words import NOUNS, OPENINGS
from attnbook.practice.writing import (
    EMBEDDING,
    KEY,
    LOGIT,
    PROBABILITY,
    SCORE,
    VALUE,
    WEIGHT,
    WORD,
    comes_to,
    dot_sum,
    line,
    matrix,
    mix_steps,
    n,
    softmax_steps,
    table,
    term,
    vec,
)


@kind("projections", "Project, then score", "射影してスコアを付ける")
def project_and_score(draw: Draw) -> Problem:
    asker, word = names = draw.sample(draw.choice(NOUNS), 2)
    x, y, *rows = (draw.vector(2, -1, 3) for _ in range(6))
    w_q, w_k = rows[:2], rows[2:]
    query, key = mix(x, w_q), mix(y, w_k)
    slips = {
        "roles-swapped": dot(mix(y, w_q), mix(x, w_k)),
        "rows-for-columns": dot([dot(x, row) for row in w_q], [dot(y, row) for row in w_k]),
        "not-projected": dot(x, y),
    }
    return Problem(
        Text(
            f"Let $W_Q = {matrix(w_q)}$ and $W_K = {matrix(w_k)}$. Without scaling, what score "
            f"does “{asker.en}” give “{word.en}”?",
            f"$W_Q = {matrix(w_q)}$、$W_K = {matrix(w_k)}$とします。"
            f"「{asker.ja}」から「{word.ja}」へのスコアを求めてください。平方根での割り算は"
            f"省きます。",
        ),
        [table([WORD, EMBEDDING], names, [x, y])],
        [whole("score", SCORE, dot(query, key), slips)],
        [
            Text(
                f"“{asker.en.capitalize()}” asks, so it needs a query: the dot products of its "
                f"embedding with the columns of $W_Q$.",
                f"問い合わせる「{asker.ja}」からは、クエリを作ります。埋め込みと$W_Q$の各列の内積で"
                f"す。",
            ),
            line(f"{vec(x)} {matrix(w_q)} = {vec(query)}"),
            Text(
                f"“{word.en.capitalize()}” answers, so it needs a key, from $W_K$.",
                f"答える側の「{word.ja}」からは、$W_K$でキーを作ります。",
            ),
            line(f"{vec(y)} {matrix(w_k)} = {vec(key)}"),
            Text("The score is their dot product.", "この2本の内積がスコアです。"),
            line(dot_sum(query, key)),
        ],
    )


@kind("task", "From logits to the loss", "ロジットから損失へ")
def loss_of_answer(draw: Draw) -> Problem:
    names, logits, true = draw.choice(OPENINGS)[1][:4], draw.tenths(4, -1, 3), draw.integer(0, 3)
    word, p = names[true], softmax(logits, printed).weights[true]
    require(p > 0.1)

    def loss(index: int, r: Rounding) -> float:
        return -math.log(softmax(logits, r).weights[index])

    return Problem(
        Text(
            f"A model gives four nouns these logits, and the right answer is “{word.en}”. What is "
            f"the loss?",
            f"モデルが4つの名詞に表のロジットを付けました。正解は「{word.ja}」です。損失を"
            f"求めてください。",
        ),
        [table([WORD, LOGIT], names, logits)],
        [
            decimal(
                "loss",
                Text("Loss", "損失"),
                lambda r: loss(true, r),
                {
                    "likeliest-for-true": lambda r: loss(top(logits), r),
                    "common-logarithm": lambda r: loss(true, r) / math.log(10),
                    "negative-loss": lambda r: -loss(true, r),
                    "no-logarithm": lambda r: weight(logits, true, r),
                },
            )
        ],
        [
            Text("Turn the logits into probabilities.", "ロジットを確率に変えます。"),
            *softmax_steps(names, logits, (WORD, LOGIT, PROBABILITY)),
            Text(
                f"The loss depends only on the probability of the right answer, “{word.en}”.",
                f"損失に使うのは、正解の「{word.ja}」の確率だけです。",
            ),
            line(rf"L = -\ln {n(p, 3)} {comes_to(-math.log(p))}"),
        ],
    )


@kind("gradient", "The push on a score", "スコアを押す力")
def push_on_score(draw: Draw) -> Problem:
    names, weights, asked = draw.choice(NOUNS), draw.shares(3, 10), draw.integer(0, 2)
    values, g = [draw.vector(2, 0, 5) for _ in names], draw.vector(2, -2, 2)
    word, a, value, star = names[asked], weights[asked], values[asked], mix(weights, values)
    toward = minus(value, star)
    helps = dot(g, toward)
    way = Text("up", "押し上げ") if helps > 0 else Text("down", "押し下げ")
    return Problem(
        Text(
            f"The loss falls fastest if the context vector $c$ moves along $g = {vec(g)}$. How "
            f"much would it help to move $c$ toward the value of “{word.en}”? Find that help, and "
            f"the push on the word’s score.",
            f"文脈ベクトル$c$を$g = {vec(g)}$の向きに動かすと、損失が最も速く減るとします。$c$を"
            f"「{word.ja}」のバリューへ寄せる効果と、そのスコアを押す力を求めてください。",
        ),
        [table([WORD, WEIGHT, VALUE], names, weights, values)],
        [
            decimal(
                "help",
                Text("Its help", "効果"),
                helps,
                {"star-not-subtracted": dot(g, value), "sign-reversed": -helps},
            ),
            decimal(
                "push",
                Text("The push on its score", "スコアを押す力"),
                a * helps,
                {
                    "star-not-subtracted": a * dot(g, value),
                    "sign-reversed": -a * helps,
                    "weight-left-out": helps,
                },
            ),
        ],
        [
            *mix_steps(weights, values),
            Text(
                f"So $c = {vec(star)}$. A higher score would move it along "
                f"$v - c = {vec(toward)}$. The help is the dot product of that with $g$.",
                f"つまり$c = {vec(star)}$です。スコアを上げると、$c$は$v - c = {vec(toward)}$の"
                f"向きに動きます。これと$g$の内積が効果です。",
            ),
            line(dot_sum(g, toward)),
            Text(
                f"The push is the weight times the help, so training pushes this score {way.en}.",
                f"効果に重みを掛けると、押す力になります。学習は、このスコアを{way.ja}ます。",
            ),
            line(dot_sum([a], [helps])),
        ],
    )


@kind("update", "One step for the matrix", "行列を1ステップ更新する")
def update_matrix(draw: Draw) -> Problem:
    names, pushes = draw.choice(NOUNS), draw.tenths(2, -0.6, 0.6)
    pushes.append(-sum(pushes))  # they always sum to zero
    require(len({0, *printed(pushes)}) == 4)
    keys, values = ([draw.vector(2, 0, 4) for _ in names] for _ in range(2))
    x, rate, old = (
        draw.sample(range(1, 4), 2),
        draw.choice([0.1, 0.2, 0.4]),
        draw.tenths(1, -1, 1)[0],
    )
    push = mix(pushes, keys)[0]
    change = rate * x[1] * push
    return Problem(
        Text(
            f"The embedding of “it” is $x = {vec(x)}$, and its scores get these pushes. There is "
            f"no scaling. The entry of $W_Q$ in the second row and first column is {n(old)}. What "
            f"is it after one step, with a learning rate of {rate}?",
            f"「それ」の埋め込みは$x = {vec(x)}$で、各スコアを押す力は表のとおりです。平方根での"
            f"割り算は省きます。$W_Q$の第2行第1列の成分は、いま{n(old)}です。学習率{rate}で"
            f"1ステップ進めると、いくつになりますか。",
        ),
        [table([WORD, Text("Push", "押す力"), KEY, VALUE], names, pushes, keys, values)],
        [
            decimal(
                "entry",
                Text("The new entry", "更新後の成分"),
                old + change,
                {
                    "values-for-keys": old + rate * x[1] * mix(pushes, values)[0],
                    "no-learning-rate": old + x[1] * push,
                    "push-subtracted": old - change,
                    "wrong-row": old + rate * x[0] * push,
                },
            )
        ],
        [
            Text(
                "The push on the query is the sum of the keys, each times its push. The first "
                "column of $W_Q$ needs only its first component.",
                "押す力を係数にしてキーを足すと、クエリを押す力になります。$W_Q$の第1列に届くのは、"
                "その第1成分です。",
            ),
            line(dot_sum(pushes, column(keys, 0))),
            Text(
                "The second row receives that times the second component of $x$. Multiply by the "
                "learning rate, and add it to the old entry.",
                "第2行には、これに$x$の第2成分を掛けた分が届きます。学習率を掛けて、元の値に"
                "足します。",
            ),
            line(rf"{n(old)} + {rate} \times {x[1]} \times {term(push)} {comes_to(old + change)}"),
        ],
    )
