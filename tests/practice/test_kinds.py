"""What must hold of every kind of problem, over many seeds and all that the site shows."""

import functools
import hashlib
import json
import math
import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from practice_student import Reading, numbers, solve

from attnbook import maths
from attnbook.book import LANGUAGES, Book, own_book
from attnbook.practice import SLIPS, Kind, Table, Text, judge, kinds
from attnbook.practice.answers import decimal, whole
from attnbook.practice.draw import Draw, Unsuitable
from attnbook.prose.checks.japanese import check_japanese
from attnbook.prose.checks.terms import check_terms
from attnbook.prose.pages import Pages
from attnbook.site.edition import Edition

SEEDS = range(100)
PINNED = Path(__file__).with_name("seeds.json")
LABEL = Text("x", "x")
TEX = [
    (r"\{,\}|\$", ""),
    (r"^[^=]* = (?=.*[=≈])", ""),  # a symbol in front says what the sum is of
    ("−", "-"),
    (r"\\times", "*"),
    (r"\\div", "/"),
    (r"\\cos (\(-\d+\)|\d+)\^\\circ", r"cos(radians(\1))"),
    (r"\^\\circ", ""),
    (r"\\(ln|sin|cos) ([\d.]+)", r"\1(\2)"),
    (r"\\sqrt\{(.*?)\}", r"sqrt(\1)"),
    (r"\^\{(.*?)\}|\^(\d)", r"**(\1\2)"),
    (r"(\(.*?\)) \\begin\{pmatrix\}(.*)\\end\{pmatrix\}", r"\1 @ array([[\2]])"),
    (r"\\\\", "], ["),
    ("&", ","),
]
CALCULATOR = vars(math) | {"ln": math.log, "array": np.array}

every_kind = pytest.mark.parametrize("kind", kinds(), ids=lambda kind: kind.name)


@functools.cache
def problems(kind):
    return [*map(kind.problem, SEEDS), *kind.published]


def named(name):
    return next(kind for kind in kinds() if kind.name == name)


def shown(problem, language):
    """All that a reader may see of it."""
    parts = [problem.question, problem.precision, *problem.tables, *problem.solution]
    return [part[language] for part in [*parts, *(field.label for field in problem.fields)]]


def rounding(places):
    return lambda x: np.sign(x) * np.floor(np.abs(x) * 10**places + 0.500001) / 10**places


def verdicts(problem, answers):
    pairs = zip(answers, problem.fields, strict=True)
    return [judge(f"{answer:.2f}", field.rule) for answer, field in pairs]


def miscalculations(text):
    """The equations in `text` that a calculator does not bear out, and how many were tried."""
    wrong, tried = [], 0
    for tex in re.findall(r"\$.*?\$", text):
        plain = tex.replace(r"\approx", "≈")
        for pattern, python in TEX:
            plain = re.sub(pattern, python, plain)
        if found := re.fullmatch(r"(.*\d.*) ([=≈]) ([-\d., ()]+)", plain):
            left, sign, right = found.groups()
            if not re.match(r"\w_", left):  # such as b_1, which the question defines
                slack = 0.5 * 10 ** -len(right.partition(".")[2]) if sign == "≈" else 0
                error = np.abs(np.subtract(eval(left, CALCULATOR), eval(right))).max()
                wrong += [tex] * bool(error > slack + 1e-9)
                tried += 1
    return wrong, tried


def test_every_chapter_has_kinds_and_shows_them():
    assert len({kind.name for kind in kinds()}) == len(kinds()) >= 20
    for language in LANGUAGES:
        edition = Edition(own_book(), language)
        for page in edition.chapters:
            chapter, text = page.removesuffix(".md"), edition.sources[page].read_text("utf-8")
            assert len(kinds(chapter)) >= 2
            assert text.endswith(f"![](practice:{chapter})\n")
            assert all(f"{{#{kind.section}}}" in text for kind in kinds(chapter))


@every_kind
def test_the_answers_follow_from_the_question(kind):
    for problem in problems(kind):
        expected = [field.value for field in problem.fields]
        assert list(solve(kind, problem)) == pytest.approx(expected, abs=1e-6), problem.question.en


@every_kind
def test_honest_rounding_on_the_way_is_right(kind):
    for problem in problems(kind):
        for places in (2, 3):
            found = verdicts(problem, solve(kind, problem, rounding(places)))
            assert {verdict.outcome for verdict in found} == {"right"}, shown(problem, "en")


@every_kind
def test_each_slip_is_told_from_the_answer_and_from_the_others(kind):
    for field in (field for problem in problems(kind) for field in problem.fields):
        assert judge(field.shown, field.rule).outcome == "right"
        assert field.slips
        for unit in field.rule["units"]:
            assert judge(field.shown + unit, field.rule).outcome == "right"
        for slip, value in field.slips.items():
            assert judge(f"{value:.2f}", field.rule) == ("slip", slip.id)
        for a, b in combinations([field.rule["right"], *field.rule["slips"].values()], 2):
            assert a[1] < b[0] or b[1] < a[0]
        low, high = field.rule["right"]
        assert high - low < max(0.1, 0.04 * abs(field.value))


def test_the_commonest_slips_are_what_they_say():
    def slips(name, wrongly):
        found = set()
        for problem in problems(named(name)):
            q = Reading(problem.question.en, problem.tables[0].cells("en")[1:])
            found.add(judge(f"{wrongly(q, *q.columns):.2f}", problem.fields[-1].rule).slip)
        return found

    def unscaled(q, queries, keys):
        return maths.attention(queries, keys, keys, scaled=False).weights[*q.named]

    def by_column(q, queries, keys):
        return maths.softmax(keys @ queries.T / 2).T[*q.named]

    def keys_mixed(q, keys, _):
        return maths.attention(q.given, keys, keys, scaled=False).context[1]

    def unmasked(q, *columns):
        return maths.softmax(np.transpose(columns))[*q.named]

    assert slips("weight-matrix", unscaled) == {"not-scaled"}
    assert slips("weight-matrix", by_column) == {"down-the-column"}
    assert slips("attend-by-hand", keys_mixed) == {"keys-mixed"}
    assert slips("causal-weight", unmasked) == {"not-masked"}


@every_kind
def test_the_solution_agrees_on_a_calculator_and_reaches_the_answers(kind):
    for problem in problems(kind):
        text = "\n".join(step["en"] for step in problem.solution)
        wrong, checked = miscalculations(text)
        assert wrong == []
        for before, table in zip(problem.solution, problem.solution[1:], strict=False):
            if isinstance(table, Table) and table.header[2:3] == ["$e^s$"]:
                scores, powers, shares = Reading("", table.cells("en")[1:]).columns
                assert powers == pytest.approx(np.exp(scores), abs=0.00051)
                assert [powers.sum()] == pytest.approx(numbers(before.en))
                assert shares == pytest.approx(powers / powers.sum(), abs=0.00051)
                checked += 1
        assert checked
        reached = rounding(2)(np.array(numbers(text.replace("{,}", ""))))
        for field in problem.fields:
            assert np.isclose(reached, *numbers(field.shown)).any(), text


@pytest.mark.parametrize(
    "text", [r"$2 \div 3 \approx 0.66$", r"$2 \div 3 = 0.67$", r"$L = -\ln 0.5 \approx 0.30$"]
)
def test_a_miscalculation_is_found(text):
    assert miscalculations(text) == ([text], 1)


@every_kind
def test_both_languages_have_the_same_sums(kind):
    def sums(text):
        return {tex for tex in re.findall(r"\$(.*?)\$", text) if len(tex) > 1}

    for problem in problems(kind)[::5]:
        for en, ja in zip(shown(problem, "en"), shown(problem, "ja"), strict=True):
            assert sums(en) == sums(ja)
            assert {*numbers(en)} <= {*numbers(ja)} <= {*numbers(en), 1, 2, 3, 4}  # 1つ, 3語


@every_kind
def test_there_is_room_for_a_class_beside_the_site(kind):
    drawn = [problem.fingerprint for problem in problems(kind)[: len(SEEDS)]]
    # Of 1,000 equally likely problems, this many seeds would draw 95 different ones.
    assert len({*drawn}) >= 90
    assert len({problem.fingerprint for problem in kind.published} - {*drawn}) == 12
    assert len({tuple(field.name for field in problem.fields) for problem in problems(kind)}) == 1


def test_a_seed_never_gives_a_problem_of_the_site():
    def tiny(draw):
        problem = named("count-reading").published[0]
        return type(problem)(LABEL, [], [whole("x", LABEL, draw.integer(1, 13), {})], [])

    kind = Kind("tiny", "basics", "top", LABEL, tiny)
    [left] = {*range(1, 14)} - {problem.fields[0].value for problem in kind.published}
    assert {kind.problem(seed).fields[0].value for seed in range(20)} == {left}


def test_a_seed_keeps_its_problem():
    """Homework is printed again from its seed. Add a new kind's line, and change no other."""

    def digest(kind):
        answers = [[f.shown for f in problem.fields] for problem in problems(kind)]
        return hashlib.sha256(json.dumps(answers).encode()).hexdigest()[:12]

    assert {kind.name: digest(kind) for kind in kinds()} == json.loads(PINNED.read_text())


def test_a_kind_that_is_never_suitable_says_so():
    kind = Kind("hopeless", "basics", "top", LABEL, lambda _: decimal("x", LABEL, 0, {}))
    with pytest.raises(ValueError, match="hopeless made too few suitable problems"):
        kind.problem(1)


@pytest.mark.parametrize(
    ("working", "slips"),
    [
        (0.5, {"not-scaled": 0.52}),
        (0.5, {"not-scaled": 0.7, "no-root": 0.71}),
        (lambda r: 100 * r([1 / 3])[0] - 33, {}),  # rounding would swamp it
        (0.7046, {}),  # printed as 0.705
    ],
)
def test_numbers_that_would_mislead_are_refused(working, slips):
    with pytest.raises(Unsuitable):
        decimal("x", LABEL, working, slips)


def test_a_right_sum_written_down_badly_is_told_so():
    large, small = (decimal("x", LABEL, value, {}).rule for value in (248.832, 0.343))
    assert [judge(typed, large).slip for typed in ("248.8", "249")] == [
        "one-decimal",
        "no-decimals",
    ]
    assert [judge(typed, small).slip for typed in ("0.3", "34")] == ["one-decimal", "percent-sign"]
    assert "one-decimal" not in decimal("x", LABEL, 0.343, {"no-root": 0.3}).rule["slips"]


def test_shares_differ_and_sum_to_one():
    draw = Draw("any")
    for shares in (draw.shares(3, 10) for _ in range(50)):
        assert (len({*shares}), sum(shares)) == (3, pytest.approx(1))
        assert min(shares) > 0


def test_every_slip_can_be_made():
    made = {s.id for k in kinds() for p in k.published for f in p.fields for s in f.slips}
    assert made == {*SLIPS}


def test_the_words_keep_to_the_glossary_and_to_japanese_spacing(tmp_path):
    for language in LANGUAGES:
        texts = {text for k in kinds() for p in k.published for text in shown(p, language)}
        texts |= {kind.title[language] for kind in kinds()}
        texts |= {text[language] for slip in SLIPS.values() for text in (slip.name, slip.advice)}
        planted = {"en": "An inner product.", "ja": "softmax のドット積"}[language]
        (folder := tmp_path / "docs" / language).mkdir(parents=True)
        (folder / "all.md").write_text("\n\n".join([planted, *texts]), "utf-8")
        glossary = own_book().docs / language / "glossary.md"
        (folder / glossary.name).write_bytes(glossary.read_bytes())
    pages = Pages(Book(tmp_path))
    faults = [*check_terms(pages), *check_japanese(pages)]
    assert [fault.line for fault in faults] == [1, 1, 1], faults
