// A byte-level BPE tokenizer, with the settings that attnbook/explorer/lab/chat.py reads out of the
// model's own. A span is { from, to }, in the text as it was given.

import { LETTERS } from "../spelling.js";

const LETTER = /.\p{M}*/gsu; // with its accents
const encoder = new TextEncoder();

/** What `pattern` matches, and what lies between, each as [start, end]. */
function split(text, pattern) {
  const ends = [...text.matchAll(pattern)].flatMap((m) => [m.index, m.index + m[0].length]);
  const edges = [...new Set([0, ...ends, text.length])];
  return edges.slice(1).map((end, i) => [edges[i], end]);
}

/** Returns tokenize(text), which gives each token's id and span. */
export function bpe({ pieces, markers, nfkc, unchanged, replacements, word }, merges) {
  const ids = new Map(pieces.map((piece, id) => [piece, id]));
  const ranks = new Map();
  const pair = (left, right) => left * pieces.length + right;
  for (let at = 0; at < merges.length; at += 2) ranks.set(pair(merges[at], merges[at + 1]), at);
  const escaped = markers.map((marker) => marker.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const [markerPattern, wordPattern] = [escaped.join("|"), word].map((p) => new RegExp(p, "gu"));
  const normalisable = new RegExp(`[^${unchanged}]+`, "gu");
  const normal = (text) =>
    nfkc ? text.replace(normalisable, (run) => run.normalize("NFKC")) : text;

  /** The text as the model learnt it, and the span behind each of its UTF-16 units. */
  function normalised(typed, start) {
    const letters = [];
    for (const letter of typed.match(LETTER)) {
      const last = letters.at(-1) ?? "";
      const joins = normal(last + letter) !== normal(last) + normal(letter);
      letters.push(joins ? letters.pop() + letter : letter);
    }
    const spans = [];
    let [text, from] = ["", start];
    for (const part of letters.flatMap((one) => (normal(one) === one ? [...one] : one))) {
      text += normal(part);
      const [first] = part; // as in Python, what is composed has only its first character's span
      while (spans.length < text.length) spans.push({ from, to: from + first.length });
      from += part.length;
    }
    for (const [pattern, by] of replacements) text = text.replace(new RegExp(pattern, "gu"), by);
    return { text, spans };
  }

  /** A token for each byte, and then the pair that was learnt first is merged, until none is left. */
  function merged(text, spans) {
    const tokens = [...text.matchAll(/./gsu)]
      .flatMap(({ 0: character, index }) =>
        [...encoder.encode(character)].map((b) => ({ id: ids.get(LETTERS[b]), ...spans[index] })),
      )
      .filter(({ id }) => id !== undefined);
    const rankAt = (i) => ranks.get(pair(tokens[i].id, tokens[i + 1]?.id)) ?? merges.length;
    const ranked = tokens.map((_, i) => rankAt(i));
    for (;;) {
      let best = 0;
      for (let i = 1; i < ranked.length; i++) if (ranked[i] < ranked[best]) best = i;
      if (!(ranked[best] < merges.length)) return tokens;
      const [left, right] = [tokens[best], ...tokens.splice(best + 1, 1)];
      tokens[best] = {
        id: ids.get(pieces[left.id] + pieces[right.id]),
        from: left.from,
        to: right.to,
      };
      ranked.splice(best, 2, rankAt(best));
      if (best) ranked[best - 1] = rankAt(best - 1);
    }
  }

  return (whole) =>
    split(whole, markerPattern).flatMap(([from, to]) => {
      const typed = whole.slice(from, to);
      if (markers.includes(typed)) return { id: ids.get(typed), from, to };
      const { text, spans } = normalised(typed, from);
      return split(text, wordPattern).flatMap((own) =>
        merged(text.slice(...own), spans.slice(...own)),
      );
    });
}
