// The first two steps as a table, the best match first. Each row can hide its token.

import { fixed } from "../../figures/arithmetic.js";
import { setAll, setText } from "../../scripts/update.js";
import { control, digits, make, range, watcher } from "../dom.js";

const FIRST_LINES = 22; // more than the box shows; the rest are laid out once it is scrolled

function barCell(kind) {
  const [bar, number] = [make("span", { class: "ex-bar" }), make("span")];
  const track = make("span", { class: "ex-track" }, bar);
  const cell = make("td", { class: kind }, make("div", {}, number, track));
  function set(text, from, to) {
    setText(number, text);
    const [left, right] = [100 * Math.min(from, to), 100 - 100 * Math.max(from, to)];
    bar.style.clipPath = `inset(0 ${right}% 0 ${left}% round 2px)`;
  }
  return { cell, set };
}

/** The tokens that the query can see, the best match first, and the range of their scores. */
function ranking({ scores }) {
  const order = range(scores.length).filter((token) => Number.isFinite(scores[token]));
  order.sort((a, b) => scores[b] - scores[a]);
  const low = Math.min(0, scores[order.at(-1)]);
  return { order, low, span: Math.max(0, scores[order[0]]) - low || 1 };
}

export function scoreTable(sentence, words, toggle) {
  const [asked, moved] = [watcher(), watcher()];
  let latest;
  let most;

  // The lines stay where they are and the tokens move between them, which is less to lay out.
  const lines = sentence.keys.tokens.map(() => {
    const box = control("input", { type: "checkbox", name: "hide" }, () => toggle(+box.value));
    const [score, weight, word] = [barCell("ex-score"), barCell("ex-weight"), make("bdi")];
    const name = make("th", { scope: "row" }, word);
    const last = make("td", {}, make("label", {}, box));
    const node = make("tr", {}, name, score.cell, weight.cell, last);
    function show(token, { row, hidden }, { order, low, span }) {
      const { text } = sentence.keys.tokens[token];
      setText(word, text);
      setAll(name, { title: text });
      setAll(box, { value: token, "aria-label": words.hide(text) });
      box.checked = hidden.includes(token);
      box.disabled = order.every((other) => hidden.includes(other) !== (other === token));
      node.classList.toggle("ex-out", box.checked);
      score.set(fixed(row.scores[token], 2), -low / span, (row.scores[token] - low) / span);
      weight.set(digits(row.weights[token]), 0, row.weights[token]);
    }
    return { node, show };
  });
  const heading = (kind, step, text) =>
    make("th", { scope: "col", class: kind }, make("span", { class: "ex-step" }, step), text);
  const top = make(
    "tr",
    {},
    make("td"),
    heading("ex-score", "① ", words.score),
    heading("ex-weight", "② ", words.share),
    make("th", { scope: "col" }, words.hideColumn),
  );
  const body = make("tbody");
  const node = make(
    "div",
    { class: "ex-scroll" },
    make("table", { class: "ex-table" }, make("thead", {}, top), body),
  );

  node.addEventListener("scroll", () => {
    if (!node.scrollTop || most === Infinity) return;
    most = Infinity;
    update(latest);
  });

  function update(state) {
    latest = state;
    if (asked(state.grid, state.map, state.query)) most = FIRST_LINES;
    const ranked = ranking(state.row);
    const shown = lines.slice(0, Math.min(most, ranked.order.length));
    for (const [place, { show }] of shown.entries()) show(ranked.order[place], state, ranked);
    while (body.rows.length > shown.length) body.lastChild.remove();
    body.append(...shown.slice(body.rows.length).map(({ node }) => node));
  }

  function scroll({ grid, map, query }) {
    if (moved(grid, map, query)) node.scrollTo(0, 0);
  }
  return { node, update, scroll };
}
