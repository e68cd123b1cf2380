"""The lab, on a tiny packed model. test_lab_model.py has the real one."""

from unicodedata import normalize
from unittest import mock
from urllib.parse import quote

import numpy as np
import pytest
from playwright.sync_api import expect
from tiny_lab import PIECES, with_model, write_tiny_unigram_bert

import attnbook
from attnbook.book import own_book
from attnbook.examples.lab import lab_sentences
from attnbook.explorer.lab import model as packing
from attnbook.maths.plane import principal_plane
from attnbook.models.loading.hub import ModelFiles
from browser.audits import LAB_BYTES, Traffic, faults_in_every_view
from browser.explorer import (
    is_ready,
    numbers,
    picked,
    plane,
    run,
    saved,
    set_temperature,
    start,
    texts,
)
from browser.server import hosting

pytestmark = pytest.mark.browser

SENTENCE = "The dog saw a bone and buried it."
ODD = '<img src=x onerror="alert(1)"> & #head=2 100% 한글🐕'


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return write_tiny_unigram_bert(tmp_path_factory.mktemp("model"))


@pytest.fixture(scope="module")
def hosted_folder(built_site, model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    with mock.patch("attnbook.explorer.lab.parts.PART_BYTES", 5_000):
        packing.write_model(ModelFiles(str(model)), range(len(PIECES)), folder / "packed")
    return with_model(built_site, folder / "packed", folder / "site")


@pytest.fixture
def lab(open_page, host):
    """The lab in Chromium, with all of Playwright."""

    def lab(rest="en/lab/", **options):
        page = open_page(host.address + rest, **options)
        page.wait_for_selector(".ex-star")
        return page

    return lab


@pytest.fixture(scope="module")
def lasting(chromium, hosted_folder):
    with hosting(hosted_folder) as host, chromium.new_page() as page:
        page.traffic = Traffic(page, host.address)
        page.goto(f"{host.address}en/lab/")
        yield page
        assert host.faults == []


@pytest.fixture
def page(lasting):
    """One page for the tests that are not about loading, with its choices put back."""
    lasting.click(".explorer [name=reset]")
    return lasting


def parts(host):
    return [path.rpartition("/")[2] for path in host.requests if path.endswith(".bin")]


def test_a_sentence_is_run_shared_and_run_again_with_no_download(browse, host, model):
    page = browse("en/lab/", width=600)
    page.wait_for_selector(".ex-star")
    assert "MB" in page.text_content("#lab-run")
    assert parts(host) == []

    run(page, SENTENCE)
    page.select_option("[name=heads]", "2.3")
    page.click("[name=query][value='9']")
    row = attnbook.inspect(SENTENCE, model).attention[1, 2, 9]
    assert np.allclose(np.float64(numbers(page)), row, atol=0.03)
    set_temperature(page, 2)
    page.click(f"[name=hide][value='{row.argmax()}']")
    points, star = plane(page)
    assert np.allclose(star, np.delete(np.float64(numbers(page)), row.argmax()) @ points, atol=1)

    before = picked(page), numbers(page)
    page.wait_for_function("location.hash.includes('hidden')")
    host.requests.clear()
    page.reload()
    page.wait_for_selector("[name=hide]:checked")
    assert page.input_value("#lab-sentence") == SENTENCE
    assert (picked(page), numbers(page)) == before
    assert parts(host) == []


def test_a_cut_download_says_so_and_goes_on_where_it_stopped(browse, host):
    page = browse("en/lab/", width=600)
    host.cut("*/lab-model/05-*")
    start(page, SENTENCE)
    page.wait_for_selector("[data-load=failed]")
    assert "the rest" in page.text_content("#lab-run")
    assert not is_ready(page)

    host.mend()
    host.requests.clear()
    page.click(".retry")
    page.wait_for_selector("#lab-json:enabled")
    assert "saw" in texts(page, ".ex-word")
    assert "05" in {name[:2] for name in parts(host)}
    assert "00" not in {name[:2] for name in parts(host)}


def test_a_download_shows_its_progress_and_can_be_cancelled(lab, host):
    page = lab()
    before = numbers(page)
    host.stall("*/lab-model/04-*")
    start(page, SENTENCE)
    page.wait_for_function("document.querySelector('progress').position > 0.2")
    page.click("#lab-cancel")
    expect(page.locator("#lab-run")).to_be_focused()
    expect(page.locator("progress")).to_be_hidden()
    host.mend()
    assert numbers(page) == before
    run(page, SENTENCE)


def test_a_stalled_download_says_so(lab, host):
    page = lab()
    host.stall("*/lab-model/04-*")
    with page.expect_worker() as started:
        start(page, SENTENCE)
    page.wait_for_function("document.querySelector('progress').position > 0.2")
    hurry = "{ const t = setTimeout; self.setTimeout = (f, ms, ...a) => t(f, ms / 20, ...a); null }"
    started.value.evaluate(hurry)
    page.click("#lab-run")
    expect(page.locator("[data-load=failed]")).to_contain_text("stalled")


def test_the_tokens_words_numbers_and_plane_are_those_of_inspect(page, model):
    for sentence in (SENTENCE, "花子が骨を埋めた。", "ガイコツ、ｄｏｇｓ\u3000 x한글"):
        run(page, sentence)
        result, download = attnbook.inspect(sentence, model), saved(page)
        assert list(download) == ["tokens", "attention"]
        assert download["tokens"] == result.tokens
        assert np.abs(download["attention"] - result.attention).max() < 0.03
        page.check("[name=grouped]")
        assert texts(page, ".ex-word") == [word.text for word in result._reading.query_words]
        page.select_option("[name=heads]", "1.2")
        kept = principal_plane(result._reading.values[0, 1]).kept
        assert texts(page, ".ex-kept")[0] in {
            f"This plane keeps {kept + error:.0%} of the variance" for error in (-0.005, 0.005)
        }
    expect(page.locator("#lab-message")).to_contain_text("unknown: 한글")
    run(page, "ｶﾞｲｺﾂ㍿")
    assert texts(page, ".ex-word")[2] == "ガイコツ"
    assert saved(page)["tokens"][2:-1] == list("ガイコツ株式会社")


def test_decomposed_text_and_half_width_kana_are_read_as_inspect_reads_them(browse, model):
    page = browse("en/lab/", width=600)
    for typed, words in [
        (normalize("NFD", "犬がガイコツを埋めた。"), "犬がガイコツを埋めた。"),
        ("ｶﾞｲｺﾂを､かﾞ｡", "ガイコツを、が。"),
        (normalize("NFD", "한국 café"), "한국café"),
    ]:
        run(page, typed)
        reading = attnbook.inspect(typed, model)._reading
        assert page.input_value("#lab-sentence") == typed
        assert texts(page, ".ex-word") == reading.queries.labels
        assert "".join(reading.queries.labels[1:-1]).replace("␣", "") == words
        page.select_option("[name=heads]", "1.2")
        row = reading.attention[0, 1, int(page.input_value("[name=query]:checked"))]
        assert np.allclose(np.float64(numbers(page)), row, atol=0.03)


def test_the_selection_stays_when_a_word_is_edited(page):
    run(page, SENTENCE)
    page.select_option("[name=heads]", "2.1")
    page.check("[name=query][value='9']")
    page.check("[name=hide][value='5']")
    temperature = set_temperature(page, 1)
    page.fill("#lab-sentence", "The old cat saw a bone and buried it.")
    assert not is_ready(page)
    for sentence, word in [
        ("The old cat saw a bone and buried it.", "it"),
        ("The old cat saw a bone and buried dog.", "dog"),
    ]:
        run(page, sentence)
        assert picked(page) == (word, "2.1")
        assert texts(page, ".ex-token.ex-out .ex-word") == ["bone"]
        assert set_temperature(page, 0) == temperature


def test_an_empty_sentence_and_a_long_one_are_refused(lab, host):
    page = lab()
    message, before = page.locator("#lab-message"), numbers(page)
    for sentence, reason in [(" \u3000", "empty"), ("dog " * 2000, "7999 characters")]:
        start(page, sentence)
        expect(message).to_contain_text(reason)
    assert parts(host) == []
    start(page, "dog " * 101)
    expect(message).to_contain_text("101 tokens, and the limit is 100")
    assert (numbers(page), is_ready(page)) == (before, False)
    run(page, "dog " * 100)
    assert len(numbers(page)) == 102
    assert len(texts(page, ".ex-table tbody tr")) < 30
    page.locator("[name=hide]").last.focus()
    expect(page.locator(".ex-table tbody tr")).to_have_count(102)
    expect(page.locator("[name=hide]:focus")).to_have_count(1)


def test_enter_runs_the_sentence_unless_it_ends_a_conversion(lab, host):
    page = lab("ja/lab/")
    page.fill("#lab-sentence", "")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Input.imeSetComposition", {"text": "犬", "selectionStart": 1, "selectionEnd": 1})
    page.keyboard.press("Enter")
    page.dispatch_event("#lab-sentence", "keydown", {"key": "Enter", "keyCode": 229})  # Safari's
    assert "MB" in page.text_content("#lab-run")
    devtools.send("Input.insertText", {"text": "犬が"})
    page.keyboard.press("Enter")
    page.wait_for_selector("#lab-json:enabled")
    assert texts(page, ".ex-word")[-2] == "が"


def test_no_request_depends_on_the_sentence_which_stays_text(lab, host):
    asked = []
    for sentence in (ODD, lab_sentences().en[1].recording.tokens.text):
        host.requests.clear()
        page = lab(f"en/lab/#text={quote(sentence)}&head=99.1&token=-4&temperature=0&hidden=x-77")
        expect(page.locator("#lab-sentence")).to_have_value(sentence)
        expect(page.locator(".lab-top [data-load]")).to_have_count(0)
        assert parts(host) == []
        run(page, sentence)
        assert "".join(texts(page, ".ex-word")[1:-1]).replace("␣", "") == sentence.replace(" ", "")
        assert not any("?" in response.url for response in page.traffic.responses)
        assert page.traffic.faults == []
        asked.append(set(host.requests))
    assert asked[0] == asked[1]


def test_a_link_that_a_reader_has_kept_opens_as_it_was(lab):
    text = "The+cat+drank+the+milk+because+it+was+hungry."
    view = "&head=2.3&token=2&grouped=true&temperature=2&hidden=1-4&mirror=1&special=true&scale=0.5"
    page = lab(f"en/lab/#text={text}{view}&key=6")
    expect(page.locator("[name=hide]:checked")).to_have_count(2)
    assert picked(page) == ("cat", "2.3")
    page.click("#lab-link")
    assert page.evaluate("location.hash") == f"#text={text}{view}&key=6"


def test_a_damaged_part_is_not_kept(lab, hosted_folder):
    part = next(hosted_folder.glob("lab-model/02-*"))
    whole, page = part.read_bytes(), lab()
    page.unroute_all()  # which turns the browser's cache on, as a reader has it
    part.write_bytes(whole[:50] + bytes(20) + whole[70:])
    try:
        start(page, SENTENCE)
        page.wait_for_selector("[data-load=failed]")
    finally:
        part.write_bytes(whole)
    page.click(".retry")
    page.wait_for_selector("#lab-json:enabled")


@pytest.mark.parametrize("language", ["ja", "en"])
def test_on_a_phone_the_word_and_the_star_are_on_the_first_screen(lab, language):
    page = lab(f"{language}/lab/", width=360, has_touch=True)
    page.set_viewport_size({"width": 360, "height": 640})
    for shown in (".ex-tokens", ".ex-star"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=0.99)
    assert page.traffic.gzipped_bytes() <= LAB_BYTES

    run(page, "dog " * 64)
    for shown in ("[name=query]:checked", ".ex-star"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=0.9)
    if language == "en":
        assert faults_in_every_view(page) == []


def test_what_was_typed_outlasts_a_reload_an_example_a_heading_and_the_language(lab, host):
    page = lab(width=600)

    def after_reload():
        page.reload()
        page.wait_for_selector(".ex-star")
        return page.input_value("#lab-sentence")

    host.stall("*/lab-model/*.bin")
    start(page, SENTENCE)
    page.wait_for_selector("progress")
    assert after_reload() == SENTENCE
    host.mend()

    page.click(".lab-top [aria-pressed=false]")
    page.wait_for_function("location.hash.includes('cat')")
    assert "cat" in after_reload()
    page.click(".lab-back")
    assert page.input_value("#lab-sentence") == SENTENCE
    assert not page.is_visible(".lab-back")

    run(page, SENTENCE)
    page.evaluate("""() => {  // all before the address has caught up
        for (const token of [1, 3]) document.querySelector(`.ex-token [value="${token}"]`).click();
        location.hash = "model";
    }""")
    page.fill("#lab-sentence", "The old dog")
    assert after_reload() == "The old dog"
    page.wait_for_function("document.querySelector('.ex-tokens').textContent.includes('saw')")
    assert picked(page)[0] == "saw"

    page.click(".other-language")
    page.wait_for_selector(".lab-top[lang=ja]")
    assert page.input_value("#lab-sentence") == "The old dog"


def test_the_link_and_a_retry_take_the_sentence_in_the_box(lab, host):
    page = lab()
    host.cut("*/lab-model/05-*")
    start(page, SENTENCE)
    page.wait_for_selector("[data-load=failed]")
    page.fill("#lab-sentence", "The old cat")
    host.mend()
    page.click(".retry")
    page.wait_for_selector("#lab-json:enabled")
    assert texts(page, ".ex-word")[1:-1] == ["The", "old", "cat"]

    page.fill("#lab-sentence", "a bone")
    page.click("#lab-link")
    assert page.evaluate("location.hash") == "#text=a+bone&head=" + picked(page)[1]


def test_a_character_that_cannot_be_seen_is_named(page):
    for sentence, chip, named in [
        ("犬が。\ufe0f", "U+FE0F", "the invisible character U+FE0F in 。"),
        ("dog\u200dcat", "U+200D", "the invisible character U+200D"),
    ]:
        run(page, sentence)
        assert texts(page, ".ex-unknown .ex-word") == [chip]
        expect(page.locator("#lab-message")).to_contain_text(named)


def test_another_sentence_opens_on_its_pronoun_and_the_picture_says_what_it_shows(lab):
    page = lab("ja/lab/", width=360, has_touch=True)
    gist, warning = page.locator(".ex-gist > *").all()
    for sentence, word in [
        ("花子がガイコツを、それをめた。", "それを"),
        ("The old cat saw it and a dog.", "it"),
        ("が、を骨ためた", "骨"),  # no pronoun, so a word that is no particle
    ]:
        assert set_temperature(page, 10) == 10
        expect(warning).to_be_visible()
        expect(warning).to_contain_text("温度を10に")
        run(page, sentence)
        assert picked(page)[0] == word
        assert texts(page, ".ex-reading") == ["1"]
        expect(warning).to_be_hidden()
        expect(gist).to_be_in_viewport()
        expect(gist).to_contain_text(f"「{picked(page)[0]}」は")


@pytest.mark.parametrize("lost", ["*/lab/panel.js", "*/figures/widget.js"])
def test_a_lab_whose_script_never_came_says_so_on_a_phones_first_screen(open_page, host, lost):
    host.cut(lost)
    page = open_page(host.address + "en/lab/", width=360)
    page.set_viewport_size({"width": 360, "height": 560})
    expect(page.locator("[data-load=failed]")).to_be_in_viewport(ratio=1)
    expect(page.locator(".panels")).to_have_css("opacity", "0.2")
    host.mend()
    page.click(".retry")
    page.wait_for_selector(".ex-star")


def test_a_site_without_the_model_says_why_and_offers_its_examples(lab):
    page, unbuilt = lab(), own_book().docs / "assets" / "lab" / "model.json"
    page.route("**/model.json", lambda route: route.fulfill(path=unbuilt))
    page.reload()
    start(page, SENTENCE)
    expect(page.locator("#lab-message")).to_contain_text("built without the model")

    wrong = lab_sentences().en[2]
    page.get_by_role("button", name="One it gets wrong").click()
    expect(page.locator("#lab-message")).to_contain_text("must be the box")
    assert picked(page) == ("it", "9.9")
    weights = dict(zip(texts(page, ".ex-word"), map(float, numbers(page)), strict=True))
    assert weights["cup"] > 2 * weights["box"]
    assert np.abs(saved(page)["attention"] - wrong.recording.attention).max() < 0.0003
