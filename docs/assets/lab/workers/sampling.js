// Chooses the next token.

import { floats, softmax } from "./kernel.js";

/** The ids of the `count` highest scores, best first. Ties go to the lower id, as in argmax. */
export function likeliest(scores, count = 1) {
  const best = [];
  for (let id = 0, least = -Infinity; id < scores.length; id++) {
    if (scores[id] <= least) continue;
    best.push(id);
    best.sort((a, b) => scores[b] - scores[a]).splice(count);
    if (best.length === count) least = scores[best.at(-1)];
  }
  return best;
}

/** 32 bits that look random, and change wholly with each bit of `n`. */
function scrambled(n) {
  const once = Math.imul(n ^ (n >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** The least probability among the fewest tokens that together reach `topP`. */
function leastKept(probabilities, topP) {
  const hopeless = (1 - topP) / probabilities.length; // all such together cannot be needed
  const sorted = probabilities.filter((p) => p >= hopeless).sort();
  let total = 0;
  for (const probability of sorted.reverse()) {
    total += probability;
    if (total >= topP) return probability;
  }
  return 0;
}

/**
 * A race, which each token wins as often as its probability says. Its luck depends on the seed and
 * the place alone, so a small change to the model seldom changes the winner.
 */
export function choose(logits, { temperature, topP, seed }, place) {
  const scores = floats(logits.length);
  scores.set(logits);
  if (temperature > 0) {
    softmax(scores, Math.max(temperature, 1e-9));
    const least = topP < 1 ? leastKept(scores, topP) : 0;
    const dice = scrambled(scrambled(seed) + place);
    for (let id = 0; id < scores.length; id++) {
      const luck = (scrambled(dice ^ scrambled(id)) + 0.5) / 2 ** 32;
      scores[id] = scores[id] < least ? 0 : scores[id] / -Math.log(luck);
    }
  }
  return likeliest(scores)[0];
}
