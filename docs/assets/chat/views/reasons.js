// Why the picked token was written: its rivals, the guess after each layer, and the heads' effects.

import { button, control, legible, make, radio, range, watcher } from "../../explorer/dom.js";
import { fixed } from "../../figures/arithmetic.js";
import { setAll, setText } from "../../scripts/update.js";
import { headNames } from "../experiment.js";
import { chance, titleOf } from "./replies.js";

const EACH_WAY = 3; // heads for, and heads against

function bar(from, to) {
  const fill = make("span", { class: "ex-bar" });
  fill.style.clipPath = `inset(0 ${100 - 100 * Math.max(from, to)}% 0 ${100 * Math.min(from, to)}% round 2px)`;
  return make("span", { class: "ex-track" }, fill);
}

/** " dog" and "dog" are two tokens, so the space is shown where nothing else tells them apart. */
function labelOf({ text }, all) {
  const twin = all.some((other) => other.text !== text && other.text.trim() === text.trim());
  return legible(twin ? text.replace(/^ /, "␣") : text.trim() || text);
}

const number = (text) => make("span", { class: "chat-number" }, text);
const row = (...cells) => make("div", { class: "chat-row" }, ...cells);

const caption = (text) => make("span", { class: "chat-caption" }, text);

export function reasonsView(words, on) {
  const [title, whose] = [make("b"), make("span", { class: "ex-note" })];
  const hide = button(() => on.hide(shown.place), { id: "chat-hide" }, words.hideThis);
  const parts = {};
  const tabs = make("div", { class: "chat-tabs", role: "radiogroup", "aria-label": words.show });
  const panes = ["rivals", "layers", "heads"].map((name) => {
    const input = radio("reason", name, () => openTab(name));
    tabs.append(make("label", {}, input, make("span", {}, words.panes[name])));
    parts[name] = {
      input,
      rows: make("div", { class: "chat-rows" }),
      note: make("div", { class: "ex-note" }),
    };
    const about = {
      class: `chat-pane chat-${name}`,
      role: "group",
      "aria-label": words.panes[name],
    };
    const heading = make("div", { class: "ex-title", "aria-hidden": true }, words.panes[name]);
    return make("div", about, heading, parts[name].note, parts[name].rows);
  });
  const others = control("select", { id: "chat-off", "aria-label": words.otherHead }, () => {
    const { value } = others;
    others.selectedIndex = 0;
    if (value) on.off(value);
  });
  panes[2].append(others);
  setAll(parts.layers.rows, { tabindex: 0, role: "group", "aria-label": words.panes.layers });
  const node = make(
    "div",
    { class: "chat-reasons", hidden: "" },
    make("div", { class: "chat-heading" }, make("div", {}, title, whose), hide),
    tabs,
    make("div", { class: "chat-panes" }, ...panes),
  );
  const silent = make("optgroup", { label: words.isOff });
  const [explained, reranked, relisted, switched] = range(4).map(watcher);
  let shown;
  let listed = [];

  function openTab(name) {
    parts[name].input.checked = true;
    setAll(node, { "data-tab": name });
    if (name === "layers") showLastLayer();
  }

  function showLastLayer() {
    parts.layers.rows.scrollTop = parts.layers.rows.scrollHeight;
  }
  openTab("rivals");

  function drawRivals({ reply, place, rivals }) {
    return rivals.map((rival) => {
      const label = labelOf(rival, rivals);
      const own = rival.id === reply.tokens[place].id;
      const about = {
        class: "chat-token",
        value: rival.id,
        "aria-label": words.choose(label, own),
      };
      const choose = button(
        () => own || on.choose(reply, place, rival.id),
        about,
        make("bdi", {}, label),
      );
      const line = row(
        setAll(choose, { "aria-disabled": own }),
        bar(0, rival.probability),
        number(chance(rival.probability)),
      );
      line.classList.toggle("chat-own", own);
      return line;
    });
  }

  function drawLayers({ reply, place, layers, rivals }) {
    const lines = layers.map((guess, layer) => {
      const name = make("span", { class: "ex-note" }, words.afterLayer(layer + 1));
      const line = row(
        name,
        make("bdi", {}, labelOf(guess, [...layers, ...rivals])),
        bar(0, guess.own),
        number(chance(guess.own)),
      );
      line.classList.toggle("chat-own", guess.id === reply.tokens[place].id);
      return line;
    });
    const written = legible(reply.tokens[place].text);
    return [caption(words.bestGuess), caption(words.chanceOf(written)), ...lines];
  }

  function drawHeads({ effects }, names) {
    const [low, high] = [Math.min(0, ...effects), Math.max(0, ...effects)];
    const along = (effect) => (effect - low) / (high - low || 1);
    function lineOf(map) {
      const [name, effect] = [names[map], effects[map]];
      const open = { class: "chat-open", value: name, "aria-label": words.openHead(name) };
      const off = { class: "chat-switch", value: name, "aria-label": words.switchOff(name) };
      const line = row(
        button(() => on.open(name), open, name),
        bar(along(0), along(effect)),
        number((effect > 0 ? "+" : "") + fixed(effect, 2)),
        button(() => on.off(name), off),
      );
      line.classList.toggle("chat-against", effect < 0);
      return line;
    }
    return listed.flatMap((maps, way) => [caption(words.pushed[way]), ...maps.map(lineOf)]);
  }

  function draw(explanation, { model }) {
    const { reply, place, side, effects } = explanation;
    const { id, text } = reply.tokens[place];
    // A head that has just been switched off keeps its row, and so its switch.
    if (reranked(side, place, id, reply.request.prompt, `${reply.request.hide}`, model)) {
      const ranked = range(effects.length).sort((a, b) => effects[b] - effects[a]);
      const pushing = (sign) => ranked.filter((map) => Math.sign(effects[map]) === sign);
      listed = [pushing(1).slice(0, EACH_WAY), pushing(-1).reverse().slice(0, EACH_WAY)];
    }
    const { className, value } = node.contains(document.activeElement)
      ? document.activeElement
      : {};
    setText(title, words.why(legible(text)));
    for (const name in parts) setText(parts[name].note, words.notes[name](legible(text)));
    parts.rivals.rows.replaceChildren(...drawRivals(explanation));
    parts.layers.rows.replaceChildren(...drawLayers(explanation));
    parts.heads.rows.replaceChildren(...drawHeads(explanation, headNames(model)));
    if (value && !node.contains(document.activeElement)) {
      const twin = [...node.querySelectorAll("button")].find(
        (one) => one.className === className && one.value === value,
      );
      (twin ?? hide).focus({ preventScroll: true });
    }
  }

  /** The last explanation stays, faded, until the next has come. */
  function update(state) {
    const { explanation, experiment, model, head, pick, runs, busy } = state;
    node.hidden = !explanation;
    if (!explanation) return;
    shown = explanation;
    const fresh = explained(explanation);
    if (fresh) draw(explanation, state);
    const current = runs[pick?.[0]]?.reply === shown.reply && pick[1] === shown.place;
    if (current) setText(whose, runs.length > 1 ? titleOf(runs[pick[0]], state, words) : "");
    setAll(node, { "aria-busy": Boolean(busy) || !current });
    setAll(hide, { "aria-pressed": experiment.hide.includes(shown.place) });
    hide.disabled = shown.place === shown.reply.tokens.length - 1;
    for (const one of node.querySelectorAll(".chat-open")) {
      setAll(one, { "aria-expanded": one.value === head });
    }
    for (const one of node.querySelectorAll(".chat-switch")) {
      const isOff = experiment.off.includes(one.value);
      setText(setAll(one, { "aria-pressed": isOff }), isOff ? words.isOff : words.offButton);
    }
    if (relisted(model)) {
      const all = headNames(model).map((name) => new Option(name));
      others.replaceChildren(new Option(words.otherHead, ""), silent, ...all);
    }
    if (switched(`${experiment.off}`)) {
      silent.replaceChildren(...experiment.off.map((name) => new Option(words.backOn(name), name)));
      silent.hidden = !experiment.off.length;
    }
    if (fresh) showLastLayer();
  }
  return { node, update, openTab };
}
