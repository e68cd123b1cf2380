// The picked head's whole map, queries down and keys across. The token view is its text equivalent.

import { setText } from "../../scripts/update.js";
import { digits, make, watcher } from "../dom.js";
import { paint } from "./heat.js";

// By the number of tokens. The middle two may scroll, and the longest is shown whole, unlabelled.
const SIZES = { short: 22, medium: 34, long: 128, longest: Infinity };

export function matrixView({ words, change }) {
  const title = make("div", { class: "ex-title" });
  const canvas = make("canvas", { role: "img", "aria-label": words.matrixAxes });
  const marker = make("div", { class: "ex-marker" });
  const rows = make("div", { class: "ex-rows", "aria-hidden": true });
  const columns = make("div", { class: "ex-columns", "aria-hidden": true });
  const pointed = make("div", { class: "ex-note ex-pointed" });
  const plot = make("div", { class: "ex-plot" }, canvas, marker);
  const frame = make("div", { class: "ex-map", role: "group" }, rows, plot, columns);
  const node = make(
    "div",
    { class: "ex-matrix" },
    title,
    make("div", { class: "ex-note" }, words.matrixAxes),
    frame,
    pointed,
  );
  let shown;

  /** Prints the weight under the pointer, and returns its row's first token. */
  function point({ offsetX, offsetY }) {
    const { grid, map, queries, keys } = shown;
    const at = (units, share) =>
      units[Math.max(0, Math.min(units.length - 1, Math.floor(share * units.length)))];
    const query = at(queries, offsetY / canvas.clientHeight);
    const key = at(keys, offsetX / canvas.clientWidth);
    const weight = grid.weight(map, query, key);
    const pair = words.pair(grid.queries[query].text, grid.keys[key].text);
    setText(pointed, `${pair}: ${weight ? digits(weight) : words.masked}`);
    return grid.queries[query].start;
  }
  canvas.addEventListener("pointermove", point);
  canvas.addEventListener("click", (event) => change({ token: point(event) }));

  function label({ grid, queries, keys }) {
    node.style.setProperty("--rows", queries.length);
    node.style.setProperty("--columns", keys.length);
    const most = Math.max(queries.length, keys.length);
    node.dataset.size = Object.keys(SIZES).find((size) => most <= SIZES[size]);
    if (SIZES.short < most && most <= SIZES.long) frame.tabIndex = 0;
    else frame.removeAttribute("tabindex");
    rows.replaceChildren(...queries.map((i) => make("bdi", {}, grid.queries[i].text)));
    columns.replaceChildren(...keys.map((i) => make("bdi", {}, grid.keys[i].text)));
  }

  const [relabelled, redrawn] = [watcher(), watcher()];
  function update(state) {
    const { grid, map, query, queries, keys, special, first, ramp, scale } = state;
    shown = state;
    if (relabelled(grid, special, first)) label(state);
    if (redrawn(grid, special, first, map, ramp, scale)) {
      setText(pointed, "");
      setText(title, words.head(grid.nameOf(map)));
      frame.setAttribute("aria-label", title.textContent);
      paint(canvas, map, queries, keys, state);
    }
    marker.style.setProperty("--row", queries.indexOf(query));
    for (const [i, unit] of queries.entries()) {
      rows.children[i].classList.toggle("ex-picked", unit === query);
    }
  }
  return { node, update };
}
