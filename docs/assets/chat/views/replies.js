// The replies side by side, with the place where they part, and the buttons that act on them.

import { button, legible, make, radio, range, watcher } from "../../explorer/dom.js";
import { revealChip } from "../../explorer/views/tokens.js";
import { fixed } from "../../figures/arithmetic.js";
import { setAll, setText } from "../../scripts/update.js";
import { drawControl, firstDifference } from "../experiment.js";

const MOST_COLUMNS = 3;
const MOST_EARLIER = 5; // controls

/** Two decimals would show a collapse as 0.00. */
export const chance = (probability) =>
  probability < 0.0005 ? "<0.001" : fixed(probability, probability < 0.0095 ? 3 : 2);

export function titleOf({ kind, request, reply }, { prompt, runs }, words) {
  const labelAt = (place) => (reply?.tokens ?? prompt)[place]?.text;
  if (kind === "own") return runs.length > 1 ? words.asItWas : "";
  if (kind === "chosen") {
    const label = reply?.tokens[reply.start + request.forced.length - 1]?.text;
    return words.chosen(label && legible(label));
  }
  const labels = request.hide.map(labelAt);
  const changes = [
    labels.length > 0 &&
      (labels.every(Boolean) ? words.hidden(labels.map(legible)) : words.someHidden(labels.length)),
    request.off.length > 0 && words.off(request.off),
  ];
  const named = changes.filter(Boolean).join(words.and);
  return kind === "control" ? words.control + named : named.replace(/^./, (c) => c.toUpperCase());
}

/** What became of the first reply, and of its token at `place`. */
function verdictOf({ kind, reply, along }, place, state, words) {
  const first = state.runs[0].reply;
  if (!along?.tokens[place] || !first.tokens[place]) return "";
  const whole = first.tokens.length === reply.tokens.length;
  const same = whole ? words.same : words.sameSoFar;
  const chanceIn = ({ tokens }) => chance(tokens[place].probability);
  const earlier = (kind === "control" ? state.earlier : [])
    .filter((run) => place in run.along.tokens)
    .map((run) => `${titleOf({ ...run, kind: "changed" }, state, words)} ${chanceIn(run.along)}`);
  const lines = [
    firstDifference(first, reply) === undefined ? same : words.differs,
    words.moved(legible(first.tokens[place].text), chanceIn(first), chanceIn(along)),
    earlier.length > 0 && words.earlier(earlier.slice(-MOST_EARLIER)),
  ];
  return lines.filter(Boolean).join("\n");
}

function columnOf(side, words, on) {
  const title = make("legend");
  const ending = make("span", { class: "ex-note chat-ending" });
  const box = make("div", { class: "chat-tokens" }, ending);
  const verdict = make("div", { class: "chat-verdict" });
  const node = make("fieldset", { class: "chat-reply" }, title, box, verdict);
  const chips = [];
  const followed = watcher();

  function chipOf() {
    const input = radio(`token-${side}`, "", () => on.pick(side, +input.value, input.parentNode));
    const [word, number] = [make("bdi"), make("span", { class: "chat-chance" })];
    return {
      input,
      word,
      number,
      node: make("label", { class: "chat-token" }, input, word, " ", number),
    };
  }

  function update(state, parting, says) {
    const run = state.runs[side];
    node.hidden = !run;
    if (!run) return;
    const { reply, request } = run;
    const written = reply?.tokens.slice(reply.start) ?? [];
    while (chips.length > written.length) chips.pop().node.remove();
    while (chips.length < written.length) ending.before(chips[chips.push(chipOf()) - 1].node);
    for (const [i, { text, probability, special, spaced }] of written.entries()) {
      const [place, chip] = [reply.start + i, chips[i]];
      const marks = {
        "chat-template": special,
        "ex-spaced": spaced,
        "chat-parting": place === parting,
        "chat-hidden": request.hide.includes(place),
      };
      for (const name in marks) chip.node.classList.toggle(name, Boolean(marks[name]));
      setText(chip.word, legible(text));
      setText(chip.number, chance(probability));
      const name = words.token(legible(text), chance(probability), place === parting);
      setAll(chip.input, { value: place, "aria-label": name });
      chip.input.checked = state.pick?.[0] === side && state.pick[1] === place;
    }
    setAll(node, { "data-kind": run.kind, "aria-busy": state.writing === run });
    setText(title, titleOf(run, state, words));
    const waiting = state.busy ? words.waiting : words.unwritten;
    setText(ending, reply ? (words.ended[reply.ended] ?? "") : waiting);
    setText(verdict, says);
    return () => {
      const wanted = state.pick?.[0] === side ? state.pick[1] : parting;
      const place = state.writing === run ? reply?.tokens.length - 1 : wanted;
      const chip = chips[place - reply?.start]?.node;
      if (followed(reply, place) && chip) revealChip(chip, box);
    };
  }
  return {
    node,
    update,
    summary: () => [title, ending, verdict].map((part) => part.textContent).join(" "),
  };
}

export function repliesView(words, on) {
  const columns = range(MOST_COLUMNS).map((side) => columnOf(side, words, on));
  const hint = make("span", { class: "chat-hint" }, words.tapToAsk);
  const stop = button(on.stop, { id: "chat-stop" }, words.stop);
  const control = button(on.control, { id: "chat-control" });
  const undo = button(on.undo, { id: "chat-undo" }, words.undo);
  const advice = make("div", { class: "ex-note" });
  const actions = make("div", { class: "chat-actions" }, advice, control, undo);
  const spoken = make("div", { role: "status", class: "chat-spoken" });
  const grid = make("div", { class: "chat-columns" }, ...columns.map(({ node }) => node));
  const heading = make("div", { class: "chat-heading" }, make("b", {}, words.reply), hint, stop);
  const node = make("div", { class: "chat-replies" }, heading, grid, actions, spoken);

  function update(state) {
    const { runs, experiment, prompt, model, pick, writing, busy } = state;
    const [first] = runs.map(({ reply }) => reply);
    const partings = runs.map(({ reply }) => first && reply && firstDifference(first, reply));
    // A tap in the first reply asks how the changes bear on that token.
    const telling = pick?.[0] === 0 ? pick[1] : (partings[1] ?? pick?.[1]);
    const scrolls = columns.map((column, side) => {
      const says = first && runs[side] ? verdictOf(runs[side], telling, state, words) : "";
      return column.update(state, partings[side || 1], says);
    });
    setAll(grid, { "data-count": runs.length });

    const focused = document.activeElement;
    stop.hidden = !writing;
    hint.style.visibility = first && !writing ? "" : "hidden";
    actions.hidden = runs.length === 1 || !prompt.length;
    control.hidden = runs[1]?.kind !== "changed";
    control.disabled = !first || !drawControl(state, model);
    const token = runs[2] && first?.tokens[telling];
    setText(advice, token ? words.advice(legible(token.text)) : "");
    advice.hidden = !token;
    const { hide, off } = experiment;
    setText(control, runs[2] ? words.anotherControl : words.runControl(hide.length, off.length));
    if (node.contains(focused) && focused.closest("[hidden]")) {
      grid.querySelector("input")?.focus({ preventScroll: true });
    }
    const said = runs.map(
      ({ reply }, side) => `${columns[side].summary()} ${reply?.written ?? ""}`,
    );
    setText(spoken, busy ? "" : said.join(" "));
    for (const scroll of scrolls) scroll?.();
  }
  return { node, actions, update };
}
