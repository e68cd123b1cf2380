// Which model writes, and how.

import { button, control, make } from "../explorer/dom.js";
import { setAll, setText } from "../scripts/update.js";

const SLIDERS = {
  temperature: { min: 0, max: 2, step: 0.1 },
  topP: { min: 0.05, max: 1, step: 0.05 },
  most: { min: 1, max: 200, step: 1 },
};

/** `onChange(name)` follows a setting that the reader has let go of. */
export function settingsOf(titles, words, onChange) {
  const select = (name, id, options) =>
    control(
      "select",
      { id, "aria-label": words.settings[name], autocomplete: "off" },
      () => {
        label();
        onChange(name);
      },
      ...Object.entries(options).map(([value, label]) => new Option(label, value)),
    );
  const model = select("model", "chat-model", titles);
  const mode = select("chat", "chat-mode", { chat: "", text: words.continues });
  const sliders = Object.entries(SLIDERS).map(([name, limits]) => {
    const input = control("input", { type: "range", name, ...limits }, () => onChange(name));
    input.addEventListener("input", label);
    const reading = make("span", { class: "ex-reading", "aria-hidden": true });
    const title = make("span", {}, words.settings[name]);
    const node = make("label", { class: "ex-field ex-slider" }, title, input, reading);
    return { name, input, reading, node };
  });
  const [temperature, topP] = sliders.map(({ input }) => input);
  const meaning = make("div", { class: "ex-note" });
  const more = make("div", { class: "chat-sliders", hidden: "" });
  more.append(...sliders.map(({ node }) => node), meaning);
  const unfold = button(
    () => setAll(unfold, { "aria-expanded": !more.toggleAttribute("hidden") }),
    { id: "chat-settings", "aria-expanded": false },
  );

  function label() {
    setText(mode[0], model.value === "pochi" ? words.translates : words.chats);
    for (const { input, reading } of sliders) setText(reading, input.value);
    topP.disabled = temperature.valueAsNumber === 0;
    setText(unfold, words.temperatureIs(temperature.value));
    setText(meaning, topP.disabled ? words.greedy : words.sampled);
  }

  const read = () => ({
    model: model.value,
    chat: mode.value === "chat",
    ...Object.fromEntries(sliders.map(({ name, input }) => [name, input.valueAsNumber])),
  });

  /** A slider takes the nearest value that it has. */
  function write(settings) {
    model.value = settings.model;
    mode.value = settings.chat ? "chat" : "text";
    for (const { name, input } of sliders) input.value = settings[name];
    label();
  }

  const row = make("div", { class: "chat-settings" }, model, mode, unfold);
  return { nodes: [row, more], read, write };
}
