import re
import socket
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import psutil
from small_book import wait_until


def test_the_preview_follows_every_kind_of_edit_and_survives_faulty_ones(book):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "--port" in book.run("serve", "--port", port, code=1)

    def shows(page, text):
        try:
            with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{page}") as reply:
                return text in reply.read().decode()
        except URLError:
            return False

    def said(text):
        return any(text in line for line in server.stdout)

    # With no notebook to show, each of the preview's new processes would import it for nothing.
    book.write(
        "mkdocs.yml", re.sub(r"  - mkdocs-jupyter:.*\n( {6}.*\n)*", "", book.read("mkdocs.yml"))
    )
    server = book.start("serve", "--port", port)
    try:
        wait_until(lambda: shows("ja/zebra/", "livereload") and shows("en/zebra/", "old mark"))
        listening = psutil.Process(server.pid).net_connections()
        assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}

        book.edit("docs/ja/apple.md", "Plain text", "新しい文 0.25")
        wait_until(lambda: shows("ja/apple/", "新しい文"))
        assert said("docs/ja/apple.md:7: ")

        book.edit("docs/theme/main.html", "{% extends", "{% broken")
        assert said("error: ")
        assert shows("ja/apple/", "新しい文")
        book.edit("docs/theme/main.html", "{% broken", "{% extends")

        book.edit("figures/_marks.py", "old mark", "new mark")
        wait_until(lambda: shows("en/zebra/", "new mark 111"))

        book.edit("src/attnbook/site/markdown/figures.py", '"class": "figure"', '"class": "novel"')
        wait_until(lambda: shows("en/zebra/", "novel") and shows("ja/zebra/", "novel"))

        book.edit("src/attnbook/examples/small.py", "measured=", "measured=(")
        assert said("SyntaxError")
        book.edit("src/attnbook/examples/small.py", "measured=(", "measured=1 + ")
        wait_until(lambda: shows("ja/zebra/", "new mark 112"))
    finally:
        server.terminate()
        server.communicate()
    assert server.returncode == 0
