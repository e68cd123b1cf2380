// Text and queries are compared as keys: their words' stems, with a space on each side of each.
// Japanese has no spaces, so there a word is a run of one script, and a match may be part of a run.

const WORD =
  /[a-z](?:_?[a-z\d]|\^t|⊤)*|\d+(?:[.,]\d+)*|[ァ-ヺ][ァ-ヺー]*|[ぁ-ゖ][ぁ-ゖー]*|[々一-鿿]+|[√∞\p{L}\p{Emoji_Presentation}]/gu;
const SYMBOLS = { "√": "sqrt", "∞": "infinity" };

export const isLatin = (word) => /^[a-z]/.test(word);
export const isKatakana = (word) => /^[ァ-ヺ]/.test(word);
export const isHiragana = (word) => /^[ぁ-ゖ]/.test(word);
export const isKanji = (word) => /^[々一-鿿]/.test(word);

export const inKatakana = (word) =>
  word.replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));

/** Text without the differences of width and case. */
const fold = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[へべぺ](?<=[ァ-ヺ].)(?=[ァ-ヺ])/g, inKatakana); // they look the same in both scripts
export const wordsOf = (text) => fold(text).match(WORD) ?? [];

// Applied in turn, as in Porter's stemmer. "-er" stays: an encoder is not an encoding.
const ENDINGS = [
  [/(?<=^.)_|\^/g, ""], // d_k is printed dk, and K^T is printed K⊤
  [/⊤/, "t"],
  [/(?<=[a-z]{3})is(?=e[dsr]?$|ing$|ation)/, "iz"],
  [/(?<=[a-z]{3})our/, "or"],
  [/(?<=tr)ices$/, "ix"],
  [/(?<=..)ie[sd]$/, "y"],
  [/(?<=[a-z]{2}[^sui])(?<!bia)s$/, ""],
  [/bly$/, "ble"],
  [/(?<=[a-z]{4})(?:ly|ness)$|(?<=ion)al$/, ""],
  [/(?<=[a-z]{3})ication$/, "y"],
  [/(?<=[a-z]{4})at(?:ion|e|ed|ing)$|(?<=[a-z]{3}[st])ion$|(?<=[a-z]{5})ity$/, ""],
  [/(?<=[aeiouy].*)(?<=...)(?:ing|(?<!e)ed)$/, ""],
  [/(?<=..)([^aeiouls\d])\1$|(?<=...)e$/, "$1"],
  // A final long vowel is a matter of house style, as is ヴ.
  [/(?<=...)ー$/, ""],
  [/ヴァ/, "バ"],
];
const stems = new Map(Object.entries(SYMBOLS));

export function stem(word) {
  if (isKanji(word) || isHiragana(word)) return word;
  if (!stems.has(word)) {
    stems.set(
      word,
      ENDINGS.reduce((rest, [ending, by]) => rest.replace(ending, by), word),
    );
  }
  return stems.get(word);
}

export const keyOf = (words) => ` ${words.map(stem).join(" ")} `;

/** What to look for in a key. 内積 is in 内積注意, but "rope" is not in "properties". */
export function needleOf(words) {
  const key = keyOf(words);
  if (key.length === 3) return key;
  const isOpen = (word) => isKanji(word) || isHiragana(word);
  return key.slice(isOpen(words[0]) ? 1 : 0, isOpen(words.at(-1)) ? -1 : undefined);
}

export function placesOf(needle, key) {
  const places = [];
  // indexOf hunts for the first character, and a space is the slowest to hunt for.
  const rest = needle.trimStart();
  const lead = needle.length - rest.length;
  for (let at = key.indexOf(rest); at >= 0; at = key.indexOf(rest, at + 1)) {
    if (!lead || key[at - 1] === " ") places.push(at - lead);
  }
  return places;
}

/** Where the needles are in `text` as it is written: [start, end] pairs, in order and apart. */
export function spans(text, needles) {
  let folded = fold(text);
  let written = (at) => at;
  // Nearly always each letter folds to one, and the slow way is not needed.
  if (folded.length !== text.length || /[\p{M}ﾞﾟ]/u.test(text)) {
    const origin = [];
    folded = "";
    for (const { index, 0: letter } of text.matchAll(/.[\p{M}ﾞﾟ]*/gsu)) {
      folded += fold(letter);
      while (origin.length < folded.length) origin.push(index);
    }
    written = (at) => origin[at] ?? text.length;
  }
  // For each character of the key, its place in the text. A space stands for the end of a word.
  const places = [0];
  let key = " ";
  for (const { index, 0: word } of folded.matchAll(WORD)) {
    key += `${stem(word)} `;
    for (let at = index; places.length < key.length - 1; at++) places.push(at);
    places.push(index + word.length);
  }
  const found = needles.flatMap((needle) =>
    placesOf(needle, key).map((at) => {
      const start = at + Number(needle[0] === " ");
      return [written(places[start]), written(places[start + needle.trim().length])];
    }),
  );
  const apart = [];
  for (const [start, end] of found.sort((a, b) => a[0] - b[0])) {
    const last = apart.at(-1);
    if (last && /^[ -]?$/.test(text.slice(last[1], start))) last[1] = Math.max(last[1], end);
    else apart.push([start, end]);
  }
  return apart;
}
