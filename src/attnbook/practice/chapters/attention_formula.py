"""Chapter 2: scores, weights and the mix."""

from attnbook.practice.answers import decimal, whole
from attnbook.practice.draw import Draw, require
from attnbook.practice.kind import kind
from attnbook.practice.paper import (
    column,
    divided,
    dot,
    exact,
    mean,
    mix,
    printed,
    shares,
    softmax,
    top,
    weight,
)
from attnbook.practice.problem import Field, Problem, Text
from attnbook.practice.words import NOUNS
from attnbook.practice.writing import (
    KEY,
    QUERY,
    VALUE,
    WORD,
    component_of,
    dot_products,
    dot_sum,
    line,
    mix_steps,
    share_step,
    softmax_steps,
    table,
    vec,
    weight_of,
)


@kind("by-hand", "Score, softmax, mix", "スコアから文脈ベクトルまで")
def attend_by_hand(draw: Draw) -> Problem:
    names, query = draw.choice(NOUNS), draw.vector(2, 1, 2)
    keys = [draw.vector(2, -1, 2) for _ in names]
    values = [draw.vector(2, 0, 4) for _ in names]
    scores = [dot(query, key) for key in keys]
    require(len(set(scores)) == 3 and min(scores) >= -1 and max(scores) <= 4)
    best = top(scores)
    word = names[best]

    def component(i: int) -> Field:
        return decimal(
            f"c{i + 1}",
            component_of("c", i),
            lambda r: mix(softmax(scores, r).weights, values)[i],
            {
                "keys-mixed": lambda r: mix(softmax(scores, r).weights, keys)[i],
                "no-exponential": lambda r: mix(shares(scores, r), values)[i],
                "scores-as-weights": mix(scores, values)[i],
                "plain-mean": mean(column(values, i)),
            },
        )

    return Problem(
        Text(
            f"The query of “it” is $q = {vec(query)}$. Without scaling, find the weight that it "
            f"gives “{word.en}”, and its context vector $c$.",
            f"「それ」のクエリは$q = {vec(query)}$です。「{word.ja}」の重みと、文脈ベクトル$c$を"
            f"求めてください。平方根での割り算は省きます。",
        ),
        [table([WORD, KEY, VALUE], names, keys, values)],
        [
            decimal(
                "weight",
                weight_of(word),
                lambda r: weight(scores, best, r),
                {"no-exponential": lambda _: shares(scores)[best]},
            ),
            component(0),
            component(1),
        ],
        [
            Text(
                "The scores are the dot products of the query with the keys.",
                "スコアは、クエリと各キーの内積です。",
            ),
            dot_products(names, query, keys),
            *softmax_steps(names, scores),
            share_step(word, scores, best),
            *mix_steps(softmax(scores, printed).weights, values),
        ],
    )


@kind("scaling", "Divide by the square root", "平方根で割る")
def scaled_weight(draw: Draw) -> Problem:
    names, root, asked = draw.choice(NOUNS), draw.choice([4, 8, 10]), draw.integer(0, 2)
    dots = draw.sample(range(-root, 3 * root + 1), 3)
    word, scores = names[asked], divided(dots, root)
    return Problem(
        Text(
            f"Queries and keys have {root**2} components, and the query of “it” has these dot "
            f"products with the keys. What weight does scaled dot-product attention give "
            f"“{word.en}”?",
            f"クエリとキーは{root**2}次元で、「それ」のクエリと各キーの内積は表のとおりです。"
            f"スケール化内積注意では、「{word.ja}」の重みはいくつになりますか。",
        ),
        [table([WORD, r"$q \cdot k$"], names, dots)],
        [
            decimal(
                "weight",
                weight_of(word),
                lambda r: weight(r(scores), asked, r),
                {
                    "not-scaled": weight(dots, asked, exact),
                    "no-root": lambda r: weight(divided(dots, root**2, r), asked, r),
                    "no-exponential": lambda _: shares(dots)[asked],
                },
            )
        ],
        [
            Text(
                rf"The scores are the dot products divided by $\sqrt{{d_k}}$, which is {root}.",
                rf"$\sqrt{{d_k}}$は{root}なので、内積を{root}で割った値がスコアです。",
            ),
            *softmax_steps(names, scores),
            share_step(word, scores, asked),
        ],
    )


@kind("formula", "One cell of the matrix", "行列の1マスを求める")
def weight_matrix(draw: Draw) -> Problem:
    names, (row, asked) = draw.choice(NOUNS), draw.sample(range(3), 2)
    queries, keys = ([draw.vector(4, 0, 2) for _ in names] for _ in range(2))
    dots = [[dot(query, key) for key in keys] for query in queries]
    require(len(set(dots[row])) == 3 and max(dots[row]) <= 8)
    asker, word, scores = names[row], names[asked], divided(dots[row], 2)
    return Problem(
        Text(
            f"These are the rows of $Q$ and $K$. In scaled dot-product attention, what weight does "
            f"“{asker.en}” give “{word.en}”?",
            f"表は、$Q$と$K$の各行です。スケール化内積注意で、「{asker.ja}」が「{word.ja}」に"
            f"付ける重みを求めてください。",
        ),
        [table([WORD, QUERY, KEY], names, queries, keys)],
        [
            decimal(
                "weight",
                weight_of(word),
                lambda r: weight(scores, asked, r),
                {
                    "not-scaled": lambda r: weight(dots[row], asked, r),
                    "no-root": lambda r: weight(divided(dots[row], 4), asked, r),
                    "down-the-column": lambda r: weight(divided(column(dots, asked), 2), row, r),
                    "roles-swapped": lambda r: weight(divided(column(dots, row), 2), asked, r),
                },
            )
        ],
        [
            Text(
                f"Softmax works on each row separately, so only the row of “{asker.en}” is needed. "
                f"It holds the dot products of that query, {vec(queries[row])}, with all the keys.",
                f"softmaxは行ごとに適用するので、必要なのは「{asker.ja}」の行だけです。その"
                f"クエリ{vec(queries[row])}と、各キーの内積を求めます。",
            ),
            table([WORD, KEY, r"$q \cdot k$"], names, keys, dots[row]),
            Text(
                r"A key has 4 components, so the scores are these divided by $\sqrt{4}$, which is "
                r"2.",
                r"キーは4次元なので、内積を$\sqrt{4}$、つまり2で割った値がスコアです。",
            ),
            *softmax_steps(names, scores),
            share_step(word, scores, asked),
        ],
    )


@kind("formula", "Follow the shapes", "行列の形を追う")
def matrix_shapes(draw: Draw) -> Problem:
    asking, answering = draw.sample(range(3, 21), 2)
    d_k, d_v = draw.sample([16, 32, 48, 64, 128], 2)
    return Problem(
        Text(
            f"There are {asking} queries, and {answering} words with a key and a value. A query or "
            f"a key has {d_k} components, and a value has {d_v}. How many numbers are in the "
            f"matrix of weights, and how many in the output of attention?",
            f"クエリが{asking}本、キーとバリューが{answering}本ずつあります。クエリとキーは"
            f"{d_k}次元、バリューは{d_v}次元です。重みの行列とAttentionの出力には、それぞれ何個の"
            f"数が並びますか。",
        ),
        [],
        [
            whole(
                "weights",
                Text("Numbers in the weights", "重みの行列の要素数"),
                asking * answering,
                {"size-of-key": asking * d_k, "row-for-each-key": answering**2},
                "個",
            ),
            whole(
                "output",
                Text("Numbers in the output", "出力の要素数"),
                asking * d_v,
                {"size-of-key": asking * d_k, "row-for-each-key": answering * d_v},
                "個",
            ),
        ],
        [
            Text(
                r"$QK^\top$ has a row for each query and a column for each key. Scaling and "
                r"softmax keep that shape.",
                r"$QK^\top$は、クエリごとに1行、キーごとに1列の行列です。平方根で割っても、"
                r"softmaxに通しても、形は変わりません。",
            ),
            line(dot_sum([asking], [answering])),
            Text(
                "Multiplying by $V$ turns each row into one context vector, the size of a value.",
                "$V$を掛けると、各行がバリューと同じ次元数の文脈ベクトルになります。",
            ),
            line(dot_sum([asking], [d_v])),
        ],
    )
