"""Chapter 2: scores, weights and the mix."""

from attnbook.practice.answers import decimal
from attnbook.practice.draw import Draw, require
from attnbook.practice.kind import kind
from attnbook.practice.paper import (
    Rounding,
    Vector,
    column,
    divided,
    dot,
    printed,
    shares,
    softmax,
    weight,
)
from attnbook.practice.problem import Field, Problem, Table, Text
from attnbook.practice.slips import (
    KEYS_MIXED,
    NO_EXPONENTIAL,
    NO_ROOT,
    NOT_SCALED,
    PLAIN_MEAN,
    SCORES_AS_WEIGHTS,
)
from attnbook.practice.words import NOUNS
from attnbook.practice.writing import (
    KEY,
    VALUE,
    WORD,
    dot_sum,
    softmax_steps,
    table,
    vec,
    weight_sum,
)


def _dot_products(words: list[Text], query: Vector, keys: list[list[int]]) -> Table:
    return table([WORD, r"$q \cdot k$"], words, [f"${dot_sum(query, key)}$" for key in keys])


@kind("by-hand", "Score, softmax, mix", "スコア、softmax、混ぜる")
def attend_by_hand(draw: Draw) -> Problem:
    words, query = draw.choice(NOUNS), draw.vector(2, 1, 2)
    keys = [draw.vector(2, -1, 2) for _ in words]
    values = [draw.vector(2, 0, 4) for _ in words]
    scores = [dot(query, key) for key in keys]
    require(len(set(scores)) == 3 and min(scores) >= -1 and max(scores) <= 4)
    top = scores.index(max(scores))
    word, weights = words[top], softmax(scores, printed).weights

    def component(i: int, label: Text) -> Field:
        return decimal(
            f"c{i + 1}",
            label,
            lambda r: dot(softmax(scores, r).weights, column(values, i)),
            {
                KEYS_MIXED: lambda r: dot(softmax(scores, r).weights, column(keys, i)),
                SCORES_AS_WEIGHTS: dot(scores, column(values, i)),
                PLAIN_MEAN: sum(column(values, i)) / 3,
            },
        )

    return Problem(
        Text(
            f'The query of "it" is $q = {vec(query)}$. Without scaling, find the weight that it '
            f'gives "{word.en}", and its context vector $c$.',
            f"「それ」のクエリは$q = {vec(query)}$です。「{word.ja}」の重みと、文脈ベクトル$c$を"
            "求めてください。平方根での割り算は省きます。",
        ),
        [table([WORD, KEY, VALUE], words, keys, values)],
        [
            decimal(
                "weight",
                Text(f'Weight of "{word.en}"', f"「{word.ja}」の重み"),
                lambda r: weight(scores, top, r),
                {NO_EXPONENTIAL: lambda _: shares(scores)[top]},
            ),
            component(0, Text("First component of $c$", "$c$の第1成分")),
            component(1, Text("Second component of $c$", "$c$の第2成分")),
        ],
        [
            Text(
                "The scores are the dot products of the query with the keys.",
                "スコアは、クエリと各キーの内積です。",
            ),
            _dot_products(words, query, keys),
            *softmax_steps(words, scores),
            Text(
                f'So "{word.en}" gets ${weight_sum(scores, top)}$. Mix the values by these '
                f"weights, "
                f"one component at a time. The first is ${dot_sum(weights, column(values, 0))}$, "
                f"and the second is ${dot_sum(weights, column(values, 1))}$.",
                f"「{word.ja}」の重みは${weight_sum(scores, top)}$です。この表の重みで、バリューを"
                f"成分ごとに混ぜます。第1成分は${dot_sum(weights, column(values, 0))}$、"
                f"第2成分は${dot_sum(weights, column(values, 1))}$です。",
            ),
        ],
    )


@kind("scaling", "Divide by the square root", "平方根で割る")
def scaled_weight(draw: Draw) -> Problem:
    words, root = draw.choice(NOUNS), draw.choice([2, 4, 8, 10])
    dots = draw.sample(range(-root, 3 * root + 1), 3)
    require(max(dots) <= 9 or root > 2)
    asked = draw.integer(0, 2)
    word, scores = words[asked], divided(dots, root)

    def divided_by(divisor: int, r: Rounding) -> float:
        return weight(divided(dots, divisor, r), asked, r)

    require(divided_by(root, printed) > 0.1)
    return Problem(
        Text(
            f'Queries and keys have {root**2} components. The query of "it" has these dot products '
            f'with the keys. What weight does scaled dot-product attention give "{word.en}"?',
            f"クエリとキーは{root**2}次元で、「それ」のクエリと各キーの内積は表のとおりです。"
            f"スケール化内積注意では、「{word.ja}」の重みはいくつになりますか。",
        ),
        [table([WORD, r"$q \cdot k$"], words, dots)],
        [
            decimal(
                "weight",
                Text(f'Weight of "{word.en}"', f"「{word.ja}」の重み"),
                lambda r: divided_by(root, r),
                {
                    NOT_SCALED: lambda r: divided_by(1, r),
                    NO_ROOT: lambda r: divided_by(root**2, r),
                    NO_EXPONENTIAL: lambda _: shares(dots)[asked],
                },
            )
        ],
        [
            Text(
                rf"Dividing the dot products by $\sqrt{{{root**2}}} = {root}$ gives the scores.",
                rf"内積を$\sqrt{{{root**2}}} = {root}$で割った値がスコアです。",
            ),
            *softmax_steps(words, scores),
            Text(
                f'So "{word.en}" gets ${weight_sum(scores, asked)}$.',
                f"「{word.ja}」の重みは${weight_sum(scores, asked)}$です。",
            ),
        ],
    )
