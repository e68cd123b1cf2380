// The text box of both labs. What the reader has typed outlasts a reload, an example and a link.

import { button, make } from "../explorer/dom.js";
import { recall, remember } from "../scripts/memory.js";
import { composed } from "./sentence.js";

/** `on` has run() and edit(). `back` is the button that brings back what an example replaced. */
export function promptBox(id, examples, words, on) {
  // It has no name and no spelling check, as either could send the text somewhere.
  const box = make("textarea", {
    id,
    class: "lab-box",
    rows: 1,
    placeholder: words.placeholder,
    "aria-label": words.box,
    autocomplete: "off",
    spellcheck: false,
    enterkeyhint: "go",
  });
  const back = button(bringBack, { class: "lab-back" }, words.mine);
  const draft = recall("draft") ?? {};
  let replaced = draft.replaced;

  const text = () => composed(box.value);
  const isOwn = () => text() && !examples.some((example) => example.text === text());

  function fit() {
    box.style.height = "";
    box.style.height = `${box.scrollHeight + 2}px`;
  }

  function keep() {
    fit();
    back.hidden = !replaced || replaced === box.value;
    back.title = replaced ?? "";
    remember("draft", { typed: isOwn() ? box.value : undefined, replaced });
  }

  function type(next) {
    if (composed(next) !== text()) {
      if (isOwn()) replaced = box.value;
      box.value = next;
    }
    keep();
  }

  function bringBack() {
    type(replaced);
    box.focus();
    on.edit();
  }

  /** Once the page has opened on an example or a link, puts back what was typed before a reload. */
  function restore() {
    if (draft.typed) type(draft.typed);
  }

  box.addEventListener("input", () => {
    keep();
    on.edit();
  });
  box.addEventListener("keydown", (event) => {
    // The Enter that ends a conversion is the IME's. Safari marks it only by its key code.
    const converting = event.isComposing || event.keyCode === 229;
    if (event.key !== "Enter" || event.shiftKey || converting) return;
    event.preventDefault();
    on.run();
  });
  addEventListener("resize", fit);

  /** On a phone, the keyboard would cover the result. */
  const putAway = () => matchMedia("(pointer: coarse)").matches && box.blur();

  return { node: box, back, text, type, restore, putAway };
}
