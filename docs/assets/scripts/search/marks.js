// Highlights the words that a search found, on the page that its result led to.
import { needleOf, spans, wordsOf } from "./match.js";

const UNMARKED = "svg, math, script, style, select, textarea, [hidden], mark.found";
const BLOCK = "p, li, tr, dd, summary, figcaption, pre";
const article = document.querySelector("article");

/** `found` is phrases with "|" between them. */
export function markPage(found) {
  const phrases = found.split("|").map(wordsOf);
  const needles = phrases.filter((words) => words.length).map(needleOf);
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes.filter((node) => !node.parentElement.closest(UNMARKED))) {
    // From the end, as each mark cuts the node short.
    for (const [start, end] of spans(node.data, needles).reverse()) {
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      range.surroundContents(Object.assign(document.createElement("mark"), { className: "found" }));
    }
  }
  return needles;
}

/** The section's passage with most of the words may be in a folded answer, or far down. */
export function revealMatch(needles) {
  const all = [...article.querySelectorAll("h1, h2, h3, mark.found")];
  const rest = all.slice(all.findIndex(({ id }) => `#${id}` === location.hash) + 1);
  const end = rest.findIndex((element) => !element.matches("mark"));
  const marks = end < 0 ? rest : rest.slice(0, end);
  const counts = marks.map((mark) => {
    const { textContent } = mark.closest(BLOCK) ?? mark;
    return needles.filter((needle) => spans(textContent, [needle]).length).length;
  });
  const best = marks[counts.indexOf(Math.max(...counts))];
  if (!best) return;
  for (const fold of article.querySelectorAll("details")) fold.open ||= fold.contains(best);
  if (best.getBoundingClientRect().bottom > innerHeight) best.scrollIntoView({ block: "center" });
}
