"""The tests for every browser really drive it, and can fail."""

import pytest

from browser.tabs import visiting

pytestmark = pytest.mark.browser

PAGE = """<!doctype html><html><head></head><body style="margin-top: 2000px">
<button onclick="this.textContent = 'pressed'">new</button>
<input oninput="document.title = this.value" onkeydown="document.title = event.key">"""


@pytest.fixture
def hosted_folder(tmp_path):
    (tmp_path / "index.html").write_text(PAGE)
    return tmp_path


def test_a_page_is_as_narrow_as_a_phone_and_takes_input(browse):
    page = browse("", width=360)
    assert page.evaluate("innerWidth") == 360
    page.click("button")
    assert page.text_content("button") == "pressed"
    page.fill("input", "犬")
    assert page.evaluate("async (end) => document.title + end", "!") == "犬!"
    page.keyboard.press("ArrowDown")
    assert page.evaluate("document.title") == "ArrowDown"
    page.reload()
    assert page.text_content("button") == "new"


def test_errors_missing_files_and_a_cut_connection_are_seen(browse, host):
    page = browse("")
    page.evaluate("""async () => {
        await fetch("nothing");
        document.head.appendChild(document.createElement("script")).text = "throw Error('oops')";
    }""")
    for _ in range(200):
        if len(host.faults) < 2:
            page.evaluate("fetch('.').then(() => null)")
    missing, uncaught = host.faults
    assert "nothing (404)" in missing
    assert "oops" in uncaught
    host.faults.clear()
    host.cut()
    assert page.evaluate("fetch('.').then(() => 'arrived', () => 'failed')") == "failed"


def test_a_used_tab_sees_another_host_and_keeps_nothing_of_the_last_test(chromium, host):
    elsewhere = host.address.replace("127.0.0.1", "localhost")

    def careless_test():
        with visiting(chromium, host.address) as visit:
            page = visit("", width=360, color_scheme="dark")
            page.evaluate("localStorage.left = 'behind'")
            page.evaluate("(url) => fetch(url).then(() => null, () => null)", elsewhere)

    with pytest.raises(AssertionError, match="another host"):
        careless_test()
    assert host.faults.pop() == f"failed: {elsewhere} (404)"  # as the proxy, not as that host
    with visiting(chromium, host.address) as visit:
        dark = "matchMedia('(prefers-color-scheme: dark)').matches"
        assert visit("").evaluate(f"[innerWidth, localStorage.length, {dark}]") == [1280, 0, False]
