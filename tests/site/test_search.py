import pytest
from mkdocs.exceptions import PluginError

from attnbook.book import Book
from attnbook.site.pages.search import Index, glossary_terms, search_index


def sections(**pages):
    index = Index()
    for name, content in pages.items():
        index.add(content, url=f"{name}/", title=name.upper())
    return index.finished()


def cut(content):
    return [(s["url"], s["heading"], s["text"]) for s in sections(p=content)]


def test_each_heading_gets_the_text_up_to_the_next():
    content = """<h1 id="top">Title<a class="headerlink" href="#top">#</a></h1><p>One</p>
    <h2 id="two">Q &amp; <em>K</em></h2><table><tr><td>a</td><td>b &lt; c</td></tr></table>"""
    assert cut(content) == [("p/#top", "Title", "One"), ("p/#two", "Q & K", "a b < c")]


def test_text_before_any_heading_goes_under_the_title():
    assert cut("<p>Loose</p>") == [("p/#", "P", "Loose")]


def test_inline_markup_does_not_split_a_compound():
    content = '<h1 id="t">T</h1><p><strong>文脈</strong>ベクトル</p><p>次</p>'
    assert cut(content)[0][2] == "文脈ベクトル\n次"


def test_a_figure_gives_its_words_once_and_none_of_its_data():
    content = """<h1 id="t">T</h1><svg><style>a{}</style><text>0.5</text>
    <text>凸<tspan>包</tspan></text><text>凸包</text></svg><script>[1]</script><p>Caption</p>"""
    [section] = sections(p=content)
    assert (section["text"], section["extra"]) == ("Caption", "凸包")


def test_code_is_kept_apart_from_the_prose():
    [section] = sections(p='<h1 id="t">T</h1><p>Run <code>f</code></p><pre>f(x)</pre>')
    assert (section["text"], section["extra"]) == ("Run f", "f(x)")


def test_a_section_is_about_its_bold_words_and_the_links_that_lead_into_it():
    target = '<h1 id="t">T</h1><h2 id="u">U</h2><p><strong>hull</strong></p><figure id="fig">'
    source = """<h1 id="t">T</h1><a href="../p/">the whole page</a><a href="../p/#u">chapter 3</a>
    <a href="../p/#fig">a rubber band (Figure 3.4)</a><a href="../gone/#u">nothing</a>"""
    about = [section["about"] for section in sections(p=target, q=source)]
    assert about == [["the whole page"], ["hull", "a rubber band"], []]


def test_words_that_many_sections_have_in_bold_are_about_none():
    content = "".join(f'<h2 id="s{n}">T</h2><summary>Answer</summary>' for n in range(9))
    assert not any(section["about"] for section in sections(p=content))


def test_exercises_and_api_entries_count_for_less():
    content = "".join(
        f'<h{level} id="{anchor}">T</h{level}>'
        for level, anchor in [(1, "top"), (2, "api"), (3, "hull"), (2, "more"), (2, "exercises")]
    )
    asides = [section["boost"] < 1 for section in sections(p=content)]
    assert asides == [False, True, True, False, True]


def test_a_term_has_its_names_in_both_languages_and_its_first_link():
    content = """<h2 id="group">Group</h2><h3 id="rnn">recurrent network (RNN)</h3>
    <p><a href="../why/#it">Chapter</a> <a href="../other/">more</a></p>"""
    names = [{"rnn": ["RNN（再帰型）"]}, {"rnn": ["Elman network"]}]
    assert glossary_terms(content, url="glossary/", names=names) == [
        {
            "names": ["recurrent network", "RNN", "再帰型", "Elman network"],
            "entry": "glossary/#rnn",
            "taught": "why/#it",
        }
    ]


def test_a_fault_in_the_subjects_names_its_file_and_line(tmp_path):
    (tmp_path / "docs/search").mkdir(parents=True)
    (tmp_path / "docs/search/ja.toml").write_text("[subjects.index]\ntop = unquoted\n")
    with pytest.raises(PluginError, match=r"docs/search/ja\.toml: .*line 2"):
        search_index([], Book(tmp_path), "ja")
