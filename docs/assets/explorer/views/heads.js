// The ways to a head that stay near the sentence: a list of all, and those offered for the query.

import { setAll } from "../../scripts/update.js";
import { button, control, digits, make, range, watcher } from "../dom.js";

export function headsView({ sentence, words, change, named, offering }) {
  const jump = (head, ...label) => button(() => change({ head }), { value: head }, ...label);
  const list = control("select", { name: "heads" }, ({ value }) => change({ head: value }));
  const title = make("span", { class: "ex-note" }, words.offers);
  const offered = make("div", {
    class: "ex-jumps ex-offers",
    role: "group",
    "aria-label": words.offers,
  });
  const known = make(
    "div",
    { class: "ex-jumps ex-named", role: "group", "aria-label": words.named },
    ...named.map(({ head, label }) => jump(head, make("b", {}, head), " ", label)),
  );
  const node = make(
    "div",
    { class: "ex-choose" },
    make("label", { class: "ex-list" }, make("span", { class: "ex-title" }, words.headList), list),
    ...(offering ? [title, offered] : []),
    ...(named.length ? [known] : []),
  );
  node.hidden = sentence.layers * sentence.heads === 1;
  const [asked, scrolled] = [watcher(), watcher()];

  function offer(grid, query) {
    const buttons = grid.offers(query).map(({ map, key, weight }) => {
      const [head, word] = [grid.nameOf(map), make("bdi", {}, grid.keys[key].text)];
      const share = make("span", { class: "ex-share" }, digits(weight));
      return jump(head, make("b", {}, head), " → ", word, " ", share);
    });
    offered.replaceChildren(...(buttons.length ? buttons : [make("span", {}, words.noOffers)]));
  }

  function update({ grid, map, query, head }) {
    if (!list.length) {
      const names = range(grid.mean).map(grid.nameOf);
      list.append(...names.map((name) => new Option(name)), new Option(words.mean, "mean"));
    }
    if (list.selectedIndex !== map) list.selectedIndex = map;
    if (offering && asked(grid, query)) offer(grid, query);
    for (const one of node.querySelectorAll("button")) {
      setAll(one, { "aria-pressed": one.value === head });
    }
  }

  function scroll({ grid, query }) {
    if (scrolled(grid, query)) offered.scrollTo(0, 0);
  }
  return { node, update, scroll };
}
