// Keeps a control and what it changes on the screen together.

const GAP = 8; // px

/**
 * Scrolls no more than it must to show all from `first` to `last`. If that is too tall, it begins at
 * `first`, or as near to it as leaves `kept` on the screen.
 */
export function bringIntoView(first, last, kept) {
  const filling = first.closest(".filling");
  const header = filling ? 0 : document.querySelector(".md-header").offsetHeight;
  const overhang = (node) => node.getBoundingClientRect().bottom - innerHeight + GAP;
  let top = Math.min(first.getBoundingClientRect().top - header - GAP, Math.max(overhang(last), 0));
  if (last.contains(kept ?? null)) top = Math.max(top, overhang(kept));
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  (filling ?? window).scrollBy({ top, behavior: still ? "instant" : "smooth" });
}
