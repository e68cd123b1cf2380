"""Marks submissions by the stored key alone. What is in doubt is named, and gets no mark."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from attnbook.course.homework.key import Key, Sheet
from attnbook.course.homework.roster import identity, without_zeros
from attnbook.course.homework.spreadsheet import plain
from attnbook.course.homework.submissions import Submission
from attnbook.practice.judging import Verdict, judge

MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet makes of 1/2 or of +x. The student's own answer is lost.
SPOILED = re.compile(
    rf"(\d+年)?\d+月(\d+日)?|\d+[-. ]+{MONTH}([- ]\d+)?|{MONTH}[- ]\d+"
    r"|(\d{4}([-/.]\d\d?){2}|(\d\d?[-/.]){2}\d{4}|(\d\d?/){2}\d\d)( [\d:]+)?|\d+(:\d\d){2}"
    r"|#(name|value|ref|num|div/0|error)[?!]|#n/a|#{3,}"
)


@dataclass
class Doubt:
    """Something for the lecturer to settle. `about` names its sentence in words.toml."""

    about: str
    place: str
    id: str
    details: dict[str, object] = field(default_factory=dict)


@dataclass
class Result:
    sheet: Sheet
    submission: Submission | None = None  # the one that counts
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by box, without those spoiled
    doubts: list[Doubt] = field(default_factory=list)
    submitted: int = 0

    @property
    def mark(self) -> int | None:
        return _score(self.verdicts) if self.submission and not self.doubts else None


@dataclass
class Marks:
    key: Key
    results: list[Result]
    doubts: list[Doubt]

    @property
    def fit_the_key(self) -> bool:
        """By another homework's key, only the odd answer is right, by chance."""
        outcomes = [v.outcome for result in self.results for v in result.verdicts.values()]
        numbers = [outcome for outcome in outcomes if outcome not in ("blank", "unreadable")]
        return len(numbers) < 7 or numbers.count("right") > len(numbers) / 10


def mark(
    key: Key, submissions: Sequence[Submission], keep: str | None, *, restore_zeros: bool = False
) -> Marks:
    """`keep` is "first" or "last": which of a student's differing submissions counts."""
    padded = defaultdict(list)
    for sheet in key.sheets:
        padded[without_zeros(sheet.id)].append(identity(sheet.id))
    by_student = defaultdict(list)
    for submission in submissions:
        fitting = padded[without_zeros(submission.id)] if restore_zeros and submission.id else []
        by_student[fitting[0] if len(fitting) == 1 else identity(submission.id)].append(submission)
    results = [_result(s, by_student.pop(identity(s.id), []), keep) for s in key.sheets]
    doubts = [doubt for result in results for doubt in result.doubts]
    alike = {without_zeros(result.sheet.id): result for result in results}
    for stranger in (submission for group in by_student.values() for submission in group):
        doubt = Doubt("unknown" if stranger.id else "no_id", stranger.place, stranger.id)
        doubts.append(doubt)
        # The row is not given to this student, but nor are they said to have handed in nothing.
        if stranger.id and (like := alike.get(without_zeros(stranger.id))):
            doubt.about, doubt.details = "zeros", {"like": like.sheet.id}
            like.doubts.append(doubt)
    order = {submission.place: count for count, submission in enumerate(submissions)}
    return Marks(key, results, sorted(doubts, key=lambda doubt: order[doubt.place]))


def _result(sheet: Sheet, submissions: Sequence[Submission], keep: str | None) -> Result:
    result = Result(sheet, submitted=len(submissions))
    if not submissions:
        return result
    chosen = submissions[0 if keep == "first" else -1]
    if any(other.answers != chosen.answers for other in submissions):
        # Two senders may be two students, of whom one mistyped the id.
        senders = {submission.sender for submission in submissions} - {""}
        if len(senders) > 1 or not keep:
            details: dict[str, object] = {
                "rows": ", ".join(s.place for s in submissions),
                "marks": ", ".join(str(_score(_verdicts(sheet, s))) for s in submissions),
            }
            about = "two_senders" if len(senders) > 1 else "repeated"
            result.doubts.append(Doubt(about, submissions[-1].place, sheet.id, details))
            return result
    result.submission, result.verdicts = chosen, _verdicts(sheet, chosen)
    result.doubts = [
        Doubt("spoiled", chosen.place, sheet.id, {"box": number, "typed": typed})
        for number, typed in chosen.answers.items()
        if number not in result.verdicts
    ]
    return result


def _verdicts(sheet: Sheet, submission: Submission) -> dict[str, Verdict]:
    typed = [(box, submission.answers[box.number]) for box in sheet.boxes]
    return {box.number: judge(t, box.rule) for box, t in typed if not SPOILED.fullmatch(plain(t))}


def _score(verdicts: dict[str, Verdict]) -> int:
    return sum(verdict.outcome == "right" for verdict in verdicts.values())
