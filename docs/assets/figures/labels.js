// Finds a label a place beside its point. A box is { x, y, width, height }, about its centre.
const TURNS = [0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180];
const GAPS = [2, 8, 16, 26, 38];
const CLEAR = 0.5; // a smaller overlap does not show
const DOT = 14; // a filled mark smaller than this is a point
const SAME = 1.5; // points this close are one to the eye

export const square = ([x, y], side) => ({ x, y, width: side, height: side });

const shared = (apart, a, b) => Math.max(0, Math.min((a + b) / 2 - Math.abs(apart), a, b));
const overlap = (a, b) =>
  shared(a.x - b.x, a.width, b.width) * shared(a.y - b.y, a.height, b.height);
const gapTo = ({ x, y }, box) =>
  Math.hypot(
    Math.max(Math.abs(x - box.x) - box.width / 2, 0),
    Math.max(Math.abs(y - box.y) - box.height / 2, 0),
  );

/** Ever farther round the point from the bearing, then ever farther out. */
function* spotsFor({ point: [x, y], radius, bearing, width, height, home }) {
  if (home) yield home;
  for (const gap of GAPS) {
    for (const turn of TURNS) {
      const angle = bearing + (turn * Math.PI) / 180;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const tip = [x + (radius + gap) * cos, y + (radius + gap) * sin];
      const reach = 0.5 / Math.max(Math.abs(cos), Math.abs(sin));
      const centre = { x: tip[0] + reach * cos * width, y: tip[1] + reach * sin * height };
      yield { ...centre, width, height, tip, far: gap > GAPS[0] };
    }
  }
}

/**
 * The first box for a label that is inside the panel, off all that is `taken` and nearer to its
 * point than to any of its `rivals`, or else the least crowded. It has `clear`, and if it is `far`
 * from the point, a line to its `tip` would join them.
 */
export function placeLabel(label, taken, { width, height }) {
  const panel = { x: width / 2, y: height / 2, width, height };
  let best = { cost: Infinity };
  for (const spot of spotsFor(label)) {
    const outside = spot.width * spot.height - overlap(spot, panel);
    const own = gapTo(square(label.point, 0), spot);
    const doubt = label.rivals?.some((rival) => gapTo(rival, spot) - rival.width / 2 < own - 2);
    const amiss = 10 * outside + (doubt ? 1 : 0);
    const cost = taken.reduce((total, other) => total + overlap(spot, other), amiss);
    if (cost < best.cost) best = { ...spot, cost, clear: cost < CLEAR };
    if (best.clear) break;
  }
  return best;
}

/** Where an element is in its panel, without the space above and below a label's letters. */
function boxOf(element, [dx, dy] = [0, 0]) {
  const { x, y, width, height } = element.getBBox();
  const size = element.matches("text")
    ? { width: width + 3, height: 0.84 * height }
    : { width, height };
  return { x: x + dx + width / 2, y: y + dy + height / 2, ...size };
}

/** A label may lie on a tinted disc. An arrowhead is behind its point, on the way to its `tail`. */
function movingMark({ element, point: [x, y], tail }) {
  const { fill: look, fillOpacity: tinted } = element.style;
  const { width, height } = element.getBBox();
  if (!tail) return { ...square([x, y], tinted ? 10 : Math.max(10, width)), look };
  const [side, angle] = [Math.hypot(width, height), Math.atan2(tail[1] - y, tail[0] - x)];
  return square([x + (side / 4) * Math.cos(angle), y + (side / 4) * Math.sin(angle)], side);
}

/** `travellers` are the panel's elements that follow a point: each with that `point` and `shift`. */
export function keepApart(svg, travellers) {
  const labels = travellers.filter(({ element }) => element.matches("text"));
  if (!labels.length) return;
  const still = (text) => !labels.some(({ element }) => element === text);
  const fixed = [...svg.querySelectorAll("path[style^=fill]:not([transform])")]
    .map((element) => ({ ...boxOf(element), look: element.style.fill }))
    .filter((box) => Math.max(box.width, box.height) < DOT);
  // A label's own point is no mark: it may be the label's very middle.
  const moving = travellers.filter(({ element }) => still(element)).map(movingMark);
  const marks = [...fixed, ...moving];
  const words = [...svg.querySelectorAll("text:not([opacity='0'])")].filter(still);
  const taken = words.map((element) => boxOf(element));
  for (const { element, point, shift } of labels) {
    const home = boxOf(element, shift);
    const bearing = Math.atan2(home.y - point[1], home.x - point[0]);
    const others = marks.filter(({ x, y }) => Math.hypot(x - point[0], y - point[1]) > SAME);
    const rivals = others.filter(({ look }) => look === element.style.fill);
    const label = { ...home, home, point, radius: 9, bearing, rivals };
    const spot = placeLabel(
      label,
      [...new Set([...taken, ...others, ...moving])],
      svg.viewBox.baseVal,
    );
    taken.push(spot);
    const moved = [shift[0] + spot.x - home.x, shift[1] + spot.y - home.y];
    element.setAttribute("transform", `translate(${moved})`);
  }
}
