// Sliders, switches and draggable points, for figures whose input is continuous.
import { loadModule } from "../scripts/load.js";
import { fixed, reweigh } from "./arithmetic.js";
import { mountHandle } from "./handles.js";
import { keepApart } from "./labels.js";
import { mover, read, toSvg, write } from "./marks.js";

const stopsOf = (slider) => slider.dataset.stops && JSON.parse(slider.dataset.stops);

function mountSlider(slider) {
  const digits = slider.step.split(".")[1]?.length ?? 0;
  const stops = stopsOf(slider);
  return (state) => {
    const value = read(state, slider.name);
    slider.value = stops ? stops.findIndex(([stop]) => stop === value) : value;
    const shown = stops ? stops[slider.value][1] : fixed(value, digits);
    slider.parentElement.querySelector(".shown").textContent = shown;
    slider.setAttribute("aria-valuetext", shown);
  };
}

function mountPanel(svg, marks) {
  const moving = marks.map((mark) => {
    const holder = svg.children[mark.index];
    const element = holder.matches("svg") ? holder.firstChild : holder; // it may clip
    return { mark, element, move: mover(element, mark) };
  });
  return {
    spoken: moving.filter(({ mark }) => "say" in mark),
    draw(state, start, untouched) {
      const travellers = [];
      for (const { element, mark, move } of moving) {
        move(state, start);
        if (!mark.at) continue;
        const [point, from] = [state, start].map((each) => toSvg(mark.frame, read(each, mark.at)));
        const shift = point.map((x, i) => x - from[i]);
        travellers.push({
          element,
          point,
          shift,
          tail: mark.tail && toSvg(mark.frame, read(state, mark.tail)),
        });
      }
      if (!untouched) keepApart(svg, travellers);
    },
  };
}

export function mountLive(figure, { computation, inputs: given, marks }, { say, load }) {
  const form = figure.querySelector("form.controls");
  let inputs = structuredClone(given);
  let kept = []; // the shares that the reader has set, oldest first
  let compute;

  const stateOf = (each) => ({ ...each, ...compute(each) });
  const untouched = () => JSON.stringify(inputs) === JSON.stringify(given);
  const svgs = [...figure.querySelectorAll(".panel > svg")];
  const panels = svgs.map((svg, i) => mountPanel(svg, marks[i]));
  const sliders = [...form.querySelectorAll("[type=range]")].map(mountSlider);
  const handles = [...figure.querySelectorAll(".handle")].map((handle) =>
    mountHandle(handle, { current: () => inputs, change, stateOf, ready: () => compute }),
  );
  const spoken = panels.flatMap((panel) => panel.spoken);
  spoken.sort((a, b) => Boolean(a.mark.say) - Boolean(b.mark.say));
  const phrase = ({ element, mark }) => `${mark.say} ${element.textContent}`.trim();

  function draw() {
    const [state, start] = [inputs, given].map(stateOf);
    for (const panel of panels) panel.draw(state, start, untouched());
    for (const follow of [...sliders, ...handles]) follow(state);
    for (const box of form.querySelectorAll("[type=checkbox]")) box.checked = inputs[box.name];
    say([...new Set(spoken.map(phrase))].join("; "));
  }

  const fetchComputation = () =>
    loadModule(new URL(`computations/${computation}.js`, import.meta.url));
  function arrived(module) {
    compute = module.default;
    if (!untouched()) draw();
  }

  function change(source, value) {
    figure.querySelector("[data-cue]")?.removeAttribute("data-cue");
    write(inputs, source, value);
    if (compute) return draw();
    const wanted = structuredClone(inputs);
    const retried = (module) => {
      inputs = wanted;
      arrived(module);
    };
    load(fetchComputation, retried, () => form.reset());
  }

  form.addEventListener("input", ({ target }) => {
    const { name, valueAsNumber: value } = target;
    if (target.type === "checkbox") return change(name, target.checked);
    if (!("share" in target.dataset)) return change(name, stopsOf(target)?.[value][0] ?? value);
    const [source, index] = [name.replace(/\.\d+$/, ""), Number(name.split(".").at(-1))];
    kept = [...kept.filter((i) => i !== index), index];
    change(source, reweigh(read(inputs, source), index, value, kept));
  });
  form.addEventListener("reset", () => {
    [inputs, kept] = [structuredClone(given), []];
    if (compute) draw();
  });
  // A failure now is not yet the reader's concern: their first touch tries again, and says so.
  fetchComputation().then(arrived, () => {});

  function restore(earlier) {
    if (JSON.stringify(earlier.given) !== JSON.stringify(given)) return; // the book has changed
    ({ inputs, kept } = earlier);
    if (compute) draw();
  }
  return { state: () => (untouched() ? null : { given, inputs, kept }), restore };
}
