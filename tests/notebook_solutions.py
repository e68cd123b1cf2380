"""What students might write in each notebook's tasks: wrong solutions, and other right ones."""

KEEP = "axis=-1, keepdims=True"
WHERE = "np.where(mask, {}, -np.inf)"
LATE = "softmax(scores) * mask @ V, softmax(scores) * mask"


def of_attention(scale, scores, softmax, weights):
    mixed = f"{weights} @ V"
    return [
        ("not divided by √d_k", scale, ""),
        ("by d_k, not by its square root", scale, " / d_k"),
        ("multiplied by √d_k", scale, " * np.sqrt(d_k)"),
        ("wrong sign", scale, " / -np.sqrt(d_k)"),
        ("not the number of keys", "K.shape[-1]", "K.shape[0]"),
        ("the last axis of K", "K.shape[-1]", "V.shape[-1]"),
        ("use shape[-1]", "K.shape[-1]", "K.shape[1]"),
        ("@, not *", "Q @ ", "Q * "),
        ("@, not np.dot", mixed, f"np.dot({weights}, V)"),
        ("every size from the arrays", "K.shape[-1]", "3"),
        ("down the columns", softmax, f"scipy.special.softmax({scores}, axis=-2)"),
        ("do not go through softmax", softmax, scores),
        ("before softmax, not after", scale, "", softmax, f"{softmax} / np.sqrt(d_k)"),
        ("mixed the keys", mixed, f"{weights} @ K"),
        ("come first", f"{mixed}, {weights}", f"{weights}, {mixed}"),
        ("Return all of these", f"{mixed}, {weights}", mixed),
        ("`return` missing", f"return {mixed}", mixed),
        ("changes its arguments", "    d_k =", "    Q *= 2\n    d_k ="),
    ]


def of_the_mask(scores):
    where = WHERE.format(scores)
    return [
        ("mask has no effect", where, scores),
        ("inverted", where, f"np.where(mask, -np.inf, {scores})"),
        ("score of 0 still gets weight", where, f"{scores} * mask"),
        ("np.where", "-np.inf", "np.inf"),
        ("True and False hides nothing", where, f"{scores} + mask"),
        ("0 × ∞", where, f"{scores} + (1 - mask) * -np.inf"),
        ("when the other scores are low", where, f"{scores} - 30 * ~mask"),
        ("when the other scores are low", "-np.inf", "-12"),
        ("stopped with an error", "where(mask", "where(mask.T"),
    ]


# By the id of a check: words of what it then says, and the edits to the solution, old then new.
WRONG = {
    "context-vector-by-hand": {
        "dot": [
            ("not added up", "return total", "return [a * b for a, b in zip(q, k)]"),
            ("Only the last product", "total +=", "total ="),
            ("Only the first product", "    return total", "        return total"),
            ("added, not multiplied", "q_i * k_i", "q_i + k_i"),
            ("sign is lost", "return total", "return -total"),
            ("cosine", "return total", "return total / math.hypot(*q) / math.hypot(*k)"),
            ("does not divide", "return total", "return total / math.sqrt(len(k))"),
            ("any number of components", "zip(q, k,", "zip(q[:3], k[:3],"),
            ("it should be", "return total", "return sum(q) * sum(k)"),
            ("should be numbers", "return total", "return str(total)"),
            ("with zip", "return total", "return sum(q * k)"),
            ("with zip", "return total", "return q @ k"),
            ("reads K from outside", "zip(q, k,", "zip(q, K[0],"),
        ],
        "to_weights": [
            ("exponential is missing", "math.exp(score)", "score"),
            ("not divided by their total", " / sum(powers)", ""),
            ("not of the scores", "sum(powers)", "sum(scores)"),
            ("wrong sign", "exp(score)", "exp(-score)"),
            ("must be e", "math.exp(score)", "2**score"),
            ("still growing", "sum(powers)", "sum(powers[: powers.index(power) + 1])"),
            ("one item at a time", "exp(score)", "exp(scores)"),
            ("it should be", "sum(powers)", "(1 + power)"),
        ],
        "softmax": [
            ("has no effect", " / temperature", ""),
            ("do not multiply", "/ temperature", "* temperature"),
            ("not the weights", " / temperature", "", "sum()", "sum() / temperature"),
            ("wrong sign", "s - s.max()", "s.max() - s"),
            ("not divided by their total", " / powers.sum()", ""),
            ("overflow", " - s.max()", ""),
            ("overflow", "s.max()", "s.mean()"),
            ("overflow", "s.max()", "s.min()"),
            ("overflow", "s - s.max()", "s.clip(-50, 50)"),
            ("low temperature", "s.max()", "max(scores)"),
            ("np.asarray", "np.asarray(scores)", "scores"),
            ("use np.exp", "np.exp", "math.exp"),
        ],
        "mix": [
            ("plain sum", "weight * v", "v"),
            ("plain mean", "return c", "return values.mean(axis=0)"),
            ("Do not divide", "return c", "return c / len(values)"),
            ("Only the last value", "c + weight * v", "weight * v"),
            ("picks one value", "return c", "return values[np.argmax(weights)]"),
            ("row, not a column", "return c", "return np.dot(values, weights)"),
            ("any number of components", "len(values[0])", "len(values)"),
            ("weights as they are", "return c", "return c / sum(weights)"),
            ("the shape is ()", "return c", "return c.sum()"),
            ("np.zeros", "zeros(len(values[0]))", "zeros_like(values[0])", "c = c +", "c +="),
            ("drops the fractions", "c + weight * v", "(c + weight * v).astype(int)"),
            ("meet the columns", "return c", "return (weights * values).sum(axis=0)"),
            ("any number of values", "zip(weights,", "zip([weights[i] for i in range(3)],"),
        ],
        "inside": [
            ("must pass every edge", ".all(", ".any("),
            ("reversed", "<=", ">"),
            ("swapped", "return (", "return ~("),
            ("allow the slack", " + slack", ""),
            ("it should be", "slack)", "0.01)"),
            ("it should be", "(points @ u.T <= b + slack)", "(points >= values.min(axis=0))"),
            ("one answer for each point", "axis=-1", ""),
            ("single answer", "points @", "np.atleast_2d(points) @"),
            ("transpose it", "u.T", "u"),
            ("a column for each edge", "points @ u.T", "u @ points.T"),
            ("combine them with all", "return (", "return all(points @ u.T <= b)  # ("),
            ("need a NumPy array", "axis=-1)", "axis=-1).tolist()"),
        ],
    },
    "attention-from-scratch": {
        "softmax": [
            ("down the columns", "axis=-1", "axis=0"),
            ("of the columns, not of the rows", f"sum({KEEP})", "sum(axis=0)"),
            ("whole table", KEEP, ""),
            ("whole table", f"sum({KEEP})", "sum()"),
            ("totals meet the wrong rows", f"sum({KEEP})", "sum(axis=-1)"),
            ("maxima meet the wrong rows", f"max({KEEP})", "max(axis=-1)"),
            ("both need keepdims=True", KEEP, "axis=-1"),
            ("array's own max", f"s.max({KEEP})", "max(s)"),
            (
                "need a NumPy array",
                "return powers",
                "return list(powers",
                f"sum({KEEP})",
                f"sum({KEEP}))",
            ),
            ("wrong sign", "exp(s - s.max", "exp(-s - s.max"),
            ("however many there are", "axis=-1", "axis=1"),
            ("overflow", f" - s.max({KEEP})", ""),
            ("overflow", f"max({KEEP})", "max()"),
            ("changes its arguments", "    powers =", "    s -= 1\n    powers ="),
        ],
        "attention": [
            *of_attention(" / np.sqrt(d_k)", "scores", "softmax(scores)", "weights"),
            ("transpose with swapaxes", "K.swapaxes(-1, -2)", "K.T"),
            ("K transposed", "K.swapaxes(-1, -2)", "K"),
            ("reads d_k from outside", "d_k = K.shape[-1]", "pass"),
            ("not the scores", "@ V, weights", "@ V, scores"),
        ],
        "mask": [
            *of_the_mask("scores"),
            ("mask=None must hide nothing", "mask is not None", "True"),
            ("may be no mask", "mask is not None", "True", "(mask,", "(~~mask,"),
            ("if mask is not None:", "mask is not None", "mask"),
            ("as in task 2", " / np.sqrt(d_k)", ""),
            ("transpose with swapaxes", "K.swapaxes(-1, -2)", "K.T"),
            ("after softmax", "scores = " + WHERE.format("scores"), "return " + LATE),
            (
                "use np.where",
                "scores = " + WHERE.format("scores"),
                "scores[~mask] = -1e9",
            ),
        ],
        "multi_head": [
            ("pieces of tokens", "(n, heads, -1).swapaxes(0, 1)", "(heads, n, -1)"),
            ("Joining mixes up", "C.swapaxes(0, 1)", "C"),
            ("both mix up", "(n, heads, -1)", "(heads, n, -1)", ".swapaxes(0, 1)", ""),
            (
                "neighbouring",
                "return M.",
                "return np.array([M[:, h::heads] for h in range(heads)])#",
            ),
            ("not multiplied by W_O", " @ W_O", ""),
            ("reads d, n from outside", "n, d = X.shape", "pass"),
            ("divide with //", "heads, -1)", "heads, d / heads)"),
            ("unpack them", "C, A = attention", "C = A = attention"),
            ("width of one head", "X @ W_Q", "X @ W_Q * (1 / heads) ** 0.5"),
            ("swapped", "Q, K, V = ", "K, Q, V = "),
            ("Pass the mask on", "V, mask)", "V)"),
            ("any number of heads", "n, d = X.shape", "(n, d), heads = X.shape, 2"),
            ("the shape is (3, 3)", "W_O, A", "W_O, A.mean(axis=0)"),
            ("it should be", "joined @ W_O", "joined @ W_O.T"),
        ],
    },
    "kv-cache-from-scratch": {
        "rotate": [
            ("clockwise", "a * cos - b * sin, a * sin + b", "a * cos + b * sin, -a * sin + b"),
            (
                "paired neighbours",
                *("np.split(x, 2, axis=-1)", "x[..., ::2], x[..., 1::2]"),
                *("np.concatenate(turned, axis=-1)", "np.stack(turned, -1).reshape(x.shape)"),
            ),
            ("interleaved", "np.concatenate(turned, axis=-1)", "np.ravel(turned, order='F')"),
            ("does not depend on the position", "np.multiply.outer(positions, theta)", "theta"),
            ("first frequency", "outer(positions, theta)", "outer(positions, theta[:1])"),
            ("radians already", "outer(positions, theta)", "outer(positions, theta) * np.pi / 180"),
            ("Sine and cosine", "cos, sin =", "sin, cos ="),
            ("minus sign is missing", "cos - b", "cos + b"),
            ("after it has turned", "[a * cos - b * sin,", "[a := a * cos - b * sin,"),
            ("its own position", "np.multiply.outer(positions, theta)", "positions * theta"),
            ("its own position", "turned, axis=-1", "turned"),
            ("its last axis", "np.split(x, 2, axis=-1)", "x[: len(x) // 2], x[len(x) // 2 :]"),
            ("divide with //", "np.split(x, 2, axis=-1)", "x[: len(x) / 2], x[len(x) / 2 :]"),
            ("plain number", "np.multiply.outer(positions, theta)", "positions[:, None] * theta"),
            ("need a NumPy array", "turned, axis=-1)", "turned, axis=-1).tolist()"),
        ],
        "step": [
            ("not divided by √d", " / np.sqrt(d)", ""),
            ("by d, not by its square root", "np.sqrt(d)", "d"),
            ("wrong sign", "K @ q", "-K @ q"),
            ("keys in the cache are not turned", "rotate(x @ W_K, position, theta)", "x @ W_K"),
            ("keys in the cache are not turned", ", position, theta", ", 0, theta"),
            ("turn the query as well", "rotate(x @ W_Q, position, theta)", "x @ W_Q"),
            ("never turned", "x @ W_V", "rotate(x @ W_V, position, theta)"),
            ("end of the cache", "[K, k]", "[k, K]", "[V, x @ W_V]", "[x @ W_V, V]"),
            ("must add one row", "cache[layer] = K, V", "pass"),
            ("must add one row", "cache[layer] = K, V", "cache[layer] = K[-3:], V[-3:]"),
            ("must add one row", "cache[layer] = K, V", "cache[layer] = V, K"),
            ("must add one row", "K, V = cache[layer]", "K, V = cache[-1]"),
            ("cache's length", ", position, theta", ", len(cache[layer][0]), theta"),
            ("context added to it", "x = x + ", "x = "),
            ("changes the row of E", "x = x + ", "x += "),
            ("put a new one", "cache[layer] = K, V", "cache[layer][0] = K"),
            ("np.vstack", "np.vstack", "np.concatenate"),
            ("no append", "np.vstack([K, k])", "K.append(k)"),
            ("must stay [tokens, d]", "np.vstack([K, k])", "np.append(K, k)"),
            ("should be numbers", "E_out @ x", "E_out @ x, cache"),
            ("need a NumPy array", "E_out @ x", "list(E_out @ x)"),
            ("E_out used", "E_out @ x", "E @ x"),
            ("attends to itself", "(K @ q / np.sqrt(d)) @ V", "(K[:-1] @ q / 4) @ V[:-1]"),
            ("all of that layer's cache", "softmax(K @ q / np.sqrt(d)) @ V", "V.mean(axis=0)"),
        ],
        "cache_bytes": [
            ("That is half", "2 * ", ""),
            ("Queries are not kept", "2 * ", "3 * "),
            ("Every layer", "layers * ", ""),
            ("Every key-value head", "kv_heads * ", ""),
            ("d_k numbers", "d_k * ", ""),
            ("for one token", "tokens * ", ""),
            ("not bytes", " * each", ""),
            ("their square", "tokens * ", "tokens * tokens * "),
            ("all five arguments", "* each", "* 4"),
        ],
    },
    "tiny-gpt-from-scratch": {
        "attention": [
            *of_attention(" / d_k**0.5", "S", f"softmax({WHERE.format('S')})", "A"),
            *of_the_mask("S"),
            ("after softmax", f"softmax({WHERE.format('S')})", "mask * softmax(S)"),
            ("the function T", "T(K)", "K.T"),
            ("K transposed", "T(K)", "K"),
            ("always is a mask", "    A = ", "    if mask: A = "),
            (
                "use np.where",
                f"A = softmax({WHERE.format('S')})",
                "S[~mask] = -1e9; A = softmax(S)",
            ),
        ],
        "attention_backward": [
            ("average is not subtracted", f" - (A * dA).sum({KEEP})", ""),
            ("not only its own", f".sum({KEEP})", ""),
            ("through softmax is missing", "    dQ, dK =", "    dS = dA\n    dQ, dK ="),
            ("weighted by A", "(A * dA).sum", "dA.mean"),
            ("down the columns", "axis=-1", "axis=0"),
            ("meet the wrong rows", KEEP, "-1"),
            ("not multiplied by A", "dS = A * ", "dS = "),
            ("dQ is not divided", " / d_k**0.5", ""),
            ("dK is not divided", "Q / d_k**0.5", "Q"),
            ("by d_k, not by its square root", "**0.5", ""),
            ("points uphill", "return dQ, dK, dV", "return -dQ, -dK, -dV"),
            ("column of dS", "T(dS)", "dS"),
            ("column of A", "T(A)", "A"),
            ("dQ comes first", "dQ, dK = ", "dK, dQ = "),
            ("the shape is (3, 2)", "return dQ, dK,", "return dQ, T(dK),"),
            ("only the last two axes", "T(A)", "A.T"),
            ("the function T", "T(dS) @ Q", "(Q.T @ dS).T"),
            ("use shape[-1]", "K.shape[-1]", "K.shape[1]"),
            ("not axis=1", "axis=-1", "axis=1"),
            ("with * and not @", "dS = A * ", "dS = A @ "),
            ("every size from the arrays", "K.shape[-1]", "3"),
        ],
        "loss": [
            ("sign is wrong", "return (", "return -("),
            ("That is the sum", ".mean()", ".sum()"),
            ("positions as well as the rows", ".mean()", ".sum(axis=1).mean()"),
            ("one prediction fewer", ".mean()", ".sum() / rows.size"),
            ("next token, not the same", "rows[:, 1:, None]", "rows[:, :-1, None]"),
            ("Only the last position", ".mean()", "[:, -1].mean()"),
            ("natural logarithm", ".mean()", ".mean() * np.log2(np.e)"),
            ("overflow", f"logits -= logits.max({KEEP})", "pass"),
            ("the shape is (2, 3)", ".mean()", ""),
            (
                "every answer",
                "return (",
                "return -np.log(softmax(logits)[..., rows[:, 1:]]).mean()#",
            ),
            ("index the last axis", "right[..., 0]", "logits[rows[:, 1:]]"),
            ("logarithm is missing", "return (", "return -np.exp(-(", ".mean()", ").mean()"),
            ("softmax comes before", "return (", "return -np.log(right).mean()  # ("),
            ("as many axes", "1:, None]", "1:]"),
            ("keepdims=True missing", KEEP, "axis=-1"),
            ("it should be", "right[..., 0]", "logits.max(axis=-1)"),
        ],
        "norm_backward": [
            ("not removed", "return (", "return dN / size  # ("),
            ("subtract it", "dN - N", "dN + N"),
            ("not divided by d", ".mean(", ".sum("),
            ("not divided by r", ")) / size", "))"),
            ("output, not the input", "X / size", "X"),
            ("of its own", KEEP, ""),
            ("lost their axis", KEEP, "axis=-1"),
            ("multiply with *", f"(dN * N).mean({KEEP})", "(dN @ N) / 3"),
            ("Take r from rms(X)", "rms(X)", f"np.sqrt((X * X).mean({KEEP}))"),
            ("length of the last axis", f".mean({KEEP})", f".sum({KEEP}) / 3"),
        ],
    },
}

EINSUM = """
    S = np.einsum("...qd,...kd->...qk", Q, K)
    S /= np.sqrt(Q.shape[-1])
    if mask is not None:
        S += (1 - np.array(mask)) * -1e9
    A = softmax(S)
    return [np.einsum("...qk,...kd->...qd", A, V), A]
"""
RENORMALIZED = """
    A = softmax((Q * K.shape[-1] ** -0.5) @ np.moveaxis(K, -1, -2)) * (1 if mask is None else mask)
    A /= A.sum(-1)[..., None]
    return np.matmul(A, V), A
"""
# By the id of a task: bodies for its function.
RIGHT = {
    "context-vector-by-hand": {
        "dot": ["return np.dot(q, k)", "return sum(q[i] * k[i] for i in range(len(q)))"],
        "to_weights": [
            "return np.exp(scores) / np.exp(scores).sum()",
            "return tuple(1 / sum(math.e ** (t - s) for t in scores) for s in scores)",
        ],
        "softmax": [
            "return np.array(to_weights([(s - max(scores)) / temperature for s in scores]))",
            "s = np.divide(scores, temperature); return np.exp(s - np.logaddexp.reduce(s))",
        ],
        "mix": ["return weights @ values", "return [dot(weights, column) for column in values.T]"],
        "inside": [
            "return np.max(np.inner(points, u) - b, axis=-1) <= slack",
            "return np.apply_along_axis(lambda c: not any(u @ c > b + slack), -1, points)",
        ],
    },
    "attention-from-scratch": {
        "softmax": [
            "return np.exp(s - np.logaddexp.reduce(s, -1)[..., None])",
            "e = np.exp(s.T - s.T.max(0)); return (e / (e.sum(0) + 1e-12)).T",
        ],
        "attention": [EINSUM, RENORMALIZED],
        "mask": [EINSUM, RENORMALIZED],
        "multi_head": [
            """
    parts = zip(*(np.hsplit(X @ M, heads) for M in W[:3]))
    contexts, weights = zip(*(attention(*part, mask=mask) for part in parts))
    return np.concatenate(contexts, axis=1) @ W_O, weights
""",
            """
    C, A = attention(*(X @ W[:3]).reshape(3, len(X), heads, -1).transpose(0, 2, 1, 3), mask)
    return np.einsum("hnk,hkd->nd", C, W_O.reshape(heads, -1, len(W_O))), A
""",
        ],
    },
    "kv-cache-from-scratch": {
        "rotate": [
            """
    z = x[..., : len(theta)] + 1j * x[..., len(theta) :]
    z = z * np.exp(1j * np.asarray(positions)[..., None] * theta)
    return np.append(z.real, z.imag, axis=-1)
""",
            """
    angles = np.expand_dims(positions, -1) * np.tile(theta, 2)
    across = np.roll(x, len(theta), axis=-1) * np.repeat([-1, 1], len(theta))
    return x * np.cos(angles) + across * np.sin(angles)
""",
        ],
        "step": [
            """
    x = E[[token]]
    for i in range(depth):
        q, k, v = x @ W[i]
        new = rotate(k, np.array([position]), theta), v
        cache[i] = K, V = [np.concatenate(pair) for pair in zip(cache[i], new)]
        x = x + softmax(rotate(q, position, theta) @ K.T / d**0.5) @ V
    return (x @ E_out.T)[0]
""",
        ],
        "cache_bytes": ["return np.prod([layers, kv_heads, d_k + d_k, tokens, each])"],
    },
    "tiny-gpt-from-scratch": {
        "attention": [EINSUM, RENORMALIZED],
        "attention_backward": [
            """
    jacobian = A[..., None] * (np.eye(A.shape[-1]) - A[..., None, :])
    dS = np.einsum("...ij,...j->...i", jacobian, dC @ T(V)) / np.sqrt(Q.shape[-1])
    return dS @ K, T(T(Q) @ dS), T(T(dC) @ A)
""",
            """
    dS = A * (dC @ T(V) - np.sum(dC * (A @ V), -1)[..., None]) * Q.shape[-1] ** -0.5
    return [dS @ K, T(dS) @ Q, T(A) @ dC]
""",
        ],
        "loss": [
            "return -np.log(softmax(logits)[np.eye(logits.shape[-1])[rows[:, 1:]] > 0]).mean()",
            """
    p = softmax(logits).reshape(-1, logits.shape[-1])
    return float(np.mean([-np.log(row[i]) for row, i in zip(p, rows[:, 1:].flat)]))
""",
        ],
        "norm_backward": [
            "return dN / rms(X) - X * (dN * X).sum(-1)[..., None] / X.shape[-1] / rms(X) ** 3"
        ],
    },
}
