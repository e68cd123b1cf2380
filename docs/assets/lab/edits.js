// Carries the reader's choices over to an edited sentence, so that only the edit shows.

import { range } from "../explorer/dom.js";
import { isTelling } from "../explorer/offers.js";
import { sum } from "../figures/arithmetic.js";

const PRONOUN =
  /[そこあ]れ(?!ぞれ|でも|から|で|とも)|彼女|彼(?![岸方])|\b(?:it|its|they|them|their|he|him|his|she|her)\b/gi;

/** The lab is about what a pronoun looks at. One that opens the sentence has least to look back on. */
export function pronounOf({ text, keys }) {
  const places = [...text.matchAll(PRONOUN)].map(({ index }) => index);
  const place = places.find((index) => index > 0) ?? places[0];
  const token = keys.tokens.findIndex(({ from, to }) => from <= place && place < to);
  return token < 0 ? undefined : token;
}

/** For each token of `before`, its place in `after` or undefined: a longest common subsequence. */
function matches(before, after) {
  const longest = range(before.length + 1).map(() => new Uint8Array(after.length + 1));
  for (const i of range(before.length).reverse()) {
    for (const j of range(after.length).reverse()) {
      const same = before[i].text === after[j].text;
      longest[i][j] = same
        ? longest[i + 1][j + 1] + 1
        : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  let j = 0;
  return before.map(({ text }, i) => {
    const skippable = () => after[j].text !== text && longest[i][j + 1] > longest[i + 1][j];
    while (j < after.length && skippable()) j++;
    return after[j]?.text === text ? j++ : undefined;
  });
}

/** A principal component has no sign, so the plane is turned over to match the last picture. */
function mirrorFor(before, after, places, { head, mirror }) {
  if (head === "mean") return mirror;
  const [layer, number] = head.split(".").map(Number);
  const [old, fresh] = [before, after].map(
    (s) => s.plane((layer - 1) * s.heads + number - 1).points,
  );
  const opposed = (axis) => sum(places.map((to, i) => old[i][axis] * (fresh[to]?.[axis] ?? 0))) < 0;
  return mirror ^ opposed(0) ^ (opposed(1) << 1);
}

export function carried(choices, before, after) {
  const [old, fresh] = [before.keys.tokens, after.keys.tokens];
  const places = matches(old, fresh);
  const shared = places.filter((to, i) => to !== undefined && isTelling(old[i])).length;
  const fewest = Math.min(...[old, fresh].map((tokens) => tokens.filter(isTelling).length));
  // Another sentence, and no edit: it opens on the model's own weights.
  if (!shared || shared < fewest / 2) {
    const { head, grouped, special, scale } = choices;
    return { head, grouped, special, scale, token: pronounOf(after) };
  }
  // A word that was itself replaced is followed by what stands in its place.
  const kept = range(choices.token).findLast((i) => places[i] !== undefined);
  return {
    ...choices,
    token: places[choices.token] ?? Math.min(places[kept] + 1, fresh.length - 2),
    key: places[choices.key],
    hidden: choices.hidden.flatMap((token) => places[token] ?? []),
    mirror: mirrorFor(before, after, places, choices),
  };
}
