// An experiment is all that decides the replies. It is what a link holds.

import { range } from "../explorer/dom.js";
import { isTelling } from "../explorer/offers.js";

export const UNCHANGED = {
  forced: [], // the ids of the reply's first tokens, up to a rival that the reader chose
  hide: [], // places in the text, from 0
  off: [], // heads, as "6.2"
  controlHide: [], // the control hides these and switches these off instead
  controlOff: [],
};

export const START = {
  model: "pochi",
  prompt: "",
  chat: true,
  most: 48,
  temperature: 0,
  topP: 1,
  seed: 0,
  ...UNCHANGED,
};

export const haveSameTokens = (a, b) =>
  a.model === b.model && a.prompt === b.prompt && a.chat === b.chat;

export const toggled = (items, item) =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

export const headNames = ({ layers = 0, heads = 0 }) =>
  range(layers * heads).map((map) => `${Math.floor(map / heads) + 1}.${(map % heads) + 1}`);

/** The runs to set side by side. Each differs from the first in one way. */
export function runsOf({ hide, off, controlHide, controlOff, ...shared }) {
  const run = (kind, changes) => ({ kind, request: { ...shared, hide: [], off: [], ...changes } });
  const chosen = shared.forced.length > 0;
  if (!hide.length && !off.length) {
    return [run("own", { forced: [] }), ...(chosen ? [run("chosen")] : [])];
  }
  const controlled = controlHide.length > 0 || controlOff.length > 0;
  return [
    run(chosen ? "chosen" : "own"),
    run("changed", { hide, off }),
    ...(controlled ? [run("control", { hide: controlHide, off: controlOff })] : []),
  ];
}

/** The same for requests that get the same reply. */
export const keyOf = ({ model, prompt, chat, most, temperature, topP, seed, forced, hide, off }) =>
  JSON.stringify([
    model,
    prompt,
    chat,
    most,
    temperature && [temperature, topP, seed],
    forced,
    hide,
    off,
  ]);

/** The place where two replies part, or undefined if they agree as far as both go. */
export function firstDifference(a, b) {
  const place = a.tokens.findIndex(({ id }, i) => i in b.tokens && b.tokens[i].id !== id);
  return place < 0 ? undefined : place;
}

/** The place of the token whose probability differs most between two replies that agree. */
export function mostMoved(a, b) {
  const moved = (i) => Math.abs(a.tokens[i].probability - b.tokens[i].probability);
  const shared = range(Math.min(a.tokens.length, b.tokens.length)).slice(a.start);
  return shared.sort((i, j) => moved(j) - moved(i))[0];
}

/** One of `pool` for each of `items`, at random: one that is `alike` if any is, and not yet `tried`. */
function standIns(items, pool, alike, tried) {
  const drawn = [];
  for (const item of items) {
    const free = pool.filter((other) => !items.includes(other) && !drawn.includes(other));
    const fair = free.filter((other) => alike(item, other));
    const untried = fair.filter((other) => !tried.includes(other));
    const from = [untried, fair, free].find(({ length }) => length);
    if (!from) return undefined;
    drawn.push(from[Math.floor(Math.random() * from.length)]);
  }
  return drawn;
}

/**
 * As many other words, and as many other heads from the same layers; or undefined if too few are
 * left. The first token is never drawn: it is the attention sink, and no fair comparison.
 */
export function drawControl({ experiment: { hide, off }, runs, earlier }, model) {
  const { tokens, start } = runs[0].reply;
  const written = hide.some((place) => place >= start);
  const places = range(tokens.length - 1).filter(
    (i) => i > 0 && (tokens[i].typed || (written && i >= start)),
  );
  function inOneWord(a, b) {
    const between = tokens.slice(Math.min(a, b), Math.max(a, b) + 1);
    const spelt = between.every(({ text }) => /^\p{sc=Latin}+$/u.test(text));
    return spelt && !between.slice(0, -1).some(({ spaced }) => spaced);
  }
  const isOtherWord = (a, b) => isTelling(tokens[b]) && !inOneWord(a, b);
  const sameLayer = (a, b) => a.split(".")[0] === b.split(".")[0];
  const tried = (kind) => [...earlier, ...runs.slice(2)].flatMap(({ request }) => request[kind]);
  const words = standIns(hide, places, isOtherWord, tried("hide"));
  const heads = standIns(off, headNames(model), sameLayer, tried("off"));
  return words && heads && { controlHide: words, controlOff: heads };
}
