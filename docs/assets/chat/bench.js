// The experiment in hand and its replies. Only those that a change affects are written again.

import {
  firstDifference,
  haveSameTokens,
  headNames,
  keyOf,
  runsOf,
  START,
  UNCHANGED,
} from "./experiment.js";

/** `recordings` are replies that need no model. `onAdopt(samePrompt)` follows each new experiment. */
export function benchOf(models, recordings, onAdopt) {
  const recorded = recordings.map((reply) => ({
    request: { ...reply.request, model: reply.model },
    reply,
    recorded: true,
  }));
  let stopper;

  const bench = {
    experiment: START,
    runs: [], // those of runsOf, each with its `reply` once that has begun
    earlier: [], // the controls that have been run for the same change
    prompt: [], // its tokens, once they are known
    writing: undefined, // the run that got the latest token
    isWhole: () => bench.runs.every(({ reply }) => reply?.ended),
    needsModel: () => bench.runs.some(isDue),
    stop: () => stopper.abort(),
    adopt,
    write,
  };

  /** A recording comes from the unrounded model, so it is no fair match for a run made here. */
  function isDue({ reply, recorded }, side) {
    const unfair = recorded && bench.runs.length > 1;
    return !reply?.ended || unfair || (side > 0 && reply.ended === "stopped");
  }

  function notePrompt(reply) {
    if (reply && !bench.prompt.length) bench.prompt = reply.tokens.slice(0, reply.start);
  }

  function adopt(experiment) {
    const samePrompt = haveSameTokens(experiment, bench.experiment);
    const ended = bench.runs.filter(({ reply }) => reply?.ended);
    const known = [...ended, ...bench.earlier, ...recorded];
    const runs = runsOf(experiment).map((run) => ({
      ...known.find(({ request }) => keyOf(request) === keyOf(run.request)),
      ...run,
    }));
    const [change, control] = [1, 2].map((side) => runs[side]?.reply);
    const controls = [...bench.earlier, ...bench.runs.slice(2)].filter(({ along }) => along);
    const sameChange = change && change === bench.runs[1]?.reply;
    const earlier = sameChange ? controls.filter(({ reply }) => reply !== control) : [];
    Object.assign(bench, { experiment, runs, earlier, writing: undefined });
    if (!samePrompt) bench.prompt = [];
    notePrompt(runs[0].reply);
    onAdopt(samePrompt);
  }

  /**
   * Each run's `along` is the first reply, with the probabilities that this run gives its tokens.
   * So a change and its control can be compared on one token, wherever their own replies go.
   */
  async function readAlong(run, model, signal) {
    const first = bench.runs[0].reply;
    const forced = first.tokens.slice(first.start).map(({ id }) => id);
    const agrees = firstDifference(first, run.reply) === undefined;
    const request = { ...run.reply.request, forced, most: forced.length };
    const along = agrees ? run.reply : await model.write(request, { signal });
    if (along.ended !== "stopped" || agrees) run.along = along;
  }

  /**
   * Writes the replies that are due, or all of them `anew`. Another prompt is adopted only once the
   * model has accepted it. `onToken(begins)` follows each token. After `signal`, nothing changes.
   */
  async function write(experiment, { anew, signal, onProgress, onToken }) {
    const model = models[experiment.model];
    const fresh = !haveSameTokens(experiment, bench.experiment);
    if (!fresh) adopt(experiment);
    if (anew) bench.earlier = [];
    const own = new AbortController();
    signal.addEventListener("abort", () => own.abort());
    stopper = own;

    for (const [side, { request }] of runsOf(experiment).entries()) {
      function take(reply) {
        if (signal.aborted) return;
        if (bench.experiment !== experiment) adopt(experiment);
        const begins = !bench.writing;
        bench.writing = bench.runs[side];
        Object.assign(bench.writing, { reply, recorded: false, along: undefined });
        notePrompt(reply);
        onToken(begins);
      }
      if (anew || fresh || isDue(bench.runs[side], side)) {
        const off = request.off.map((name) => headNames(model).indexOf(name));
        const options = { signal: own.signal, onProgress, onReply: take };
        try {
          take(await model.write({ ...request, off }, options));
        } catch (error) {
          if (own.signal.aborted) return;
          if (error.name === "BadRequest") adopt({ ...experiment, ...UNCHANGED, seed: 0 });
          throw error;
        }
      }
      const run = bench.runs[side];
      if (side && !signal.aborted && run.kind !== "chosen" && !run.along) {
        await readAlong(run, model, signal);
      }
      if (own.signal.aborted) return;
    }
  }

  return bench;
}
