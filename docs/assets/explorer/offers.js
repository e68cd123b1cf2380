// The heads that single out a word. Tests compare this with attnbook.explorer.habits.offers.
//
// A head's lead is its weight on the word, less what the other queries give to that word or at
// that distance, whichever is more. So a head that always looks one step back has none.

import { range } from "./dom.js";

const MOST_OFFERS = 5;
const LEAST_LEAD = 0.1;

const isWord = (unit) => !unit.special && /[\p{L}\p{N}]/u.test(unit.text);

/** A lone hiragana is a particle or an ending, and says little about a sentence. */
export const isTelling = (unit) =>
  isWord(unit) && !unit.unknown && !/^\p{sc=Hiragana}$/u.test(unit.text);

/** A map's totals over these queries: for each key, and for each distance from the query. */
function totals(cells, rows, { queries, keys }) {
  const byKey = new Float64Array(keys.length);
  const byDistance = new Float64Array(queries.length + keys.length);
  for (const row of rows) {
    for (let key = 0; key < keys.length; key++) {
      byKey[key] += cells[row * keys.length + key];
      byDistance[queries.length + key - row] += cells[row * keys.length + key];
    }
  }
  return { byKey, byDistance };
}

export function scout(grid) {
  const { queries, keys, causal, crossed } = grid;
  const maps = range(grid.mean);
  const plain = range(queries.length).filter((row) => !queries[row].special && (row || !causal));
  const given = maps.map((map) => totals(grid.mapAt(map), plain, grid));
  const unmasked = grid.mapAt(grid.mean).map((weight) => weight > 0);
  const seen = totals(unmasked, plain, grid);
  const targets = range(keys.length).filter((key) => isWord(keys[key]) && (key || !causal));

  /** For each other word, the head among these with the greatest lead. The best come first. */
  function leads(query, among) {
    const own = plain.includes(query) ? 1 : 0;
    const found = [];
    for (const key of targets) {
      if ((key === query && !crossed) || !unmasked[query * keys.length + key]) continue;
      const distance = queries.length + key - query;
      const atKey = Math.max(seen.byKey[key] - own, 1);
      const atDistance = Math.max(seen.byDistance[distance] - own, 1);
      let best = { lead: -Infinity };
      for (const map of among) {
        const weight = grid.weight(map, query, key);
        const toKey = (given[map].byKey[key] - own * weight) / atKey;
        const asFar = crossed ? 0 : (given[map].byDistance[distance] - own * weight) / atDistance;
        const lead = weight - Math.max(toKey, asFar);
        if (lead > best.lead) best = { query, key, map, weight, lead };
      }
      found.push(best);
    }
    return found.sort((a, b) => b.lead - a.lead);
  }

  return {
    offers: (query) =>
      leads(query, maps)
        .filter(({ lead }) => lead >= LEAST_LEAD)
        .slice(0, MOST_OFFERS),

    /** The query and the head that show most, where either has not been chosen. */
    opening({ query, map }) {
      const rows = query === undefined ? plain.filter((row) => isTelling(queries[row])) : [query];
      const among = maps.includes(map) ? [map] : maps;
      const found = rows.flatMap((row) => leads(row, among)[0] ?? []);
      const [best] = found.sort((a, b) => b.lead - a.lead);
      return { query: query ?? best?.query ?? plain[0] ?? 0, map: map ?? best?.map ?? 0 };
    },
  };
}
