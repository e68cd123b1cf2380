// The chat lab: a model writes, and the reader asks why, and changes things inside it.
//
// config: { language, titles: each model's short name, files: { recorded },
//           examples: [{ id, label, note, suggestion, view: as a link holds it }] }
// An example's id is a fragment that opens it, and one with a label has a button too.

import { make } from "../explorer/dom.js";
import { address } from "../lab/address.js";
import { findChatModels, recordedReply } from "../lab/chat-model.js";
import { loadPanelStyle, panel } from "../lab/panel.js";
import { saveJson } from "../lab/save.js";
import { loadJson, loadStylesheet } from "../scripts/load.js";
import { benchOf } from "./bench.js";
import {
  drawControl,
  firstDifference,
  haveSameTokens,
  headNames,
  mostMoved,
  START,
  toggled,
  UNCHANGED,
} from "./experiment.js";
import { fragmentOf, readFragment } from "./link.js";
import { bringIntoView } from "./scroll.js";
import { settingsOf } from "./settings.js";
import { headView } from "./views/head.js";
import { promptView } from "./views/prompt.js";
import { reasonsView } from "./views/reasons.js";
import { repliesView } from "./views/replies.js";
import { WORDS } from "./words.js";

/** Loads what the chat lab opens on, and returns mount(element). */
export async function prepare(config, { signal }) {
  const [recorded, models] = await Promise.all([
    loadJson(config.files.recorded, { signal }),
    findChatModels({ signal }),
    loadPanelStyle().then(() => loadStylesheet(new URL("chat.css", import.meta.url))),
  ]);
  return (element) => mount(element, config, recorded.map(recordedReply), models);
}

function mount(element, { language, titles, examples }, recordings, models) {
  const words = WORDS[language];
  const bench = benchOf(models, recordings, onAdopt);
  const place = address(fragment, follow);
  const settings = settingsOf(titles, words, onSetting);
  const ui = panel(
    {
      name: "chat",
      boxId: "chat-prompt",
      language,
      words,
      examples: examples.map(({ label, view }) => ({ label, text: view.prompt })),
      fields: settings.nodes,
    },
    { run, update, save, link: place.write, edit: () => ui.say(""), example: tryExample },
  );
  const on = { hide, off, choose, control, undo, pick, open, close, explore, stop: bench.stop };
  const views = [promptView, repliesView, reasonsView].map((view) => view(words, on));
  const [prompt, replies, reasons] = views;
  const explorer = headView(language, words, on);
  const stage = make("form", { class: "explorer chat-stage", lang: language });
  stage.append(...views.map(({ node }) => node));
  stage.addEventListener("submit", (event) => event.preventDefault());

  let focus = {}; // { pick: [a run, a token's place], head: the one in the explorer }
  let awaited; // a link's focus, until its replies have been written
  let explanation; // of the picked token
  let frame;

  const model = () => models[bench.experiment.model];
  const form = () => ({ prompt: ui.box.text(), ...settings.read() });
  const isStale = () => Object.entries(form()).some(([key, now]) => bench.experiment[key] !== now);

  /** What the button would run. Heads stay off for another prompt, but a place means nothing there. */
  function wanted() {
    const [next, last] = [form(), bench.experiment];
    if (haveSameTokens(next, last)) return { ...last, ...next };
    const { off, controlOff } = next.model === last.model ? last : START;
    return { ...START, ...next, off, controlOff };
  }

  /** Of the prompt in the box, even if the replies have not caught up with it. */
  function fragment() {
    const ahead = isStale() && form().prompt;
    return fragmentOf(ahead ? wanted() : { ...bench.experiment, ...(awaited ?? focus) });
  }

  function exampleShown() {
    const own = fragmentOf(bench.experiment);
    return examples.find(({ view }) => fragmentOf({ ...START, ...view, pick: undefined }) === own);
  }

  function update() {
    cancelAnimationFrame(frame);
    frame = undefined;
    const [busy, asked] = [ui.busy(), form()];
    // Replies to another prompt, or by another model, must not pass for those of the box.
    const current = haveSameTokens(asked, bench.experiment);
    const writing = busy ? bench.writing : undefined;
    stage.inert = explorer.node.inert = !current && !writing;
    const ready = bench.isWhole() && !isStale();
    const example = current ? examples.indexOf(exampleShown()) : undefined;
    ui.update({ model: models[asked.model], title: titles[asked.model], ready, example });
    const { suggestion } =
      examples.find(({ view }) => view.prompt === bench.experiment.prompt) ?? {};
    const state = { ...bench, ...focus, model: model(), explanation, busy, writing, suggestion };
    for (const view of views) view.update(state);
  }

  /** Tokens can come faster than frames. */
  function updateSoon() {
    frame ??= requestAnimationFrame(update);
  }

  function tell(more) {
    const notes = [exampleShown()?.note, model().unkept() && words.unkept, more];
    ui.say(notes.filter(Boolean).join(words.space));
  }

  function report(error) {
    console.warn(error);
    ui.say(words.faults[error.name]?.(error) ?? words.unexplained, true);
  }

  // Writing

  function onAdopt(samePrompt) {
    focus = { pick: samePrompt ? focus.pick : undefined };
    awaited = undefined;
    if (!samePrompt) explanation = undefined;
    explorer.close();
  }

  /** `aim` is the focus to take afterwards, and `reveal` scrolls to what has changed. */
  function perform(experiment, { anew, aim = focus, reveal }) {
    if (!models[experiment.model].total) return ui.refuse(words.faults.NoModel());
    function onToken(begins) {
      if (!begins) return updateSoon();
      update();
      reveal?.();
    }
    function write(signal) {
      const written = bench.write(experiment, { anew, signal, onProgress: updateSoon, onToken });
      if (bench.experiment === experiment) awaited = aim;
      update();
      return written;
    }
    ui.attempt("run", write, () => {
      settle(aim);
      place.keep();
      reveal?.();
    });
  }

  /** Picks what is asked for if it is there, or else where the replies differ, or the first token. */
  function settle({ pick = [], head }) {
    const [first, second] = bench.runs.map(({ reply }) => reply);
    function exists([side, at]) {
      const reply = bench.runs[side]?.reply;
      return reply && at >= reply.start && at in reply.tokens;
    }
    const differing =
      first && second && (firstDifference(first, second) ?? mostMoved(first, second));
    const found = [pick, [1, differing], [0, first?.start]].find(exists);
    if (!found) explanation = undefined;
    tell();
    refocus({ pick: found, head: found && headNames(model()).includes(head) ? head : undefined });
  }

  const showReplies = () => bringIntoView(prompt.node, replies.node);

  function run() {
    const next = wanted();
    if (!next.prompt) return ui.refuse(words.faults.EmptyPrompt());
    // A link that has not been run yet keeps its own dice.
    const rolls = next.temperature > 0 && (bench.isWhole() || isStale());
    if (rolls) [next.seed] = crypto.getRandomValues(new Uint32Array(1));
    ui.box.putAway();
    const aim = haveSameTokens(next, bench.experiment) ? (awaited ?? focus) : {};
    perform(next, { anew: true, aim, reveal: showReplies });
  }

  /** The same prompt is written again at once, unless that would start a download. */
  function onSetting(name) {
    if (name === "model") ui.cancel();
    const next = wanted();
    const { total, left } = models[next.model];
    ui.say(total ? "" : words.faults.NoModel());
    const same = next.prompt === bench.experiment.prompt && name !== "model";
    if (same && total && !left()) perform(next, { aim: name === "chat" ? {} : focus });
    update();
  }

  // Changes

  /** The replies come into view, but what the reader has just used stays there. */
  const showEffect = () => bringIntoView(replies.node, reasons.node, document.activeElement);

  /** Any change calls for another control. */
  function alter(changes, aim = { pick: focus.pick }, reveal = showEffect) {
    bench.adopt({ ...bench.experiment, controlHide: [], controlOff: [], ...changes });
    place.keep();
    if (bench.needsModel()) return perform(bench.experiment, { aim, reveal });
    ui.cancel();
    settle(aim);
  }

  function hide(at) {
    const reveal = at < bench.prompt.length ? showReplies : showEffect;
    alter({ hide: toggled(bench.experiment.hide, at) }, {}, reveal);
  }

  function off(name) {
    alter({ off: toggled(bench.experiment.off, name) });
  }

  function choose(reply, at, id) {
    const forced = [...reply.tokens.slice(reply.start, at).map((token) => token.id), id];
    alter({ forced }, { pick: [1, at] });
  }

  function control() {
    const drawn = drawControl(bench, model());
    alter(drawn, undefined, () => bringIntoView(replies.node, replies.node, replies.actions));
  }

  function undo() {
    alter(UNCHANGED, { pick: [0, focus.pick?.[1]] });
  }

  // Asking why

  /** Shows the new focus at once, and its explanation when that comes, unless it is overtaken. */
  async function refocus(next, reveal) {
    [focus, awaited] = [next, undefined];
    update();
    const [side, at] = next.pick ?? [];
    const reply = bench.runs[side]?.reply;
    if (!reply?.ended) return;
    // Where the replies part, the other one's token is a rival worth showing.
    const other = bench.runs[side ? 0 : 1]?.reply;
    const also = other && firstDifference(other, reply) === at ? [other.tokens[at].id] : [];
    try {
      const known = explanation?.reply === reply && explanation.place === at;
      const found = known
        ? explanation
        : { ...(await reply.explain(at, also)), reply, side, place: at };
      const sentence = next.head && focus === next && (await explorer.sentenceOf(reply));
      if (focus !== next) return;
      explanation = found;
      if (sentence) explorer.show(reply, sentence, next.head, at);
      update();
      reveal?.();
    } catch (error) {
      report(error);
    }
  }

  function look(changes, reveal) {
    refocus({ ...focus, ...changes }, reveal);
    place.keep();
  }

  function pick(side, at, chip) {
    look({ pick: [side, at] }, () => bringIntoView(chip, reasons.node));
  }

  function open(head) {
    if (head === focus.head) return close();
    look({ head }, explorer.enter);
  }

  function close() {
    const back = stage.querySelector(".chat-open[aria-expanded=true]");
    (back ?? stage.querySelector(":checked")).focus();
    explorer.close();
    look({ head: undefined });
  }

  /** The reader has moved on inside the explorer, perhaps to a token that chose nothing. */
  function explore(head, at) {
    const [side] = focus.pick;
    const { start, tokens } = bench.runs[side].reply;
    const written = at >= start && at < tokens.length;
    if (written) return look({ head, pick: [side, at] });
    focus = { ...focus, head };
    place.keep();
    update();
  }

  // Links and files

  /** Of the changed reply, if there is one. */
  function save() {
    (bench.runs[1] ?? bench.runs[0]).reply.sentence().then(saveJson, report);
  }

  function setUp({ pick, head, ...given }) {
    ui.cancel();
    ui.box.type(given.prompt ?? "");
    settings.write({ ...START, ...given });
    bench.adopt({ ...START, ...given, ...form() });
    reasons.openTab(bench.experiment.off.length || head ? "heads" : "rivals");
    settle({ pick, head });
    if (bench.isWhole()) return;
    awaited = { pick, head };
    tell(model().total ? words.pending : words.faults.NoModel());
  }

  /** A model that is on the device runs even a recorded prompt, so that no request tells of it. */
  function visit(view) {
    setUp(view);
    place.keep();
    const here = model().total && !model().left();
    if (here) perform(bench.experiment, { anew: true, aim: view });
  }

  function tryExample(index) {
    visit(examples[index].view);
  }

  function follow(hash) {
    const view = examples.find(({ id }) => `#${id}` === hash)?.view ?? readFragment(hash);
    if (!view) return false;
    const readable = !view.unreadable && Object.hasOwn(titles, view.model ?? START.model);
    if (readable) visit(view);
    else ui.refuse(words.unreadable);
    return true;
  }

  element.replaceChildren(ui.top, stage, explorer.node, ui.bottom);
  setUp(examples[0].view);
  place.open();
  ui.box.restore();
  update();
}
