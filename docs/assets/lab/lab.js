// The lab: the explorer on the reader's own sentence.
//
// config: { language, head, examples: [{ text, token, label, note }], files: { first, rest } }

import { unpack } from "../explorer/data.js";
import { isInvisible, legible } from "../explorer/dom.js";
import { viewer } from "../explorer/viewer.js";
import { loadJson, onceLoaded } from "../scripts/load.js";
import { address } from "./address.js";
import { carried, pronounOf } from "./edits.js";
import { fragmentOf, readFragment } from "./link.js";
import { findModel } from "./model.js";
import { loadPanelStyle, panel } from "./panel.js";
import { saveJson } from "./save.js";
import { composed, sentenceOf } from "./sentence.js";
import { WORDS } from "./words.js";

const MOST_CHARACTERS = 3000; // no sentence this long fits, so it is refused without the model

const recorded = async (data) => ({ ...(await unpack(data)), pieces: data.pieces });

/** Loads what the lab opens on, and returns mount(element). */
export async function prepare(config, { signal }) {
  const [first, model] = await Promise.all([
    loadJson(config.files.first, { signal }).then(recorded),
    loadJson(new URL("model.json", import.meta.url), { signal }).then(findModel),
    loadPanelStyle(),
  ]);
  return (element) => mount(element, config, first, model);
}

/** What the model could not read, each by a name that can be seen. */
function unknownIn(sentence, words) {
  function nameOf({ text, from, to }) {
    if (!isInvisible(text)) return words.quoted(text);
    const whole = sentence.text.slice(from, to);
    return words.invisible(legible(text), isInvisible(whole) ? "" : whole);
  }
  return [...new Set(sentence.keys.tokens.filter(({ unknown }) => unknown).map(nameOf))];
}

function mount(element, config, first, model) {
  const { language, examples, head } = config;
  const words = WORDS[language];
  const rest = onceLoaded(async (url) => Promise.all((await loadJson(url)).map(recorded)));
  const place = address(fragment, follow);
  const view = viewer({ language, reset, onChange: keepView });
  const ui = panel(
    { name: "lab", boxId: "lab-sentence", language, examples, words },
    { run, edit, example, update, link: place.write, save: () => saveJson(shown) },
  );
  let shown;
  let linked; // a link's sentence and view, until the model has run it

  const exampleOf = (text) => examples.findIndex((one) => one.text === text);

  function update() {
    ui.update({ model, ready: ui.box.text() === shown.text, example: exampleOf(shown.text) });
  }

  /** Of the sentence in the box, even if the picture has not caught up with it. */
  function fragment() {
    const text = ui.box.text() || shown.text;
    if (text === linked?.text) return fragmentOf(text, linked.choices);
    return fragmentOf(text, text === shown.text ? view.choices() : { head: view.choices().head });
  }

  function keepView() {
    place.keep();
    update();
  }

  function show(sentence, choices) {
    shown = sentence;
    view.show(sentence, choices);
    const unknown = unknownIn(sentence, words);
    const notes = [
      unknown.length > 0 && words.unknown(unknown),
      examples[exampleOf(sentence.text)]?.note,
      !model.total && words.absent,
      model.unkept() && words.unkept,
    ];
    ui.say(notes.filter(Boolean).join(" "));
  }

  /** On a small screen, the new picture may lie below the fold. */
  function arrive(sentence, choices) {
    linked = undefined;
    show(sentence, choices);
    place.keep();
    const frame = view.root.querySelector(".ex-frame");
    if (frame.getBoundingClientRect().bottom > innerHeight) frame.scrollIntoView({ block: "end" });
  }

  function example(index) {
    ui.box.type(examples[index].text);
    ui.attempt(
      "example",
      async () => (index ? (await rest(config.files.rest))[index - 1] : first),
      (sentence) => arrive(sentence, { head, token: examples[index].token }),
    );
  }

  function run(text = ui.box.text()) {
    if (!text) return ui.refuse(words.empty);
    if (!model.total) return ui.refuse(words.absent);
    if (text.length > MOST_CHARACTERS) return ui.refuse(words.huge(text.length, model.limit));
    ui.attempt(
      "run",
      (signal) => model.run(text, signal, update),
      (result) => {
        if (result.refused === 0) return ui.refuse(words.empty);
        if (result.refused) return ui.refuse(words.long(result.refused, model.limit));
        const sentence = sentenceOf(result);
        const wanted = linked?.text === text && { token: pronounOf(sentence), ...linked.choices };
        ui.box.putAway();
        arrive(sentence, wanted || carried(view.choices(), shown, sentence));
      },
    );
  }

  function edit() {
    if (model.total && linked?.text !== ui.box.text()) ui.say("");
  }

  function reset() {
    view.show(shown, { head, token: examples[exampleOf(shown.text)]?.token ?? pronounOf(shown) });
    keepView();
  }

  /** Every link fetches the recorded sentences, so that the request says nothing of its own. */
  function follow(hash) {
    const found = readFragment(hash);
    if (!found) return false;
    linked = { text: composed(found.text), choices: { head, ...found.choices } };
    const { text, choices } = linked;
    ui.box.type(text);
    ui.attempt(
      "example",
      () => rest(config.files.rest),
      (others) => {
        const index = exampleOf(text);
        const sentence = [first, ...others][index];
        if (sentence) arrive(sentence, { token: examples[index].token, ...choices });
        else if (model.left()) ui.say(words.linked);
        else run(text);
      },
    );
    return true;
  }

  element.replaceChildren(ui.top, view.root, ui.bottom);
  ui.box.type(first.text);
  show(first, { head, token: examples[0].token });
  place.open();
  ui.box.restore();
  update();
}
