"""Judge a typed answer. docs/assets/practice/judging.js is its twin."""

import math
import re
import unicodedata
from typing import Literal, NamedTuple

from attnbook.practice.problem import Rule

# What keyboards and Japanese input methods give for each sign, beyond what NFKC undoes.
SIGNS = {"-": "−‐‒–—―ー▲△", ".": "。·", ",": "、", "/": "・÷⁄∕"}
_PLAIN = str.maketrans({typed: sign for sign, many in SIGNS.items() for typed in many})
_DIGITS = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_TERM = re.compile(rf"([+-]?)({_DIGITS}(?:e[+-]?[0-9]+)?)?(?:√({_DIGITS}))?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[, ][0-9]{3})+(?:\.[0-9]*)?")


class Verdict(NamedTuple):
    outcome: Literal["right", "slip", "wrong", "unreadable", "blank"]
    slip: str | None = None  # its id


def judge(typed: str, rule: Rule) -> Verdict:
    """Judge what was typed into a field by that field's `rule`."""
    text = _plain(typed)
    if not text:
        return Verdict("blank")
    number = _number(text, rule)
    if not math.isfinite(number):
        return Verdict("unreadable")
    if _within(number, rule["right"]):
        return Verdict("right")
    slip = next((id for id, interval in rule["slips"].items() if _within(number, interval)), None)
    return Verdict("slip", slip) if slip else Verdict("wrong")


def _plain(typed: str) -> str:
    apart = re.sub("[²³¹⁰-⁹¼-¾⅐-⅞]", r" \g<0>", typed)  # or 10² would become 102
    return " ".join(unicodedata.normalize("NFKC", apart).translate(_PLAIN).lower().split())


def _within(number: float, interval: list[float]) -> bool:
    return interval[0] - 1e-9 <= number <= interval[1] + 1e-9


def _number(text: str, rule: Rule) -> float:
    """NaN unless `text` is a number, a fraction or a percentage."""
    text = re.sub(r"^(?:[=≈≒~〜約]|about)? ?|\.$", "", text)
    unit = next((unit for unit in map(_plain, rule["units"]) if text.endswith(unit)), "")
    text = text.removesuffix(unit).strip()
    text = re.sub("^(.+)分の(.+)", r"\2/\1", text)
    text = re.sub("^([0-9]+)万([0-9]{0,4})$", lambda found: found[1] + found[2].zfill(4), text)
    # 1,024 is a count, but where decimals are wanted, 1,414 comes from a keypad with no point.
    if _THOUSANDS.fullmatch(text) and (not rule["decimals"] or "." in text):
        text = re.sub("[, ]", "", text)
    terms = [_term(part) for part in text.removesuffix("%").replace(",", ".").split("/")]
    top, bottom = (*terms, 1.0)[:2]
    if len(terms) > 2 or not 0 < abs(bottom) < math.inf:
        return math.nan
    return top / bottom / (100 if text.endswith("%") else 1)


def _term(text: str) -> float:
    found = _TERM.fullmatch(re.sub(r"(?<=[+√-]) ", "", text.strip(" ()")))
    if not found or not (found[2] or found[3]):
        return math.nan
    return float(found[1] + (found[2] or "1")) * math.sqrt(float(found[3] or 1))
