// What the reader had open on this page. It lasts over Back and reload; a new visit starts afresh.
const slot = (page = location) => `attnbook:${page.pathname}`;

/** A reader may have blocked storage, and then loses nothing but this. */
function stored(use) {
  try {
    return use(sessionStorage);
  } catch {}
}

const all = () => stored((storage) => JSON.parse(storage.getItem(slot()))) ?? {};
const keep = (values, page) =>
  stored((storage) => storage.setItem(slot(page), JSON.stringify(values)));

export const recall = (key) => all()[key];

/** `value` is anything that JSON can hold. */
export const remember = (key, value) => keep({ ...all(), [key]: value });

/** Gives this page in the other language, which `link` opens, `values` and what was typed here. */
export const passOn = (link, values) =>
  keep({ passed: { draft: recall("draft"), ...values } }, link);

// Once, however many copies of this module the page loads.
const [arrival] = performance.getEntriesByType("navigation");
if (arrival?.type === "navigate" && !document.documentElement.hasAttribute("data-visited")) {
  document.documentElement.toggleAttribute("data-visited");
  keep(recall("passed") ?? {});
}
