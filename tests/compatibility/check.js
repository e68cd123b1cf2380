// node check.js FOLDER...: fails if a script, style sheet or template uses what an old browser lacks.
import { readdirSync, readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { featuresOfScript } from "./scripts.js";
import { featuresOfStyles } from "./styles.js";
import { data, lacking } from "./support.js";

// Refinements: a browser that ignores one still shows a whole page that works.
const OPTIONAL = new Set([
  ...["text-wrap", "text-wrap: balance", "text-wrap: pretty", "word-break: auto-phrase"],
  ...["text-autospace", "text-autospace: normal", "text-autospace: no-autospace"],
  "text-autospace: ideograph-alpha",
  ...["scrollbar-width", "scrollbar-width: thin", "scrollbar-color", "accent-color"],
  ...[":details-content", "content-visibility", "content-visibility: visible"],
  ...["autocapitalize", "autocorrect", ":-webkit-search-cancel-button", "font-family: math"],
  ...[
    "@page",
    "orphans",
    "widows",
    "forced-color-adjust",
    "resize",
    "-webkit-tap-highlight-color",
    "break-after: avoid",
    "@media (scripting)",
  ],
]);
const isOptional = (name) =>
  OPTIONAL.has(name) || /^(cursor|resize|forced-color-adjust):/.test(name);

function featuresOfTemplate(source) {
  const { elements, global_attributes: shared } = data.html;
  return source.split("\n").flatMap((line, index) =>
    [...line.matchAll(/<([a-z]+)([^>]*)/g)].flatMap(([, tag, rest]) => {
      const names = rest.replace(/"[^"]*"/g, "").match(/[a-z-]+/g) ?? [];
      const attributes = names.map((name) => [name, elements[tag]?.[name] ?? shared[name]]);
      return [[`<${tag}>`, elements[tag]], ...attributes].map((used) => [index + 1, ...used]);
    }),
  );
}

const READERS = { ".js": featuresOfScript, ".css": featuresOfStyles, ".html": featuresOfTemplate };

function faultsOf(path) {
  try {
    return READERS[extname(path)](readFileSync(path, "utf8"))
      .filter(([, name, feature]) => !isOptional(name) && lacking(feature).length)
      .map(([line, name, feature]) => `${line}: ${name} is not in ${lacking(feature).join(", ")}`);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return [`${error.loc.line}: the oldest browsers cannot read this: ${error.message}`];
  }
}

for (const folder of process.argv.slice(2)) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  for (const path of paths.filter((path) => extname(path) in READERS).sort()) {
    for (const fault of new Set(faultsOf(path))) {
      console.error(`${path}:${fault}`);
      process.exitCode = 1;
    }
  }
}
