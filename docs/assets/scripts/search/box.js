// Opens and closes the search box. The matcher and the index load on first use.
import { loader, loadJson, loadModule, onceLoaded } from "../load.js";

const toggle = document.querySelector("#__search");
const box = document.querySelector(".md-search");
const input = box.querySelector("input");
const opener = document.querySelector(".open-search");
const links = () => [...box.querySelectorAll(".md-search-result__link")];
const load = loader(box.querySelector(".search-load"));
const loadList = onceLoaded(async (address) => {
  const [{ resultList }, index] = await Promise.all([
    loadModule(new URL("results.js", import.meta.url)),
    loadJson(address),
  ]);
  return resultList(box, index, address);
});

/** `then` runs once the results for what is in the box are listed. */
function search(then) {
  toggle.checked = true;
  load(
    () => loadList(box.dataset.index),
    (list) => {
      list(input.value);
      if (toggle.checked) then?.();
    },
  );
}

function close() {
  toggle.checked = false;
}

function closeAndReturn() {
  close();
  (opener.offsetWidth ? opener : input).focus();
}

// "input" covers typing, pasting, dropping and each step of an IME's composition.
for (const event of ["input", "click"]) input.addEventListener(event, () => search());
opener.onclick = () => {
  toggle.checked = true;
  input.focus();
  search();
};
box.querySelector(".close-search").onclick = closeAndReturn;

input.form.onsubmit = (event) => {
  event.preventDefault();
  search(() => links()[0]?.click());
};

box.addEventListener("keydown", (event) => {
  // While composing, these keys belong to the IME. Safari tells so only by the key code.
  if (event.isComposing || event.keyCode === 229) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [input, ...links()];
  if (step) stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
  else if (event.key === "Escape") closeAndReturn();
  else return;
  event.preventDefault();
});

box.addEventListener("click", ({ target }) => target.closest("a") && close());
for (const event of ["pointerdown", "focusin"]) {
  document.addEventListener(event, ({ target }) => box.contains(target) || close());
}

function showMatches({ reveal }) {
  const found = new URLSearchParams(location.search).get("h");
  if (!found) return;
  loadModule(new URL("marks.js", import.meta.url)).then(
    ({ markPage, revealMatch }) => {
      const needles = markPage(found);
      if (reveal) revealMatch(needles);
    },
    console.warn, // the page is whole without its marks
  );
}

// After Back or a reload, the reader's own place counts, and not the match.
const [arrival] = performance.getEntriesByType("navigation");
// After loading, or the browser's own jump to the section would undo the scroll to the match.
addEventListener("load", () => showMatches({ reveal: arrival?.type === "navigate" }));

// A result with this page's own address and words loads nothing: the browser only jumps.
box.addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
  const link = target.closest("a");
  const isHere = link?.pathname === location.pathname && link.search === location.search;
  if (isHere && !(ctrlKey || metaKey || shiftKey)) setTimeout(showMatches, 0, { reveal: true });
});
