// An experiment, and what is picked in it, as an address's fragment. Readers keep these links, so
// tests/browser/chat_links/ has a sample of each version.

import { START } from "./experiment.js";

const VERSION = "1";

const list = (read) => (text) => text.split("-").filter(Boolean).map(read);
const set = (read) => (text) => [...new Set(list(read)(text))];
const READERS = {
  model: String,
  prompt: String,
  chat: (text) => text === "true",
  most: Number,
  temperature: Number,
  topP: Number,
  seed: Number,
  forced: list(Number),
  hide: set(Number),
  off: set(String),
  controlHide: set(Number),
  controlOff: set(String),
  pick: list(Number), // the reply, then the token's place
  head: String, // open in the explorer
};

export function fragmentOf(view) {
  const written = (value) => [value].flat().join("-");
  const fields = Object.keys(READERS)
    .filter((key) => written(view[key]) !== written(START[key]))
    .map((key) => [key, written(view[key])]);
  return `#${new URLSearchParams([["v", VERSION], ...fields])}`;
}

/** Null for a fragment such as a heading's. The settings and the model check the values. */
export function readFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("v")) return null;
  if (fields.get("v") !== VERSION) return { unreadable: true };
  const given = Object.entries(READERS).filter(([key]) => fields.has(key));
  return Object.fromEntries(given.map(([key, read]) => [key, read(fields.get(key))]));
}
