"""The packed SmolLM2 in the browser, beside the original and the chapters' measurements."""

import numpy as np
import pytest
from tiny_lab import add_model, bare_site

from attnbook.examples.chat.in_context import copiers, dog_name, sink, switched_off
from attnbook.examples.chat.next_token import conversations, hidden_word, next_word, three_heads
from attnbook.explorer.lab import chat
from attnbook.measurements.in_context import copying, first_token
from attnbook.measurements.in_context import sentences as ninth
from attnbook.measurements.next_token import facts
from attnbook.measurements.next_token import sentences as eighth
from attnbook.models.chat_model import CHAT_MODEL as SMOL
from attnbook.models.chat_model import load
from attnbook.models.loading.hub import ModelFiles
from browser.chat_runtime import (
    ODD_TEXTS,
    assert_same_explanation,
    assert_same_tokens,
    chance,
    examine,
    numbered,
    opened,
    original,
    row_errors,
    write,
)
from browser.server import serving

pytestmark = [pytest.mark.browser, pytest.mark.models]


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    chat.pack(folder := tmp_path_factory.mktemp("packed"))
    return folder


@pytest.fixture(scope="module")
def page(chromium, packed, tmp_path_factory):
    site = add_model(bare_site(tmp_path_factory.mktemp("site")), packed, "smollm2")
    with serving(site) as address, chromium.new_context() as context:
        yield opened(context.new_page(), address)


@pytest.fixture(scope="module")
def model():
    return load()


def close(expected):
    """Rounding moves a probability by a few hundredths, and a small one by a share of itself."""
    return pytest.approx(expected, abs=min(0.05, 0.3 * expected))


def test_it_is_small_enough_and_carries_its_licence(packed):
    assert sum(path.stat().st_size for path in packed.iterdir()) <= 135_000_000
    files, licence = ModelFiles(SMOL), (packed / "LICENSE.txt").read_text(encoding="utf-8")
    assert files.revision in licence
    assert "END OF TERMS AND CONDITIONS" in licence
    assert sum(files.require(name).stat().st_size for name in chat.HUB_FILES) == chat.DOWNLOAD_BYTES
    assert chat.is_downloaded()


def test_the_tokens_and_their_labels_are_pythons(page, model):
    assert_same_tokens(page, SMOL, model, ODD_TEXTS + ninth.PASSAGES)


@pytest.mark.parametrize(
    ("prompt", "settings"),
    [
        (eighth.QUESTION, {"chat": True}),
        (eighth.JAPANESE, {}),
        (" ".join(ninth.PASSAGES[-3:]), {"hide": [5], "off": [168, 214]}),
    ],
    ids=["chat", "japanese", "changed"],
)
def test_the_weights_and_explanations_are_the_originals(page, model, prompt, settings):
    reply = examine(page, SMOL, prompt, [0], most=4, **settings)
    layers = original(model, reply)
    assert np.percentile(row_errors(reply, layers), 99) <= 0.03
    assert_same_explanation(model, reply, layers, 0, reply.explained[0], 0.1)


def test_chapter_8s_reply_and_its_three_heads(page, model):
    step = next_word().step
    reply = examine(page, SMOL, eighth.QUESTION, [step], chat=True)
    assert (reply.written, reply.start) == (conversations().first.text, conversations().first.n)
    assert reply.tokens[reply.start + step]["probability"] == close(next_word().at[1].top[0])
    effects, bone = reply.explained[0]["effects"], reply.new[step]
    heads = three_heads()
    assert np.argmax(effects) == numbered(model, heads.raising.at)[0]
    for head in (heads.raising, heads.heavy, heads.lowering):
        (at,) = off = numbered(model, head.at)
        row = reply.weights[at, reply.start + step - 1]
        assert row[reply.ids.index(bone)] == close(head.weight)
        assert effects[at] == pytest.approx(head.effect, abs=0.1)
        request = {"chat": True, "forced": reply.new[:step], "off": off}
        assert chance(page, SMOL, eighth.QUESTION, bone, **request) == close(head.without)


def test_chapter_8s_answer_is_read_from_the_prompt(page, model):
    def noun(words, *hide):
        prompt = eighth.FRAME.format(*words)
        return chance(page, SMOL, prompt, model.tokenize(prompt).ids[eighth.NOUN], hide=hide)

    recorded = hidden_word()
    assert noun(eighth.EXAMPLE) == close(recorded.nothing.bone)
    for word in ("bone", "picked"):
        assert noun(eighth.EXAMPLE, recorded.tokens.index(word)) == close(recorded.word[word].bone)
    chances = [[noun(words, place) for place in (eighth.NOUN, 2)] for words in eighth.TESTING]
    hidden, control = np.median(chances, axis=0)
    assert hidden < control / 10


def test_chapter_8s_fact_appears_in_the_late_layers(page, model):
    capitals = facts.KINDS["capitals"]
    subject, answer = capitals.split()[0]
    forced = model.tokenize(f" {answer}").ids
    reply = examine(page, SMOL, capitals.frame.format(subject), [0], forced=forced, most=1)
    assert_same_explanation(model, reply, original(model, reply), 0, reply.explained[0], 0.1)
    own = [layer["own"] for layer in reply.explained[0]["layers"]]
    assert max(own[:15]) < 0.001 < 0.1 < own[-1]


def test_chapter_9s_sink(page):
    shares = []
    for passage in ninth.PASSAGES:
        weights = examine(page, SMOL, passage, most=1).weights
        shares.append(weights[:, first_token.SETTLED : first_token.LENGTH, 0].mean())
    assert np.mean(shares) == pytest.approx(sink().share, abs=0.01)


def test_chapter_9s_name_is_copied_by_the_induction_heads(page, model):
    strongest = [head.at for head in copiers().strongest]
    others = copying.same_layers(model, strongest, np.random.default_rng(copying.CONTROL_SEED))

    def call(name, off, run=write):
        ids, start = copying.name_ids(model, name)
        request = {"most": len(ids) - start - 1, "off": numbered(model, *off)}
        return run(page, SMOL, model.decode(ids[: start + 1]), **request), ids

    (reply, ids), name = call(ninth.NAME, [], examine), dog_name()
    assert reply.ids == ids
    best, previous = numbered(model, copiers().best.at, copiers().previous.at)
    assert np.abs(reply.weights[best] - name.induction).max() <= 0.05
    assert np.abs(reply.weights[previous] - name.previous).max() <= 0.05
    # What it writes instead is a close choice, which the rounding changes.
    opening, off = model.decode(ids[: reply.start]), numbered(model, *strongest)
    lost = chance(page, SMOL, opening, reply.new[0], off=off)
    assert lost == close(switched_off().after_v.probabilities[0])
    for off, finished in [(strongest, 0), (others, len(ninth.NAMES))]:
        calls = [call(name, off) for name in ninth.NAMES]
        assert sum(reply.ids == ids for reply, ids in calls) == finished
