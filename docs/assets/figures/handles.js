// A point that the reader drags, or moves with the arrow keys.
import { fromSvg, pointerIn, read, toSvg, write } from "./marks.js";

const STEPS = 10; // to a unit, as GRID in attnbook.plot.sheet.inputs
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Handles are wider than their points, and may overlap. */
function nearestHandle(panel, { clientX, clientY }) {
  const away = (handle) => {
    const { x, y, width, height } = handle.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  };
  return [...panel.querySelectorAll(".handle")].sort((a, b) => away(a) - away(b))[0];
}

/** Returns the function that puts the handle where a state has it. */
export function mountHandle(handle, { current, change, stateOf, ready }) {
  const { source, by = source, frame, limits } = JSON.parse(handle.dataset.drag);
  const svg = handle.parentElement.querySelector("svg");
  const [low, high] = limits;
  const settled = (point) =>
    point.map((x, i) => Math.round(STEPS * Math.min(Math.max(x, low[i]), high[i])) / STEPS);

  /** The handle is on a result, so try every input for the one that brings it nearest. */
  function causeOf([x, y]) {
    const inputs = structuredClone(current());
    let best = { distance: Infinity };
    for (let i = Math.round(low[0] * STEPS); i <= high[0] * STEPS; i++) {
      for (let j = Math.round(low[1] * STEPS); j <= high[1] * STEPS; j++) {
        const point = [i / STEPS, j / STEPS];
        write(inputs, source, point);
        const [left, top] = toSvg(frame, read(stateOf(inputs), by));
        const distance = Math.hypot(left - x, top - y);
        if (distance < best.distance) best = { point, distance };
      }
    }
    return best.point;
  }

  handle.addEventListener("pointerdown", (event) => {
    nearestHandle(handle.parentElement, event).setPointerCapture(event.pointerId);
  });
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const at = pointerIn(svg, event);
    if (by === source) change(source, settled(fromSvg(frame, at)));
    else change(source, ready() ? causeOf(at) : read(current(), source));
  });
  handle.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    const stride = (event.shiftKey ? 5 : 1) / STEPS;
    change(source, settled(read(current(), source).map((x, i) => x + direction[i] * stride)));
  });

  return (state) => {
    const [x, y] = toSvg(frame, read(state, by));
    handle.style.left = `${(100 * x) / svg.viewBox.baseVal.width}%`;
    handle.style.top = `${(100 * y) / svg.viewBox.baseVal.height}%`;
  };
}
