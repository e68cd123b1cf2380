// Elements are built from nodes, never from markup, so a reader's text stays text.

import { fixed } from "../figures/arithmetic.js";
import { setAll, setText } from "../scripts/update.js";

function filled(node, attributes = {}, ...children) {
  node.append(...children);
  return setAll(node, attributes);
}

export const make = (tag, ...rest) => filled(document.createElement(tag), ...rest);

export const makeSvg = (tag, ...rest) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

export function button(onClick, attributes, ...label) {
  const node = make("button", { type: "button", ...attributes }, ...label);
  node.addEventListener("click", onClick);
  return node;
}

/** `onChange` gets the control. */
export function control(tag, attributes, onChange, ...children) {
  const node = make(tag, attributes, ...children);
  node.addEventListener("change", () => onChange(node));
  return node;
}

/** An invisible radio button: a group of them is one tab stop, and arrow keys move within it. */
export const radio = (name, value, onChange) =>
  control("input", { type: "radio", name, value }, onChange);

/** Returns changed(...parts), which tells whether any part differs from the last call's. */
export function watcher() {
  let last = [];
  return (...parts) => {
    const same = parts.length === last.length && parts.every((part, i) => part === last[i]);
    last = parts;
    return !same;
  };
}

/** `compute`, run again only when its arguments differ from the last call's. */
export function lastResult(compute) {
  const changed = watcher();
  let result;
  return (...parts) => {
    if (changed(...parts)) result = compute(...parts);
    return result;
  };
}

export const isInvisible = (text) => /^[\p{DI}\p{Cc}\p{Cf}\p{Z}]+$/u.test(text);

/** Characters that leave no ink, such as the second half of ❤️, go by their codes. */
export function legible(text) {
  const code = (letter) => letter.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
  return isInvisible(text) ? [...text].map((letter) => `U+${code(letter)}`).join(" ") : text;
}

export const digits = (weight) => fixed(weight, 3);

export const range = (count) => [...Array(count).keys()];

/** "a (0.5), b (0.3), c (0.1)": the items with the most weight, leaving out any with none. */
export function topThree(words) {
  const [lead, ranks] = [make("span"), range(3).map(() => [make("bdi"), make("span")])];
  const nodes = ranks.flatMap((rank) => [make("span", { class: "ex-rank" }, ...rank), " "]);
  function update(title, items, weightOf, nameOf) {
    const ranked = [...items].sort((a, b) => weightOf(b) - weightOf(a)).slice(0, 3);
    const best = ranked.filter((item) => Number(digits(weightOf(item))));
    setText(lead, title + (best.length || !title ? "" : words.none));
    ranks.forEach(([name, share], i) => {
      const comma = i < best.length - 1 ? words.comma : "";
      setText(name, i in best ? nameOf(best[i]) : "");
      setText(share, i in best ? words.weight(digits(weightOf(best[i]))) + comma : "");
    });
  }
  return { nodes: [lead, ...nodes], update };
}
