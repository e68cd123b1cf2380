// The sentence, each unit coloured by the weight that the picked one gives it. Where one text
// attends to another, the query is picked in the first and the second is coloured.

import { setText } from "../../scripts/update.js";
import { digits, make, radio, topThree, watcher } from "../dom.js";
import { colourOf, inkOn } from "./heat.js";

function chipOf({ text, special, spaced, unknown, start }, onPick) {
  const word = make("bdi", { class: "ex-word" }, text);
  const number = make("span", { class: "ex-number" });
  const input = onPick && radio("query", start, () => onPick(start));
  const parts = input ? [input, word, " ", number] : [word, " ", number];
  const node = make(input ? "label" : "span", { class: "ex-token" }, ...parts);
  node.classList.toggle("ex-special", Boolean(special));
  node.classList.toggle("ex-unknown", Boolean(unknown));
  node.classList.toggle("ex-spaced", Boolean(spaced || special));
  return { node, input, word, number };
}

export function tokenView({ sentence, words, change }) {
  const crossed = sentence.keys !== sentence.queries;
  const queryBox = make("div", { class: "ex-tokens" });
  const keyBox = make("div", { class: "ex-tokens", tabindex: 0, role: "group" });
  keyBox.setAttribute("aria-label", words.keys);
  const strongest = topThree(words);
  const readout = make("div", { class: "ex-readout", role: "status" }, ...strongest.nodes);
  const node = make(
    "fieldset",
    { class: "ex-sentence" },
    make("legend", {}, words.query),
    queryBox,
    ...(crossed ? [make("div", { class: "ex-title" }, words.keys), keyBox] : []),
    readout,
  );
  const [regrouped, moved] = [watcher(), watcher()];
  let askers;
  let targets;

  function colourIn({ node, word, number }, key, state) {
    const { grid, map, query, keys, weights, row, hidden } = state;
    const { start, stop } = grid.keys[key];
    const masked = grid.weight(map, query, key) === 0;
    const out = row && hidden.filter((i) => i >= start && i < stop).length === stop - start;
    const colour = colourOf(weights[key], state);
    node.toggleAttribute("hidden", !keys.includes(key));
    node.classList.toggle("ex-masked", masked);
    node.classList.toggle("ex-out", Boolean(out));
    word.style.backgroundColor = masked ? "" : `rgb(${colour})`;
    word.style.color = masked ? "" : inkOn(colour);
    setText(number, masked ? words.maskedShort : digits(weights[key]));
  }

  function build({ queries, keys }) {
    askers = queries.map((unit) => chipOf(unit, (token) => change({ token })));
    targets = crossed ? keys.map((unit) => chipOf(unit)) : askers;
    if (crossed) keyBox.replaceChildren(...targets.map((chip) => chip.node));
    queryBox.replaceChildren(...askers.map((chip) => chip.node));
  }

  function update(state) {
    const { grid, map, query, keys, weights } = state;
    if (regrouped(grid)) build(grid);
    askers[query].input.checked = true;
    for (const [key, chip] of targets.entries()) colourIn(chip, key, state);
    strongest.update(
      words.strongest(words.head(grid.nameOf(map)), grid.queries[query].text),
      keys,
      (key) => weights[key],
      (key) => grid.keys[key].text,
    );
  }

  function scroll({ grid, query }) {
    if (moved(grid, query)) revealChip(askers[query].node, queryBox);
  }
  return { node, update, scroll };
}

/** A long sentence scrolls in its own box. scrollIntoView would move the page as well. */
export function revealChip(chip, box) {
  const top = chip.offsetTop - box.scrollTop;
  if (top < 0 || top + chip.offsetHeight > box.clientHeight) {
    box.scrollTop = chip.offsetTop - box.clientHeight / 2;
  }
}
