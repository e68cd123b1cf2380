"""The chat lab: the prompts that it opens on, and the chapters' experiments as its links."""

from itertools import islice, takewhile

import numpy as np

from attnbook.examples import Results, example
from attnbook.examples.chat.heads import named
from attnbook.examples.chat.in_context import copiers
from attnbook.examples.chat.next_token import conversations, hidden_word, next_word, three_heads
from attnbook.examples.pochi.measured import heads_off
from attnbook.maths import causal_mask, softmax
from attnbook.measurements.in_context.sentences import CALL, NAME
from attnbook.measurements.next_token import sentences
from attnbook.models import chat_model, llama
from attnbook.models.limits import TOKEN_LIMIT

# By the reader's language, in which the reply should be: a prompt, and a word to hide in it.
CAR = {
    "en": ("姉は昨日、赤い車を買った。", "赤"),
    "ja": ("My sister bought a red car yesterday.", "car"),
}
COFFEE = {"en": "My father drinks coffee every morning.", "ja": "母は毎朝コーヒーを飲みます。"}
OPENING = {"en": "Tomorrow", "ja": "明日は"}
ROOM = 40  # tokens, prompt included
SHORT_REPLY = 8


def _reply(prompt: str, hidden: int | None = None) -> Results:
    model = chat_model.load("pochi")
    ids, mask = model.chat(prompt).ids, causal_mask(ROOM).copy()
    if hidden is not None:
        mask[hidden + 1 :, hidden] = False
    passes = islice(llama.generate(model.network, ids, mask=mask), ROOM - len(ids))
    steps = list(takewhile(lambda step: int(step.token) not in model.stops, passes))
    return Results(
        text=model.decode(int(step.token) for step in steps),
        tokens=[model.decode([int(step.token)]).strip() for step in steps],
        chances=np.array([softmax(step.logits).max() for step in steps]),
    )


def _opening(prompt: str, word: str) -> Results:
    tokens = chat_model.load("pochi").chat(prompt)
    [hidden] = tokens.covering(word)
    whole, changed = _reply(prompt), _reply(prompt, hidden)
    pairs = zip(whole.tokens, changed.tokens, strict=False)
    parting = next(i for i, (a, b) in enumerate(pairs) if a != b)
    return Results(
        prompt=prompt,
        tokens=tokens.labels,
        hidden=hidden,
        whole=whole,
        changed=changed,
        parting=parting,
    )


@example
def chat_lab_opening() -> Results:
    """Pochi's reply in each language, as it is and with one word of the prompt hidden."""
    return Results(**{language: _opening(*car) for language, car in CAR.items()})


@example
def chat_lab_limits() -> Results:
    """The downloads are in MB, and the tests hold the packed models under them."""
    return Results(tokens=TOKEN_LIMIT, pochi=8, larger=135)


def chat_lab_views(language: str) -> dict[str, dict[str, object]]:
    """By the fragment that opens it, each as in docs/assets/chat/link.js."""
    opening, story, heads = getattr(chat_lab_opening(), language), hidden_word(), three_heads()
    larger, nameless = {"model": chat_model.CHAT_MODEL}, conversations().unanswerable
    begun = {**larger, "chat": False, "most": SHORT_REPLY}
    return {
        "red-car": {"prompt": opening.prompt, "pick": [0, len(opening.tokens) + opening.parting]},
        "translating-heads": {
            "prompt": {"en": CAR["en"][0], "ja": COFFEE["en"]}[language],
            "off": sorted(heads_off().names),
            "controlOff": sorted(named(head).name for head in heads_off().beside.heads),
        },
        "made-up-name": {
            **larger,
            "prompt": sentences.UNANSWERABLE,
            "pick": [0, nameless.n + int(nameless.chances.argmin())],
        },
        "coffee": {"prompt": COFFEE[language]},
        "go-on": {"prompt": OPENING[language], "chat": False},
        "hidden-bone": {
            **begun,
            "prompt": sentences.FRAME.format(*sentences.EXAMPLE),
            "hide": [story.noun],
            "controlHide": [story.tokens.index("picked")],
        },
        "bone-head": {
            **larger,
            "prompt": sentences.QUESTION,
            "pick": [0, conversations().first.n + next_word().step],
            "off": [heads.raising.name],
            "controlOff": [heads.heavy.name],
        },
        "copying-heads": {
            **begun,
            "prompt": CALL.format(NAME).removesuffix(NAME[1:]),
            "off": [head.name for head in copiers().strongest],
        },
    }
