// Makes the explorer's sentence (see explorer/data.js) out of what the worker computed.

import { range } from "../explorer/dom.js";
import { dot, sum } from "../figures/arithmetic.js";

const LONGEST_KANJI_WORD = 4;
const KANJI = "々〆\\u3400-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3ffff}";
const KATAKANA = "ァ-ヺー-ヾｦ-ﾟ";
const RUN = new RegExp(
  `([${KANJI}]+)|[${KATAKANA}]+|(?:(?![${KANJI}${KATAKANA}ぁ-ゟ])[\\p{L}\\p{N}]\\p{M}*)+`,
  "gu",
);
const TURNS = 400;
const SETTLED = 1e-4; // a turn that moves the direction less than this is the last

/** The text as models learnt it, as attnbook.models.loading.words.composed. */
export const asLearnt = (typed) =>
  typed.replace(/[\uff61-\uff9f]+/g, (halfWidth) => halfWidth.normalize("NFKC")).normalize("NFC");

/** What the lab runs for the text that was typed. */
export const composed = (typed) => asLearnt(typed.trim());

/** Tokens join inside a run of one script, as in attnbook.models.loading.words.group. */
function wordsOf(text, tokens, causal) {
  const runs = [...text.matchAll(RUN)].filter(([, kanji]) => !(kanji?.length > LONGEST_KANJI_WORD));
  const inside = (place) =>
    runs.some((run) => run.index < place && place < run.index + run[0].length);
  const words = [];
  for (const [i, token] of tokens.entries()) {
    const before = tokens[i - 1];
    // A decoder's first token stands alone, or its spare weight would be read as its word's.
    const apart =
      !(before?.to > before?.from) || before.special || token.special || (causal && i < 2);
    const joins = !apart && (token.from < before.to || inside(token.from));
    const start = joins ? words.pop().start : i;
    const typed = joins ? text.slice(tokens[start].from, token.to).trim() : "";
    words.push({ text: typed || token.text, start, stop: i + 1 });
  }
  return words;
}

/** The direction in which these centred vectors vary most, by power iteration. */
function principal(vectors) {
  const size = vectors[0].length;
  const spread = new Float64Array(size * size);
  for (const vector of vectors) {
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++) spread[i * size + j] += vector[i] * vector[j];
    }
  }
  const direction = Float64Array.from(vectors[0], (_, i) => Math.sin(i + 1));
  const next = new Float64Array(size);
  for (let turn = 0, moved = 1; turn < TURNS && moved > SETTLED; turn++) {
    for (let i = 0; i < size; i++) {
      let total = 0;
      for (let j = 0; j < size; j++) total += spread[i * size + j] * direction[j];
      next[i] = total;
    }
    const length = Math.hypot(...next) || 1;
    moved = 0;
    for (let i = 0; i < size; i++) {
      moved += Math.abs(next[i] / length - direction[i]);
      direction[i] = next[i] / length;
    }
  }
  return direction;
}

/** As attnbook.maths.plane.principal_plane. */
function planeOf(values) {
  const centre = values[0].map((_, i) => sum(values.map((value) => value[i])) / values.length);
  let rest = values.map((value) => value.map((x, i) => x - centre[i]));
  const variance = () => sum(rest.map((vector) => dot(vector, vector)));
  const whole = variance();
  const [xs, ys] = range(2).map(() => {
    const direction = principal(rest);
    const along = rest.map((vector) => dot(vector, direction));
    rest = rest.map((vector, token) => vector.map((x, i) => x - along[token] * direction[i]));
    return along[0] > 0 ? along.map((x) => -x) : along;
  });
  return { points: xs.map((x, token) => [x, ys[token]]), kept: whole ? 1 - variance() / whole : 1 };
}

/** `values` are [layer, token, group, component], and neighbouring heads share a group. */
export function sentenceOf({ text, tokens, causal, layers, heads, groups, weights, tops, values }) {
  const side = { tokens, words: wordsOf(text, tokens, causal) };
  const size = values.length / (layers * groups * tokens.length);
  const planes = [];
  function plane(map) {
    const [layer, group] = [Math.floor(map / heads), Math.floor(((map % heads) * groups) / heads)];
    const at = (token) => ((layer * tokens.length + token) * groups + group) * size;
    planes[map] ??= planeOf(
      tokens.map((_, token) => [...values.subarray(at(token), at(token) + size)]),
    );
    return planes[map];
  }
  const pieces = tokens.map(({ piece }) => piece);
  return { text, pieces, layers, heads, causal, queries: side, keys: side, weights, tops, plane };
}
