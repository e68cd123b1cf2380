// Everything that loads on use goes through here. It imports nothing and touches the document only
// when asked to, so that a worker can use it and the offline explorer can carry it inline.

const STALL_MS = 12_000;
const NOTICEABLE_MS = 200;
const LOAD_WORDS = {
  ja: {
    waiting: "読み込み中…",
    failed: "読み込めませんでした。接続を確かめてください。",
    stalled: "応答がありません。接続を確かめてください。",
    retry: "再試行",
  },
  en: {
    waiting: "Loading…",
    failed: "This could not be loaded. Check the connection.",
    stalled: "The connection has stalled.",
    retry: "Try again",
  },
};

/** `promise`, or a TimeoutError if it takes as long as a stalled connection. */
export function unlessStalled(promise) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, STALL_MS, new DOMException("stalled", "TimeoutError"));
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

const cutDownloads = new Map();

/**
 * A file as a Blob. A slow connection may take any time, but a silent one times out. After a
 * failure or a cancel, the next call asks only for the rest. `onProgress` gets the bytes so far.
 */
export async function download(url, { signal, onProgress, cache } = {}) {
  signal?.throwIfAborted();
  const request = new AbortController();
  const hangUp = () => request.abort();
  signal?.addEventListener("abort", hangUp);
  let part = cutDownloads.get(`${url}`);
  cutDownloads.delete(`${url}`);
  try {
    const headers = part ? { Range: `bytes=${part.size}-`, "If-Range": part.version } : {};
    const response = await unlessStalled(fetch(url, { headers, cache, signal: request.signal }));
    if (response.status === 416) part = null;
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    if (response.status !== 206) {
      const version = response.headers.get("ETag") ?? response.headers.get("Last-Modified");
      part = { chunks: [], size: 0, version };
    }
    const reader = response.body.getReader();
    for (;;) {
      const { done, value } = await unlessStalled(reader.read());
      if (done) return new Blob(part.chunks);
      part.chunks.push(value);
      part.size += value.length;
      onProgress?.(part.size);
    }
  } catch (error) {
    hangUp();
    if (part?.size && part.version) cutDownloads.set(`${url}`, part);
    throw error;
  } finally {
    signal?.removeEventListener("abort", hangUp);
  }
}

const downloadText = async (url, options) => (await download(url, options)).text();

export const loadJson = async (url, options) => JSON.parse(await downloadText(url, options));

/** Shares one call of `get` for each address, but forgets a failure. */
export function onceLoaded(get, known = new Map()) {
  return (url) => {
    const address = new URL(url, document.baseURI).href;
    if (!known.has(address)) {
      known.set(address, get(address));
      known.get(address).catch(() => known.delete(address));
    }
    return known.get(address);
  };
}

export const loadStylesheet = onceLoaded(async (address) => {
  const textContent = await downloadText(address);
  document.head.append(Object.assign(document.createElement("style"), { textContent }));
});

// A browser remembers a module that failed to arrive, and never asks for it again. So a module and
// its imports are downloaded as text, and the browser gets them only when all are here.
const RELATIVE_IMPORT = /^((?:import|export|\}) (?:.*from )?)"(\.[^"]+)";/gm;
const localModule = onceLoaded(
  async (address) => {
    const source = await downloadText(address);
    const imports = await Promise.all(
      [...source.matchAll(RELATIVE_IMPORT)].map((found) => localModule(new URL(found[2], address))),
    );
    const linked = source
      .replace(RELATIVE_IMPORT, (_, start) => `${start}"${imports.shift()}";`)
      .replaceAll(/import\.meta\.url/g, () => JSON.stringify(address));
    const parts = [linked, `\n//# sourceURL=${address}`];
    return URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  },
  new Map([[import.meta.url.split("?")[0], import.meta.url]]),
);

/** `import()` that can be tried again. The module's imports must have no cycle. */
export const loadModule = async (url) => import(await localModule(url));

/**
 * Tells the reader in `line`, a live region, how a load is going: its `data-load` is "waiting" or
 * "failed", and a failure offers a retry, which also happens when the connection returns.
 *
 * Returns `load(get, show, onFailure, again)`. `get(signal)` fetches, and `show(result)` runs only
 * if no later load has begun. A retry calls `again`, or else repeats the load. `load.cancel()` drops
 * the one under way, and any message.
 */
export function loader(line) {
  const message = document.createElement("span");
  const retry = Object.assign(document.createElement("button"), { type: "button" });
  retry.className = "retry";
  let latest;
  let origin;

  function tell(state, reason = state) {
    const words = LOAD_WORDS[line.closest("[lang]")?.lang ?? document.documentElement.lang];
    line.dataset.load = state;
    message.textContent = `${words[reason]} `;
    retry.textContent = words.retry;
    // A retry button in use stays where it is, or the focus would go with it.
    if (!message.parentNode) line.replaceChildren(message);
    if (state === "failed" && !retry.parentNode) line.append(retry);
  }

  function clear() {
    if (document.activeElement === retry) origin.focus({ preventScroll: true });
    delete line.dataset.load;
    message.remove();
    retry.remove();
  }

  async function load(get, show, onFailure, again = () => load(get, show, onFailure)) {
    latest?.abort();
    latest = new AbortController();
    const { signal } = latest;
    if (document.activeElement !== retry) origin = document.activeElement;
    retry.onclick = () => again();
    const wait = () => signal.aborted || tell("waiting");
    const timer = setTimeout(wait, line.dataset.load ? 0 : NOTICEABLE_MS);
    let result;
    try {
      result = await get(signal);
    } catch (error) {
      if (signal.aborted) return;
      console.warn(error);
      tell("failed", error.name === "TimeoutError" ? "stalled" : "failed");
      return onFailure?.(error);
    } finally {
      clearTimeout(timer);
    }
    if (signal.aborted) return;
    clear();
    show?.(result);
  }

  addEventListener("online", () => line.dataset.load === "failed" && retry.click());
  load.cancel = () => {
    latest?.abort();
    clear();
  };
  return load;
}
