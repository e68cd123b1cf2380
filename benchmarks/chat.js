// What chat.py times in the page, in milliseconds.

import { findChatModels } from "../en/assets/lab/chat-model.js";

const models = await findChatModels();
const smol = Object.values(models)[1];
let ort;
let session;

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The time to the first token, and for each one after it. `work` reports each as it comes. */
async function paced(work) {
  const times = [performance.now()];
  await work(() => times.push(performance.now()));
  return { first: times[1] - times[0], each: (times.at(-1) - times[1]) / (times.length - 2 || 1) };
}

export const tokenize = async (request) => (await smol.tokenize(request)).map(({ id }) => id);

/** As the page gets them: through the worker's messages, and with their labels. */
export const ours = (request, name = smol.name) =>
  paced(async (arrived) => {
    const onReply = ({ tokens, start }) => tokens.length > start && arrived();
    await models[name].write(request, { onReply });
    arrived();
  });

export async function rerun(request, change) {
  await smol.write(request);
  return timed(() => smol.write({ ...request, ...change }));
}

export async function examined(request) {
  const reply = await smol.write(request);
  const explain = await timed(() => reply.explain(reply.tokens.length - 1));
  return { explain, open: await timed(async () => (await reply.sentence()).plane(0)) };
}

export async function loadTheirs() {
  ort = await import("./ort.wasm.min.mjs");
  ort.env.wasm.numThreads = 1;
  session = await ort.InferenceSession.create(new URL("smollm2.onnx", import.meta.url).href);
}

/** The bare greedy loop, on the page's own thread. */
export const theirs = (ids, most) =>
  paced(async (arrived) => {
    const names = session.inputNames.slice(1);
    const empty = new ort.Tensor("float32", [], [1, 3, 0, 64]);
    let past = Object.fromEntries(names.map((name) => [name, empty]));
    for (let written = 0, unread = ids; written < most; written++) {
      const given = new ort.Tensor("int64", BigInt64Array.from(unread, BigInt), [1, unread.length]);
      const result = await session.run({ ids: given, ...past });
      past = Object.fromEntries(names.map((name) => [name, result[`next_${name}`]]));
      const logits = result.logits.data;
      let best = 0;
      for (let id = 1; id < logits.length; id++) if (logits[id] > logits[best]) best = id;
      unread = [best];
      arrived();
    }
  });
