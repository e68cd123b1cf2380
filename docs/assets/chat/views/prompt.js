// The prompt as the model reads it. A tap hides a token, and a second tap brings it back.

import { button, legible, make, range, watcher } from "../../explorer/dom.js";
import { setAll, setText } from "../../scripts/update.js";

const LONGEST_UNFOLDED = 2; // a longer run of the template's tokens waits behind a button
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Neighbouring places, split where the reader's text meets the template's. */
function stretches(tokens) {
  const found = [];
  for (const [place, { typed }] of tokens.entries()) {
    if (typed !== tokens[place - 1]?.typed) found.push([]);
    found.at(-1).push(place);
  }
  return found;
}

export function promptView(words, on) {
  const hint = make("span", { id: "chat-hint", class: "chat-hint" });
  const box = make("div", {
    class: "chat-tokens",
    role: "toolbar",
    "aria-label": words.prompt,
    "aria-describedby": hint.id,
  });
  const heading = make("div", { class: "chat-heading" }, make("b", {}, words.prompt), hint);
  const node = make("div", { class: "chat-prompt" }, heading, box);
  const renewed = watcher();
  let chips = [];
  let folds = [];

  // The tokens are one tab stop, and arrow keys move among them.
  const inView = () => [...box.children].filter(({ hidden }) => !hidden);
  function stopAt(target) {
    for (const child of box.children) setAll(child, { tabindex: child === target ? 0 : -1 });
  }
  box.addEventListener("focusin", ({ target }) => stopAt(target));
  box.addEventListener("keydown", (event) => {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const all = inView();
    all[all.indexOf(event.target) + STEPS[event.key]]?.focus();
  });

  function chipOf({ text, typed, spaced }, place) {
    const about = { class: "chat-token", value: place, "aria-label": words.hide(legible(text)) };
    const chip = button(() => on.hide(place), about, make("bdi", {}, legible(text)));
    chip.classList.toggle("chat-template", !typed);
    chip.classList.toggle("ex-spaced", spaced);
    return chip;
  }

  function foldOf(places) {
    const about = { class: "chat-token chat-template", "aria-label": words.unfold(places.length) };
    const label = make("bdi", {}, words.folded(places.length));
    const opener = button(() => open().focus(), about, label);
    function open() {
      for (const place of places) chips[place].hidden = false;
      opener.remove();
      return chips[places[0]];
    }
    for (const place of places) chips[place].hidden = true;
    chips[places[0]].before(opener);
    return { places, open };
  }

  function build(tokens) {
    chips = tokens.map(chipOf);
    box.replaceChildren(...chips);
    folds = stretches(tokens)
      .filter((places) => !tokens[places[0]].typed && places.length > LONGEST_UNFOLDED)
      .map(foldOf);
    stopAt(chips[range(tokens.length).find((place) => tokens[place].typed) ?? 0]);
  }

  function update({ prompt, experiment, model, suggestion }) {
    node.hidden = !prompt.length;
    if (renewed(prompt)) build(prompt);
    const { hide, controlHide } = experiment;
    for (const { places, open } of folds) if (places.some((i) => hide.includes(i))) open();
    for (const [place, chip] of chips.entries()) {
      setAll(chip, { "aria-pressed": hide.includes(place) });
      chip.classList.toggle("chat-hidden", hide.includes(place));
      chip.classList.toggle("chat-control", controlHide.includes(place));
    }
    const cost = model.left() ? words.loads(model.left()) : "";
    setText(hint, words.tapToHide(suggestion) + cost);
  }
  return { node, update };
}
