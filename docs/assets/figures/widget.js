// Opens a figure's widget: docs/assets/<name>/<name>.js, whose prepare(config, options) loads what
// it needs and returns mount(element). It stays open over Back and reload.
import { loader, loadModule } from "../scripts/load.js";
import { recall, remember } from "../scripts/memory.js";

export function mountWidget(figure, { name, config }) {
  const host = figure.querySelector(".widget");
  const button = host.querySelector("button");
  const line = host.appendChild(document.createElement("p"));
  line.setAttribute("role", "status");
  const load = loader(line);
  const slot = `${figure.id}:widget`;
  const onChange = (state) => remember(slot, state);

  async function get(signal) {
    const { prepare } = await loadModule(new URL(`../${name}/${name}.js`, import.meta.url));
    return prepare(config, { state: recall(slot), onChange, signal });
  }

  /** In a new element, so that the browser sees nothing move. */
  function open(mount) {
    const opened = host.cloneNode();
    host.replaceWith(opened);
    mount(opened);
    return opened;
  }

  button.addEventListener("click", () =>
    load(get, (mount) => {
      const opened = open(mount);
      // The button is gone, and neither the keyboard nor the eye may lose its place.
      opened.querySelector("[type=radio]:checked")?.focus({ preventScroll: true });
      opened.scrollIntoView();
    }),
  );
  if (config.open || recall(slot)) load(get, open);
}
