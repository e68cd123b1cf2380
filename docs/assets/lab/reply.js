// Makes a reply (see chat-model.js) out of the tokens that a worker, or the recording, gives.
// Texts and labels are those of attnbook.models.loading.tokens.Tokens.

import { bytesOf, charactersOf } from "./spelling.js";

const MARKS = { "\n": "⏎", "\r": "⏎", "\t": "⇥" };
const WHITE = "\\p{White_Space}\\x1c-\\x1f"; // as Python's isspace
const [SPACE, INK] = [`[${WHITE}]`, `[^${WHITE}]`].map((set) => new RegExp(set, "gu"));
const ENDS = new RegExp(`^[${WHITE}]+|[${WHITE}]+$`, "gu");

const subscript = (count) => `${count}`.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[digit]);
const marked = (text) => text.replace(/[\n\r\t]/g, (mark) => MARKS[mark]);
const isBlank = (text) => text.search(INK) < 0;
const blanks = (text) => marked(text).replace(SPACE, "␣") || "␣";

/** The text and tokens of the prompt, followed by those that were written. */
function followed(prompt, written) {
  const spelt = written.map(({ piece, special }) => (special ? [] : bytesOf(piece)));
  const spans = []; // of each byte's character
  let { text } = prompt;
  for (const { text: character = "\ufffd", bytes } of charactersOf(spelt.flat())) {
    spans.push(...bytes.map(() => ({ from: text.length, to: text.length + character.length })));
    text += character;
  }
  let reach = prompt.text.length;
  const tokens = written.map(({ id, piece, special, probability }, i) => {
    const own = spans.splice(0, spelt[i].length);
    const from = own[0]?.from ?? reach;
    reach = own.at(-1)?.to ?? reach;
    return { id, piece, special, from, to: reach, typed: false, probability };
  });
  return { text, tokens: [...prompt.tokens, ...tokens] };
}

/** Each token with its share of the text. A character that several share is numbered: 犬₁, 犬₂. */
export function labelled({ text, tokens }) {
  const sharers = [];
  for (const { from, to } of tokens) {
    for (let at = from; at < to; at++) sharers[at] = (sharers[at] ?? 0) + 1;
  }
  const seen = [];
  return tokens.map((token, i) => {
    const { from, piece, special } = token;
    // It runs up to the next token, and so keeps what the tokenizer dropped.
    const to = token.to > from ? Math.max(token.to, tokens[i + 1]?.from ?? text.length) : from;
    for (let at = from; at < to; at++) seen[at] = (seen[at] ?? 0) + 1;
    const share = text
      .slice(from, to)
      .replace(INK, (character, at) =>
        sharers[from + at] > 1 ? character + subscript(seen[from + at]) : character,
      );
    const last = to > from && seen[to - 1] >= (sharers[to - 1] ?? 0);
    const spaced = last && text.slice(to - 1, to + 1).search(SPACE) >= 0;
    const label = isBlank(share) ? blanks(share) : marked(share.replace(ENDS, ""));
    return { ...token, text: special ? piece : label, spaced };
  });
}

/** A token that stands in no text. Bytes that are only part of a character are shown as numbers. */
function named({ piece, special, ...rest }) {
  const text = charactersOf(special ? [] : bytesOf(piece))
    .map(({ text, bytes }) => text ?? `\\x${bytes[0].toString(16)}`)
    .join("");
  return { ...rest, text: special ? piece : isBlank(text) ? blanks(text) : marked(text) };
}

/** `source` explains a token and gives the sentence, from a model or from the recording. */
export function replyOf({ model, request, prompt, written, ended }, source) {
  const whole = followed(prompt, written);
  const [{ text }, tokens, start] = [whole, labelled(whole), prompt.tokens.length];

  async function explain(index, also = []) {
    if (!(index >= start && tokens[index])) throw new RangeError(`token ${index} was not written`);
    const { rivals, layers, effects } = await source.explain(index, tokens, also);
    return { rivals: rivals.map(named), layers: layers.map(named), effects };
  }

  const sentence = () => source.sentence(text, tokens);
  const reply = { model, request, tokens, start, text, ended, explain, sentence };
  return { ...reply, written: text.slice(prompt.text.length) };
}
