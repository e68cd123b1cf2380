// A picker or slider over states that Python drew: each is a list of SVG elements.
import { loadJson, onceLoaded } from "../scripts/load.js";
import { pointerIn } from "./marks.js";

// How far a tap may miss, in a panel's units. Beside a box there may be another word.
const MISS = { point: 20, box: 1 };
const STAR = 6; // a point's reach, for a tap that is on something else
const SOLID = "text, path[style^=fill]:not([style*=opacity])";
const HEADER = 56; // px at the top of the screen that the site covers
const loadOnce = onceLoaded(loadJson);

function statesOf(svg, { extra, states }) {
  const spare = svg.cloneNode();
  spare.innerHTML = extra;
  const elements = [...svg.children, ...spare.children];
  return states.map((indices) => indices.map((index) => elements[index]));
}

/** The panels that stand for an option, as taps there choose no other, or else those it changes. */
function panelsOf(option, svgs, spots, arriving) {
  const own = svgs.filter((_, i) => spots[i].length && spots[i].every(([to]) => to === option));
  const shapes = arriving.filter((element) => !element.matches("text"));
  const telling = [own, shapes, arriving].find((some) => some.length) ?? [];
  return new Set(telling.map((element) => element.closest(".panel")));
}

/** On a phone, what a button changes may be far from the button. */
function bringIntoView(panels, form) {
  const floor = innerHeight - form.offsetHeight;
  const [nearest] = [...panels]
    .map((panel) => panel.getBoundingClientRect())
    .map(({ top, bottom }) => Math.min(top - HEADER, Math.max(bottom - floor, 0)))
    .sort((a, b) => Math.abs(a) - Math.abs(b));
  if (nearest) scrollBy({ top: nearest });
}

/** The option that what is under the pointer stands for in this state, or −1. */
function optionAt(event, svgs, spots, state) {
  const panel = svgs.findIndex((svg) => svg.contains(event.target));
  if (panel < 0) return -1;
  const reach = event.target.closest(SOLID) ? STAR : MISS.point;
  const [x, y] = pointerIn(svgs[panel], event);
  let best = { option: -1, distance: Infinity };
  for (const [option, left, top, right, bottom, ...absent] of spots[panel]) {
    const distance = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    const near = distance < (left === right ? reach : MISS.box) && !absent.includes(state);
    if (near && distance < best.distance) best = { option, distance };
  }
  return best.option;
}

export function mountChoice(figure, choice, { say, load }) {
  const { options, panels, spoken } = choice;
  const form = figure.querySelector("form.controls");
  const svgs = [...figure.querySelectorAll(".panel > svg")];
  const slider = form.querySelector("input[type=range]");
  const field = form.elements.state;
  const start = Number(field.value);
  const fetchStates = () => loadOnce(panels);
  const unpack = (data) => svgs.map((svg, i) => statesOf(svg, data[i]));
  let states;

  function name(state) {
    field.value = state;
    if (!slider) return;
    form.querySelector(".shown").textContent = options[state];
    slider.setAttribute("aria-valuetext", options[state]);
  }

  /** Returns the elements that are new to the picture. */
  function show(state) {
    name(state);
    const arriving = states.flatMap((panel) => panel[state]).filter((e) => !e.isConnected);
    for (const [i, svg] of svgs.entries()) svg.replaceChildren(...states[i][state]);
    say(spoken[state] || options[state]);
    return arriving;
  }

  function choose(state) {
    if (typeof panels !== "string") states ??= unpack(panels);
    if (states) return show(state);
    // Until the states are here, the control goes on naming the one that the picture shows.
    if (!slider) name(start);
    const arrived = (data) => {
      states ??= unpack(data);
      show(state);
    };
    load(fetchStates, arrived, () => name(start));
    return [];
  }

  name(start);
  form.addEventListener("input", () => {
    const option = Number(field.value);
    const arriving = choose(option);
    if (!slider) bringIntoView(panelsOf(option, svgs, choice.spots, arriving), form);
  });
  form.addEventListener("reset", () => (states ? show(start) : load.cancel()));
  if (typeof panels === "string") {
    // A head start. If it fails, the reader's choice tries again, and says so.
    for (const reach of ["pointerdown", "focusin"]) {
      form.addEventListener(reach, () => fetchStates().catch(() => {}));
    }
  }

  const row = figure.querySelector(".panels");
  const pointedAt = (event) => optionAt(event, svgs, choice.spots, Number(field.value));
  row.addEventListener("pointermove", (event) => {
    row.classList.toggle("pickable", pointedAt(event) >= 0);
  });
  row.addEventListener("click", (event) => pointedAt(event) >= 0 && choose(pointedAt(event)));

  return {
    state: () => (Number(field.value) === start ? null : { option: Number(field.value) }),
    restore: ({ option }) => option in options && choose(option),
  };
}
