// Puts the model's file together from its parts, and downloads only those that are not yet here.

import { download } from "../../scripts/load.js";
import { dropPart, folderOf, readPart, storedNames, storePart } from "../store.js";

const AT_ONCE = 3;

/** Returns assemble(signal, onProgress), which fills `whole` from where its last call stopped. */
export function assembler({ parts }, shelf, whole) {
  const missing = new Set(parts);
  const arrived = new Map();
  const damaged = new Set(); // the browser's cache may hold the same bad copy
  let unkept = false;

  /** Throws if the part is damaged: gzip has a checksum. */
  async function unpack(buffer, { start }) {
    const stream = new Blob([buffer]).stream().pipeThrough(new DecompressionStream("gzip"));
    const reader = stream.getReader();
    for (let at = start; ; ) {
      const { done, value } = await reader.read();
      if (done) return;
      whole.set(value, at);
      at += value.length;
    }
  }

  async function fetchPart(part, options) {
    const stored = await readPart(shelf, part.name);
    try {
      if (stored) return await unpack(stored, part);
    } catch (error) {
      console.warn(error);
    }
    const cache = damaged.has(part) ? "reload" : "default";
    const response = await download(folderOf(shelf) + part.name, { ...options, cache });
    const buffer = await response.arrayBuffer();
    await unpack(buffer, part).catch((error) => {
      damaged.add(part);
      throw error;
    });
    if (!(await storePart(shelf, part.name, buffer))) unkept = true;
  }

  return async (signal, onProgress) => {
    const queue = [...missing];
    const report = (part, size) => {
      arrived.set(part, size);
      onProgress({ arrived: [...arrived.values()].reduce((total, more) => total + more), unkept });
    };
    async function lane() {
      while (queue.length) {
        signal.throwIfAborted();
        const part = queue.shift();
        await fetchPart(part, { signal, onProgress: (size) => report(part, size) });
        missing.delete(part);
        report(part, part.bytes);
      }
    }
    for (const name of await storedNames(shelf)) {
      if (!parts.some((part) => part.name === name)) await dropPart(shelf, name);
    }
    await Promise.all(Array.from({ length: AT_ONCE }, lane));
  };
}
