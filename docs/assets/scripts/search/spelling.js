// Turns each typed word that the book does not have into the book's word, where one is near.
import { inKatakana, isHiragana, isKatakana, isLatin, keyOf, stem } from "./match.js";

const LONGEST_COMPOUND = 40; // the ways to divide one multiply with its length

const isSpelt = (word) => isLatin(word) || isKatakana(word);

/** Whether the two differ by at most so many letters missing, added, changed or swapped. */
function isWithin(slips, a, b) {
  if (Math.abs(a.length - b.length) > slips) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at === a.length || at === b.length) return true;
  const after = (i, j) => isWithin(slips - 1, a.slice(at + i), b.slice(at + j));
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return slips > 0 && (after(1, 0) || after(0, 1) || (isSwap ? after(2, 2) : after(1, 1)));
}

/** Returns `respell(words)`, which gives the book's `words`, and `corrections`: [typed, read]. */
export function speller({ vocabulary, spellings, terms, find }, isGrammar) {
  const known = (word) => vocabulary.get(stem(word));
  const names = terms.flatMap((term) => term.names.map(keyOf)).join("\n");
  const isName = (...pair) => pair.every(Boolean) && names.includes(keyOf(pair));
  const candidates = [...spellings].filter(isSpelt);
  const inNames = candidates.filter((word) => known(word).inName);

  /** Of the words that fit, one that makes a term's name with a neighbour, or else the most used. */
  function likeliest(fits, [before, after] = []) {
    const merit = (word) =>
      (isName(before, word) || isName(word, after) ? 1e6 : 0) +
      (known(word).count + 1) * (known(word).inName ? 10 : 1);
    const rated = candidates.filter(fits).map((word) => [merit(word), word]);
    return rated.sort((a, b) => b[0] - a[0])[0]?.[1];
  }

  const completed = (start, neighbours) => likeliest((word) => word.startsWith(start), neighbours);

  // A word that the book lacks may be no slip, so a short one is changed only into part of a name.
  function corrected(typed, neighbours) {
    const size = typed.length + Number(isKatakana(typed));
    const isNear = (word) => {
      if (size < 4 || size + word.length < 9 || !isWithin(1, typed, word)) return false;
      const { inName, count } = known(word);
      if (word[0] === typed[0]) return inName || (size > 5 && count > 2);
      return inName && size > 4 && word.slice(1) !== typed; // "retrained" is not "pretrained"
    };
    const isFurther = (word) =>
      size > 8 && word[0] === typed[0] && known(word).inName && isWithin(2, typed, word);
    return likeliest(isNear, neighbours) ?? likeliest(isFurther, neighbours);
  }

  /** A compound as the book's words: "kvcachesize", or マルチヘッドセルフアテンション. */
  function divided(word) {
    const isPiece = (piece) =>
      isKatakana(piece) ? known(piece) : known(piece)?.inName && !isGrammar(piece);
    if (isPiece(word)) return [word];
    if (word.length > LONGEST_COMPOUND) return;
    for (let cut = word.length - 2; cut >= 2; cut--) {
      const pair = [word.slice(0, cut), word.slice(cut)];
      if (pair.every(known) && find(keyOf(pair)).length) return pair;
      const rest = isPiece(pair[0]) && divided(pair[1]);
      if (rest) return [pair[0], ...rest];
    }
  }

  /** Katakana has no spaces, so a word of the book may be joined to a slip or to any other word. */
  function peeled(word) {
    for (let size = word.length - 2; size >= 3; size--) {
      if (known(word.slice(0, size))) return [word.slice(0, size), word.slice(size)];
      if (known(word.slice(-size))) return [word.slice(0, -size), word.slice(-size)];
    }
  }

  /** Katakana that the IME has not converted yet: くえりってなに. */
  function converted(word, isAlone) {
    for (let size = word.length; size >= 3; size--) {
      const start = inKatakana(word.slice(0, size));
      if (known(start)) return [start, word.slice(size)].filter(Boolean);
    }
    return [(isAlone && word.length > 1 && !known(word) && completed(inKatakana(word))) || word];
  }

  /** "Q K^T" and "soft max" are each one word to the book, but "K V" is two. */
  function isOneWord(first, second = "") {
    const joined = second.length > 1 && known(first + second);
    if (!joined || isGrammar(first) || isGrammar(second) || isName(first, second)) return false;
    return joined.inName || first.length < 3;
  }

  // By its stem alone, "postion" would pass for a form of "post".
  const isSlipOfName = (typed) =>
    typed.length > 6 &&
    !spellings.has(typed) &&
    !known(typed).inName &&
    inNames.some((word) => word[0] === typed[0] && isWithin(1, typed, word));
  const isRight = (word) => known(word) && !isSlipOfName(word);

  return (typed) => {
    const [rest, words, corrections] = [[...typed], [], []];
    while (rest.length) {
      const word = rest.shift();
      if (isHiragana(word)) words.push(...converted(word, typed.length === 1));
      else if (isSpelt(word) && isOneWord(word, rest[0])) rest[0] = word + rest[0];
      else if (!isSpelt(word) || isGrammar(word) || isRight(word)) words.push(word);
      else mend(word, [words.at(-1), rest[0]]);
    }
    return { words, corrections };

    function mend(word, neighbours) {
      const pieces = divided(word);
      // The last word may be unfinished.
      const whole = !rest.length && !(pieces && isKatakana(word)) && completed(word, neighbours);
      if (whole) return words.push(whole);
      const [name, ...more] = word.split(/_|(?<=[a-z])(?=\d+$)/); // head_count, gpt4
      if (more.length) return rest.unshift(name, ...more);
      if (pieces) return words.push(...pieces);
      const right = corrected(word, neighbours);
      if (right) corrections.push([word, right]);
      const peels = !right && isKatakana(word) && peeled(word);
      return peels ? rest.unshift(...peels) : words.push(right ?? word);
    }
  };
}
