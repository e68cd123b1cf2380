"""In one layer the verb cannot move weight from one noun to the other. In two it can."""

from attnbook.examples import Results
from attnbook.examples.learning_qkv import VERB, chase_task, verb_task
from attnbook.plot.marks import line
from attnbook.plot.panels.arcs import arcs_across
from attnbook.plot.sheet import WIDTH, Labels, Sheet
from attnbook.plot.text import write
from attnbook.plot.theme import colour

KIND = "measured"
# In a frame, a number is the model's token at that index, and the rest is not shown to the model.
LABELS = {
    "en": {
        "title": "One layer and two",
        "panels": ["One layer", "The second of two layers"],
        "frames": [
            ["A", 0, 2, "by a", 1, "so we", 3, 4],
            ["The", 0, 2, "the", 1, "but", 4, 3],
        ],
        "words": {},
        "right": "answers {} ✓",
        "wrong": "answers {} ✗",
        "spoken": '{}, with "{}": looks most at "{}", and answers "{}".',
        "pick": "Task",
        "options": ["bury or pat", "the chase"],
        "lessons": [
            "Bury or pat: only with two layers does the verb switch the arcs.",
            "The chase: the answer needs verb and order together, and one layer fails.",
        ],
    },
    "ja": {
        "title": "1層と2層",
        "panels": ["1層のモデル", "2層のモデルの第2層"],
        "frames": [
            [0, "のそばに", 1, "が", 2, "。", 4, "を", 3, "？"],
            [0, "が", 1, "を", 2, "。", 4, "が", 3, "？"],
        ],
        "words": {
            "dog": "犬",
            "bone": "骨",
            "cat": "猫",
            "it": "どっち",
            "lay": "あった",
            "buried": "埋めた",
            "patted": "なでた",
            "chased": "追った",
            "escaped": "逃げた",
            "gave up": "諦めた",
        },
        "right": "答え：{}（正解）",
        "wrong": "答え：{}（誤り）",
        "spoken": "{}は、「{}」の文では「{}」を最も重く見て、「{}」と答えます。",
        "pick": "課題",
        "options": ["埋める・なでる", "追いかけ"],
        "lessons": [
            "埋めるか、なでるか：動詞で弧が切り替わるのは、2層のモデルだけです。",
            "追いかけっこ：動詞と語順の両方が必要で、1層のモデルは間違えます。",
        ],
    },
}
CASE = 108  # the height of one sentence


def draw(sheet: Sheet, text: Labels) -> None:
    tasks = verb_task(), chase_task()
    panels = [sheet.panel(2 * CASE, title) for title in text.panels]
    for ax in panels:
        for y in (1, CASE + 1):
            line(ax, [(1, y), (WIDTH - 1, y)], colour.rule, 0.7)

    def name(token: str) -> str:
        return str(text.words.get(token, token))

    def show(option: int) -> None:
        task, frame = tasks[option], text.frames[option]
        for ax, model in zip(panels, (task.one, task.two), strict=True):
            for case, tokens in enumerate(model.sentences):
                words = [name(tokens[at]) if isinstance(at, int) else at for at in frame]
                weights = [model.weights[case, at] if isinstance(at, int) else None for at in frame]
                arcs_across(ax, words, weights, words.index(name("it")), case * CASE + 75, 38)
                answer = model.answers[case]
                verdict = text.right if answer == task.referents[case] else text.wrong
                write(ax, (WIDTH - 2, case * CASE + 12), verdict.format(name(answer)), ha="right")

    def spoken(task: Results) -> str:
        return " ".join(
            text.spoken.format(title, *map(name, (tokens[VERB], tokens[weights.argmax()], answer)))
            for title, model in zip(text.panels, (task.one, task.two), strict=True)
            for tokens, weights, answer in zip(
                model.sentences, model.weights, model.answers, strict=True
            )
        )

    sheet.picker(text.pick, text.options, show).say([spoken(task) for task in tasks])
    sheet.teach(text.lessons, 0, 1)
