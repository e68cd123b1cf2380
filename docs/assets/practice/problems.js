// Marks the problem in the box, and replaces it. The build has made every problem's HTML.
import { loadJson, onceLoaded } from "../scripts/load.js";
import { judge } from "./judging.js";

const VERDICTS = {
  en: {
    right: "Right.",
    wrong: "Not yet. Try again, or open the worked solution.",
    unreadable: "Type one number, such as 0.25 or 1/4.",
    blank: "Type your answer here.",
  },
  ja: {
    right: "正解です。",
    wrong: "違うようです。計算し直すか、解き方を開いてみてください。",
    unreadable: "0.25や1/4のように、数を1つ入力してください。",
    blank: "ここに答えを入力してください。",
  },
}[document.documentElement.lang];

const loadOnce = onceLoaded(loadJson);
const problemsOf = (kind) => loadOnce(new URL(`${kind}.json`, import.meta.url));

/** `another` and `restore` fetch what they need, and give back the function that shows it. */
export function practice(box, keep, watchBoxes) {
  const [select, form, solution] = ["select", "form", "details"].map((s) => box.querySelector(s));
  const kinds = [...select.options].slice(1).map((option) => option.value);
  const inputs = () => [...box.querySelectorAll("input")];
  const verdictOf = (input) => input.parentNode.querySelector(".verdict");
  let kind = kinds[0];
  let reached = { [kind]: 0 }; // the problem of each kind that was last shown

  function save() {
    const answers = inputs().map((input) => [input.value, verdictOf(input).hasChildNodes()]);
    keep({ chosen: select.value, kind, reached, answers });
  }

  function mark(input) {
    const { outcome, slip } = judge(input.value, JSON.parse(input.dataset.rule));
    const advice = input.parentNode.querySelector(`[data-slip="${slip}"]`);
    verdictOf(input).replaceChildren(advice?.content.cloneNode(true) ?? VERDICTS[outcome]);
    input.parentNode.dataset.outcome = outcome;
    input.setAttribute("aria-invalid", outcome !== "right");
  }

  function unmark(input) {
    verdictOf(input).replaceChildren();
    delete input.parentNode.dataset.outcome;
    input.removeAttribute("aria-invalid");
    save();
  }

  function show([question, steps]) {
    const label = select.parentNode;
    while (label.nextSibling !== form) label.nextSibling.remove();
    label.insertAdjacentHTML("afterend", question);
    solution.replaceChildren(solution.firstElementChild);
    solution.insertAdjacentHTML("beforeend", steps);
    watchBoxes(box);
  }

  /** A reader may go a field at a time, so an empty one is marked only if all are. */
  function check() {
    const typed = inputs().filter((input) => input.value.trim());
    for (const input of typed.length ? typed : inputs().slice(0, 1)) mark(input);
    const open = inputs().find((input) => input.parentNode.dataset.outcome !== "right");
    if (open && !typed.includes(open)) open.focus();
    save();
  }

  function negate(input) {
    const typed = input.value.trim();
    input.value = /^[-−]/.test(typed) ? typed.slice(1) : `-${typed}`;
    input.focus();
    unmark(input);
  }

  async function another({ focus }) {
    const next = select.value || kinds[(kinds.indexOf(kind) + 1) % kinds.length];
    const problems = await problemsOf(next);
    return () => {
      kind = next;
      // Any will do to begin with, and from there none comes twice until all have.
      const last = reached[kind] ?? Math.floor(Math.random() * problems.length);
      reached[kind] = (last + 1) % problems.length;
      solution.open = false;
      show(problems[reached[kind]]);
      if (focus) box.querySelector(".question").focus();
      save();
    };
  }

  async function restore(left) {
    const isInPage = left.kind === kinds[0] && left.reached[left.kind] === 0;
    const problem = isInPage ? null : (await problemsOf(left.kind))[left.reached[left.kind]];
    return () => {
      ({ kind, reached } = left);
      select.value = left.chosen;
      if (problem) show(problem);
      for (const [index, input] of inputs().entries()) {
        const [typed, wasMarked] = left.answers[index];
        input.value = typed;
        if (wasMarked) mark(input);
      }
    };
  }

  box.addEventListener("input", ({ target }) => target.matches("input") && unmark(target));
  // On Back, Safari resets the fields that have no autocomplete.
  addEventListener("pagehide", () => {
    for (const input of inputs()) input.defaultValue = input.value;
  });
  return { check, negate, another, restore };
}
