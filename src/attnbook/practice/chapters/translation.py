"""Chapter 5: a decoder that looks back, and the arithmetic of its test."""

import math

from attnbook.practice.answers import decimal, whole
from attnbook.practice.draw import Draw, require
from attnbook.practice.kind import kind
from attnbook.practice.paper import (
    divided,
    dot,
    mix,
    noted,
    printed,
    softmax,
)
from attnbook.practice.problem import Problem, Text
from attnbook.practice.writing import (
    EMBEDDING,
    PROBABILITY,
    WORD,
    comes_to,
    component_of,
    dot_products,
    dot_sum,
    line,
    mix_steps,
    n,
    softmax_steps,
    table,
    vec,
)

SOURCES = [["dog", "chased", "cat"], ["fox", "saw", "bird"], ["bear", "found", "horse"]]


@kind("models", "One step of the decoder", "デコーダーの1ステップ")
def decoder_step(draw: Draw) -> Problem:
    source, query, heat = draw.choice(SOURCES), draw.vector(2, 1, 3), draw.choice([2, 2.5, 4])
    states = [draw.vector(2, -1, 3) for _ in source]
    embeddings = [draw.vector(2, 0, 5) for _ in source]
    dots = [dot(query, state) for state in states]
    scores = divided(dots, heat)
    require(len(set(dots)) == 3 and max(scores) - min(scores) <= 3)
    return Problem(
        Text(
            f"As in this chapter, a translator uses its encoder’s states as keys and the words’ "
            f"embeddings as values. Its decoder’s state is $q = {vec(query)}$, and the temperature "
            f"is $T = {heat}$. Find the first component of the context vector $c$.",
            f"この章の翻訳モデルと同じく、エンコーダーの隠れ状態をキー、埋め込みを"
            f"バリューとします。デコーダーの隠れ状態は$q = {vec(query)}$、温度は$T = {heat}$です。"
            f"文脈ベクトル$c$の第1成分を求めてください。",
        ),
        [
            table(
                [WORD, Text("Encoder’s state", "エンコーダーの隠れ状態"), EMBEDDING],
                source,
                states,
                embeddings,
            )
        ],
        [
            decimal(
                "c1",
                component_of("c"),
                lambda r: mix(softmax(scores, r).weights, embeddings)[0],
                {
                    "keys-mixed": lambda r: mix(softmax(scores, r).weights, states)[0],
                    "no-temperature": lambda r: mix(softmax(dots, r).weights, embeddings)[0],
                    "last-state": states[-1][0],
                },
            )
        ],
        [
            Text(
                "Match the decoder’s state, which is the query, with each of the encoder’s states "
                "$h$.",
                "デコーダーの隠れ状態をクエリとして、エンコーダーの各隠れ状態$h$と照合します。",
            ),
            dot_products(source, query, states, (WORD, r"$q \cdot h$")),
            Text(f"Dividing by {heat} gives the scores.", f"これを{heat}で割った値がスコアです。"),
            *softmax_steps(source, scores),
            *mix_steps(softmax(scores, printed).weights, embeddings, 1),
        ],
    )


@kind("grammar", "Every token must be right", "1トークンも間違えられない")
def exact_match(draw: Draw) -> Problem:
    percent, clauses, size = draw.integer(920, 995) / 10, draw.integer(2, 6), draw.integer(4, 10)
    p, tokens = percent / 100, clauses * size
    return Problem(
        Text(
            f"A translator gets each token right {n(percent)}% of the time, independently. A "
            f"sentence has {clauses} clauses of {size} tokens each. What is the probability that "
            f"the whole sentence is exactly right?",
            f"各トークンを、独立に{n(percent)}%の確率で正しく書くモデルがあります。文には節が"
            f"{clauses}個あり、どの節も{size}トークンです。文全体が完全に正しくなる確率を"
            f"求めてください。",
        ),
        [],
        [
            decimal(
                "exact",
                PROBABILITY,
                p**tokens,
                {"chances-added": 1 - tokens * (1 - p), "one-clause": p**size},
            )
        ],
        [
            Text(
                rf"All ${clauses} \times {size} = {tokens}$ tokens must be right, so multiply that "
                rf"many chances together.",
                rf"${clauses} \times {size} = {tokens}$個のトークンがすべて正しい必要があるので、"
                rf"その個数だけ確率を掛け合わせます。",
            ),
            line(f"{n(p)}^{{{tokens}}} {comes_to(p**tokens)}"),
            Text(
                "So exact match falls with length, even when there is no bottleneck.",
                "ボトルネックがなくても、文が長いだけで完全一致の割合は下がります。",
            ),
        ],
    )


@kind("grammar", "What the vector must hold", "ベクトルに詰める情報の量")
def bits_of_sentence(draw: Draw) -> Problem:
    nouns, verbs, adjectives = draw.integer(4, 15), *draw.sample(range(3, 13), 2)
    clauses, choices = draw.integer(2, 6), [nouns, nouns - 1, verbs, adjectives]
    count = math.prod(choices)
    bits = noted(math.log2(count), printed)
    return Problem(
        Text(
            rf"A clause has a subject, a verb, an adjective and an object. There are {nouns} "
            rf"nouns, {verbs} verbs and {adjectives} adjectives, and the subject and the object "
            rf"must differ. How many clauses are possible? Choosing one of $n$ things takes "
            rf"$\log_2 n$ bits, not rounded up. How many bits specify a sentence of {clauses} "
            rf"clauses?",
            rf"節は、主語、動詞、形容詞、目的語でできています。名詞は{nouns}個、動詞は{verbs}個、"
            rf"形容詞は{adjectives}個あり、主語と目的語には別の名詞を使います。節は"
            rf"何通りありますか。また、$n$通りの区別には$\log_2 n$ビットが必要です。節を"
            rf"{clauses}個並べた文のビット数を、切り上げずに求めてください。",
        ),
        [],
        [
            whole(
                "clauses",
                Text("Possible clauses", "節の数（何通り）"),
                count,
                {"same-noun-twice": nouns**2 * verbs * adjectives, "choices-added": sum(choices)},
                "通り clauses",
            ),
            decimal(
                "bits",
                Text("Bits in the sentence", "文のビット数"),
                lambda r: clauses * noted(math.log2(count), r),
                {"one-clause": bits, "not-bits": lambda r: clauses * noted(math.log(count), r)},
                "ビット bits",
            ),
        ],
        [
            Text(
                "Choose the subject, then another noun as the object, then the verb and the "
                "adjective.",
                "主語、それとは別の目的語、動詞、形容詞の順に選びます。",
            ),
            line(r" \times ".join(map(n, choices)) + f" = {n(count)}"),
            Text(
                "Find the bits of one clause. Each further clause adds as many again.",
                "節1つのビット数を求め、節の数を掛けます。",
            ),
            line(rf"\ln {n(count)} \div \ln 2 {comes_to(math.log2(count), 3)}"),
            line(dot_sum([clauses], [bits])),
        ],
    )
