// The sentence and the view as an address's fragment, which a browser sends to no server.

import { START } from "../explorer/viewer.js";

const flag = (text) => text === "true";
const READERS = {
  head: String,
  token: Number,
  grouped: flag,
  temperature: Number,
  hidden: (text) => [...new Set(text.split("-").filter(Boolean).map(Number))],
  mirror: (text) => Number(text) & 3,
  special: flag,
  scale: Number,
  key: Number,
};

export function fragmentOf(text, choices) {
  const written = (value) => [value].flat().join("-");
  const changed = Object.keys(READERS).filter(
    (key) => key in choices && written(choices[key]) !== written(START[key]),
  );
  const fields = changed.map((key) => `&${key}=${written(choices[key])}`);
  return `#${new URLSearchParams({ text })}${fields.join("")}`;
}

/** { text, choices }, or null for a fragment such as a heading's. The viewer checks the choices. */
export function readFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("text")) return null;
  const given = Object.entries(READERS).filter(([key]) => fields.has(key));
  const choices = Object.fromEntries(given.map(([key, read]) => [key, read(fields.get(key))]));
  return { text: fields.get("text"), choices };
}
