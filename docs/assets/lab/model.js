// A model as a page sees it: what is left to download, and a way to give its worker a job.

import { unlessStalled } from "../scripts/load.js";
import { failure } from "./errors.js";
import { folderOf, storedNames } from "./store.js";

const bytesOf = (parts) => parts.reduce((total, part) => total + part.bytes, 0);

/** A worker of workers/serve.js, as { ask, end }. */
function start(script, model, onEnd) {
  const worker = new Worker(new URL(`workers/${script}`, import.meta.url), { type: "module" });
  const waiting = new Map();
  let requests = 0;

  function end(error) {
    worker.terminate();
    for (const { reject } of waiting.values()) reject(error);
    worker.onerror = null;
    onEnd();
  }

  const started = unlessStalled(
    new Promise((resolve) => {
      worker.onerror = ({ message }) => end(new Error(message ?? `${script} did not start`));
      worker.onmessage = ({ data }) => {
        const asked = waiting.get(data.id);
        if (data === "started") resolve(worker.postMessage({ model }));
        else if (data.progress) asked?.onProgress(data.progress);
        else if (data.error) asked?.reject(Object.assign(new Error(), data.error));
        else asked?.resolve(data.result);
      };
    }),
  );
  started.catch((error) => worker.onerror && end(error));

  async function ask(message, signal, onProgress) {
    const id = ++requests;
    function cancel() {
      worker.postMessage({ id });
      waiting.get(id).reject(signal.reason);
    }
    signal?.addEventListener("abort", cancel);
    try {
      return await new Promise((resolve, reject) => {
        waiting.set(id, { resolve, reject, onProgress });
        started.then(() => signal?.aborted || worker.postMessage({ id, ...message }), reject);
      });
    } finally {
      waiting.delete(id);
      signal?.removeEventListener("abort", cancel);
    }
  }

  return { ask, end };
}

let active; // only one model is in memory at a time

/** `manifest` lists no parts if the site was built without the model. */
export async function connect(manifest, shelf, script) {
  const stored = await storedNames(shelf);
  const total = bytesOf(manifest.parts);
  let arrived = bytesOf(manifest.parts.filter(({ name }) => stored.includes(name)));
  let unkept = false;

  /** Downloads the model if need be. `request` goes to the worker, and into no network request. */
  async function ask(job, request, { signal, onProgress } = {}) {
    signal?.throwIfAborted();
    if (!total) throw failure("NoModel");
    if (active?.manifest !== manifest) {
      active?.end(new DOMException("another model is in use", "AbortError"));
      const forget = () => {
        active = undefined;
      };
      active = { manifest, ...start(script, { manifest, shelf }, forget) };
    }
    return active.ask({ job, request }, signal, (progress) => {
      arrived = Math.max(arrived, progress.arrived);
      unkept = progress.unkept;
      onProgress?.();
    });
  }

  const [left, folder] = [() => total - arrived, folderOf(shelf)];
  return { total, limit: manifest.limit, left, unkept: () => unkept, folder, ask };
}

/** The lab's model, whose manifest is model.json. */
export async function findModel(manifest) {
  const { ask, ...model } = await connect(manifest, "", "running.js");
  return { ...model, run: (text, signal, onProgress) => ask("run", text, { signal, onProgress }) };
}
