"""A student who solves each kind from its English wording alone, with `attnbook.maths`.

Each function takes the question's numbers, the numbers of its tables by column, and `r`, by which
the student rounds what they write down. It returns the answers, in the order of the fields.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from attnbook import maths

NUMBER = r"(?<![\w.^{])−?\d+(?:,\d{3})*(?:\.\d+)?"


def numbers(text):
    return [float(x.replace("−", "-").replace(",", "")) for x in re.findall(NUMBER, text, re.A)]


def unrounded(x):
    return x


@dataclass
class Reading:
    text: str
    rows: list[list[str]]  # of all the tables

    @property
    def given(self):
        return numbers(self.text)

    @property
    def columns(self):
        cells = zip(*(row[1:] for row in self.rows), strict=True)
        return [np.array([numbers(cell) for cell in column]).squeeze() for column in cells]

    @property
    def named(self):
        """The rows of the words that the question quotes."""
        names = [row[0] for row in self.rows]
        return [names.index(word) for word in re.findall("“(.+?)”", self.text) if word in names]


def solve(kind, problem, r=unrounded):
    rows = [row for table in problem.tables for row in table.cells("en")[1:]]
    return globals()[kind.name.replace("-", "_")](Reading(problem.question.en, rows), r)


def soft(scores, r):
    if r is unrounded:
        return maths.softmax(scores)
    powers = r(np.exp(scores))
    return r(powers / r(powers.sum()))


def dot_and_cosine(q, r):
    u, w = q.columns[0]
    by_hand = u @ w / r(np.linalg.norm([u, w], axis=1)).prod()
    return [u @ w, maths.cosine(u, w) if r is unrounded else by_hand]


def softmax_shares(q, r):
    return [soft(times * q.columns[0], r)[q.named[0]] for times in (1, 2)]


def winning_margin(q, r):
    [scores], [share] = q.columns, q.given
    return [soft(scores - scores.min(), r)[0], np.log(r(share / (1 - share)))]


def attend_by_hand(q, r):
    keys, values = q.columns
    weights = soft(keys @ q.given, r)
    return [weights[q.named[0]], *weights @ values]


def scaled_weight(q, r):
    return [soft(r(q.columns[0] / q.given[0] ** 0.5), r)[q.named[0]]]


def weight_matrix(q, r):
    (queries, keys), (asker, word) = q.columns, q.named
    return [soft(maths.attention(queries, keys, keys).scores[asker], r)[word]]


def matrix_shapes(q, r):
    asking, answering, d_k, d_v = map(int, q.given)
    shapes = (asking, d_k), (answering, d_k), (answering, d_v)
    _, weights, context = maths.attention(*map(np.ones, shapes))
    return [weights.size, context.size]


def weighted_sum(q, r):
    _, values, weights = q.columns
    return weights @ values


def temperature(q, r):
    scores, values = q.columns
    hot = maths.attend(scores, values, temperature=1e12).context
    return [soft(scores / q.given[0], r)[q.named[0]], hot[0]]


def edge_of_hull(q, r):
    mixes = [np.array([a, b, 4 - a - b]) / 4 for a, b in product(range(5), repeat=2) if a + b <= 4]
    return [max(weights @ q.columns[0] @ q.given[-2:] for weights in mixes)]


def join_heads(q, r):
    weights, values = (column.reshape(2, 1, 2) for column in q.columns)
    joined = maths.merge_heads(weights @ values.swapaxes(1, 2))
    return [(joined @ np.reshape(q.given, (2, 2)))[0, 0]]


def project_and_score(q, r):
    [x], (w_q, w_k) = q.columns, np.reshape(q.given, (2, 2, 2))
    return [maths.attention(x @ w_q, x @ w_k, x, scaled=False).scores[*q.named]]


def loss_of_answer(q, r):
    return [-np.log(soft(q.columns[0], r)[q.named[0]])]


def push_on_score(q, r):
    """By nudging the score."""
    (weights, values), [word] = q.columns, q.named
    up, down = (np.log(weights) + e * np.eye(3)[word] for e in (1e-5, -1e-5))
    push = (maths.softmax(up) - maths.softmax(down)) @ values @ q.given / 2e-5
    return [push / weights[word], push]


def update_matrix(q, r):
    (pushes, keys, _), (*x, old, rate) = q.columns, q.given
    assert abs(pushes.sum()) < 1e-9
    return [old + rate * np.outer(x, pushes @ keys)[1, 0]]


def decoder_step(q, r):
    (states, embeddings), (*query, heat) = q.columns, q.given
    return [(soft(r(states @ query / heat), r) @ embeddings)[0]]


def exact_match(q, r):
    percent, clauses, size = q.given
    return [np.full(int(clauses * size), percent / 100).prod()]


def bits_of_sentence(q, r):
    nouns, verbs, adjectives, clauses = q.given
    count = (1 - np.eye(int(nouns))).sum() * verbs * adjectives
    return [count, clauses * r(np.log2(count))]


def add_position(q, r):
    *x, place, _, speed = q.given
    return x + r(np.array([np.sin(speed * (place - 1)), np.cos(speed * (place - 1))]))


def causal_weight(q, r):
    asker, word = q.named
    return [soft(np.transpose(q.columns)[asker][maths.causal_mask(4)[asker]], r)[word]]


def add_and_normalize(q, r):
    z = np.reshape(q.given[:8], (2, 4)).sum(axis=0)
    by_hand = (z[0] - z.mean()) / r(z.std())
    return [z.std(), maths.layer_norm(z, 1, 0)[0] if r is unrounded else by_hand]


def feed_forward(q, r):
    w_1, bias, w_2, _, x = np.split(np.array(q.given), [6, 9, 15, 16])
    return [(np.maximum(x @ w_1.reshape(2, 3) + bias, 0) @ w_2.reshape(3, 2))[0]]


def gap_to_ratio(q, r):
    weights = maths.softmax([*r(q.columns[0] / q.given[0] ** 0.5), 5])
    return [weights[0] / weights[1]]


def best_of_many(q, r):
    layers, heads, p = q.given
    return [sum(p * (1 - p) ** failures for failures in range(int(layers * heads)))]


def share_by_length(q, r):
    handed = r(np.multiply(*q.columns))
    return [handed[0] / handed.sum()]


def token_probability(q, r):
    *h, heat = q.given
    return [soft(r(q.columns[0] @ h / heat), r)[q.named[0]]]


def top_p(q, r):
    [chances], [p], kept = q.columns, q.given, []
    while sum(kept) < p:
        kept.append(sorted(chances)[-1 - len(kept)])
    return [len(kept), chances[q.named[0]] / sum(kept)]


def count_reading(q, r):
    prompt, reply = map(int, q.given)
    passes = [range(prompt + written) for written in range(reply)]
    return [sum(map(len, passes)), len(set().union(*passes))]


def hide_word(q, r):
    weights, values = q.columns
    return [(r(maths.softmax(np.log(weights), mask=np.arange(3) != q.named[0])) @ values)[0]]


def built_in_sink(q, r):
    scores, values = q.columns
    return [soft([*scores, *q.given], r) @ [*values[:, 0], 0]]


def induction_head(q, r):
    text, piece = re.findall("“(.+?)”", q.text)
    (match, sink, _), pieces = q.given, text.split(" / ")
    own = np.array([[token == other for other in sorted({*pieces})] for token in pieces], float)
    notes = np.vstack([0 * own[0], own[:-1]])
    powers = r(np.exp([sink, *notes @ (match * own[-1])]))
    return [powers @ [0, *(token == piece for token in pieces)] / powers.sum()]


def rotary_score(q, r):
    (positions, lengths, angles), step = q.columns, q.given[0]
    arrows = np.stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))], axis=1)
    query, key = maths.rotate(arrows, positions, [np.radians(step)])
    return [lengths.prod() * r(query @ key)]


def cache_size(q, r):
    layers, _, shared, d_k, size, tokens = map(int, q.given)
    keys = np.empty((layers, shared, d_k), f"float{8 * size}")
    return [2 * keys.nbytes, 2 * keys.nbytes * tokens / 1_000_000]


def running_average(q, r):
    total, star, _, score, value, _ = q.given
    return [star + soft([np.log(total), score], r)[1] * (value - star)]


def linear_attention(q, r):
    keys, values = q.columns
    scores = keys @ q.given
    return [r(scores / scores.sum()) @ values]


def merge_pairs(q, r):
    text = [[*word] for word, count in q.rows for _ in range(int(count))]
    counts = []
    for _ in range(2):
        pairs = Counter(pair for word in text for pair in pairwise(word))
        (pair, count), (_, runner_up) = pairs.most_common(2)
        assert count > runner_up
        text = [" ".join(word).replace(" ".join(pair), "".join(pair)).split() for word in text]
        counts.append(count)
    return [counts[0], sum(map(len, text))]


def sentence_loss(q, r):
    loss = r(r(-np.log(q.columns[0])).mean())
    return [loss, np.exp(loss)]


def tuning_loss(q, r):
    return [r(-np.log([float(p) for _, part, p in q.rows if part == "reply"])).mean()]
