// The chat lab's models, as its page uses them. They run in workers/writing.js.
//
// model = { name, layers, heads, tokenize, write, and from model.js:
//   total      bytes of the download, or 0 if the site was built without it
//   left()     bytes still to download
//   unkept()   whether storage was full or blocked, so that the next visit downloads again
//   limit      tokens: prompt, template and reply together
//   folder     where its LICENSE.txt is }
//
// request = { prompt, chat (in the model's template, or as text to continue),
//   most       tokens to write, forced ones included
//   temperature (0 takes the likeliest), topP, seed
//   forced     ids that open the reply
//   hide       places of tokens, each hidden from all later ones
//   off        heads whose context vector is zero, as layer * heads + head, from 0 }
//
// reply = { model (its name), request,
//   tokens     the prompt's, and from `start` on the written ones: { id, piece, text, special,
//              spaced, from, to (its span of `text`), typed (by the reader), probability }
//   text, written   the whole text, and the model's part of it
//   ended      "end", "length" or "stopped", and undefined until then
//   explain(i, also)   for a written token: {
//              rivals: the likeliest, itself and the ids in `also`, as { id, text, probability },
//              layers: the likeliest after each, with the written token's probability as `own`,
//              effects: what each head adds to its logit }
//   sentence() the explorer's sentence, with `pieces` for save.js }
//
// Errors, by name: EmptyPrompt, LongPrompt ({ limit }, and { count } or { characters }), BadRequest,
// LowMemory, NoModel, NoWebAssembly. Any other is a download's, and the next call resumes it.

import { unpack } from "../explorer/data.js";
import { loadJson } from "../scripts/load.js";
import { failure } from "./errors.js";
import { connect } from "./model.js";
import { labelled, replyOf } from "./reply.js";
import { asLearnt, sentenceOf } from "./sentence.js";

const FOLDERS = { pochi: "pochi", "HuggingFaceTB/SmolLM2-135M-Instruct": "smollm2" };
const MOST_CHARACTERS = 10_000; // as in inspect; no prompt this long fits
const DEFAULTS = { chat: false, most: 48, temperature: 0, topP: 1, seed: 0 };

/** With the defaults filled in. It may come from a link that someone has edited. */
function checked(given, { layers, heads, limit, vocabulary }) {
  const set = Object.entries(given).filter(([, value]) => value !== undefined);
  const request = { ...DEFAULTS, forced: [], hide: [], off: [], ...Object.fromEntries(set) };
  const { prompt, most, temperature, topP, seed, forced, hide, off } = request;
  const below = (end, list) =>
    Array.isArray(list) && list.every((n) => Number.isInteger(n) && n >= 0 && n < end);
  const sound = {
    prompt: typeof prompt === "string",
    most: below(Infinity, [most - 1]),
    temperature: Number.isFinite(temperature) && temperature >= 0,
    topP: topP >= 0 && topP <= 1,
    seed: below(2 ** 32, [seed]),
    forced: below(vocabulary, forced),
    hide: below(limit, hide),
    off: below(layers * heads, off),
  };
  const field = Object.keys(sound).find((name) => !sound[name]);
  if (field) throw failure("BadRequest", { field });
  return { ...request, prompt: asLearnt(prompt) };
}

async function findChatModel(name, options) {
  const manifest = await loadJson(new URL(`${FOLDERS[name]}.json`, import.meta.url), options);
  const { ask, ...model } = await connect(manifest, `${FOLDERS[name]}/`, "writing.js");
  const { layers, heads, limit, stops } = manifest;

  async function open(given, options) {
    if (!model.total) throw failure("NoModel");
    const request = checked(given, manifest);
    const characters = [...request.prompt].length;
    if (!request.prompt.trim()) throw failure("EmptyPrompt");
    if (characters > MOST_CHARACTERS) throw failure("LongPrompt", { characters, limit });
    const prompt = await ask("tokenize", request, options);
    if (!prompt.tokens.some(({ typed }) => typed)) throw failure("EmptyPrompt");
    return { request, prompt };
  }

  /** The prompt's tokens, however many. */
  const tokenize = async (given, options) => labelled((await open(given, options)).prompt);

  /**
   * onProgress() follows the download, and onReply(reply) gets the reply so far whenever it ends in
   * a whole character. `signal` cancels the download; after that it stops the reply where it is.
   */
  async function write(given, { signal, onProgress, onReply } = {}) {
    const { request, prompt } = await open(given, { signal, onProgress });
    const { hide, off, temperature, topP, seed } = request;
    const count = prompt.tokens.length;
    if (count >= limit) throw failure("LongPrompt", { count, limit });
    const most = Math.min(request.most, limit - count);
    const run = (tokens) => ({ ids: tokens.map(({ id }) => id), hide, off });
    const source = {
      explain: (index, tokens, also) =>
        ask("explain", { ...run(tokens.slice(0, index + 1)), also }),
      async sentence(text, tokens) {
        return sentenceOf({ text, tokens, causal: true, ...(await ask("attention", run(tokens))) });
      },
    };
    const written = [];
    const reply = (ended) => replyOf({ model: name, request, prompt, written, ended }, source);

    const ending = request.forced.findIndex((id) => stops.includes(id)) + 1;
    const forced = request.forced.slice(0, Math.min(ending || most, most)).map((id) => ({ id }));
    try {
      while (written.length < most) {
        const job = run([...prompt.tokens, ...(written.length ? written : forced)]);
        const [start, dice] = [count + written.length, { temperature, topP, seed }];
        const next = ask("write", { ...job, start, dice }, { signal });
        // The page draws while the worker computes.
        const drawn = Promise.resolve().then(() => {
          const sofar = reply();
          if (!sofar.written.endsWith("\ufffd")) onReply?.(sofar);
        });
        written.push(...(await Promise.all([next, drawn]))[0]);
        if (stops.includes(written.at(-1).id)) return reply("end");
      }
      return reply("length");
    } catch (error) {
      if (error.name === "AbortError") return reply("stopped");
      throw error;
    }
  }

  return { ...model, name, layers, heads, tokenize, write };
}

/** Both models by name, as `--model` has them. Neither is downloaded until it is used. */
export async function findChatModels(options) {
  const models = await Promise.all(
    Object.keys(FOLDERS).map((name) => findChatModel(name, options)),
  );
  return Object.fromEntries(models.map((model) => [model.name, model]));
}

/** The reply that attnbook/explorer/lab/recording.py made. It needs no model. */
export function recordedReply({ explanations, attention, ...recorded }) {
  const request = { ...DEFAULTS, forced: [], hide: [], off: [], ...recorded.request };
  return replyOf(
    { ...recorded, request },
    {
      explain: (index) => explanations[index - recorded.prompt.tokens.length],
      async sentence(_, tokens) {
        return { ...(await unpack(attention)), pieces: tokens.map(({ piece }) => piece) };
      },
    },
  );
}
