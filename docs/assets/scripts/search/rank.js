// Scores each section by BM25F, with more for teaching a term and for having the words together.
import { keyOf, wordsOf } from "./match.js";
import { isGrammar } from "./query.js";

/** What a word counts for in each field. In the text, it counts for less the longer that is. */
const FIELDS = { subject: 4, heading: 3, about: 2, text: 1, page: 1, definition: 0.8, extra: 0.2 };
const SATURATION = 2.5;
const BONUS = { teaching: 1.2, title: 0.55, heading: 0.3, sentence: 0.2, quotation: 0.25 };
const LISTED_FROM = 0.35;

const isTitle = ({ field }) => field === "heading" || field === "subject";
const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
const saturated = (count) => count / (count + SATURATION);

/**
 * Returns `rank(query)`, which gives the best first: each `section`, the `line` of its text that
 * has most of the query, and the parts that it is `missing`.
 */
export function ranker({ sections, find }) {
  const zeros = () => new Float64Array(sections.length);
  const usualSize = sum(sections, ({ size }) => size) / sections.length;
  const dilution = sections.map(({ size }) => 0.5 + 0.5 * Math.max(size / usualSize, 0.5));
  const headingSizes = sections.map(
    ({ heading }) => keyOf(wordsOf(heading).filter((word) => !isGrammar(word))).length - 1,
  );

  /** Where a part is found, and its `weight`: how much it says about what is wanted. */
  function evidenceOf(part) {
    const [counts, mentions, inHeading, lines] = [zeros(), zeros(), zeros(), new Map()];
    for (const [needle, worth] of part.forms) {
      for (const line of find(needle)) {
        if (part.inTitles && !isTitle(line)) continue;
        const { id } = line.section;
        counts[id] += (worth * FIELDS[line.field]) / (line.field === "text" ? dilution[id] : 1);
        if (line.field === "page") continue;
        mentions[id] += worth;
        if (line.field === "heading") inHeading[id] ||= worth * (needle.trim().length + 1);
        if (worth > (lines.get(line) ?? 0)) lines.set(line, worth);
      }
    }
    const spread =
      1 +
      Math.max(
        1,
        sum(mentions, (count) => Math.min(count, 1)),
      );
    const rarity = 1 + Math.log(1 + sections.length / spread);
    // A section repeats the words of its subject. A word like "purpose" is rare, but comes singly.
    const repeated = sum(mentions, (count) => Math.min(Math.max(count - 1, 0), 1)) / spread;
    const topicality = part.term ? 1.1 : Math.min(1, 0.65 + 0.7 * repeated);
    return { part, counts, inHeading, lines, weight: part.share * rarity * topicality };
  }

  /** For each section, the most weight that one line has, that one title has, and its best text. */
  function together(evidence) {
    const weights = new Map();
    for (const { lines, weight } of evidence) {
      for (const [line, worth] of lines)
        weights.set(line, (weights.get(line) ?? 0) + weight * worth);
    }
    const best = sections.map(() => ({ sentence: 0, title: 0, shown: 0 }));
    for (const [line, whole] of weights) {
      const of = best[line.section.id];
      const weight = line.field === "extra" ? whole / 2 : whole;
      of.sentence = Math.max(of.sentence, weight);
      if (isTitle(line)) of.title = Math.max(of.title, weight);
      if ((line.field === "text" || line.field === "extra") && weight > of.shown) {
        Object.assign(of, { line, shown: weight });
      }
    }
    return best;
  }

  /** The longer a query, the less is it chance that a section has it word for word. */
  function quotations({ whole, length }) {
    const worths = zeros();
    for (const line of find(whole)) {
      const isHeading = line.field === "heading" && line.key.trim() === whole.trim();
      const worth = isHeading ? 4 : Math.min(4, Math.max(length - 3, (length - 1) / 4));
      worths[line.section.id] = Math.max(worths[line.section.id], worth);
    }
    return worths;
  }

  return (query) => {
    const evidence = query.parts.map(evidenceOf);
    const hints = query.hints.map(evidenceOf);
    const total = sum(evidence, ({ weight }) => weight);
    const best = together(evidence);
    const quoted = quotations(query);

    function rate(section) {
      const { id } = section;
      const { sentence, title, line } = best[id];
      const teaches = ({ part }) => part.term?.taught === section;
      const taught = evidence.filter(teaches);
      if (!sentence && !taught.length) return [];
      const matched = ({ weight, counts }) => weight * saturated(counts[id]);
      const teaching = ({ part, weight }) => part.naming * weight * (weight / total) ** 0.3;
      const had = sum(
        evidence,
        (of) => of.weight * (teaches(of) ? 1 : Math.min(1, 2 * of.counts[id])),
      );
      const ofHeading = Math.min(1, sum(evidence, (of) => of.inHeading[id]) / headingSizes[id]);
      const own =
        sum(evidence, matched) +
        sum(hints, matched) +
        BONUS.teaching * Math.max(0, ...taught.map(teaching)) +
        (BONUS.title * title ** 2) / total +
        BONUS.heading * ofHeading * had +
        BONUS.sentence * sentence;
      const score =
        (own * (had / total) ** 0.3 + BONUS.quotation * quoted[id] * total) * section.boost;
      const missing = evidence
        .filter((of) => !of.counts[id] && !teaches(of))
        .map(({ part }) => part);
      return { section, line, missing, score, isKept: taught.length > 0 || !missing.length };
    }

    // Asked for a term alone, a reader wants where it is taught, and then its definition.
    const place = ({ section }) => [query.term?.entry, query.term?.taught].indexOf(section);
    const rated = sections.flatMap(rate).sort((a, b) => place(b) - place(a) || b.score - a.score);
    const listed = rated.filter(
      ({ score, isKept }) => isKept || score > LISTED_FROM * rated[0].score,
    );
    // Other words may lead elsewhere, but where the one term is taught stays among the first three.
    const [named, ...others] = query.parts.filter(({ isSure }) => isSure);
    const at = others.length
      ? -1
      : listed.findIndex(({ section }) => section === named?.term.taught);
    if (at > 2) listed.splice(2, 0, ...listed.splice(at, 1));
    return listed;
  };
}
