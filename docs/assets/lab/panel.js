// The controls of both labs. Above the result: examples, the text, the download and messages.
// Below it: the link and the numbers.

import { button, make } from "../explorer/dom.js";
import { loadStyle } from "../explorer/viewer.js";
import { loader, loadStylesheet } from "../scripts/load.js";
import { setAll, setText } from "../scripts/update.js";
import { promptBox } from "./prompt-box.js";

export const loadPanelStyle = () =>
  Promise.all([loadStyle(), loadStylesheet(new URL("lab.css", import.meta.url))]);

/**
 * The ids begin with `name`, and `fields` stand between the text and its button. `on` has run(),
 * edit(), example(index), link(), save(), and update(), for when `busy()` changes. An example with
 * no label gets no button.
 */
export function panel({ name, boxId, language, examples, words, fields = [] }, on) {
  const id = (part) => `${name}-${part}`;
  const box = promptBox(boxId, examples, words, { run: on.run, edit });
  const run = button(() => on.run(), { id: id("run"), class: "lab-run" });
  const bar = make("progress", { "aria-label": words.loading });
  const arrived = make("span");
  const stop = button(cancel, { id: id("cancel") }, words.cancel);
  const progress = make("div", { class: "lab-progress", hidden: "" }, bar, arrived, stop);
  const line = make("div", { role: "status" });
  const message = make("div", { role: "status", id: id("message"), class: "lab-message" });
  const news = make("div", { class: "lab-news" }, progress, line, message);
  const picks = examples.map(({ text, label }, index) =>
    label ? button(() => on.example(index), { title: text }, label) : "",
  );
  const invitation = make("span", { "aria-hidden": true }, words.examples);
  const group = { class: "ex-jumps", role: "group", "aria-label": words.examples };
  const top = make(
    "div",
    { class: "explorer lab-top", lang: language },
    make("div", group, invitation, box.back, ...picks),
    make("div", { class: "lab-entry" }, box.node, ...fields, run),
    news,
  );

  const json = button(on.save, { id: id("json") }, words.json);
  const linked = make("span", { role: "status", class: "ex-note" });
  const licence = make("a", {}, words.licence);
  const bottom = make(
    "div",
    { class: "explorer lab-bottom", lang: language },
    button(link, { id: id("link") }, words.link),
    json,
    licence,
    linked,
  );
  const load = loader(line);
  let busy = false; // or what is on its way: "example" or "run"

  function setBusy(now) {
    busy = now;
    on.update();
  }

  function edit() {
    on.edit();
    on.update();
  }

  async function link() {
    on.link();
    try {
      await navigator.clipboard.writeText(location.href);
      linked.textContent = words.copied;
    } catch {
      linked.textContent = words.inAddress;
    }
  }

  /** What set this off may be a screen further down. */
  const showNews = () => news.scrollIntoView({ block: "nearest" });

  function say(text, fault = false) {
    setText(message, text);
    message.classList.toggle("lab-fault", fault);
    if (fault) showNews();
  }

  function cancel() {
    load.cancel();
    setBusy(false);
  }

  function refuse(reason) {
    cancel();
    say(reason, true);
  }

  /** A run is tried again on what is in the box by then. A fault that `words` names is final. */
  function attempt(kind, get, then) {
    async function marked(signal) {
      say("");
      setBusy(kind);
      try {
        return await get(signal);
      } catch (error) {
        if (signal.aborted || !words.faults[error.name]) throw error;
        refuse(words.faults[error.name](error));
      }
    }
    function done(result) {
      busy = false;
      then(result);
      on.update();
    }
    function failed() {
      setBusy(false);
      showNews();
    }
    load(marked, done, failed, kind === "run" ? on.run : undefined);
  }

  /** `ready` if the result is that of the box and the fields. `example` is the index of its own. */
  function update({ model, title, ready, example }) {
    const [left, running] = [model.left(), busy === "run"];
    const loading = running && left > 0;
    if (progress.contains(document.activeElement) && !loading) run.focus({ preventScroll: true });
    const offer = left < model.total ? words.resume(left) : words.download(left, title);
    if (running) setText(run, loading ? words.loading : words.running);
    else setText(run, left ? offer : words.run);
    top.classList.toggle("lab-running", running);
    const begins = loading && progress.hidden;
    progress.hidden = !loading;
    if (begins) showNews();
    setAll(bar, { max: model.total || 1, value: model.total - left });
    setText(arrived, words.arrived(model.total - left, model.total));
    json.disabled = Boolean(busy) || !ready;
    top.classList.toggle("lab-stale", json.disabled);
    for (const [index, pick] of picks.entries()) {
      if (pick) setAll(pick, { "aria-pressed": index === example });
    }
    setAll(licence, { href: `${model.folder}LICENSE.txt` }).hidden = !model.total;
    linked.replaceChildren();
  }

  return { top, bottom, box, busy: () => busy, update, say, attempt, cancel, refuse };
}
