"""Drives docs/assets/lab/chat-model.js on a bare page, and does the same work in NumPy."""

import base64
from types import SimpleNamespace

import numpy as np

from attnbook.maths import softmax
from attnbook.measurements import probes
from attnbook.models import llama
from attnbook.models.loading.words import composed

ODD_TEXTS = [
    "I saw a dog.",
    "私は犬を見た。",
    "  two  spaces,\ttabs and a line\r\nbreak \n\n",
    "ＡＢＣ　１２３ ｶﾞｲｺﾂ ㍿ ㋿ ﬁ ½ か\u3099 e\u0301 Ａ\u0301 ゛ ㄱㅏ",
    "犬が大好き❤️ 🐕‍🦺👍🏽 𠮷野家 한글 naïve Привет",
    "本当?すごい!ほんと？ Really?! “don’t” ‘I’ll’ we've IT'S",
    "<|user|>marker<|end|> <|im_end|>\n<|im_start|>system <repo_name> <|nonsense|> <|text|",
    "3.14159 1,000,000 2027年1月4日 x²",
    '<img src=x onerror="alert(1)"> & #a=1 100% $& \\n',
    "\ufeffBOM\u00a0no-break\u200bzero\u0085next\u2028line\x1f",
    "々〆ーッヶゝ・ ラーメン食べたーい",
    "a" * 90 + "あ" * 30,
]
OPEN = """async () => {
  window.lab = await import(new URL("en/assets/lab/chat-model.js", location.href));
  window.models = await lab.findChatModels();
  window.refusal = (call) => call.then(() => null, (error) => ({ ...error, name: error.name }));
}"""
WRITE = "async ([name, request]) => JSON.parse(JSON.stringify(await models[name].write(request)))"
EXAMINE = """async ([name, request, places]) => {
  const reply = await models[name].write(request);
  const { weights, tops, plane, pieces, queries, causal } = await reply.sentence();
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([weights]));
  await new Promise((done) => reader.addEventListener("load", done));
  const explained = [];
  for (const place of places) explained.push(await reply.explain(reply.start + place));
  const sentence = { pieces, causal, words: queries.words, tops: [...tops], plane: plane(7) };
  return JSON.parse(JSON.stringify({ ...reply, ...sentence, explained, weights: reader.result }));
}"""


def opened(page, address=None):
    if address:
        page.goto(address)
    page.evaluate(OPEN)
    return page


def write(page, name, prompt, **request):
    return _reply(page.evaluate(WRITE, [name, {"prompt": prompt, **request}]))


def examine(page, name, prompt, explain=(), **request):
    """The reply with its sentence, and an explanation of each of these written tokens."""
    reply = _reply(page.evaluate(EXAMINE, [name, {"prompt": prompt, **request}, explain]))
    weights = np.frombuffer(base64.b64decode(reply.weights.partition(",")[2]), np.float32)
    reply.weights = weights.reshape(-1, len(reply.ids), len(reply.ids))
    return reply


def chance(page, name, prompt, token, **request):
    """The probability of one token, after the prompt and any that are forced."""
    forced = [*request.pop("forced", []), token]
    reply = write(page, name, prompt, forced=forced, most=len(forced), **request)
    return reply.tokens[-1]["probability"]


def numbered(model, *heads):
    """From (layer, head), as the page numbers them."""
    return [layer * model.heads + head for layer, head in heads]


def _reply(fields):
    ids = [token["id"] for token in fields["tokens"]]
    return SimpleNamespace(**fields, ids=ids, new=ids[fields["start"] :])


def tokens_of(model, prompt, chat):
    return (model.chat if chat else model.tokenize)(composed(prompt))


def labels(tokens):
    return [(token["text"], token["special"], token["spaced"]) for token in tokens]


def assert_same_tokens(page, name, model, texts):
    for prompt, chat in ((text, chat) for text in texts for chat in (False, True)):
        request = [name, {"prompt": prompt, "chat": chat}]
        ours = page.evaluate("([name, request]) => models[name].tokenize(request)", request)
        theirs = tokens_of(model, prompt, chat)
        assert [token["piece"] for token in ours] == theirs.pieces
        assert [token["id"] for token in ours] == theirs.ids
        assert labels(ours) == theirs.shown


def original(model, reply):
    """The unrounded model's layers on the reply's tokens, with the same things hidden and off."""
    mask = np.ones((len(reply.ids),) * 2, bool)
    for key in reply.request["hide"]:
        mask &= probes.hiding(len(mask), key)
    gates = probes.without(model, [divmod(head, model.heads) for head in reply.request["off"]])
    return llama.forward(model.network, reply.ids, mask=mask, gates=gates)


def row_errors(reply, layers):
    """The worst weight of each row. Most weights are nearly 0, and would hide any error."""
    theirs = probes.all_weights(layers).reshape(reply.weights.shape)
    return np.abs(reply.weights - theirs).max(axis=-1).ravel()


def assert_same_explanation(model, reply, layers, written, explanation, tolerance):
    """`tolerance` is for a probability; an effect on a logit gets five times as much."""
    place, token = reply.start + written - 1, reply.new[written]
    by_layer = softmax(llama.logits(model.network, np.stack([x.output[place] for x in layers])))
    rivals = explanation["rivals"]
    pairs = [(reply.tokens[place + 1]["probability"], by_layer[-1, token])]
    pairs += [(rival["probability"], by_layer[-1, rival["id"]]) for rival in rivals]
    pairs += zip([x["probability"] for x in rivals[:5]], np.sort(by_layer[-1])[::-1], strict=False)
    for ours, theirs in zip(explanation["layers"], by_layer, strict=True):
        pairs += [(ours["probability"], theirs.max()), (ours["own"], theirs[token])]
        pairs += [(ours["probability"], theirs[ours["id"]])]
    assert max(abs(ours - theirs) for ours, theirs in pairs) < tolerance
    assert token in [rival["id"] for rival in rivals]
    effects = probes.logit_effects(model, layers, token, place).ravel()
    effects[reply.request["off"]] = 0
    assert np.abs(explanation["effects"] - effects).max() < 5 * tolerance
