"""Chapter 8: choosing a token, and the loop."""

from itertools import accumulate

from attnbook.practice.answers import decimal, whole
from attnbook.practice.draw import Draw, require
from attnbook.practice.kind import kind
from attnbook.practice.paper import (
    divided,
    dot,
    exact,
    mix,
    printed,
    shares,
    top,
    weight,
)
from attnbook.practice.problem import Problem, Text
from attnbook.practice.words import NOUNS, OPENINGS
from attnbook.practice.writing import (
    EMBEDDING,
    LOGIT,
    PROBABILITY,
    TOKEN,
    VALUE,
    WEIGHT,
    WORD,
    component_of,
    dot_products,
    line,
    mix_steps,
    n,
    probability_of,
    quotient,
    share_step,
    softmax_steps,
    table,
    vec,
)


@kind("last-vector", "From the last vector to a probability", "最後のベクトルから確率へ")
def token_probability(draw: Draw) -> Problem:
    opening, vocabulary = draw.choice(OPENINGS)
    tokens, h, heat = vocabulary[:4], draw.vector(2, 1, 3), draw.choice([0.5, 2, 2.5, 4])
    embeddings, asked = [draw.vector(2, -2, 2) for _ in tokens], draw.integer(0, 3)
    logits = [dot(h, embedding) for embedding in embeddings]
    word, scores = tokens[asked], divided(logits, heat)
    require(len(set(logits)) == 4 and min(scores) >= -3 and max(scores) <= 4)
    return Problem(
        Text(
            f"After “{opening.en}”, the last token’s normalized vector is $h = {vec(h)}$. The "
            f"table is the whole vocabulary. At the temperature $T = {heat}$, what is the "
            f"probability of drawing “{word.en}”?",
            f"「{opening.ja}」まで読んだところで、最後のトークンの正規化済みのベクトルは"
            f"$h = {vec(h)}$です。語彙は表のトークンだけとします。温度$T = {heat}$で"
            f"サンプリングするとき、「{word.ja}」が選ばれる確率を求めてください。",
        ),
        [table([TOKEN, EMBEDDING], tokens, embeddings)],
        [
            decimal(
                "probability",
                probability_of(word),
                lambda r: weight(scores, asked, r),
                {
                    "no-temperature": lambda r: weight(logits, asked, r),
                    "times-temperature": weight([s * heat for s in logits], asked, exact),
                    "no-exponential": lambda _: shares(logits)[asked],
                },
            )
        ],
        [
            Text(
                "The logits are the dot products of $h$ with the embeddings.",
                "ロジットは、$h$と各埋め込みの内積です。",
            ),
            dot_products(tokens, h, embeddings, (TOKEN, LOGIT)),
            Text(f"Divide them by the temperature, {heat}.", f"これを温度の{heat}で割ります。"),
            *softmax_steps(
                tokens, scores, (TOKEN, Text("Logit ÷ $T$", "ロジット÷$T$"), PROBABILITY)
            ),
            share_step(word, scores, asked, PROBABILITY),
        ],
    )


@kind("temperature", "Cut off the tail", "top-pで候補を絞る")
def top_p(draw: Draw) -> Problem:
    opening, tokens = draw.choice(OPENINGS)
    chances, p = draw.shares(5, 100), draw.integer(12, 18) / 20
    order = sorted(range(5), key=lambda i: -chances[i])
    totals = [round(total, 2) for total in accumulate(chances[i] for i in order)]
    kept = sum(total < p for total in totals) + 1
    require(p not in totals and 2 <= kept <= 4)
    word, best, total = tokens[order[0]], chances[order[0]], totals[kept - 1]
    return Problem(
        Text(
            f"These are the probabilities after “{opening.en}”. We sample with top-p, at "
            f"$p = {n(p)}$. How many tokens are kept, and what is the probability of drawing "
            f"“{word.en}”?",
            f"「{opening.ja}」に続くトークンの確率は、表のとおりです。$p = {n(p)}$のtop-pで"
            f"サンプリングします。候補に残るトークンの数と、「{word.ja}」が選ばれる確率を"
            f"求めてください。",
        ),
        [table([TOKEN, PROBABILITY], tokens, chances)],
        [
            whole(
                "kept",
                Text("Tokens kept", "残るトークンの数"),
                kept,
                {"stopped-short": kept - 1},
                "個 tokens",
            ),
            decimal(
                "probability",
                probability_of(word),
                best / total,
                {"not-renormalized": best, "stopped-short": best / totals[kept - 2]},
            ),
        ],
        [
            Text(
                f"Add up from the likeliest token down, until the total is at least {n(p)}.",
                f"確率の高い順に足していき、合計が{n(p)}以上になったところで止めます。",
            ),
            table(
                [TOKEN, PROBABILITY, Text("Total so far", "累計")],
                [tokens[i] for i in order[:kept]],
                [chances[i] for i in order[:kept]],
                totals[:kept],
            ),
            Text(
                f"That keeps {kept} tokens. The draw is among those alone, so divide by their "
                f"total.",
                f"残るのは{kept}個です。この中だけから選ぶので、その合計で割り直します。",
            ),
            line(quotient(best, total)),
        ],
    )


@kind("loop", "Count the reading", "読む量を数える")
def count_reading(draw: Draw) -> Problem:
    prompt, reply = draw.integer(20, 200), draw.integer(4, 20)
    last = prompt + reply - 1
    total = sum(range(prompt, last + 1))
    return Problem(
        Text(
            f"A prompt has {prompt} tokens, and the reply has {reply}, counting the end marker. If "
            f"every pass starts from scratch, how many tokens go through the model in all? How "
            f"many need to, if keys and values are kept?",
            f"プロンプトは{prompt}トークン、返事は終わりの目印を含めて{reply}トークンです。"
            f"毎回最初から計算し直すと、延べ何トークンがモデルを通りますか。キーとバリューを"
            f"取っておく場合も求めてください。",
        ),
        [],
        [
            whole(
                "afresh",
                Text("From scratch", "計算し直す場合"),
                total,
                {"end-marker-read": total + last + 1, "reply-not-read": prompt * reply},
                "トークン 個 tokens",
            ),
            whole(
                "cached",
                Text("With keys and values kept", "取っておく場合"),
                last,
                {"end-marker-read": last + 1, "reply-not-read": prompt},
                "トークン 個 tokens",
            ),
        ],
        [
            Text(
                f"There is one pass for each token written. The first reads {prompt} tokens, and "
                f"each reads one more than the one before. The last reads {last}, since the end "
                f"marker is never read.",
                f"1トークン書くたびに、モデルを1回動かします。最初の回は{prompt}トークンを読み、"
                f"そこから1つずつ増えます。終わりの目印は読まないので、最後の回は{last}トークンで"
                f"す。",
            ),
            line(rf"({prompt} + {last}) \times {reply} \div 2 = {n(total)}"),
            Text(
                f"With keys and values kept, each of those {last} tokens goes through just once.",
                f"キーとバリューを取っておけば、この{last}トークンを1回ずつ通すだけで済みます。",
            ),
        ],
    )


@kind("hiding", "Hide a word", "語を隠す")
def hide_word(draw: Draw) -> Problem:
    names, weights = draw.choice(NOUNS), draw.shares(3, 50)
    values, hidden = [draw.vector(2, 1, 7) for _ in names], top(weights)
    rest = [i for i in range(3) if i != hidden]
    left, seen = [weights[i] for i in rest], [values[i] for i in rest]
    word, evenly = names[hidden], [a + weights[hidden] / 2 for a in left]
    return Problem(
        Text(
            f"These are the weights of one head. Now hide “{word.en}” with a mask, leaving the "
            f"query and the other keys as they are. Find the first component of the new context "
            f"vector $c$.",
            f"あるヘッドの重みは、表のとおりです。クエリとほかのキーはそのままで、「{word.ja}」を"
            f"マスクで隠します。新しい文脈ベクトル$c$の第1成分を求めてください。",
        ),
        [table([WORD, WEIGHT, VALUE], names, weights, values)],
        [
            decimal(
                "c1",
                component_of("c"),
                lambda r: mix(shares(left, r), seen)[0],
                {
                    "not-renormalized": mix(left, seen)[0],
                    "shared-evenly": lambda r: mix(r(evenly), seen)[0],
                },
            )
        ],
        [
            Text(
                f"Hiding a word changes only the total by which softmax divides. So the others "
                f"keep their proportions: divide them by their own total, {n(sum(left))}.",
                f"語を隠して変わるのは、softmaxの分母だけです。残る語の重みの比は変わらないので、"
                f"その合計の{n(sum(left))}で割り直します。",
            ),
            table(
                [WORD, Text("New weight", "新しい重み")],
                [names[i] for i in rest],
                [f"${quotient(a, sum(left), 3)}$" for a in left],
            ),
            *mix_steps(shares(left, printed), seen, 1),
        ],
    )
