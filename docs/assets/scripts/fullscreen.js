// Lets any figure fill the screen, with its controls. An iPhone has no full screen for an element,
// so the figure always covers the window, and the window fills the screen where it may.

const WORDS = {
  en: { enter: "Full screen", leave: "Leave full screen" },
  ja: { enter: "全画面で表示", leave: "全画面を終了" },
};
const GAP = 24; // px between panels, as in fullscreen.css
const USUAL = 400; // px: the widest that a panel is on the page
const NARROWEST = 300; // px: a panel's labels must stay legible, even if that means scrolling

const words = WORDS[document.documentElement.lang] ?? WORDS.en;
let leave; // while a figure fills the screen
let returning = false; // while the history steps back from a figure that the page has closed

// A filled screen has an entry in the history, so that Back closes it.
function addEntry() {
  history.replaceState({ beneathFigure: true }, "");
  history.pushState(null, "");
}

/** An explorer gets the height that is left by what is above it, which grows with a message. */
function leaveRoom(figure) {
  const explorer = figure.querySelector(".widget > .ex-mixing");
  if (!explorer) return;
  const above = explorer.getBoundingClientRect().top + figure.scrollTop;
  figure.style.setProperty("--above", `${Math.round(above)}px`);
}

/** Chooses the number of columns that makes the panels largest. Zoomed in, they may scroll. */
function fit(figure, zoom) {
  figure.style.setProperty("--zoom", zoom);
  leaveRoom(figure);
  const panels = figure.querySelector(".panels");
  const shapes = [...panels.querySelectorAll(".panel > svg")].map(({ viewBox }) => viewBox.baseVal);
  const { paddingTop, paddingBottom, paddingLeft, paddingRight } = getComputedStyle(figure);
  const width = figure.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  let height = zoom * figure.clientHeight - parseFloat(paddingTop) - parseFloat(paddingBottom);
  for (const part of figure.querySelectorAll(":scope > :is(.rounded, .controls, .widget)")) {
    height -= part.offsetHeight + GAP / 2;
  }
  const layouts = shapes.map((_, index) => {
    const columns = index + 1;
    let [rows, tall] = [0, 0];
    for (; rows * columns < shapes.length; rows++) {
      const row = shapes.slice(rows * columns, (rows + 1) * columns);
      tall += Math.max(...row.map((shape) => shape.height / shape.width));
    }
    const across = (width - GAP * (columns - 1)) / columns;
    const down = (height - GAP * (rows - 1)) / tall;
    return { columns, down, size: Math.min(across, Math.max(down, NARROWEST)) };
  });
  const [best] = layouts.sort((a, b) => b.size - a.size || b.down - a.down);
  figure.style.setProperty("--columns", best.columns);
  figure.style.setProperty("--panel", `${Math.floor(best.size)}px`);
  figure.style.setProperty("--handle", Math.max(1, best.size / USUAL));
}

/** All that is neither the figure nor around it. */
function* rest(figure) {
  for (let part = figure; part !== document.body; part = part.parentElement) {
    yield* [...part.parentElement.children].filter((other) => other !== part && !other.inert);
  }
}

function name(button, text) {
  button.title = text;
  button.setAttribute("aria-label", text);
}

function setFilling(figure, filling) {
  figure.classList.toggle("filling", filling);
  dispatchEvent(new Event("resize")); // for what measures itself, such as the lab's text box
}

function fill(figure, button) {
  // Something keeps the figure's place, so that the page stays where the reader left it.
  const place = document.createElement("div");
  const { margin, height } = getComputedStyle(figure);
  Object.assign(place.style, { margin, height });
  const top = scrollY;
  if (!returning) addEntry();
  figure.before(place);
  const covered = [...rest(figure)];
  for (const part of covered) part.inert = true;
  setFilling(figure, true);
  name(button, words.leave);
  button.focus({ preventScroll: true }); // Safari does not focus a button that is tapped
  const unzoomed = devicePixelRatio;
  const refit = () => fit(figure, devicePixelRatio / unzoomed);
  refit();
  const sizes = new ResizeObserver(() => requestAnimationFrame(refit));
  sizes.observe(figure);
  for (const part of figure.querySelectorAll(".controls, .widget")) sizes.observe(part);
  document.documentElement.requestFullscreen?.().catch(() => {}); // the window is enough

  leave = async (byBack) => {
    leave = undefined;
    if (!byBack && !returning) {
      returning = true;
      history.back();
    }
    sizes.disconnect();
    setFilling(figure, false);
    place.remove();
    for (const part of covered) part.inert = false;
    name(button, words.enter);
    button.focus({ preventScroll: true });
    if (document.fullscreenElement) await document.exitFullscreen();
    scrollTo(scrollX, top);
  };
}

for (const figure of document.querySelectorAll("figure.figure:has(> .panels)")) {
  const button = document.createElement("button");
  Object.assign(button, { type: "button", className: "fullscreen" });
  name(button, words.enter);
  button.addEventListener("click", () => (leave ? leave() : fill(figure, button)));
  figure.prepend(button);
}

addEventListener("keydown", (event) => {
  // In a Japanese input method, Escape drops the word being typed.
  if (event.key === "Escape" && !event.isComposing) leave?.();
});
addEventListener("popstate", ({ state }) => {
  if (!leave && !returning) return;
  // For what has written its state in the address meanwhile, as the lab does.
  if (state?.beneathFigure) dispatchEvent(new Event("addressrewound"));
  if (!returning) leave(true);
  else if (leave) addEntry();
  returning = false;
});
addEventListener("beforeprint", () => leave?.());
document.addEventListener("fullscreenchange", () => {
  if (!document.fullscreenElement) leave?.();
  else if (!leave) document.exitFullscreen(); // the reader left before it had begun
});
