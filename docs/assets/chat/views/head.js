// A head in the explorer, on the pass that chose the picked token.

import { button, legible, make } from "../../explorer/dom.js";
import { viewer } from "../../explorer/viewer.js";
import { setText } from "../../scripts/update.js";
import { bringIntoView } from "../scroll.js";

export function headView(language, words, on) {
  const title = make("b", { tabindex: -1 });
  const shut = button(on.close, { id: "chat-close" }, words.close);
  const note = make("div", { class: "ex-note" });
  const heading = make("div", { class: "chat-heading" }, title, shut);
  const top = make("div", { class: "explorer chat-head-top", lang: language }, heading, note);
  const view = viewer({ language, offering: false, reset, onChange });
  const node = make("div", { class: "chat-head", hidden: "" }, top, view.root);
  let opened; // { reply, sentence }
  let asked; // { head, token }

  function describe() {
    const { head, token } = view.choices();
    const [query, next] = opened.reply.tokens.slice(token, token + 2).map((t) => legible(t.text));
    const chooses = token + 1 >= opened.reply.start && next;
    setText(title, words.insideHead(head));
    const pass = chooses ? words.asking(query, next) : words.reading(query);
    setText(note, pass + words.space + words.onlyPicture);
  }

  function onChange({ head, token }) {
    describe();
    if (head === asked.head && token === asked.token) return;
    asked = { head, token };
    on.explore(head, token + 1);
  }

  function reset() {
    view.show(opened.sentence, asked);
    describe();
  }

  function show(reply, sentence, head, place) {
    const same = opened?.sentence === sentence;
    if (same && head === asked.head && place - 1 === asked.token) return;
    [opened, asked] = [
      { reply, sentence },
      { head, token: place - 1 },
    ];
    node.hidden = false;
    same ? view.change(asked) : reset();
  }

  function enter() {
    title.focus({ preventScroll: true });
    bringIntoView(node, node.querySelector(".ex-mix"));
  }

  function close() {
    node.hidden = true;
    opened = undefined;
  }

  const sentenceOf = (reply) => (opened?.reply === reply ? opened.sentence : reply.sentence());
  return { node, show, enter, close, sentenceOf };
}
