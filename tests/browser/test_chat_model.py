"""The chat lab's runtime, on Pochi, and on a tiny Llama in SmolLM2's place."""

import json
from collections import Counter
from unittest import mock

import numpy as np
import pytest
from tiny_lab import add_model, bare_site
from tiny_llama import write_tiny_llama

import attnbook
from attnbook.examples.pochi.measured import finished_pochi, heads_off, word_head
from attnbook.explorer.lab import chat
from attnbook.explorer.lab.recording import record
from attnbook.maths import softmax
from attnbook.maths.plane import principal_plane
from attnbook.measurements import probes
from attnbook.measurements.pochi import sentences
from attnbook.models import llama
from attnbook.models.chat_model import CHAT_MODEL, load
from attnbook.models.loading.hub import ModelFiles
from attnbook.models.loading.words import group
from browser.chat_runtime import (
    ODD_TEXTS,
    assert_same_explanation,
    assert_same_tokens,
    chance,
    examine,
    labels,
    numbered,
    opened,
    original,
    row_errors,
    tokens_of,
    write,
)
from browser.server import serving

pytestmark = pytest.mark.browser

TINY = CHAT_MODEL
DOG = sentences.DOG["en"]
POCHI = load("pochi")


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Its heads share keys and values, and its template keeps spaces, unlike Pochi's."""
    folder = tmp_path_factory.mktemp("tiny")
    return write_tiny_llama(folder, vocab_size=272, tie_word_embeddings=True)


@pytest.fixture(scope="module")
def hosted_folder(tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chat")
    chat.pack_pochi(folder / "pochi")
    with mock.patch("attnbook.explorer.lab.parts.PART_BYTES", 8_000):
        chat.write_model(ModelFiles(str(tiny)), "_proj", folder / "smollm2")
    site = bare_site(folder / "site")
    for name in ("pochi", "smollm2"):
        add_model(site, folder / name, name)
    return site


@pytest.fixture(scope="module")
def page(chromium, hosted_folder):
    with serving(hosted_folder) as address, chromium.new_context() as context:
        yield opened(context.new_page(), address)


@pytest.fixture
def fresh(open_page, host):
    """With nothing stored, on a host that the test can cut."""
    return opened(open_page(host.address))


def refusal(page, name, **request):
    return page.evaluate(
        "([name, request]) => refusal(models[name].write(request))", [name, request]
    )


def downloads(host):
    return [path.rpartition("lab-model/")[2] for path in host.requests if path.endswith(".bin")]


def test_pochi_is_small_and_carries_its_licence(hosted_folder):
    folder = hosted_folder / "lab-model/pochi"
    assert sum(path.stat().st_size for path in folder.iterdir()) <= 8_000_000
    assert "Tatoeba" in (folder / "LICENSE.txt").read_text(encoding="utf-8")


def test_the_tokens_and_their_labels_are_pythons(page, tiny):
    assert_same_tokens(page, TINY, load(tiny), ODD_TEXTS)
    assert_same_tokens(page, "pochi", POCHI, ODD_TEXTS)
    with pytest.raises(AssertionError):
        assert_same_tokens(page, "pochi", load(tiny), ODD_TEXTS)


@pytest.mark.parametrize(
    ("prompt", "request_", "named"),
    [
        (sentences.CAT["en"], {"chat": True}, {}),
        (sentences.CAT["ja"], {"chat": True, "hide": [1]}, {"hide": "猫"}),
        (DOG, {"chat": True, "hide": [2, 8], "off": [21]}, {"hide": [2, 8], "off": "6.2"}),
        ("Tomorrow I will", {"off": [4, 5, 6, 7]}, {"off": "2"}),
    ],
)
def test_a_reply_is_that_of_inspect(page, prompt, request_, named):
    reply = examine(page, "pochi", prompt, [0, 2], most=8, **request_)
    theirs = attnbook.inspect(prompt, "pochi", chat="chat" in request_, generate=8, **named)
    assert (reply.pieces, reply.written) == (theirs.tokens, theirs.generated)
    weights = theirs.attention.reshape(reply.weights.shape)
    assert ((reply.weights == 0) == (weights == 0)).all()
    assert np.percentile(np.abs(reply.weights - weights).max(axis=-1), 99) <= 0.03
    layers = original(POCHI, reply)
    for written, explanation in zip([0, 2], reply.explained, strict=True):
        assert_same_explanation(POCHI, reply, layers, written, explanation, 0.05)
    with pytest.raises(AssertionError):
        assert_same_explanation(POCHI, reply, layers, 0, reply.explained[1], 0.05)


def test_shared_keys_give_the_stars_and_hulls_of_inspect(page, tiny):
    """It is longer than a batch, and the last batch is no multiple of four."""
    prompt, model = "The dog buried it, 犬が骨を埋めた。" * 2 + "dog", load(tiny)
    reply = examine(page, TINY, prompt, [0], most=1, hide=[3], off=[1])
    layers = original(model, reply)
    assert reply.start > 64
    assert reply.start % 4
    assert row_errors(reply, layers).max() < 0.1  # its random weights are far from gentle
    assert_same_explanation(model, reply, layers, 0, reply.explained[0], 0.05)
    plane = principal_plane(probes.head_values(model, layers, (1, 3)))
    assert np.abs(reply.plane["points"] - plane.points).max() < 0.05 * np.abs(plane.points).max()
    first = layers[0].queries[:, 0] * np.repeat(layers[0].keys[:, 0], 2, axis=0)
    tops = np.reshape(reply.tops, (8, -1))[:4, 0]
    assert tops == pytest.approx(first.sum(axis=-1) / np.sqrt(8), abs=0.05)
    reply.request["hide"] = []
    assert row_errors(reply, original(model, reply)).max() > 0.3


def test_written_bytes_become_whole_characters_and_words_as_in_python(page):
    written = POCHI.tokenize("鰯と🐕 in Shizuoka\n").ids[1:]
    forced = [*written, written[0], *POCHI.tokenize(" a<|end|>b").ids[1:]]  # one is a stray byte
    reply = examine(page, "pochi", "Unbelievable 🐕", [0], forced=forced)
    theirs = tokens_of(POCHI, "Unbelievable 🐕", False)
    theirs = theirs.followed_by(POCHI.spellings(forced[:-1]), forced[:-1])
    assert (reply.ids, reply.text, reply.ended) == (theirs.ids, theirs.text, "end")
    assert labels(reply.tokens) == theirs.shown
    words = [(word["text"], range(word["start"], word["stop"])) for word in reply.words]
    assert words == group(theirs, [range(1)])
    assert reply.explained[0]["rivals"][-1]["text"].startswith("\\xe9")
    typed = [token["text"] for token in reply.tokens if token["typed"]]
    assert typed == theirs.labels[1 : reply.start]


def test_a_rerun_from_the_cache_equals_one_from_nothing(page):
    changes = [{}, {"hide": [4]}, {"hide": [2, 9]}, {"off": [17]}, {"hide": [9]}, {"hide": [200]}]
    in_turn = [write(page, "pochi", DOG, chat=True, **change).tokens for change in changes]
    for change, tokens in zip(changes, in_turn, strict=True):
        write(page, "pochi", "犬", most=1, off=[0])
        assert write(page, "pochi", DOG, chat=True, **change).tokens == tokens
    assert len({json.dumps(tokens) for tokens in in_turn}) == len(changes) - 1


def test_it_writes_on_from_a_rival(page):
    plain = examine(page, "pochi", DOG, [2], chat=True)
    rival = plain.explained[0]["rivals"][1]
    reply = write(page, "pochi", DOG, chat=True, forced=[*plain.new[:2], rival["id"]], most=5)
    assert reply.tokens[: reply.start + 2] == plain.tokens[: reply.start + 2]
    assert reply.tokens[reply.start + 2]["probability"] == rival["probability"]
    steps = probes.written(POCHI, reply.ids[: reply.start + 3], 2)
    assert reply.new[3:] == [step.token for step in steps]


@pytest.mark.parametrize(("temperature", "top_p"), [(1, 1), (0.5, 1), (1, 0.5)])
def test_tokens_are_drawn_as_often_as_the_settings_say(page, temperature, top_p):
    draw = """async (request) => {
      const ids = [];
      for (let seed = 0; seed < 300; seed++) {
        ids.push((await models.pochi.write({ ...request, seed })).tokens.at(-1).id);
      }
      return ids;
    }"""
    request = {"prompt": "She", "most": 1, "temperature": temperature, "topP": top_p}
    drawn = Counter(page.evaluate(draw, request))
    layers = llama.forward(POCHI.network, POCHI.tokenize("She").ids)
    shares = softmax(llama.logits(POCHI.network, layers[-1].output[-1]), temperature)
    kept = np.argsort(-shares)[: np.searchsorted(np.sort(shares)[::-1].cumsum(), top_p) + 1]
    assert set(drawn) <= set(kept)
    for token in kept[:3]:
        share = shares[token] / shares[kept].sum()
        assert abs(drawn[token] - 300 * share) < 3.5 * np.sqrt(300 * share * (1 - share)) + 1


def test_every_browser_writes_the_same_from_a_seed(browse, page):
    request = {"temperature": 1.5, "topP": 0.95, "most": 12, "hide": [1], "off": [3]}
    reply = examine(opened(browse("")), "pochi", ODD_TEXTS[5], [0], seed=7, **request)
    assert np.percentile(row_errors(reply, original(POCHI, reply)), 99) <= 0.03
    assert reply.ids[: reply.start] == tokens_of(POCHI, ODD_TEXTS[5], False).ids
    assert reply.tokens == write(page, "pochi", ODD_TEXTS[5], seed=7, **request).tokens
    assert reply.ids != write(page, "pochi", ODD_TEXTS[5], seed=8, **request).ids


def test_tokens_arrive_one_by_one_until_the_reader_stops_them(page):
    stopped = """async () => {
      const stop = new AbortController(), seen = [];
      function onReply({ tokens, start, ended }) {
        seen.push([tokens.length - start, ended ?? null]);
        if (seen.length === 4) stop.abort();
      }
      const request = { prompt: "I saw a dog.", chat: true };
      const reply = await models.pochi.write(request, { signal: stop.signal, onReply });
      return [seen, reply.ended, reply.written, (await reply.explain(reply.start)).rivals[0].text];
    }"""
    assert page.evaluate(stopped) == [[[n, None] for n in range(4)], "stopped", "私は犬", "私"]


def test_what_cannot_be_run_is_refused_by_name(page):
    assert refusal(page, "pochi", prompt=" \n")["name"] == "EmptyPrompt"
    assert refusal(page, "pochi", prompt="a " * 5001)["characters"] == 10_002
    long = {"name": "LongPrompt", "count": 256, "limit": 256}
    assert refusal(page, "pochi", prompt=" a" * 255) == long
    last = write(page, "pochi", " a" * 254, forced=[300, 301])
    assert (len(last.ids), last.ended) == (256, "length")
    bad = {"hide": [256], "off": [24], "forced": [8192], "most": 0, "topP": 2, "seed": 0.5}
    for field, value in [*bad.items(), ("temperature", -1), ("hide", "1"), ("prompt", 1)]:
        found = refusal(page, "pochi", **{"prompt": DOG, field: value})
        assert found == {"name": "BadRequest", "field": field}


def test_a_model_that_cannot_start_says_why_before_any_download(fresh, host):
    start = """async (change) => {
      const { connect } = await import(new URL("en/assets/lab/model.js", location.href));
      const manifest = await (await fetch("en/assets/lab/pochi.json")).json();
      const model = await connect({ ...manifest, ...change }, "pochi/", "writing.js");
      return (await refusal(model.ask("tokenize", {}))).name;
    }"""
    assert fresh.evaluate(start, {"bytes": 2**33}) == "LowMemory"
    assert fresh.evaluate(start, {"kernel": ""}) == "NoWebAssembly"
    assert fresh.evaluate(start, {"parts": []}) == "NoModel"
    assert downloads(host) == []


def test_a_cut_download_resumes_and_no_model_evicts_another(fresh, host):
    left = "Object.values(models).map((model) => model.left() / model.total)"
    host.cut("*/writing.js")
    assert refusal(fresh, TINY, prompt=DOG)
    host.mend()
    host.cut("*/smollm2/04-*")
    assert refusal(fresh, TINY, prompt=DOG)
    host.mend()
    assert 0 < opened(fresh, host.address).evaluate(left)[1] < 1
    for name in (TINY, "pochi", TINY):
        write(fresh, name, DOG, most=1)
    assert opened(fresh, host.address).evaluate(left) == [0, 0]
    assert sum(name.startswith("smollm2/00") for name in downloads(host)) == 1
    host.requests.clear()
    write(fresh, "pochi", "A secret", most=1)
    assert all(path.endswith(".js") for path in host.requests)
    assert not fresh.evaluate("models.pochi.unkept()")


def test_a_download_can_be_cancelled(fresh, host):
    host.stall("*/smollm2/04-*")
    cancel = """(name) => {
      const stop = new AbortController();
      const options = { signal: stop.signal, onProgress: () => stop.abort() };
      return refusal(models[name].write({ prompt: "a" }, options));
    }"""
    assert fresh.evaluate(cancel, TINY)["name"] == "AbortError"
    host.mend()
    assert write(fresh, TINY, "a", most=1).new


def test_with_full_storage_the_model_runs_and_says_that_it_is_not_kept(fresh):
    quota = {"origin": fresh.evaluate("origin"), "quotaSize": 1000}
    fresh.context.new_cdp_session(fresh).send("Storage.overrideQuotaForOrigin", quota)
    assert write(fresh, "pochi", DOG, chat=True).written == sentences.DOG["ja"]
    assert fresh.evaluate("models.pochi.unkept()")


@pytest.mark.parametrize(("prompt", "in_chat"), [(DOG, True), ("🐕 He gave up smo", False)])
def test_a_recorded_reply_has_the_shape_and_numbers_of_a_live_one(page, prompt, in_chat):
    both = """async (data) => {
      const recorded = lab.recordedReply(data), all = [];
      for (const reply of [recorded, await models.pochi.write(recorded.request)]) {
        const { plane, weights, tops, queries, keys, ...sentence } = await reply.sentence();
        const { rivals, layers, effects } = await reply.explain(reply.start);
        const drawn = { weights: [...weights], tops: [...tops], kept: plane(5).kept };
        const why = { rival: rivals[0], layer: layers.at(-1), effects };
        all.push({ ...reply, ...why, ...drawn, sentence, words: queries.words });
      }
      return JSON.stringify(all);
    }"""
    text = page.evaluate(both, record(prompt, chat=in_chat, most=4))
    recorded, live = (dict(leaves(reply)) for reply in json.loads(text))
    assert live.keys() == recorded.keys()
    for path, value in recorded.items():
        rounded = isinstance(value, float) or isinstance(live[path], float)
        assert live[path] == (pytest.approx(value, abs=0.1, rel=0.02) if rounded else value), path


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(inner, (*path, key))
    else:
        yield path, value


def test_the_findings_of_chapter_11_hold(page):
    done, head = finished_pochi(), word_head()
    for name in ("cat", "bone", "question"):
        for language, prompt in getattr(sentences, name.upper()).items():
            expected = getattr(getattr(done, name), language)
            assert write(page, "pochi", prompt, chat=True).written == expected
    assert all(" his " in write(page, "pochi", p, chat=True).written for p in sentences.OWN_CAR)

    reply = examine(page, "pochi", DOG, chat=True)
    assert reply.written == sentences.DOG["ja"]
    rows = reply.weights[numbered(POCHI, head.at)[0], reply.start - 1 : -2, :-2]
    assert np.abs(rows - head.weights[-1]).max() <= 0.03

    dog, off = reply.new[2], heads_off()
    few, beside = (
        chance(
            page, "pochi", DOG, dog, chat=True, forced=reply.new[:2], off=numbered(POCHI, *heads)
        )
        for heads in (off.few.heads, off.beside.heads)
    )
    assert few < beside / 2
