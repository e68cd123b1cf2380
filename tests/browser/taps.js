// Taps all over a figure with a picker or a slider, in every state, and lists what goes wrong.
//
// What looks like a choice is read from the picture: a thing that is outlined while one option is
// chosen, or a faint star where that option's star will be. Elsewhere a tap must change nothing,
// unless the figure has claimed the place, shows something there, and it bears no other's name.

const GRID = 36; // between the taps on bare paper
const REACH = { near: 22, onSomething: 8, box: 2 }; // beyond these a tap is no near miss

const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const away = ([x, y], [left, top, right, bottom]) =>
  Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));

function describe(element) {
  const [box, { style }] = [element.getBBox(), element];
  const [d, at] = [element.getAttribute("d") ?? "", middle(box)];
  const text = element.matches("text") && element.textContent;
  const framed = d.includes("q") && style.stroke && !style.strokeDasharray;
  return {
    at,
    text,
    edges: [box.x, box.y, box.x + box.width, box.y + box.height],
    identity: text ? `${text} ${at}` : style.fill && d,
    frame: framed && `${style.stroke} ${style.strokeWidth}`,
    d,
    star: style.fill.includes("context") && /^M[^lc]+(l[^lc]+){9,10}z$/.test(d),
    faint: Boolean(style.fillOpacity),
    dot: style.fill.includes("value") && d.includes("c") && !style.fillOpacity,
  };
}

/** For one panel, each option's own frames, of a style in which every option has one. */
function framesOf(states) {
  const keys = states.map((marks) => new Set(marks.map(({ frame, d }) => frame + d)));
  const once = ({ frame, d }) => frame && keys.filter((key) => key.has(frame + d)).length === 1;
  const own = states.map((marks) => marks.filter(once));
  const usual = (a) => own.every((some) => some.some((b) => a.frame === b.frame));
  return own.map((frames) => frames.filter(usual));
}

function* choicesIn(states, frames, state) {
  const present = new Set(states[state].map(({ identity }) => identity));
  for (const [option, marks] of states.entries()) {
    for (const { at, edges } of frames[option]) {
      const within = (mark) => mark.identity && !mark.frame && !away(mark.at, edges);
      if (!marks.some((mark) => within(mark) && present.has(mark.identity))) continue;
      const [left, top, right, bottom] = edges;
      for (const point of [at, [left + 3, top + 3], [right - 3, bottom - 3]]) yield [point, option];
    }
    for (const { at } of states[state].filter(({ star, faint }) => star && faint)) {
      if (marks.some((m) => m.star && !m.faint && apart(m.at, at) < 1)) yield [at, option];
    }
  }
}

function* restOf(marks, spots, { width, height }, state) {
  const things = marks.filter(({ text, dot }) => text || dot);
  const paper = [];
  for (let x = 9; x < width; x += GRID) {
    for (let y = 9; y < height; y += GRID) paper.push({ at: [x, y], bare: true });
  }
  const claimed = spots.map(([option, ...edges]) => {
    const shows = marks.some(({ at }) => !away(at, edges));
    const absent = edges.slice(4).includes(state);
    if (!shows) paper.push({ at: [0, 1].map((i) => (edges[i] + edges[i + 2]) / 2), bare: true });
    return { option, edges, point: edges[0] === edges[2], shows: shows && !absent };
  });
  for (const { at, text, bare } of [...things, ...paper]) {
    const reach = ({ point }) => (point ? REACH[bare ? "near" : "onSomething"] : REACH.box);
    const near = claimed.filter((s) => (s.point || s.shows) && away(at, s.edges) < reach(s));
    if (!near.length) yield [at, state];
    else if (near.length === 1 && !away(at, near[0].edges)) yield [at, near[0].option, text];
  }
}

/** The figure's states must have loaded, and the window must be as tall as the figure. */
export function wrongTaps(figure) {
  const { options, spots } = JSON.parse(figure.querySelector("script").textContent).choice;
  const form = figure.querySelector("form");
  const svgs = [...figure.querySelectorAll(".panel > svg")];
  const field = form.elements.state;
  const [faults, counts] = [new Set(), { choices: 0, others: 0 }];

  function show(state) {
    field.value = state;
    form.dispatchEvent(new Event("input"));
  }
  function picked(matrix, [x, y], state) {
    const { x: clientX, y: clientY } = new DOMPoint(x, y).matrixTransform(matrix);
    const target = document.elementFromPoint(clientX, clientY);
    const tap = new MouseEvent("click", { bubbles: true, clientX, clientY });
    if (target.closest(".panels")) target.dispatchEvent(tap);
    const option = Number(field.value);
    if (option !== state) field.value = state;
    return option;
  }

  figure.scrollIntoView({ block: "center", behavior: "instant" });
  const seen = svgs.map(() => []);
  for (const state of options.keys()) {
    show(state);
    for (const [i, svg] of svgs.entries()) seen[i].push([...svg.children].map(describe));
  }
  const frames = seen.map(framesOf);
  for (const state of options.keys()) {
    show(state);
    // The control tells what a tap picked. Redrawing for each of thousands would take minutes.
    for (const svg of svgs) svg.replaceChildren = () => {};
    for (const [i, svg] of svgs.entries()) {
      const [marks, matrix] = [seen[i][state], svg.getScreenCTM()];
      const choices = [...choicesIn(seen[i], frames[i], state)];
      const others = [...restOf(marks, spots[i], svg.viewBox.baseVal, state)];
      for (const [at, wanted, text] of [...choices, ...others]) {
        const got = picked(matrix, at, state);
        const where = `${figure.id}: in panel ${i + 1} at ${at.map(Math.round)}`;
        if (got !== wanted)
          faults.add(`${where}, a tap does not leave "${options[wanted]}" chosen`);
        const framed = frames[i][got].some(({ edges }) => !away(at, edges));
        if (options.includes(text) && text !== options[got] && !framed) {
          faults.add(`${where}, "${text}" picks "${options[got]}"`);
        }
      }
      counts.choices += choices.length;
      counts.others += others.length;
    }
    for (const svg of svgs) delete svg.replaceChildren;
  }
  for (const button of form.querySelectorAll("[type=radio]")) {
    const face = button.nextElementSibling;
    const hit = document.elementFromPoint(...middle(face.getBoundingClientRect()));
    if (hit !== button || face.textContent !== options[button.value]) {
      faults.add(`${figure.id}: the button "${face.textContent}" is not its own`);
    }
  }
  form.reset();
  return { faults: [...faults], ...counts };
}
