"""Numbers and steps as a question or a solution writes them."""

import math
import re
from collections.abc import Sequence

from attnbook.practice.draw import require
from attnbook.practice.paper import Vector, column, dot, exact, printed, softmax, weight
from attnbook.practice.problem import Cell, Table, Text
from attnbook.rounding import fixed

WORD = Text("Word", "語")
TOKEN = Text("Token", "トークン")
EMBEDDING = Text("Embedding", "埋め込み")
PROBABILITY = Text("Probability", "確率")
LOGIT = Text("Logit", "ロジット")
SCORE = Text("Score", "スコア")
WEIGHT = Text("Weight", "重み")
QUERY = Text("Query", "クエリ")
KEY = Text("Key", "キー")
VALUE = Text("Value", "バリュー")


def n(x: float, places: int | None = None) -> str:
    """A number, for text or TeX: to so many places, or else with the few that it needs."""
    digits = fixed(x, 4).rstrip("0").rstrip(".") if places is None else fixed(x, places)
    return (f"{int(digits):,}" if digits.isdigit() else digits).replace("-", "−")


def term(x: float) -> str:
    """A number that follows an operator."""
    return f"({n(x)})" if x < 0 else n(x)


def vec(vector: Vector) -> str:
    return f"({', '.join(map(n, vector))})"


def comes_to(x: float, places: int = 2) -> str:
    """The end of an equation, which says whether `x` was rounded."""
    is_exact = math.isclose(float(fixed(x, places)), x, abs_tol=1e-9)
    return f"= {n(x)}" if is_exact else rf"\approx {n(x, places)}"


def products(u: Vector, w: Vector) -> str:
    firsts = [n(u[0]), *map(term, u[1:])]
    return " + ".join(rf"{a} \times {term(b)}" for a, b in zip(firsts, w, strict=True))


def dot_sum(u: Vector, w: Vector, places: int = 2) -> str:
    """A dot product written out, with its result."""
    return f"{products(u, w)} {comes_to(dot(u, w), places)}"


def table(header: Sequence[Cell], *columns: Sequence[Cell | float | Vector]) -> Table:
    """A table by its columns, of words, numbers or vectors."""

    def cell(x: Cell | float | Vector, places: int) -> Cell:
        if isinstance(x, int | float):
            return n(x, places)
        return x if isinstance(x, Text | str) else vec(x)

    def cells(entries: Sequence[Cell | float | Vector]) -> list[Cell]:
        numbers = [x for x in entries if isinstance(x, int | float)]
        places = max((len(n(x).partition(".")[2]) for x in numbers), default=0)
        return [cell(x, places) for x in entries]

    return Table(header, list(zip(*map(cells, columns), strict=True)))


def matrix(rows: Sequence[Vector]) -> str:
    body = r" \\ ".join(" & ".join(map(n, row)) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def line(tex: str) -> Text:
    """A step that is only a formula."""
    formula = "$" + re.sub(r"(?<=\d),(?=\d)", "{,}", tex) + "$"
    return Text(formula, formula)


def weight_of(word: Text) -> Text:
    return Text(f"Weight of “{word.en}”", f"「{word.ja}」の重み")


def probability_of(word: Text) -> Text:
    return Text(f"Probability of “{word.en}”", f"「{word.ja}」の確率")


def component_of(symbol: str, index: int = 0) -> Text:
    ordinal = ("First", "Second")[index]
    return Text(f"{ordinal} component of ${symbol}$", f"${symbol}$の第{index + 1}成分")


def dot_products(
    words: Sequence[Cell],
    query: Vector,
    keys: Sequence[Vector],
    header: Sequence[Cell] = (WORD, r"$q \cdot k$"),
) -> Table:
    return table(header, words, [f"${dot_sum(query, key)}$" for key in keys])


def softmax_steps(
    words: Sequence[Cell], scores: Vector, header: Sequence[Cell] = (WORD, SCORE, WEIGHT)
) -> list[Text | Table]:
    """`header` names the words, their scores and their shares."""
    powers, total, weights = softmax(scores, printed)
    require(weights == printed(softmax(scores, exact).weights))  # also for one who never rounds
    columns = ([n(x, 3) for x in numbers] for numbers in (powers, weights))
    return [
        Text(
            f"Softmax raises $e$ to the power of each score, and divides by the total, "
            f"{n(total, 3)}.",
            f"それぞれを指数関数に通し、その合計の{n(total, 3)}で割ります。",
        ),
        table([*header[:2], "$e^s$", header[2]], words, scores, *columns),
    ]


def quotient(top: float, bottom: float, places: int = 2) -> str:
    """A division written out, with its result."""
    return rf"{n(top)} \div {term(bottom)} {comes_to(top / bottom, places)}"


def share_step(word: Text, scores: Vector, index: int, noun: Text = WEIGHT) -> Text:
    """The one share of a softmax that was asked for."""
    share = n(weight(scores, index, printed), 2)
    return Text(
        f"So the {noun.en.lower()} of “{word.en}” is about {share}.",
        f"「{word.ja}」の{noun.ja}は、約{share}です。",
    )


def mix_steps(weights: Vector, values: Sequence[Vector], components: int = 2) -> list[Text]:
    """The first `components` of a context vector."""
    advice = (
        Text(
            "Mix the first components of the values.", "バリューの第1成分に、重みを掛けて足します。"
        ),
        Text(
            "Mix the values, one component at a time.",
            "成分ごとに、バリューに重みを掛けて足します。",
        ),
    )
    sums = (line(dot_sum(weights, column(values, i))) for i in range(components))
    return [advice[components - 1], *sums]
