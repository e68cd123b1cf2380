// A worker's side of ../model.js: it loads one model, and does that model's jobs in order.

import { readFile, startKernel } from "./kernel.js";
import { assembler } from "./parts.js";

/** jobsOf(settings, parts) gives the model's jobs by name. They need `room` bytes to work in. */
export function serve(jobsOf, room) {
  const waiting = new Map();
  let queue = Promise.resolve();
  let model;
  let assemble;
  let jobs;

  async function answer({ id, job, request }) {
    const attempt = waiting.get(id);
    try {
      if (!jobs) {
        const { manifest, shelf } = model;
        assemble ??= assembler(manifest, shelf, await startKernel(manifest, room));
        await assemble(attempt.signal, (progress) => postMessage({ id, progress }));
        const { settings, parts } = readFile();
        jobs = jobsOf(settings, parts);
      }
      attempt.signal.throwIfAborted();
      const result = jobs[job](request);
      const arrays = Object.values(result).filter(ArrayBuffer.isView);
      postMessage({ id, result }, { transfer: arrays.map((array) => array.buffer) });
    } catch (error) {
      attempt.abort(); // when one part fails, the others stop too
      postMessage({ id, error: { name: error.name, message: error.message } });
    }
    waiting.delete(id);
  }

  /** The first message names the model. After it, one with no job cancels. */
  self.onmessage = ({ data }) => {
    model ??= data.model;
    if (!data.job) return waiting.get(data.id)?.abort();
    waiting.set(data.id, new AbortController());
    queue = queue.then(() => answer(data));
  };
  postMessage("started");
}
