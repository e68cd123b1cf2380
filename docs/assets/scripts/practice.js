// The practice at a chapter's end. What marks an answer, and the other problems, load on use.
import { watchBoxes } from "./boxes.js";
import { loader, loadModule, onceLoaded } from "./load.js";
import { recall, remember } from "./memory.js";

const box = document.querySelector(".practice");

if (box) {
  const load = loader(box.querySelector("[role=status]"));
  const started = onceLoaded(async (address) => {
    const { practice } = await loadModule(address);
    return practice(box, (state) => remember("practice", state), watchBoxes);
  });
  const actions = () => started(new URL("../practice/problems.js", import.meta.url));
  const act = (action) =>
    load(
      async () => action(await actions()),
      (show) => show(),
    );

  // Early, so that the verdict is at hand. A failure is told when the reader asks for one.
  box.addEventListener("focusin", () => actions().catch(() => {}));
  box.addEventListener("submit", () => act(({ check }) => check));
  box.addEventListener("change", ({ target }) => {
    if (target.matches("select")) act(({ another }) => another({ focus: false }));
  });
  box.addEventListener("click", ({ target }) => {
    if (target.matches(".another")) act(({ another }) => another({ focus: true }));
    if (target.matches(".sign")) {
      act(({ negate }) => negate.bind(null, target.previousElementSibling));
    }
  });
  const left = recall("practice");
  if (left) act(({ restore }) => restore(left));
}
