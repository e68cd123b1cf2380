// Reads a query as a learner types it: the glossary's terms under any name, and other words.
import {
  isHiragana,
  isKanji,
  isKatakana,
  isLatin,
  keyOf,
  needleOf,
  stem,
  wordsOf,
} from "./match.js";
import { speller } from "./spelling.js";

// The words of grammar, and of asking. They tell only which heading is worded most like the query.
const GRAMMAR = new Set(
  `a about actually also am an and any are as at be been being between both but by can could did do
  does doesn don each either every for from get gets got had has have here how i if in into is isn
  it its just m me much my not of on or really s should so some such t than that the their them then
  there these they this to very was we were what whats when where which who why will with would you
  your define definition difference explain explained explanation mean meaning means need needed
  tell use used versus vs work works
  何 意味 違 方 方法 使 必要 理由 仕組 説明 解説 教 定義 役割 知 的 化 性 各`.split(/\s+/),
);
export const isGrammar = (word) => GRAMMAR.has(word) || isHiragana(word);

/** What another word counts for, where the one typed counts for 1. */
const WORTH = { synonym: 0.85, otherName: 0.6, relative: 0.6, kanji: 0.25 };
const LONGEST = 200;

const singular = (word) =>
  word
    .replace(/ies$/, "y")
    .replace(/s$/, "")
    .replace(/is(?=e|at)/, "iz");
const worth = (needles, each) => needles.map((needle) => [needle, each]);
const hint = (words, inTitles) => ({ forms: [[needleOf(words), 1]], share: 0.27, inTitles });

/**
 * Returns `read(typed)`, which gives null for no words, or else:
 *
 * - `parts`: each thing asked about, with its `label`, its `forms` as [needle, worth], and its
 *   `share` of a word's say. One that names a glossary `term` has how surely it does, as `naming`;
 * - `hints`: parts that only tell sections apart, such as the grammar and the words of a long name;
 * - `term`: the glossary's term, if the query asks about that alone;
 * - `whole`: the needle for all of it in a row, and its `length` in words;
 * - `corrections`: the [typed, read] of each slip, and `dropped`: the words that the book lacks.
 */
export function queryReader(corpus) {
  const { terms, synonyms, vocabulary, spellings, find } = corpus;
  const respell = speller(corpus, isGrammar);
  const stems = [...vocabulary.keys()].filter((word) => isLatin(word) || isKatakana(word));
  const nameOf = (term) => (words) => ({ term, words, needle: needleOf(words) });
  // The longest wins, and a term's own name over the same among another's aliases.
  const names = [
    ...terms.flatMap((term) => term.names.slice(0, 1).map(nameOf(term))),
    ...terms.flatMap((term) => term.names.map(nameOf(term))),
    ...synonyms
      .flat()
      .filter((words) => words.length > 1 || isHiragana(words[0]))
      .map(nameOf()),
  ].sort((a, b) => b.needle.trim().length - a.needle.trim().length);

  const alike = new Map();
  for (const needles of synonyms.map((group) => group.map(needleOf))) {
    for (const needle of needles) alike.set(needle, [...(alike.get(needle) ?? []), ...needles]);
  }
  const synonymsOf = (needle) => (alike.get(needle) ?? []).filter((other) => other !== needle);

  /** Words of the same family: "symmetric" and "symmetry", ヘッド and マルチヘッド, 高速 and 速い. */
  function relativesOf(word) {
    if (isKanji(word)) {
      return worth(word.length === 1 ? [word] : [...word].map((one) => keyOf([one])), WORTH.kanji);
    }
    const own = stem(word);
    if (own.includes("_")) return [[needleOf(word.split("_")), WORTH.relative]];
    const root = own.length > 6 ? own.slice(0, -2) : own;
    const isRelative = isKatakana(word)
      ? (other) => own.length > 2 && other.includes(own)
      : (other) =>
          own.length > 3 && (other.startsWith(root) || (other.length > 4 && own.startsWith(other)));
    const relatives = stems.filter((other) => isRelative(other) && other !== own).slice(0, 6);
    return worth(
      relatives.map((other) => ` ${other} `),
      WORTH.relative,
    );
  }

  /** A word, or a phrase that has synonyms. */
  function plainPart(words) {
    const needle = needleOf(words);
    const relatives = words.length === 1 ? relativesOf(words[0]) : [];
    const forms = [[needle, 1], ...worth(synonymsOf(needle), WORTH.synonym), ...relatives];
    const label = words.join(isLatin(words[0]) ? " " : "");
    return { label, words, forms, share: label.length === 1 ? 0.7 : 1 };
  }

  function namedPart({ term, words: name, needle }, words) {
    const part = plainPart(words);
    if (!term) return part;
    // "Reasoning" is a name, and "reason" only may be.
    const isOtherWord =
      isLatin(name[0]) && spellings.has(words[0]) && singular(words[0]) !== singular(name[0]);
    const isSure = words.length > 1 || !isOtherWord;
    const sureness = isSure ? 1 : 0.4;
    const others = [...term.needles, ...term.needles.flatMap(synonymsOf)];
    const apart = others.filter((other) => !other.includes(needle));
    const forms = [[needle, 1], ...worth(apart, WORTH.otherName * sureness)];
    // An alias may be only a neighbour of the term, as "tokenizer" is of "token".
    const naming = sureness * (needle === term.needles[0] ? 1 : 0.7);
    return { ...part, forms, share: 1, term, naming, isSure };
  }

  function wordPart(word) {
    if (isGrammar(word)) return { words: [word] };
    // A word that the book has only inside a name stands for that term.
    const own = needleOf([word]);
    const piece = isLatin(word) ? own : stem(word);
    const isStray = word.length > 3 && !find(own).length && !alike.has(own);
    const name = isStray && names.findLast(({ term, needle }) => term && needle.includes(piece));
    return name ? namedPart(name, [word]) : plainPart([word]);
  }

  /** A run of kanji as the words that the book has: 計算手順 is 計算 and 手順. */
  function segmented(run) {
    if (!isKanji(run) || run.length < 2 || GRAMMAR.has(run) || alike.has(run)) return [run];
    const isWord = (word) => vocabulary.has(word) || GRAMMAR.has(word);
    if (run.length === 2) return !find(run).length && [...run].every(isWord) ? [...run] : [run];
    if (find(run).length > 2) return [run];
    for (let size = run.length - 1; size >= 2; size--) {
      const [start, end] = [run.slice(0, size), run.slice(-size)];
      if (isWord(start)) return [start, ...segmented(run.slice(size))];
      if (isWord(end)) return [...segmented(run.slice(0, -size)), end];
    }
    return run.length === 3 && !find(run.slice(0, 2)).length
      ? [run]
      : [run.slice(0, 2), ...segmented(run.slice(2))];
  }

  /** Cuts out the longest name, and does the same on each side of it. */
  function partsOf(words) {
    const key = keyOf(words);
    const name = words.length && names.find(({ needle }) => key.includes(needle));
    if (!name) return words.flatMap(segmented).map(wordPart);
    const start = key.indexOf(name.needle) + Number(name.needle[0] === " ");
    const before = key.slice(1, start).split(" ");
    const [first, end] = [before.length - 1, before.length - 1 + name.words.length];
    // A Japanese name may begin or end inside a run.
    const [head, tail] = [
      before.at(-1),
      key.slice(start + name.needle.trim().length).split(" ")[0],
    ];
    const typed = name.words.map((word, at) => (isLatin(word) ? words[first + at] : word));
    return [
      ...partsOf([...words.slice(0, first), head].filter(Boolean)),
      namedPart(name, typed),
      ...partsOf([tail, ...words.slice(end)].filter(Boolean)),
    ];
  }

  function hintsOf({ words, forms }, next) {
    const hints = forms ? [] : [hint(words, true)];
    const pieces = words
      .flatMap((word) => (isKanji(word) ? word.match(/..?/g) : word))
      .filter((word) => !isGrammar(word));
    if (forms && pieces.length > 1) {
      hints.push(...pieces.map((word) => ({ ...plainPart([word]), share: 0.5 / pieces.length })));
    }
    // A word with the grammar beside it: 分ける is not 分かる, and "not see" is not "see".
    if (next && !forms !== !next.forms) {
      const [a, b] = [words.at(-1), next.words[0]];
      hints.push(hint([isHiragana(a) ? a.slice(-1) : a, isHiragana(b) ? b.slice(0, 2) : b]));
    }
    return hints;
  }

  // To share one kanji with the book's words is only a hint.
  const isInBook = ({ term, forms, label }) =>
    term ||
    forms.some(
      ([needle, each]) => (each > WORTH.kanji || label.length === 1) && find(needle).length,
    );

  return (typed) => {
    const { words, corrections } = respell(wordsOf(typed.slice(0, LONGEST)));
    if (!words.length) return null;
    let all = partsOf(words);
    if (!all.some(({ forms }) => forms)) all = all.map(({ words }) => plainPart(words));
    const asked = [
      ...new Map(all.filter(({ forms }) => forms).map((part) => [part.label, part])).values(),
    ];
    const parts = asked.filter(isInBook);
    const dropped = asked.filter((part) => !isInBook(part));
    return {
      parts,
      hints: [...all.flatMap((part, at) => hintsOf(part, all[at + 1])), ...dropped],
      term: parts.length === 1 && parts[0].isSure ? parts[0].term : undefined,
      whole: needleOf(words),
      length: words.length,
      corrections,
      dropped: dropped.map(({ label }) => label),
    };
  };
}
