// The explorer's views of one sentence at a time, and the choices that they share.

import { sum } from "../figures/arithmetic.js";
import { loadStylesheet } from "../scripts/load.js";
import { legible, make, range } from "./dom.js";
import { gridOf } from "./grid.js";
import { scout } from "./offers.js";
import { rowOf } from "./row.js";
import { headsView } from "./views/heads.js";
import { readRamp, SCALES } from "./views/heat.js";
import { matrixView } from "./views/matrix.js";
import { optionsView } from "./views/options.js";
import { overviewView } from "./views/overview.js";
import { stepsView, TEMPERATURES } from "./views/steps.js";
import { tokenView } from "./views/tokens.js";
import { WORDS } from "./words.js";

/** The reader's choices. With no `head` or `token`, the explorer picks one that shows something. */
export const START = {
  head: undefined, // "9.3" or "mean"
  token: undefined, // the query, or the first token of its word
  grouped: false,
  temperature: 1,
  hidden: [], // tokens taken out of the softmax
  mirror: 0, // bit 0 turns the plane over from left to right, and bit 1 from top to bottom
  special: false, // these two set tokens aside, which only keeps them out of the picture
  first: false,
  scale: 1,
  key: undefined, // the overview shows the weight on this token's unit
};

/** The offline page carries the style sheet inline. */
export const loadStyle = () =>
  document.getElementById("explorer-style") ??
  loadStylesheet(new URL("explorer.css", import.meta.url));

/** Choices may come from a link, or from another sentence. */
function fitted(choices, sentence) {
  const within = (side) => (token) => Number.isInteger(token) && token in side.tokens;
  const oneOf = (allowed, name) => (allowed.includes(choices[name]) ? choices[name] : START[name]);
  return {
    ...choices,
    token: [choices.token].find(within(sentence.queries)),
    key: [choices.key].find(within(sentence.keys)),
    hidden: choices.hidden.filter(within(sentence.keys)),
    temperature: oneOf(TEMPERATURES, "temperature"),
    scale: oneOf(SCALES, "scale"),
  };
}

function labelled(sentence) {
  const named = (units) => units.map((unit) => ({ ...unit, text: legible(unit.text) }));
  const side = ({ tokens, words }) => ({ tokens: named(tokens), words: named(words) });
  const queries = side(sentence.queries);
  const crossed = sentence.keys !== sentence.queries;
  return { ...sentence, queries, keys: crossed ? side(sentence.keys) : queries };
}

/** The units that are not set aside, or all of them if none would be left. */
function keptOf(units, { special, first }) {
  const all = range(units.length);
  const kept = all.filter((i) => !(special && units[i].special) && !(first && i === 0));
  return kept.length ? kept : all;
}

/**
 * `onChange(choices)` follows whatever the reader does. `reset` is what that button does. A page
 * that has a better way to offer heads than by their weights turns `offering` off.
 */
export function viewer({ language, named = [], offering = true, reset, onChange }) {
  const words = WORDS[language];
  // A form keeps these radio groups apart from those of any other explorer on the page.
  const root = make("form", { class: "explorer", lang: language, autocomplete: "off" });
  root.addEventListener("submit", (event) => event.preventDefault());
  let sentence;
  let choices;
  let grids;
  let views;
  let ramp;
  let lasting; // the views with an element for each head serve every sentence of one model
  const chosen = () => ({ ...choices });

  /** Everything that the views draw, worked out from the choices. */
  function derive() {
    const { grouped, temperature } = choices;
    if (!grids.has(grouped)) {
      const grid = gridOf(sentence, grouped);
      grids.set(grouped, { ...grid, ...scout(grid) });
    }
    const grid = grids.get(grouped);
    const keys = keptOf(grid.keys, choices);
    const queries = grid.crossed ? range(grid.queries.length) : keys;
    let map = range(grid.mean + 1).find((other) => grid.nameOf(other) === choices.head);
    let query = choices.token === undefined ? undefined : grid.queryAt(choices.token);
    if (map === undefined || query === undefined) ({ map, query } = grid.opening({ map, query }));
    if (!queries.includes(query)) query = queries[0];

    let row = null;
    if (sentence.plane && map !== grid.mean) {
      const without = (hidden) => rowOf(sentence, map, grid.queries[query], temperature, hidden);
      if (!without(choices.hidden)) choices.hidden = [];
      row = without(choices.hidden);
    }
    const weights = grid.keys.map(({ start, stop }, key) =>
      row?.altered ? sum(row.weights.slice(start, stop)) : grid.weight(map, query, key),
    );
    Object.assign(choices, { head: grid.nameOf(map), token: grid.queries[query].start });
    return { ...choices, grid, map, query, queries, keys, row, weights };
  }

  function draw() {
    ramp ??= readRamp(root);
    const state = { ...derive(), ramp };
    for (const view of views) view.update(state);
    // Scrolling makes the browser lay the page out, so it comes once everything is written.
    for (const view of views) view.scroll?.(state);
  }

  function change(changes) {
    Object.assign(choices, changes);
    draw();
    onChange?.(chosen());
  }

  function show(next, wanted) {
    if (next.layers !== sentence?.layers || next.heads !== sentence.heads) lasting = undefined;
    sentence = labelled(next);
    choices = fitted({ ...START, ...wanted }, sentence);
    grids = new Map();
    const context = { sentence, words, change, named, offering, reset };
    lasting ??= { heads: headsView(context), overview: overviewView(context) };
    const steps = sentence.plane ? [stepsView(context)] : [];
    const upper = [tokenView(context), lasting.heads, ...steps, optionsView(context)];
    views = [...upper, lasting.overview, matrixView(context)];
    const nodes = views.map(({ node }) => node);
    const focused = root.contains(document.activeElement) && document.activeElement.name;
    root.classList.toggle("ex-mixing", Boolean(sentence.plane));
    root.replaceChildren(
      ...nodes.slice(0, -2),
      make("div", { class: "ex-pair" }, ...nodes.slice(-2)),
    );
    draw();
    if (focused === "reset") root.elements.reset.focus({ preventScroll: true });
  }

  // A canvas does not follow CSS variables, so it is repainted when the colour scheme changes.
  function recolour() {
    ramp = undefined;
    if (sentence && root.isConnected) draw();
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", recolour);
  const switched = { attributeFilter: ["data-scheme"] };
  new MutationObserver(recolour).observe(document.documentElement, switched);
  // After Back, Safari resets a form whose autocomplete is off.
  addEventListener("pagehide", () => {
    for (const input of root.querySelectorAll("input")) {
      Object.assign(input, { defaultChecked: input.checked, defaultValue: input.value });
    }
    for (const option of root.querySelectorAll("option")) option.defaultSelected = option.selected;
  });

  return { root, show, change, choices: chosen };
}
