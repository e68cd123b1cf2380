"""The chat lab's page, with Pochi. Its runtime has tests of its own."""

import functools
import json
import re
from pathlib import Path
from urllib.parse import parse_qs, quote

import numpy as np
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from tiny_lab import with_model

import attnbook
from attnbook.examples.chat.in_context import copiers
from attnbook.examples.chat.next_token import hidden_word, three_heads
from attnbook.examples.chat_lab import chat_lab_limits, chat_lab_opening
from attnbook.examples.pochi.measured import heads_off
from attnbook.explorer.lab.chat import pack
from attnbook.maths import causal_mask, softmax
from attnbook.measurements.probes import logit_effects, next_probabilities
from attnbook.models import chat_model, llama
from browser.audits import LAB_BYTES, Traffic, inaccessible, sideways_scroll
from browser.explorer import numbers, picked, texts
from browser.server import serving

pytestmark = pytest.mark.browser

COFFEE = "My father drinks coffee every morning."
ODD = '<img src=x onerror="alert(1)"> & #v=2 100% 한글🐕'
KEPT_LINK = (Path(__file__).parent / "chat_links" / "version-1.txt").read_text("utf-8").strip()
SETTLED = """["#chat-json:enabled", ".chat-reasons[aria-busy=false]:not([hidden])"]
    .every((part) => document.querySelector(part))"""
# Of a worker: what it does before its own script.
IN_WORKERS = """{
    const Plain = Worker;
    Worker = function (url, options) {
        const source = `%s; await import(${JSON.stringify(`${url}`)});`;
        const script = new Blob([source], { type: "text/javascript" });
        return new Plain(URL.createObjectURL(script), options);
    };
    null;
}"""


@pytest.fixture
def chat(open_page, host):
    """The page in Chromium, with all of Playwright."""

    def chat(fragment="", language="en", **options):
        address = f"{host.address}{language}/chat-lab/{fragment}"
        page = open_page(address, reduced_motion="reduce", **options)
        page.wait_for_selector(".chat-reply")
        return page

    return chat


@pytest.fixture(scope="module")
def lasting(chromium, site_url):
    with chromium.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.traffic = Traffic(page, site_url)
        page.goto(f"{site_url}en/chat-lab/")
        yield page


@pytest.fixture
def page(lasting):
    """One page for the tests that are not about loading, put back on its first example."""
    follow(lasting, "red-car")
    yield lasting
    assert lasting.traffic.faults == []


def follow(page, name):
    page.evaluate("(name) => { location.hash = name }", name)
    page.wait_for_function(f"location.hash.startsWith('#v=') && {SETTLED}")


def act(page, selector):
    page.click(selector)
    page.wait_for_function(SETTLED)


def write(page, prompt):
    page.fill("#chat-prompt", prompt)
    act(page, "#chat-run")


def replies(page):
    """Each reply's tokens, joined, without the end marker."""
    found = (texts(page, f".chat-reply:nth-child({side}) bdi") for side in (1, 2, 3))
    return ["".join(tokens).removesuffix("<|end|>") for tokens in found if tokens]


@functools.cache
def inspected(prompt, **changes):
    return attnbook.inspect(prompt, "pochi", chat=True, generate=48, **changes)


def written(prompt, **changes):
    return inspected(prompt, **changes).generated.replace(" ", "")


def linked(page):
    page.click("#chat-link")
    return {key: value for key, [value] in parse_qs(page.evaluate("location.hash")[1:]).items()}


def downloads(host):
    return [path for path in host.requests if "/lab-model/" in path]


def test_a_reader_writes_hides_runs_a_control_and_comes_back_by_the_link(browse, host):
    page = browse("en/chat-lab/", width=360)
    page.wait_for_function(SETTLED)
    assert replies(page) == [chat_lab_opening().en.whole.text.replace(" ", "")]
    assert downloads(host) == []

    write(page, COFFEE)
    act(page, ".chat-prompt [value='4']")
    assert texts(page, ".chat-prompt [aria-pressed=true]") == ["coffee"]
    assert texts(page, ".chat-parting bdi") == ["コーヒー", "お"]
    act(page, "#chat-control")
    other = int(page.get_attribute(".chat-control", "value"))
    assert other in {1, 2, 3, 5, 6}
    before = replies(page)
    assert before[:2] == [written(COFFEE), written(COFFEE, hide=4)]
    assert linked(page)["controlHide"] == str(other)

    host.requests.clear()
    page.reload()
    page.wait_for_function(f"document.querySelector('.chat-control') && {SETTLED}")
    assert (page.input_value("#chat-prompt"), replies(page)) == (COFFEE, before)
    assert len(before) == 3
    assert downloads(host) == []


def test_a_tokens_rivals_layers_and_heads_are_pythons_and_can_be_acted_on(page):
    model, place = chat_model.load("pochi"), 12
    write(page, COFFEE)
    act(page, f"[name=token-0][value='{place}']")
    *before, token = inspected(COFFEE)._reading.queries.ids[: place + 1]
    layers = llama.forward(model.network, before)
    lens = softmax(llama.logits(model.network, np.stack([x.output[-1] for x in layers])))
    effects = logit_effects(model, layers, token).ravel()

    def shown(pane):
        return [
            float(text.replace("−", "-").lstrip("<"))
            for text in texts(page, f"{pane} .chat-number")
        ]

    assert texts(page, ".chat-rivals bdi")[0] == model.decode([token]) == "コーヒー"
    assert shown(".chat-rivals") == pytest.approx(np.sort(lens[-1])[::-1][:5], abs=0.03)
    assert shown(".chat-layers") == pytest.approx(lens[:, token], abs=0.05)
    assert shown(".chat-heads") == pytest.approx(np.sort(effects)[[-1, -2, -3, 0, 1, 2]], abs=0.1)
    layer, head = divmod(effects.argmax(), model.heads)
    name = f"{layer + 1}.{head + 1}"

    page.click(f".chat-open[value='{name}']")
    page.wait_for_selector(".ex-star")
    assert picked(page) == ("毎朝", name)
    weights = np.float64(numbers(page)[:place])
    assert np.allclose(weights, layers[layer].weights[head, -1], atol=0.03)
    expect(page.locator(".ex-offers")).to_have_count(0)
    page.click(f"[name=query][value='{place}']")
    expect(page.locator("[name=token-0]:checked")).to_have_value(str(place + 1))
    act(page, f"[name=token-0][value='{place}']")

    rival = texts(page, ".chat-rivals bdi")[1]
    act(page, ".chat-rivals [aria-disabled=false] >> nth=0")
    own, chosen = replies(page)
    assert own == written(COFFEE)
    assert chosen.startswith(f"父は毎朝{rival}")
    assert len(chosen) > len(f"父は毎朝{rival}")
    act(page, "#chat-undo")

    act(page, "#chat-hide")
    assert texts(page, ".chat-reply .chat-hidden bdi") == ["コーヒー"]
    assert replies(page)[1].startswith("父は毎朝コーヒー")
    assert texts(page, "[name=token-1] ~ .chat-chance") != texts(
        page, "[name=token-0] ~ .chat-chance"
    )
    assert "コーヒー" not in texts(page, ".chat-verdict")[1]
    act(page, "#chat-undo")
    act(page, f"[name=token-0][value='{place}']")

    act(page, f".chat-switch[value='{name}']")
    expect(page.locator(f".chat-switch[value='{name}']")).to_be_focused()
    page.select_option("#chat-off", "2.1")
    act(page, "#chat-control")
    others = linked(page)["controlOff"].split("-")
    assert [other[0] for other in others] == [name[0], "2"]
    assert not {name, "2.1"} & {*others}
    with page.expect_download() as download:
        page.click("#chat-json")
    saved = json.loads(download.value.path().read_text(encoding="utf-8"))
    result = inspected(COFFEE, off=(name, "2.1"))
    assert (list(saved), saved["tokens"]) == (["tokens", "attention"], result.tokens)
    assert np.quantile(np.abs(saved["attention"] - result.attention), 0.99) < 0.03


def test_every_control_is_another_word_and_reports_on_the_changes_own_token(page):
    prompt, model = "Tomorrow I buy coffee.", chat_model.load("pochi")
    write(page, prompt)
    assert texts(page, ".chat-prompt bdi")[1:3] == ["Tom", "orrow"]
    act(page, ".chat-prompt [value='1']")
    place = int(page.input_value(".chat-parting [name=token-0]"))
    *before, token = inspected(prompt)._reading.queries.ids[: place + 1]
    drawn = []
    for _ in range(3):
        act(page, "#chat-control")
        drawn.append(int(page.get_attribute(".chat-control", "value")))
        mask = causal_mask(place).copy()
        mask[drawn[-1] + 1 :, drawn[-1]] = False
        chances = next_probabilities(model, llama.forward(model.network, before, mask=mask))
        said = texts(page, ".chat-verdict")[2]
        name, after = re.search(r"“(.+?)”: \S+\s→\s<?(\S+)", said).groups()
        assert name == model.decode([token])
        assert float(after) == pytest.approx(chances[token], abs=0.05)
    assert sorted(drawn) == [3, 4, 5]
    assert said.count("hidden") == 2


def test_sampling_varies_by_run_but_not_by_link_and_a_reply_can_be_stopped(chat):
    page = chat("#v=1&prompt=Tomorrow&chat=false&temperature=1.5&most=12&seed=3")
    drawn = []
    for _ in range(3):
        act(page, "#chat-run")
        drawn.append((linked(page)["seed"], *replies(page)))
    assert drawn[0][0] == "3"
    assert len({reply for _, reply in drawn}) > 1
    page.reload()
    page.wait_for_function(SETTLED)
    assert replies(page) == [drawn[-1][1]]

    page.click("#chat-settings")
    page.fill("[name=topP]", "0.05")
    page.fill(".chat-sliders [name=temperature]", "0.1")
    page.wait_for_function(SETTLED)
    greedy = attnbook.inspect("Tomorrow", "pochi", generate=2).generated
    assert replies(page)[0].startswith(greedy.replace(" ", ""))

    page.evaluate("""() => {
        const stop = document.querySelector("#chat-stop");
        new MutationObserver(() => stop.hidden || stop.click()).observe(stop, { attributes: true });
    }""")
    page.click("#chat-run")
    expect(page.locator(".chat-reply").first).to_contain_text("stopped")
    assert len(texts(page, ".chat-reply bdi")) < 3
    expect(page.locator("#chat-stop")).to_be_hidden()


def test_the_kept_link_waits_to_be_asked_and_then_shows_all_that_it_holds(chat, host):
    page = chat(KEPT_LINK)
    expect(page.locator("#chat-message")).to_contain_text("Load the model")
    assert downloads(host) == []
    assert linked(page) == {key: value for key, [value] in parse_qs(KEPT_LINK[1:]).items()}
    act(page, "#chat-run")
    assert texts(page, ".chat-reply legend") == [
        "“母” chosen",
        "“coffee” hidden, heads 5.2, 6.2 off",
        "Control: “father” hidden, heads 5.1, 6.1 off",
    ]
    assert [reply[0] for reply in replies(page)] == ["母"] * 3
    expect(page.locator("[name=token-1]:checked")).to_have_value("12")
    expect(page.locator("[name=heads]")).to_have_value("5.3")

    for fragment, said in [
        ("v=2&prompt=dog", "newer version"),
        ("v=1&prompt=dog&model=constructor", "cannot be read"),
        ("v=1&prompt=dog&off=1.9", "this model lacks"),
        ("v=1&prompt=cat&hide=x&most=-5&temperature=99&pick=7-x&head=9", "this model lacks"),
    ]:
        page.evaluate("(fragment) => { location.hash = fragment }", fragment)
        expect(page.locator("#chat-message.lab-fault")).to_contain_text(said)
    act(page, "#chat-run")
    assert texts(page, ".chat-prompt [aria-pressed]")[1:-1] == ["c", "at"]
    assert page.traffic.faults == []


def test_the_chapters_link_to_their_experiments_ready_set_up(chat, built_site, host):
    story = "The dog picked up a bone and buried it. What "
    larger = {"model": chat_model.CHAT_MODEL}
    wanted = {
        "next-token": [
            larger | {"prompt": f"{story}the dog buried was the", "chat": "false", "hide": "5"},
            larger | {"prompt": f"{story}did the dog bury?", "off": three_heads().raising.name},
            larger | {"prompt": f"{story}was the dog's name?"},
        ],
        "in-context": [
            larger
            | {"prompt": "We named the dog Vorplenk. Come here, V", "chat": "false"}
            | {"off": "-".join(head.name for head in copiers().strongest)}
        ],
        "training-a-model": [{"off": "-".join(sorted(heads_off().names))}],
    }
    for language in ("ja", "en"):
        page = chat(language=language)
        for chapter, experiments in wanted.items():
            html = (built_site / language / chapter / "index.html").read_text("utf-8")
            links = BeautifulSoup(html, "html.parser").select("article [href*='chat-lab/#']")
            for link, experiment in zip(links, experiments, strict=True):
                page.evaluate("(href) => { location.href = href }", link["href"])
                page.wait_for_function("location.hash.startsWith('#v=')")
                assert linked(page).items() >= experiment.items()
                assert page.input_value("#chat-model") == experiment.get("model", "pochi")
    assert downloads(host) == []
    act(page, "#chat-run")
    whole, without, control = replies(page)
    assert whole == written(page.input_value("#chat-prompt"))
    assert ["red" in reply for reply in (whole, without, control)] == [True, False, True]


@pytest.mark.models
def test_with_smollm2_the_links_show_what_the_chapters_found(open_page, built_site, tmp_path):
    (packed := tmp_path / "packed").mkdir()
    pack(packed)
    assert sum(part.stat().st_size for part in packed.iterdir()) < 1e6 * chat_lab_limits().larger
    with serving(with_model(built_site, packed, tmp_path / "site", "smollm2")) as address:
        page = open_page(f"{address}en/chat-lab/#hidden-bone", reduced_motion="reduce")
        page.set_default_timeout(180_000)
        expect(page.locator("#chat-run")).to_contain_text("Load SmolLM2")
        assert not page.traffic.fetched("lab-model")

        def bone():
            said = " ".join(texts(page, ".chat-verdict"))
            return [float(after) for after in re.findall(r"“bone”: \S+\s→\s(\S+)", said)]

        act(page, "#chat-run")
        found = [hidden_word().word[word].bone for word in ("bone", "picked")]
        assert bone() == pytest.approx(found, rel=0.5)
        follow(page, "copying-heads")
        assert [reply.startswith("orplenk") for reply in replies(page)] == [True, False]
        follow(page, "bone-head")
        found = [three_heads().raising.without, three_heads().heavy.without]
        assert bone() == pytest.approx(found, abs=0.05)

        page.get_by_role("button", name="template tokens").first.click()
        expect(page.get_by_role("button", name="Hide “<|im_start|>”").first).to_be_focused()


def test_a_fault_is_named_and_the_prompt_is_kept(chat, host):
    page = chat()
    message, before = page.locator("#chat-message"), replies(page)
    host.cut("*/lab-model/pochi/03-*")
    for prompt, said in [(" \u3000", "empty"), ("dog " * 3000, "11999 characters")]:
        page.fill("#chat-prompt", prompt)
        page.click("#chat-run")
        expect(message).to_contain_text(said)
    assert downloads(host) == []

    page.fill("#chat-prompt", COFFEE)
    page.click("#chat-run")
    page.wait_for_selector("[data-load=failed]")
    expect(page.locator("#chat-run")).to_contain_text("the rest")
    page.fill("#chat-prompt", long := "dog " * 300)
    assert linked(page)["prompt"] == long.strip()
    host.mend()
    host.requests.clear()
    page.click(".retry")
    expect(message).to_contain_text(re.compile(r"30\d tokens, and the limit is 256"))
    assert not any("/00-" in path for path in downloads(host))
    assert (page.input_value("#chat-prompt"), replies(page)) == (long, before)
    expect(page.locator("#chat-json")).to_be_disabled()
    expect(page.locator(".chat-stage")).to_have_attribute("inert", "")


@pytest.mark.parametrize(
    ("trouble", "said"),
    [
        ("WebAssembly.Memory = function () { throw new RangeError() }", "too little memory"),
        ("IDBObjectStore.prototype.put = () => { throw new DOMException() }", "storage is full"),
    ],
)
def test_a_device_without_room_says_so(chat, trouble, said):
    page = chat()
    page.evaluate(IN_WORKERS % trouble)
    page.fill("#chat-prompt", COFFEE)
    page.click("#chat-run")
    expect(page.locator("#chat-message")).to_contain_text(said, timeout=30_000)
    assert page.input_value("#chat-prompt") == COFFEE
    assert (replies(page) == [written(COFFEE)]) == ("storage" in said)


def test_no_request_depends_on_the_prompt_which_stays_text(chat, host):
    asked = []
    for prompt in (ODD, chat_lab_opening().en.prompt):
        host.requests.clear()
        page = chat(f"#v=1&most=4&prompt={quote(prompt)}")
        expect(page.locator("#chat-prompt")).to_have_value(prompt)
        act(page, "#chat-run")
        assert "".join(texts(page, ".chat-prompt bdi")[1:]).startswith(prompt[:4])
        assert not page.query_selector("#fig-chat-lab img")
        assert not any("?" in response.url for response in page.traffic.responses)
        assert page.traffic.faults == []
        asked.append(set(host.requests))
    assert asked[0] == asked[1]


def test_on_a_phone_each_control_is_on_the_screen_with_what_it_changes(chat, built_site):
    page = chat(language="ja", width=360, has_touch=True)
    page.set_viewport_size({"width": 360, "height": 660})
    page.wait_for_function(SETTLED)
    assert page.traffic.gzipped_bytes() <= LAB_BYTES
    parts = (built_site / "lab-model" / "pochi").iterdir()
    assert sum(part.stat().st_size for part in parts) < 1e6 * chat_lab_limits().pochi

    def in_view(*selectors):
        for selector in selectors:
            expect(page.locator(selector)).to_be_in_viewport(ratio=0.95)

    word = f".chat-prompt [value='{chat_lab_opening().ja.hidden}']"
    in_view("#chat-prompt", "#chat-run", word, ".chat-reply:first-child")
    act(page, word)
    in_view(word, ".chat-columns", "#chat-control")
    first, second = (box.bounding_box() for box in page.locator(".chat-reply:visible").all())
    assert first["y"] == second["y"]
    assert replies(page)[1] == chat_lab_opening().ja.changed.text
    page.click("[name=reason][value=heads]")
    act(page, ".chat-switch >> nth=2")
    in_view(".chat-columns", ".chat-switch >> nth=2")
    act(page, "#chat-control")
    in_view(".chat-columns", "#chat-control")
    assert sideways_scroll(page) + inaccessible(page) == []


def test_the_keyboard_does_it_all_and_a_screen_reader_hears_the_outcome(page):
    page.fill("#chat-prompt", COFFEE)
    page.keyboard.press("Enter")
    page.wait_for_function(SETTLED)
    page.focus("#chat-run")
    for key in ["Tab", *["ArrowRight"] * 3, "Space"]:
        page.keyboard.press(key)
    page.wait_for_function(SETTLED)
    expect(page.get_by_role("button", name="Hide “coffee”", pressed=True)).to_be_focused()
    heard = page.text_content(".chat-spoken")
    assert all(said in heard for said in (written(COFFEE, hide=4), "The reply changed."))
    before, after = re.search(r"“コーヒー”: (\S+)\s→\s(\S+)", heard).groups()
    assert float(before) > 10 * float(after.lstrip("<"))
    for key in ("Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("radio", name=re.compile("お, .*first difference"))).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert replies(page) == [written(COFFEE)]
    assert page.evaluate("document.activeElement.name") == "token-0"
