// Lists the sections that answer the query under the search box.
import { searchEngine } from "./engine.js";
import { spans } from "./match.js";

const LANGUAGE = document.documentElement.lang;
const EXCERPT = LANGUAGE === "ja" ? 70 : 140;
const AT_ONCE = 5;
const NOTES = {
  ja: {
    quoted: (words) => words.map((word) => `「${word}」`).join(""),
    corrected: (typed, read) => `${typed}を${read}に直して検索しました。`,
    dropped: (words) => `${words}は本書にないため、除いて検索しました。`,
    missing: (words) => `最初の結果に${words}は含まれません。`,
  },
  en: {
    quoted: (words) => words.map((word) => `“${word}”`).join(", "),
    corrected: (typed, read) => `Changed ${typed} to ${read}. `,
    dropped: (words) => `Left out ${words}, which the book does not have. `,
    missing: (words) => `The first result does not mention ${words}.`,
  },
}[LANGUAGE];

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), className && { className });
  made.append(...children);
  return made;
}

function marked(text, needles) {
  const parts = [];
  let done = 0;
  for (const [start, end] of spans(text, needles)) {
    parts.push(text.slice(done, start), element("mark", "", text.slice(start, end)));
    done = end;
  }
  return [...parts, text.slice(done)];
}

/** From the start of `line`, unless its first match would then be cut off. */
function excerpt(section, line, needles) {
  const text = section[line?.field ?? "text"];
  const match = (line && spans(line.text, needles)[0]?.[0]) ?? 0;
  const skipped = match > EXCERPT * 0.6 ? match - Math.round(EXCERPT / 3) : 0;
  const start = (line ? text.indexOf(line.text) : 0) + skipped;
  let part = text.slice(start, start + EXCERPT);
  if (skipped) part = `…${part.replace(/^[a-z]* /i, "")}`;
  return start + EXCERPT < text.length ? `${part.replace(/ [a-z]*$/i, "")}…` : part;
}

/** Says how the search differs from what was typed. */
function note({ corrections, dropped }, [first]) {
  const { quoted } = NOTES;
  // A lone kanji is only the stem of a word.
  const missing = first.missing.map(({ label }) => label).filter((label) => label.length > 1);
  return [
    ...corrections.map(([typed, read]) => NOTES.corrected(quoted([typed]), quoted([read]))),
    dropped.length ? NOTES.dropped(quoted(dropped)) : "",
    missing.length ? NOTES.missing(quoted(missing)) : "",
  ].join("");
}

/** Gives `list(typed)`. `address` is the index's, from which its links start. */
export async function resultList(box, index, address) {
  const { search, find } = await searchEngine(index);
  const list = box.querySelector("ol");
  const status = box.querySelector(".md-search-result__meta");
  const say = status.dataset;
  let listed;
  let later;

  /** What a section has of the query: all of it in a row, or else the nearest form of each part. */
  function matchesIn(section, { whole, parts }, ...fields) {
    const lineOf = (needle) =>
      find(needle).find((line) => line.section === section && fields.includes(line.field));
    const nearest = ({ forms }) => forms.find(([needle]) => lineOf(needle))?.[0] ?? [];
    const needles = parts.length > 1 && lineOf(whole) ? [whole] : parts.flatMap(nearest);
    return needles.map((needle) => ({ needle, line: lineOf(needle) }));
  }

  function result({ section, line }, query) {
    const { url, chapter, page, heading, subject } = section;
    const inTitles = matchesIn(section, query, "heading", "subject").map(({ needle }) => needle);
    const onPage = matchesIn(section, query, "heading", "text", "extra");
    const needles = onPage.map(({ needle }) => needle);
    const link = element(
      "a",
      "md-search-result__link",
      element("small", "", [chapter, page !== heading && page].filter(Boolean).join(" · ")),
      element("strong", "", ...marked(heading, inTitles)),
      element("span", "search-subject", ...marked(subject, inTitles)),
    );
    if (!subject || (line && needles.length > inTitles.length)) {
      link.append(...marked(excerpt(section, line, needles), needles));
    }
    link.href = new URL(url, address);
    // The words as this section has them, which may be another name for what was typed.
    const words = onPage.map(({ needle, line: { text } }) =>
      text.slice(...spans(text, [needle])[0]),
    );
    if (words.length && "highlight" in box.dataset) {
      link.search = new URLSearchParams({ h: words.join("|") });
    }
    return element("li", "md-search-result__item", link);
  }

  /** A screenful now and the rest by degrees, so that the next keystroke does not wait. */
  function show(found, query) {
    list.append(...found.slice(0, AT_ONCE).map((one) => result(one, query)));
    if (found.length > AT_ONCE) later = setTimeout(show, 30, found.slice(AT_ONCE), query);
  }

  return (typed) => {
    if (listed === typed) return; // a new list would lose the focused result
    listed = typed;
    const { query, found } = search(typed);
    clearTimeout(later);
    list.replaceChildren();
    show(found, query);
    const count = [say.none, say.one][found.length] ?? say.many.replace("#", found.length);
    status.textContent = query ? count : say.hint;
    const differs = found.length && note(query, found).trim();
    if (differs) status.append(element("p", "search-note", differs));
    box.querySelector(".search-help").hidden = !query || found.length > 0;
  };
}
