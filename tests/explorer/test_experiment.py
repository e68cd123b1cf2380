"""`inspect`'s hidden tokens and silenced heads."""

import json

import numpy as np
import pytest
from click.testing import CliRunner
from tiny_llama import HEADS, VOCABULARY, write_tiny_llama

import attnbook
from attnbook.cli import main
from attnbook.models import llama
from attnbook.models.chat_model import load


def test_a_hidden_word_reaches_no_later_token_in_the_prompt_or_the_reply(chat_model):
    plain, dog, it = (
        attnbook.inspect(text, chat_model, generate=5, hide=hide)
        for text, hide in [("The dog The", ()), ("The dog The", "dog"), ("The it The", "it")]
    )
    assert plain.attention[..., 2:, 1].all()
    assert not dog.attention[..., 2:, 1].any()
    assert dog.attention[..., 1, 1].all()
    np.testing.assert_allclose(dog.attention.sum(axis=-1), 1, atol=1e-5)
    np.testing.assert_allclose(dog.attention[..., 2:, :], it.attention[..., 2:, :], atol=1e-6)
    assert dog.next_tokens == it.next_tokens != plain.next_tokens


def test_a_word_is_hidden_wherever_it_stands_and_an_index_only_there(chat_model):
    def hidden(hide):
        weights = attnbook.inspect("The dog it dog it", chat_model, generate=3, hide=hide).attention
        return np.flatnonzero(weights[0, 0, -1] == 0).tolist()

    assert [hidden(hide) for hide in ("ＤＯＧ", 0, [3, 5], ["dog", np.int64(2)], None)] == [
        [1, 3],
        [0],
        [3, 5],
        [1, 2, 3],
        [],
    ]


def test_a_head_that_is_off_is_one_whose_output_weights_are_zero(chat_model):
    model = load(chat_model)

    def weight(name):
        matrix = model.network.weight(name).copy()
        if name == "layers.0.self_attn.o_proj":
            matrix.reshape(HEADS, -1, matrix.shape[-1])[1] = 0
        return matrix

    result = attnbook.inspect("The dog", chat_model, generate=4, off="1.2")
    ids = [VOCABULARY.index(token) for token in result.tokens]
    for network, same in [(model.network._replace(weight=weight), True), (model.network, False)]:
        weights = [layer.weights for layer in llama.forward(network, ids)]
        assert np.allclose(result.attention, weights, atol=1e-5) == same


def test_the_terminal_and_the_page_say_what_was_done(chat_model, tmp_path):
    options = "--hide dog --hide-at 0 --off 2.1，１.２ --off 1.2 --language en"
    arguments = ["The dog it", "--model", str(chat_model), "--html", str(tmp_path / "dog.html")]
    output = CliRunner().invoke(main, ["inspect", *arguments, *options.split()]).stdout
    assert "later tokens: The (token 0), dog (token 1)\nSwitched off: 1.2, 2.1\n" in output
    assert "hidden: The, dog · switched off: 1.2, 2.1" in (tmp_path / "dog.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hide": "cat"}, "'cat' is not among"),
        ({"hide": 2}, "index from 0 to 1"),
        ({"hide": -1}, "cannot hide -1"),
        ({"hide": True}, "cannot hide True"),
        ({"off": "99.1"}, "no head '99.1'"),
        ({"off": 1.1}, "name one as text"),
    ],
)
def test_what_is_not_there_is_refused(chat_model, options, message):
    with pytest.raises(ValueError, match=message):
        attnbook.inspect("The dog", chat_model, **options)


def test_a_token_that_was_never_written_is_refused(chat_model, tmp_path):
    first = attnbook.inspect("The dog", chat_model, generate=1).tokens[-1]
    ends = json.dumps({"eos_token_id": VOCABULARY.index(first)})
    (write_tiny_llama(tmp_path) / "generation_config.json").write_text(ends)
    with pytest.raises(ValueError, match="the reply ended at token 2"):
        attnbook.inspect("The dog", tmp_path, generate=9, hide=5)


def test_bert_is_refused_and_not_run_unchanged(model):
    with pytest.raises(ValueError, match="takes a Llama"):
        attnbook.inspect("The dog", model, hide="dog")
