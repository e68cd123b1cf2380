import itertools
import json
import random
import re
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from attnbook.book import LANGUAGES, own_book
from attnbook.prose import other_names
from browser import tabs
from browser.audits import Traffic, idle, inaccessible, settle
from browser.pages import PAGES

pytestmark = pytest.mark.browser
visit = tabs.visit

BOX, RESULT, STATUS = ".md-search__input", ".md-search-result__link", ".md-search-result__meta"
NOTE = ".search-note"
# The addresses found for each query, best first.
SEARCH_ALL = """async ([language, queries]) => {
    const address = new URL(`${language}/search.json`, location);
    const { searchEngine } = await import(new URL("assets/scripts/search/engine.js", address));
    window.engines ??= {};
    engines[language] ??= await searchEngine(await (await fetch(address)).json());
    const urls = (typed) => engines[language].search(typed).found.map(({ section }) => section.url);
    return JSON.stringify(Object.fromEntries(queries.map((typed) => [typed, urls(typed)])));
}"""
LEAVE_MATCH = """(hash) => {
    history.replaceState(null, "", hash);
    document.querySelector("mark.found").closest("details").open = false;
    scrollTo(0, 0);
}"""
MATCH_IN_VIEW = """() => {
    const mark = document.querySelector("mark.found");
    const { top, bottom } = mark.getBoundingClientRect();
    return mark.closest("details").open && top > 0 && bottom < innerHeight;
}"""
PARAGRAPHS = """async (path) => [...new DOMParser()
    .parseFromString(await (await fetch(path)).text(), "text/html")
    .querySelectorAll("article :is(p:not(.chapter-label), td, figcaption, pre)")]
    .map((block) => {
        for (const gap of block.querySelectorAll("math, br")) gap.replaceWith("\\n");
        return block.textContent;
    }).join("\\n")"""
TERMS = {"ja": r"[一-龥ァ-ー]{2,}[ぁ-ん]?[一-龥]*", "en": r"[A-Za-z][\w'’-]{3,}(?: [a-z]{4,})?"}
QUERIES = Path(__file__).with_name("queries")
# The share that must be right within so many places: a little under benchmarks/README.md's.
FLOORS = {"tuning": {1: 0.92, 3: 0.94}, "held_out": {1: 0.88, 3: 0.94}}
WORDINGS = {
    "en": ["what is the purpose of {}", "{} intuition", "why is {} important", "basics of {}"],
    "ja": ["{}の目的", "{}の計算", "{}の求め方", "{}の特徴", "{}を詳しく知りたい"],
}
NOTES = {
    "en": {
        "tranformer blok": "Changed “tranformer” to “transformer”. Changed “blok” to “block”.",
        "positional enco": "",
        "softmax zebra": "Left out “zebra”, which the book does not have.",
        "sigmoid Tuesday": "The first result does not mention “tuesday”.",
    },
    "ja": {
        "位置エンコーデング": "「エンコーデング」を「エンコーディング」に直して検索しました。",
        "凸包とは": "",
        "凸包とシマウマ": "「シマウマ」は本書にないため、除いて検索しました。",
    },
}


@pytest.fixture(scope="module")
def entrance(chromium, site_url):
    """The ranking needs no search box, so its tests share the lightest page, and its engines."""
    with chromium.new_page() as page:
        page.traffic = Traffic(page, site_url)
        page.goto(site_url)
        yield page
        assert page.traffic.faults == []


def search_all(entrance, language, queries):
    return json.loads(entrance.evaluate(SEARCH_ALL, [language, queries]))


def index_of(site, language):
    return json.loads((site / language / "search.json").read_text("utf-8"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_terms_drawn_from_each_page_lead_to_it(entrance, language):
    wanted = []
    for path in (path for path in PAGES if path.startswith(language)):
        paragraphs = entrance.evaluate(PARAGRAPHS, path)
        terms = sorted(set(re.findall(TERMS[language], paragraphs)))
        wanted += [(term, f"{path[3:] or './'}#") for term in random.Random(0).choices(terms, k=8)]
    found = search_all(entrance, language, [term for term, _ in wanted])
    assert [(t, path) for t, path in wanted if not any(u.startswith(path) for u in found[t])] == []


def test_what_learners_type_leads_first_to_the_passage_that_teaches(browse):
    page, examples = browse(""), tomllib.loads((QUERIES / "examples.toml").read_text("utf-8"))
    for language in LANGUAGES:
        wanted = {q: passage for passage, queries in examples[language].items() for q in queries}
        found = search_all(page, language, list(wanted))
        first = {query: "".join(urls[:1]) for query, urls in found.items()}
        assert {q: url for q, url in first.items() if not url.startswith(wanted[q])} == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_index_has_every_entry_with_its_names_and_its_passage(visit, built_site, language):
    entries = {
        name: f"glossary/#{entry}"
        for written_in in LANGUAGES
        for entry, names in other_names(own_book(), written_in).items()
        for name in names
        if not re.search("[(（]", name)
    }
    page = visit(f"{language}/glossary/")
    terms = page.evaluate("[...document.querySelectorAll('h3')].map(({ id }) => `glossary/#${id}`)")
    index = index_of(built_site, language)
    names = {term["entry"]: term["names"] for term in index["terms"] if term["entry"]}
    assert list(names) == terms
    assert [name for name, entry in entries.items() if name not in names.get(entry, [name])] == []
    sections = {section["url"] for section in index["sections"]}
    assert [term for term in index["terms"] if term["taught"] not in sections] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_questions_written_without_sight_of_the_search_are_answered(entrance, language):
    halves = {
        name: json.loads((QUERIES / f"{name}.json").read_text("utf-8"))[language] for name in FLOORS
    }
    asked = [case["query"] for cases in halves.values() for case in cases]
    found = search_all(entrance, language, asked)
    for name, cases in halves.items():
        for places, floor in FLOORS[name].items():
            missed = [c["query"] for c in cases if not is_answered(c, found[c["query"]][:places])]
            assert 1 - len(missed) / len(cases) >= floor, (name, places, missed)


def is_answered(case, urls):
    names = {url.replace("./#", "index#").replace("/#", "#") for url in urls}
    return not names.isdisjoint(case["answers"])


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_ordinary_word_beside_a_term_does_not_hide_its_passage(entrance, built_site, language):
    terms = [term for term in index_of(built_site, language)["terms"] if term["entry"]]
    wanted = {
        wording.format(term["names"][0]): term["taught"]
        for term, wording in zip(terms, itertools.cycle(WORDINGS[language]))
    }
    found = search_all(entrance, language, list(wanted))
    assert [query for query, url in wanted.items() if url not in found[query][:3]] == []
    assert sum(found[query][0] == url for query, url in wanted.items()) > 0.9 * len(wanted)


def test_a_slip_in_any_long_word_of_a_term_is_corrected(entrance, built_site):
    wanted = {
        term["names"][0].replace(word, slip): term["taught"]
        for term in index_of(built_site, "en")["terms"]
        for word in re.findall("[a-z]{8,}", term["names"][0])
        for slip in (word[:3] + word[4:], word[:2] + word[3] + word[2] + word[4:])
    }
    found = search_all(entrance, "en", list(wanted))
    assert len(wanted) > 100
    assert [query for query, url in wanted.items() if found[query][:1] != [url]] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_line_says_what_was_changed_or_left_out(visit, language):
    page = visit(f"{language}/references/")
    for query, note in NOTES[language].items():
        page.fill(BOX, query)
        expect(page.locator(RESULT).first).to_be_visible()
        expect(page.locator(NOTE)).to_have_text([note] if note else [])


def test_every_subject_is_of_a_section_in_both_languages(built_site):
    written = []
    for language in LANGUAGES:
        guide = tomllib.loads((own_book().docs / f"search/{language}.toml").read_text("utf-8"))
        subjects = {text for page in guide["subjects"].values() for text in page.values()}
        index = index_of(built_site, language)
        assert subjects - {section["subject"] for section in index["sections"]} == set()
        written.append({name: list(page) for name, page in guide["subjects"].items()})
    assert written[0] == written[1]


def test_teaching_comes_before_references_api_entries_and_exercises(entrance):
    aside = re.compile("^references|^figures|^api|#api|#exercises|#practice")
    for urls in search_all(entrance, "en", ["Transformer", "token", "softmax"]).values():
        assert any(map(aside.search, urls))
        assert not any(map(aside.search, urls[:5]))


def test_a_long_list_is_shown_whole(visit, entrance):
    page = visit("en/references/")
    page.fill(BOX, "mask")
    page.fill(BOX, "gradient")
    count = len(search_all(entrance, "en", ["gradient"])["gradient"])
    assert count > 20
    expect(page.locator(STATUS)).to_have_text(f"{count} sections found")
    expect(page.locator(RESULT)).to_have_count(count)


def test_the_inside_of_a_word_is_no_match(entrance):
    found = search_all(entrance, "en", ["rubber", "ubber"])
    assert found["rubber"]
    assert not found["ubber"]


def test_a_glossary_hit_begins_with_the_definition(visit):
    page = visit("en/glossary/")
    page.fill(BOX, "causal mask")
    hit = page.locator(f"{RESULT}[href*='/glossary/']").first
    expect(hit).not_to_contain_text("因果マスク")
    expect(hit).to_contain_text("A rule that")


def test_nothing_loads_until_the_reader_searches(visit):
    page = visit("ja/glossary/")
    idle(page)
    assert not page.traffic.fetched("search.json")
    assert not page.traffic.fetched("match.js")
    page.fill(BOX, "凸包")
    expect(page.locator(RESULT).first).to_be_visible()
    assert page.traffic.fetched("search.json")


def test_an_ime_searches_as_it_composes_and_keeps_its_keys(visit):
    page = visit("ja/glossary/")
    page.focus(BOX)
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "くえり", "selectionStart": 3, "selectionEnd": 3})
    expect(page.locator("mark").first).to_contain_text("クエリ")
    page.dispatch_event(BOX, "keydown", {"key": "ArrowDown", "isComposing": True})
    expect(page.locator(BOX)).to_be_focused()


def test_the_keyboard_leads_to_the_section_with_the_term_highlighted(visit):
    page = visit("en/references/")
    page.locator(BOX).press_sequentially("rubber band")
    expect(page.locator(f"{RESULT} mark").first).to_have_text("rubber band")
    page.keyboard.press("Escape")
    expect(page.locator(RESULT).first).to_be_hidden()
    page.click(BOX)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_selector("mark.found")
    marked = page.locator("mark.found").all_text_contents()
    assert {text.lower() for text in marked} == {"rubber band"}
    assert urlsplit(page.url).fragment


def test_a_match_in_a_folded_answer_is_unfolded_and_shown(visit):
    page = visit("ja/context-vector/", width=360)
    answer = page.locator("article > details.answer").last.locator("p").last
    phrase = max(re.findall("[ぁ-んァ-ー一-龥]+", answer.text_content()), key=len)
    page.click(".open-search")
    page.fill(BOX, phrase)
    page.click(f"{RESULT}[href*='/context-vector/'][href$='#exercises']")
    expect(answer).to_be_in_viewport()


def test_searching_again_for_the_same_word_brings_its_match_into_view(browse):
    page = browse("en/attention-formula/?h=overcorrect#exercises")
    page.wait_for_selector("mark.found")
    for elsewhere in ("#exercises", "#roles"):
        page.evaluate(LEAVE_MATCH, elsewhere)
        page.fill(BOX, "overcorrect")
        page.keyboard.press("Enter")
        page.wait_for_function(MATCH_IN_VIEW)
        assert page.evaluate("document.querySelectorAll('mark.found').length") == 1


def test_the_passage_with_most_of_the_words_is_the_one_shown(visit):
    page = visit("en/attention-formula/?h=divisor|score|overcorrect#exercises", width=360)
    expect(page.locator("mark.found", has_text="overcorrect")).to_be_in_viewport()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_search_on_a_phone(visit, scheme):
    page = visit("ja/references/", width=360, has_touch=True, color_scheme=scheme)
    page.tap(".open-search")
    page.keyboard.insert_text("凸包とシマウマ")
    expect(page.locator(RESULT).first).to_be_in_viewport()
    settle(page)
    assert inaccessible(page) == []
    page.tap(".close-search")
    expect(page.locator(BOX)).to_be_hidden()


def test_odd_queries_are_text(visit):
    page = visit("en/glossary/")
    for query in ["zzzz", "<qqq zzz=xxx onerror=qqq>", "qqq+[(\\$^|*", "🐕"]:
        page.fill(BOX, query)
        expect(page.locator(STATUS)).to_have_text("Nothing found")
        expect(page.locator(".search-help a")).to_be_visible()
        page.fill(BOX, " ?! ")
        expect(page.locator(STATUS)).to_have_text("Type a word or a phrase")
    page.fill(BOX, "softmax" * 28 + "zzz")  # divides in millions of ways, if nothing stops it
    expect(page.locator(RESULT).first).to_contain_text("Softmax")


@pytest.mark.parametrize("lost", ["*", "*/match.js", "*/search.json"])
def test_a_lost_connection_is_reported_and_tried_again(browse, host, lost):
    page = browse("en/teaching/", width=360)
    host.cut(lost)
    page.click(".open-search")
    page.fill(BOX, "convex hull")
    page.wait_for_selector(".search-load[data-load=failed]")
    assert "could not be loaded" in page.text_content(".search-load")
    host.mend()
    page.click(".search-load .retry")
    page.wait_for_selector(RESULT)
    assert page.evaluate(f"document.activeElement.matches('{BOX}')")


def test_enter_on_a_slow_connection_waits_visibly_and_then_leads_to_the_passage(browse, host):
    page = browse("en/teaching/")
    host.stall("*/search.json")
    page.fill(BOX, "skip connection")
    page.keyboard.press("Enter")
    page.wait_for_selector(".search-load[data-load=waiting]")
    host.mend()
    page.wait_for_selector("mark.found")
    assert page.url.endswith("#residual")
