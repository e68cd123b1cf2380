// Keeps the reader's place, and their open answers, over Back, reload and the language switch.
//
// A place is a block, counted from the last heading or figure before it, whose ids both languages
// share: { id, index, count }. The point `depth` of the way down that block is `top` pixels down
// the screen.
import { passOn, recall, remember } from "./memory.js";

const BLOCK = "h1, h2, h3, h4, p, li, dt, dd, summary, figure, .formula, .table, pre";
const article = document.querySelector("article");
const otherLanguage = document.querySelector(".other-language");
const outsideFigures = (element) => !element.parentElement.closest("figure");
const folds = [...article.querySelectorAll("details")].filter(outsideFigures);
const blocks = [...article.querySelectorAll(BLOCK)].filter(
  (block) => outsideFigures(block) && (block.matches("figure") || !block.querySelector(BLOCK)),
);
const isAnchor = (block) => block.matches("h1[id], h2[id], h3[id], h4[id], figure[id]");
const isShown = (block) =>
  block.offsetHeight && !block.closest("details:not([open]) > :not(summary)");

/** The heading or figure with this id, and the blocks up to the next. */
function runFrom(id) {
  const start = blocks.findIndex((block) => block.id === id);
  const rest = start < 0 ? [] : blocks.slice(start);
  const end = rest.findIndex((block, index) => index > 0 && isAnchor(block));
  return end < 0 ? rest : rest.slice(0, end);
}

/** The block that a link led to while it is in view, or else the first to begin on the screen. */
function blockBeingRead() {
  const begins = (block, share) => {
    const { top } = block.getBoundingClientRect();
    return top > -1 && top < innerHeight * share;
  };
  const shown = blocks.filter(isShown);
  const target = shown.find((block) => `#${block.id}` === location.hash);
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  if (target && begins(target, atEnd ? 1 : 0.3)) return target;
  return (
    shown.find((block) => begins(block, 0.4)) ??
    shown.findLast((block) => block.getBoundingClientRect().top < 0)
  );
}

function currentPlace() {
  const block = scrollY > 0 && blockBeingRead();
  const anchor = block && blocks.slice(0, blocks.indexOf(block) + 1).findLast(isAnchor);
  if (!anchor) return null;
  const run = runFrom(anchor.id);
  const { top, height } = block.getBoundingClientRect();
  const depth = Math.max(0, -top / height);
  const index = run.indexOf(block);
  return { id: anchor.id, index, count: run.length, depth, top: Math.max(0, top) };
}

function goTo({ id, index, count, depth, top }) {
  // The other language may say the same in more paragraphs, or fewer.
  const run = runFrom(id);
  const same = index && Math.round((index * (run.length - 1)) / (count - 1));
  const box = run
    .slice(0, same + 1)
    .findLast(isShown)
    ?.getBoundingClientRect();
  if (box) scrollBy(0, box.top + depth * box.height - top);
}

function isAtTarget() {
  const target = document.querySelector(":target");
  const margin = target && Number.parseFloat(getComputedStyle(target).scrollMarginTop);
  return target && Math.abs(target.getBoundingClientRect().top - margin) < 2;
}

/** Fonts and reopened widgets arrive late, so the place is held until the reader moves. */
function hold(place) {
  const held = new AbortController();
  const { signal } = held;
  let last;
  const again = () => {
    if (signal.aborted) return;
    goTo(place);
    last = { y: scrollY, height: article.offsetHeight };
  };
  const release = () => held.abort();
  new ResizeObserver(again).observe(article);
  for (const input of ["wheel", "pointerdown", "keydown", "hashchange"]) {
    addEventListener(input, release, { signal, passive: true });
  }
  // Any other scroll is the reader's, unless it is the browser's late jump to the section.
  const scrolled = () => {
    if (scrollY === last.y || article.offsetHeight !== last.height) return;
    isAtTarget() ? again() : release();
  };
  const watch = () =>
    setTimeout(() => {
      again();
      addEventListener("scroll", scrolled, { signal });
    });
  if (document.readyState === "complete") watch();
  else addEventListener("load", watch);
}

const state = (hash) => ({ hash, place: currentPlace(), open: folds.map((fold) => fold.open) });

const wasOpen = recall("reading")?.open;
if (wasOpen?.length === folds.length) {
  for (const [index, fold] of folds.entries()) fold.open = wasOpen[index];
}

function comeBack() {
  const { place, hash } = recall("reading") ?? {};
  if (place && hash === location.hash) hold(place);
}
comeBack();
// Safari, bringing back a page that it has kept, scrolls to whatever had the focus.
addEventListener("pageshow", ({ persisted }) => persisted && comeBack());

// As the reader goes: a phone discards tabs unannounced, and Safari leaves a page scrolled to 0.
const save = () => remember("reading", state(location.hash));
let saving;
addEventListener("scroll", () => {
  clearTimeout(saving);
  saving = setTimeout(save, 100);
});
article.addEventListener("toggle", save, { capture: true });
addEventListener("pagehide", () => scrollY > 0 && save());

// The address names the heading or figure, which is as near as a new tab can get.
function aimSwitch() {
  const isState = location.hash.includes("="); // the lab's sentence and view
  otherLanguage.hash = isState ? location.hash : (currentPlace()?.id ?? "");
}
for (const event of ["pointerenter", "focus"]) otherLanguage.addEventListener(event, aimSwitch);
otherLanguage.addEventListener("click", () => {
  aimSwitch();
  passOn(otherLanguage, { reading: state(otherLanguage.hash), practice: recall("practice") });
});
