"""A problem as data: what it asks, what counts as an answer, and how it is solved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from attnbook.rounding import fixed


@dataclass(frozen=True)
class Text:
    """One paragraph of the book's Markdown, in both languages."""

    en: str
    ja: str

    def __getitem__(self, language: str) -> str:
        return {"en": self.en, "ja": self.ja}[language]

    def __add__(self, other: "Text") -> "Text":
        return Text(f"{self.en} {other.en}", self.ja + other.ja)


Cell = Text | str  # a plain string is the same in both languages


def said(cell: Cell, language: str) -> str:
    return cell if isinstance(cell, str) else cell[language]


@dataclass(frozen=True)
class Table:
    """The first column names the rows."""

    header: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]

    def cells(self, language: str) -> list[list[str]]:
        """Every row, the header first."""
        return [[said(cell, language) for cell in row] for row in (self.header, *self.rows)]

    def __getitem__(self, language: str) -> str:
        """As Markdown."""
        header, *rows = self.cells(language)
        rule = ["---", *["--:"] * (len(header) - 1)]
        return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *rows))


@dataclass(frozen=True)
class Slip:
    """A wrong method. Its id is the same in every problem in which it can be made."""

    id: str
    name: Text  # a few words, in plain text
    advice: Text


class Rule(TypedDict):
    """All that it takes to judge an answer, as JSON. Intervals include their ends."""

    decimals: int
    units: list[str]  # what may follow the number
    right: list[float]  # [low, high]
    slips: dict[str, list[float]]  # by the slip's id


@dataclass(frozen=True)
class Field:
    """One number to find."""

    name: str
    label: Text
    value: float
    slips: dict[Slip, float]  # what each wrong method gives
    rule: Rule

    @property
    def shown(self) -> str:
        """The answer, as a key prints it."""
        return fixed(self.value, self.rule["decimals"]).replace("-", "−")


@dataclass(frozen=True)
class Problem:
    question: Text
    tables: Sequence[Table]
    fields: Sequence[Field]
    solution: Sequence[Text | Table]

    @property
    def precision(self) -> Text:
        """How exact the answers must be, to follow the question."""
        if any(field.rule["decimals"] for field in self.fields):
            return Text(
                "Keep at least two places in any decimal, on the way and in the answer.",
                "小数になる値は、途中も答えも、少なくとも小数第2位まで求めてください。",
            )
        return Text("Answer in whole numbers.", "整数で答えてください。")

    @property
    def fingerprint(self) -> tuple[float, ...]:
        """Equal for two problems that are the same sum in other words."""
        return tuple(round(x, 6) for f in self.fields for x in (f.value, *f.slips.values()))
