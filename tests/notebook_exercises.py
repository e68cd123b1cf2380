"""Each notebook's exercises, in order, as the edits that they ask for and the results promised."""

from typing import NamedTuple


class Exercise(NamedTuple):
    typed: str  # the code that the exercise or its answer gives
    replaces: str = ""  # in the cell that has it; otherwise `typed` goes in a new cell
    then: str = ""  # holds afterwards
    caught_by: str = ""  # the check that the answer says will fail, wherever it stands
    also: tuple[str, str] = ("", "")  # an edit that is asked for in words
    trains: bool = False  # the answer is about the fully trained model


QUERY, CALL = "q = [0.1, 1.4, 0.3]", "step(ids[position], position, cache)"
SAME_LOGITS = "assert np.allclose(fast_logits, slow_logits)"
AGREEING = "np.isclose(fast_logits, slow_logits).all(axis=1)"
MASKING, SOFTMAX = "    if mask is not None:\n", "    weights = softmax(scores)\n"
SCORES, CAUSAL = "S = Q @ T(K) / d_k**0.5", "mask = np.tri(n, dtype=bool)"
SOFTMAX_BACKWARD = "dS = A * (dA - (A * dA).sum(axis=-1, keepdims=True))"
SCORES_BACKWARD = "dS @ K / d_k**0.5, T(dS) @ Q / d_k**0.5"
# For a test that does not need the tiny GPT to have learned anything.
HURRIED = {
    "steps = 1500": "steps = 2",
    "held_out = 200": "held_out = 4",
    "stories = [template": "del choices[100:]\nstories = [template",
}


def hurried(cells):
    for old, new in HURRIED.items():
        cells = [cell.replace(old, new) for cell in cells]
    return cells


EXERCISES = {
    "context-vector-by-hand": [
        Exercise(
            "q",
            also=(QUERY, "q = [1.4, 0.1, 0.3]"),
            then="np.allclose(weights, [0.656, 0.146, 0.198], atol=5e-4)",
        ),
        Exercise("q = [0, 0, 0]", QUERY, "np.allclose([weights, c], 1 / 3)"),
        Exercise(
            "a = np.array([0.5, 0.5, 0, 0])",
            "a = np.array([0.55, 0.10, 0.25, 0.10])",
            "np.allclose(context, values[:2].mean(axis=0))",
        ),
        Exercise("inside(six[5], six[:5])", then="inside(six[5], six[:5])"),
    ],
    "attention-from-scratch": [
        Exercise("multi_head(X, W, 1)[0]", then="np.allclose(multi_head(X, W, 1)[0], C @ W_O)"),
        Exercise(
            "multi_head(X, W, heads, causal)[1]",
            then="not np.triu(multi_head(X, W, heads, causal)[1], 1).any()",
        ),
        Exercise(
            "weights = weights * mask",
            "scores = np.where(mask, scores, -np.inf)\n" + SOFTMAX.rstrip(),
            "(A_causal.sum(axis=1)[:-1] < 1).all() and not np.triu(A_causal, 1).any()",
            caught_by="assert not changed(causal)[:-1].any()",
            also=(MASKING, SOFTMAX + MASKING),
        ),
        Exercise(
            "return M.reshape(heads, n, -1)",
            "return M.reshape(n, heads, -1).swapaxes(0, 1)",
            "output.shape == looped.shape",
            caught_by="assert np.allclose(output, looped)",
        ),
    ],
    "kv-cache-from-scratch": [
        Exercise("step(ids[position], 0, cache)", CALL, f"not {AGREEING}.any()", SAME_LOGITS),
        Exercise(
            "step(ids[position], position + 1000, cache)",
            CALL,
            "not np.allclose(cache[0][0][:3], before[0][0])",
        ),
        Exercise(
            "mask = True",
            CAUSAL,
            "[np.allclose(old[i], new[i][:-1]) for old, new in zip(before, after) for i in (0, 1)]"
            " == [True, True, False, False]",
            SAME_LOGITS,
        ),
        Exercise(
            "cache[layer] = K[-3:], V[-3:]",
            "cache[layer] = K, V",
            f"np.flatnonzero({AGREEING}).tolist() == [0, 1]",
            SAME_LOGITS,
        ),
    ],
    "tiny-gpt-from-scratch": [
        Exercise(
            "dS = A * dA", SOFTMAX_BACKWARD, "np.isfinite(losses).all()", "\ncheck_gradients("
        ),
        Exercise(
            "S = Q @ T(K)",
            SCORES,
            "np.isclose(gap, 4)",
            "assert np.isclose(gap, 2)",
            also=(SCORES_BACKWARD, "dS @ K, T(dS) @ Q"),
        ),
        Exercise(
            "mask = True",
            CAUSAL,
            "losses[-1] < floor / 2 and not {tell(P, seed=i) for i in range(10)} & {*stories}",
            "assert leak <",
            trains=True,
        ),
        Exercise(
            "mask = np.eye(n, dtype=bool)",
            CAUSAL,
            "right.mean() < 2 / len(animals) and losses[-1] > 1.5 * floor",
            trains=True,
        ),
    ],
}
