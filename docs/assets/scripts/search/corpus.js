// The book as one long key, a line to each sentence, heading or name, and the words that it uses.
import { isLatin, keyOf, needleOf, placesOf, stem, wordsOf } from "./match.js";

const SENTENCE_END = /\n|(?<=[。？！])(?![」）])|(?<=[a-z)”]{2}[.?!]) (?=[A-Z“])/;
const SLICE = 20;
const REMEMBERED = 2000;

const worded = (texts) => texts.map(wordsOf).filter((words) => words.length);

/** Code writes "layer norm" as LayerNorm. */
const withJoined = (words) =>
  words.length === 2 && words.every((word) => isLatin(word) && word.length > 1)
    ? [words, [words.join("")]]
    : [words];

/** `index` is search.json. It is read a slice at a time, so that typing goes on meanwhile. */
export async function readCorpus(index) {
  const sections = index.sections.map((section, id) => ({ ...section, id, size: 0, terms: [] }));
  const sectionAt = new Map(sections.map((section) => [section.url, section]));
  const terms = index.terms.map(({ names, entry, taught }) => ({
    names: worded(names).flatMap(withJoined),
    entry: sectionAt.get(entry),
    taught: sectionAt.get(taught),
  }));
  for (const term of terms) {
    term.needles = [...new Set(term.names.map(needleOf))];
    term.taught?.terms.push(term);
    if (!term.entry) continue;
    // An entry's first line only names the term in the other language, and its chapter.
    term.entry.text = term.entry.text.replace(/.*\n/, "");
    term.entry.boost *= 0.8;
  }

  const synonyms = index.synonyms.map(worded);
  const lines = [];
  const keys = [];
  const counts = new Map();
  let length = 0;
  function add(section, field, text) {
    const words = wordsOf(text);
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
    const key = keyOf(words);
    keys.push(key);
    lines.push({ section, field, text, key, start: length });
    length += key.length + 1;
    if (field === "text") section.size += key.length;
  }
  for (const section of sections) {
    const fields = {
      heading: [section.heading],
      subject: [section.subject],
      page: [section.chapter, section.page, section.url.split("#")[0]],
      about: [...section.about, section.url.split("#")[1]],
      definition: section.terms.flatMap(({ entry }) => (entry ? [entry.heading, entry.text] : [])),
      text: section.text.split(SENTENCE_END),
      extra: section.extra.split("\n"),
    };
    for (const [field, texts] of Object.entries(fields)) {
      for (const text of texts) if (text) add(section, field, text);
    }
    if (section.id % SLICE === 0) await new Promise((resume) => setTimeout(resume));
  }
  const book = keys.join("\n");

  /** By stem: how often it is used, and whether a term's name has it. */
  const vocabulary = new Map();
  function note(word, count) {
    if (!vocabulary.has(stem(word))) vocabulary.set(stem(word), { count: 0 });
    vocabulary.get(stem(word)).count += count;
    return vocabulary.get(stem(word));
  }
  for (const [word, count] of counts) note(word, count);
  const inNames = terms.flatMap(({ names }) => names.flat());
  for (const word of inNames) note(word, 0).inName = true;
  for (const word of synonyms.flat(2)) note(word, 0);

  function lineAt(place) {
    let [low, high] = [0, lines.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (lines[middle].start > place) high = middle;
      else low = middle;
    }
    return lines[low];
  }

  // Each keystroke asks again for all but the last word.
  const found = new Map();
  /** The line of each place where `needle` is. */
  function find(needle) {
    if (found.size > REMEMBERED) found.clear();
    if (!found.has(needle)) found.set(needle, placesOf(needle, book).map(lineAt));
    return found.get(needle);
  }

  const spellings = [...counts.keys(), ...inNames];
  return { sections, terms, synonyms, vocabulary, spellings: new Set(spellings), find };
}
