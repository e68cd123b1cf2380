// Score, softmax, mix: the three steps of the picked query in the picked head.

import { fixed } from "../../figures/arithmetic.js";
import { setAll, setText } from "../../scripts/update.js";
import { lastResult, make } from "../dom.js";
import { planeView } from "./plane.js";
import { scoreTable } from "./scores.js";

// biome-ignore format: a row of numbers
export const TEMPERATURES = [
  0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1,
  1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 6, 10, 20,
];

export function stepsView({ sentence, words, change }) {
  let hidden;
  function toggle(token) {
    const others = hidden.filter((other) => other !== token);
    change({ hidden: hidden.includes(token) ? others : [...others, token] });
  }
  const table = scoreTable(sentence, words, toggle);
  const plane = planeView(sentence, toggle);
  const limits = { min: 0, max: TEMPERATURES.length - 1 };
  const slider = make("input", { type: "range", name: "temperature", ...limits });
  slider.addEventListener("input", () => change({ temperature: TEMPERATURES[slider.value] }));
  const reading = make("span", { class: "ex-reading", "aria-hidden": true });
  const starred = make("span", { class: "ex-starred" });
  const step = make("span", { class: "ex-step" }, "③ ");
  const kept = make("div", { class: "ex-note ex-kept" });
  // Both take up room at all times, so that the slider below them stays under the finger.
  const [gist, warning] = [make("span"), make("span", { class: "ex-altered" })];
  const says = make("div", { class: "ex-gist" }, gist, warning);
  const notes = make("div", { class: "ex-note ex-notes" });
  const mix = make(
    "div",
    { class: "ex-mix" },
    make("div", { class: "ex-title" }, step, words.mix, starred),
    make("div", { class: "ex-frame" }, plane.node, kept, says),
    make("label", { class: "ex-field ex-slider" }, words.temperature, slider, reading),
  );
  const scores = make("div", { class: "ex-scores" }, table.node, notes);
  const steps = make("div", { class: "ex-steps" }, mix, scores);
  const ofMean = make("div", { class: "ex-note ex-scores" }, words.noValues);
  const planeOf = lastResult(sentence.plane);

  function update(state) {
    const { grid, map, query, row, temperature } = state;
    steps.toggleAttribute("hidden", !row);
    ofMean.toggleAttribute("hidden", Boolean(row));
    if (!row) return;
    hidden = state.hidden;
    const flat = planeOf(map);
    const { text, start, stop } = grid.queries[query];
    setText(starred, words.context(text));
    setText(kept, words.kept(fixed(100 * flat.kept, 0)));
    slider.value = TEMPERATURES.indexOf(temperature);
    slider.setAttribute("aria-valuetext", temperature);
    setText(reading, String(temperature));
    const top = sentence.keys.tokens[row.weights.indexOf(Math.max(...row.weights))];
    setAll(plane.node, { "aria-label": words.plane(text, top.text) });
    setText(gist, words.gist(text, top.text));
    setText(warning, temperature === 1 ? words.withHidden : words.atTemperature(temperature));
    says.toggleAttribute("data-altered", row.altered);
    plane.update(state, flat.points);
    const masked = row.own.filter((weight) => weight === 0).length;
    const remarks = [
      stop - start > 1 && words.severalTokens(text, stop - start),
      masked > 0 && words.maskedCount(masked),
      row.altered && words.altered,
    ];
    setText(notes, remarks.filter(Boolean).join(words.space));
    table.update(state);
  }
  return { node: make("div", { class: "ex-stage" }, steps, ofMean), update, scroll: table.scroll };
}
