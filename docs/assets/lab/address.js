// Keeps a lab's view in the address's fragment, which a browser sends to no server.

import { recall, remember } from "../scripts/memory.js";

const PAUSE_MS = 400; // Safari allows only so many changes of address

/** `current()` gives the view's fragment. `follow(fragment)` shows one, or returns false. */
export function address(current, follow) {
  let pause;
  let written;

  function write() {
    history.replaceState(history.state, "", current());
    written = location.hash;
    remember("view", written);
  }

  function endPause() {
    clearTimeout(pause);
    pause = undefined;
  }

  /** The address may wait for a pause, which a link to a heading ends, so the memory does not. */
  function keep() {
    if (pause) remember("view", current());
    else write();
    clearTimeout(pause);
    pause = setTimeout(() => {
      endPause();
      write();
    }, PAUSE_MS);
  }

  /** A link to a heading takes the view out of the address, so it is remembered too. */
  function open() {
    follow(location.hash) || follow(recall("view") ?? "");
    addEventListener("addressrewound", write);
    addEventListener("hashchange", () => {
      if (location.hash === written) return;
      endPause();
      written = undefined;
      follow(location.hash);
    });
  }

  return { write, keep, open };
}
