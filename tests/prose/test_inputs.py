import re

import pytest

TIED = " gives 0.13<!-- =demo.weights[0] -->"


@pytest.mark.parametrize(
    "text",
    [
        f"A lead of 3{TIED}",
        f"A lead of 1{TIED}",
        f"差が3なら{TIED}",
        f"$\\sqrt{{3}}${TIED}",
        f"$e^2${TIED}",
        f"2倍{TIED}",
        f"ヘッド8個{TIED}",
        f"We run 3 times, and it{TIED}",
        f"$a \\approx 3$. It{TIED}",
        f"節が3つ{TIED}",
        f"They sum to 2 and{TIED}",
        "3 gives 0.13<!-- =_, demo.weights[0] -->",
        f'Try 3.\n\n??? answer "Answer"\n\n    It{TIED}',
        "| a | 1 |",
        "At (1, 0)<!-- constant: 1 -->",
        "（1、0）<!-- constant: 0 -->",
        "$\\sqrt{3}$",
        "$x^3$",
        f"Mean 0 and variance 2<!-- constant: 0 -->{TIED}",
        f"Mean 1 and variance 1<!-- constant: 1 -->{TIED}",
    ],
)
def test_a_digit_that_a_result_may_rest_on_needs_a_tie(book, text):
    book.page(text)
    [fault] = [fault for fault in book.stoppers() if "/en/" in fault]
    assert "could change unnoticed" in fault


@pytest.mark.parametrize(
    "text",
    [
        f"A lead of 3<!-- =len(demo.weights) -->{TIED}",
        f"It has 3 parts.\n\nIt{TIED}",
        f"**3. Try it.** Layers 2 to 5, head 3 or the 4th{TIED}",
        f"**問3　試す**　第2層の3番目と4行目の2つ{TIED}",
        f"They sum to 1. 合計は1です。差の2乗{TIED}",
        f"Mean 0 and variance 1<!-- constant: 0, 1 -->{TIED}",
        f"$x_3^2$ in ③{TIED}",
        "$1/(1 + x)$",
    ],
)
def test_words_labels_and_algebra_need_none(book, text):
    book.page(text)
    assert book.stoppers() == []


def test_a_constant_that_is_no_longer_there_is_a_fault(book):
    book.page("", "Mean 0<!-- constant: 1 -->")
    assert book.stoppers() == [
        "docs/en/page.md:3: `constant:` lists 1, but this paragraph has no such untied digit"
    ]


@pytest.mark.parametrize(
    ("number", "listed"),
    [
        *((number, number) for number in ("15", "0.5", "50%", "1,000", "３０１", "3万", "十五")),
        *(("3%", "3"), ("3.0", "3"), ("$x = 15$", "15"), ("fifteen", "15"), ("15", "1, 5")),
    ],
)
def test_a_constant_for_more_than_a_digit_is_one_fault_that_says_so(book, number, listed):
    book.page("", f"It is {number}<!-- constant: {listed} -->")
    [fault] = book.stoppers()
    assert "`constant:` is only for one-digit integers" in fault


@pytest.mark.parametrize(
    "text",
    [
        f"−3{{}}<!-- constant: 3 -->{TIED}",
        f"It is minus 3{{}}<!-- constant: minus 3 -->{TIED}",
        f"差はマイナス3{{}}<!-- constant: マイナス3 -->{TIED}",
        f"- 3{{}}{TIED}\n- and so on<!-- constant: 3 -->",
        "| a | 3{} |\n| b | c<!-- constant: 3 --> |",
    ],
)
def test_a_constant_that_misses_its_digit_is_one_fault_whose_remedy_works(book, text):
    book.page("", text.format(""))
    [fault] = book.stoppers()
    remedy = re.search("<!-- constant.*?-->", fault)[0]
    book.page("", re.sub("<!-- constant.*?-->", "", text).format(remedy))
    assert book.stoppers() == []


@pytest.mark.parametrize("comment", ["=len(demo.weights) * 5", "@someone2017"])
def test_a_tie_to_a_number_that_is_spelt_out_is_one_fault(book, comment):
    book.page("", f"fifteen<!-- {comment} -->")
    [fault] = book.stoppers()
    assert "write it in digits" in fault


def test_a_japanese_count_needs_no_twin_but_another_digit_does(book):
    book.page("3<!-- =len(demo.weights) -->つ", "a few")
    assert book.faults() == []
    book.page("差は3<!-- =len(demo.weights) -->", "a few")
    assert len(book.faults("parity")) == 1


@pytest.mark.parametrize(
    "text",
    [
        "0.99<!-- =99/100 -->",
        "20<!-- =np.exp(3) -->",
        "12<!-- =len('twelve chars') -->",
        "0.13 or 0.99<!-- =demo.weights[0], 0.99 -->",
        "0.13 or 0.99<!-- =[demo.weights[0], 0.99] -->",
        "most<!-- ? 2 > 1 -->",
        "most<!-- ? demo.top == demo.top -->",
    ],
)
def test_a_reference_that_computes_nothing_stops_the_build(book, text):
    book.page("", text)
    [fault] = book.stoppers()
    assert "computes nothing" in fault
