"""Every figure shows what was accepted, legibly, in every state and in both languages."""

import numpy as np
import pytest
from pictures.describe import data
from pictures.editing import edited
from pictures.snapshot import FOLDER, accept, accepted, alike, difference, look_at

from attnbook.book import own_book
from attnbook.explorer.data import pack
from attnbook.explorer.reading import Reading
from attnbook.maths import softmax
from attnbook.models.loading.tokens import Tokens

FIGURES = own_book().figure_scripts()


@pytest.mark.parametrize("name", FIGURES)
def test_it_shows_what_was_accepted(name):
    if changes := difference(accepted(name), look_at(FIGURES[name]).snapshot):
        pytest.fail(f"if this is meant, run `make pictures FIGURE={name}`\n{changes}", False)


@pytest.mark.parametrize("name", FIGURES)
def test_it_can_be_read_and_heard_rightly(name):
    assert look_at(FIGURES[name]).faults == []


@pytest.mark.parametrize("name", FIGURES)
def test_no_state_depends_on_those_drawn_before_it(name):
    assert look_at(FIGURES[name]).leaking == []


def test_a_state_that_depends_on_those_before_it_is_found(tmp_path):
    script = edited(tmp_path, "pronoun", "rows[option]", "(rows.append(rows.pop(0)) or rows[0])")
    assert look_at(script).leaking


def test_a_teachers_figure_of_one_language_has_a_snapshot_too(tmp_path):
    script = edited(tmp_path, "lookup", '"en": {', '"fr": {')
    assert {line[:2] for line in look_at(script).snapshot.splitlines()} == {"# ", "ja"}


def test_no_snapshot_outlives_its_figure():
    assert {path.stem for path in FOLDER.iterdir()} <= set(FIGURES)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("lookup", "example.weights", "example.weights[::-1]"),
        ("lookup", "説明を1つ", "説明"),
        ("bert-heads", "example.attention[head.at]", "example.attention[head.at].T"),
        ("causal-mask", "else example.full", "else example.full[::-1]"),  # not the first state
        ("three-steps", "SCORES, 0.1", "SCORES, 0.05"),
    ],
)
def test_a_wrong_picture_is_a_difference(tmp_path, name, old, new):
    assert difference(
        look_at(FIGURES[name]).snapshot, look_at(edited(tmp_path, name, old, new)).snapshot
    )


def test_reversed_bars_are_a_difference_though_their_numbers_stay(tmp_path, monkeypatch):
    from attnbook.plot.panels import bars

    right, line = look_at(FIGURES["pronoun"]).snapshot, bars.line

    def backwards(ax, ends, *style, **more):
        return line(ax, [(1 - x, y) for x, y in ends], *style, **more)

    monkeypatch.setattr(bars, "line", backwards)
    changes = difference(right, look_at(edited(tmp_path, "pronoun", "", "")).snapshot)
    assert "share line" in changes
    assert not [row for row in changes.splitlines() if row[0] in "+-" and " text " in row]


def test_data_that_loads_on_use_is_seen_through_its_noise():
    weights = np.random.default_rng(0).dirichlet(np.ones(9), size=(2, 3, 9))
    [right], [noisy], [transposed], [halved] = (
        data({"attention": table})
        for table in (weights, weights * (1 + 1e-6), weights.swapaxes(2, 3), weights / 2)
    )
    assert alike(right, noisy)
    assert not alike(right, transposed)
    assert not alike(right, halved)


def test_a_packed_recording_is_seen_through_its_noise_but_one_wrong_head_is_not():
    rng = np.random.default_rng(0)
    scores, values = 3 * rng.normal(size=(6, 4, 22, 22)), rng.normal(size=(6, 4, 22, 16))
    tokens = Tokens.from_spellings(["dog"] * 22)

    def recording(scores, values):
        mixing = {"values": values, "top_scores": scores.max(axis=-1)}
        reading = Reading("", softmax(scores), tokens, tokens, **mixing)
        return {"attention": pack(reading)}

    def changed(one, other):
        pairs = zip(data(one), data(other), strict=True)
        return [line.partition(":")[0] for line, twin in pairs if not alike(line, twin)]

    right = recording(scores, values)
    noisy = recording(*(each + 1e-5 * rng.normal(size=each.shape) for each in (scores, values)))
    assert noisy["attention"]["weights"] != right["attention"]["weights"]
    assert changed(right, noisy) == []
    scores[3, 1] *= 1.1
    values[3, 1] = values[3, 1, ::-1]
    parts = ["attention.weights", "attention.mixing.tops", "attention.mixing.points"]
    assert changed(right, recording(scores, values)) == parts


def test_only_positions_may_be_off_by_one():
    assert alike('text: "0.75" [10,20]', 'text: "0.75" [11,19]')
    assert not alike('text: "0.75" [10,20]', 'text: "0.75" [12,20]')
    assert not alike('text: "[75]" [10,20]', 'text: "[76]" [10,20]')


def test_accepting_writes_the_snapshot_and_drops_a_deleted_figures(tmp_path):
    (tmp_path / "gone.txt").touch()
    accept({"lookup": FIGURES["lookup"]}, folder=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["lookup.txt"]
    assert accepted("lookup", tmp_path) == look_at(FIGURES["lookup"]).snapshot
