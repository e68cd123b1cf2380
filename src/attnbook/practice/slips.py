"""Slips that can be made in more than one chapter."""

from attnbook.practice.problem import Slip, Text


def slip(id: str, en: tuple[str, str], ja: tuple[str, str]) -> Slip:
    """Each language gives the slip's name, and then what to do."""
    return Slip(id, Text(en[0], ja[0]), Text(en[1], ja[1]))


NO_EXPONENTIAL = slip(
    "no-exponential",
    ("No exponential", "Raise $e$ to the power of each score before you divide by the total."),
    ("指数関数の通し忘れ", "各スコアを指数関数に通してから、その合計で割ります。"),
)
NOT_NORMALIZED = slip(
    "not-normalized",
    (
        "Not divided by the total",
        "Divide by the sum of the exponentials, so that the weights sum to 1.",
    ),
    ("合計での割り忘れ", "重みの合計が1になるように、指数関数に通した値の合計で割ります。"),
)
NOT_SCALED = slip(
    "not-scaled",
    ("Not scaled", r"Divide the dot products by $\sqrt{d_k}$ before softmax."),
    ("平方根での割り忘れ", r"softmaxに通す前に、内積を$\sqrt{d_k}$で割ります。"),
)
NO_ROOT = slip(
    "no-root",
    ("Scaled without the square root", r"The divisor is $\sqrt{d_k}$, and not $d_k$ itself."),
    ("次元数そのもので割っている", r"割る数は$d_k$ではなく、$\sqrt{d_k}$です。"),
)
KEYS_MIXED = slip(
    "keys-mixed",
    (
        "Keys mixed in place of values",
        "Keys only set the weights. It is the values that are mixed.",
    ),
    ("バリューではなくキーを混ぜている", "キーは重みを決めるだけです。混ぜるのはバリューです。"),
)
SCORES_AS_WEIGHTS = slip(
    "scores-as-weights",
    ("Scores used as weights", "Put the scores through softmax before you mix."),
    ("スコアをそのまま重みにしている", "混ぜる前に、スコアをsoftmaxに通します。"),
)
PLAIN_MEAN = slip(
    "plain-mean",
    ("A plain mean", "The weights differ, so multiply each value by its own weight and add up."),
    (
        "単純な平均にしている",
        "重みは均等ではありません。各バリューにそれぞれの重みを掛けて足します。",
    ),
)
DOWN_THE_COLUMN = slip(
    "down-the-column",
    (
        "Softmax down the column",
        "Each query shares out its own weight, so softmax runs along its row.",
    ),
    (
        "softmaxを列の向きに取っている",
        "重みを配るのは問い合わせる側です。softmaxは、その行に適用します。",
    ),
)
