"""A tiny BERT with a Unigram tokenizer, and a site that has it as the lab's model."""

import os
import shutil
import string

from tiny_bert import write_tiny_bert
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from attnbook.book import LANGUAGES, own_book

WORDS = [
    "▁The",
    "▁old",
    "▁dog",
    "▁cat",
    "▁saw",
    "▁a",
    "▁bone",
    "▁and",
    "▁bu",
    "ried",
    "▁it",
    "それを",
]
CHARACTERS = [
    *"▁、。犬骨花子埋がをめたガイコツ株式会社",
    *string.ascii_letters,
    *string.punctuation,
]
PIECES = ["<s>", "<pad>", "</s>", "<unk>", *WORDS, *CHARACTERS]


def write_tiny_unigram_bert(folder):
    shape = {"vocab_size": len(PIECES), "hidden_size": 24, "intermediate_size": 32}
    write_tiny_bert(folder, layer_norm_eps=1e-12, **shape)
    scored = [(piece, -3 - index / 50) for index, piece in enumerate(PIECES)]
    tokenizer = Tokenizer(models.Unigram(scored, unk_id=3))
    tokenizer.normalizer = normalizers.NFKC()
    splits = [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(splits)
    ends = [("<s>", 0), ("</s>", 2)]
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A </s>", special_tokens=ends)
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def with_model(site, packed, copy, name="model"):
    """Fills `copy` with links to the site's files, and adds the model as the build would."""
    without = shutil.ignore_patterns("source")
    shutil.copytree(site.resolve(), copy, copy_function=os.symlink, ignore=without)
    return add_model(copy, packed, name)


def bare_site(folder):
    """The site's scripts and one empty page, which need no build."""
    for language in LANGUAGES:
        assets = folder / language / "assets"
        shutil.copytree(own_book().docs / "assets", assets, copy_function=os.symlink)
    (folder / "index.html").write_text("<!doctype html><head><link rel=icon href=data:,>")
    return folder


def add_model(site, packed, name="model"):
    """`name` is its manifest's: "model" for the lab's, "pochi" or "smollm2"."""
    folder = site / "lab-model" / ("" if name == "model" else name)
    folder.mkdir(parents=True, exist_ok=True)
    told = [site / language / "assets" / "lab" / f"{name}.json" for language in LANGUAGES]
    for path in [*told, *folder.glob("*.*")]:
        path.unlink(missing_ok=True)  # it may be a link into another site
    shutil.copytree(packed, folder, dirs_exist_ok=True)
    for path in told:
        shutil.copy(packed / "manifest.json", path)
    return site
