"""A learner finds each question, and it leads on to a chapter."""

import pytest

from attnbook.book import LANGUAGES
from browser import tabs
from browser.test_search import search_all

pytestmark = pytest.mark.browser
visit = tabs.visit

QUESTIONS = """() => [...document.querySelectorAll("article h3")].map((heading) => ({
    id: heading.id,
    text: heading.textContent.replace(/#$/, ""),
    leadsTo: [...heading.nextElementSibling.nextElementSibling.lastElementChild.children]
        .map((link) => link.href),
}))"""
# A question as someone would type it who has not seen our wording, in English and in Japanese.
KEYWORDS = {
    "head-slices": ("slice vector into heads", "ヘッド 切り分け"),
    "reshape": ("view transpose", "view transpose"),
    "rotate-half": ("rotate_half", "rotate_half"),
    "tied-weights": ("weight tying", "重み共有"),
    "mask-nan": ("mask NaN", "マスク NaN"),
    "left-padding": ("left padding", "左 パディング"),
    "repetition": ("model repeats itself", "同じ文 繰り返す"),
    "cls": ("CLS sentence", "CLS 文全体"),
    "no-attentions": ("output_attentions", "output_attentions"),
    "teacher-forcing": ("decoder training right answer", "デコーダー 推論 正解"),
    "lora": ("LoRA", "LoRA"),
    "quantization": ("quantization", "量子化"),
    "mixture-of-experts": ("MoE", "MoEとは"),
    "sparse-attention": ("sparse attention", "スパース注意"),
    "hybrid": ("hybrid attention", "ハイブリッド"),
    "prompt-caching": ("prompt caching", "プロンプトキャッシュ"),
    "speculative-decoding": ("speculative decoding", "投機的デコーディング"),
    "image-patches": ("attention on images", "画像 Attention"),
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_search_finds_every_question(visit, language):
    page = visit(f"{language}/questions/")
    asked = {question["text"]: question["id"] for question in page.evaluate(QUESTIONS)}
    assert len(asked) >= 50
    typed = {
        dict(zip(("en", "ja"), queries, strict=True))[language]: question
        for question, queries in KEYWORDS.items()
    }
    found = search_all(visit(""), language, [*asked, *typed])

    def missed(wanted, places):
        best = {query: found[query][:places] for query in wanted}
        return {q: urls for q, urls in best.items() if f"questions/#{wanted[q]}" not in urls}

    assert missed(asked, places=1) == {}
    assert missed(typed, places=3) == {}  # a chapter or the glossary may come first


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_answer_ends_with_a_link_into_a_chapter(visit, language):
    page = visit(f"{language}/questions/")
    questions = page.evaluate(QUESTIONS)
    links = [link for question in questions for link in question["leadsTo"]]
    assert [question["id"] for question in questions if not question["leadsTo"]] == []
    for address in {link.split("#")[0] for link in links}:
        assert 'class="chapter-label"' in page.request.get(address).text(), address
