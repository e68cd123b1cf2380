"""The explorer, in the book and as the file that `attnbook inspect` writes."""

import gzip
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from tiny_bert import write_tiny_bert
from tiny_llama import write_tiny_llama

import attnbook
from attnbook.examples.real_models import bert_heads
from attnbook.explorer.habits import offers
from attnbook.maths import softmax
from attnbook.maths.plane import principal_plane
from attnbook.measurements.explorer.recordings import load_recordings
from attnbook.models import bert
from browser import tabs
from browser.audits import faults_in_every_view, settle, sideways_scroll
from browser.explorer import numbers, picked, plane, printed, set_temperature, texts

pytestmark = pytest.mark.browser
visit = tabs.visit

SENTENCE = "The dog buried it"  # [CLS] The dog buried it [SEP]
ODD = """</script><script>alert("x")</script> <!-- $script_1$ 'ガイコツ' 🐕 &amp;"""
OPENER = "#fig-bert-heads .widget > button"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    shape = {"num_hidden_layers": 4, "num_attention_heads": 12, "hidden_size": 48}
    return write_tiny_bert(tmp_path_factory.mktemp("model"), **shape)


@pytest.fixture
def written(open_page, tmp_path):
    """Opens a result's file with no network."""
    pages = []

    def written(result, **options):
        result.write_html(tmp_path / "文 1.html", "en")
        pages.append(open_page((tmp_path / "文 1.html").as_uri(), offline=True, **options))
        pages[-1].wait_for_selector(".ex-word")
        return pages[-1]

    yield written
    assert [fault for page in pages for fault in page.traffic.faults] == []


@pytest.fixture
def offline(written, model):
    """The page for a sentence, and the exact weights."""

    def offline(sentence=SENTENCE, token=None, **options):
        result = attnbook.inspect(sentence, model, token=token)
        return written(result, **options), result.attention.astype(float)

    return offline


def opened(page):
    page.click(OPENER)
    page.wait_for_selector(".ex-star")
    return page


def pixel(page, row, column):
    settle(page)
    return page.eval_on_selector(
        ".ex-plot canvas",
        "(canvas, [y, x]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data]",
        [row, column],
    )


def test_the_numbers_are_the_models_to_the_last_digit(offline):
    page, attention = offline(token="it")
    page.select_option("[name=heads]", "mean")
    assert numbers(page) == printed(attention[:, :, 4].mean(axis=(0, 1)))
    expect(page.locator(".ex-plane")).to_be_hidden()
    for layer, head, query in [(1, 1, 0), (3, 9, 2), (4, 12, 5)]:
        page.check(f"[name=head][value='{layer}.{head}']")
        page.check(f"[name=query][value='{query}']")
        assert numbers(page) == printed(attention[layer - 1, head - 1, query])


def test_a_word_and_the_heads_offered_for_it_are_the_terminals(written, model):
    result = attnbook.inspect("犬骨がそれを埋めた dogs and it", model, token="埋め")
    reading, page = result._reading, written(result)
    expected = offers(reading, reading.occurrences[0])
    assert len(expected) >= 2
    assert picked(page) == ("埋め", expected[0].head)
    assert texts(page, ".ex-word") == [word.text for word in reading.query_words]
    shown = [re.fullmatch(r"(\S+) → (.+) (\S+)", t).groups() for t in texts(page, ".ex-offers > *")]
    assert [offer[:2] for offer in shown] == [(offer.head, offer.word.text) for offer in expected]
    assert np.allclose([float(o[2]) for o in shown], [o.weight for o in expected], atol=0.0007)

    page.locator(".ex-offers button").nth(1).click()
    assert picked(page) == ("埋め", expected[1].head)
    page.uncheck("[name=grouped]")
    assert texts(page, ".ex-word") == reading.queries.labels


def test_with_no_word_it_opens_on_a_head_that_singles_one_out(written):
    attention = np.full((2, 3, 5, 5), 0.2)
    attention[0, 1] = np.eye(5)[[0, 0, 1, 2, 3]]  # always the word before, which says nothing
    attention[1, 2, 4] = [0.1, 0.6, 0.1, 0.1, 0.1]
    page = written(attnbook.explore(attention, ["A", "bone", "hid", "from", "it"]))
    assert picked(page) == ("it", "2.3")
    assert page.locator(".ex-plane").count() == 0


def test_the_star_is_the_weighted_average_whatever_the_reader_does(offline, model):
    page, _ = offline(token="it")
    page.select_option("[name=heads]", "1.2")
    loaded = bert.load(model)
    layer = next(loaded.layers(loaded.tokenize(SENTENCE)))
    scores, flat = layer.keys[1] @ layer.queries[1, 4] / 2, principal_plane(layer.values[1])
    shown = [float(text.replace("−", "-")) for text in texts(page, "td.ex-score")]
    assert np.allclose(shown, np.sort(scores)[::-1], atol=0.015)
    expect(page.locator(".ex-kept")).to_contain_text(f"{flat.kept:.0%}")

    points, star = plane(page)
    drawn = (points - points.mean(axis=0)) * [1, -1]
    assert np.allclose(drawn / np.ptp(drawn), flat.points / np.ptp(flat.points), atol=0.002)
    assert np.allclose(star, softmax(scores) @ points, atol=0.3)

    temperature = set_temperature(page, 6)
    page.check(f"[name=hide][value='{scores.argmax()}']")
    weights = softmax(scores, temperature, scores < scores.max())
    assert temperature == 2.5
    assert np.allclose(np.float64(numbers(page)), weights, atol=0.002)
    assert np.allclose(plane(page)[1], weights @ points, atol=0.5)


def test_a_decoder_shows_its_mask_and_can_set_its_first_token_aside(written, tmp_path):
    folder = write_tiny_llama(
        tmp_path / "llama",
        num_hidden_layers=30,
        num_attention_heads=9,
        num_key_value_heads=3,
        hidden_size=36,
    )
    result = attnbook.inspect("a b c d", folder)
    page, count = written(result, width=360), len(result.tokens)
    page.check("[name=head][value='30.9']")
    page.check("[name=query][value='2']")
    row = result.attention[29, 8, 2]
    assert numbers(page) == printed(row[:3]) + ["mask"] * (count - 3)
    assert (pixel(page, 1, 2)[3], pixel(page, 2, 1)[3]) == (0, 255)
    assert len(plane(page)[0]) == 3
    kept = principal_plane(result._reading.values[29, 2]).kept
    expect(page.locator(".ex-kept")).to_contain_text(f"{kept:.0%}")

    page.check("[name=hide][value='1']")
    page.check("[name=hide][value='0']")
    expect(page.locator("[name=hide][value='2']")).to_be_disabled()
    page.check("[name=query][value='1']")  # which would have nothing left to look at
    assert numbers(page)[:2] == printed(result.attention[29, 8, 1, :2])

    page.check("[name=first]")
    assert numbers(page)[:1] == printed(result.attention[29, 8, 1, 1:2])
    expect(page.locator(".ex-aside")).to_contain_text(f"{result.attention[29, 8, 1, 0]:.3f}")
    assert sideways_scroll(page) == []


def test_one_text_can_attend_to_another_on_any_scale(written):
    attention = softmax(np.random.default_rng(0).normal(size=(2, 2, 2, 4)))
    page = written(attnbook.explore(attention, ["▁Der", "▁Hund"], ["The", "Ġold", "Ġdog", "</s>"]))
    page.select_option("[name=heads]", "2.1")
    page.check("[name=query][value='1']")
    assert texts(page, ".ex-word") == ["Der", "Hund", "The", "old", "dog", "</s>"]
    assert numbers(page)[2:] == printed(attention[1, 0, 1])

    faint = pixel(page, 1, int(attention[1, 0, 1].argmin()))
    page.select_option("[name=scale]", "0.1")
    assert sum(pixel(page, 1, int(attention[1, 0, 1].argmin()))) < sum(faint)
    assert texts(page, ".ex-ramp span")[-1] == "≥0.1"
    assert faults_in_every_view(page) == []


def test_setting_the_special_tokens_aside_says_what_they_hold_and_rescales_nothing(offline):
    page, attention = offline()
    page.check("[name=head][value='2.5']")
    page.check("[name=query][value='0']")
    page.check("[name=special]")
    row = attention[1, 4, 1]  # the picked token went out of sight, so the first word takes over
    assert numbers(page) == printed(row[1:-1])
    expect(page.locator(".ex-aside")).to_contain_text(f"hold {row[0] + row[-1]:.3f}")


def test_the_overview_finds_the_heads_that_join_two_tokens(offline):
    page, attention = offline(token="it")
    page.select_option("[name=key]", "2")
    pair = attention[:, :, 4, 2]
    layer, head = np.unravel_index(pair.argmax(), pair.shape)
    expect(page.locator(".ex-overview .ex-rank").first).to_contain_text(f"({pair.max():.3f})")
    name = f"Head {layer + 1}.{head + 1}: {pair.max():.3f}"
    expect(page.get_by_role("radio", name=name, exact=True)).to_have_count(1)


def test_the_map_has_queries_down_and_follows_the_system_and_the_switch(offline):
    page, attention = offline()
    page.check("[name=head][value='1.1']")
    weights = attention[0, 0]
    row, column = map(int, np.unravel_index((weights - weights.T).argmax(), weights.shape))

    def stronger_is_brighter():
        return sum(pixel(page, row, column)) > sum(pixel(page, column, row))

    assert not stronger_is_brighter()
    page.emulate_media(color_scheme="dark")
    assert stronger_is_brighter()
    page.evaluate("document.documentElement.dataset.scheme = 'light'")
    assert not stronger_is_brighter()


def test_the_arrow_keys_move_among_the_heads_and_the_words(offline):
    page, _ = offline(token="dog")
    start = picked(page)
    page.check("[name=head][value='1.1']")
    for key, head in [("Up", "1.1"), ("Down", "2.1"), ("Right", "2.2"), ("Down", "3.2")]:
        page.keyboard.press(f"Arrow{key}")
        assert picked(page) == ("dog", head)
    page.focus("[name=query]:checked")
    page.keyboard.press("ArrowRight")
    assert picked(page) == ("buried", "3.2")
    page.press("[name=reset]", "Enter")
    expect(page.locator("[name=heads]")).to_have_value(start[1])
    assert picked(page) == start
    expect(page.locator("[name=reset]")).to_be_focused()


def test_a_finger_picks_a_head_a_token_and_a_cell_and_hides_a_value(offline):
    page, attention = offline(width=360, has_touch=True)
    page.tap("[name=head][value='4.12']")
    page.tap("[name=query][value='3']")
    assert numbers(page) == printed(attention[3, 11, 3])
    cell = page.locator(".ex-plot canvas").bounding_box()["width"] / 6
    page.tap(".ex-plot canvas", position={"x": 2.5 * cell, "y": 4.5 * cell})
    expect(page.locator(".ex-pointed")).to_have_text(f"“it” → “dog”: {attention[3, 11, 4, 2]:.3f}")
    points, _ = plane(page)
    x, y = points[2] * page.locator(".ex-plane").bounding_box()["width"] / 340
    page.tap(".ex-plane", position={"x": x, "y": y})
    expect(page.locator("[name=hide]:checked")).to_have_value("2")
    expect(page.locator(".ex-left-out")).to_be_visible()
    assert plane(page)[0].tolist() == np.delete(points, 2, axis=0).tolist()
    page.hover(".ex-plane", position={"x": x, "y": y})
    assert texts(page, ".ex-plane title") == ["dog"]


def test_every_view_answers_at_once_even_off_the_screen(offline):
    page, attention = offline(token="it", width=360)
    page.evaluate("document.body.style.marginTop = '2000px'; scrollTo(0, 0)")
    settle(page)
    in_sentence, in_table, tokens, title, cell, hidden = page.eval_on_selector(
        "[name=heads]",
        """(list) => {
            const all = (selector) => [...document.querySelectorAll(selector)];
            const texts = (selector) => all(selector).map((node) => node.textContent);
            list.value = "3.9";
            list.dispatchEvent(new Event("change"));
            const views = [".ex-number", "td.ex-weight", "tbody th", ".ex-matrix .ex-title"];
            const shown = views.map(texts);
            for (const box of all("[name=hide]:is([value='1'], [value='2'])")) box.click();
            return [...shown, all("[name=head]:checked")[0].value, texts(".ex-token.ex-out bdi")];
        }""",
    )
    row, words = attention[2, 8, 4], texts(page, ".ex-word")
    assert (in_sentence, in_table) == (printed(row), printed(np.sort(row)[::-1]))
    assert tokens == [words[token] for token in np.argsort(-row)]
    assert (title, cell, hidden) == (["Head 3.9"], "3.9", ["The", "dog"])


def test_a_chats_map_keeps_its_labels_on_a_phone(written):
    tokens = [f"t{i}" for i in range(70)]
    page = written(attnbook.explore(np.full((70, 70), 1 / 70), tokens), width=360)
    first_row, last_column = (
        page.locator(".ex-rows bdi").first,
        page.locator(".ex-columns bdi").last,
    )
    last_column.scroll_into_view_if_needed()
    for label, depth in ((first_row, "height"), (last_column, "width")):
        box = label.bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"]
        assert box[depth] > 11
    assert sideways_scroll(page) == []


def test_a_half_rounds_up_as_in_the_terminal(written):
    page = written(attnbook.explore(np.full((16, 16), 1 / 16), list("abcdefghijklmnop")))
    assert numbers(page) == printed([1 / 16] * 16) == ["0.063"] * 16


def test_the_readers_text_stays_text(offline):
    page, _ = offline(ODD)
    assert "".join(texts(page, ".ex-word")[1:-1]) == ODD.replace(" ", "")
    assert page.title() == ODD
    assert faults_in_every_view(page) == []


def test_the_longest_sentence_fits_a_phone_and_opens_on_its_word(offline):
    page, attention = offline("a " * 254 + "x" * 500 + " dog", token="dog", width=360)
    expect(page.locator("[name=query]:checked")).to_be_in_viewport()
    expect(page.locator(".ex-star")).to_be_in_viewport()
    page.check("[name=head][value='4.12']")
    assert numbers(page) == printed(attention[3, 11, 256])
    assert sideways_scroll(page) == []


def test_two_results_work_side_by_side_in_a_notebook(open_page, model, tmp_path):
    cells = [attnbook.inspect(word, model)._repr_html_() for word in ("dog", "bone")]
    (tmp_path / "notebook.html").write_text("".join(cells), encoding="utf-8")
    page = open_page((tmp_path / "notebook.html").as_uri(), width=400)
    for frame, word in zip(page.frames[1:], ("dog", "bone"), strict=True):
        expect(frame.locator(".ex-word").nth(1)).to_have_text(word)
        expect(frame.locator(".ex-star")).to_be_visible()
        frame.wait_for_function("document.documentElement.scrollHeight <= innerHeight")


def show_sentence(page, index, language="en"):
    page.select_option("[name=sentence]", str(index))
    text = load_recordings(f"bert-{language}")[index].tokens.text
    shown = "[...document.querySelectorAll('.ex-word')].map((word) => word.textContent).join('')"
    page.wait_for_function(f"(text) => {shown} === text", arg=f"[CLS]{text.replace(' ', '')}[SEP]")


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_book_loads_each_sentence_only_when_it_is_picked(visit, language):
    page = visit(f"{language}/real-models/", width=360)
    assert not page.traffic.fetched("explorer")
    assert not page.traffic.fetched("bert-heads")
    expect(opened(page).locator(".explorer [name=query]:checked")).to_be_focused()
    expect(page.locator(".ex-tokens")).to_be_in_viewport(ratio=1)
    expect(page.locator(".ex-star")).to_be_in_viewport(ratio=0.99)
    start = numbers(page)

    previous, recordings = bert_heads().previous, load_recordings(f"bert-{language}")
    page.click(f".ex-named [value='{previous.name}']")
    row = getattr(bert_heads(), language).attention[previous.at][recordings[0].query]
    assert np.allclose(np.float64(numbers(page)), row, atol=0.001)

    for index in range(1, len(recordings)):
        assert not page.traffic.fetched(f"bert-heads.{index}.json")
        show_sentence(page, index, language)
        assert picked(page)[1] == previous.name
    data = [response for response in page.traffic.responses if "bert-heads" in response.url]
    assert max(len(gzip.compress(response.body())) for response in data) <= 140_000

    page.check(".explorer [name=special]")
    page.click(".explorer [name=reset]")
    page.wait_for_selector("[name=special]:not(:checked)")
    assert numbers(page) == start
    if language == "ja":
        assert faults_in_every_view(page) == []


def test_the_chat_models_explorer_opens_on_the_induction_head(visit):
    page = visit("en/in-context/")
    page.click("#fig-chat-heads .widget > button")
    page.wait_for_selector(".ex-star")
    recording = load_recordings("chat")[0]
    assert picked(page) == ("or", "19.7")
    row = recording.attention[18, 6, recording.query, : recording.query + 1]
    assert numbers(page)[: len(row)] == printed(row)


def test_it_survives_a_poor_connection_and_a_reload(browse, host):
    page = browse("en/real-models/", width=600)
    host.cut("*/explorer/views/plane.js")
    page.click(OPENER)
    page.wait_for_selector(".widget [data-load=failed]")
    host.mend()
    page.click(".widget .retry")
    page.wait_for_selector(".ex-star")
    start = numbers(page)

    host.cut("*/bert-heads.3.json")
    page.select_option("[name=sentence]", "3")
    page.wait_for_selector(".explorer [data-load=failed]")
    assert (page.input_value("[name=sentence]"), numbers(page)) == ("0", start)

    host.stall("*/bert-heads.1.json")
    page.select_option("[name=sentence]", "1")
    page.wait_for_selector(".explorer [data-load=waiting]")
    show_sentence(page, 2)
    host.cut("*/bert-heads.1.json")  # the older request fails late
    page.click("[name=query][value='2']")
    set_temperature(page, 1)
    assert page.input_value("[name=sentence]") == "2"
    assert not page.is_visible(".explorer [data-load]")

    before = picked(page), numbers(page)
    page.reload()
    page.wait_for_selector(".ex-star")
    assert (picked(page), numbers(page)) == before
    page.goto(f"{host.address}en/lab/")
    page.go_back()
    page.wait_for_selector("#fig-bert-heads [name=query]:checked", state="attached")
    assert (picked(page), numbers(page)) == before
