"""The key: every sheet as it was set, with all that it takes to print it again and to mark it."""

import json
from dataclasses import dataclass
from math import ceil, floor
from pathlib import Path
from typing import Any

import orjson

from attnbook.book import LANGUAGES
from attnbook.practice.problem import Rule
from attnbook.rounding import fixed

VERSION = 1
PRIVATE = "private"  # the folder of what students must not see
KEY = f"{PRIVATE}/key.json"


@dataclass(frozen=True)
class Box:
    number: str  # "2b": the second of problem 2
    label: str
    answer: str
    rule: Rule

    @property
    def accepted(self) -> list[str]:
        """The least and the most that count as right, to three places, for marking by hand."""
        low, high = (round(1000 * end, 6) for end in self.rule["right"])
        return [fixed(end / 1000, 3).replace("-", "−") for end in (ceil(low), floor(high))]


@dataclass(frozen=True)
class Question:
    """Its texts are Markdown."""

    kind: str
    title: str
    chapter: int
    text: str
    solution: str
    tables: list[str]  # the functions whose tables it needs
    boxes: list[Box]


@dataclass(frozen=True)
class Sheet:
    id: str
    name: str
    questions: list[Question]

    @property
    def boxes(self) -> list[Box]:
        return [box for question in self.questions for box in question.boxes]


@dataclass(frozen=True)
class Key:
    seed: int
    language: str
    chapters: list[str]
    slips: dict[str, str]  # each one's name, by its id
    sheets: list[Sheet]
    title: str = ""  # the lecturer's own, such as the course, the week and the deadline

    @property
    def numbers(self) -> list[str]:
        """Of the boxes, which are the same on every sheet."""
        return [box.number for box in self.sheets[0].boxes]

    def as_json(self) -> bytes:
        # The seed is text, as a program that keeps numbers as floats would round it.
        saved = {"version": VERSION, **vars(self), "seed": str(self.seed)}
        return orjson.dumps(saved, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def find_key(place: Path) -> Path:
    """`place` is the key, its folder or the homework's."""
    for path in (place, place / KEY, place / Path(KEY).name):
        if path.is_file():
            return path
    raise ValueError(f"there is no key in {place}: give --key the folder that `homework` wrote")


def read_key(path: Path) -> Key:
    try:
        saved = json.loads(path.read_bytes())
        if saved["version"] <= VERSION:
            return _key(saved)
    except (ValueError, TypeError, LookupError) as error:
        raise ValueError(f"{path} is damaged, or is not a key to homework") from error
    raise ValueError(f"{path} is from a later attnbook: upgrade to read it")


def _key(saved: dict[str, Any]) -> Key:
    def box(rule: Any, **rest: Any) -> Box:
        if not {"decimals", "units", "right", "slips"} <= {*rule}:
            raise ValueError("a rule lacks a part")
        return Box(rule=rule, **rest)

    def question(boxes: Any, **rest: Any) -> Question:
        return Question(boxes=[box(**each) for each in boxes], **rest)

    def sheet(questions: Any, **rest: Any) -> Sheet:
        return Sheet(questions=[question(**each) for each in questions], **rest)

    sheets = [sheet(**each) for each in saved["sheets"]]
    kept = {name: saved[name] for name in ("language", "chapters", "slips", "title")}
    key = Key(seed=int(saved["seed"]), sheets=sheets, **kept)
    if key.language not in LANGUAGES or len({len(each.boxes) for each in sheets}) != 1:
        raise ValueError("its parts do not agree")
    return key
