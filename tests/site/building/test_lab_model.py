"""How the lab's model reaches the site. A stand-in is packed, and nothing is downloaded."""

import pytest

PACKER = """
import os
DOWNLOAD_BYTES = 480_000_000
def is_downloaded(): return False
def pack(out):
    if "OFFLINE" in os.environ:
        raise ValueError("the hub cannot be reached")
    (out / "manifest.json").write_text('{"parts": ["a.bin"]}')
    (out / "a.bin").write_text("weights")
"""
CHAT_PACKER = f"""{PACKER}
def pack_pochi(out):
    (out / "manifest.json").write_text('{{"parts": ["p.bin"]}}')
    (out / "p.bin").write_text("Pochi")
"""


@pytest.fixture(scope="module")
def with_lab(built_book, tmp_path_factory):
    """The cache has the lab's pages, and the site has not."""
    book = built_book.copy(tmp_path_factory.mktemp("lab"))
    book.write("src/attnbook/explorer/lab/model.py", PACKER)
    for language in ("ja", "en"):
        book.write(f"docs/{language}/lab.md", "---\ndescription: Lab\n---\n# Lab {#top}\n")
    book.run("build", "--lab-model", "none", "--out", book.root.with_name("aside"))
    return book


@pytest.fixture
def book(with_lab, tmp_path):
    return with_lab.copy(tmp_path)


def has_model(book):
    told = {"a.bin" in book.read(f"site/{name}/assets/lab/model.json") for name in ("ja", "en")}
    assert told == {(book.site / "lab-model/a.bin").exists()}
    return told.pop()


def test_it_is_downloaded_only_when_asked_and_then_only_once(book):
    assert "--lab-model download" in book.run("build")
    assert not has_model(book)
    assert "480 MB" in book.run("build", "--lab-model", "download")
    assert has_model(book)
    assert "lab's model" not in book.run("build")
    assert has_model(book)
    book.run("build", "--language", "en", "--lab-model", "none")
    assert (book.site / "lab-model/a.bin").exists()  # for the Japanese lab


@pytest.mark.parametrize("source", ["local", "download"])
def test_a_build_of_one_language_that_lacks_the_model_leaves_it_for_the_other(book, source):
    book.run("build", "--lab-model", "download")
    book.write("src/attnbook/explorer/lab/model.py", PACKER.replace("a.bin", "b.bin"))
    output = book.run("build", "--language", "en", "--lab-model", source, OFFLINE="1")
    assert "only recorded sentences" in output
    assert "a.bin" in book.read("site/ja/assets/lab/model.json")
    assert book.read("site/lab-model/a.bin") == "weights"


def test_without_the_hub_the_site_builds_and_says_so_unless_the_model_is_required(book):
    assert "cannot be reached" in book.run("build", "--lab-model", "required", code=1, OFFLINE="1")
    assert not (book.site / "en/lab").exists()
    output = book.run("build", "--lab-model", "download", OFFLINE="1")
    assert "only recorded sentences: the hub" in output
    assert not has_model(book)


def test_pochi_is_in_every_build_of_the_chat_lab_and_smollm2_follows_the_switch(book):
    book.write("src/attnbook/explorer/lab/chat.py", CHAT_PACKER)
    for language in ("ja", "en"):
        book.write(f"docs/{language}/chat-lab.md", "---\ndescription: Chat\n---\n# Chat {#top}\n")
    book.run("build", "--lab-model", "download")
    book.run("build", "--language", "en", "--lab-model", "none")
    assert "p.bin" in book.read("site/en/assets/lab/pochi.json")
    assert book.read("site/lab-model/pochi/p.bin") == "Pochi"
    assert "a.bin" not in book.read("site/en/assets/lab/smollm2.json")
    assert "a.bin" in book.read("site/ja/assets/lab/smollm2.json")
    assert book.read("site/lab-model/smollm2/a.bin") == "weights"
